package console

import (
	"slices"
	"strconv"
	"strings"

	"github.com/dop251/goja"

	"pfrun/internal/termtable"
)

// grid collects the cells of console.table by column.
type grid struct {
	columns []string
	rows    []map[string]string
}

// These keys cannot clash with a property's, whose control characters are escaped.
const (
	indexColumn  = "\x00(index)"
	keyColumn    = "\x00Key"
	valuesColumn = "\x00Values"
)

func (p *Printer) table(data *goja.Object, wanted goja.Value) string {
	cell := func(value goja.Value) string {
		depth := 0
		if object, ok := value.(*goja.Object); ok && !p.isList(object) && len(object.Keys()) > 2 {
			depth = -1
		}
		return strings.ReplaceAll(p.Inspect(value, Options{Depth: &depth, OneLine: true}), "\n", " ")
	}
	table := &grid{columns: []string{indexColumn}}
	if kind := kindOf(data); kind == "Map" || kind == "Set" {
		p.vm.ForOf(data, func(member goja.Value) bool {
			table.addRow(strconv.Itoa(len(table.rows)))
			if pair, ok := member.(*goja.Object); ok && kind == "Map" {
				table.set(keyColumn, cell(pair.GetIdx(0)))
				member = pair.GetIdx(1)
			}
			table.set(valuesColumn, cell(member))
			return true
		})
		return table.draw("(iteration index)")
	}
	var only []string
	if list, ok := wanted.(*goja.Object); ok && p.vm.ExportTo(list, &only) == nil {
		for _, column := range only {
			table.columns = append(table.columns, termtable.Escape(column))
		}
	}
	for _, key := range data.Keys() {
		table.addRow(termtable.Escape(key))
		table.fill(data.Get(key), only, cell)
	}
	if at := slices.Index(table.columns, valuesColumn); at >= 0 {
		table.columns = append(slices.Delete(table.columns, at, at+1), valuesColumn)
	}
	return table.draw("(index)")
}

func (g *grid) addRow(index string) {
	g.rows = append(g.rows, map[string]string{indexColumn: index})
}

func (g *grid) set(column, text string) {
	if !slices.Contains(g.columns, column) {
		g.columns = append(g.columns, column)
	}
	g.rows[len(g.rows)-1][column] = text
}

func (g *grid) fill(value goja.Value, only []string, cell func(goja.Value) string) {
	record, ok := value.(*goja.Object)
	if !ok {
		g.set(valuesColumn, cell(value))
		return
	}
	for _, key := range record.Keys() {
		if only == nil || slices.Contains(only, key) {
			g.set(termtable.Escape(key), cell(record.Get(key)))
		}
	}
}

func (g *grid) draw(indexTitle string) string {
	columns := make([]termtable.Column, len(g.columns))
	for i, name := range g.columns {
		columns[i].Header = []string{strings.TrimPrefix(name, "\x00")}
		for _, row := range g.rows {
			columns[i].Cells = append(columns[i].Cells, row[name])
		}
	}
	columns[0].Header = []string{indexTitle}
	drawn, _ := termtable.Draw(columns, 0)
	return drawn
}
