package e2e

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestCSVAsPeopleSaveIt(t *testing.T) {
	const read = `return pf.read_csv(at("in"), {schema: {id: T.int32(), name: T.string(), price: T.decimal(5, 2)}})`
	saved := map[string]string{
		"in/clean.csv":     "id,name,price\n1,\"a,\"\"b\",1.50\n",
		"in/reordered.csv": "\uFEFFprice; extra; id; name\r\n2.5;x;2;b\r\n;;3;\r\n",
		"in/tabs.tsv.gz":   gzipped(t, "id\tname\tprice\n4\t#d\t 4 \n"),
		"in/titled.csv":    "Prices, March\n\nid;name;price\n5;e;5\n\n;;\n6;f;6\n\n",
		"in/padded.csv":    "Prices,,\n,,\nid,name,price\n7,g,7",
		"in/header.csv":    "id,name,price\n",
		"in/nothing.csv":   "",
	}
	clean := []string{`1|"a,""b"|1.50`, "2|b|2.50", "3||", "4|#d|4.00", "5|e|5.00", "6|f|6.00", "7|g|7.00"}
	one := func(text string) map[string]string { return map[string]string{"in": text} }
	runFileCases(t, []fileCase{
		{name: "with a schema", files: saved, code: read, rows: clean},
		{name: "inferred", files: saved, code: `return pf.read_csv(at("in")).agg({n: col("*").count(), ids: col("id").sum(), price: col("price").sum()})`, rows: []string{"7|28|26"}},
		{name: "inferred types", files: one("zip,n,x,ok,day,at,\n01234,1,1,TRUE,2025-03-04,2025-03-04 05:06,\n99999,,2.5,false,,,\n"), code: `return types(pf.read_csv(at("in")))`,
			rows: []string{"zip STRING, n BIGINT, x DOUBLE, ok BOOLEAN, day DATE, at TIMESTAMP(6)"}},
		{name: "spaces and null texts", files: one("id, name, price\n1, a, NA\n2, , 2.5\n"), code: `return pf.read_csv(at("in"), {null_values: "NA"})`, rows: []string{"1|a|", "2||2.5"}},
		{name: "a quoted line break", files: one("id,name,price\n1,\"a\n\nb\",1\n"), code: read, rows: []string{`1|"a`, "", `b"|1.00`}},
		{name: "no header", files: one("1,a,1\n"), code: `return pf.read_csv(at("in"), {header: false})`, rows: []string{"1|a|1"}},
		{name: "data for a header", files: one("1,a,1\n2,b,2\n"), code: `return pf.read_csv(at("in"))`, fails: []string{"header: false"}},
		{name: "data for a declared header", files: one("1,a,1\n2,b,2\n"), code: read, fails: []string{"header: false"}},
		{name: "a missing column", files: one("id,name,prise\n1,a,1\n"), code: read, fails: []string{`no column "price"; did you mean "prise"?`}},
		{name: "another case", files: one("ID,name,price\n1,a,1\n"), code: read, fails: []string{`declares "id"`, `has "ID"`}},
		{name: "a decimal comma", files: one("id;name;price\n1;a;1,50\n"), code: read, fails: []string{`"1,50" is not a valid DECIMAL(5, 2) in column "price"`}},
		{name: "a short row after a blank line", files: one("id,name,price\n\n1,a,1\n2,b\n"), code: read, fails: []string{"line 4 ", "/in"}},
		{name: "Latin-1", files: one("id,name,price\n1,\xe9,1\n"), code: read, fails: []string{"line 2", "not UTF-8"}},
		{name: "errors ignored", files: one("id,name,price\n1.9,a,x\n2,b,2,2\n3,c\n4,,\n"), rows: []string{"|a|", "4||"},
			code: `return pf.read_csv(at("in"), {schema: {id: T.int32(), name: T.string(), price: T.float64()}, ignore_parse_errors: true})`},
		{name: "what to_csv wrote", rows: []string{`1|"a ""b"",c"|1955-03-04T05:06:07.089Z|/w==`, "|x||"}, code: `
			const df = pf.from_records([{n: 1, s: 'a "b",c', at: new Date("1955-03-04T05:06:07.089Z"), b: new Uint8Array([255])}, {n: null, s: "x", at: null, b: null}]);
			df.to_csv(at("out.csv"));
			return pf.read_csv(at("out.csv"), {schema: df.schema})`},
	})
}

func TestAFailedToCSVKeepsTheOldFile(t *testing.T) {
	dir := t.TempDir()
	writeFile(t, dir, "out.csv", "old")
	script(t, dir, "embedded", `pf.from_records([{s: "x"}]).select(col("s").cast(T.int32())).to_csv("out.csv")`).failed(t)
	kept, err := os.ReadFile(filepath.Join(dir, "out.csv"))
	require.NoError(t, err)
	assert.Equal(t, "old", string(kept))
	entries, err := os.ReadDir(dir)
	require.NoError(t, err)
	assert.Len(t, entries, 2)
}
