package e2e

import (
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"pfrun/internal/testenv"
)

// runChecks runs a script of testdata/verbs, which holds the right values and prints a line for each check.
func runChecks(t *testing.T, name string, flags ...string) {
	t.Helper()
	for _, line := range pfrun(t, "testdata/verbs", append(flags, name+".js")...).lines(t) {
		assert.True(t, strings.HasPrefix(line, "ok "), line)
	}
}

func TestVerbsGiveTheRightRows(t *testing.T) {
	long(t)
	t.Parallel()
	for _, family := range []string{"columns", "ranking", "joins", "windows", "over"} {
		t.Run(family+"/embedded", func(t *testing.T) { runChecks(t, family, "--engine", "embedded") })
		for _, mode := range []string{"batch", "streaming"} {
			t.Run(family+"/"+mode, func(t *testing.T) {
				testenv.FlinkHome(t)
				runChecks(t, family, "--engine", "flink", "-D", "execution.runtime-mode="+mode)
			})
		}
	}
}

func TestVerbsRefuseMistakesInPlainWords(t *testing.T) {
	t.Parallel()
	runChecks(t, "refusals")
}

func TestSortOfAStreamIsRefusedAtItsLine(t *testing.T) {
	t.Parallel()
	message := script(t, t.TempDir(), "auto", `
		const sorted = pf.read_json("in", { schema: { n: T.int64() }, monitor_interval: "1 s" })
			.sort("n");
		sorted.select("n").to_sql();`).failed(t)
	assert.Contains(t, message, "a stream cannot be sorted")
	assert.Contains(t, message, "script.js:3")
}

func TestLargePlansRun(t *testing.T) {
	t.Parallel()
	testenv.FlinkHome(t)
	// Flink takes too long to plan and compile the longest chain.
	checks := map[string]string{"embedded": ".", "flink": "^(?!500 steps)"}
	onBothEngines(t, func(t *testing.T, engine string) {
		for _, line := range pfrun(t, "testdata/verbs", "--engine", engine, "scale.js", checks[engine]).lines(t) {
			assert.Regexp(t, "^ok ", line)
		}
	})
}

func TestAnalyticalQueriesMatchHandWrittenSQL(t *testing.T) {
	t.Parallel()
	testenv.FlinkHome(t)
	dir := t.TempDir()
	want := python(t, dir, "verbs/analytics.py")
	queries, err := filepath.Abs("testdata/verbs/analytics.js")
	require.NoError(t, err)

	assert.Equal(t, want, pfrun(t, dir, "--engine", "flink", queries).ok(t))
	chosen := pfrun(t, dir, "--verbose", queries)
	assert.Equal(t, want, chosen.ok(t))
	assert.Equal(t, strings.Count(want, "\n"), strings.Count(chosen.stderr, "Engine: embedded"), chosen.stderr)
}
