package dataframe

import (
	"cmp"
	"slices"
)

// WindowKind is a way to divide time, named as in SQL.
type WindowKind string

// The kinds of time window.
const (
	Tumble   WindowKind = "TUMBLE"
	Hop      WindowKind = "HOP"
	Cumulate WindowKind = "CUMULATE"
	Session  WindowKind = "SESSION"
)

// TimeWindow gives each row once for each window that holds it, and appends window_start, window_end and window_time.
type TimeWindow struct {
	Kind WindowKind
	// On and Partition are columns.
	On        *Term
	Partition []*Term
	// Size is a session's gap, and Step a slide. Both are milliseconds.
	Size, Step int64
}

// Length is a duration that a script gave a parameter: text, or an interval literal.
type Length struct {
	Param string
	Value *Expr
}

func (l Length) millis() (int64, error) {
	if l.Value == nil {
		return 0, nil
	}
	duration, _ := l.Value.ConstantValue()
	if kindOf(duration)&(String|Intervals) == 0 {
		return 0, TypeErrorf(`%s must be a duration such as "5 min", not %s`, l.Param, l.Value)
	}
	millis, err := millisOf(l.Param, duration)
	if err == nil && millis <= 0 {
		err = ValueErrorf("%s must be longer than zero", l.Param)
	}
	return millis, err
}

func millisOf(param string, duration Value) (int64, error) {
	interval, _ := duration.(IntervalValue)
	if text, ok := duration.(string); ok {
		var err error
		if interval, err = ParseDuration(text); err != nil {
			return 0, err
		}
	}
	if interval.Months != 0 {
		return 0, ValueErrorf(`%s cannot be in months, whose lengths differ; give days, or group by the time's floor("month")`, param)
	}
	return interval.Millis, nil
}

// maxWindowsPerRow refuses what is surely a slip in a unit.
const maxWindowsPerRow = 100_000

// Window assigns rows to windows of time.
func (f *Frame) Window(step Step, kind WindowKind, on *Expr, size, slide Length, partition []*Expr) (*Frame, error) {
	node, b := TimeWindow{Kind: kind}, build(step, f)
	var sizeErr, slideErr error
	node.Size, sizeErr = size.millis()
	node.Step, slideErr = slide.millis()
	node.On = b.keep(NewScope(f.Schema).Resolve(on))
	keys, err := NewScope(f.Schema).partitionKeys(partition)
	if err = cmp.Or(b.err, sizeErr, slideErr, err, node.check(f, on)); err != nil {
		return nil, err
	}
	if f.Endless {
		b.fail(f.needClock(step, node.On))
	}
	node.On, node.Partition = b.define(node.On), mapSlice(keys, b.define)
	clock := b.Schema.fieldOf(node.On)
	wall := Timestamp.WithPrecision(3)
	added := Schema{
		{Name: "window_start", Type: wall, Role: WindowStart},
		{Name: "window_end", Type: wall, Role: WindowEnd},
		{Name: "window_time", Type: node.On.Type.Kind.WithPrecision(3), EventTime: clock.EventTime},
	}
	if clock.Role == ProcessingTime {
		added[2].Role = ProcessingTime
	}
	hidden := len(b.Schema) - len(f.Schema)
	b.add(node, slices.Concat(b.Schema.Plain(), added))
	if b.checkIfEndless(); hidden > 0 && b.err == nil {
		b.project(slices.Delete(b.Schema.Columns(), len(f.Schema), len(f.Schema)+hidden), slices.Concat(f.Schema.Plain(), added))
	}
	return b.done()
}

func (node TimeWindow) check(input *Frame, on *Expr) error {
	for _, name := range []string{"window_start", "window_end", "window_time"} {
		if input.Schema.Index(name) >= 0 {
			return ValueErrorf("the frame has a column %q already; rename or drop it before the next window", name)
		}
	}
	switch {
	case !node.On.Type.Is(Timestamps):
		return TypeErrorf("a window needs a timestamp, but %s is %s; cast() it first", on, node.On.Type.Nullable())
	case node.Step == 0:
	case node.Kind == Cumulate && node.Size%node.Step != 0:
		return ValueErrorf("size must be a whole number of steps")
	case node.Size/node.Step > maxWindowsPerRow:
		return ValueErrorf("each row would be in %d windows, and the limit is %d", node.Size/node.Step, maxWindowsPerRow)
	}
	return nil
}

func (node TimeWindow) checkStreaming(f *Frame) error {
	if node.Kind == Hop && node.Size%node.Step != 0 {
		return ValueErrorf("in a stream, the size of hop() must be a whole number of slides")
	}
	return cmp.Or(f.Inputs[0].needClock(f.Step, node.On), f.Inputs[0].needFinalRows(f.Step))
}

// epochMillis counts from 1970: by the wall clock for a DATE or TIMESTAMP, and in real time for an instant.
func (b *builder) epochMillis(at *Term) *Term {
	if at.Type.Is(Date) {
		at = b.cast(at, Timestamp.WithPrecision(0))
	}
	return b.call("extract", at, textTerm("epoch_ms"))
}

// millisMath is arithmetic on counts of milliseconds, which are too small to need checks.
func millisMath(formula string, args ...*Term) *Term {
	return spelt("window", Int64.Type(), formula, formula, args...)
}

// lower computes windows by arithmetic on the wall clock's milliseconds, as Flink's streams do.
func (node TimeWindow) lower(f *Frame) (*Frame, error) {
	input := f.Inputs[0]
	b := build(f.Step, input)
	wall := b.cast(node.On, Timestamp.WithPrecision(node.On.Type.Precision))
	at := b.define(checked(b.call("is_not_null", node.On), f.Step, "a row has no time; use drop_null() first", b.epochMillis(wall)))
	floor := func(length int64) *Term {
		return millisMath("{0} - MOD(MOD({0}, {1~}) + {1~}, {1~})", at, integer(length))
	}
	plus := func(millis, length, times *Term) *Term { return millisMath("{0} + {1} * {2}", millis, length, times) }
	after := func(millis *Term) *Term { return millisMath("{0} + {1~}", millis, integer(node.Size)) }
	var start, end *Term
	switch node.Kind {
	case Tumble:
		start = floor(node.Size)
		end = after(start)
	case Hop:
		nth := b.repeat(millisMath("({0} - {1} + {2~}) - 1", floor(node.Step), at, integer(node.Size)).slides(node.Step))
		start = plus(floor(node.Step), integer(node.Step), millisMath("1 - {0}", nth))
		end = after(start)
	case Cumulate:
		start = floor(node.Size)
		nth := b.repeat(millisMath("{0} - {1} - 1", after(start), at).slides(node.Step))
		end = plus(after(start), integer(node.Step), millisMath("1 - {0}", nth))
	case Session:
		start, end = b.sessions(node, at)
		end = after(end)
	}
	last := wallClockAt(millisMath("{0} - 1", end))
	if node.On.Type.Is(TimestampLTZ) {
		last = firstInstantAt(b.define(last))
	}
	b.project(append(input.Schema.Columns(), wallClockAt(start), wallClockAt(end), last), f.Schema)
	return b.done()
}

// slides counts the multiples of a step from 0 up to these milliseconds, which may be none.
func (t *Term) slides(step int64) *Term {
	return spelt("window", Int64.Type(), "({0} + {1~}) / {1~}", "({0} + {1~}) // {1~}", t, integer(step))
}

// sessions returns the first and last time of each row's session. Rows exactly one gap apart still share one.
func (b *builder) sessions(node TimeWindow, at *Term) (first, last *Term) {
	byTime := []SortKey{{Term: at}}
	previous := b.over(&Window{Partition: node.Partition, Order: byTime}, b.call("lag", at))[0]
	opening := millisMath("CASE WHEN {0} - {1} <= {2~} THEN NULL ELSE {0} END", at, previous, integer(node.Size))
	first = b.over(&Window{Partition: node.Partition, Order: byTime, Span: running(true)}, b.call("max", opening))[0]
	return first, b.over(&Window{Partition: append(slices.Clip(node.Partition), first), Span: wholePartition()}, b.call("max", at))[0]
}

func wallClockAt(millis *Term) *Term {
	return spelt("window", Timestamp.WithPrecision(3), "TIMESTAMP '1970-01-01 00:00:00.000' + {0} * INTERVAL '0.001' SECOND", "epoch_ms({0})", millis)
}

// firstInstantAt takes the earlier instant where clocks show a time twice, as Flink does and DuckDB does not.
func firstInstantAt(wall *Term) *Term {
	earlier := func(minutes string) string {
		instant := "CAST({0} AS TIMESTAMPTZ) - INTERVAL " + minutes + " MINUTE"
		return "WHEN CAST(" + instant + " AS TIMESTAMP) = {0} THEN " + instant
	}
	return spelt("window", TimestampLTZ.WithPrecision(3), "CAST({0} AS {type})",
		"CASE "+earlier("60")+" "+earlier("30")+" ELSE CAST({0} AS TIMESTAMPTZ) END", wall)
}
