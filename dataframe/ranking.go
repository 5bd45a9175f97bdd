package dataframe

import "slices"

// Keep says which row of several with one key survives.
type Keep string

// The choices.
const (
	KeepFirst Keep = "first"
	KeepLast  Keep = "last"
	KeepAny   Keep = "any"
)

// TopN keeps the first rows of each partition. Without an order, Keep chooses by arrival.
type TopN struct {
	Partition []*Term
	Order     []SortKey
	Keep      Keep
	Count     int64
	// Ranked appends each row's place.
	Ranked bool
}

// TopN keeps the first n rows of each partition, or of all rows, which it then sorts. A rank column is added if named.
func (f *Frame) TopN(step Step, n int64, partition []*Expr, order Order, rank string) (*Frame, error) {
	if err := checkRowCount(step, n, 1); err != nil {
		return nil, err
	}
	node, scope := TopN{Count: n, Keep: KeepAny, Ranked: rank != ""}, NewScope(f.Schema)
	var err error
	if node.Partition, err = scope.partitionKeys(partition); err != nil {
		return nil, err
	}
	if node.Order, err = order.keys(scope, false); err != nil {
		return nil, err
	}
	b := build(step, f)
	if len(node.Partition) == 0 && !node.Ranked {
		b.take(f.sortBy(step, node.Order))
		b.take(b.Limit(step, n))
		return b.done()
	}
	if b.topN(node, rank); len(node.Partition) == 0 && b.err == nil {
		b.restoreOrder([]SortKey{{Term: b.last()}}, &Ordering{Step: step, Limited: true})
	}
	return b.done()
}

// DropDuplicates keeps one row for each value of the subset, which is all columns if nil.
func (f *Frame) DropDuplicates(step Step, subset []*Expr, keep Keep, order Order) (*Frame, error) {
	choices := []string{string(KeepFirst), string(KeepLast), string(KeepAny)}
	switch {
	case !slices.Contains(choices, string(keep)):
		return nil, ValueErrorf("unknown keep %q; %s", keep, Suggest(string(keep), choices))
	case subset != nil && len(subset) == 0:
		return nil, ValueErrorf("%s(): subset cannot be empty; leave it out to compare whole rows", step.Name)
	case subset == nil && order.By != nil:
		return nil, ValueErrorf("%s(): order_by needs a subset, as equal rows need no choosing", step.Name)
	case order.By == nil && order.NullsFirst != nil:
		return nil, ValueErrorf("%s(): nulls_first needs order_by", step.Name)
	}
	node, scope := TopN{Count: 1, Keep: keep}, NewScope(f.Schema)
	if subset == nil {
		if subset = mapSlice(f.Schema.Names(), Col); f.Order == nil {
			node.Keep = KeepAny
		}
	}
	var err error
	if node.Partition, err = scope.partitionKeys(subset); err == nil && order.By != nil {
		node.Order, err = order.keys(scope, false)
	}
	if err != nil {
		return nil, err
	}
	for i := range node.Order {
		node.Order[i].Descending = node.Order[i].Descending != (keep == KeepLast)
	}
	b := build(step, f)
	b.topN(node, "")
	return b.done()
}

// topN adds the node, with the order of an earlier sort to settle what its own leaves open.
func (b *builder) topN(node TopN, rank string) {
	visible := b.Schema
	if b.Order != nil && (node.Order == nil || !b.Order.ByTime) {
		for _, key := range b.orderColumns() {
			if node.Keep == KeepLast {
				key.Descending, key.NullsFirst = !key.Descending, !key.NullsFirst
			}
			node.Order = append(node.Order, key)
		}
	}
	schema, updates := node.inStream(b.Schema)
	if node.Ranked {
		schema = b.withHidden(schema, Int64.Type())
	}
	if b.add(node, schema); b.err != nil {
		return
	}
	if updates {
		b.markUpdating()
	}
	kept := slices.Clone(schema[:len(visible)])
	if node.Ranked {
		b.project(append(kept.Columns(), b.last()), append(kept, Field{Name: rank, Type: Int64.Type()}))
	} else if len(schema) > len(kept) {
		b.narrow(kept)
	}
}

// inStream returns the columns as a stream knows them afterwards, and whether it revises rows.
func (node TopN) inStream(input Schema) (schema Schema, updates bool) {
	switch {
	case input.holdsWindow(node.Partition):
		return input, false
	case node.Count == 1 && len(node.Order) == 0:
		return input, node.Keep == KeepLast
	case node.Count == 1 && len(node.Order) == 1 && input.fieldOf(node.Order[0].Term).isClock():
		return input, node.Order[0].Descending
	}
	return input.Plain(), true
}

func lowerTopN(f *Frame, node TopN, streaming bool) (*Frame, error) {
	input := f.Inputs[0]
	b, order := build(f.Step, input), node.Order
	switch {
	case len(order) > 0:
	case node.Keep == KeepAny && comparesWholeRows(node, input) && (!streaming || input.UpdatedBy != nil || input.Schema.holdsWindow(node.Partition)):
		b.aggregate(node.Partition, nil, f.Schema)
		return b.done()
	case streaming && !input.Schema.holdsWindow(node.Partition):
		order = []SortKey{{Term: b.define(b.call("proctime")), Descending: node.Keep == KeepLast}}
	case node.Keep != KeepAny:
		return nil, ValueErrorf(`these rows have no order, so none is the %s; give %s() an order_by, sort() first, or say { keep: "any" }`,
			node.Keep, f.Step.Name)
	default:
		order = anyOrder(input.Schema)
	}
	place := b.over(&Window{Partition: node.Partition, Order: order}, b.call("row_number"))[0]
	// These are the shapes in which Flink recognises a ranking.
	if node.Count == 1 {
		b.filter(b.call("eq", place, integer(1)))
	} else {
		b.filter(b.call("le", place, integer(node.Count)))
	}
	terms := input.Schema.Columns()
	if node.Ranked {
		terms = append(terms, place)
	}
	b.project(terms, f.Schema)
	return b.done()
}

func comparesWholeRows(node TopN, input *Frame) bool {
	column := -1
	return !node.Ranked && len(node.Partition) == len(input.Schema) && !slices.ContainsFunc(node.Partition, func(key *Term) bool {
		if column++; key.calls("group_key") {
			key = key.Args[0]
		}
		return key.Kind != ColumnTerm || key.Column != column
	})
}

// anyOrder is one under which both engines choose the same row, unless rows differ only in nested values.
func anyOrder(schema Schema) []SortKey {
	var order []SortKey
	for _, column := range schema.Columns() {
		if column.Type.Is(Ordered) {
			order = append(order, SortKey{Term: column})
		}
	}
	if order == nil {
		return []SortKey{{Term: spelt("is_null", Bool.Type(), "{0} IS NULL", "{0} IS NULL", schema.Column(0))}}
	}
	return order
}
