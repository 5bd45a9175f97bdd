package files

import (
	"context"
	"fmt"
	"slices"

	"pfrun/dataframe"
	"pfrun/dataframe/connector"
)

// Infer gives a table that has no columns those of its local files, partitions included.
func Infer(ctx context.Context, table dataframe.Table, target Target) (dataframe.Table, error) {
	// Any format that either engine reads will do here.
	target.Embedded, target.Offline = false, false
	s := &source{Target: target, table: table}
	root, local, err := s.locate(ctx, table.Options[pathOption])
	if err != nil {
		return table, err
	}
	if !local {
		return table, dataframe.ValueErrorf("a schema can be inferred only from files that pfrun itself can read; declare the schema of %s", root)
	}
	if s.paths, err = list(root, table.Options[patternOption], true); err != nil {
		return table, err
	}
	if table.Columns, err = s.inferColumns(ctx); err != nil {
		return table, blame(dataframe.Step{}, err)
	}
	if len(table.Columns) == 0 {
		return table, dataframe.ValueErrorf("%s has no rows to infer columns from; declare a schema", root)
	}
	addPartitions(&table, root, s.paths)
	if w := table.Watermark; w != nil {
		if i := table.Columns.Index(w.Column); i >= 0 && table.Columns[i].Type.Is(dataframe.Timestamps) {
			table.Columns[i].Type.Precision = milliDigits // the most that an event time can have
		}
	}
	return table, connector.CheckColumns(table)
}

func (s *source) inferColumns(ctx context.Context) (dataframe.Schema, error) {
	if s.table.Format == "parquet" {
		return inferParquet(ctx, s.paths)
	}
	m := newSampler()
	survey := func(path string) (*shape, error) { return s.surveyJSON(ctx, path, m) }
	if s.table.Format == "csv" {
		layouts, err := s.readLayouts(ctx)
		if err != nil {
			return nil, err
		}
		survey = func(path string) (*shape, error) {
			return s.surveyCSV(ctx, path, layouts[slices.Index(s.paths, path)], m)
		}
	}
	shapes, err := inspectEach(ctx, s.paths, survey)
	record := &shape{}
	record.merge(shapes...)
	return record.schema(), err
}

// inferParquet returns every column that any file has, in a type that holds the values of all.
func inferParquet(ctx context.Context, paths []string) (dataframe.Schema, error) {
	footers, err := inspectEach(ctx, paths, readFooter)
	if hasRows := func(f *footer) bool { return f.rows > 0 }; slices.ContainsFunc(footers, hasRows) {
		footers = slices.DeleteFunc(footers, func(f *footer) bool { return !hasRows(f) })
	}
	var schema dataframe.Schema
	for _, f := range footers {
		if schema, err = mergeFields(schema, schemaOf(f.columns)); err != nil {
			return nil, fmt.Errorf("%s differs from the files before it, so declare a schema: %w", f.path, err)
		}
	}
	for i, field := range schema {
		unknown := false
		schema[i].Type = field.Type.MapLeaves(func(leaf dataframe.Type) dataframe.Type {
			if unknown = unknown || leaf.Kind == 0; leaf.Is(dataframe.Null) {
				return dataframe.String.Type()
			}
			return leaf
		})
		if unknown {
			return nil, dataframe.ValueErrorf("pf has no type for the column %q of %s; declare a schema without it", field.Name, paths[0])
		}
	}
	return schema, err
}

func mergeFields(known, added dataframe.Schema) (dataframe.Schema, error) {
	known = slices.Clone(known)
	for _, field := range added {
		i := known.Index(field.Name)
		if i < 0 {
			known = append(known, field)
			continue
		}
		if known[i].Type.Is(dataframe.Row) && field.Type.Is(dataframe.Row) {
			var err error
			if known[i].Type.Fields, err = mergeFields(known[i].Type.Fields, field.Type.Fields); err != nil {
				return nil, err
			}
			continue
		}
		common, ok := dataframe.Common(known[i].Type, field.Type)
		if !ok {
			return nil, dataframe.ValueErrorf("%q is %s in one and %s in another", field.Name, known[i].Type, field.Type)
		}
		known[i].Type = common
	}
	return known, nil
}

// addPartitions adds a column for each key of the directories that the files themselves lack.
func addPartitions(table *dataframe.Table, root string, paths []string) {
	record, m := &shape{}, newSampler()
	for _, path := range paths {
		for _, p := range partitionsOf(root, path) {
			if column := record.field(p.key); p.value != nullPartition && p.value != flinkNullPartition {
				m.addCell(column, unescape(p.value))
			}
		}
	}
	for _, key := range sharedKeys(root, paths) {
		if table.Columns.Index(key) >= 0 {
			continue
		}
		table.Columns = append(table.Columns, dataframe.Field{Name: key, Type: record.fields[key].inferred()})
		if !slices.Contains(table.PartitionBy, key) {
			table.PartitionBy = append(slices.Clip(table.PartitionBy), key)
		}
	}
}
