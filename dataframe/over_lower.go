package dataframe

import (
	"slices"
	"time"
)

// finishOver returns the frame that stands for an Over step: its input's columns, then the values.
func (b *builder) finishOver(f *Frame, values []*Term) (*Frame, error) {
	b.project(slices.Concat(f.Inputs[0].Schema.Columns(), values), f.Schema)
	return b.done()
}

func (node Over) lowerInBatch(f *Frame) (*Frame, error) {
	b := build(f.Step, f.Inputs[0])
	return b.finishOver(f, b.overInBatch(node.Window, node.Calls))
}

// overInBatch is over, less what Flink's batch mode lacks: a range of time, DISTINCT, and lag() of some types.
func (b *builder) overInBatch(w *Window, calls []*Term) []*Term {
	if w.Span.measures() {
		w = b.inNumbers(*w)
	}
	values := make([]*Term, len(calls))
	var plain []*Term
	for i, call := range calls {
		switch {
		case call.Distinct:
			values[i] = b.overDistinct(*w, call)
		case call.Function.Class == Analytic && call.Type.Is(TimestampLTZ|Bytes|Nested):
			values[i] = b.neighbourFromFrame(*w, call)
		default:
			plain = append(plain, call)
		}
	}
	if plain != nil {
		plain = b.over(w, plain...)
	}
	for i := range values {
		if values[i] == nil {
			values[i], plain = plain[0], plain[1:]
		}
	}
	return values
}

// neighbourFromFrame is lag() or lead() as the one value of a frame.
func (b *builder) neighbourFromFrame(w Window, call *Term) *Term {
	offset, _ := call.Args[1].Value.(int64)
	if call.calls("lag") {
		offset = -offset
	}
	w.Span = &Span{From: offset, To: offset}
	return spelt(call.Function.Name, call.Type, "CASE WHEN CARDINALITY({0}) > 0 THEN {0}[1] ELSE {1} END",
		"CASE WHEN len({0}) > 0 THEN {0}[1] ELSE {1} END", b.over(&w, gathered(call.Args[0]))[0], call.Args[2])
}

// inNumbers orders a window by a BIGINT, in whose units its range is then given.
func (b *builder) inNumbers(w Window) *Window {
	key, span := w.Order[0], *w.Span
	switch at := key.Term; {
	case !span.Timed:
		key.Term = b.cast(at, Int64.Type())
	case at.Type.Precision <= 3:
		key.Term = b.epochMillis(at)
	default:
		key.Term = spelt("over", Int64.Type(), "{0} * 1000 + MOD(MOD(EXTRACT(MICROSECOND FROM {1}), 1000) + 1000, 1000)", "epoch_us({1})",
			b.epochMillis(at), at)
		for _, bound := range []*int64{&span.From, &span.To} {
			if *bound != Unbounded && *bound != -Unbounded {
				*bound *= 1000
			}
		}
	}
	key.Term, span.Timed = b.define(key.Term), false
	w.Order, w.Span = []SortKey{key}, &span
	return &w
}

// overDistinct computes a distinct aggregate over a window.
func (b *builder) overDistinct(w Window, call *Term) *Term {
	if call.calls("array_agg") {
		b.fail(ValueErrorf("over a window or after sort(), array_agg() cannot be distinct; follow it with array_distinct()"))
	}
	if w.Span.From == -Unbounded {
		plain, occurrence := b.atFirstOccurrence(w, call)
		if !w.Span.Range && len(w.Order) > 0 {
			w.Order = append(slices.Clip(w.Order), SortKey{Term: occurrence})
		}
		return b.over(&w, plain)[0]
	}
	if !call.calls("count") {
		b.fail(ValueErrorf("over a moving frame only count() can be distinct, not %s()", call.Function.Name))
	}
	value := b.keep(groupKey(call.Args[0], "a distinct value"))
	return spelt("count_distinct", Int64.Type(),
		"COALESCE(CAST(CARDINALITY(ARRAY_REMOVE(ARRAY_DISTINCT({0}), {1})) AS BIGINT), 0)", "COALESCE(list_unique({0}), 0)",
		b.over(&w, gathered(value))[0], Constant(nil, value.Type))
}

// atFirstOccurrence returns a distinct aggregate as a plain one, which sees each value of a partition only at its first row.
func (b *builder) atFirstOccurrence(w Window, call *Term) (plain, occurrence *Term) {
	value := b.define(b.keep(groupKey(call.Args[0], "a distinct value")))
	sameValue := &Window{Partition: append(slices.Clip(w.Partition), value), Order: w.Order}
	if len(w.Order) == 0 {
		sameValue.Order = anyOrder(b.Schema)[:1]
	}
	occurrence = b.over(sameValue, b.call("row_number"))[0]
	once := *call
	once.Distinct, once.Args = false, slices.Concat([]*Term{b.call("case", b.call("eq", occurrence, integer(1)), value)}, call.Args[1:])
	return &once, occurrence
}

// gathered is the array of a frame's values, NULLs included.
func gathered(value *Term) *Term {
	return spelt("array_agg", ArrayOf(value.Type.Nullable()), "ARRAY_AGG({0}){over}", "list({0}){over}", value)
}

func (node Over) checkStreaming(f *Frame) error {
	input, w, step := f.Inputs[0], node.Window, Step{Name: "over"}
	switch {
	case len(w.Order) == 0:
		return ValueErrorf("in a stream, over() cannot wait for a whole partition; order it by the event time for a running value, " +
			"or join the frame with its group_by()")
	case node.Calls[0].Function.Class == Analytic && len(node.Calls[0].Args) == 0 && !input.Schema.fieldOf(w.Order[0].Term).isClock():
		return ValueErrorf("in a stream, %s() can count only in the order of the event time; "+
			`to rank by anything else, use top_n(n, { order_by, rank_column: "place" })`, node.Calls[0].Function.Name)
	case len(w.Order) > 1 || w.Order[0].Descending:
		return ValueErrorf("in a stream, over() takes just one order_by: the event time, ascending")
	case w.Span != nil && w.Span.To > 0 || slices.ContainsFunc(node.Calls, func(t *Term) bool { return t.calls("lead") }):
		return ValueErrorf("in a stream, over() cannot look at rows that are still to come; use pf.lag(), or a frame that ends at the current row")
	case w.Span != nil && w.Span.To < 0:
		return ValueErrorf("in a stream, the frame of over() must end at the current row")
	}
	if err := input.needClock(step, w.Order[0].Term); err != nil {
		return err
	}
	return input.needFinalRows(step)
}

func (node Over) lowerInStream(f *Frame) (*Frame, error) {
	b, w := build(f.Step, f.Inputs[0]), *node.Window
	w.Order = []SortKey{{Term: b.define(w.Order[0].Term)}}
	over := func(span *Span, calls ...*Term) []*Term {
		if span.From != -Unbounded {
			b.needAfterEpoch(w.Order[0].Term)
		}
		return b.over(&Window{Partition: w.Partition, Order: w.Order, Span: span}, calls...)
	}
	if w.Span != nil {
		span := *w.Span
		span.Timed = span.Range
		return b.finishOver(f, over(&span, node.Calls...))
	}
	// Flink's own analytic functions give all rows of one instant the value of the last.
	count := b.call("count", integer(1))
	rank := func() *Term {
		upToTies := over(running(true), count)[0]
		return spelt("rank", Int64.Type(), "{0} - {1} + 1", "", upToTies, over(&Span{Range: true, Timed: true}, count)[0])
	}
	return b.finishOver(f, mapSlice(node.Calls, func(call *Term) *Term {
		switch {
		case call.calls("lag"):
			offset, _ := call.Args[1].Value.(int64)
			recent := over(&Span{From: -offset}, gathered(call.Args[0]))[0]
			return spelt("lag", call.Type, "CASE WHEN CARDINALITY({0}) > {1~} THEN {0}[1] ELSE {2} END", "", recent, call.Args[1], call.Args[2])
		case call.calls("row_number") || !b.Schema.fieldOf(w.Order[0].Term).EventTime:
			return over(running(false), count)[0]
		case call.calls("rank"):
			return rank()
		}
		firstOfTies := b.call("eq", rank(), over(running(false), count)[0])
		return over(running(true), b.call("count", b.call("case", firstOfTies, integer(1))))[0]
	}))
}

// needAfterEpoch fails the job on a row that Flink's moving frames would drop as late.
func (b *builder) needAfterEpoch(at *Term) {
	if b.Schema.fieldOf(at).EventTime {
		after := b.call("gt", at, Constant(time.Unix(0, 0).UTC(), at.Type))
		b.filter(checked(after, b.step, "in a stream, a moving frame cannot hold a time before 1970", Constant(true, Bool.Type())))
	}
}
