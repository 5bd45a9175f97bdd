package e2e

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestAThrowNamesItsLineAndInput(t *testing.T) {
	t.Setenv("ACCESS", "opens-every-door")
	onBothEngines(t, func(t *testing.T, engine string) {
		stderr := script(t, t.TempDir(), engine, `const access = process.env.ACCESS;
			function check(n) {
				if (n === 2) throw new RangeError("no luck with " + access);
				return n;
			}
			const lucky = pf.udf((n, label) => check(n), { return_dtype: T.int64(), name: "lucky" });
			pf.range(4).select({ n: lucky(col("id"), "x") }).collect();`, "--verbose").failed(t)

		assert.Contains(t, stderr, `lucky() failed on 2, "x": RangeError: no luck with ******`)
		assert.Contains(t, stderr, "script.js:3:")
		assert.NotContains(t, stderr, "opens-every-door")
	})
}

func TestAResultThatDoesNotFitIsAnError(t *testing.T) {
	t.Parallel()
	cases := [][3]string{
		{`1.5`, `T.int64()`, `1.5 does not fit BIGINT`},
		{`2 ** 60`, `T.int64()`, `1152921504606847000 is past 2^53, where a JavaScript number loses digits; write it as a bigint (123n)`},
		{`"1"`, `T.float64()`, `"1" is not a value of type DOUBLE`},
		{`[{ n: 128 }]`, `T.list(T.struct({ n: T.int8() }))`, `item 0: field "n": 128 does not fit TINYINT`},
		{`0.125`, `T.decimal(5, 2)`, `0.125 does not fit DECIMAL(5, 2)`},
		{`new Date(1)`, `T.timestamp(0)`, `1970-01-01 00:00:00.001 does not fit TIMESTAMP(0)`},
		{`null`, `T.string().not_null()`, `null does not fit STRING NOT NULL`},
	}
	var code strings.Builder
	for _, c := range cases {
		fmt.Fprintf(&code, "attempt(() => pf.range(7, 8).select({ v: pf.udf(() => (%s), { return_dtype: %s })(col('id')) }).collect());\n", c[0], c[1])
	}
	onBothEngines(t, func(t *testing.T, engine string) {
		lines := script(t, t.TempDir(), engine, code.String()).lines(t)
		require.Len(t, lines, len(cases))
		for i, c := range cases {
			_, message, _ := strings.Cut(lines[i], ": ")
			assert.Equal(t, "the function of udf() failed on 7: its result does not match return_dtype: "+c[2], message)
		}
	})
}

func TestMistakesWithFunctions(t *testing.T) {
	t.Parallel()
	cases := [][2]string{
		{`run(() => count++)`, "`count` is assigned to by the function"},
		{`run(n => seen.push(n))`, "`seen` is changed by the function"},
		{`run(n => (totals.n += n))`, "`totals` is changed by the function"},
		{`run(() => df.count())`, "`df` is an object of the class DataFrame"},
		{`run(() => holder.parts.length)`, "`holder.parts[..]` is an object of the class Promise"},
		{`run(() => vault.open())`, "`vault` has #private members, which cannot be read; create it inside the function"},
		{`run(() => process.env.HOME)`, "`process` does not exist where the function runs; read what you need into a constant"},
		{`run(() => globalThis.rate)`, "`globalThis` does not exist where the function runs"},
		{`run(() => pf.col("id"))`, "`pf` has only pf.Decimal"},
		{`run(() => col("id"))`, "`col` is a function that only the script's runtime has"},
		{`run(() => rtae)`, "`rtae` is not defined"},
		{`run(() => late)`, "`late` is not set yet"},
		{`run(() => huge)`, "`huge` takes the function past 16 MB"},
		{`run(function again(n) { return again(n) + 1 })`, "failed on 0: RangeError: Maximum call stack size exceeded"},
		{`run(async () => { throw new Error("later") })`, "failed on 0: Error: later"},
		{`pf.udf(n => n)`, "udf() needs the type of the result"},
		{`df.map(() => ({ b: 1 }), { return_dtype: T.struct({ a: T.int32() }) }).collect()`, `failed on {id: 0}: TypeError: the result has no field "a"`},
		{`df.map(() => 1, int)`, "the return_dtype of map() must be a struct"},
		{`df.map_batches(() => ({ a: [] }), { return_dtype: T.struct({ a: T.int32() }) }).collect()`, "expected a value for each of 1 rows, not 0"},
		{`df.flat_map(function* () { for (;;) yield 1 }, int).collect()`, "one call may give at most 1000000 rows"},
		{`df.join_lateral(pf.udtf(n => n, int)(col("id")))`, "needs a name for the function's column"},
		{`df.join_lateral(pf.udtf(n => n, int)(col("id")).alias("id"))`, `already has a column "id"`},
		{`pf.udaf({ accumulate() {} }, int)`, "this has no create_accumulator"},
	}
	code := `const df = pf.range(1), int = { return_dtype: T.int64() }, run = f => df.select({ v: pf.udf(f, int)(col("id")) }).collect();
		let count = 0;
		const seen = [], totals = { n: 0 }, holder = { parts: [Promise.resolve()] }, huge = "x".repeat(17 << 20);
		const vault = new (class { #key = 1; open() { return this.#key } })();`
	for _, c := range cases {
		code += "\nattempt(() => " + c[0] + ");"
	}
	lines := script(t, t.TempDir(), "embedded", code+"\nconst late = 1;").lines(t)
	require.Len(t, lines, len(cases))
	for i, c := range cases {
		assert.Contains(t, lines[i], c[1], c[0])
	}
}

func TestCompiledFunctionsAreStableAndMasked(t *testing.T) {
	t.Parallel()
	const job = prelude + `const key = process.argv[2], sign = pf.udf(n => n + key, { return_dtype: T.string(), name: "sign" });
		pf.range(3).select({ s: sign(col("id")) }).write_json("file:///out");`
	dir := t.TempDir()
	writeFile(t, dir, "job.js", job)
	writeFile(t, dir, "moved.js", "// A comment moves each line.\n"+job)
	compile := func(args ...string) string { return pfrun(t, dir, append([]string{"compile"}, args...)...).ok(t) }

	masked := compile("job.js", "one")
	assert.Regexp(t, `pfrun\.secret\.sign_\w+:\*{6}';`, masked)
	assert.NotEqual(t, masked, compile("job.js", "two"))
	assert.Equal(t, compile("--show-secrets", "job.js", "one"), compile("--show-secrets", "moved.js", "one"))
}
