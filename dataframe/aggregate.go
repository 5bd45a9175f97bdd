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
	if !f.Schema.holdsWindow(terms) {
		schema = schema.Plain()
	}
	for i, term := range terms {
		if terms[i], err = groupKey(term, keys[i].String()); err != nil {
			return nil, nil, err
		}
	}
	return terms, schema, schema.Check()
}

// groupKey returns a term whose equal values both engines put together.
func groupKey(term *Term, what string) (*Term, error) {
	switch {
	case term.Type.Contains(Map | Multiset):
		return nil, TypeErrorf("cannot compare rows by %s, which is %s", what, term.Type)
	case term.Type.Is(Floats):
		return Apply("group_key", term)
	}
	return term, nil
}

// partitionKeys resolves the expressions that divide rows into groups.
func (s Scope) partitionKeys(exprs []*Expr) ([]*Term, error) {
	var keys []*Term
	for _, e := range exprs {
		term, err := s.Resolve(e)
		if err == nil {
			term, err = groupKey(term, e.String())
		}
		if err != nil {
			return nil, err
		}
		if term.Kind != ConstantTerm && !slices.ContainsFunc(keys, term.equal) {
			keys = append(keys, term)
		}
	}
	return keys, nil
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
	b := build(step, f)
	b.aggregate(keyTerms, terms, slices.Concat(keyFields, fields.Plain()))
	return b.done()
}

// aggregate adds an Aggregate step. A stream's groups are final only if each lies in one window.
func (b *builder) aggregate(keys, aggregates []*Term, schema Schema) {
	windowed := b.Schema.holdsWindow(keys)
	if b.add(Aggregate{Keys: keys, Aggregates: aggregates}, schema); b.err == nil && !windowed {
		b.markUpdating()
	}
}

// ValueCounts is what value_counts() may be told.
type ValueCounts struct {
	Subset                                   []*Expr
	Normalize, Unsorted, Ascending, KeepNull bool
}

// ValueCounts counts the rows that have each combination of values, the most frequent first.
func (f *Frame) ValueCounts(step Step, options ValueCounts) (*Frame, error) {
	if options.Subset == nil {
		options.Subset = mapSlice(f.Schema.Names(), Col)
	}
	if len(options.Subset) == 0 {
		return nil, ValueErrorf("%s() needs a column", step.Name)
	}
	keys, fields, err := f.groupKeys(options.Subset)
	if err != nil {
		return nil, err
	}
	b := build(step, f)
	if !options.KeepNull {
		b.filter(mapSlice(keys, func(key *Term) *Term { return b.call("is_not_null", key) })...)
	}
	b.aggregate(keys, []*Term{b.call("count", integer(1))}, b.withHidden(fields, Int64.Type()))
	if b.err != nil {
		return nil, b.err
	}
	count, counted := b.last(), Field{Name: "count", Type: Int64.Type()}
	if options.Normalize {
		total := b.over(&Window{Span: wholePartition()}, b.call("sum", count))[0]
		count, counted = b.call("div", count, total), Field{Name: "proportion", Type: Float64.Type()}
	}
	b.project(append(fields.Columns(), count), append(fields, counted))
	if !options.Unsorted && !f.Endless {
		order := []SortKey{{Term: b.last(), Descending: !options.Ascending}}
		for _, key := range fields.Columns() {
			if key.Type.Is(Ordered) {
				order = append(order, SortKey{Term: key})
			}
		}
		b.add(Sort{order}, b.Schema)
	}
	return b.done()
}

// Count returns a frame whose one cell is the number of rows.
func (f *Frame) Count(step Step) (*Frame, error) {
	b := build(step, f)
	b.aggregate(nil, []*Term{b.call("count", integer(1))}, Schema{{Name: "count", Type: Int64.Type()}})
	return b.done()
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
