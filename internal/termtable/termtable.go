// Package termtable draws rows as a table that is safe to print and fits a terminal.
package termtable

import (
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/jedib0t/go-pretty/v6/table"
	"github.com/jedib0t/go-pretty/v6/text"
)

// Column is one column's text.
type Column struct {
	// Header has a line for each row of the header.
	Header     []string
	Cells      []string
	AlignRight bool
}

const (
	ellipsis = "…"
	// frame is the room that a column's padding and border take.
	frame = 3
	// narrowest is how far a column is cut before whole columns are left out.
	narrowest = 19
)

// Draw returns the table, at most width cells wide unless that is 0, and how many columns it left out.
func Draw(columns []Column, width int) (drawn string, omitted int) {
	columns = escaped(columns)
	if width > 0 {
		columns, omitted = fit(columns, width)
	}
	writer := table.NewWriter()
	style := table.StyleLight
	style.Format.Header = text.FormatDefault
	writer.SetStyle(style)
	configs := make([]table.ColumnConfig, len(columns))
	for i, column := range columns {
		if configs[i].Number = i + 1; column.AlignRight {
			configs[i].Align, configs[i].AlignHeader = text.AlignRight, text.AlignRight
		}
	}
	writer.SetColumnConfigs(configs)
	writer.AppendHeader(rowOf(columns, func(c Column) string { return strings.Join(c.Header, "\n") }))
	for i := range columns[0].Cells {
		writer.AppendRow(rowOf(columns, func(c Column) string { return c.Cells[i] }))
	}
	return writer.Render(), omitted
}

func rowOf(columns []Column, cell func(Column) string) table.Row {
	row := make(table.Row, len(columns))
	for i, column := range columns {
		row[i] = cell(column)
	}
	return row
}

func escaped(columns []Column) []Column {
	safe := make([]Column, len(columns))
	for i, column := range columns {
		safe[i] = column.with(Escape)
	}
	return safe
}

func (c Column) with(change func(string) string) Column {
	c.Header, c.Cells = slices.Clone(c.Header), slices.Clone(c.Cells)
	for _, texts := range [][]string{c.Header, c.Cells} {
		for i := range texts {
			texts[i] = change(texts[i])
		}
	}
	return c
}

func (c Column) width() int {
	widest := 1
	for _, cell := range slices.Concat(c.Header, c.Cells) {
		widest = max(widest, text.StringWidth(cell))
	}
	return widest
}

// fit keeps the leading columns that have room, then cuts the widest of them.
func fit(columns []Column, width int) (fitted []Column, omitted int) {
	var widths []int
	total := func(limit int) int {
		sum := 1
		for _, w := range widths {
			sum += min(w, limit) + frame
		}
		return sum
	}
	for _, column := range columns {
		if widths = append(widths, column.width()); len(widths) > 1 && total(narrowest) > width {
			widths = widths[:len(widths)-1]
			break
		}
	}
	limit := min(width, slices.Max(widths))
	for limit > 1 && total(limit) > width {
		limit--
	}
	for _, column := range columns[:len(widths)] {
		fitted = append(fitted, column.with(func(cell string) string { return cut(cell, limit) }))
	}
	return fitted, len(columns) - len(widths)
}

func cut(cell string, width int) string {
	if text.StringWidth(cell) <= width {
		return cell
	}
	used := 0
	for i, r := range cell {
		if used += text.RuneWidth(r); used >= width {
			return cell[:i] + ellipsis
		}
	}
	return cell
}

// Escape spells out the characters that would move a terminal's cursor or reorder its text.
func Escape(s string) string {
	unsafe := func(r rune) bool { return unicode.In(r, unicode.Cc, unicode.Bidi_Control, unicode.Zl, unicode.Zp) }
	if !strings.ContainsFunc(s, unsafe) {
		return s
	}
	var out strings.Builder
	for _, r := range s {
		if unsafe(r) {
			out.WriteString(strings.Trim(strconv.QuoteRuneToASCII(r), "'"))
		} else {
			out.WriteRune(r)
		}
	}
	return out.String()
}
