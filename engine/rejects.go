package engine

import (
	"cmp"
	"context"

	"pfrun/dataframe"
	"pfrun/engine/backend"
)

// noteRejects says how many unreadable records each reader with rejects has, which takes a pass of its own.
// A job that never ends counts them as it goes.
func (e *Environment) noteRejects(ctx context.Context, action backend.Action) error {
	for _, f := range dataframe.Walk(action.Frames()...) {
		scan, ok := f.Node.(dataframe.Scan)
		if !ok || scan.Table.Reading.Rejects == nil || scan.Table.Reading.OnlyRejects {
			continue
		}
		sink := cmp.Or(scan.Table.Reading.Rejects.Options["path"], scan.Table.Reading.Rejects.Options["topic"])
		fate := "This job sends rejects to " + sink
		if action.Query != nil {
			fate = "Only a write sends rejects to " + sink
		}
		if f.Endless {
			if action.Query != nil {
				e.notef("%s leaves out unreadable records. %s", f.Step, fate)
			}
			continue
		}
		n, err := e.countRejects(ctx, f.Step, scan.Table)
		if err != nil {
			return err
		}
		if n > 0 {
			e.notef("Warning: %s leaves out %s. %s", f.Step, count(n, "unreadable record"), fate)
		}
	}
	return nil
}

func (e *Environment) countRejects(ctx context.Context, step dataframe.Step, table dataframe.Table) (int, error) {
	table.Reading.OnlyRejects = true
	frame, err := dataframe.NewFrame(step, dataframe.Scan{Table: table}, table.Reading.Rejects.Columns)
	if err == nil {
		frame, err = frame.Count(step)
	}
	if err != nil {
		return 0, err
	}
	rows, err := e.Collect(ctx, frame)
	if err != nil || len(rows) == 0 {
		return 0, err
	}
	return int(rows[0][0].(int64)), nil
}
