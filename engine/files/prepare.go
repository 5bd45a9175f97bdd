package files

import (
	"context"
	"slices"

	"pfrun/dataframe"
	"pfrun/engine/backend"
)

// Prepare checks an action's files, and rewrites its readers and writers for the engine that will run it.
// Each reader becomes raw scans with conversions above them.
func Prepare(ctx context.Context, action backend.Action, target Target) (backend.Action, error) {
	frames, err := dataframe.Rewrite(action.Frames(), refuseLateRows)
	if err != nil {
		return action, err
	}
	var rejects []dataframe.Write
	frames, err = dataframe.Rewrite(frames, func(f *dataframe.Frame) (*dataframe.Frame, error) {
		scan, isScan := f.Node.(dataframe.Scan)
		if !isScan {
			return f, nil
		}
		s := &source{Target: target, frame: f, table: scan.Table, zone: action.Zone, endless: f.Endless, streaming: action.Streaming && !target.Embedded}
		if s.table.Reading.Rejects == nil {
			rewritten, err := s.rewrite(ctx)
			return rewritten, blame(f.Step, err)
		}
		rows, unreadable, err := s.sift(ctx)
		rejects = append(rejects, dataframe.Write{Step: f.Step, Frame: unreadable, Table: *s.table.Reading.Rejects})
		return rows, blame(f.Step, err)
	})
	if err != nil {
		return action, err
	}
	if action.Query != nil {
		action.Query = frames[0]
		return action, nil
	}
	writes := slices.Concat(action.Writes, rejects)
	for i := range writes {
		if i < len(frames) {
			writes[i].Frame = frames[i]
		}
		if err := target.prepareWrite(ctx, &writes[i]); err != nil {
			return action, blame(writes[i].Step, err)
		}
	}
	action.Writes = writes
	return action, nil
}
