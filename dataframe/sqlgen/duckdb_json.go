package sqlgen

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"pfrun/dataframe"
)

// DuckDB's read_json passes every fraction through DOUBLE. Its json_transform keeps a number's own
// text, as Flink does, but only if the structure that it is given mentions a DECIMAL.
const exactNumbers = `"pfrun: exact numbers": "DECIMAL(1, 0)"`

// longestJSONRecord is in bytes.
const longestJSONRecord = 16 << 20

// jsonReader takes JSON text apart one level at a time, since json_transform makes a misshapen value NULL.
type jsonReader struct {
	*DuckDB
	lenient, needsEveryKey bool
}

func (d *DuckDB) scanJSON(table dataframe.Table, stored dataframe.Schema) (from string, values []string) {
	r := jsonReader{d, ignoresErrors(table), formatFlag(table, "fail-on-missing-field")}
	// Told that a file has an object on each line, DuckDB stops at a byte order mark.
	layout := map[dataframe.JSONLayout]string{dataframe.JSONLines: "auto", dataframe.JSONArray: "array", dataframe.JSONSpread: "unstructured"}
	from = readFiles("read_json_objects", table.Files, "format = '"+layout[table.Files.Layout]+"'")
	if r.lenient && table.Files.Layout == dataframe.JSONLines {
		from = JSONLines(table.Files) + " WHERE json_valid(json) AND starts_with(json, '{')"
	}
	parsed, values := r.object("json", "pf_record", "a record", stored)
	return fmt.Sprintf("(SELECT %s AS pf_record, %s FROM %s)", parsed, fileColumn, from), values
}

// JSONLines is a DuckDB table of the files' unparsed lines, in the column json.
func JSONLines(files *dataframe.FileSet) string {
	return fmt.Sprintf("(SELECT trim(line, e' \\t\\r') AS json, %s FROM %s)", fileColumn, readFiles("read_csv", files,
		"columns = {line: 'VARCHAR'}, auto_detect = false, header = false, delim = e'\\x01', quote = '', escape = ''",
		fmt.Sprintf("strict_mode = false, ignore_errors = true, max_line_size = %d", longestJSONRecord)))
}

// object returns the parse of an object's text, and its fields' values given a name for that parse.
func (r jsonReader) object(text, name, what string, fields dataframe.Schema) (parsed string, values []string) {
	// One structure cannot have keys that differ only in case.
	var structures [][]string
	seen := map[string]int{}
	for _, f := range fields {
		group := seen[strings.ToLower(f.Name)]
		seen[strings.ToLower(f.Name)]++
		if group == len(structures) {
			structures = append(structures, nil)
		}
		key, _ := json.Marshal(f.Name) // a string always encodes
		structures[group] = append(structures[group], fmt.Sprintf("%s: %q", key, jsonSlot(f.Type)))
		slot := fmt.Sprintf("struct_extract_at(%s.%s, %d)", name, fieldName(group), len(structures[group]))
		values = append(values, r.value(slot, fmt.Sprintf("%q", f.Name), f.Type))
	}
	if structures == nil {
		structures = [][]string{nil}
	}
	parsed = "struct_pack(" + commas(structures, func(i int, slots []string) string {
		return fieldName(i) + " := " + transformJSON(text, slots...)
	}) + ")"
	if r.needsEveryKey {
		keys := commas(fields, func(_ int, f dataframe.Field) string { return duckText(f.Name) })
		parsed = r.expect(fmt.Sprintf("list_has_all(json_keys(%s), [%s])", text, keys), parsed, text, what+" lacks a declared field")
	}
	return r.expect("starts_with("+text+", '{')", parsed, text, what+" is not a JSON object"), values
}

// jsonSlot is the type that json_transform extracts a value as.
func jsonSlot(t dataframe.Type) string {
	if t.Is(dataframe.Nested) {
		return "JSON"
	}
	return "VARCHAR"
}

func transformJSON(text string, slots ...string) string {
	return fmt.Sprintf("json_transform(%s, %s)", text, duckText("{"+strings.Join(slices.Concat(slots, []string{exactNumbers}), ", ")+"}"))
}

// value reads a type from what was extracted as its jsonSlot.
func (r jsonReader) value(text, what string, t dataframe.Type) string {
	collection := func(structure string) string {
		return "(" + transformJSON(`'{"v":' || `+text+` || '}'`, `"v": `+structure) + ").v"
	}
	switch t.Kind {
	case dataframe.String:
		return text
	case dataframe.Row:
		parsed, values := r.object(text, "pf_item", what, t.Fields)
		fields := packStruct(t.Fields, generatedName, func(i int, _ dataframe.Field) string { return values[i] })
		return eachItem("["+parsed+"]", unlessNull("pf_item", fields)) + "[1]"
	case dataframe.Array:
		items := eachItem(collection(`["`+jsonSlot(*t.Elem)+`"]`), r.value("pf_item", "an element of "+what, *t.Elem))
		return r.expect("starts_with("+text+", '[')", items, text, what+" is not a JSON array")
	case dataframe.Map:
		entries := mapOf(collection(`"MAP(VARCHAR, `+jsonSlot(*t.Elem)+`)"`), "pf_item.key", r.value("pf_item.value", "a value of "+what, *t.Elem))
		return r.expect("starts_with("+text+", '{')", entries, text, what+" is not a JSON object")
	}
	converted := fmt.Sprintf("TRY_CAST(%s AS %s)", text, r.TypeName(t))
	if t.Is(dataframe.Bytes) {
		converted = "TRY(from_base64(" + text + "))"
	}
	return fmt.Sprintf("coalesce(%s, %s)", converted, r.complaint(text, fmt.Sprintf("%s is not a valid %s", what, t.Nullable())))
}

func (r jsonReader) expect(ok, value, text, problem string) string {
	return fmt.Sprintf("CASE WHEN %s THEN %s ELSE %s END", ok, value, r.complaint(text, problem))
}

// complaint fails the job, unless the text is NULL or errors are ignored.
func (r jsonReader) complaint(text, problem string) string {
	if r.lenient {
		return "NULL"
	}
	return fmt.Sprintf("error(%s || %s || ': ' || left(%s, 200))", duckText(dataframe.RaisedPrefix+problem+" in "), fileColumn, text)
}
