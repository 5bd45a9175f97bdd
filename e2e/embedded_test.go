//go:build cgo

package e2e

import (
	"bufio"
	"bytes"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/creack/pty"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"pfrun/internal/testenv"
)

// tooManyRows is a frame that no test waits for the end of.
const tooManyRows = `pf.range(2e9).join(pf.range(1e6).select({other: col("id")}), {how: "cross"})`

func TestTheFirstExampleNeedsNoJava(t *testing.T) {
	t.Parallel()
	example, err := filepath.Abs("../scripts/examples/revenue.js")
	require.NoError(t, err)
	dir := t.TempDir()
	cmd := command(t, dir, example)
	cmd.Env = []string{"PATH=", "HOME=" + dir}
	assert.Contains(t, finish(t, cmd).ok(t), "revenue")
	entries, err := os.ReadDir(dir)
	require.NoError(t, err)
	require.Len(t, entries, 1, "nothing is downloaded or kept")
	assert.Equal(t, "out", entries[0].Name())
}

func TestEachActionPicksItsEngineAndSaysWhy(t *testing.T) {
	t.Parallel()
	const frames = `const df = pf.from_records([{x: 1.5}]);
		const padded = df.select(col("x").cast(T.fixed_size_string(4)));
		`
	t.Run("auto", func(t *testing.T) {
		testenv.FlinkHome(t)
		ran := script(t, t.TempDir(), "auto", frames+`for (const f of [df, padded]) { f.collect(); console.log(f.explain().split("\n")[0]) }`, "--verbose")
		reasons := strings.Split(strings.TrimSpace(ran.ok(t)), "\n")
		require.Len(t, reasons, 2)
		assert.Regexp(t, `^Engine: embedded, because`, reasons[0])
		assert.Regexp(t, `^Engine: flink, because .*CHAR\(4\) in select\(\) at .*script.js:2$`, reasons[1])
		assert.Contains(t, ran.stderr, reasons[0])
		assert.Contains(t, ran.stderr, reasons[1])
	})
	for code, want := range map[string]string{
		`padded.show()`: `CHAR\(4\) in select\(\) at .*script.js:2`,
		`pf.read_json("in", {schema: df.schema, monitor_interval: "1 s"}).show()`:     `a monitored directory in read_json\(\)`,
		`df.write_generic("blackhole", {options: {}})`:                                `the blackhole connector in write_generic\(\)`,
		`df.write_parquet("out", {utc_timezone: false})`:                              `the option parquet.utc-timezone in write_parquet\(\)`,
		`pf.config.set("execution.runtime-mode", "streaming"); df.show()`:             `streaming mode`,
		`df.with_column("X", col("x")).write_parquet("out")`:                          `names that differ only in case`,
		`pf.from_records([["1500-01-01"]], {schema: {at: T.timestamp(9)}}).collect()`: `the value 1500-01-01`,
	} {
		t.Run("forced", func(t *testing.T) {
			assert.Regexp(t, "the embedded engine cannot run .*"+want, script(t, t.TempDir(), "embedded", frames+code).failed(t))
		})
	}
}

func TestEmbeddedErrorsNameTheLineTheFileAndTheValue(t *testing.T) {
	t.Parallel()
	for bad, want := range map[string]string{
		`{"n": "many"}`: `"many"`,
		`{"n": 2`:       `line 3 of .* is not valid JSON: .*n.*: 2`,
		`{"l": 7}`:      `"l" is not a JSON array .*: 7`,
		`[1]`:           `not a JSON object .*: \[1\]`,
	} {
		dir := t.TempDir()
		writeFile(t, dir, "in/part-1", `{"n": 1}`)
		culprit := writeFile(t, dir, "in/part-10", "{\"n\": 1}\n\n"+bad+"\n")
		stderr := script(t, dir, "embedded", "\n"+`const df = pf.read_json("in", {schema: {n: T.int64(), l: T.list(T.int64())}});
			df.collect()`).failed(t)
		assert.Regexp(t, want, stderr)
		assert.Contains(t, stderr, culprit)
		assert.Contains(t, stderr, "script.js:2")
		assert.Contains(t, stderr, "script.js:3")
	}
}

func TestEmbeddedRowsStream(t *testing.T) {
	t.Parallel()
	code := `for (const row of ` + tooManyRows + `.iter_rows()) { dump(Object.keys(row)); break }`
	assert.Equal(t, `["id","other"]`+"\n", script(t, t.TempDir(), "embedded", code).ok(t))
}

func TestEmbeddedTakesManyRowsAndLongChains(t *testing.T) {
	t.Parallel()
	code := `let df = pf.from_records(Array.from({length: 100000}, (_, n) => ({n, s: "row " + n})));
		dump(df.collect()[99999]);
		df = df.limit(2);
		for (let i = 0; i < 500; i++) df = df.with_column("n", col("n").add(1));
		dump(df.collect())`
	assert.Equal(t, []string{`{"n":99999,"s":"row 99999"}`, `[{"n":500,"s":"row 0"},{"n":501,"s":"row 1"}]`},
		script(t, t.TempDir(), "embedded", code).lines(t))
}

func TestEachEngineReadsEveryTypeThatTheOtherWrote(t *testing.T) {
	t.Parallel()
	const frame = `pf.config.set("table.local-time-zone", "Asia/Kolkata");
		const schema = {id: T.int8(), "a \"b\"": T.string(), big: T.int64(), f: T.float32(), x: T.float64(), ok: T.bool(), raw: T.binary(),
			d: T.decimal(3, 3), wide: T.decimal(38, 2), day: T.date(), at: T.timestamp(3), z: T.timestamp_ltz(6),
			list: T.list(T.float64()), map: T.map(T.string(), T.int64()), row: T.struct({Name: T.string(), tags: T.list(T.string())})};
		const df = pf.from_records([
			[1, "😀\"\\\n\u0001", 9007199254740993n, 0.1, -Infinity, true, new Uint8Array([0, 255]), -0.05, new pf.Decimal("12345678901234567890.10"),
				"1955-11-05", "1955-11-05 06:07:08.5", "2024-03-04 05:06:07.123456Z", [1e21, null], new Map([["k", 1], ["K", null]]), {Name: "n", tags: []}],
			[2, ...Array(14).fill(null)],
		], {schema});
		const timed = pf.from_records([[1, {at: "1955-11-05 06:07:08.5"}]], {schema: {id: T.int8(), row: T.struct({at: T.timestamp(3)})}});
		const sets = [[df, "json"], [df, "parquet"], [timed, "parquet"]];
		const write = engine => {
			const statement_set = pf.create_statement_set();
			sets.forEach(([f, format], i) => f["write_" + format](engine + i, {statement_set}));
			statement_set.execute().wait();
		};
		const read = engine => sets.forEach(([f, format], i) => dump(pf["read_" + format](engine + i, {schema: f.schema}).sort("id").collect()));
		`
	dir := t.TempDir()
	want := script(t, dir, "embedded", frame+`write("embedded"); sets.forEach(([f]) => dump(f.collect()))`).ok(t)
	assert.Equal(t, want, script(t, dir, "flink", frame+`write("flink"); read("embedded")`).ok(t))
	assert.Equal(t, want+want, script(t, dir, "embedded", frame+`read("flink"); read("embedded")`).ok(t))
}

func TestAFailedStatementSetShowsNoneOfItsWrites(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	writeFile(t, dir, "first/part-0", `{"s": "old"}`)
	script(t, dir, "embedded", `const df = pf.from_records([{s: "new"}]), statement_set = pf.create_statement_set();
		df.write_json("first", {mode: "overwrite", statement_set});
		df.select({n: col("s").cast(T.int64())}).write_json("second", {statement_set});
		statement_set.execute().wait()`).failed(t)
	left, err := filepath.Glob(filepath.Join(dir, "*", "*"))
	require.NoError(t, err)
	assert.Equal(t, []string{filepath.Join(dir, "first", "part-0")}, left)
	assert.NoDirExists(t, filepath.Join(dir, "second"))
}

// startLongOverwrite returns once new data has reached the disk.
func startLongOverwrite(t *testing.T, dir, tmp string) *exec.Cmd {
	writeFile(t, dir, "out/part-0", `{"id": 7}`)
	cmd := command(t, dir, "--engine", "embedded", "-e", prelude+tooManyRows+`.write_json("out", {mode: "overwrite"})`)
	cmd.Env = append(os.Environ(), "TMPDIR="+tmp)
	require.NoError(t, cmd.Start())
	require.Eventually(t, func() bool {
		staged, _ := filepath.Glob(filepath.Join(dir, "out", ".*", "*scratch*"))
		return staged != nil
	}, time.Minute, 5*time.Millisecond)
	return cmd
}

func TestAKilledOverwriteLeavesTheOldData(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	cmd := startLongOverwrite(t, dir, t.TempDir())
	require.NoError(t, cmd.Process.Kill())
	require.Error(t, cmd.Wait())
	assert.Equal(t, `[{"id":7}]`+"\n", script(t, dir, "embedded", `const df = pf.read_json("out"); dump(df.collect()); df.write_json("out")`).ok(t))
	hidden, err := filepath.Glob(filepath.Join(dir, "out", ".*"))
	require.NoError(t, err)
	assert.Empty(t, hidden, "the next write tidies up")
}

func TestCtrlCStopsEmbeddedWorkAndTidiesUp(t *testing.T) {
	t.Parallel()
	dir, tmp := t.TempDir(), t.TempDir()
	cmd := startLongOverwrite(t, dir, tmp)
	spill, err := filepath.Glob(filepath.Join(tmp, "pfrun-spill-*"))
	require.NoError(t, err)
	require.Len(t, spill, 1)
	info, err := os.Stat(spill[0])
	require.NoError(t, err)
	assert.Equal(t, os.FileMode(0o700), info.Mode().Perm())

	require.NoError(t, cmd.Process.Signal(os.Interrupt))
	require.Error(t, cmd.Wait())
	assert.Equal(t, 130, cmd.ProcessState.ExitCode())
	assert.NoDirExists(t, spill[0])
	left, err := filepath.Glob(filepath.Join(dir, "out", "*"))
	require.NoError(t, err)
	assert.Equal(t, []string{filepath.Join(dir, "out", "part-0")}, left)
}

func TestLongEmbeddedWorkShowsProgressOnATerminal(t *testing.T) {
	t.Parallel()
	cmd := command(t, t.TempDir(), "--engine", "embedded", "-e", prelude+tooManyRows+`.agg(col("id").add(col("other")).max()).show()`)
	terminal, err := pty.Start(cmd)
	require.NoError(t, err)
	defer func() { require.NoError(t, terminal.Close()) }()
	screen := bufio.NewReader(terminal)
	for line := []byte{}; !bytes.Contains(line, []byte("Running for")); {
		line, err = screen.ReadBytes('\r')
		require.NoError(t, err, "%s", line)
	}
	_, err = terminal.WriteString("\x03")
	require.NoError(t, err)
	require.Error(t, cmd.Wait())
	assert.Equal(t, 130, cmd.ProcessState.ExitCode())
}
