package crosscheck

import (
	"fmt"
	"slices"

	df "pfrun/dataframe"
)

// A unit is what gives one result: a row, or for an aggregate a group.
const (
	// slots is how many values each of several arguments takes, so that every pair of them meets in some row.
	slots      = 16
	rowUnits   = slots * slots
	groupUnits = 3 * slots
)

// sheet is in-memory rows that hold the arguments of many calls, after a column that numbers the units.
type sheet struct {
	grouped bool
	schema  df.Schema
	rows    [][]df.Value
	// columns finds a column by its values, so that calls share it.
	columns map[string]int
}

func newSheet(grouped bool) *sheet {
	s := &sheet{grouped: grouped, schema: df.Schema{{Name: "unit", Type: df.Int32.Type()}}, columns: map[string]int{}}
	for unit := range s.units() {
		size := 1
		if grouped {
			size = []int{1, 2, 4}[unit/slots]
		}
		for range size {
			s.rows = append(s.rows, []df.Value{int64(unit)})
		}
	}
	return s
}

func (s *sheet) units() int {
	if s.grouped {
		return groupUnits
	}
	return rowUnits
}

// valueAt returns what the column for one of a call's arguments holds in a row.
func (s *sheet) valueAt(columns []argument, position, row int) df.Value {
	values := columns[position].values
	switch {
	case s.grouped: // neighbours repeat, and meet others than in the list
		row = (row + row/len(values)*position + row*row/7*min(1, row/slots)) % min(len(values), slots)
	case len(columns) > 1 && position == 1:
		row /= slots
	case len(columns) > 1:
		row = (row + position/2*(row/slots)*(2*position-3)) % slots
	}
	return values[row%len(values)]
}

// place adds a call's arguments, and returns its term over this sheet's columns.
func (s *sheet) place(c call) *df.Term {
	columns := c.columns()
	places := make([]int, len(columns))
	for position, column := range columns {
		key := fmt.Sprint(column.t, position, len(columns) > 1, df.Display(column.values))
		if s.columns[key] == 0 {
			s.columns[key] = len(s.schema)
			s.schema = append(s.schema, df.Field{Name: fmt.Sprint("a", len(s.schema)), Type: column.t})
			for row := range s.rows {
				s.rows[row] = append(s.rows[row], s.valueAt(columns, position, row))
			}
		}
		places[position] = s.columns[key]
	}
	return edited(c.term, func(t *df.Term) {
		if t.Kind == df.ColumnTerm {
			t.Column = places[t.Column]
		}
	})
}

// describe writes the arguments that a call gets in a unit.
func (s *sheet) describe(c call, unit int) string {
	var rows []df.Value
	columns := c.columns()
	for row := range s.rows {
		if s.rows[row][0] == int64(unit) {
			values := make([]df.Value, len(columns))
			for position := range columns {
				values[position] = s.valueAt(columns, position, row)
			}
			rows = append(rows, values)
		}
	}
	return join(rows, df.Display)
}

// frame computes the unit's number and then the terms, for the given units or else for all.
func (s *sheet) frame(terms []*df.Term, units ...int) *df.Frame {
	rows := s.rows
	if units != nil {
		rows = slices.DeleteFunc(slices.Clone(rows), func(row []df.Value) bool { return !slices.Contains(units, int(row[0].(int64))) })
	}
	input := &df.Frame{Node: df.Records{Rows: rows}, Schema: s.schema}
	input, terms = windowed(input, terms)
	unit, schema := []*df.Term{s.schema.Column(0)}, df.Schema{s.schema[0]}
	for i, term := range terms {
		schema = append(schema, df.Field{Name: fmt.Sprint("r", i), Type: term.Type})
	}
	var node df.Node = df.Project{Terms: append(unit, terms...)}
	if s.grouped {
		node = df.Aggregate{Keys: unit, Aggregates: terms}
	}
	return &df.Frame{Node: node, Inputs: []*df.Frame{input}, Schema: schema}
}

// without keeps the term from the units that are flagged.
func (s *sheet) without(term *df.Term, flags []bool) *df.Term {
	if !s.grouped {
		return only(term, flags, false)
	}
	return edited(term, func(t *df.Term) {
		if t.Kind == df.ColumnTerm {
			*t = *only(new(*t), flags, false)
		}
	})
}

// windowed computes the terms' analytic calls over all rows in order, and has the terms refer to the results.
func windowed(input *df.Frame, terms []*df.Term) (*df.Frame, []*df.Term) {
	over := df.Over{Window: &df.Window{Order: []df.SortKey{{Term: input.Schema.Column(0)}}}}
	schema, terms := slices.Clone(input.Schema), slices.Clone(terms)
	for i, term := range terms {
		terms[i] = edited(term, func(t *df.Term) {
			if t.Kind == df.CallTerm && t.Function.Class == df.Analytic {
				over.Calls, schema = append(over.Calls, new(*t)), append(schema, df.Field{Name: fmt.Sprint("w", len(schema)), Type: t.Type})
				*t = *schema.Column(len(schema) - 1)
			}
		})
	}
	if over.Calls == nil {
		return input, terms
	}
	return &df.Frame{Node: over, Inputs: []*df.Frame{input}, Schema: schema}, terms
}
