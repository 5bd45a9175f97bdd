package e2e

import (
	"bytes"
	"compress/gzip"
	"fmt"
	"testing"

	"github.com/stretchr/testify/require"
)

// readOne reads the records with one column v of a type.
func readOne(dataType, options string) string {
	return fmt.Sprintf(`return pf.read_json(at("in"), {schema: {v: %s}, %s})`, dataType, options)
}

// sameValue makes a record of each value, with an id and that many copies named a, b and so on.
func sameValue(copies int, values ...string) map[string]string {
	records := make([]string, len(values))
	for i, v := range values {
		records[i] = fmt.Sprintf(`{"id": %d`, i)
		for _, name := range "abcdef"[:copies] {
			records[i] += fmt.Sprintf(`, "%c": %s`, name, v)
		}
		records[i] += "}"
	}
	return jsonLines(records...)
}

func TestJSONTimes(t *testing.T) {
	times := sameValue(4, `"2025-03-04T05:06:07.089Z"`, `"2025-03-04 05:06:07"`, `"2025-03-04T07:00:00+02:00"`, `"1955-03-04T05:06:07.999999Z"`,
		`"2024-02-29T00:00:00"`, `" 2025-03-04 05:06-0530 "`, `"2025-11-02T01:30:00.5"`, `"2025-03-04 05:06:07 UTC"`, `null`, `"2025-12-31"`)
	const readTimes = `return pf.read_json(at("in"), {schema: {id: T.int32(), a: T.timestamp(3), b: T.timestamp_ltz(6), c: T.timestamp(0), d: T.timestamp_ltz(3)}})`
	epochs := func(unit string) string {
		return `return pf.read_json(at("in"), {schema: {a: T.timestamp(3), b: T.timestamp_ltz(6)}, epoch_unit: "` + unit + `"})`
	}
	runFileCases(t, []fileCase{
		{name: "every spelling in one column", files: times, code: readTimes, rows: []string{
			"0|2025-03-04 05:06:07.089|2025-03-04T05:06:07.089Z|2025-03-04 05:06:07|2025-03-04T05:06:07.089Z",
			"1|2025-03-04 05:06:07|2025-03-04T05:06:07Z|2025-03-04 05:06:07|2025-03-04T05:06:07Z",
			"2|2025-03-04 05:00:00|2025-03-04T05:00:00Z|2025-03-04 05:00:00|2025-03-04T05:00:00Z",
			"3|1955-03-04 05:06:07.999|1955-03-04T05:06:07.999999Z|1955-03-04 05:06:07|1955-03-04T05:06:07.999Z",
			"4|2024-02-29 00:00:00|2024-02-29T00:00:00Z|2024-02-29 00:00:00|2024-02-29T00:00:00Z",
			"5|2025-03-04 10:36:00|2025-03-04T10:36:00Z|2025-03-04 10:36:00|2025-03-04T10:36:00Z",
			"6|2025-11-02 01:30:00.5|2025-11-02T01:30:00.5Z|2025-11-02 01:30:00|2025-11-02T01:30:00.5Z",
			"7|2025-03-04 05:06:07|2025-03-04T05:06:07Z|2025-03-04 05:06:07|2025-03-04T05:06:07Z",
			"8||||",
			"9|2025-12-31 00:00:00|2025-12-31T00:00:00Z|2025-12-31 00:00:00|2025-12-31T00:00:00Z",
		}},
		{name: "in another zone", files: times, code: `pf.config.set("table.local-time-zone", "America/New_York"); ` + readTimes, rows: []string{
			"0|2025-03-04 00:06:07.089|2025-03-04T05:06:07.089Z|2025-03-04 00:06:07|2025-03-04T05:06:07.089Z",
			"1|2025-03-04 05:06:07|2025-03-04T10:06:07Z|2025-03-04 05:06:07|2025-03-04T10:06:07Z",
			"2|2025-03-04 00:00:00|2025-03-04T05:00:00Z|2025-03-04 00:00:00|2025-03-04T05:00:00Z",
			"3|1955-03-04 00:06:07.999|1955-03-04T05:06:07.999999Z|1955-03-04 00:06:07|1955-03-04T05:06:07.999Z",
			"4|2024-02-29 00:00:00|2024-02-29T05:00:00Z|2024-02-29 00:00:00|2024-02-29T05:00:00Z",
			"5|2025-03-04 05:36:00|2025-03-04T10:36:00Z|2025-03-04 05:36:00|2025-03-04T10:36:00Z",
			"6|2025-11-02 01:30:00.5|2025-11-02T05:30:00.5Z|2025-11-02 01:30:00|2025-11-02T05:30:00.5Z",
			"7|2025-03-04 00:06:07|2025-03-04T05:06:07Z|2025-03-04 00:06:07|2025-03-04T05:06:07Z",
			"8||||",
			"9|2025-12-31 00:00:00|2025-12-31T05:00:00Z|2025-12-31 00:00:00|2025-12-31T05:00:00Z",
		}},
		{name: "a day that does not exist", files: jsonLines(`{"v": "2025-02-30T00:00:00Z"}`), code: readOne("T.timestamp(3)", ""),
			fails: []string{`"2025-02-30T00:00:00Z" is not a valid TIMESTAMP(3) in column "v" of `, "/in"}},
		{name: "a number without a unit", files: jsonLines(`{"v": 1741064767089}`), code: readOne("T.timestamp(3)", ""), fails: []string{"1741064767089", "epoch_unit"}},
		{name: "a number in the wrong unit", files: jsonLines(`{"v": 1741064767089}`), code: readOne("T.timestamp(3)", `epoch_unit: "s"`), fails: []string{"a number of s since 1970"}},
		{name: "seconds", files: sameValue(2, `1741064767`, `-1.0000015`, `"2025-03-04T05:06:07Z"`), code: epochs("s"), rows: []string{
			"2025-03-04 05:06:07|2025-03-04T05:06:07Z", "1969-12-31 23:59:58.999|1969-12-31T23:59:58.999998Z", "2025-03-04 05:06:07|2025-03-04T05:06:07Z"}},
		{name: "milliseconds", files: sameValue(2, `1741064767089`, `-1`), code: epochs("ms"), rows: []string{
			"2025-03-04 05:06:07.089|2025-03-04T05:06:07.089Z", "1969-12-31 23:59:59.999|1969-12-31T23:59:59.999Z"}},
		{name: "nanoseconds", files: sameValue(2, `1741064767089123999`, `-1`), code: epochs("ns"), rows: []string{
			"2025-03-04 05:06:07.089|2025-03-04T05:06:07.089123Z", "1969-12-31 23:59:59.999|1969-12-31T23:59:59.999999Z"}},
		{name: "only the given format", files: jsonLines(`{"v": "2025-03-04T05:06:07"}`, `{"v": "2025-03-04 05:06:07"}`),
			code: readOne("T.timestamp(3)", `timestamp_format: "ISO-8601"`), fails: []string{`"2025-03-04 05:06:07" is not a valid`}},
		{name: "nine digits", only: "flink", files: jsonLines(`{"v": "1955-03-04T07:06:07.123456789+02:00"}`), code: readOne("T.timestamp_ltz(9)", ""),
			rows: []string{"1955-03-04T05:06:07.123456789Z"}},
	})
}

func TestJSONValues(t *testing.T) {
	const nested = `{r: T.struct({n: T.int32(), at: T.timestamp(3), in: T.struct({ok: T.bool()})}), ` +
		`items: T.list(T.struct({qty: T.int32(), price: T.decimal(5, 2), at: T.timestamp(3)})), stock: T.map(T.string(), T.int64())}`
	readNested := `return pf.read_json(at("in"), {schema: ` + nested + `})`
	runFileCases(t, []fileCase{
		{name: "exact values", files: jsonLines(
			`{"i": 9007199254740993, "d": 12345678901234567.89, "f": 0.1, "g": 1e2, "b": true, "day": "2024-02-29", "t": "05:06:07", "s": 1.50, "x": "/w=="}`,
			`{"i": "-7.00", "d": 1.005, "f": "NaN", "g": "-Infinity", "b": "yes", "day": "2025-03-04T00:00:00.000", "t": "23:59", "s": {"a":1}}`,
			`{"b": 0}`),
			code: `return pf.read_json(at("in"), {schema: {i: T.int64(), d: T.decimal(20, 2), f: T.float32(), g: T.float64(), b: T.bool(), day: T.date(), t: T.time(0), s: T.string(), x: T.binary()}})`,
			rows: []string{"9007199254740993|12345678901234567.89|0.1|100|true|2024-02-29|05:06:07|1.50|/w==", `-7|1.01|NaN|-Infinity|true|2025-03-04|23:59:00|"{""a"":1}"|`, "||||false||||"}},
		{name: "a fraction as an integer", files: map[string]string{"in/a": `{"v": 1}`, "in/b": `{"v": 1.9}`}, code: readOne("T.int32()", ""),
			fails: []string{`"1.9" is not a valid INT in column "v" of `, "in/b"}},
		{name: "an integer too large", files: jsonLines(`{"v": 128}`), code: readOne("T.int8()", ""), fails: []string{`"128" is not a valid TINYINT`}},
		{name: "a decimal that rounds to too large", files: jsonLines(`{"v": 99.995}`), code: readOne("T.decimal(4, 2)", ""), fails: []string{`"99.995" is not a valid DECIMAL(4, 2)`}},
		{name: "not a boolean", files: jsonLines(`{"v": "maybe"}`), code: readOne("T.bool()", ""), fails: []string{`"maybe" is not a valid BOOLEAN`}},
		{name: "not a date", files: jsonLines(`{"v": "2025-02-30"}`), code: readOne("T.date()", ""), fails: []string{`"2025-02-30" is not a valid DATE in column "v"`}},
		{name: "not a date, in a list", files: jsonLines(`{"v": ["2025-02-30 00:00:00"]}`), code: readOne("T.list(T.timestamp(3))", ""), fails: []string{"2025-02-30", `column "v"`}},
		{name: "times in a list", files: jsonLines(`{"v": [{"s": "2025-02-30", "at": "1955-02-28 01:02:03.4567"}, {}]}`, `{"v": []}`, `{}`),
			code: `return JSON.stringify(pf.read_json(at("in"), {schema: {v: T.list(T.struct({s: T.string(), at: T.timestamp(3)}))}}).collect())`,
			rows: []string{`[{"v":[{"s":"2025-02-30","at":"1955-02-28T01:02:03.456Z"},{"s":null,"at":null}]},{"v":[]},{"v":null}]`}},
		{name: "not a number", files: jsonLines(`{"v": "n/a"}`), code: readOne("T.float64()", ""), fails: []string{`n/a`, `"v"`}},
		{name: "declared NOT NULL", files: jsonLines(`{"v": 1}`, `{}`), code: readOne("T.int32().not_null()", ""), fails: []string{`a value is missing in column "v"`}},
		{name: "errors ignored", files: jsonLines(`{"a": 1.9, "b": "x", "c": "2025-02-30"}`, `{"a": `, `junk`, `{"a": 2, "b": 2.5, "c": "2025-02-28"}`),
			code: `return pf.read_json(at("in"), {schema: {a: T.int32(), b: T.float64(), c: T.timestamp(3)}, ignore_parse_errors: true})`,
			rows: []string{"||", "2|2.5|2025-02-28 00:00:00"}},
		{name: "nested", code: readNested, files: jsonLines(
			`{"r": {"at": "2025-03-04T07:00:00+02:00", "n": 1, "in": {"ok": "yes"}}, "items": [{"price": 1.5, "qty": 2.0, "at": "2025-03-04T05:06:07.0891Z"}, null], "stock": {"a": 1}}`,
			`{"r": {}, "items": []}`, `{}`),
			rows: []string{`"{""n"":1,""at"":""2025-03-04 05:00:00"",""in"":{""ok"":true}}"|"[{""qty"":2,""price"":1.50,""at"":""2025-03-04 05:06:07.089""},null]"|"{""a"":1}"`,
				`"{""n"":null,""at"":null,""in"":null}"|[]|`, "||"}},
		{name: "a fraction in a struct", code: readNested, files: jsonLines(`{"r": {"n": 1.9}}`), fails: []string{`"1.9" is not a valid INT in column "r.n"`}},
		{name: "a fraction in a list", code: readNested, files: jsonLines(`{"items": [{"qty": 1}, {"qty": 1.9}]}`), fails: []string{"1.9", `in column "items`}},
		{name: "casts from text", code: `const s = col("s"); return pf.from_records([{s: "12"}, {s: "1.9"}, {s: "2025-03-04T07:00:00+02:00"}, {s: "4294967297"}])
			.select({i: s.try_cast(T.int32()), f: s.try_cast(T.float64()), t: s.try_cast(T.timestamp(3))})`,
			rows: []string{"12|12|", "|1.9|", "||2025-03-04 05:00:00", "|4294967297|"}},
	})
}

func gzipped(t *testing.T, text string) string {
	t.Helper()
	var packed bytes.Buffer
	w := gzip.NewWriter(&packed)
	_, err := w.Write([]byte(text))
	require.NoError(t, err)
	require.NoError(t, w.Close())
	return packed.String()
}

func TestListingFiles(t *testing.T) {
	read := readOne("T.int32()", "")
	tree := map[string]string{
		"in/a b%[1]*.json": "\uFEFF{\"v\": 1}\r\n\r\n", "in/deep/b.json.gz": gzipped(t, `{"v": 2}`), "in/array.txt": `[{"v": 3}]`, "in/empty": "",
		"in/_hidden/c.json": `{"v": 4}`, "in/.d.json": `{"v": 5}`,
	}
	spread := map[string]string{"in": "[\n  {\n    \"v\": 1\n  },\n  {\"v\": 2}\n]\n"}
	runFileCases(t, []fileCase{
		{name: "joined records", files: jsonLines(`{"v": 1, "s": "}{"}`, `{"v": 2}{"v": 3}`), code: read, fails: []string{"line 2 of"}},
		{name: "a directory", files: tree, code: read, rows: []string{"1", "2", "3"}},
		{name: "a pattern", files: tree, code: readOne("T.int32()", `path_regex_pattern: ".*\\.json(\\.gz)?"`), rows: []string{"1", "2"}},
		{name: "a pattern for a bare name", files: tree, code: readOne("T.int32()", `path_regex_pattern: "array.txt"`), fails: []string{"matches none of the 4 files"}},
		{name: "only hidden files", files: map[string]string{"in/_x": "{}"}, code: read, fails: []string{"there are no files to read"}},
		{name: "no such path", files: map[string]string{"im": "{}"}, code: read, fails: []string{`in does not exist; did you mean "im"?`}},
		{name: "another case", files: jsonLines(`{"V": 1}`), code: read, fails: []string{`declares "v"`, `has "V"`}},
		{name: "another case in a struct", files: jsonLines(`{"v": {"At": 1}}`), code: readOne("T.struct({at: T.int32()})", ""), fails: []string{`declares "at"`, `has "At"`}},
		{name: "another case past the sample", files: map[string]string{"in": string(bytes.Repeat([]byte("{}\n"), 10_000)) + `{"V": 1}`},
			code: read + `.agg(col("v").count())`, fails: []string{`declares "v"`, `has "V"`}},
		{name: "a missing field", files: jsonLines(`{"w": 1}`), code: `return pf.read_json(at("in"), {schema: {v: T.int32(), w: T.int32()}})`, rows: []string{"|1"}},
		{name: "UTF-16", files: map[string]string{"in": "\xff\xfe{\x00}\x00"}, code: read, fails: []string{"is UTF-16"}},
		{name: "an indented array", only: "embedded", files: spread, code: read, rows: []string{"1", "2"}},
		{name: "an indented array", only: "flink", files: spread, code: read, fails: []string{"one object a line"}},
		{name: "a misspelt option", only: "flink", files: tree, code: readOne("T.int32()", `format_options: {"ignore-parse-error": "true"}`), fails: []string{`did you mean "ignore-parse-errors"`}},
		{name: "partitions from other tools", files: map[string]string{"in/k=%C3%A9+%2F/n=1/f": `{"v": 1}`, "in/k=/n=__HIVE_DEFAULT_PARTITION__/f": `{"v": 2}`},
			code: `return pf.read_json(at("in"), {schema: {v: T.int32(), n: T.int32(), k: T.string()}})`, rows: []string{"1|1|é+/", "2||"}},
		{name: "a file outside the partitions", files: map[string]string{"in/k=a/f": `{"v": 1}`, "in/f": `{"v": 2}`},
			code: `return pf.read_json(at("in"), {schema: {v: T.int32(), k: T.string()}, partition_by: "k"})`, fails: []string{"in no directory named k="}},
	})
}

func TestInferredJSON(t *testing.T) {
	records := map[string]string{"in/day=2025-03-04/f": `{"n": 1, "x": 1, "s": "007", "at": "2025-03-04T05:06:07Z", "r": {"a": [true]}, "none": null}
{"n": 9007199254740993, "x": 2.5, "s": 7, "at": "2025-03-04 05:06:07.000001", "late": "2025-03-04"}`}
	runFileCases(t, []fileCase{
		{name: "types", files: records, code: `return types(pf.read_json(at("in")))`, rows: []string{
			"n BIGINT, x DOUBLE, s STRING, at TIMESTAMP_LTZ(6), r ROW<`a` ARRAY<BOOLEAN>>, none STRING, late DATE, day DATE"}},
		{name: "rows", files: records, code: `return pf.read_json(at("in"))`, rows: []string{
			`1|1|007|2025-03-04T05:06:07Z|"{""a"":[true]}"|||2025-03-04`, "9007199254740993|2.5|7|2025-03-04T05:06:07.000001Z|||2025-03-04|2025-03-04"}},
		{name: "nothing to go by", files: map[string]string{"in": ""}, code: `return pf.read_json(at("in"))`, fails: []string{"declare a schema"}},
	})
}
