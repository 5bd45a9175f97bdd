package files

import (
	"context"
	"slices"
	"strings"

	"pfrun/dataframe"
	"pfrun/dataframe/connector"
)

func (s *source) csvBatches(ctx context.Context) ([]batch, error) {
	layouts, err := s.readLayouts(ctx)
	if err != nil {
		return nil, err
	}
	anyHas := func(name string) bool {
		return slices.ContainsFunc(layouts, func(l csvLayout) bool { return slices.Contains(l.names, name) })
	}
	if s.table.Reading.Header != dataframe.NoHeader {
		s.adoptPartitions(anyHas)
	}
	var batches []batch
	for i, layout := range layouts {
		if layout.names == nil {
			continue
		}
		b, err := s.csvBatch(s.paths[i], layout, anyHas)
		if err != nil {
			return nil, err
		}
		batches = gather(batches, b)
	}
	if len(batches) == 0 && (!s.listed || s.streaming) {
		return []batch{s.unseenCSV()}, nil
	}
	return batches, s.allowUntidyRows(ctx, batches)
}

func (s *source) csvBatch(path string, layout csvLayout, anyHas func(string) bool) (batch, error) {
	names, declared := layout.names, s.dataFields()
	if !layout.Header {
		if len(names) != len(declared) {
			return batch{}, dataframe.ValueErrorf("%s has %d columns, but the schema has %d; without a header they go by position", path, len(names), len(declared))
		}
		names = declared.Names()
	}
	b := batch{
		FileSet: dataframe.FileSet{Paths: []string{path}, CSV: layout.CSVDialect}, raw: textColumns(names),
		options: map[string]string{s.formatKey(delimiterOption): layout.Delimiter},
	}
	if b.held = b.raw; s.Embedded {
		b.Compression = compressionOf(path)
	} else {
		b.headings, b.unseenHeader = layout.headings, s.endless
	}
	if err := checkCase(declared, b.raw, path); err != nil || !layout.Header {
		return b, err
	}
	header := layout.headings[len(layout.headings)-1]
	b.spaced = len(header) > 1 && !slices.ContainsFunc(header[1:], func(cell string) bool { return !strings.HasPrefix(cell, " ") })
	return b, s.checkHeader(path, header, layout, anyHas)
}

func (s *source) checkHeader(path string, header []string, layout csvLayout, anyHas func(string) bool) error {
	namesSome := s.declaredIn(header) > 0
	for _, field := range s.dataFields() {
		switch i := slices.Index(layout.names, field.Name); {
		case i < 0 && !namesSome:
			return dataframe.ValueErrorf("the header of %s names no column of the schema: it reads %s; if the file has no header, pass header: false",
				path, dataframe.Brief(strings.Join(header, layout.Delimiter)))
		case i < 0 && !anyHas(field.Name):
			return dataframe.ValueErrorf("%s has no column %q; %s", path, field.Name, dataframe.Suggest(field.Name, layout.names))
		case i >= 0 && header[i] != "" && slices.Contains(header[i+1:], header[i]):
			return dataframe.ValueErrorf("%s has two columns named %q; rename one", path, field.Name)
		}
	}
	return nil
}

func textColumns(names []string) dataframe.Schema {
	schema := make(dataframe.Schema, len(names))
	for i, name := range names {
		schema[i] = dataframe.Field{Name: name, Type: dataframe.String.Type()}
	}
	return schema
}

// unseenCSV reads records that pfrun cannot look at, whose cells must then be in the schema's order.
func (s *source) unseenCSV() batch {
	b := batch{raw: s.dataFields()}
	for i, field := range b.raw {
		if !s.readAsDeclared(field.Name) && !field.Type.Is(dataframe.Nested) {
			b.raw[i].Type = dataframe.String.Type()
		}
	}
	if connector.IsFiles(s.table) && s.table.Reading.Header != dataframe.NoHeader {
		b.headings, b.unseenHeader = [][]string{b.raw.Names()}, true
	}
	b.held = b.raw
	return b
}

// cell converts a CSV column. Its null texts are tested apart, as a conversion repeats its operand.
func (c *scan) cell(field dataframe.Field) *dataframe.Term {
	cell := c.rawColumn(field.Name)
	if c.spaced {
		cell = c.call("read_unspaced", cell)
	}
	term := c.convert(plain(cell, field.Name), field.Type)
	if nulls := c.source.table.Reading.NullValues; len(nulls) > 0 {
		differs := make([]*dataframe.Term, len(nulls))
		for i, spelling := range nulls {
			differs[i] = c.call("ne", cell, text(spelling))
		}
		return c.call("read_if", term, c.call("and", differs...), null(term.Type))
	}
	return term
}
