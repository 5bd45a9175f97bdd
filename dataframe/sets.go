package dataframe

import (
	"slices"
	"strings"
)

// SetOperator is a way to combine whole rows, named as in SQL.
type SetOperator string

// The operators.
const (
	Union        SetOperator = "UNION"
	UnionAll     SetOperator = "UNION ALL"
	Intersect    SetOperator = "INTERSECT"
	IntersectAll SetOperator = "INTERSECT ALL"
	Except       SetOperator = "EXCEPT"
	ExceptAll    SetOperator = "EXCEPT ALL"
)

// SetOperation combines inputs whose columns have the same types.
type SetOperation struct{ Operator SetOperator }

// Combine applies a set operator. Columns match by position, and keep this frame's names.
func (f *Frame) Combine(step Step, operator SetOperator, other *Frame) (*Frame, error) {
	if operator == Union { // spelt so, a stream need not revise its rows
		b := build(step, f)
		b.take(f.Combine(step, UnionAll, other))
		b.take(b.DropDuplicates(step, nil, KeepAny, Order{}))
		return b.done()
	}
	schema, err := combinedSchema(step, f.Schema, other.Schema)
	if err != nil {
		return nil, err
	}
	if operator != UnionAll {
		schema = schema.Plain()
	}
	var inputs []*Frame
	for _, side := range []*Frame{f, other} {
		if side, err = side.conform(step, schema, operator != UnionAll); err != nil {
			return nil, err
		}
		// A long chain of unions becomes one, which planners handle in linear time.
		if operator == UnionAll && len(inputs) == 0 && isUnionAll(side) {
			inputs = slices.Clone(side.Inputs)
		} else {
			inputs = append(inputs, side)
		}
	}
	combined, err := NewFrame(step, SetOperation{operator}, schema, inputs...)
	if err == nil && operator != UnionAll {
		combined.markUpdating()
	}
	return combined, err
}

func combinedSchema(step Step, left, right Schema) (Schema, error) {
	if len(left) != len(right) {
		return nil, ValueErrorf("%s() needs frames of one width, but they have %d and %d columns", step.Name, len(left), len(right))
	}
	names := left.Names()
	if !slices.Equal(names, right.Names()) && slices.Equal(slices.Sorted(slices.Values(names)), slices.Sorted(slices.Values(right.Names()))) {
		return nil, ValueErrorf(`%s() matches columns by position, and the other frame has the same ones in another order; give it select("%s")`,
			step.Name, strings.Join(names, `", "`))
	}
	schema := make(Schema, len(left))
	for i, field := range left {
		t, ok := Common(field.Type, right[i].Type)
		if !ok {
			return nil, TypeErrorf("%s() cannot combine %q, which is %s, with %q, which is %s; cast() one of them first",
				step.Name, field.Name, field.Type, right[i].Name, right[i].Type)
		}
		schema[i] = Field{Name: field.Name, Type: t, EventTime: field.EventTime && right[i].EventTime && field.Type.Nullable().Equal(right[i].Type.Nullable())}
	}
	return schema, nil
}

// conform converts a frame's columns to a schema's types, ready to be compared if asked.
func (f *Frame) conform(step Step, schema Schema, compared bool) (*Frame, error) {
	b, columns := build(step, f), f.Schema.Columns()
	terms := make([]*Term, len(columns))
	for i, column := range columns {
		if terms[i] = b.cast(column, schema[i].Type); f.Schema[i].isClock() && !schema[i].EventTime {
			terms[i] = plainTime(terms[i])
		}
		if compared {
			terms[i] = b.keep(groupKey(terms[i], Col(f.Schema[i].Name).String()))
		}
	}
	if !slices.Equal(terms, columns) {
		b.project(terms, schema)
	}
	return b.done()
}

// plainTime makes a time attribute an ordinary value.
func plainTime(t *Term) *Term { return spelt("cast", t.Type, "CAST({0} AS {type})", "{0}", t) }

// WithOneEventTime leaves a frame only its first event time, as a sink takes no more.
func (f *Frame) WithOneEventTime() (*Frame, error) {
	schema := f.Schema.Plain()
	if first := slices.IndexFunc(f.Schema, func(field Field) bool { return field.EventTime }); first >= 0 {
		schema[first].EventTime = true
		return f.conform(f.Step, schema, false)
	}
	return f, nil
}

func isUnionAll(f *Frame) bool {
	node, ok := f.Node.(SetOperation)
	return ok && node.Operator == UnionAll
}
