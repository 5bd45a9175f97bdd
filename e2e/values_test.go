package e2e

import (
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// everyType is a schema with an awkward row, a row of nulls and a row of empty values.
const everyType = `
const schema = {
  b: T.bool(), i8: T.int8(), i64: T.int64(), f32: T.float32(), f64: T.float64(), dec: T.decimal(38, 2), s: T.string(),
  bin: T.binary(), d: T.date(), tm: T.time(), ts: T.timestamp(6), ltz: T.timestamp_ltz(6), ints: T.list(T.int64()),
  texts: T.list(T.string()), m: T.map(T.int32(), T.list(T.string())), deep: T.list(T.list(T.float64())),
  r: T.struct({ a: T.int64(), "b c": T.list(T.struct({ x: T.timestamp_ltz(3), m: T.map(T.date(), T.float64()) })) }),
};
const rows = [
  { b: true, i8: -128, i64: 9007199254740993n, f32: 0.1, f64: 1e-320, dec: "123456789012345678901234567890123456.78",
    s: "a'|\\u0041\n😀", bin: new Uint8Array([0, 255]), d: "1955-11-05", tm: "23:59:59", ts: "1955-11-05 01:02:03.123456",
    ltz: "1955-11-05T01:02:03.123456+02:00", ints: [1, null, -9223372036854775808n], texts: ["", null, "null"],
    m: new Map([[10, []], [2, ["a"]]]), deep: [[1.5], [], null], r: { a: 1, "b c": [{ x: new Date(5), m: new Map([["2024-02-29", 0.5]]) }, null] } },
  Object.fromEntries(Object.keys(schema).map(name => [name, null])),
  { b: false, i8: 0, i64: 0, f32: 0, f64: 0, dec: 100, s: "", bin: new Uint8Array(), d: "9999-12-31", tm: "00:00:00", ts: "0001-01-01",
    ltz: new Date(0), ints: [], texts: [], m: new Map(), deep: [], r: { a: null, "b c": [] } },
];
`

const (
	awkwardRow = `{"b":true,"i8":-128,"i64":9007199254740993,"f32":0.1,"f64":1e-320,"dec":"123456789012345678901234567890123456.78",` +
		`"s":"a'|\\u0041\n😀","bin":[0,255],"d":"1955-11-05","tm":"23:59:59","ts":"1955-11-05T01:02:03.123456Z",` +
		`"ltz":"1955-11-04T23:02:03.123456Z","ints":[1,null,-9223372036854775808],"texts":["",null,"null"],"m":[[2,["a"]],[10,[]]],` +
		`"deep":[[1.5],[],null],"r":{"a":1,"b c":[{"x":"1970-01-01T00:00:00.005Z","m":[["2024-02-29",0.5]]},null]}}`
	nullRow = `{"b":null,"i8":null,"i64":null,"f32":null,"f64":null,"dec":null,"s":null,"bin":null,"d":null,"tm":null,"ts":null,` +
		`"ltz":null,"ints":null,"texts":null,"m":null,"deep":null,"r":null}`
	emptyRow = `{"b":false,"i8":0,"i64":0,"f32":0,"f64":0,"dec":"100.00","s":"","bin":[],"d":"9999-12-31","tm":"00:00:00",` +
		`"ts":"0001-01-01T00:00:00.000Z","ltz":"1970-01-01T00:00:00.000Z","ints":[],"texts":[],"m":[],"deep":[],"r":{"a":null,"b c":[]}}`
)

func outputLines(output string) []string {
	return strings.Split(strings.TrimSuffix(output, "\n"), "\n")
}

func TestEveryTypeCrossesBothWays(t *testing.T) {
	t.Parallel()
	onBothEngines(t, func(t *testing.T, engine string) {
		output := script(t, t.TempDir(), engine, everyType+`
			pf.config.set("table.local-time-zone", "Europe/London");
			const back = pf.from_records(rows, { schema }).collect();
			back.forEach(dump);
			pf.from_records(back, { schema }).collect().forEach(dump);
			const literals = Object.entries(schema).map(([name, type]) => lit(rows[0][name], type).alias(name));
			dump(pf.from_records([{ x: 1 }]).select(literals).collect()[0]);
			dump(pf.from_records([], { schema }).collect());
		`).ok(t)
		assert.Equal(t, []string{awkwardRow, nullRow, emptyRow, awkwardRow, nullRow, emptyRow, awkwardRow, "[]"}, outputLines(output))
	})
}

func TestValuesGetTheirJavaScriptTypes(t *testing.T) {
	t.Parallel()
	onBothEngines(t, func(t *testing.T, engine string) {
		output := script(t, t.TempDir(), engine, `
			const df = pf.from_records([{ big: 9007199254740993n, small: 5n, nan: NaN, zero: -0, price: new pf.Decimal("0.10"), at: new Date(1) }]);
			console.log(String(df));
			const [row] = df.collect();
			console.log(row.big, row.small, row.nan, row.zero, String(row.price), row.price * 2, row.price instanceof pf.Decimal, row.at.getTime());
		`).ok(t)
		assert.Equal(t, []string{
			"DataFrame { big: BIGINT, small: BIGINT, nan: DOUBLE, zero: DOUBLE, price: DECIMAL(2, 2), at: TIMESTAMP_LTZ(3) }",
			"9007199254740993n 5 NaN -0 0.10 0.2 true 1",
		}, outputLines(output))
	})
}

func TestAHundredThousandRecords(t *testing.T) {
	t.Parallel()
	onBothEngines(t, func(t *testing.T, engine string) {
		output := script(t, t.TempDir(), engine, `
			const rows = Array.from({ length: 100000 }, (_, i) => ({ i, s: i % 7 ? "row " + i : null, a: i % 3 ? [i] : [], r: { x: i / 2 } }));
			const back = pf.from_records(rows).collect();
			console.log(back.length, JSON.stringify(back) === JSON.stringify(rows));
		`).ok(t)
		assert.Equal(t, "100000 true\n", output)
	})
}

// awkwardTexts returns distinct strings that mix what SQL, JSON, Java and format strings treat specially.
func awkwardTexts(random *rand.Rand, n int, extra ...string) []string {
	pieces := append([]string{
		"`", "'", `"`, `\`, `\u0041`, `\N`, "|", "--", "/*", "*/", ";", ".", ",", " ", "\t", "%s", "{0}", "$", "$0", "?", "é", "ß", "😀", "名",
		"select", "FROM", "null", "NULL", "a", "A", "pf_row", "__proto__", "constructor", "EXPR$0", "(", "]", "<",
	}, extra...)
	var texts []string
	seen := map[string]bool{}
	for len(texts) < n {
		var text string
		for range 1 + random.IntN(4) {
			text += pieces[random.IntN(len(pieces))]
		}
		if !seen[text] && strings.TrimSpace(text) != "" {
			seen[text], texts = true, append(texts, text)
		}
	}
	return texts
}

func TestAnyNameAndStringSurvives(t *testing.T) {
	t.Parallel()
	const seed, columns = 3, 60
	random := rand.New(rand.NewPCG(seed, 0))
	names, err := json.Marshal(awkwardTexts(random, columns))
	require.NoError(t, err)
	texts, err := json.Marshal(awkwardTexts(random, columns, "\n", "\r", "\x00", "\x1b", "\u2028"))
	require.NoError(t, err)
	onBothEngines(t, func(t *testing.T, engine string) {
		output := script(t, t.TempDir(), engine, fmt.Sprintf(`
			const names = %s, texts = %s;
			const named = value => Object.fromEntries(names.map((name, i) => [name, value(i)]));
			const row = named(i => texts[i]), schema = named(() => T.string());
			const check = df => dump(df.collect().map(back => names.map(name => back[name])));
			const df = pf.from_records([row]);
			check(df.filter(row).limit(5).group_by(...names).agg({ rows: col("*").count() }).sort(names[0]));
			check(df.select(named(i => lit(texts[i]))));
			dump(pf.from_records([{ row }]).collect().map(back => names.map(name => back.row[name])));
			df.write_json("json");
			check(pf.read_json("json", { schema }));
		`, names, texts)).ok(t)
		lines := outputLines(output)
		require.Len(t, lines, 4)
		for _, line := range lines {
			assert.JSONEq(t, "["+string(texts)+"]", line)
		}
	})
}
