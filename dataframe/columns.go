package dataframe

import (
	"cmp"
	"fmt"
	"slices"
)

// Select computes a new set of columns.
func (f *Frame) Select(step Step, exprs []*Expr) (*Frame, error) {
	scope := NewScope(f.Schema)
	scope.Aggregates = true
	exprs = f.expandStars(exprs)
	terms, schema, err := scope.outputs(exprs, 0)
	if err != nil {
		return nil, err
	}
	if slices.ContainsFunc(terms, func(t *Term) bool { return t.Any((*Term).IsAggregate) }) {
		return f.Aggregate(step, nil, exprs)
	}
	return NewFrame(step, Project{terms}, schema, f)
}

// WithColumns replaces or appends columns, all computed from the input's.
func (f *Frame) WithColumns(step Step, exprs []*Expr) (*Frame, error) {
	scope := NewScope(f.Schema)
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
	return NewFrame(step, Project{terms}, schema, f)
}

// Filter keeps the rows that meet every condition.
func (f *Frame) Filter(step Step, conditions []*Expr) (*Frame, error) {
	if len(conditions) == 0 {
		return nil, ValueErrorf("%s() needs a condition", step.Name)
	}
	scope := NewScope(f.Schema)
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
	all, err := Apply("and", terms...)
	if err != nil {
		return nil, err
	}
	return NewFrame(step, Filter{all}, f.Schema, f)
}

func (f *Frame) expandStars(exprs []*Expr) []*Expr {
	var expanded []*Expr
	for _, e := range exprs {
		if name, _ := e.ColumnName(); name != "*" {
			expanded = append(expanded, e)
			continue
		}
		for _, field := range f.Schema {
			expanded = append(expanded, Col(field.Name))
		}
	}
	return expanded
}

// outputs resolves and names expressions that become columns, the first at the given position.
func (s Scope) outputs(exprs []*Expr, position int) ([]*Term, Schema, error) {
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
		terms[i] = term
		schema[i] = Field{
			Name: cmp.Or(name, fmt.Sprintf("_c%d", position+i)), Type: term.Type,
			EventTime: term.Kind == ColumnTerm && s.Schema[term.Column].EventTime,
		}
	}
	return terms, schema, nil
}
