package dataframe

import (
	"fmt"
	"math/big"
	"slices"
	"time"
)

// Range is the node that counts.
type Range struct{ Start, Step, Count int64 }

// MaxRangeCount is the most rows that range() gives.
const MaxRangeCount = 1_000_000_000_000

// NewRange returns a frame whose column id runs from start up to, but not including, end.
func NewRange(step Step, start, end, by int64) (*Frame, error) {
	if by == 0 {
		return nil, ValueErrorf("%s(): step cannot be 0", step.Name)
	}
	count, rest := new(big.Int).Sub(big.NewInt(end), big.NewInt(start)), new(big.Int)
	if count.QuoRem(count, big.NewInt(by), rest); rest.Sign() == big.NewInt(by).Sign() {
		count.Add(count, big.NewInt(1))
	}
	if count.Cmp(big.NewInt(MaxRangeCount)) > 0 {
		return nil, ValueErrorf("%s() can give at most %d rows, not %s", step.Name, MaxRangeCount, count)
	}
	if count.Sign() < 0 {
		count.SetInt64(0)
	}
	return NewFrame(step, Range{Start: start, Step: by, Count: count.Int64()}, Schema{{Name: "id", Type: Int64.Type()}})
}

// FromColumns makes a frame of lists of values. The schema, if not nil, chooses among them.
func FromColumns(step Step, data RowValue, schema Schema) (*Frame, error) {
	if schema == nil {
		schema = mapSlice(data.Names, func(name string) Field { return Field{Name: name} })
	}
	var rows [][]Value
	for c, field := range schema {
		at := slices.Index(data.Names, field.Name)
		if at < 0 {
			return nil, ValueErrorf("the data has no column %q; %s", field.Name, Suggest(field.Name, data.Names))
		}
		values, ok := data.Values[at].([]Value)
		if !ok {
			return nil, TypeErrorf("column %q must be an array, not %s", field.Name, Brief(data.Values[at]))
		}
		if c == 0 {
			rows = mapSlice(values, func(Value) []Value { return make([]Value, len(schema)) })
		}
		if len(values) != len(rows) {
			return nil, ValueErrorf("column %q has %d values, but %q has %d", field.Name, len(values), schema[0].Name, len(rows))
		}
		for r, value := range values {
			rows[r][c] = value
		}
	}
	return FromRows(step, rows, schema)
}

// WithEventTime returns in-memory rows with a column as their event time, cut to milliseconds.
// They are all there from the start, so none is late, whatever the watermark's delay.
func (f *Frame) WithEventTime(name string) (*Frame, error) {
	c, err := f.Schema.Find(name)
	if err != nil {
		return nil, fmt.Errorf("watermark names an %w", err)
	}
	schema := slices.Clone(f.Schema)
	if !schema[c].Type.Is(Timestamps) {
		return nil, ValueErrorf("the watermark column %q is %s; give Dates, or declare it as pf.DataType.timestamp(3)", name, schema[c].Type)
	}
	schema[c].Type.Precision, schema[c].EventTime = 3, true
	records, _ := f.Node.(Records)
	rows := mapSlice(records.Rows, slices.Clone)
	for r, row := range rows {
		switch at := row[c].(type) {
		case time.Time:
			row[c] = at.Truncate(time.Millisecond)
		case WallClock:
			row[c] = WallClock{at.Truncate(time.Millisecond)}
		default:
			return nil, ValueErrorf("record %d has no %q, which is its event time", r, name)
		}
	}
	return NewFrame(f.Step, Records{rows}, schema)
}
