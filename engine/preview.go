package engine

import (
	"fmt"
	"time"

	"pfrun/dataframe"
	"pfrun/internal/termtable"
)

// Preview is the first rows of a frame, to show to a person.
type Preview struct {
	Schema dataframe.Schema
	Rows   [][]dataframe.Value
	// More means that the frame has further rows.
	More bool
	// Endless means that these are the rows so far, of a result that never ends.
	Endless bool
	// Zone is the one that instants are shown in.
	Zone *time.Location
}

// Draw returns a table of the rows under their names and types, at most width cells wide unless that is 0.
func (p Preview) Draw(width int) string {
	columns := make([]termtable.Column, len(p.Schema))
	for c, field := range p.Schema {
		columns[c] = termtable.Column{
			Header: []string{field.Name, field.Type.Nullable().String()}, AlignRight: field.Type.Is(dataframe.Numbers),
		}
		for _, row := range p.Rows {
			columns[c].Cells = append(columns[c].Cells, p.Cell(row[c], field.Type))
		}
	}
	table, omitted := termtable.Draw(columns, width)
	footer := count(len(p.Rows), "row")
	if p.More {
		footer = "first " + footer
	}
	if p.Endless {
		footer += " so far; the source never ends"
	}
	if omitted > 0 {
		footer += ", " + count(omitted, "more column")
	}
	return table + "\n" + footer
}

// Cell is the text of one value.
func (p Preview) Cell(v dataframe.Value, t dataframe.Type) string {
	switch v := v.(type) {
	case nil:
		return "NULL"
	case string:
		if v != "NULL" {
			return v
		}
	case time.Time:
		if t.Is(dataframe.TimestampLTZ) {
			return v.In(p.Zone).Format(dataframe.TimestampLayout + "Z07:00")
		}
	}
	return dataframe.Display(v)
}

func count(n int, noun string) string {
	if n == 1 {
		return "1 " + noun
	}
	return fmt.Sprintf("%d %ss", n, noun)
}
