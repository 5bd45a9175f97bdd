package dataframe

import "math"

// Order is a script's request for an order. Descending and NullsFirst have no entry, one for all keys, or one each.
type Order struct {
	By                     []*Expr
	Descending, NullsFirst []bool
}

// keys resolves the order. By default NULL sorts as the greatest value.
func (o Order) keys(schema Schema) ([]SortKey, error) {
	if len(o.By) == 0 {
		return nil, ValueErrorf("an order needs at least one column")
	}
	for name, flags := range map[string][]bool{"descending": o.Descending, "nulls_first": o.NullsFirst} {
		if len(flags) > 1 && len(flags) != len(o.By) {
			return nil, ValueErrorf("%s has %d entries for %d keys", name, len(flags), len(o.By))
		}
	}
	flag := func(flags []bool, i int, otherwise bool) bool {
		if len(flags) == 0 {
			return otherwise
		}
		return flags[min(i, len(flags)-1)]
	}
	scope := NewScope(schema)
	keys := make([]SortKey, len(o.By))
	for i, e := range o.By {
		term, err := scope.Resolve(e)
		if err != nil {
			return nil, err
		}
		if !term.Type.Is(Ordered) {
			return nil, TypeErrorf("cannot order by %s, which is %s", e, term.Type)
		}
		descending := flag(o.Descending, i, false)
		keys[i] = SortKey{Term: term, Descending: descending, NullsFirst: flag(o.NullsFirst, i, descending)}
	}
	return keys, nil
}

// Sort orders all rows.
func (f *Frame) Sort(step Step, order Order) (*Frame, error) {
	keys, err := order.keys(f.Schema)
	if err != nil {
		return nil, err
	}
	return NewFrame(step, Sort{keys}, f.Schema, f)
}

// Limit keeps at most n rows.
func (f *Frame) Limit(step Step, n int64) (*Frame, error) {
	if n < 0 || n > math.MaxInt32 {
		return nil, ValueErrorf("%s() takes a number of rows from 0 to %d, not %d", step.Name, math.MaxInt32, n)
	}
	return NewFrame(step, Limit{n}, f.Schema, f)
}
