package dataframe

import (
	"cmp"
	"fmt"
	"slices"
)

// Select computes a new set of columns.
func (f *Frame) Select(step Step, exprs []*Expr) (*Frame, error) {
	scope := NewScope(f.Schema)
	scope.Aggregates, scope.windows = true, true
	terms, schema, err := scope.outputs(exprs, 0)
	if err != nil {
		return nil, err
	}
	b := build(step, f)
	if terms = b.hoistWindows(terms); b.err == nil && slices.ContainsFunc(terms, func(t *Term) bool { return t.Any((*Term).IsAggregate) }) {
		return f.Aggregate(step, nil, exprs)
	}
	b.project(terms, schema)
	return b.done()
}

// WithColumns replaces or appends columns, all computed from the input's.
func (f *Frame) WithColumns(step Step, exprs []*Expr) (*Frame, error) {
	scope := NewScope(f.Schema)
	scope.windows = true
	added, fields, err := scope.outputs(exprs, len(f.Schema))
	if err != nil {
		return nil, err
	}
	terms, schema := f.Schema.Columns(), slices.Clone(f.Schema)
	for i, field := range fields {
		if at, ok := scope.index[field.Name]; ok {
			terms[at], schema[at] = added[i], field
		} else {
			scope.index[field.Name] = len(schema)
			terms, schema = append(terms, added[i]), append(schema, field)
		}
	}
	b := build(step, f)
	b.project(b.hoistWindows(terms), schema)
	return b.done()
}

// Drop leaves out some columns. Unless strict, it ignores names that the frame lacks.
func (f *Frame) Drop(step Step, exprs []*Expr, strict bool) (*Frame, error) {
	dropped, scope := map[int]bool{}, NewScope(f.Schema)
	exprs, err := scope.Expand(exprs)
	if err != nil {
		return nil, err
	}
	for _, e := range exprs {
		name, isColumn := e.ColumnName()
		if !isColumn {
			return nil, TypeErrorf("%s() takes columns, which %s is not", step.Name, e)
		}
		if at, found := scope.index[name]; found {
			dropped[at] = true
		} else if _, err := f.Schema.Find(name); strict {
			return nil, err
		}
	}
	kept := slices.DeleteFunc(f.Schema.Columns(), func(column *Term) bool { return dropped[column.Column] })
	return NewFrame(step, Project{kept}, mapSlice(kept, f.Schema.fieldOf), f)
}

// Rename gives columns new names, all at once. It ignores old names that the frame lacks.
func (f *Frame) Rename(step Step, names map[string]string) (*Frame, error) {
	schema := slices.Clone(f.Schema)
	for i, field := range schema {
		if name, renamed := names[field.Name]; renamed {
			schema[i].Name = name
		}
	}
	return NewFrame(step, Project{f.Schema.Columns()}, schema, f)
}

// Filter keeps the rows that meet every condition.
func (f *Frame) Filter(step Step, conditions []*Expr) (*Frame, error) {
	if len(conditions) == 0 {
		return nil, ValueErrorf("%s() needs a condition", step.Name)
	}
	scope := NewScope(f.Schema)
	scope.windows = true
	terms := make([]*Term, len(conditions))
	for i, condition := range conditions {
		var err error
		if terms[i], err = scope.Resolve(condition); err != nil {
			return nil, err
		}
		if !terms[i].Type.Is(Bool) {
			return nil, TypeErrorf("%s() needs a BOOLEAN condition, but %s is %s", step.Name, condition, terms[i].Type)
		}
	}
	b := build(step, f)
	if b.filter(b.hoistWindows(terms)...); len(b.Schema) > len(f.Schema) {
		b.narrow(f.Schema)
	}
	return b.done()
}

// outputs resolves and names expressions that become columns, the first at the given position.
func (s Scope) outputs(exprs []*Expr, position int) ([]*Term, Schema, error) {
	exprs, err := s.Expand(exprs)
	if err != nil {
		return nil, nil, err
	}
	terms, schema := make([]*Term, len(exprs)), make(Schema, len(exprs))
	aggregates := 0
	for i, e := range exprs {
		term, err := s.Resolve(e)
		if err != nil {
			return nil, nil, err
		}
		name := e.outputName(term)
		if name == "" && term.IsAggregate() {
			name = fmt.Sprintf("EXPR$%d", aggregates)
		}
		if term.IsAggregate() {
			aggregates++
		}
		terms[i], schema[i] = term, s.Schema.fieldOf(term)
		schema[i].Name = cmp.Or(name, fmt.Sprintf("_c%d", position+i))
	}
	return terms, schema, nil
}
