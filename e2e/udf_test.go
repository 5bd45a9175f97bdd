package e2e

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestFunctionsSeeValuesAsCollectDoes(t *testing.T) {
	t.Parallel()
	onBothEngines(t, func(t *testing.T, engine string) {
		lines := script(t, t.TempDir(), engine, testFile(t, "udf", "values.js")).lines(t)
		require.Len(t, lines, 4)
		assert.Contains(t, lines[0], `"big":"[object BigInt] -9223372036854775808"`)
		for i, what := range []string{"returned", "seen", "mapped"} {
			assert.JSONEq(t, lines[0], lines[i+1], what)
		}
	})
}

func TestFunctionResults(t *testing.T) {
	t.Setenv("TZ", "America/New_York")
	onBothEngines(t, func(t *testing.T, engine string) {
		assert.JSONEq(t, `{
			"whole": 12, "small": 5, "price": "0.10", "digits": "100.00", "rounded": "1.01", "real": 3, "missing": null, "day": "2024-02-29",
			"wall": "2024-07-01T10:00:00.000Z", "offset": "2024-07-01T10:00:00.000Z", "time": "09:05:00", "map": [["a", 2], ["b", 1]],
			"tuple": {"a": 1, "b": "x"}, "hour": 20, "later": 2, "syntax": "0,1,2 1 4 5 18446744073709551616 2024 3",
			"globals": "6Q==,é,😀,1,1,234.5", "reach": "undefined,undefined,undefined,undefined,undefined,undefined,undefined"
		}`, script(t, t.TempDir(), engine, testFile(t, "udf", "results.js")).ok(t))
	})
}

func TestEachKindOfFunction(t *testing.T) {
	t.Parallel()
	onBothEngines(t, func(t *testing.T, engine string) {
		assert.Equal(t, []string{
			`[[3,"x"],[2,null],[1,"z"],[1,"y"]]`,
			`[[1,"z"]]`,
			`[[6],[10],[42],[82]]`,
			`[["A",1.5,"1:z y,2:null",1],["B",3,"3:x",0]]`,
			`[[-1,"",-1]]`,
			`[[1,1],[2,1.5],[3,2]]`,
			`[[1,false,"Z Y",2],[3,true,"X",2]]`,
		}, script(t, t.TempDir(), engine, testFile(t, "udf", "kinds.js")).lines(t))
	})
}

func TestClosuresTravel(t *testing.T) {
	t.Parallel()
	onBothEngines(t, func(t *testing.T, engine string) {
		dir := t.TempDir()
		writeFile(t, dir, "node_modules/textkit/index.js", testFile(t, "udf", "textkit.js"))
		assert.Equal(t, []string{
			"1 1970-01-01T00:00:00.000Z true true LOOP 2 -Infinity 8 1 true 4cm 2 3 4 6 6 first second 1 kept hi! hello_world  isEven late",
			"later",
		}, script(t, dir, engine, testFile(t, "udf", "closures.js")).lines(t))
	})
}

func TestFunctionsInSQL(t *testing.T) {
	t.Parallel()
	lines := script(t, t.TempDir(), "flink", `
		const df = pf.from_records([{ text: "a b" }, { text: "a" }]), string = { return_dtype: T.string() };
		const upper = pf.udf(s => s.toUpperCase(), string), words = pf.udtf(s => s.split(" "), string);
		const all = pf.udaf(items => items.sort().join("+"), string), one = pf.udf(() => "1", string);
		const tally = pf.udaf({ create_accumulator: () => "", accumulate: acc => acc + "|", get_value: acc => acc }, { ...string, accumulator_type: T.string() });
		dump(pf.sql("SELECT w, tally(w) AS n, listed(text) AS texts, unit() || 'unit()' AS ones " +
			"FROM (SELECT UPPER(word) AS w, text FROM df, LATERAL TABLE(words(text)) AS words(word)) GROUP BY w ORDER BY w", { df, upper, words, tally, listed: all, unit: one }).collect());
		dump(pf.sql`+"`SELECT ${upper}(text) AS s FROM ${df} WHERE text = 'a'`"+`.collect());`).lines(t)

	assert.Equal(t, []string{
		`[{"w":"A","n":"||","texts":"a+a b","ones":"1unit()"},{"w":"B","n":"|","texts":"a b","ones":"1unit()"}]`, `[{"s":"A"}]`,
	}, lines)
}

func TestFunctionsAtThePrompt(t *testing.T) {
	t.Parallel()
	cmd := command(t, t.TempDir())
	cmd.Stdin = strings.NewReader(`let rate = 2
function scale(n) { return n * rate }
const f = pf.udf(n => scale(n), { return_dtype: pf.DataType.int64() })
const total = () => pf.range(4).agg({ n: f(pf.col("id")).sum() }).collect()[0].n
console.log("first", total())
rate = 10
console.log("second", total())
`)
	assert.Regexp(t, `(?s)first 12\n.*second 60\n`, finish(t, cmd).ok(t))
}

func TestFunctionsExample(t *testing.T) {
	t.Parallel()
	assert.Regexp(t, `(?s)median.*\bNO\b`, pfrun(t, "../scripts/examples", "functions.js").ok(t))
}
