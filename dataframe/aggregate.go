package dataframe

import "slices"

// CheckKeys reports what Aggregate would say of the keys, so that group_by() can fail at its own line.
func (f *Frame) CheckKeys(keys []*Expr) error {
	if len(keys) == 0 {
		return ValueErrorf("group_by() needs a column; to fold all rows, call agg() on the frame")
	}
	_, _, err := f.groupKeys(keys)
	return err
}

func (f *Frame) groupKeys(keys []*Expr) ([]*Term, Schema, error) {
	terms, schema, err := NewScope(f.Schema).outputs(keys, 0)
	if err != nil {
		return nil, nil, err
	}
	for i, term := range terms {
		schema[i].EventTime = false
		if term.Type.Contains(Map | Multiset) {
			return nil, nil, TypeErrorf("cannot group by %s, which is %s", keys[i], term.Type)
		}
		if term.Type.Is(Floats) {
			if terms[i], err = Apply("group_key", term); err != nil {
				return nil, nil, err
			}
		}
	}
	return terms, schema, schema.Check()
}

// Aggregate folds each group of rows into one. With no keys, all rows are one group.
func (f *Frame) Aggregate(step Step, keys, aggregates []*Expr) (*Frame, error) {
	if len(aggregates) == 0 {
		return nil, ValueErrorf(`%s() needs an aggregate, as in agg({ total: col("amount").sum() })`, step.Name)
	}
	keyTerms, keyFields, err := f.groupKeys(keys)
	if err != nil {
		return nil, err
	}
	scope := NewScope(f.Schema)
	scope.Aggregates = true
	terms, fields, err := scope.outputs(aggregates, len(keys))
	if err != nil {
		return nil, err
	}
	for _, term := range terms {
		if stray := ungrouped(term, keyTerms); stray != nil {
			name := f.Schema[stray.Column].Name
			return nil, ValueErrorf("column %q has many values in a group; group by it, or fold it, as in col(%q).max()", name, name)
		}
	}
	if !slices.ContainsFunc(terms, func(t *Term) bool { return t.Any((*Term).IsAggregate) }) {
		return nil, ValueErrorf("%s() needs an aggregate such as sum() or count(), which %s is not", step.Name, aggregates[0])
	}
	grouped, err := NewFrame(step, Aggregate{Keys: keyTerms, Aggregates: terms}, slices.Concat(keyFields, fields), f)
	if err != nil {
		return nil, err
	}
	grouped.markUpdating()
	return grouped, nil
}

// ungrouped finds a column that is neither a key nor inside an aggregate.
func ungrouped(term *Term, keys []*Term) *Term {
	isKey := func(key *Term) bool { return key.Kind == ColumnTerm && key.Column == term.Column }
	if term.Kind == ColumnTerm && !slices.ContainsFunc(keys, isKey) {
		return term
	}
	if term.IsAggregate() {
		return nil
	}
	for _, arg := range term.Args {
		if stray := ungrouped(arg, keys); stray != nil {
			return stray
		}
	}
	return nil
}
