package files

import (
	"slices"
	"strings"
	"time"

	"pfrun/dataframe"
	"pfrun/dataframe/sqlgen"
	"pfrun/dataframe/sqltext"
)

// compute adds the script's computed columns to the raw table. Their text must see converted
// values, yet one computed column cannot name another, so each conversion is written in.
func (c *scan) compute() {
	converted := slices.Clone(c.values)
	for _, computed := range c.source.table.Computed {
		args := []*dataframe.Term{null(computed.Type)}
		rest := 0
		for _, token := range c.source.table.Columns.References(computed.SQL) {
			args = append(args, text(computed.SQL[rest:token.Start]), converted[c.source.table.Columns.Index(token.Value())])
			rest = token.End()
		}
		term := c.call("read_sql", append(args, text(sqltext.Parse(computed.SQL).Text[rest:]))...)
		if w := c.source.table.Watermark; w == nil || w.Column != computed.Name {
			term = c.addComputed(computed.Name, term)
		}
		c.values = append(c.values, term)
	}
}

// addComputed makes a term a column of the raw table, under a name like the one given.
func (c *scan) addComputed(name string, term *dataframe.Term) *dataframe.Term {
	for c.table.Columns.Index(name) >= 0 || slices.ContainsFunc(c.table.Computed, func(other dataframe.ComputedColumn) bool { return other.Name == name }) {
		name = c.unusedName("pf_" + name)
	}
	var sql string
	if c.err == nil {
		sql, c.err = sqlgen.NewFlink(c.zone).Expression(term, c.table.Columns)
	}
	c.table.Computed = append(c.table.Computed, dataframe.ComputedColumn{Field: dataframe.Field{Name: name, Type: term.Type}, SQL: sql})
	return &dataframe.Term{Kind: dataframe.ColumnTerm, Type: term.Type, Column: len(c.table.Columns) + len(c.table.Computed) - 1}
}

// markEventTime requires the event time in every row, and in streaming mode makes it a column of the raw table.
func (c *scan) markEventTime() {
	w := c.source.table.Watermark
	if w == nil {
		return
	}
	at := c.frame.Schema.Index(w.Column)
	term := c.values[at]
	if _, isMetadata := c.source.table.Metadata[w.Column]; !isMetadata && !c.readAsDeclared(w.Column) {
		term = c.required(term, w.Column, "the event time is missing", "")
	}
	if c.streaming && len(c.conditions) > 0 {
		// Flink stamps a row with its time before any filter can drop it.
		term = c.call("read_if", term, c.call("and", c.conditions...), dataframe.Constant(time.Unix(0, 0).UTC(), term.Type))
	}
	if c.streaming && term.Kind != dataframe.ColumnTerm || at >= len(c.source.table.Columns) {
		term = c.addComputed(w.Column, term)
	}
	if c.values[at] = term; c.streaming {
		c.table.Watermark = c.watermark(c.rawName(term))
		c.table.Watermark.SQL = c.overRawNames(c.table.Watermark.SQL)
	}
}

func (c *scan) rawName(column *dataframe.Term) string {
	if column.Column < len(c.table.Columns) {
		return c.table.Columns[column.Column].Name
	}
	return c.table.Computed[column.Column-len(c.table.Columns)].Name
}

// overRawNames makes a watermark's text name the raw table's columns that hold the converted values.
func (c *scan) overRawNames(sql string) string {
	var out strings.Builder
	rest := 0
	for _, token := range c.frame.Schema.References(sql) {
		at := c.frame.Schema.Index(token.Value())
		if c.values[at].Kind != dataframe.ColumnTerm {
			c.values[at] = c.addComputed(token.Value(), c.values[at])
		}
		out.WriteString(sql[rest:token.Start] + dataframe.QuoteName(c.rawName(c.values[at])))
		rest = token.End()
	}
	return out.String() + sql[rest:]
}

// watermark returns the script's watermark, for the column of that name. A bounded source gets one that never
// advances: Flink reads files and partitions in no order, so most of their rows would be late.
func (s *source) watermark(column string) *dataframe.Watermark {
	w := s.table.Watermark.Quoted()
	if !s.endless {
		w.SQL = dataframe.ConstantWatermark(s.frame.Schema[s.frame.Schema.Index(w.Column)]).SQL
	}
	w.Column = column
	return &w
}
