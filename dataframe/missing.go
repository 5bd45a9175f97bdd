package dataframe

import (
	"fmt"
	"slices"
)

// subset returns the columns of those names, or all of them for nil.
func (f *Frame) subset(names []string) ([]*Term, error) {
	if names == nil {
		return f.Schema.Columns(), nil
	}
	scope, columns := NewScope(f.Schema), make([]*Term, len(names))
	for i, name := range names {
		var err error
		if columns[i], err = scope.Resolve(Col(name)); err != nil {
			return nil, err
		}
	}
	return columns, nil
}

// Missing is a kind of absent value.
type Missing uint8

// The kinds.
const (
	MissingNull Missing = iota
	MissingNaN
)

// columns lists those of a subset that can hold this kind.
func (m Missing) columns(f *Frame, subset []string) ([]*Term, error) {
	columns, err := f.subset(subset)
	return slices.DeleteFunc(columns, func(c *Term) bool { return m == MissingNaN && !c.Type.Is(Floats) }), err
}

// DropMissing keeps the rows in which none of the subset's values is missing.
func (f *Frame) DropMissing(step Step, missing Missing, subset []string) (*Frame, error) {
	columns, err := missing.columns(f, subset)
	b := build(step, f)
	b.fail(err)
	b.filter(mapSlice(columns, func(column *Term) *Term {
		if missing == MissingNaN {
			return b.call("is_not_true", b.call("is_nan", column))
		}
		return b.call("is_not_null", column)
	})...)
	return b.done()
}

// FillMissing puts a value in place of the missing ones, in each of the subset's columns whose kind of type holds it.
// A column that was named, or that holds such values but not this one, is an error.
func (f *Frame) FillMissing(step Step, missing Missing, value Value, subset []string) (*Frame, error) {
	columns, err := missing.columns(f, subset)
	if err != nil || value == nil && missing == MissingNull {
		return f, err
	}
	b, terms, schema := build(step, f), f.Schema.Columns(), slices.Clone(f.Schema)
	for _, column := range columns {
		name, t := f.Schema[column.Column].Name, column.Type.Nullable()
		if subset == nil && missing == MissingNull && (!fills(value, t) || f.Schema[column.Column].isClock()) {
			continue
		}
		fitted, err := Fit(value, t)
		if err != nil {
			return nil, fmt.Errorf("%s() cannot fill %q: %w", step.Name, name, err)
		}
		filled := b.call("coalesce", column, Constant(fitted, t))
		if missing == MissingNaN {
			filled = b.call("case", b.call("is_nan", column), Constant(fitted, t), column)
		}
		terms[column.Column], schema[column.Column] = filled, Field{Name: name, Type: filled.Type}
	}
	b.project(terms, schema)
	return b.done()
}

// fills reports whether a value is meant for columns of a type, when the script named none.
func fills(value Value, t Type) bool {
	switch kind := kindOf(value); {
	case kind&Integers != 0:
		return t.Is(Numbers)
	case kind&Floats != 0:
		return t.Is(Floats | Decimal)
	case kind&Timestamps != 0:
		return t.Is(Timestamps)
	default:
		return t.Is(kind &^ Nested)
	}
}
