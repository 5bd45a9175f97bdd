package sqlgen

import (
	"cmp"
	"fmt"
	"strings"

	"pfrun/dataframe"
)

// fileColumn holds the path of the file that a row came from.
const fileColumn = `"pfrun: file"`

// scan reads files as they are. Conversions and partition values are steps above it.
func (d *DuckDB) scan(table dataframe.Table, used []bool) (block, error) {
	if table.Files == nil {
		return block{}, &UnsupportedError{What: "a table other than local JSON, CSV or Parquet files"}
	}
	var stored dataframe.Schema
	for i, f := range table.Columns {
		if table.Metadata[f.Name] == "" && (used[i] || table.Format == "csv") { // CSV goes by position
			stored = append(stored, f)
		}
	}
	var from string
	var values []string
	switch table.Format {
	case "json":
		from, values = d.scanJSON(table, stored)
	case "csv":
		from, values = scanCSV(table, len(stored))
	default:
		from, values = d.scanParquet(table, stored)
	}
	names := d.columnNames(table.Columns)
	items := commas(table.Columns, func(i int, f dataframe.Field) (value string) {
		switch {
		case table.Metadata[f.Name] != "":
			value = fileColumn
		case len(stored) > 0 && stored[0].Name == f.Name:
			value, values, stored = values[0], values[1:], stored[1:]
		default:
			value = d.cast("NULL", f.Type).Text
		}
		return value + " AS " + names[i]
	})
	return tableBlock("(SELECT "+items+" FROM "+from+")", names), nil
}

// readFiles calls one of DuckDB's readers on exactly those files.
func readFiles(function string, files *dataframe.FileSet, options ...string) string {
	options = append(options, "hive_partitioning = false", "filename = '"+strings.Trim(fileColumn, `"`)+"'")
	if function != "read_parquet" {
		options = append(options, "compression = "+duckText(cmp.Or(files.Compression, "uncompressed")))
	}
	noPattern := strings.NewReplacer("*", "[*]", "?", "[?]", "[", "[[]")
	paths := commas(files.Paths, func(_ int, path string) string { return duckText(noPattern.Replace(path)) })
	return fmt.Sprintf("%s([%s], %s)", function, paths, strings.Join(options, ", "))
}

func scanCSV(table dataframe.Table, width int) (from string, values []string) {
	for i := range width {
		values = append(values, fieldName(i))
	}
	dialect := table.Files.CSV
	from = readFiles("read_csv", table.Files,
		"columns = {"+commas(values, func(_ int, name string) string { return name + ": 'VARCHAR'" })+"}",
		"delim = "+duckText(dialect.Delimiter), "quote = "+duckText(dialect.Quote), "escape = "+duckText(dialect.Escape),
		fmt.Sprintf("auto_detect = false, skip = %d, header = %t, ignore_errors = %t", dialect.TitleRows, dialect.Header, ignoresErrors(table)))
	if width == 1 {
		from += " WHERE f1 IS NOT NULL" // with one column, a blank line is a row
	}
	return from, values
}

func ignoresErrors(table dataframe.Table) bool { return formatFlag(table, "ignore-parse-errors") }

func formatFlag(table dataframe.Table, option string) bool {
	return strings.EqualFold(table.Options[table.Format+"."+option], "true")
}

func (d *DuckDB) scanParquet(table dataframe.Table, stored dataframe.Schema) (from string, values []string) {
	var options []string
	if hasNanos(dataframe.RowOf(stored)) {
		options = append(options, "int96_as = 'timestamp_ns'")
	}
	for i, f := range stored {
		values = append(values, renaming{from: ownName, to: generatedName, leaf: d.parquetValue}.apply(ownName(i, f), f.Type))
	}
	return readFiles("read_parquet", table.Files, options...), values
}

// parquetValue takes a timestamp's number as it is, as Flink does, whether or not the file marks it as UTC.
func (d *DuckDB) parquetValue(value string, t dataframe.Type) string {
	if !t.Is(dataframe.Timestamps) {
		return d.cast(value, t).Text
	}
	if inNanos(t) {
		return d.Require("abs("+toEpoch(value, t)+") < 9223372036854775807", unlessNull(value, fmt.Sprintf(
			"'%s' || %s || ' has a time outside the years %d to %d; declare it with 6 digits, or use --engine flink'",
			dataframe.RaisedPrefix, fileColumn, firstNanosYear, lastNanosYear)), fromEpoch(toEpoch(value, t), t), t).Text
	}
	// The test folds away, and leaves a plain column that filters can be pushed into.
	return fmt.Sprintf("CASE WHEN typeof(%s) = typeof(%s) THEN %s ELSE %s END",
		value, d.cast("NULL", t).Text, d.cast(value, t).Text, fromEpoch(toEpoch(value, t), t))
}
