package sqlgen

import (
	"cmp"
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"pfrun/dataframe"
)

// Copy is a statement that writes files, complete but for their place.
type Copy struct{ query, options string }

// To returns the statement. The path is a file, or for a partitioned write a new directory,
// which gets a level for each key, named with a prefix, "=" and the URL-encoded value.
func (c Copy) To(path string) string {
	return fmt.Sprintf("COPY (\n%s\n) TO %s (%s)", c.query, duckText(path), c.options)
}

// Copy compiles a write of JSON or Parquet, encoded as Flink would encode it.
func (d *DuckDB) Copy(write dataframe.Write) (Copy, error) {
	query, err := d.Query(write.Frame)
	if err != nil {
		return Copy{}, err
	}
	table := write.Table
	stored := slices.DeleteFunc(slices.Clone(write.Frame.Schema), func(f dataframe.Field) bool {
		return slices.Contains(table.PartitionBy, f.Name)
	})
	encode := d.parquetColumns
	if table.Format == "json" {
		encode = d.jsonColumn
	}
	columns, options, err := encode(table, stored)
	if err != nil {
		return Copy{}, blame(write.Step, err)
	}
	if len(table.PartitionBy) > 0 {
		key := func(i int, _ string) string { return "pf_key_" + fieldName(i) }
		columns += ", " + commas(table.PartitionBy, func(i int, name string) string { return d.columnName(name) + " AS " + key(i, name) })
		options += ", PARTITION_BY (" + commas(table.PartitionBy, key) + ")"
	} else if !slices.ContainsFunc(dataframe.Walk(write.Frame), isSort) {
		options += ", PRESERVE_ORDER false" // keeping it takes memory in proportion to the input
	}
	return Copy{query: fmt.Sprintf("SELECT %s FROM (\n%s\n)", columns, query), options: options}, nil
}

func isSort(f *dataframe.Frame) bool {
	_, sorts := f.Node.(dataframe.Sort)
	return sorts
}

func (d *DuckDB) parquetColumns(table dataframe.Table, stored dataframe.Schema) (columns, options string, err error) {
	codec := strings.ToLower(cmp.Or(table.Options["parquet.compression"], "snappy"))
	if !slices.Contains([]string{"snappy", "gzip", "zstd", "uncompressed"}, codec) {
		return "", "", &UnsupportedError{What: "the compression " + codec}
	}
	row := dataframe.RowOf(stored)
	if anyPart(row, hasNamesAlike) {
		return "", "", &UnsupportedError{What: "Parquet with names that differ only in case"}
	}
	if row.Contains(dataframe.Time | dataframe.Intervals) {
		return "", "", &UnsupportedError{What: "Parquet with a TIME or INTERVAL"} // Flink could not read it back
	}
	options = "FORMAT parquet, COMPRESSION " + codec
	// Flink reads nested timestamps only as INT96.
	if slices.ContainsFunc(stored, func(f dataframe.Field) bool {
		return f.Type.Is(dataframe.Nested) && f.Type.Contains(dataframe.Timestamps)
	}) {
		if hasNanos(row) {
			return "", "", &UnsupportedError{What: "Parquet with both nested and nanosecond timestamps"}
		}
		options += ", WRITE_TIMESTAMP_AS_INT96 true"
	}
	rename := renaming{from: generatedName, to: ownName, leaf: func(value string, _ dataframe.Type) string { return value }}
	return commas(stored, func(i int, f dataframe.Field) string {
		return rename.apply(d.columnName(f.Name), f.Type) + " AS " + ownName(i, f)
	}), options, nil
}

func hasNamesAlike(t dataframe.Type) bool {
	seen := map[string]bool{}
	for _, f := range t.Fields {
		seen[strings.ToLower(f.Name)] = true
	}
	return len(seen) < len(t.Fields)
}

// jsonColumn builds each line as text, as DuckDB's own JSON has other times and rounds decimals.
func (d *DuckDB) jsonColumn(table dataframe.Table, stored dataframe.Schema) (column, options string, err error) {
	unwritable := func(t dataframe.Type) bool {
		return t.Is(dataframe.Intervals) || t.Is(dataframe.Map) && !t.Key.Is(dataframe.String)
	}
	if i := slices.IndexFunc(stored, func(f dataframe.Field) bool { return anyPart(f.Type, unwritable) }); i >= 0 {
		return "", "", &UnsupportedError{What: "JSON with " + stored[i].Type.String()}
	}
	w := jsonWriter{timeMark: " ", omitsNulls: formatFlag(table, "encode.ignore-null-fields")}
	if table.Options["json.timestamp-format.standard"] == "ISO-8601" {
		w.timeMark = "T"
	}
	return w.object(stored, func(_ int, f dataframe.Field) string { return d.columnName(f.Name) }),
		"FORMAT csv, HEADER false, QUOTE '', ESCAPE '', DELIMITER e'\\x01', COMPRESSION uncompressed", nil
}

type jsonWriter struct {
	timeMark   string
	omitsNulls bool
}

func (w jsonWriter) object(fields dataframe.Schema, field naming) string {
	members := commas(fields, func(i int, f dataframe.Field) string {
		key, _ := json.Marshal(f.Name) // a string always encodes
		value := w.value(field(i, f), f.Type)
		switch {
		case w.omitsNulls:
			return duckText(string(key)+":") + " || " + value
		case i > 0:
			key = append([]byte(","), key...)
		}
		return duckText(string(key)+":") + ", " + orNull(value)
	})
	if w.omitsNulls {
		members = "concat_ws(',', " + members + ")"
	}
	return "concat('{', " + members + ", '}')"
}

func orNull(text string) string { return "coalesce(" + text + ", 'null')" }

// value is the JSON text of a value, or NULL.
func (w jsonWriter) value(value string, t dataframe.Type) string {
	text := "CAST(" + value + " AS VARCHAR)"
	quoted := func(text string) string { return `'"' || ` + text + ` || '"'` }
	enclosed := func(open, items, end string) string {
		return unlessNull(value, fmt.Sprintf("concat('%s', array_to_string(%s, ','), '%s')", open, items, end))
	}
	switch t.Kind {
	case dataframe.String:
		return "CAST(to_json(" + value + ") AS VARCHAR)"
	case dataframe.Bytes:
		return quoted("to_base64(" + value + ")")
	case dataframe.Float32, dataframe.Float64:
		return fmt.Sprintf(`CASE WHEN isfinite(%[1]s) THEN %[2]s WHEN isnan(%[1]s) THEN '"NaN"' `+
			`WHEN %[1]s > 0 THEN '"Infinity"' WHEN %[1]s < 0 THEN '"-Infinity"' END`, value, text)
	case dataframe.Decimal:
		if t.Precision == t.Scale {
			return "replace(" + text + ", '.', '0.')"
		}
	case dataframe.Date, dataframe.Time:
		return quoted(text)
	case dataframe.Timestamp:
		return quoted("replace(" + text + ", ' ', '" + w.timeMark + "')")
	case dataframe.TimestampLTZ:
		utc := fromEpoch(toEpoch(value, t), dataframe.Timestamp.WithPrecision(t.Precision))
		return quoted("replace(CAST(" + utc + " AS VARCHAR), ' ', '" + w.timeMark + "') || 'Z'")
	case dataframe.Array:
		return enclosed("[", eachItem(value, orNull(w.value("pf_item", *t.Elem))), "]")
	case dataframe.Map:
		member := w.value("pf_item.key", *t.Key) + " || ':' || " + orNull(w.value("pf_item.value", *t.Elem))
		return enclosed("{", eachItem("map_entries("+value+")", member), "}")
	case dataframe.Row:
		return unlessNull(value, w.object(t.Fields, func(i int, _ dataframe.Field) string { return "(" + value + ")." + fieldName(i) }))
	}
	return text
}
