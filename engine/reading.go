package engine

import (
	"context"
	"slices"

	"pfrun/dataframe"
	"pfrun/dataframe/connector"
	"pfrun/dataframe/sqltext"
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

// typedTable gives every column of a table its type. Only SQL text beyond an ordinary watermark needs Flink.
func (e *Environment) typedTable(ctx context.Context, table dataframe.Table) (dataframe.Table, error) {
	var err error
	if table.Columns == nil {
		if table, err = files.Infer(ctx, table, e.fileTarget(false)); err != nil {
			return table, err
		}
	}
	if err := e.typeComputed(ctx, table); err != nil {
		return table, err
	}
	return table, e.checkWatermark(ctx, table)
}

func (e *Environment) typeComputed(ctx context.Context, table dataframe.Table) error {
	if len(table.Computed) == 0 {
		return nil
	}
	texts := make([]string, len(table.Computed))
	for i, computed := range table.Computed {
		texts[i] = computed.SQL
	}
	types, err := e.Resolver(ctx).ExpressionTypes(table.Columns, texts)
	if err != nil {
		return err
	}
	for i, t := range types {
		table.Computed[i].Type = t
		if tokens := sqltext.Split(texts[i]); tokens.Accept("PROCTIME", "(", ")") && len(tokens) == 0 {
			table.Computed[i].Role = dataframe.ProcessingTime
		}
	}
	return connector.CheckColumns(table)
}

func (e *Environment) checkWatermark(ctx context.Context, table dataframe.Table) error {
	if table.Watermark == nil {
		return nil
	}
	// SOURCE_WATERMARK() is valid only in a watermark, so it cannot be typed by itself.
	if _, ordinary := table.Watermark.Delay(); ordinary || sqltext.Split(table.Watermark.SQL).At(0).Is("SOURCE_WATERMARK") {
		return nil
	}
	columns := slices.Clone(table.Columns)
	for _, computed := range table.Computed {
		columns = append(columns, computed.Field)
	}
	types, err := e.Resolver(ctx).ExpressionTypes(columns, []string{table.Watermark.SQL})
	if err == nil && !types[0].Is(dataframe.Timestamps) {
		return dataframe.ValueErrorf("the watermark must be a timestamp, but %q is %s", table.Watermark.SQL, types[0].Nullable())
	}
	return err
}
