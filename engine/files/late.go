package files

import (
	"cmp"
	"fmt"
	"slices"

	"pfrun/dataframe"
	"pfrun/dataframe/connector"
)

// refuseLateRows makes a window over monitored files fail on a row that it would drop.
// Flink reads files in no order, so such rows are common, and it drops them without a word.
func refuseLateRows(f *dataframe.Frame) (*dataframe.Frame, error) {
	at, granularity := lateness(f.Node)
	if at == nil || at.Kind != dataframe.ColumnTerm || !f.Inputs[0].Schema[at.Column].EventTime || !slices.ContainsFunc(dataframe.Walk(f), mustNotBeLate) {
		return f, nil
	}
	var b builder
	input := f.Inputs[0]
	onTime := b.call("read_on_time", at, dataframe.Constant(granularity, dataframe.Int64.Type()))
	message := b.call("read_quoted", at, text(fmt.Sprintf(" in column %q came too late for %s, which would drop its row; "+
		`give the watermark a longer delay, or the reader late_rows: "drop"`, input.Schema[at.Column].Name, f.Step.Name+"()")))
	checked, err := dataframe.NewFrame(f.Step, dataframe.Filter{Condition: b.call("read_checked", onTime, onTime, message)}, input.Schema, input)
	guarded := *f
	guarded.Inputs = []*dataframe.Frame{checked}
	return &guarded, cmp.Or(b.err, err)
}

// lateness returns the time by which a node drops rows, and the milliseconds in which it closes them off, or 0 for a session.
func lateness(node dataframe.Node) (at *dataframe.Term, granularity int64) {
	switch node := node.(type) {
	case dataframe.TimeWindow:
		if node.Kind == dataframe.Session {
			return node.On, 0
		}
		return node.On, cmp.Or(node.Step, node.Size)
	case dataframe.Over:
		if len(node.Window.Order) > 0 {
			return node.Window.Order[0].Term, 1
		}
	}
	return nil, 0
}

func mustNotBeLate(f *dataframe.Frame) bool {
	scan, ok := f.Node.(dataframe.Scan)
	return ok && f.Endless && connector.IsFiles(scan.Table) && scan.Table.Format != "" && scan.Table.Watermark != nil && !scan.Table.Reading.DropLateRows
}
