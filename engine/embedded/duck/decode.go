//go:build cgo

package duck

import (
	"fmt"
	"time"
	"unsafe"

	capi "github.com/duckdb/duckdb-go-bindings"
	"github.com/shopspring/decimal"

	"pfrun/dataframe"
)

// A reader returns the i-th value of a vector.
type reader func(i int) dataframe.Value

func decodeChunk(chunk capi.DataChunk, schema dataframe.Schema) ([][]dataframe.Value, error) {
	rows := make([][]dataframe.Value, capi.DataChunkGetSize(chunk))
	width := int(capi.DataChunkGetColumnCount(chunk))
	cells := make([]dataframe.Value, len(rows)*width)
	for column := range width {
		read, err := newReader(capi.DataChunkGetVector(chunk, capi.IdxT(column)), typeAt(schema, column))
		if err != nil {
			return nil, err
		}
		for i := range rows {
			cells[i*width+column] = read(i)
		}
	}
	for i := range rows {
		rows[i] = cells[i*width : (i+1)*width : (i+1)*width]
	}
	return rows, nil
}

func typeAt(schema dataframe.Schema, i int) *dataframe.Type {
	if i < len(schema) {
		return &schema[i].Type
	}
	return nil
}

// newReader goes by the vector's own type. The declared one, which may be nil, only names struct fields.
func newReader(vector capi.Vector, declared *dataframe.Type) (reader, error) {
	if declared == nil {
		declared = &dataframe.Type{}
	}
	var read reader
	var err error
	switch s := storageOf(vector); s.id {
	case capi.TypeList:
		read, err = listReader(vector, declared)
	case capi.TypeMap:
		read, err = mapReader(vector, declared)
	case capi.TypeStruct:
		read, err = structReader(vector, s.fields, declared.Fields)
	default:
		read, err = scalarReader(capi.VectorGetData(vector), s)
	}
	validity := capi.VectorGetValidity(vector)
	if validity == nil {
		return read, err
	}
	return func(i int) dataframe.Value {
		if *cell[uint64](validity, i/64)&(1<<(i%64)) == 0 {
			return nil
		}
		return read(i)
	}, err
}

func scalarReader(data unsafe.Pointer, s storage) (reader, error) {
	switch s.id {
	case capi.TypeSQLNull:
		return func(int) dataframe.Value { return nil }, nil
	case capi.TypeBoolean:
		return func(i int) dataframe.Value { return *cell[bool](data, i) }, nil
	case capi.TypeFloat:
		return func(i int) dataframe.Value { return dataframe.ShortFloat(*cell[float32](data, i)) }, nil
	case capi.TypeDouble:
		return func(i int) dataframe.Value { return *cell[float64](data, i) }, nil
	case capi.TypeVarchar:
		return func(i int) dataframe.Value { return string(cell[text](data, i).bytes()) }, nil
	case capi.TypeBlob:
		return func(i int) dataframe.Value { return append([]byte{}, cell[text](data, i).bytes()...) }, nil
	case capi.TypeDecimal:
		return decimalReader(data, s), nil
	case capi.TypeDate:
		return func(i int) dataframe.Value { return dataframe.DateValue(*cell[int32](data, i)) }, nil
	case capi.TypeTime:
		return func(i int) dataframe.Value { return dataframe.TimeValue(*cell[int64](data, i) * 1000) }, nil
	case capi.TypeTimestamp, capi.TypeTimestampTZ:
		return func(i int) dataframe.Value { return time.UnixMicro(*cell[int64](data, i)).UTC() }, nil
	case capi.TypeTimestampNS, capi.TypeTimestampTZNS:
		return func(i int) dataframe.Value { return time.Unix(0, *cell[int64](data, i)).UTC() }, nil
	case capi.TypeInterval:
		return func(i int) dataframe.Value {
			v := cell[interval](data, i)
			return dataframe.IntervalValue{Months: int64(v.months), Millis: int64(v.days)*24*60*60*1000 + v.micros/1000}
		}, nil
	}
	if read := integerReader(data, s.id); read != nil {
		return func(i int) dataframe.Value { return read(i) }, nil
	}
	return nil, fmt.Errorf("DuckDB returned a column of its type number %d, which pf has no type for", s.id)
}

func integerReader(data unsafe.Pointer, id capi.Type) func(int) int64 {
	switch id {
	case capi.TypeTinyInt:
		return widened[int8](data)
	case capi.TypeSmallInt:
		return widened[int16](data)
	case capi.TypeInteger:
		return widened[int32](data)
	case capi.TypeUInteger:
		return widened[uint32](data)
	case capi.TypeBigInt:
		return widened[int64](data)
	}
	return nil
}

func widened[T int8 | int16 | int32 | uint32 | int64](data unsafe.Pointer) func(int) int64 {
	return func(i int) int64 { return int64(*cell[T](data, i)) }
}

func decimalReader(data unsafe.Pointer, s storage) reader {
	if digits := integerReader(data, s.digits); digits != nil {
		return func(i int) dataframe.Value { return decimal.New(digits(i), -s.scale) }
	}
	return func(i int) dataframe.Value { return decimal.NewFromBigInt(cell[hugeint](data, i).big(), -s.scale) }
}

func listReader(vector capi.Vector, declared *dataframe.Type) (reader, error) {
	data := capi.VectorGetData(vector)
	element, err := newReader(capi.ListVectorGetChild(vector), declared.Elem)
	return func(i int) dataframe.Value {
		entry := cell[listEntry](data, i)
		list := make([]dataframe.Value, entry.length)
		for j := range list {
			list[j] = element(int(entry.offset) + j)
		}
		return list
	}, err
}

func mapReader(vector capi.Vector, declared *dataframe.Type) (reader, error) {
	data, pairs := capi.VectorGetData(vector), capi.ListVectorGetChild(vector)
	key, err := newReader(capi.StructVectorGetChild(pairs, 0), declared.Key)
	if err != nil {
		return nil, err
	}
	value, err := newReader(capi.StructVectorGetChild(pairs, 1), declared.Elem)
	return func(i int) dataframe.Value {
		entry := cell[listEntry](data, i)
		entries := make(dataframe.MapValue, entry.length)
		for j := range entries {
			at := int(entry.offset) + j
			entries[j] = dataframe.Entry{Key: key(at), Value: value(at)}
		}
		return entries
	}, err
}

func structReader(vector capi.Vector, names []string, declared dataframe.Schema) (reader, error) {
	if len(declared) == len(names) {
		names = declared.Names()
	}
	fields := make([]reader, len(names))
	for f := range fields {
		var err error
		if fields[f], err = newReader(capi.StructVectorGetChild(vector, capi.IdxT(f)), typeAt(declared, f)); err != nil {
			return nil, err
		}
	}
	return func(i int) dataframe.Value {
		values := make([]dataframe.Value, len(fields))
		for f, read := range fields {
			values[f] = read(i)
		}
		return dataframe.RowValue{Names: names, Values: values}
	}, nil
}
