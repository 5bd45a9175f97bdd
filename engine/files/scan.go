package files

import (
	"fmt"
	"maps"
	"slices"

	"pfrun/dataframe"
	"pfrun/dataframe/connector"
)

// scan builds the raw table of one batch, and the terms over it that give the declared columns.
type scan struct {
	*source
	converter
	batch
	// table is the raw one, as the engine reads it.
	table dataframe.Table
	path  *dataframe.Term
	// keepsEmptyCells means that the engine gives empty text for what is to be NULL.
	keepsEmptyCells bool
	// conditions are what a raw row must meet to be a row of data.
	conditions []*dataframe.Term
	// values has a term for each declared column, and then for each computed one.
	values []*dataframe.Term
}

func (s *source) scan(b batch) (*dataframe.Frame, error) {
	c := &scan{source: s, batch: b, converter: converter{
		embedded: s.Embedded, lenient: s.lenient(), standard: s.formatOption(standardOption), epochUnit: s.table.Reading.EpochUnit,
	}}
	c.declare()
	notHeading := c.skipHeadings()
	for _, field := range s.table.Columns {
		term := c.column(field)
		if notHeading != nil && term.Kind == dataframe.CallTerm {
			// A planner may convert before it filters.
			term = c.call("read_if", term, notHeading, null(term.Type))
		}
		if field.Type.NotNull && !s.readAsDeclared(field.Name) {
			term = c.required(term, field.Name, "a value is missing", "; the schema declares it NOT NULL")
		}
		c.values = append(c.values, term)
	}
	c.compute()
	c.markEventTime()
	if c.err != nil {
		return nil, c.err
	}
	return c.frames()
}

// declare describes the raw table: the batch's columns, then partitions and metadata.
func (c *scan) declare() {
	declared := c.source.table
	c.table = dataframe.Table{
		Columns: slices.Clone(c.raw), Format: declared.Format, PrimaryKey: declared.PrimaryKey,
		Options: maps.Clone(declared.Options), Metadata: map[string]string{},
	}
	maps.Copy(c.table.Options, c.options)
	for i, field := range c.table.Columns {
		if at := declared.Columns.Index(field.Name); at >= 0 && declared.Format == "parquet" {
			c.table.Columns[i].Type = asInstants(field.Type, declared.Columns[at].Type)
		}
	}
	for _, field := range declared.Columns {
		if key, ok := declared.Metadata[field.Name]; ok {
			c.addMetadata(field.Name, field.Type, key)
		}
	}
	if !connector.IsFiles(declared) {
		return
	}
	if len(c.Paths) > 0 {
		c.example = c.Paths[0]
	}
	if c.Embedded {
		c.table.Files = &c.FileSet
	} else if len(c.Paths) > 0 && len(c.Paths) < len(c.paths) {
		c.table.Options[patternOption] = exactly(c.Paths)
	}
	c.declarePartitions()
	if len(c.Paths) == 1 && !c.endless {
		c.file = text(" of " + c.example)
	} else {
		c.file = c.call("add", text(" of "), c.filePath())
	}
}

// declarePartitions leaves partitions to Flink where it finds them all, as it can then skip some.
func (c *scan) declarePartitions() {
	keys := c.source.table.PartitionBy
	if c.Embedded || c.endless || len(keys) == 0 || !flinkFindsPartitions(c.root, c.paths, keys) ||
		slices.ContainsFunc(keys, func(key string) bool { return c.raw.Index(key) >= 0 }) {
		return
	}
	c.table.PartitionBy = keys
	c.table.Options[nullPartitionOption] = "__none__" // Flink cannot plan a read of its own null partition
	for _, key := range keys {
		c.table.Columns = append(c.table.Columns, dataframe.Field{Name: key, Type: dataframe.String.Type()})
	}
}

func (c *scan) addMetadata(name string, t dataframe.Type, key string) *dataframe.Term {
	c.table.Columns, c.table.Metadata[name] = append(c.table.Columns, dataframe.Field{Name: name, Type: t}), key
	return c.table.Columns.Column(len(c.table.Columns) - 1)
}

func (c *scan) filePath() *dataframe.Term {
	if c.path == nil {
		c.path = c.addMetadata(c.unusedName("pf_file"), dataframe.String.Type(), dataframe.FilePathKey)
	}
	return c.path
}

func (c *scan) rawColumn(name string) *dataframe.Term {
	column := c.table.Columns.Column(c.table.Columns.Index(name))
	if c.keepsEmptyCells && column.Column < len(c.raw) {
		return c.call("read_if", column, c.call("ne", column, text("")), null(column.Type))
	}
	return column
}

// column returns the converted value of a declared column.
func (c *scan) column(field dataframe.Field) *dataframe.Term {
	name := field.Name
	_, isMetadata := c.source.table.Metadata[name]
	switch held := c.held.Index(name); {
	case isMetadata || c.readAsDeclared(name):
		return c.rawColumn(name)
	case slices.Contains(c.source.table.PartitionBy, name):
		return c.partition(field)
	case held < 0:
		return null(field.Type)
	case c.table.Format == "csv":
		return c.cell(field)
	default:
		return c.spelledRight(name, c.convert(value{c.rawColumn(name), c.held[held].Type, name}, field.Type))
	}
}

// spelledRight fails on a record that has a column only under another spelling.
func (c *scan) spelledRight(name string, term *dataframe.Term) *dataframe.Term {
	others := c.misspellings[name]
	if len(others) == 0 {
		return term
	}
	absent := make([]*dataframe.Term, len(others))
	message := null(dataframe.String.Type())
	for i, other := range others {
		absent[i] = c.call("is_null", c.rawColumn(other))
		message = c.call("read_if", message, absent[i], text(fmt.Sprintf("the schema declares %q, but a record has %q; did you mean that?", name, other)))
	}
	return c.call("read_checked", term, c.call("or", c.call("is_not_null", c.rawColumn(name)), c.call("and", absent...)), message)
}

func (c *scan) partition(field dataframe.Field) *dataframe.Term {
	var directory *dataframe.Term
	if c.table.PartitionBy != nil {
		directory = c.rawColumn(field.Name)
	} else {
		directory = c.call("read_path_part", c.filePath(), text(partitionPattern(field.Name)))
	}
	if c.table.PartitionBy == nil && c.endless { // other files were checked when they were listed
		directory = c.call("read_checked", directory, c.call("is_not_null", directory),
			c.call("add", text(fmt.Sprintf("partition_by names %q, but no directory does in ", field.Name)), c.filePath()))
	}
	args := []*dataframe.Term{directory, text(emptyPartition), text(nullPartition), text(flinkNullPartition)}
	if name := c.source.table.Options[nullPartitionOption]; name != "" {
		args = append(args, text(name))
	}
	// Neither a file's name nor its spelling of times belongs here: they would keep an engine from skipping partitions.
	inPath := converter{embedded: c.Embedded, lenient: c.converter.lenient, epochUnit: c.epochUnit, file: text(" of a directory's name")}
	return c.keep(inPath.convert(plain(c.call("read_partition", args...), field.Name), field.Type), inPath.err)
}

// required fails on a row of data that lacks the value. Under ignore_parse_errors the row is dropped instead.
func (c *scan) required(term *dataframe.Term, name, what, advice string) *dataframe.Term {
	present := c.call("is_not_null", term)
	if c.converter.lenient {
		c.conditions = append(c.conditions, present)
		return term
	}
	if len(c.conditions) > 0 {
		present = c.call("or", present, c.call("read_unless", c.call("and", c.conditions...)))
	}
	return c.call("read_checked", term, present, c.call("add", c.place(what, name), text(advice)))
}

// frames stacks the scan, its filter and its conversions.
func (c *scan) frames() (*dataframe.Frame, error) {
	schema := slices.Clone(c.table.Columns)
	for _, computed := range c.table.Computed {
		schema = append(schema, computed.Field)
	}
	f, err := c.over(dataframe.Scan{Table: c.table}, schema)
	if err == nil && len(c.conditions) > 0 {
		f, err = c.over(dataframe.Filter{Condition: c.call("and", c.conditions...)}, schema, f)
	}
	if err != nil {
		return nil, err
	}
	return c.over(dataframe.Project{Terms: c.values}, c.frame.Schema, f)
}
