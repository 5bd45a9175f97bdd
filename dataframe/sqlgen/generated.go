package sqlgen

import (
	"fmt"
	"slices"
	"strings"

	"pfrun/dataframe"
)

func (c *compiler) repeatRows(f *dataframe.Frame, b block, node dataframe.Repeat) (block, error) {
	b = c.named(b)
	count, err := c.term(node.Count, b.columns)
	if err != nil {
		return block{}, err
	}
	position := c.repeat(&b, count.SQL)
	b.columns, b.names = append(slices.Clip(b.columns), position), f.Schema.Names()
	return c.ready(b, position.volatile), nil
}

// positions is a table with a row for each number from 1 to count. UNNEST of the values themselves would drop a NULL ROW.
func positions(count, column string) string {
	return fmt.Sprintf("UNNEST(SPLIT(REPEAT('x', %s), '')) WITH ORDINALITY AS %[2]ss(%[2]s_x, %[2]s)", count, column)
}

func (*Flink) repeat(b *block, count dataframe.SQL) column {
	name := "pf_position"
	for strings.Contains(strings.Join(b.fromColumns, ""), name) {
		name += "_"
	}
	b.from, b.fromColumns = b.from+" CROSS JOIN "+positions("CAST("+count.Text+" AS INT)", name), nil
	return column{SQL: atom("%s", name)}
}

// repeat unnests in the SELECT list, where DuckDB keeps the rows in order.
func (*DuckDB) repeat(_ *block, count dataframe.SQL) column {
	return column{SQL: atom("CAST(UNNEST(generate_series(1, %s)) AS INT)", count.Text), volatile: true}
}

// count spells a Range. Positions come in pages, as each page is first built as an array.
func (d *Flink) count(node dataframe.Range) block {
	page := int64(10_000)
	for page*page < node.Count {
		page *= 10
	}
	pages := (node.Count + page - 1) / page
	from := fmt.Sprintf("%s CROSS JOIN %s", positions(fmt.Sprint(pages), "pf_page"),
		positions(fmt.Sprintf("CASE WHEN pf_page < %d THEN %d ELSE %d END", pages, page, max(0, node.Count-(pages-1)*page)), "pf_line"))
	bigint := func(n int64) string { return d.Literal(n, dataframe.Int64.Type()).Text }
	// The product may wrap, but the sum is in range, so it wraps back.
	id := fmt.Sprintf("%s + ((pf_page - 1) * %s + pf_line - 1) * %s", bigint(node.Start), bigint(page), bigint(node.Step))
	return block{from: from, columns: []column{{SQL: dataframe.SQL{Text: id, Precedence: dataframe.SumLevel}}}}
}

func (*DuckDB) count(node dataframe.Range) block {
	id := atom("CAST(%d + CAST(pf_line AS HUGEINT) * %s AS BIGINT)", node.Start, signed(fmt.Sprint(node.Step)))
	if node.Step == 1 {
		id = atom("(pf_line + %s)", signed(fmt.Sprint(node.Start)))
	}
	return block{from: fmt.Sprintf("range(%d) AS pf_lines(pf_line)", node.Count), columns: []column{{SQL: id}}}
}

// maxTimedBytes bounds the rows that a table's declaration holds.
const maxTimedBytes = 4 << 20

// timedRecords declares in-memory rows as a table, since only a table has a watermark. A generator counts
// the rows, and computed columns look each one up. The watermark stands still, so that no row is late.
func (d *Flink) timedRecords(f *dataframe.Frame, rows [][]dataframe.Value, at int) (block, error) {
	var b block
	if len(rows) == 0 {
		// The generator gives at least one row.
		rows, b.where = [][]dataframe.Value{make([]dataframe.Value, len(f.Schema))}, []dataframe.SQL{atom("pf_number < 0")}
		rows[0][at] = dataframe.DateValue(0).Time()
	}
	times := make([][]dataframe.Value, len(rows))
	for i, row := range rows {
		times[i] = row[at : at+1]
	}
	timeColumn, timeChunks, err := d.packColumns(times, f.Schema[at:at+1])
	if err != nil {
		return b, err
	}
	var chunks []string
	if b.columns, chunks, err = d.packColumns(rows, f.Schema); err != nil {
		return b, err
	}
	row, t := lineOf(chunks), f.Schema[at].Type
	if len(row) > maxTimedBytes {
		return b, dataframe.ValueErrorf("a stream can start from at most %d MB of in-memory rows with a watermark"+useAFile, maxTimedBytes>>20)
	}
	if d.sources[f] == "" {
		d.sources[f] = d.declare(fmt.Sprintf("pf_source_%d", len(d.sources)+1), dataframe.Table{
			Columns: dataframe.Schema{{Name: "pf_number", Type: dataframe.Int32.Type()}},
			Computed: []dataframe.ComputedColumn{
				{Field: dataframe.Field{Name: "pf_row"}, SQL: row},
				{Field: dataframe.Field{Name: "pf_time"}, SQL: strings.ReplaceAll(timeColumn[0].Text, "pf_row", lineOf(timeChunks))},
			},
			Watermark: &dataframe.Watermark{Column: "pf_time", SQL: d.cast("TIMESTAMP '0001-01-01 00:00:00'", t).Text},
			Options: map[string]string{
				"connector": "datagen", "rows-per-second": "1000000000", "scan.parallelism": "1", "number-of-rows": fmt.Sprint(len(rows)),
				"fields.pf_number.kind": "sequence", "fields.pf_number.start": "0", "fields.pf_number.end": fmt.Sprint(len(rows)),
			},
		})
	}
	b.from, b.columns[at].SQL = d.sources[f], atom("pf_time")
	return b, nil
}

// lineOf finds the line numbered pf_number among the chunks.
func lineOf(chunks []string) string {
	var text strings.Builder
	first := 0
	for _, chunk := range chunks {
		next := first + strings.Count(chunk, "\n") + 1
		fmt.Fprintf(&text, " WHEN pf_number < %d THEN SPLIT_INDEX(%s, CHR(10), pf_number - %d)", next, chunk, first)
		first = next
	}
	return "CASE" + text.String() + " END"
}
