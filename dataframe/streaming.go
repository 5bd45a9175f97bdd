package dataframe

import (
	"fmt"
	"slices"
)

// fieldOf returns what a stream knows about a term's values: a column's marks survive only if it is handed on as it is.
func (s Schema) fieldOf(t *Term) Field {
	switch {
	case t.Kind == ColumnTerm:
		return s[t.Column]
	case t.calls("proctime"):
		return Field{Type: t.Type, Role: ProcessingTime}
	}
	return Field{Type: t.Type}
}

// isClock reports whether a stream can tell how far this column's time has come.
func (f Field) isClock() bool { return f.EventTime || f.Role == ProcessingTime }

// holdsWindow reports whether the keys include both bounds of a window.
func (s Schema) holdsWindow(keys []*Term) bool {
	has := func(role Role) bool {
		return slices.ContainsFunc(keys, func(key *Term) bool { return s.fieldOf(key).Role == role })
	}
	return has(WindowStart) && has(WindowEnd)
}

// checkIfEndless refuses at the call what the action would, where a source is known to need a stream.
func (b *builder) checkIfEndless() {
	if b.err == nil && b.Endless {
		b.fail(checkStreaming(b.Frame))
	}
}

// checkStreaming refuses a step that no stream can run.
func checkStreaming(f *Frame) error {
	switch node := f.Node.(type) {
	case TimeWindow:
		return node.checkStreaming(f)
	case Over:
		return node.checkStreaming(f)
	case AsOfJoin:
		return node.checkStreaming(f)
	}
	return nil
}

// needClock refuses a term that is not a time attribute of the frame, and says why it is not.
func (f *Frame) needClock(step Step, t *Term) error {
	field := f.Schema.fieldOf(t)
	if field.isClock() {
		return nil
	}
	what, advice := "a computed time", "compute it in the reader's computed_columns, and declare the watermark on that"
	if t.Kind == ColumnTerm {
		what = fmt.Sprintf("column %q", field.Name)
		advice = fmt.Sprintf(`declare one where it is read, as in { watermark: [%q, "%s - INTERVAL '5' SECOND"] }`, field.Name, field.Name)
	}
	if i := slices.IndexFunc(f.Schema, func(other Field) bool { return other.EventTime }); i >= 0 {
		advice = fmt.Sprintf("use %q, which has one", f.Schema[i].Name)
	} else if loser := f.lostEventTime(); loser != nil {
		advice = fmt.Sprintf("%s left the event time behind, so do this before that step", loser.Step)
		if _, grouped := loser.Node.(Aggregate); grouped && slices.ContainsFunc(loser.Schema, func(key Field) bool { return key.Role == WindowEnd }) {
			advice = fmt.Sprintf(`group by "window_time" too, before %s, and use that`, loser.Step)
		}
	}
	return ValueErrorf("in a stream, %s() needs a time with a watermark, and %s has none; %s", step.Name, what, advice)
}

// lostEventTime finds the last step whose input had an event time.
func (f *Frame) lostEventTime() *Frame {
	timed := func(input *Frame) bool {
		return slices.ContainsFunc(input.Schema, func(field Field) bool { return field.EventTime })
	}
	for _, earlier := range slices.Backward(Walk(f)) {
		if slices.ContainsFunc(earlier.Inputs, timed) {
			return earlier
		}
	}
	return nil
}

// needFinalRows refuses an input that revises its rows.
func (f *Frame) needFinalRows(step Step) error {
	if f.UpdatedBy == nil {
		return nil
	}
	return ValueErrorf("in a stream, %s() needs rows that are final, but %s revises them as more arrive; "+
		"do this before that step, or confine that step to a window", step.Name, f.UpdatedBy)
}
