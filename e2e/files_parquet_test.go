package e2e

import (
	"fmt"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestParquetFromOtherTools(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	python(t, dir, "write_parquet.py")
	infer := func(name string) string { return fmt.Sprintf("pf.read_parquet(%q)", filepath.Join(dir, name)) }
	read := func(name, schema string) string {
		return fmt.Sprintf("return pf.read_parquet(%q, {schema: {%s}})", filepath.Join(dir, name), schema)
	}
	runFileCases(t, []fileCase{
		{name: "any time unit", code: read("times", "ms: T.timestamp(6), us: T.timestamp(3), late: T.timestamp(3), ns: T.timestamp(6), zoned: T.timestamp_ltz(3), tiny: T.timestamp(6), clock: T.time(0)"), rows: []string{
			"1955-03-04 05:06:07.123|1955-03-04 05:06:07.123|2025-03-04 05:06:07.999|1969-12-31 23:59:59.999999|1969-12-31T23:59:59.999Z|1970-01-01 00:00:00|05:06:07",
			"|2025-03-04 05:06:07.999||1970-01-01 00:00:00.000001|1970-01-01T00:00:00Z|1970-01-01 00:00:00.000001|"}},
		{name: "in another zone", code: `pf.config.set("table.local-time-zone", "Asia/Kolkata"); ` + read("times", "ms: T.timestamp_ltz(3), us: T.timestamp_ltz(6), late: T.timestamp(6), ns: T.timestamp(3)"), rows: []string{
			"1955-03-04T05:06:07.123Z|1955-03-04T05:06:07.123456Z|2025-03-04 10:36:07.999999|1969-12-31 23:59:59.999", "|2025-03-04T05:06:07.999999Z||1970-01-01 00:00:00"}},
		{name: "inferred nanoseconds", code: "return " + infer("times") + `.select("ns", "zoned")`, rows: []string{
			"1969-12-31 23:59:59.999999999|1969-12-31T23:59:59.999999999Z", "1970-01-01 00:00:00.000001999|1970-01-01T00:00:00.000001999Z"}},
		{name: "numbers of other types", code: read("numbers", "small: T.int64(), big: T.float64(), price: T.decimal(20, 4), u32: T.int64(), u64: T.decimal(20, 0), none: T.date(), Mixed: T.timestamp(0), absent: T.int32()"),
			rows: []string{"1|3|12.3400|4294967295|18446744073709551615||2025-03-04 05:06:07|", "-2|1099511627776|-0.0500|1|1|||"}},
		{name: "an integer too large", code: read("numbers", "big: T.int32()"), fails: []string{`"1099511627776" is not a valid INT in column "big" of `, "numbers"}},
		{name: "a fraction as an integer", code: read("numbers", "single: T.int32()"), fails: []string{`"0.5" is not a valid INT in column "single"`}},
		{name: "another case", code: read("numbers", "mixed: T.string()"), fails: []string{`declares "mixed"`, `has "Mixed"`}},
		{name: "another kind", code: read("numbers", "price: T.date()"), fails: []string{`column "price" is declared as DATE`, "holds DECIMAL(9, 2)"}},
		{name: "nested", code: read("nested", "point: T.struct({at: T.timestamp(6), absent: T.bool(), x: T.int64()}), "+
			"items: T.list(T.struct({qty: T.int64(), price: T.decimal(6, 3)})), stock: T.map(T.string(), T.int8())"),
			rows: []string{`"{""at"":""1955-03-04 05:06:07.123456"",""absent"":null,""x"":1}"|"[{""qty"":1,""price"":1.250}]"|"{""a"":1}"`, "|[]|"}},
		{name: "files that differ", code: "return " + infer("evolved"), rows: []string{"1|1.50|", "2|2.25|new"}},
		{name: "pandas", code: read("pandas", "n: T.int32(), day: T.date(), kind: T.string(), k: T.string()"), rows: []string{"1|2025-03-04|a|é x", "|1955-03-04|b|"}},
		{name: "DuckDB", code: "return " + infer("duckdb"), rows: []string{"12.34|12.340|12.34|200|1955-03-04T05:06:07.123456Z|[1,null]|2025-03-04"}},
		{name: "not Parquet", files: jsonLines(`{"v": 1234}`), code: `return pf.read_parquet(at("in"), {schema: {v: T.int32()}})`, fails: []string{"is not a whole Parquet file"}},
	})
}

func TestOtherToolsReadWhatPfWrote(t *testing.T) {
	t.Parallel()
	onBothEngines(t, func(t *testing.T, engine string) {
		dir := t.TempDir()
		writeFile(t, dir, "in", `{"n": 9007199254740993, "price": 100, "wall": "1955-03-04 05:06:07.123456", "instant": "1955-03-04T05:06:07.123456Z", "day": "1955-03-04", "tags": [1, 2]}`)
		output := script(t, dir, engine, `
			const schema = {n: T.int64(), price: T.decimal(10, 2), wall: T.timestamp(6), instant: T.timestamp_ltz(6), day: T.date(), tags: T.list(T.int32())};
			const df = pf.read_json("in", {schema});
			df.write_parquet("parquet");
			df.write_json("json");
			for (const back of [pf.read_parquet("parquet", {schema}), pf.read_json("json", {schema})]) console.log(back.to_csv() === df.to_csv());
		`, "-D", "table.local-time-zone=America/New_York").ok(t)
		assert.Equal(t, "true\ntrue\n", output)
		const row = "9007199254740993|100.00|1955-03-04 05:06:07.123456|1955-03-04 05:06:07.123456|1955-03-04|[1, 2]\n"
		assert.Equal(t, strings.Repeat(row, 4), python(t, dir, "read_back.py"))
	})
}
