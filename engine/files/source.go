package files

import (
	"context"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"
	"time"

	"pfrun/dataframe"
	"pfrun/dataframe/connector"
)

// source is one reader's table, on its way to becoming raw scans with conversions.
type source struct {
	Target
	frame              *dataframe.Frame
	table              dataframe.Table
	endless, streaming bool
	zone               *time.Location

	root string
	// listed means that paths holds every file that is there now.
	listed bool
	paths  []string
}

// batch is some files that one scan can read.
type batch struct {
	dataframe.FileSet
	// raw is what the scan declares, and held what those columns mean.
	raw, held dataframe.Schema
	options   map[string]string
	// misspellings lists, for a declared name, raw columns that only a mistake would fill.
	misspellings map[string][]string
	// headings are the rows of a CSV file that are not data, where the engine cannot skip them.
	headings [][]string
	// spaced means that a CSV file has a space after each delimiter.
	spaced bool
	// unseenHeader means that some files' columns are only assumed to be in this order.
	unseenHeader bool
}

// gather adds a batch's files to an earlier one that is read alike.
func gather(batches []batch, b batch) []batch {
	for i, other := range batches {
		if other.Compression == b.Compression && other.Layout == b.Layout && other.CSV == b.CSV && other.spaced == b.spaced &&
			maps.Equal(other.options, b.options) &&
			dataframe.RowOf(other.raw).Equal(dataframe.RowOf(b.raw)) && dataframe.RowOf(other.held).Equal(dataframe.RowOf(b.held)) &&
			slices.EqualFunc(other.headings, b.headings, slices.Equal) {
			batches[i].Paths = append(batches[i].Paths, b.Paths...)
			return batches
		}
	}
	return append(batches, b)
}

// find locates and lists a table's files, if it has any and they are within reach.
func (s *source) find(ctx context.Context) error {
	s.table.Options = maps.Clone(s.table.Options)
	if !connector.IsFiles(s.table) || s.table.Options[pathOption] == "" {
		return nil
	}
	root, local, err := s.locate(ctx, s.table.Options[pathOption])
	if err != nil {
		return err
	}
	s.root, s.table.Options[pathOption] = root, s.pathOption(root, local)
	if !local || s.Offline && !exists(root) {
		return nil
	}
	if s.paths, err = list(root, s.table.Options[patternOption], s.endless); err != nil {
		return err
	}
	s.listed = true
	for _, path := range s.paths {
		switch compression := compressionOf(path); {
		case s.Embedded && compression != "" && compression != "gzip" && compression != "zstd":
			return needsFlink("a ." + compression + " file")
		case !s.Embedded && strings.Contains(path[len(root):], ":"):
			return dataframe.ValueErrorf("Flink cannot list %s, which has a colon in its name; rename it", path)
		}
	}
	return checkPartitions(s.paths, s.table.PartitionBy)
}

// rewrite returns a frame with the reader's columns.
func (s *source) rewrite(ctx context.Context) (*dataframe.Frame, error) {
	if err := checkFormatOptions(s.table); err != nil {
		return nil, err
	}
	if s.Embedded && (s.table.Format == "" || !connector.IsFiles(s.table) || s.endless || len(s.table.Computed) > 0) {
		return nil, needsFlink(s.whatNeedsFlink())
	}
	if err := s.find(ctx); err != nil {
		return nil, err
	}
	if s.listed && len(s.paths) == 0 && !s.endless && !s.streaming {
		return s.over(dataframe.Records{}, s.frame.Schema)
	}
	if s.table.Format == "" {
		if w := s.table.Watermark; w != nil {
			s.table.Watermark = s.watermark(w.Column)
		}
		return s.over(dataframe.Scan{Table: s.table}, s.frame.Schema)
	}
	batches, err := s.batches(ctx)
	if err != nil {
		return nil, err
	}
	return s.scanAll(batches)
}

func (s *source) whatNeedsFlink() string {
	switch {
	case s.endless:
		return "a source that never ends"
	case s.table.Format != "" && connector.IsFiles(s.table):
		return "the SQL text of computed_columns"
	}
	return "a connector"
}

func (s *source) batches(ctx context.Context) ([]batch, error) {
	switch s.table.Format {
	case "parquet":
		return s.parquetBatches(ctx)
	case "csv":
		return s.csvBatches(ctx)
	}
	return s.jsonBatches(ctx)
}

func (s *source) scanAll(batches []batch) (*dataframe.Frame, error) {
	const mostBatches = 100
	switch {
	case len(batches) == 0 && !s.streaming:
		return s.over(dataframe.Records{}, s.frame.Schema)
	case len(batches) == 0: // only a scan has an event time
		batches = []batch{{raw: s.dataFields(), held: s.dataFields()}}
	case len(batches) > 1 && s.endless:
		return nil, dataframe.ValueErrorf("monitored files must all have one layout, but %s differs from %s", batches[1].Paths[0], batches[0].Paths[0])
	case len(batches) > mostBatches:
		return nil, dataframe.ValueErrorf("the files in %s have %d different layouts, and at most %d can be read at once", s.root, len(batches), mostBatches)
	}
	frames := make([]*dataframe.Frame, len(batches))
	for i, b := range batches {
		var err error
		if frames[i], err = s.scan(b); err != nil {
			return nil, err
		}
	}
	if len(frames) == 1 {
		return frames[0], nil
	}
	return s.over(dataframe.SetOperation{Operator: dataframe.UnionAll}, s.frame.Schema, frames...)
}

// over makes a frame for this reader's step.
func (s *source) over(node dataframe.Node, schema dataframe.Schema, inputs ...*dataframe.Frame) (*dataframe.Frame, error) {
	f, err := dataframe.NewFrame(s.frame.Step, node, schema, inputs...)
	if err != nil {
		return nil, err
	}
	f.Traits = s.frame.Traits
	return f, nil
}

// dataFields are the declared columns that records hold, as opposed to paths and metadata.
func (s *source) dataFields() dataframe.Schema {
	var fields dataframe.Schema
	for _, field := range s.table.Columns {
		if _, isMetadata := s.table.Metadata[field.Name]; !isMetadata && !slices.Contains(s.table.PartitionBy, field.Name) {
			if !slices.Contains(s.table.PrimaryKey, field.Name) {
				field.Type = field.Type.MapLeaves(func(leaf dataframe.Type) dataframe.Type { return leaf })
			}
			fields = append(fields, dataframe.Field{Name: field.Name, Type: field.Type})
		}
	}
	return fields
}

// readAsDeclared reports whether a column is part of a key, which Flink must see unconverted.
func (s *source) readAsDeclared(name string) bool {
	return slices.Contains(s.table.PrimaryKey, name) || slices.Contains(strings.Split(s.table.Options["key.fields"], ";"), name)
}

// adoptPartitions reads from the path each declared column that only directories hold.
func (s *source) adoptPartitions(inFiles func(name string) bool) {
	for _, key := range sharedKeys(s.root, s.paths) {
		if s.table.Columns.Index(key) >= 0 && !inFiles(key) && !slices.Contains(s.table.PartitionBy, key) {
			s.table.PartitionBy = append(slices.Clip(s.table.PartitionBy), key)
		}
	}
}

func (s *source) formatKey(name string) string {
	if s.table.Options["value.format"] != "" {
		return "value." + s.table.Format + "." + name
	}
	return s.table.Format + "." + name
}

func (s *source) formatOption(name string) string { return s.table.Options[s.formatKey(name)] }

func (s *source) flag(name string) bool { return strings.EqualFold(s.formatOption(name), "true") }

func (s *source) lenient() bool { return s.flag("ignore-parse-errors") }

func (s *source) isComputed(name string) bool {
	return slices.ContainsFunc(s.table.Computed, func(c dataframe.ComputedColumn) bool { return c.Name == name })
}

func (s *source) unusedName(stem string) string {
	name := stem
	for n := 2; s.frame.Schema.Index(name) >= 0; n++ {
		name = fmt.Sprintf("%s_%d", stem, n)
	}
	return name
}

// exactly is a Java pattern for these paths and no other.
func exactly(paths []string) string {
	quoted := make([]string, len(paths))
	for i, path := range paths {
		quoted[i] = regexp.QuoteMeta(path)
	}
	return strings.Join(quoted, "|")
}
