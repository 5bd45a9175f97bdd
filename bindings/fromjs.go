package bindings

import (
	"bytes"
	"math"
	"math/big"
	"reflect"
	"strings"
	"time"
	"unicode/utf16"
	"unicode/utf8"

	"github.com/dop251/goja"
	"github.com/shopspring/decimal"

	"pfrun/dataframe"
)

// maxNesting ends the conversion of a value that contains itself.
const maxNesting = 64

// fromJS converts a script's value. undefined is NULL, and a DataType stays a dataframe.Type.
func (c *converter) fromJS(v goja.Value) (dataframe.Value, error) { return c.nested(v, 0) }

func (c *converter) nested(v goja.Value, depth int) (dataframe.Value, error) {
	object, isObject := v.(*goja.Object)
	switch {
	case v == nil || goja.IsUndefined(v) || goja.IsNull(v):
		return nil, nil
	case isObject && depth >= maxNesting:
		return nil, dataframe.ValueErrorf("a value is nested more than %d deep; does it contain itself?", maxNesting)
	case isObject:
		return c.object(object, depth+1)
	case goja.IsString(v):
		return stringOf(v)
	}
	if number := numberOf(v); number != nil {
		return number, nil
	}
	if flag, ok := v.Export().(bool); ok {
		return flag, nil
	}
	return nil, dataframe.TypeErrorf("a symbol has no SQL type")
}

func (c *converter) object(object *goja.Object, depth int) (dataframe.Value, error) {
	if t, ok := unwrap[dataframe.Type](object); ok {
		return t, nil
	}
	if c.plainObject(object) != nil {
		return c.record(object, depth)
	}
	if items, ok := itemsOf(object); ok {
		return c.list(items, depth)
	}
	switch {
	case object.ClassName() == "Date":
		return c.timeOf(object)
	case object.Prototype() == c.decimalPrototype:
		return dataframe.ParseDecimal(c.digitsOf(object))
	case c.runtime.InstanceOf(object, c.mapClass):
		return c.entries(object, depth)
	case c.runtime.InstanceOf(object, c.bytesClass):
		data, _ := object.Export().([]byte)
		return bytes.Clone(append([]byte{}, data...)), nil
	case object.ExportType() == reflect.TypeFor[map[string]any]() && object.GetSymbol(goja.SymToStringTag) == nil && object.ClassName() == "Object":
		return c.record(object, depth) // an instance of the script's own class
	}
	return nil, dataframe.TypeErrorf("%s has no SQL type", describe(object))
}

// plainObject returns the value if it is an object such as {a: 1}, and otherwise nil.
func (c *converter) plainObject(v goja.Value) *goja.Object {
	object, ok := v.(*goja.Object)
	if !ok || object.Prototype() != nil && object.Prototype() != c.objectPrototype {
		return nil
	}
	return object
}

// itemsOf returns the items of an array.
func itemsOf(v goja.Value) ([]goja.Value, bool) {
	array, ok := v.(*goja.Object)
	if !ok || array.ClassName() != "Array" {
		return nil, false
	}
	items := make([]goja.Value, array.Get("length").ToInteger())
	for i := range items {
		if items[i] = array.GetIdx(int64(i)); items[i] == nil {
			items[i] = goja.Undefined()
		}
	}
	return items, true
}

func (c *converter) list(items []goja.Value, depth int) ([]dataframe.Value, error) {
	values := make([]dataframe.Value, len(items))
	for i, item := range items {
		var err error
		if values[i], err = c.nested(item, depth); err != nil {
			return nil, err
		}
	}
	return values, nil
}

func (c *converter) record(object *goja.Object, depth int) (dataframe.RowValue, error) {
	row := dataframe.RowValue{Names: object.Keys()}
	row.Values = make([]dataframe.Value, len(row.Names))
	for i, name := range row.Names {
		var err error
		if row.Values[i], err = c.nested(object.Get(name), depth); err != nil {
			return row, err
		}
	}
	return row, nil
}

func (c *converter) entries(object *goja.Object, depth int) (entries dataframe.MapValue, err error) {
	entries = dataframe.MapValue{}
	c.runtime.ForOf(object, func(entry goja.Value) bool {
		items, _ := itemsOf(entry)
		var pair []dataframe.Value
		if pair, err = c.list(items, depth); err == nil {
			entries = append(entries, dataframe.Entry{Key: pair[0], Value: pair[1]})
		}
		return err == nil
	})
	return entries, err
}

func (c *converter) timeOf(date *goja.Object) (time.Time, error) {
	at, valid := date.Export().(time.Time)
	if !valid {
		return at, dataframe.ValueErrorf("an Invalid Date has no SQL value")
	}
	if nanos := date.GetSymbol(c.nanos); nanos != nil {
		at = at.Add(time.Duration(nanos.ToInteger()))
	}
	return at.UTC(), nil
}

// numberOf converts a number or a bigint, and returns nil for anything else. Only safe integers are int64.
func numberOf(v goja.Value) dataframe.Value {
	switch {
	case v == nil:
	case goja.IsNumber(v):
		f := v.ToFloat()
		if f == math.Trunc(f) && math.Abs(f) <= dataframe.MaxSafeInteger && (f != 0 || !math.Signbit(f)) {
			return int64(f)
		}
		return f
	case goja.IsBigInt(v):
		n := v.Export().(*big.Int)
		if n.IsInt64() {
			return n.Int64()
		}
		return decimal.NewFromBigInt(n, 0)
	}
	return nil
}

// stringOf refuses half of a surrogate pair, which UTF-8 would silently replace.
func stringOf(v goja.Value) (string, error) {
	text := v.String()
	if units, ok := v.(goja.String); ok && strings.ContainsRune(text, utf8.RuneError) {
		for i, unit := range utf16.Encode([]rune(text)) {
			if unit != units.CharAt(i) {
				return "", dataframe.ValueErrorf("the string %s has half of a surrogate pair, which is not Unicode text", dataframe.Brief(text))
			}
		}
	}
	return text, nil
}
