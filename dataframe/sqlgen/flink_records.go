package sqlgen

import (
	"bytes"
	"encoding/hex"
	"encoding/json"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"pfrun/dataframe"
)

// In-memory rows travel as lines inside string constants, since VALUES fails past a few thousand rows.
// Each cell is text that the SELECT casts. A column whose text would not survive that is written as JSON.
const (
	cellEnd    = "|"
	nullCell   = `\N`
	chunkBytes = 32 << 10
	// maxRecordsBytes keeps the statement under the gateway's limit on a request.
	maxRecordsBytes = 64 << 20
	// maxCellReads bounds the code that Flink generates for one column.
	maxCellReads = 1000
)

const useAFile = "; write the rows to a JSON file and use read_json()"

func (d *Flink) records(rows [][]dataframe.Value, schema dataframe.Schema) (block, error) {
	b := block{columns: make([]column, len(schema))}
	if len(rows) == 0 {
		for i, field := range schema {
			b.columns[i].SQL = d.cast("NULL", field.Type)
		}
		b.from = "(SELECT 1 AS pf_row FROM (VALUES (1)) WHERE FALSE)"
		return b, nil
	}
	columns, chunks, err := d.packColumns(rows, schema)
	from := fmt.Sprintf("(VALUES (%s)) AS pf_chunks(pf_chunk)\nCROSS JOIN UNNEST(SPLIT(pf_chunk, CHR(10))) AS pf_rows(pf_row)",
		strings.Join(chunks, "), ("))
	return block{from: from, columns: columns}, err
}

// packColumns returns the rows as constants full of lines, and each column as an expression of one line, pf_row.
func (d *Flink) packColumns(rows [][]dataframe.Value, schema dataframe.Schema) ([]column, []string, error) {
	columns, layouts := make([]column, len(schema)), make([]*layout, len(schema))
	for i, field := range schema {
		layouts[i] = newLayout(field.Type)
		layouts[i].asJSON = field.Type.Is(dataframe.Nested) || slices.ContainsFunc(rows, func(row []dataframe.Value) bool {
			text, _ := row[i].(string)
			return text == nullCell || strings.ContainsAny(text, cellEnd+"\n\r")
		})
	}
	chunks, err := d.packRows(rows, layouts)
	if err != nil {
		return nil, nil, err
	}
	for i, l := range layouts {
		if l.reads() > maxCellReads {
			return nil, nil, dataframe.ValueErrorf("column %q has too many nested values in one row to send to Flink"+useAFile, schema[i].Name)
		}
		columns[i].SQL = atom("%s", d.unpackCell(l, fmt.Sprintf("SPLIT_INDEX(pf_row, '%s', %d)", cellEnd, i)))
		if l.Is(dataframe.Nested) {
			columns[i].layers = deepLayers // or each use of the column would parse its JSON again
		}
	}
	return columns, chunks, nil
}

func (d *Flink) packRows(rows [][]dataframe.Value, layouts []*layout) ([]string, error) {
	var chunks []string
	var chunk []byte
	total := 0
	for i, row := range rows {
		for c, v := range row {
			chunk = append(d.packCell(chunk, v, layouts[c]), cellEnd...)
		}
		if len(chunk) < chunkBytes && i < len(rows)-1 {
			chunk = append(chunk, '\n')
			continue
		}
		if total += len(chunk); total > maxRecordsBytes {
			return nil, dataframe.ValueErrorf("at most %d MB of in-memory rows can be sent to Flink"+useAFile, maxRecordsBytes>>20)
		}
		chunks, chunk = append(chunks, dataframe.QuoteText(string(chunk))), chunk[:0]
	}
	return chunks, nil
}

// layout is a type, and what packing its values has shown.
type layout struct {
	dataframe.Type
	// parts are an array's element, a map's arrays of keys and values, or a row's fields.
	parts   []*layout
	longest int
	// These are set for a whole column.
	asJSON, hasNulls bool
}

func newLayout(t dataframe.Type) *layout {
	l := &layout{Type: t}
	switch t.Kind {
	case dataframe.Array:
		l.parts = []*layout{newLayout(*t.Elem)}
	case dataframe.Map:
		l.parts = []*layout{newLayout(dataframe.ArrayOf(*t.Key)), newLayout(dataframe.ArrayOf(*t.Elem))}
	default:
		for _, field := range t.Fields {
			l.parts = append(l.parts, newLayout(field.Type))
		}
	}
	return l
}

// unrolled reports whether an array is read element by element: SQL can only cast a whole one.
func (l *layout) unrolled() bool {
	return l.Is(dataframe.Array) && l.Elem.Is(dataframe.Nested|dataframe.Bytes|dataframe.TimestampLTZ)
}

func (l *layout) reads() int {
	reads := 0
	for _, part := range l.parts {
		reads += part.reads()
	}
	if l.unrolled() {
		reads *= l.longest
	}
	return min(reads+1, maxCellReads+1)
}

func (d *Flink) packCell(out []byte, v dataframe.Value, l *layout) []byte {
	switch {
	case l.asJSON:
		packed := d.packList(nil, []dataframe.Value{v}, func(int) *layout { return l })
		return append(out, bytes.ReplaceAll(packed, []byte(cellEnd), fmt.Appendf(nil, `\u%04x`, cellEnd[0]))...)
	case v == nil:
		l.hasNulls = true
		return append(out, nullCell...)
	}
	return append(out, d.cellText(v, l.Type)...)
}

func (d *Flink) packList(out []byte, values []dataframe.Value, layoutOf func(int) *layout) []byte {
	out = append(out, '[')
	for i, v := range values {
		if i > 0 {
			out = append(out, ',')
		}
		out = d.pack(out, v, layoutOf(i))
	}
	return append(out, ']')
}

// pack writes a nested value as [length, [parts]], so that one read tells NULL from empty.
func (d *Flink) pack(out []byte, v dataframe.Value, l *layout) []byte {
	var parts []dataframe.Value
	layoutOf := func(i int) *layout { return l.parts[i] }
	switch v := v.(type) {
	case nil:
		return append(out, "null"...)
	case []dataframe.Value:
		parts, l.longest = v, max(l.longest, len(v))
		layoutOf = func(int) *layout { return l.parts[0] }
	case dataframe.MapValue:
		keys, values := unzip(v)
		parts = []dataframe.Value{keys, values}
	case dataframe.RowValue:
		parts = v.Values
	default:
		quoted, _ := json.Marshal(d.cellText(v, l.Type)) // a string always encodes
		return append(out, quoted...)
	}
	out = fmt.Appendf(out, `["%d",`, len(parts))
	return append(d.packList(out, parts, layoutOf), ']')
}

// fractionLength is the length of ".123456789", which begins an instant's text. Its epoch seconds follow.
const fractionLength = 10

func (d *Flink) cellText(v dataframe.Value, t dataframe.Type) string {
	switch v := v.(type) {
	case string:
		return v
	case []byte:
		return hex.EncodeToString(v)
	case dataframe.DecimalValue:
		return castableDecimal(v, t)
	case dataframe.WallClock:
		return d.cellText(v.In(d.zone), t)
	case time.Time:
		if t.Is(dataframe.TimestampLTZ) {
			return v.Format(".000000000") + strconv.FormatInt(v.Unix(), 10)
		}
	}
	return dataframe.Display(v)
}

func (d *Flink) unpackCell(l *layout, cell string) string {
	switch {
	case l.asJSON:
		return d.unpack(l, cell, "$[0]")
	case l.hasNulls:
		cell = "NULLIF(" + cell + ", '" + nullCell + "')"
	}
	return d.unpackScalar(cell, l.Type)
}

// unpack reads back what pack wrote at a JSON path.
func (d *Flink) unpack(l *layout, cell, path string) string {
	read := func(path string) string { return "JSON_VALUE(" + cell + ", '" + path + "')" }
	if !l.Is(dataframe.Nested) {
		return d.unpackScalar(read(path), l.Type)
	}
	part := func(l *layout, i int) string { return d.unpack(l, cell, fmt.Sprintf("%s[1][%d]", path, i)) }
	length := read(path + "[0]")
	var value string
	switch {
	case l.Is(dataframe.Map):
		value = fmt.Sprintf("MAP_FROM_ARRAYS(%s, %s)", part(l.parts[0], 0), part(l.parts[1], 1))
	case l.Is(dataframe.Row):
		fields := make([]string, len(l.parts))
		for i, field := range l.parts {
			fields[i] = part(field, i)
		}
		value = "ROW(" + strings.Join(fields, ", ") + ")"
	case l.unrolled():
		// A leading NULL lets the slice be empty: an end of 0 would be read as 1.
		items := []string{d.cast("NULL", *l.Elem).Text}
		for i := range l.longest {
			items = append(items, part(l.parts[0], i))
		}
		value = fmt.Sprintf("ARRAY_SLICE(ARRAY[%s], 2, CAST(%s AS INT) + 1)", strings.Join(items, ", "), length)
	default:
		value = fmt.Sprintf("JSON_QUERY(%s, '%s[1]' RETURNING ARRAY<STRING>)", cell, path)
	}
	return fmt.Sprintf("CASE WHEN %s IS NOT NULL THEN %s END", length, d.cast(value, l.Type).Text)
}

func (d *Flink) unpackScalar(text string, t dataframe.Type) string {
	switch t.Kind {
	case dataframe.Bytes:
		return d.cast("UNHEX("+text+")", t).Text
	case dataframe.TimestampLTZ:
		return d.instant(fmt.Sprintf("LEFT(%s, %d)", text, fractionLength),
			fmt.Sprintf("CAST(SUBSTRING(%s, %d) AS BIGINT)", text, fractionLength+1), t)
	default:
		return d.cast(text, t).Text
	}
}
