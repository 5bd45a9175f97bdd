//go:build cgo

package duck

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"
	"unsafe"

	capi "github.com/duckdb/duckdb-go-bindings"

	"pfrun/dataframe"
)

// Append adds rows to a temporary table. Each value must fit its column. A wall clock is taken in the zone.
func (c *Conn) Append(ctx context.Context, table string, rows [][]dataframe.Value, zone *time.Location) error {
	var appender capi.Appender
	defer capi.AppenderDestroy(&appender)
	if capi.AppenderCreateExt(c.handle, "temp", "main", table, &appender) == capi.StateError {
		return appendFailure(appender)
	}
	types := make([]capi.LogicalType, capi.AppenderColumnCount(appender))
	for i := range types {
		types[i] = capi.AppenderColumnType(appender, capi.IdxT(i))
		defer capi.DestroyLogicalType(&types[i])
	}
	chunk := capi.CreateDataChunk(types)
	defer capi.DestroyDataChunk(&chunk)
	for batch := range slices.Chunk(rows, int(capi.VectorSize())) {
		if ctx.Err() != nil {
			return context.Cause(ctx)
		}
		if err := (encoder{zone}).chunk(chunk, batch); err != nil {
			return err
		}
		if capi.AppendDataChunk(appender, chunk) == capi.StateError {
			return appendFailure(appender)
		}
	}
	if capi.AppenderFlush(appender) == capi.StateError {
		return appendFailure(appender)
	}
	return nil
}

func appendFailure(appender capi.Appender) error {
	data := capi.AppenderErrorData(appender)
	defer capi.DestroyErrorData(&data)
	return errors.New(capi.ErrorDataMessage(data))
}

type encoder struct{ zone *time.Location }

// A writer sets the i-th cell of a vector to a value that is not NULL.
type writer func(i int, v dataframe.Value)

func (e encoder) chunk(chunk capi.DataChunk, rows [][]dataframe.Value) error {
	capi.DataChunkReset(chunk)
	values := make([]dataframe.Value, len(rows))
	for column := range capi.DataChunkGetColumnCount(chunk) {
		for i, row := range rows {
			values[i] = row[column]
		}
		if err := e.fill(capi.DataChunkGetVector(chunk, column), values); err != nil {
			return err
		}
	}
	capi.DataChunkSetSize(chunk, capi.IdxT(len(rows)))
	return nil
}

func (e encoder) fill(vector capi.Vector, values []dataframe.Value) error {
	markNulls(vector, values)
	s := storageOf(vector)
	switch s.id {
	case capi.TypeList, capi.TypeMap:
		return e.fillList(vector, values)
	case capi.TypeStruct:
		return e.fillStruct(vector, len(s.fields), values)
	}
	write := e.scalarWriter(vector, s)
	if write == nil {
		return fmt.Errorf("cannot fill a column of DuckDB's type number %d", s.id)
	}
	for i, v := range values {
		if v != nil {
			write(i, v)
		}
	}
	return nil
}

func markNulls(vector capi.Vector, values []dataframe.Value) {
	var validity unsafe.Pointer
	for i, v := range values {
		if v != nil {
			continue
		}
		if validity == nil {
			capi.VectorEnsureValidityWritable(vector)
			validity = capi.VectorGetValidity(vector)
		}
		*cell[uint64](validity, i/64) &^= 1 << (i % 64)
	}
}

// fillList also fills maps, which DuckDB holds as lists of pairs.
func (e encoder) fillList(vector capi.Vector, lists []dataframe.Value) error {
	data := capi.VectorGetData(vector)
	var elements []dataframe.Value
	for i, list := range lists {
		start := len(elements)
		switch list := list.(type) {
		case []dataframe.Value:
			elements = append(elements, list...)
		case dataframe.MapValue:
			for _, entry := range list {
				elements = append(elements, dataframe.RowValue{Values: []dataframe.Value{entry.Key, entry.Value}})
			}
		}
		*cell[listEntry](data, i) = listEntry{offset: uint64(start), length: uint64(len(elements) - start)}
	}
	size := capi.IdxT(len(elements))
	if capi.ListVectorReserve(vector, size) == capi.StateError || capi.ListVectorSetSize(vector, size) == capi.StateError {
		return fmt.Errorf("no memory for %d array elements", size)
	}
	return e.fill(capi.ListVectorGetChild(vector), elements)
}

func (e encoder) fillStruct(vector capi.Vector, width int, rows []dataframe.Value) error {
	values := make([]dataframe.Value, len(rows))
	for field := range width {
		for i, row := range rows {
			if row != nil {
				values[i] = row.(dataframe.RowValue).Values[field]
			}
		}
		if err := e.fill(capi.StructVectorGetChild(vector, capi.IdxT(field)), values); err != nil {
			return err
		}
	}
	return nil
}

func (e encoder) scalarWriter(vector capi.Vector, s storage) writer {
	data := capi.VectorGetData(vector)
	switch s.id {
	case capi.TypeBoolean:
		return storing(data, func(v bool) bool { return v })
	case capi.TypeFloat:
		return storing(data, func(v float64) float32 { return float32(v) })
	case capi.TypeDouble:
		return storing(data, func(v float64) float64 { return v })
	case capi.TypeVarchar:
		return func(i int, v dataframe.Value) {
			s := v.(string)
			capi.UnsafeVectorAssignStringElementLen(vector, capi.IdxT(i), unsafe.Slice(unsafe.StringData(s), len(s)))
		}
	case capi.TypeBlob:
		return func(i int, v dataframe.Value) {
			capi.UnsafeVectorAssignStringElementLen(vector, capi.IdxT(i), v.([]byte))
		}
	case capi.TypeDecimal:
		if s.digits == capi.TypeHugeInt {
			return storing(data, func(v dataframe.DecimalValue) hugeint { return hugeintOf(v.Shift(s.scale).BigInt()) })
		}
		return integerWriter(data, s.digits, func(v dataframe.DecimalValue) int64 { return v.Shift(s.scale).IntPart() })
	case capi.TypeDate:
		return storing(data, func(v dataframe.DateValue) int32 { return int32(v) })
	case capi.TypeTime:
		return storing(data, func(v dataframe.TimeValue) int64 { return time.Duration(v).Microseconds() })
	case capi.TypeTimestamp, capi.TypeTimestampTZ:
		return storing(data, func(v dataframe.Value) int64 { return e.instant(v).UnixMicro() })
	case capi.TypeTimestampNS, capi.TypeTimestampTZNS:
		return storing(data, func(v dataframe.Value) int64 { return e.instant(v).UnixNano() })
	case capi.TypeInterval:
		return storing(data, func(v dataframe.IntervalValue) interval {
			return interval{months: int32(v.Months), micros: v.Millis * 1000}
		})
	}
	return integerWriter(data, s.id, func(v int64) int64 { return v })
}

func (e encoder) instant(v dataframe.Value) time.Time {
	if wall, ok := v.(dataframe.WallClock); ok {
		return wall.In(e.zone)
	}
	return v.(time.Time)
}

func integerWriter[V any](data unsafe.Pointer, id capi.Type, integer func(V) int64) writer {
	switch id {
	case capi.TypeTinyInt:
		return storing(data, func(v V) int8 { return int8(integer(v)) })
	case capi.TypeSmallInt:
		return storing(data, func(v V) int16 { return int16(integer(v)) })
	case capi.TypeInteger:
		return storing(data, func(v V) int32 { return int32(integer(v)) })
	case capi.TypeBigInt:
		return storing(data, integer)
	}
	return nil
}

func storing[V, Cell any](data unsafe.Pointer, convert func(V) Cell) writer {
	return func(i int, v dataframe.Value) { *cell[Cell](data, i) = convert(v.(V)) }
}
