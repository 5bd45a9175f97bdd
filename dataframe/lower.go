package dataframe

import (
	"errors"
	"slices"
)

// Lower rewrites a plan into the nodes that a compiler spells, for one mode. What both engines need is decided here.
func Lower(root *Frame, streaming bool) (*Frame, error) {
	lower := lowerInBatch
	if streaming {
		lower = lowerInStream
	}
	lowered, err := Rewrite([]*Frame{root}, func(f *Frame) (*Frame, error) {
		rewritten, err := lower(f)
		if mistake, ok := errors.AsType[*Error](err); ok && mistake.Position.Line == 0 {
			err = &Error{Kind: mistake.Kind, Message: err.Error(), Position: f.Step.Position}
		}
		return rewritten, err
	})
	if err != nil || streaming {
		return finishStream(lowered, err)
	}
	return lowered[0], nil
}

func lowerInBatch(f *Frame) (*Frame, error) {
	switch node := f.Node.(type) {
	case Limit:
		return lowerLimit(f, node)
	case TopN:
		return lowerTopN(f, node, false)
	case TimeWindow:
		return node.lower(f)
	case Over:
		return node.lowerInBatch(f)
	case AsOfJoin:
		return node.lowerInBatch(f)
	case Aggregate:
		return node.followOrder(f)
	case Join:
		return node.lower(f, false)
	}
	return f, nil
}

func lowerInStream(f *Frame) (*Frame, error) {
	if err := checkStreaming(f); err != nil {
		return nil, err
	}
	switch node := f.Node.(type) {
	case Limit:
		if node.Count == AllRows {
			return nil, ValueErrorf("in a stream, %s() needs a limit() straight after it", f.Step.Name)
		}
	case TopN:
		return lowerTopN(f, node, true)
	case Over:
		return node.lowerInStream(f)
	case AsOfJoin:
		return node.lowerInStream(f)
	case Aggregate:
		return node.lowerInStream(f)
	case Join:
		return node.lower(f, true)
	}
	return f, nil
}

// finishStream settles the order of a stream's result.
func finishStream(lowered []*Frame, err error) (*Frame, error) {
	if err != nil {
		return nil, err
	}
	root := lowered[0]
	switch root.Node.(type) {
	case SQLQuery, Limit:
		return root, nil
	}
	switch order := root.Order; {
	case order == nil || order.ByTime:
		return root, nil
	case order.Limited:
		return NewFrame(root.Step, Sort{}, root.Schema, root) // the first rows so far change in no order
	default:
		return nil, order.Step.Errorf("a stream cannot be sorted, as the first row may come last; follow %s() with limit(n) "+
			"for the first n so far, use top_n() within a window, or sort by the event time, ascending, as the last step", order.Step.Name)
	}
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
			if slices.Contains([]string{"count", "count_distinct", "sum0"}, part.Function.Name) {
				return b.call("coalesce", total, b.cast(integer(0), part.Type))
			}
			return total
		})
	})
	b.add(Join{How: LeftJoin, Condition: Constant(true, Bool.Type()), Outputs: outputs}, f.Schema, totals)
	b.markUpdating()
	return b.done()
}

// collectParts lists, once each, the outermost parts of the terms that pass a test.
func collectParts(terms []*Term, test func(*Term) bool) []*Term {
	var parts []*Term
	for _, t := range terms {
		t.replace(func(part *Term) *Term {
			if !test(part) {
				return nil
			}
			if !slices.ContainsFunc(parts, part.equal) {
				parts = append(parts, part)
			}
			return part
		})
	}
	return parts
}

func seesOrder(t *Term) bool { return t.IsAggregate() && t.Function.SeesOrder }

// orderedCall finds an aggregate whose value depends on the order that the input was sorted in.
func (node Aggregate) orderedCall(f *Frame) *Term {
	if calls := collectParts(node.Aggregates, seesOrder); f.Inputs[0].Order != nil && len(calls) > 0 {
		return calls[0]
	}
	return nil
}

// followOrder makes first_value(), array_agg() and the like see sorted rows in order, which SQL promises only
// in a window. So every aggregate runs over its whole group as a window, and one row of the group remains.
func (node Aggregate) followOrder(f *Frame) (*Frame, error) {
	if node.orderedCall(f) == nil {
		return f, nil
	}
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
	empty.aggregate(nil, append(slices.Clip(node.Aggregates), empty.call("count", integer(1))), empty.withHidden(f.Schema, Int64.Type()))
	empty.filter(empty.call("eq", empty.last(), integer(0)))
	empty.keep(f.Schema)
	b.add(SetOperation{Operator: UnionAll}, f.Schema, empty)
	return b.done()
}

// substitute replaces parts of the terms with their values.
func substitute(terms, parts, values []*Term) []*Term {
	return mapSlice(terms, func(t *Term) *Term {
		return t.replace(func(part *Term) *Term {
			if i := slices.IndexFunc(parts, part.equal); part.Kind >= CallTerm && i >= 0 {
				return values[i]
			}
			return nil
		})
	})
}
