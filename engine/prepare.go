package engine

import (
	"context"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"pfrun/dataframe"
	"pfrun/dataframe/connector"
	"pfrun/engine/backend"
)

// prepare settles the tables that an action reads and writes.
func (e *Environment) prepare(_ context.Context, action backend.Action) (backend.Action, error) {
	frames, err := dataframe.Rewrite(action.Frames(), func(f *dataframe.Frame) (*dataframe.Frame, error) {
		scan, ok := f.Node.(dataframe.Scan)
		if !ok {
			return f, nil
		}
		prepared := *f
		prepared.Node = dataframe.Scan{Table: e.prepareTable(scan.Table)}
		return &prepared, nil
	})
	if err != nil {
		return action, err
	}
	if action.Query != nil {
		action.Query = frames[0]
	}
	action.Writes = slices.Clone(action.Writes)
	for i := range action.Writes {
		action.Writes[i].Frame, action.Writes[i].Table = frames[i], e.prepareTable(action.Writes[i].Table)
	}
	return action, nil
}

func (e *Environment) prepareTable(table dataframe.Table) dataframe.Table {
	e.secrets.AddOptions(table.Options)
	if !connector.IsFiles(table) {
		return table
	}
	table.Options = maps.Clone(table.Options)
	if path := table.Options["path"]; !filepath.IsAbs(path) && !strings.Contains(path, ":/") {
		table.Options["path"] = filepath.Join(e.options.Dir, path)
	}
	if _, set := table.Options["parquet.utc-timezone"]; !set && table.Format == "parquet" {
		table.Options["parquet.utc-timezone"] = "true" // otherwise times shift by the JVM's zone
	}
	return table
}
