package engine

import (
	"context"

	"pfrun/dataframe"
	"pfrun/dataframe/connector"
	"pfrun/engine/files"
)

// Read turns a reader's request into a frame.
func (e *Environment) Read(ctx context.Context, step dataframe.Step, request connector.Request) (*dataframe.Frame, error) {
	e.secrets.AddOptions(request.Table.Options)
	if request.CatalogPath != "" {
		return e.readCatalogTable(ctx, step, request)
	}
	table, err := e.typedTable(ctx, request.Table)
	if err != nil {
		return nil, err
	}
	frame, err := dataframe.Read(step, table)
	if err != nil {
		return nil, err
	}
	if frame.Endless, _ = connector.Endless(table); connector.HoldsChanges(table) {
		frame.UpdatedBy = &frame.Step
	}
	return frame, nil
}

// typedTable gives every column of a table its type.
func (e *Environment) typedTable(ctx context.Context, table dataframe.Table) (dataframe.Table, error) {
	if table.Columns == nil {
		var err error
		if table, err = files.Infer(ctx, table, e.fileTarget(false)); err == nil {
			err = connector.CheckColumns(table)
		}
		if err != nil {
			return table, err
		}
	}
	if len(table.Computed) == 0 {
		return table, nil
	}
	texts := make([]string, len(table.Computed))
	for i, computed := range table.Computed {
		texts[i] = computed.SQL
	}
	types, err := e.Resolver(ctx).ExpressionTypes(table.Columns, texts)
	if err != nil {
		return table, err
	}
	for i, t := range types {
		table.Computed[i].Type = t
	}
	return table, connector.CheckColumns(table)
}
