package e2e

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// Two engines can agree on a wrong value. Each case here is one that plain Flink SQL gets wrong without a word.

const awkwardRows = `const D = text => new pf.Decimal(text);
const row = pf.from_records([[2147483647, -2147483648, 9223372036854775807n, 300, 0.5, 16777217, NaN, 1e30,
	D("1.000000001"), D("123.45"), D("9".repeat(38)), "😀", "\uffee", "1.9", "2025-02-30 00:00:00", "1969-12-31 10:00:00"]], {schema: {
	max32: T.int32(), min32: T.int32(), max64: T.int64(), n300: T.int32(), half: T.float32(), odd: T.float64(), nan: T.float64(), huge: T.float64(),
	fine: T.decimal(20, 9), price: T.decimal(5, 2), max38: T.decimal(38, 0), emoji: T.string(), bmp: T.string(), text: T.string(), feb30: T.string(),
	old: T.timestamp(3)}});
const many = pf.from_records([
	[2147483647, 9223372036854775807n, 16777216, NaN, 0, D("9".repeat(38)), "\uffee"],
	[2147483647, 9223372036854775807n, 1, 2, -0, D("9".repeat(38)), "😀"],
	[1, null, 1, 1, 0, null, "a"],
], {schema: {i: T.int32(), big: T.int64(), f: T.float32(), x: T.float64(), zero: T.float64(), d: T.decimal(38, 0), s: T.string()}});
const values = df => df.collect().flatMap(Object.values).map(String);
`

func TestOperatorsCastsAndAggregatesGiveTheRightValue(t *testing.T) {
	t.Parallel()
	scalars := [][2]string{
		{`t.max32.add(1)`, "2147483648"},
		{`t.max32.mul(t.max32)`, "4611686014132420609"},
		{`t.min32.neg()`, "2147483648"},
		{`t.n300.div(8)`, "37.5"},
		{`t.n300.try_cast(T.int8())`, "null"},
		{`t.huge.try_cast(T.int64())`, "null"},
		{`t.nan.try_cast(T.int64())`, "null"},
		{`t.half.add(t.odd)`, "16777217.5"},
		{`t.fine.mul(t.fine)`, "1.000000002000000001"},
		{`t.nan.ne(t.nan)`, "true"},
		{`t.nan.lt(t.odd).not()`, "true"},
		{`t.nan.ge(t.odd)`, "false"},
		{`t.bmp.lt(t.emoji)`, "true"},
		{`t.text.try_cast(T.int32())`, "null"},
		{`t.feb30.try_cast(T.timestamp(3))`, "null"},
		{`t.old.cast(T.date())`, "1969-12-31"},
		{`t.old.cast(T.time())`, "10:00:00"},
	}
	aggregates := [][2]string{
		{`t.i.sum()`, "4294967295"},
		{`t.f.sum()`, "16777218"},
		{`t.f.cast(T.int32()).mod(2).avg().gt(0.6)`, "true"},
		{`t.i.avg()`, "1431655765"},
		{`t.big.avg().gt(9e18)`, "true"},
		{`t.x.min()`, "1"},
		{`t.x.max()`, "2"},
		{`t.zero.count().distinct()`, "1"},
		{`t.s.max()`, "😀"},
	}
	var code, want strings.Builder
	for frame, cases := range map[string][][2]string{"row.select": scalars, "many.agg": aggregates} {
		fmt.Fprintf(&code, "{ const cases = {")
		for _, c := range cases {
			fmt.Fprintf(&code, "%q: t => %s,\n", c[0], c[0])
			fmt.Fprintf(&want, "%s = %s\n", c[0], c[1])
		}
		fmt.Fprintf(&code, "}; values(%s(cases)).forEach((v, i) => console.log(Object.keys(cases)[i], '=', v)) }\n", frame)
	}
	code.WriteString(`dump(values(many.group_by("zero").agg({n: col("*").count()})));
		dump(values(many.sort("x").limit(2).select("x")));
		dump(values(many.sort("s").limit(2).select("s")))`)
	want.WriteString(`["0","3"]` + "\n" + `["1","2"]` + "\n" + "[\"a\",\"\uffee\"]\n")
	onBothEngines(t, func(t *testing.T, engine string) {
		assert.Equal(t, want.String(), script(t, t.TempDir(), engine, awkwardRows+code.String()).ok(t))
	})
}

func TestWhatDoesNotFitIsAnError(t *testing.T) {
	t.Parallel()
	cases := [][2]string{
		{`row.select(t => t.max64.add(1))`, "9223372036854775807"},
		{`row.select(t => t.max64.mul(2))`, "9223372036854775807"},
		{`row.select(t => t.n300.cast(T.int8()))`, "300 does not fit TINYINT"},
		{`row.select(t => t.price.cast(T.decimal(3, 1)))`, "123.45 does not fit DECIMAL"},
		{`row.select(t => t.huge.cast(T.int64()))`, "does not fit BIGINT"},
		{`row.select(t => t.nan.cast(T.int32()))`, "does not fit INT"},
		{`row.select(t => t.max38.add(t.max38))`, "(?i)overflow"},
		{`row.select(t => t.feb30.cast(T.timestamp(3)))`, "2025-02-30"},
		{`many.agg(t => t.big.sum())`, "overflow|out of range"},
		{`many.agg(t => t.d.sum())`, "(?i)overflow"},
	}
	code := awkwardRows
	for _, c := range cases {
		code += "attempt(() => " + c[0] + ".collect());\n"
	}
	onBothEngines(t, func(t *testing.T, engine string) {
		lines := strings.Split(strings.TrimSpace(script(t, t.TempDir(), engine, code).ok(t)), "\n")
		require.Len(t, lines, len(cases), "%q", lines)
		for i, c := range cases {
			assert.Regexp(t, "^(Flink|Engine)Error: .*("+c[1]+")", lines[i], c[0])
		}
	})
}
