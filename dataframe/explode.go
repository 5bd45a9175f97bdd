package dataframe

import (
	"cmp"
	"slices"
)

// Explode gives a row for each element of an array or entry of a map. Several arrays are walked side by side.
// Without names, an output has its input's. An empty or NULL collection gives one row of NULLs, unless dropEmpty.
func (f *Frame) Explode(step Step, exprs []*Expr, names []string, dropEmpty bool) (*Frame, error) {
	collections, fields, err := NewScope(f.Schema).outputs(exprs, len(f.Schema))
	if err = cmp.Or(err, fields.Check()); err != nil {
		return nil, err
	}
	if names, err = explodedNames(step, fields, names); err != nil {
		return nil, err
	}
	b, order := build(step, f), f.Order
	keys := b.orderColumns()
	arrays := collections
	if collections[0].Type.Is(Map) {
		arrays = []*Term{b.call("map_keys", collections[0]), b.call("map_values", collections[0])}
	}
	arrays = mapSlice(arrays, b.define)
	length := func(array *Term) *Term {
		return b.call("coalesce", b.call("cardinality", array), Constant(int64(0), Int32.Type()))
	}
	count := length(arrays[0])
	if !dropEmpty {
		count = b.call("case", b.call("gt", count, integer(0)), count, Constant(int64(1), Int32.Type()))
	}
	if len(collections) > 1 {
		equal := mapSlice(arrays[1:], func(array *Term) *Term { return b.call("eq", length(array), length(arrays[0])) })
		count = checked(b.call("and", equal...), step, "the arrays of a row differ in length", count)
	}
	position := b.repeat(count)
	b.restoreOrder(append(keys, SortKey{Term: position}), order)

	terms, schema := f.Schema.Columns(), slices.Clone(f.Schema)
	for i, array := range arrays {
		element := b.call("at", array, position)
		field, source := Field{Name: names[i], Type: element.Type}, collections[min(i, len(collections)-1)]
		switch at := source.Column; {
		case source.Kind != ColumnTerm:
			terms, schema = append(terms, element), append(schema, field)
		case i < len(collections):
			terms[at], schema[at] = element, field
		default:
			terms, schema = slices.Insert(terms, at+1, element), slices.Insert(schema, at+1, field)
		}
	}
	b.project(terms, schema)
	return b.done()
}

// explodedNames checks what is to be exploded, and returns the outputs' names.
func explodedNames(step Step, fields Schema, names []string) ([]string, error) {
	if len(fields) == 0 {
		return nil, ValueErrorf("%s() needs a column", step.Name)
	}
	for _, field := range fields {
		switch {
		case field.Type.Is(Map) && len(fields) == 1:
			if len(names) != 2 {
				return nil, ValueErrorf(`a map needs two names, as in { output_column: ["key", "value"] }`)
			}
			return names, nil
		case !field.Type.Is(Array):
			return nil, TypeErrorf("%s() takes arrays, or one map, but %q is %s", step.Name, field.Name, field.Type)
		}
	}
	if names == nil {
		return fields.Names(), nil
	}
	if len(names) != len(fields) {
		return nil, ValueErrorf("output_column has %d names for %d arrays", len(names), len(fields))
	}
	return names, nil
}
