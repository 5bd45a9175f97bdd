package e2e

import (
	"crypto/rand"
	"flag"
	"fmt"
	mathrand "math/rand/v2"
	"net/http"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"pfrun/gateway"
	"pfrun/internal/testenv"
)

var onCluster = flag.Bool("cluster", false, "also run against separate JobManager, TaskManager and gateway processes")

func TestFaultsOnTheLocalFlink(t *testing.T) {
	long(t)
	t.Parallel()
	url, client := testenv.PlainFront(t), testenv.Flink(t)
	t.Run("faulty proxy", func(t *testing.T) { checkFaultyProxy(t, url, client) })
	t.Run("Ctrl-C", func(t *testing.T) { checkInterrupts(t, onSharedFlink(t), client, 6) })
	t.Run("passwords", func(t *testing.T) { checkPasswords(t, url) })
}

func TestFaultsOnACluster(t *testing.T) {
	if !*onCluster {
		t.Skip("needs -cluster")
	}
	cluster := testenv.StartCluster(t)
	remote := func(t *testing.T) machine {
		return behind(t, cluster.GatewayURL, "--jobmanager", cluster.JobManagerURL)
	}
	t.Run("doctor", func(t *testing.T) {
		report := remote(t).run("doctor")
		assert.Contains(t, report.failed(t), "scripts that need csv will fail")
		assert.Regexp(t, `FAILED +csv +the gateway has it, but the cluster lacks .*org.apache.flink:flink-csv`, report.stdout)
	})
	t.Run("too few slots", func(t *testing.T) {
		m := remote(t)
		writeFile(t, m.dir, "script.js", prelude+ticks+`ticks.write_generic("blackhole", { options: {} })`)
		screen := openTerminal(t, m.command("-D", "parallelism.default=5", "script.js"), 300)
		screen.waitFor(`Warning: the job is waiting for slots`)
		screen.press("\x03", ``)
		_ = screen.cmd.Wait() // it ends as interrupted
	})
	t.Run("faulty proxy", func(t *testing.T) { checkFaultyProxy(t, cluster.GatewayURL, cluster.Client) })
	t.Run("Ctrl-C", func(t *testing.T) { checkInterrupts(t, behind(t, cluster.GatewayURL), cluster.Client, 18) })
	t.Run("passwords", func(t *testing.T) { checkPasswords(t, cluster.GatewayURL) })
	t.Run("twenty at once", func(t *testing.T) { checkTwentyAtOnce(t, remote(t)) })
	t.Run("each record once", func(t *testing.T) {
		m := remote(t)
		m.flags = append(m.flags, "-D", "parallelism.default=2")
		checkEachRecordOnce(t, m, cluster.KillTaskManagerOf)
	})
}

// flaky delays some requests, fails one in five, and loses the first reply to each statement that starts or stops a job.
func flaky() func(*http.Request, string) testenv.Fault {
	random := mathrand.New(mathrand.NewPCG(1, 2))
	faults := []testenv.Fault{testenv.DropReply, testenv.RefuseWith502, testenv.TruncateReply, testenv.ResetRequest, testenv.ReplyWith502}
	seen := map[string]bool{}
	return func(request *http.Request, body string) testenv.Fault {
		if random.IntN(20) == 0 {
			time.Sleep(200 * time.Millisecond)
		}
		switch actsOnJob := strings.Contains(body, gateway.JobIDKey) || strings.Contains(body, "WITH SAVEPOINT"); {
		case actsOnJob && !seen[statementOf(body)]:
			seen[statementOf(body)] = true
			return testenv.DropReply
		case !actsOnJob && random.IntN(5) == 0 && !strings.HasSuffix(request.URL.Path, "/statements"), !actsOnJob && random.IntN(12) == 0:
			return faults[random.IntN(len(faults))]
		}
		return testenv.NoFault
	}
}

func statementOf(body string) string {
	statement, _, _ := strings.Cut(body, `"executionConfig"`)
	return statement
}

func checkFaultyProxy(t *testing.T, url string, client *gateway.Client) {
	m, batch := behind(t, testenv.FaultyProxy(t, url, flaky())), "batch-"+rand.Text()
	arrive(t, m.dir, "a.json", numbered(0, 12000)...)
	writeFile(t, m.dir, "script.js", prelude+`const rows = pf.read_json("in", { schema: { id: T.int64() } });
		rows.write_json("copy");
		pf.config.set("pipeline.name", "a query, which may run twice");
		dump(rows.collect().map(row => row.id).sort((a, b) => a - b).every((id, i, all) => id === i && all.length === 12000));`)
	assert.Equal(t, "true\n", m.run("-D", "pipeline.name="+batch, "script.js").ok(t))
	assert.Len(t, publishedLines(t, filepath.Join(m.dir, "copy")), 12000)
	assert.Equal(t, []string{"FINISHED"}, statesOf(t, client, batch))

	name, out := deployedName(t, m), filepath.Join(m.dir, "out")
	m.deploy(name, watching(m.dir, "")).ok(t)
	eventually(t, "the rows are out", func() bool { return len(publishedLines(t, out)) >= 12000 })
	assert.Contains(t, m.run("stop", name).ok(t), "/savepoint-")
	assert.Len(t, publishedLines(t, out), 12000)
	assert.Equal(t, []string{"FINISHED"}, statesOf(t, client, name))
}

// checkInterrupts presses Ctrl-C at random moments around the submission of queries, writes and deployments.
func checkInterrupts(t *testing.T, m machine, client *gateway.Client, rounds int) {
	name, random := deployedName(t, m), mathrand.New(mathrand.NewPCG(3, 4))
	const write = prelude + ticks + `ticks.write_generic("blackhole", { options: {} })`
	kinds := [][]string{
		{"--verbose", "-D", "pipeline.name=" + name, "-e", prelude + ticks + `for (const row of ticks.iter_rows());`},
		{"--verbose", "-D", "pipeline.name=" + name, "-e", write},
		{"deploy", "--verbose", "--fresh", "--name", name, "-D", "execution.checkpointing.interval=1000 d", "-e", write},
	}
	for round := range rounds {
		cmd, submitting := m.command(kinds[round%len(kinds)]...), newTrigger("FROM pf_source_1")
		cmd.Stderr = submitting
		require.NoError(t, cmd.Start())
		select {
		case <-submitting.seen:
		case <-time.After(terminalPatience):
			t.Fatalf("round %d submitted nothing:\n%s", round, &submitting.text)
		}
		time.Sleep(time.Duration(random.Int64N(int64(time.Millisecond) << random.IntN(12))))
		require.NoError(t, cmd.Process.Signal(os.Interrupt))
		_ = cmd.Wait() // the exit code says how
		require.Equal(t, 130, cmd.ProcessState.ExitCode(), "round %d:\n%s", round, &submitting.text)
		require.Empty(t, slices.DeleteFunc(statesOf(t, client, name), gateway.IsTerminal), "round %d:\n%s", round, &submitting.text)
	}
}

// trigger is a writer that says when some text has passed.
type trigger struct {
	awaited string
	text    strings.Builder
	seen    chan struct{}
}

func newTrigger(awaited string) *trigger {
	return &trigger{awaited: awaited, seen: make(chan struct{})}
}

func (w *trigger) Write(data []byte) (int, error) {
	before := strings.Contains(w.text.String(), w.awaited)
	if w.text.Write(data); !before && strings.Contains(w.text.String(), w.awaited) {
		close(w.seen)
	}
	return len(data), nil
}

func checkPasswords(t *testing.T, url string) {
	const secret = "s3same-"
	m, topic := behind(t, strings.Replace(url, "://", "://ann:"+secret+"url@", 1), "--verbose", "-H", "X-Api-Key: "+secret+"header"), newTopic(t, 1)
	name := deployedName(t, m)
	code := func(properties string) string {
		return fmt.Sprintf(`pf.read_kafka(%q, { topic: %q, schema: { id: T.int64() }, properties: { %s },
			options: { "properties.registry": "https://bob:%sinside@registry.invalid" } }).write_json(%q);`,
			topic.Servers, topic.Name, properties, secret, filepath.Join(m.dir, "out"))
	}
	working := `"ssl.key.password": "` + secret + `old"`
	// Kafka quotes the part of this entry that it cannot read.
	broken := `"security.protocol": "SASL_PLAINTEXT", "sasl.mechanism": "PLAIN",
		"sasl.jaas.config": 'org.apache.kafka.common.security.plain.PlainLoginModule required username="ann" password= "` + secret + `jaas" "` + secret + `jaas";'`
	var printed []outcome
	expect := func(exit int, text string, o outcome) {
		t.Helper()
		assert.Equal(t, exit, o.code, o.stderr)
		assert.Contains(t, o.stdout+o.stderr, text)
		printed = append(printed, o)
	}
	expect(0, "Deployed", m.deploy(name, code(working)))
	expect(0, "******", m.run("compile", "script.js"))
	expect(0, "already running", m.deploy(name, code(strings.Replace(working, "old", "rotated", 1))))
	expect(1, "+  'properties.sasl.jaas.config' = '******'", m.deploy(name, code(broken)))
	expect(0, "Stopped", m.run("stop", name))
	expect(1, "Value not specified for key '******'", m.run("-D", "restart-strategy.type=none", "script.js"))
	expect(1, "******", m.run("-e", `throw new Error(process.env.NONE ?? "`+secret+`header")`))
	expect(0, name, m.run("jobs", "--json"))
	for _, o := range printed {
		assert.NotContains(t, o.stdout+o.stderr, secret)
	}
	assert.Empty(t, filesHolding(t, m.home, secret))
	assert.Empty(t, filesHolding(t, testenv.Home(), secret))
}
