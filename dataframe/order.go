package dataframe

import (
	"math"
	"slices"
)

// AllRows is the Count of a Limit that only skips.
const AllRows = -1

// Order is a script's request for an order. Descending and NullsFirst have no entry, one for all keys, or one each.
type Order struct {
	By                     []*Expr
	Descending, NullsFirst []bool
}

// Ordering is how a frame's rows are sorted.
type Ordering struct {
	// Keys give only types and directions, as their terms belong to the sort's input.
	Keys []SortKey
	Step Step
	// Limited means that a limit followed, so that a stream keeps just the first rows.
	Limited bool
	// ByTime means that a stream can deliver the rows in this order, as its watermark passes them.
	ByTime bool
}

// orderOf works out a new frame's order. Steps keep their first input's, unless they merge rows.
func orderOf(f *Frame) *Ordering {
	switch node := f.Node.(type) {
	case Sort:
		return newOrdering(f, node.Keys)
	case SQLQuery:
		order := newOrdering(f, node.Order)
		if order != nil {
			order.Limited = true // or else Flink refuses the text
		}
		return order
	case Aggregate, SetOperation:
		return nil
	}
	if len(f.Inputs) == 0 || f.Inputs[0].Order == nil {
		return nil
	}
	order := *f.Inputs[0].Order
	switch node := f.Node.(type) {
	case Project, Filter, SQLFilter, Repeat, OrderColumns, Over:
	case Limit:
		order.Limited, order.ByTime = order.Limited || node.Count != AllRows, false
	default:
		order.ByTime = false
	}
	return &order
}

func newOrdering(f *Frame, keys []SortKey) *Ordering {
	if len(keys) == 0 {
		return nil
	}
	return &Ordering{Keys: keys, Step: f.Step, ByTime: f.UpdatedBy == nil && !keys[0].Descending && f.Schema.fieldOf(keys[0].Term).EventTime}
}

// directedForm is a key that says which way it sorts.
type directedForm struct {
	key        *Expr
	descending bool
}

// Directed marks an expression as a key that sorts one way.
func (e *Expr) Directed(descending bool) (*Expr, error) {
	return newExpr(directedForm{e, descending}, e)
}

func (d directedForm) resolve(Scope) (*Term, error) {
	return nil, ValueErrorf("%s is a direction, which belongs only in sort() or order_by", d)
}

func (d directedForm) String() string {
	if d.descending {
		return d.key.String() + ".desc()"
	}
	return d.key.String() + ".asc()"
}

// keys resolves the order, without the constants, which order nothing. NULL comes last unless it counts as greatest.
func (o Order) keys(scope Scope, nullIsGreatest bool) ([]SortKey, error) {
	if len(o.By) == 0 {
		return nil, ValueErrorf("an order needs at least one column")
	}
	for i, flags := range [][]bool{o.Descending, o.NullsFirst} {
		if len(flags) > 1 && len(flags) != len(o.By) {
			return nil, ValueErrorf("%s has %d entries for %d keys", [...]string{"descending", "nulls_first"}[i], len(flags), len(o.By))
		}
	}
	flag := func(flags []bool, i int, otherwise bool) bool {
		if len(flags) == 0 {
			return otherwise
		}
		return flags[min(i, len(flags)-1)]
	}
	var keys []SortKey
	for i, e := range o.By {
		descending := flag(o.Descending, i, false)
		if directed, ok := e.form.(directedForm); ok {
			if len(o.Descending) > 0 {
				return nil, ValueErrorf("%s has a direction already; leave out descending", e)
			}
			e, descending = directed.key, directed.descending
		}
		term, err := scope.Resolve(e)
		if err != nil {
			return nil, err
		}
		if !term.Type.Is(Ordered) {
			return nil, TypeErrorf("cannot order by %s, which is %s", e, term.Type)
		}
		if term.Kind != ConstantTerm {
			keys = append(keys, SortKey{Term: term, Descending: descending, NullsFirst: flag(o.NullsFirst, i, descending && nullIsGreatest)})
		}
	}
	return keys, nil
}

// Sort orders all rows. Those that tie keep the order of an earlier sort.
func (f *Frame) Sort(step Step, order Order) (*Frame, error) {
	keys, err := order.keys(NewScope(f.Schema), true)
	if err != nil {
		return nil, err
	}
	return f.sortBy(step, keys)
}

func (f *Frame) sortBy(step Step, keys []SortKey) (*Frame, error) {
	if f.Order == nil {
		return NewFrame(step, Sort{keys}, f.Schema, f)
	}
	const mostTieBreakers = 16 // or a long chain of sorts would carry every key
	b := build(step, f)
	earlier := b.orderColumns()
	b.add(Sort{slices.Concat(keys, earlier[:min(len(earlier), mostTieBreakers)])}, b.Schema)
	b.narrow(f.Schema)
	return b.done()
}

func checkRowCount(step Step, n, least int64) error {
	if n < least || n > math.MaxInt32 {
		return ValueErrorf("%s() takes a number of rows from %d to %d, not %d", step.Name, least, math.MaxInt32, n)
	}
	return nil
}

// Limit keeps at most n rows.
func (f *Frame) Limit(step Step, n int64) (*Frame, error) {
	if err := checkRowCount(step, n, 0); err != nil {
		return nil, err
	}
	return f.slice(step, Limit{Count: n})
}

// Offset skips n rows.
func (f *Frame) Offset(step Step, n int64) (*Frame, error) {
	if err := checkRowCount(step, n, 0); err != nil || n == 0 {
		return f, err
	}
	return f.slice(step, Limit{Offset: n, Count: AllRows})
}

// slice joins a limit with one just before it, as Flink takes an offset only with its limit.
func (f *Frame) slice(step Step, limit Limit) (*Frame, error) {
	if earlier, ok := f.Node.(Limit); ok {
		if left := max(0, earlier.Count-limit.Offset); earlier.Count != AllRows && (limit.Count == AllRows || left < limit.Count) {
			limit.Count = left
		}
		f, limit.Offset = f.Inputs[0], limit.Offset+earlier.Offset
	}
	if f.Order == nil {
		return NewFrame(step, limit, f.Schema, f)
	}
	sliced, err := NewFrame(step, limit, f.Schema.Plain(), f)
	if err == nil {
		sliced.markUpdating()
	}
	return sliced, err
}

// lowerLimit numbers sorted rows where Flink's batch mode cannot skip them, or would hold too many in memory.
func lowerLimit(f *Frame, limit Limit) (*Frame, error) {
	const mostHeld = 1 << 20
	if f.Order == nil || limit.Count != AllRows && limit.Offset+limit.Count <= mostHeld {
		return f, nil
	}
	b := build(f.Step, f.Inputs[0])
	position := b.over(&Window{Order: b.orderColumns()}, b.call("row_number"))[0]
	b.filter(b.call("gt", position, integer(limit.Offset)))
	if limit.Count != AllRows {
		b.filter(b.call("le", position, integer(limit.Offset+limit.Count)))
	}
	b.narrow(f.Schema)
	return b.done()
}

// WithOrderColumns trades a frame's order for further columns to sort by, for a stream, whose changes come in no order.
func (f *Frame) WithOrderColumns() (*Frame, []SortKey, error) {
	b := build(f.Step, f)
	keys := b.orderColumns()
	b.add(Sort{}, b.Schema.Plain())
	return b.Frame, keys, b.err
}
