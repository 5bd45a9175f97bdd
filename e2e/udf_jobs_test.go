package e2e

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"pfrun/gateway/local"
	"pfrun/internal/testenv"
)

func TestFunctionsInAStream(t *testing.T) {
	t.Parallel()
	lines := script(t, t.TempDir(), "flink", `pf.config.set("execution.runtime-mode", "streaming");
		const methods = { create_accumulator: () => 0, accumulate: (sum, n) => sum + n, get_value: sum => sum };
		const int = { return_dtype: T.int64() }, options = { ...int, accumulator_type: T.int64() };
		const total = pf.udaf({ ...methods, retract: (sum, n) => sum - n, merge: (a, b) => a + b }, options);
		const twice = pf.udtf(n => [n, n], int), parity = pf.udf(n => n % 2, int);
		const df = pf.from_records([1, 2, 3].map(n => ({ n, at: new Date(n * 1000) })), { watermark: ["at", "at"] });
		const sums = df.join_lateral(twice(col("n")).alias("m")).group_by(parity(col("m")).alias("odd")).agg({ sum: total(col("m")) });
		dump(sums.agg({ all: total(col("sum")) }).collect());
		attempt(() => sums.agg({ all: pf.udaf(methods, options)(col("sum")) }).collect());
		dump(df.join_lateral(twice(col("n")).alias("m")).hop({ on: "at", size: "4 s", slide: "2 s" }).group_by("window_start", "window_end")
			.agg({ sum: total(col("m")) }).collect().map(row => row.sum).sort((a, b) => a - b));`).lines(t)

	require.Len(t, lines, 3)
	assert.JSONEq(t, `[{"all":12}]`, lines[0])
	assert.Contains(t, lines[1], "needs a retract method")
	assert.Equal(t, `[2,10,12]`, lines[2])
}

func TestAnAccumulatorSurvivesARestart(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	testenv.FlinkHome(t)
	writeFile(t, dir, "in/1.json", `{"word":"a"}`+"\n")
	writeFile(t, dir, "script.js", prelude+`if (process.argv[2]) pf.config.set("execution.state-recovery.path", process.argv[2]);
		pf.config.set("execution.checkpointing.interval", "200 ms");
		const joined = pf.udaf({ create_accumulator: () => [], accumulate: (words, word) => words.push(word), get_value: words => words.join("+") },
			{ return_dtype: T.string(), accumulator_type: T.list(T.string()) });
		pf.read_json("in", { schema: { word: T.string() }, monitor_interval: "100 ms" }).agg({ words: joined(col("word")) })
			.write_generic("filesystem", { options: { path: "file://" + import.meta.dirname + "/out", format: "debezium-json", "sink.rolling-policy.rollover-interval": "1 ms",
				"sink.rolling-policy.check-interval": "100 ms" } });`)
	runUntil := func(words string, args ...string) string {
		run := startStream(t, dir, append([]string{"--engine", "flink", "script.js"}, args...)...)
		run.await(words, func() bool {
			return slices.ContainsFunc(publishedLines(t, filepath.Join(dir, "out")), func(line string) bool { return strings.Contains(line, words) })
		})
		return run.interrupt().stderr
	}

	savepoint := regexp.MustCompile(`file:\S+/savepoint-[\w-]+`).FindString(runUntil(`"a"`))
	require.NotEmpty(t, savepoint)
	// Only the savepoint can now know the first word.
	require.NoError(t, os.Remove(filepath.Join(dir, "in/1.json")))
	require.NoError(t, os.Rename(writeFile(t, dir, "2.json", `{"word":"b"}`+"\n"), filepath.Join(dir, "in/2.json")))
	runUntil(`"a+b"`, savepoint)
}

func TestCtrlCStopsAnEndlessFunction(t *testing.T) {
	onBothEngines(t, func(t *testing.T, engine string) {
		dir := t.TempDir()
		log, marker := filepath.Join(dir, "stderr"), "looping in "+filepath.Base(filepath.Dir(dir))
		stderr, err := os.Create(log)
		require.NoError(t, err)
		if engine == "flink" {
			state, err := local.Status(t.Context(), local.Options{Home: testenv.FlinkHome(t)})
			require.NoError(t, err)
			log = state.Log
		}
		const run = `const run = f => dump(pf.range(1).select({ n: pf.udf(f, { return_dtype: T.int64() })(col("id")) }).collect());`
		cmd := command(t, dir, "--engine", engine, "-e", prelude+run+`run(() => { console.log("`+marker+`"); for (;;) try { for (;;); } catch {} })`)
		cmd.Stderr = stderr
		require.NoError(t, cmd.Start())
		require.Eventually(t, func() bool {
			text, _ := os.ReadFile(log)
			return strings.Contains(string(text), marker)
		}, 3*time.Minute, 50*time.Millisecond)

		require.NoError(t, cmd.Process.Signal(os.Interrupt))
		assert.EqualError(t, cmd.Wait(), "exit status 130")
		require.NoError(t, stderr.Close())
		require.Eventually(t, func() bool {
			state, err := local.Status(t.Context(), local.Options{Home: testenv.Home()})
			return err == nil && !strings.Contains(fmt.Sprint(state.Jobs), "CANCELLING")
		}, 2*time.Minute, 100*time.Millisecond, "the loop is still running")
		assert.JSONEq(t, `[{"n":1}]`, script(t, dir, engine, run+`run(n => n + 1)`).ok(t))
	})
}

func TestFunctionsOnAnotherCluster(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	const code = `dump(pf.range(2).select({ n: pf.udf(n => n + 1, { return_dtype: T.int64() })(col("id")) }).collect())`
	assert.Contains(t, script(t, dir, "auto", code, "--gateway", testenv.PlainGateway(t, "UTC")).failed(t), "pfrun flink jars DIR")

	assert.Contains(t, pfrun(t, dir, "flink", "jars", "lib").ok(t), "Put them in the lib/ directory")
	jars, err := filepath.Glob(filepath.Join(dir, "lib", "*.jar"))
	require.NoError(t, err)
	assert.JSONEq(t, `[{"n":1},{"n":2}]`, script(t, dir, "auto", code, "--gateway", testenv.PlainGateway(t, "Asia/Tokyo", jars...)).ok(t))
}
