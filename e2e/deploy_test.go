package e2e

import (
	"crypto/rand"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"pfrun/internal/testenv"
)

// deployedName is a name of the test's own, whose job does not outlast it.
func deployedName(t *testing.T, m machine) string {
	name := "job-" + rand.Text()[:6]
	stop := m.command("stop", "--force", name)
	t.Cleanup(func() {
		lasting := exec.Command(stop.Path, stop.Args[1:]...) // the test's context has ended
		lasting.Env = stop.Env
		_ = lasting.Run() // the job may never have started
	})
	return name
}

// watching is a script that copies the files that appear in one directory to another.
func watching(dir, steps string) string {
	return fmt.Sprintf(`pf.read_json(%q, { schema: { id: T.int64() }, monitor_interval: "200 ms" })%s.write_json(%q);`,
		filepath.Join(dir, "in"), steps, filepath.Join(dir, "out"))
}

// arrive makes a whole file appear at once.
func arrive(t *testing.T, dir, name string, lines ...string) {
	require.NoError(t, os.Rename(writeFile(t, dir, "in/.draft", strings.Join(lines, "\n")+"\n"), filepath.Join(dir, "in", name)))
}

func TestDeployNeverResumesAChangedScript(t *testing.T) {
	t.Parallel()
	m, client := onSharedFlink(t), testenv.Flink(t)
	name, out := deployedName(t, m), filepath.Join(m.dir, "out")
	original, changed := watching(m.dir, ""), watching(m.dir, `.filter(col("id").gt(1))`)
	arrive(t, m.dir, "a.json", numbered(0, 3)...)
	m.deploy(name, original).ok(t)
	arrive(t, m.dir, "b.json", numbered(3, 4)...)
	assert.Contains(t, m.deploy(name, "\n// only the lines have moved\n"+original).ok(t), "already running")

	refusal := m.deploy(name, changed).failed(t)
	assert.Regexp(t, `(?s)--- deployed\n\+\+\+ script.*\n\+WHERE .*The old job keeps running.*--fresh.*reads every file in \S+/in again`, refusal)
	assert.Contains(t, m.deploy(name, original, "-D", "parallelism.default=2").failed(t), "+SET 'parallelism.default' = '2'")
	assert.Contains(t, m.deploy(name, ticks+`ticks.write_generic("no-such", { options: {} })`, "--fresh").failed(t), `no connector "no-such"`)

	elsewhere := behind(t, testenv.PlainFront(t))
	assert.Equal(t, "RUNNING", elsewhere.job(name).State)
	assert.Contains(t, elsewhere.deploy(name, changed).failed(t), "deployed from another machine")
	assert.Contains(t, elsewhere.deploy(name, original).ok(t), "already running")
	assert.Equal(t, []string{"RUNNING"}, statesOf(t, client, name))
	assert.Regexp(t, name+` +RUNNING +\d+[sm] +\d+s ago`, m.run("jobs").ok(t))

	eventually(t, "the old job has caught up", func() bool { return len(publishedLines(t, out)) == 4 })
	fresh := m.deploy(name, changed, "--fresh").ok(t)
	assert.Contains(t, fresh, "/in again")
	kept := regexp.MustCompile(`file:(\S+/savepoint-\S+)`).FindStringSubmatch(fresh)[1]
	eventually(t, "the files were read again", func() bool { return len(publishedLines(t, out)) == 6 })
	m.run("stop", name).ok(t)
	assert.Contains(t, m.run("stop", name).ok(t), "is not running")
	assert.ElementsMatch(t, append(numbered(0, 4), numbered(2, 4)...), publishedLines(t, out))
	assert.FileExists(t, filepath.Join(kept, "_metadata"))

	assert.Contains(t, m.deploy(name, original).failed(t), "The old job's state is kept in")
	assert.Contains(t, m.deploy(name, changed, "--from", kept).failed(t), "the script's SQL is not that of")
	assert.Contains(t, elsewhere.deploy(name, original).failed(t), "of which this machine has no record")
	assert.Contains(t, m.deploy(name, original, "--from", kept).ok(t), "Resumed")
	elsewhere.run("stop", name).ok(t)
	assert.Contains(t, m.job(name).Checkpoint, "/savepoint-")
	assert.Len(t, publishedLines(t, out), 6)
}

func TestDeployOfAFailingJobGivesItsCause(t *testing.T) {
	t.Parallel()
	m := onSharedFlink(t)
	name := deployedName(t, m)
	arrive(t, m.dir, "a.json", `{"id": "seven"}`)
	const cause = `"seven" is not a valid BIGINT in column "id"`
	assert.Contains(t, m.deploy(name, watching(m.dir, ""), "-D", "execution.checkpointing.interval=1000 d").failed(t), cause)
	assert.Equal(t, []string{"CANCELED"}, statesOf(t, testenv.Flink(t), name))
	assert.Contains(t, m.job(name).Failure, cause)

	// It left no state, so another script needs no flag.
	arrive(t, m.dir, "a.json", `{"id": 7}`)
	m.deploy(name, watching(m.dir, `.filter(col("id").gt(1))`), "-D", "restart-strategy.type=none").ok(t)
	arrive(t, m.dir, "b.json", `{"id": "seven"}`)
	eventually(t, "the job has failed", func() bool { return m.job(name).State == "FAILED" })
	assert.Contains(t, m.run("jobs").ok(t), cause)
}

func TestDeployRefusesWhatCannotBeLeftRunning(t *testing.T) {
	t.Parallel()
	m := machine{t: t, dir: t.TempDir(), home: t.TempDir()}
	const stream = `pf.read_json(".", { schema: { id: T.int64() }, monitor_interval: "1 s" })`
	for code, message := range map[string]string{
		stream + `.show()`: "this call needs rows back",
		stream:             "nothing to deploy",
		stream + `.write_json("a"); process.exit(0)`:                                          "exited before its end",
		stream + `.write_json("a"); pf.config.set("a", "b");` + stream + `.write_json("b")`:   "the settings have changed",
		`pf.config.set("execution.state-recovery.path", "/x");` + stream + `.write_json("a")`: "give the path once with --from",
		`pf.from_records([{ n: 1 }]).write_json("a")`:                                         "this write ends by itself",
	} {
		assert.Contains(t, m.deploy("job", code).failed(t), message)
	}
	assert.Equal(t, 2, m.deploy("../job", stream).code)
	assert.Contains(t, m.run("stop", "job").failed(t), "no job is named job")
	assert.JSONEq(t, "[]", m.run("jobs", "--json").ok(t))
	assert.NoDirExists(t, filepath.Join(m.home, "flink", "run"), "none of this needs Flink")
}

func TestDoctor(t *testing.T) {
	t.Parallel()
	report := onSharedFlink(t).run("doctor").ok(t)
	for _, format := range []string{"json", "csv", "parquet"} {
		assert.Regexp(t, `ok +`+format+` +wrote a file and read it back`, report)
	}
	assert.Regexp(t, `ok +kafka +a job loaded`, report)
	assert.Regexp(t, `absent +orc +.*pfrun flink add org.apache.flink:flink-orc:`, report)
	assert.Regexp(t, `Also listed.*datagen.*debezium-json`, report)
}
