package engine

import (
	"context"

	"pfrun/dataframe"
	"pfrun/engine/backend"
	"pfrun/engine/embedded"
	"pfrun/engine/files"
)

// prepare settles the tables that an action reads and writes, for Flink.
func (e *Environment) prepare(ctx context.Context, action backend.Action) (backend.Action, error) {
	return e.prepareFor(ctx, action, e.fileTarget(false))
}

func (e *Environment) prepareFor(ctx context.Context, action backend.Action, target files.Target) (backend.Action, error) {
	for _, f := range dataframe.Walk(action.Frames()...) {
		if scan, ok := f.Node.(dataframe.Scan); ok {
			e.secrets.AddOptions(scan.Table.Options)
		}
	}
	for _, write := range action.Writes {
		e.secrets.AddOptions(write.Table.Options)
	}
	action, err := files.Prepare(ctx, action, target)
	if err != nil {
		return action, err
	}
	return action, files.RefuseOverlaps(action.Writes)
}

// fileTarget says how an engine reaches files.
func (e *Environment) fileTarget(isEmbedded bool) files.Target {
	target := files.Target{Embedded: isEmbedded, Dir: e.options.Dir, Offline: e.options.Compile != nil}
	if embedded.Available {
		target.DuckDB = e.embedded
	}
	if !isEmbedded && e.options.Gateway.URL != "" {
		target.Gateway = e.options.Gateway.URL
		target.SharesFiles = func(ctx context.Context) (bool, error) { return e.probe.SharesFiles(ctx, e.flink) }
	}
	return target
}
