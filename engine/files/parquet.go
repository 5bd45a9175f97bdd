package files

import (
	"context"
	"fmt"
	"slices"

	"github.com/parquet-go/parquet-go/format"

	"pfrun/dataframe"
)

// Fraction digits of a second.
const (
	milliDigits = 3
	microDigits = 6
	nanoDigits  = 9
)

// parquetBatches groups files by the types that they hold, as neither engine converts while it reads.
func (s *source) parquetBatches(ctx context.Context) ([]batch, error) {
	if len(s.paths) == 0 {
		fields := s.dataFields()
		return []batch{{raw: fields, held: fields}}, nil
	}
	footers, err := inspectEach(ctx, s.paths, readFooter)
	if err != nil {
		return nil, err
	}
	s.adoptPartitions(func(name string) bool {
		return slices.ContainsFunc(footers, func(f *footer) bool { return find(f.columns, name) != nil })
	})
	var batches []batch
	for _, f := range footers {
		if f.rows == 0 && !s.endless {
			continue
		}
		b, err := s.parquetBatch(f)
		if err != nil {
			return nil, err
		}
		batches = gather(batches, b)
	}
	return batches, nil
}

func (s *source) parquetBatch(f *footer) (batch, error) {
	if s.Embedded && differOnlyInCase(f.columns) {
		return batch{}, needsFlink("a Parquet file with names that differ only in case")
	}
	b := batch{FileSet: dataframe.FileSet{Paths: []string{f.path}}}
	if err := checkCase(s.dataFields(), schemaOf(f.columns), f.path); err != nil {
		return batch{}, err
	}
	var wanted []*column
	for _, field := range s.dataFields() {
		if c := find(f.columns, field.Name); c != nil {
			wanted = append(wanted, c)
		}
	}
	if wanted == nil {
		wanted = f.columns[:min(1, len(f.columns))] // the rows still have to be counted
	}
	for _, c := range wanted {
		raw, err := s.rawType(c, outermost)
		if err != nil {
			return batch{}, fmt.Errorf("column %q of %s: %w", c.name, f.path, err)
		}
		b.raw = append(b.raw, dataframe.Field{Name: c.name, Type: raw})
	}
	b.held = schemaOf(wanted)
	return b, nil
}

// nesting says what a value lies in.
type nesting uint8

const (
	outermost nesting = iota
	inStruct
	inCollection
)

// rawType returns what the engine must declare to read a column unharmed.
func (s *source) rawType(c *column, within nesting) (dataframe.Type, error) {
	if c.parts == nil {
		return s.rawLeaf(c, within)
	}
	inner := inCollection
	if c.held.Is(dataframe.Row) {
		inner = max(within, inStruct)
	}
	parts := schemaOf(c.parts)
	for i, part := range c.parts {
		var err error
		if parts[i].Type, err = s.rawType(part, inner); err != nil {
			return dataframe.Type{}, err
		}
	}
	switch c.held.Kind {
	case dataframe.Array:
		return dataframe.ArrayOf(parts[0].Type), nil
	case dataframe.Map:
		return dataframe.MapOf(parts[0].Type, parts[1].Type), nil
	}
	return dataframe.RowOf(parts), nil
}

func (s *source) rawLeaf(c *column, within nesting) (dataframe.Type, error) {
	switch {
	case c.held.Kind == 0:
		return dataframe.Type{}, dataframe.ValueErrorf("pf has no type for its values")
	case c.held.Is(dataframe.Null):
		return dataframe.Int32.Type(), nil
	case s.Embedded && c.held.Is(dataframe.Time) && c.held.Precision > microDigits:
		return dataframe.Type{}, needsFlink("a Parquet time of nanoseconds")
	case s.Embedded:
		return c.held, nil
	case c.beyondFlink != "":
		return dataframe.Type{}, dataframe.ValueErrorf("Flink cannot read %s; write the file again without", c.beyondFlink)
	}
	raw := s.rawLeafOnFlink(c, within)
	if within == inCollection && (c.unsigned || raw.Is(dataframe.Int64) && c.held.Is(dataframe.Temporal)) {
		return raw, dataframe.ValueErrorf("Flink cannot read this file's %s values inside a list or map; write times as INT96, and integers as signed", c.held)
	}
	return raw, nil
}

func (s *source) rawLeafOnFlink(c *column, within nesting) dataframe.Type {
	const leastDigitsOfBytes, leastDigitsOfInt64 = 19, 10 // Flink tells a decimal's storage from its precision
	isInt64 := c.physical == format.Int64
	// Flink's reader fails on a nested INT64 time, and on a fraction of a millisecond before 1970.
	readsTime := within == outermost && (c.held.Precision == milliDigits || c.notNegative && !s.endless)
	switch {
	case isInt64 && (c.unsigned || c.held.Is(dataframe.Time) || c.held.Is(dataframe.Timestamps) && !readsTime):
		return dataframe.Int64.Type()
	case c.unsigned:
		return dataframe.Int32.Type()
	case c.physical == format.Int96:
		return c.held.Kind.WithPrecision(nanoDigits)
	case c.held.Is(dataframe.Decimal) && isInt64:
		return dataframe.DecimalOf(max(c.held.Precision, leastDigitsOfInt64), c.held.Scale)
	case c.held.Is(dataframe.Decimal) && c.physical != format.Int32:
		return dataframe.DecimalOf(max(c.held.Precision, leastDigitsOfBytes), c.held.Scale)
	}
	return c.held
}

// asInstants declares LTZ where the file has times without a zone and the script wants instants.
// They are then taken as UTC, which is how Flink writes instants.
func asInstants(raw, to dataframe.Type) dataframe.Type {
	switch {
	case raw.Is(dataframe.Timestamp) && to.Is(dataframe.TimestampLTZ):
		raw.Kind = to.Kind
	case raw.Kind == to.Kind && raw.Elem != nil:
		raw.Elem = new(asInstants(*raw.Elem, *to.Elem))
	case raw.Is(dataframe.Row):
		raw.Fields = slices.Clone(raw.Fields)
		for i, field := range raw.Fields {
			if at := to.Fields.Index(field.Name); at >= 0 {
				raw.Fields[i].Type = asInstants(field.Type, to.Fields[at].Type)
			}
		}
	}
	return raw
}
