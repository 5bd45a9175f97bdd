package dataframe

import "slices"

func seesOrder(t *Term) bool { return t.IsAggregate() && t.Function.SeesOrder }

// orderedCall finds an aggregate whose value depends on the order that the input was sorted in.
func (node Aggregate) orderedCall(f *Frame) *Term {
	if calls := collectParts(node.Aggregates, seesOrder); f.Inputs[0].Order != nil && len(calls) > 0 {
		return calls[0]
	}
	return nil
}

func (node Aggregate) lowerInBatch(f *Frame) (*Frame, error) {
	if node.orderedCall(f) != nil {
		return node.followOrder(f)
	}
	b := build(f.Step, f.Inputs[0])
	b.aggregateInBatch(node.Keys, node.Aggregates, f.Schema)
	return b.done()
}

// aggregateInBatch avoids DISTINCT beside an aggregate that gives a collection, which Flink cannot plan.
func (b *builder) aggregateInBatch(keys, aggregates []*Term, schema Schema) {
	if calls := collectParts(aggregates, func(t *Term) bool { return t.IsAggregate() && t.Type.Is(Nested) }); len(calls) > 0 {
		distinct := collectParts(aggregates, func(t *Term) bool { return t.Distinct && !t.calls("array_agg") })
		aggregates = substitute(aggregates, distinct, mapSlice(distinct, func(call *Term) *Term {
			plain, _ := b.atFirstOccurrence(Window{Partition: keys}, call)
			return plain
		}))
	}
	b.aggregate(keys, aggregates, schema)
}

// followOrder makes first_value(), array_agg() and the like see sorted rows in order, which SQL promises only
// in a window. So every aggregate runs over its whole group as a window, and one row of the group remains.
func (node Aggregate) followOrder(f *Frame) (*Frame, error) {
	b := build(f.Step, f.Inputs[0])
	window := &Window{Partition: node.Keys, Order: b.orderColumns(), Span: wholePartition()}
	b.add(Sort{}, b.Schema)
	calls := collectParts(node.Aggregates, (*Term).IsAggregate)
	place := b.over(&Window{Partition: window.Partition, Order: window.Order}, b.call("row_number"))[0]
	values := b.overInBatch(window, calls)
	b.filter(b.call("eq", place, integer(1)))
	b.project(slices.Concat(node.Keys, substitute(node.Aggregates, calls, values)), f.Schema)
	if len(node.Keys) > 0 {
		return b.done()
	}
	// With no input there is still one row, which the plain aggregate gives.
	empty := build(f.Step, f.Inputs[0])
	empty.aggregateInBatch(nil, append(slices.Clip(node.Aggregates), empty.call("count", integer(1))), empty.withHidden(f.Schema, Int64.Type()))
	empty.filter(empty.call("eq", empty.last(), integer(0)))
	empty.narrow(f.Schema)
	b.add(SetOperation{Operator: UnionAll}, f.Schema, empty)
	return b.done()
}

// lowerInStream gives a bounded stream's total its one row even if there is no input, as in batch mode.
func (node Aggregate) lowerInStream(f *Frame) (*Frame, error) {
	if ordered := node.orderedCall(f); ordered != nil {
		return nil, ValueErrorf("in a stream, %s() takes rows as they arrive, and cannot follow %s; use drop_duplicates() or top_n()",
			ordered.Function.Name, f.Inputs[0].Order.Step)
	}
	if len(node.Keys) > 0 || f.Endless {
		return f, nil
	}
	calls := collectParts(node.Aggregates, (*Term).IsAggregate)
	totals := build(f.Step, f.Inputs[0])
	totals.aggregate(nil, calls, totals.withHidden(nil, typesOf(calls)...))
	b := build(f.Step, nil)
	b.take(FromRows(f.Step, [][]Value{{true}}, Schema{{Name: "pf_one", Type: Bool.Type()}}))
	outputs := mapSlice(node.Aggregates, func(t *Term) *Term {
		return t.replace(func(part *Term) *Term {
			if !part.IsAggregate() {
				return nil
			}
			total := &Term{Kind: ColumnTerm, Type: part.Type, Column: 1 + slices.IndexFunc(calls, part.equal)}
			if part.calls("count") {
				return b.call("coalesce", total, integer(0))
			}
			return total
		})
	})
	b.add(Join{How: LeftJoin, Condition: Constant(true, Bool.Type()), Outputs: outputs}, f.Schema, totals)
	b.markUpdating()
	return b.done()
}
