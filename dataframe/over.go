package dataframe

import (
	"fmt"
	"math"
	"slices"
	"strings"
)

// Over appends the value of each call, an aggregate or an analytic function, over one window, which is ordered by columns.
type Over struct {
	Window *Window
	Calls  []*Term
}

// Window is the rows that a call sees from each row.
type Window struct {
	Partition []*Term
	Order     []SortKey
	// Span is nil for the analytic functions, which take none.
	Span *Span
}

// Span is the frame of a window. Its bounds count from the current row, negative before it.
type Span struct {
	// Range counts in the order's values and not in rows, and Timed in milliseconds.
	Range, Timed bool
	From, To     int64
}

// Unbounded, or its negative, is the bound at a partition's end.
const Unbounded = math.MaxInt64

func wholePartition() *Span { return &Span{From: -Unbounded, To: Unbounded} }

// running is the span from the first row up to the current one, with its ties if by range.
func running(byRange bool) *Span { return &Span{Range: byRange, From: -Unbounded} }

// measures reports whether the span needs distances between the order's values.
func (s *Span) measures() bool {
	return s != nil && s.Range && (s.From != 0 && s.From != -Unbounded || s.To != 0 && s.To != Unbounded)
}

func (w *Window) equal(o *Window) bool {
	sameKey := func(a, b SortKey) bool {
		return a.Descending == b.Descending && a.NullsFirst == b.NullsFirst && a.Term.equal(b.Term)
	}
	return (w.Span == o.Span || w.Span != nil && o.Span != nil && *w.Span == *o.Span) &&
		slices.EqualFunc(w.Partition, o.Partition, (*Term).equal) && slices.EqualFunc(w.Order, o.Order, sameKey)
}

// Bound is one end of a frame, as a script gives it.
type Bound struct {
	// Distance is a number, a duration's text, or a frame constant.
	Distance  Value
	Following bool
}

// FrameConstant is a bound without a distance.
type FrameConstant string

// FrameConstants lists them.
func FrameConstants() []FrameConstant {
	return []FrameConstant{"UNBOUNDED_ROW", "UNBOUNDED_RANGE", "CURRENT_ROW", "CURRENT_RANGE"}
}

func (b Bound) String() string {
	if b.Following {
		return "following(" + Display(b.Distance) + ")"
	}
	return "preceding(" + Display(b.Distance) + ")"
}

// NewSpan checks the bounds that a script gave as rows or as range.
func NewSpan(byRange bool, from, to Bound) (*Span, error) {
	span := &Span{Range: byRange}
	var err error
	if span.From, err = span.read(from); err != nil {
		return nil, err
	}
	if span.To, err = span.read(to); err != nil {
		return nil, err
	}
	counted := func(b Bound) bool { n, ok := b.Distance.(int64); return ok && n != 0 }
	switch {
	case span.Timed && (counted(from) || counted(to)):
		return nil, TypeErrorf("a range cannot mix a number with a duration")
	case span.From > span.To || span.From == Unbounded || span.To == -Unbounded:
		return nil, ValueErrorf("a frame from %s to %s ends before it starts", from, to)
	}
	return span, nil
}

func (s *Span) read(b Bound) (distance int64, err error) {
	param, takes := "rows", "a number of rows, or pf.UNBOUNDED_ROW or pf.CURRENT_ROW"
	if s.Range {
		param, takes = "range", `a duration such as "1 hour", an integer, or pf.UNBOUNDED_RANGE or pf.CURRENT_RANGE`
	}
	fits := false
	switch v := b.Distance.(type) {
	case FrameConstant:
		if fits = strings.HasSuffix(string(v), "RANGE") == s.Range; strings.HasPrefix(string(v), "UNBOUNDED") {
			distance = Unbounded
		}
	case int64:
		distance, fits = v, v <= math.MaxInt32 || s.Range && v <= MaxSafeInteger
	case string, IntervalValue:
		if fits, s.Timed = s.Range, true; fits {
			distance, err = millisOf(param, v)
		}
	}
	if err == nil && (!fits || distance < 0) {
		err = TypeErrorf("%s takes %s, not %s", param, takes, Brief(b.Distance))
	}
	if !b.Following {
		distance = -distance
	}
	return distance, err
}

// WindowRequest is what over() was told.
type WindowRequest struct {
	Partition []*Expr
	Order     Order
	Span      *Span
}

type overForm struct {
	call *Expr
	WindowRequest
}

// Over computes the aggregates or analytic functions in an expression over a window of rows.
func (e *Expr) Over(request WindowRequest) (*Expr, error) {
	windowed, err := newExpr(overForm{e, request}, slices.Concat([]*Expr{e}, request.Partition, request.Order.By)...)
	if err == nil {
		windowed.alias = e.alias
	}
	return windowed, err
}

func (o overForm) String() string { return fmt.Sprintf("%s.over(..)", o.call.form) }

func (o overForm) resolve(s Scope) (*Term, error) {
	if !s.windows {
		return nil, ValueErrorf("over() belongs in select(), with_columns() or filter(); make %s a column first", o)
	}
	window, err := o.window(Scope{Schema: s.Schema, index: s.index})
	if err != nil {
		return nil, err
	}
	s.Aggregates, s.analytic = true, true
	term, err := s.Resolve(o.call)
	if err != nil {
		return nil, err
	}
	found := false
	term = term.replace(func(part *Term) *Term {
		if part.Kind == WindowTerm {
			return part
		}
		if part.Kind != CallTerm || part.Function.Class == Scalar {
			return nil
		}
		own := window
		if found = true; part.Function.Class == Analytic {
			if own.Span = nil; o.Span != nil {
				err = ValueErrorf("%s() takes no rows or range", part.Function.Name)
			}
		}
		return &Term{Kind: WindowTerm, Type: part.Type, Args: []*Term{part}, window: &own}
	})
	if !found {
		return nil, TypeErrorf(`over() follows an aggregate or a function such as pf.rank(), which %s is not`, o.call)
	}
	return term, err
}

func (o overForm) window(s Scope) (w Window, err error) {
	if w.Partition, err = s.partitionKeys(o.Partition); err == nil && o.Order.By != nil {
		w.Order, err = o.Order.keys(s, false)
	}
	switch w.Span = o.Span; {
	case err != nil:
	case o.Order.By == nil && len(o.Order.Descending)+len(o.Order.NullsFirst) > 0:
		err = ValueErrorf("over(): descending and nulls_first need order_by")
	case w.Span == nil && len(w.Order) > 0:
		w.Span = running(true)
	case w.Span == nil || w.Span.From == -Unbounded && w.Span.To == Unbounded:
		w.Span = wholePartition()
	}
	return w, err
}

// hoistWindows moves the terms' windowed calls into Over steps, one for each window, the innermost first.
func (b *builder) hoistWindows(terms []*Term) []*Term {
	isWindowed := func(t *Term) bool { return t.Kind == WindowTerm }
	for b.err == nil {
		ready := collectParts(terms, func(t *Term) bool { return isWindowed(t) && !t.Args[0].Any(isWindowed) })
		if len(ready) == 0 {
			break
		}
		window := ready[0].window
		ready = slices.DeleteFunc(ready, func(t *Term) bool { return !t.window.equal(window) })
		calls := mapSlice(ready, func(t *Term) *Term { return t.Args[0] })
		terms = substitute(terms, ready, b.over(b.ordered(*window, calls), calls...))
		b.checkIfEndless()
	}
	return terms
}

// ordered completes a window that needs an order with that of an earlier sort, and checks it.
func (b *builder) ordered(w Window, calls []*Term) *Window {
	needsOrder := w.Span == nil || *w.Span != *wholePartition()
	if len(w.Order) == 0 && (needsOrder || slices.ContainsFunc(calls, seesOrder)) {
		if w.Order = b.orderColumns(); w.Order == nil && needsOrder {
			b.fail(ValueErrorf("%s() over this window needs an order; give over() an order_by, or sort() first", calls[0].Function.Name))
		}
	}
	if b.err != nil || !w.Span.measures() {
		return &w
	}
	const micros = 6
	switch t := w.Order[0].Term.Type; {
	case len(w.Order) > 1:
		b.fail(ValueErrorf("a range needs one order_by key to measure in, not %d", len(w.Order)))
	case w.Span.Timed && (!t.Is(Date|Timestamps) || t.Precision > micros):
		b.fail(TypeErrorf("a range of time needs order_by to be a date or a timestamp of at most %d digits, not %s", micros, t))
	case !w.Span.Timed && !t.Is(Integers):
		b.fail(TypeErrorf(`a range of numbers needs order_by to be an integer, not %s; for times, give a duration such as "1 hour"`, t))
	}
	return &w
}

// ConstantValue returns the value of an expression that is a literal.
func (e *Expr) ConstantValue() (Value, bool) {
	term, err := NewScope(nil).Resolve(e)
	if err != nil || term.Kind != ConstantTerm {
		return nil, false
	}
	return term.Value, true
}
