package engine

import (
	"context"
	"slices"

	"pfrun/dataframe"
	"pfrun/engine/backend"
	"pfrun/engine/flink"
)

// withShadows gives a constant watermark to the bounded tables that a streaming action reads in SQL text or through views.
// Under their own, Flink would drop most rows as late, since it reads files in no order.
func (e *Environment) withShadows(ctx context.Context, action backend.Action, opaque []*dataframe.Frame) (backend.Action, error) {
	opaque = slices.DeleteFunc(slices.Clone(opaque), func(f *dataframe.Frame) bool {
		scan, ok := f.Node.(dataframe.Scan)
		return ok && (scan.Table.Path == nil || scan.Table.Watermark != nil) // neither is a view
	})
	paths, err := e.flink.WatermarkedTables(ctx, action, opaque)
	if err != nil {
		return action, err
	}
	action.Shadows = nil
	for _, path := range paths {
		shadow, err := e.shadowOf(ctx, action, path)
		if err != nil {
			return action, err
		}
		if shadow != nil {
			action.Shadows = append(action.Shadows, *shadow)
		}
	}
	return action, nil
}

// shadowOf returns nil for a table that must keep its watermark.
func (e *Environment) shadowOf(ctx context.Context, action backend.Action, path []string) (*dataframe.Table, error) {
	columns, err := e.flink.Describe(ctx, dataframe.QuotePath(path...))
	if err != nil {
		return nil, err
	}
	own, err := e.ownWatermark(ctx, path, columns)
	if own == nil {
		return nil, err
	}
	table := dataframe.Table{Path: path, Columns: flink.Fields(columns), Derived: flink.Derived(columns)}
	whole, err := dataframe.NewFrame(dataframe.Step{}, dataframe.Scan{Table: table}, table.Columns)
	if err != nil {
		return nil, err
	}
	needs, _, err := e.flink.Probe(ctx, backend.Action{Query: whole, Config: action.Config, Zone: action.Zone}, []*dataframe.Frame{whole})
	if err != nil || needs[whole] == flink.NeverEnds {
		return nil, err
	}
	table.Watermark = dataframe.ConstantWatermark(table.Columns[table.Columns.Index(own.Column)])
	return &table, nil
}
