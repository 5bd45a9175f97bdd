package bindings

import (
	"fmt"
	"math/big"
	"runtime/debug"
	"strings"
	"time"

	"github.com/dop251/goja"

	"pfrun/dataframe"
)

// converter carries values between Go and one JavaScript runtime.
type converter struct {
	runtime                            *goja.Runtime
	objectPrototype                    *goja.Object
	dateClass, mapClass, bytesClass    *goja.Object
	decimalPrototype, precisePrototype *goja.Object
	// digits holds a Decimal's text, and nanos what a Date has below a millisecond.
	digits, nanos, inspect *goja.Symbol
}

func newConverter(vm *goja.Runtime) *converter {
	global := func(name string) *goja.Object { return vm.Get(name).(*goja.Object) }
	c := &converter{
		runtime: vm, objectPrototype: vm.NewObject().Prototype(),
		dateClass: global("Date"), mapClass: global("Map"), bytesClass: global("Uint8Array"),
		digits: goja.NewSymbol("digits"), nanos: goja.NewSymbol("nanos"),
	}
	c.inspect = c.invoke(global("Symbol"), "for", vm.ToValue("nodejs.util.inspect.custom")).(*goja.Symbol)
	c.decimalPrototype = c.newDecimalPrototype()
	c.precisePrototype = c.newPreciseDatePrototype()
	// Without this, JSON.stringify throws on the first integer past 2^53.
	c.define(global("BigInt").Get("prototype").(*goja.Object), "toJSON", func(call goja.FunctionCall) goja.Value {
		return c.invoke(global("JSON"), "rawJSON", c.invoke(call.This.ToObject(vm), "toString"))
	}, goja.FLAG_FALSE)
	return c
}

// invoke calls an object's method. What that throws goes on to the script.
func (c *converter) invoke(object *goja.Object, method string, args ...goja.Value) goja.Value {
	f, ok := goja.AssertFunction(object.Get(method))
	if !ok {
		panic(c.runtime.NewTypeError("%s is not a function", method))
	}
	v, err := f(object, args...)
	if err != nil {
		panic(err)
	}
	return v
}

func (c *converter) construct(class *goja.Object, args ...goja.Value) *goja.Object {
	object, err := c.runtime.New(class, args...)
	if err != nil {
		panic(err)
	}
	return object
}

// toJS converts a value of a result.
func (c *converter) toJS(v dataframe.Value) goja.Value {
	vm := c.runtime
	switch v := v.(type) {
	case int64:
		if v < -dataframe.MaxSafeInteger || v > dataframe.MaxSafeInteger {
			return vm.ToValue(big.NewInt(v))
		}
	case dataframe.DecimalValue:
		return c.newDecimal(v)
	case time.Time:
		return c.newDate(v)
	case dataframe.DateValue, dataframe.TimeValue, dataframe.IntervalValue:
		return vm.ToValue(dataframe.Display(v))
	case []byte:
		return c.construct(c.bytesClass, vm.ToValue(vm.NewArrayBuffer(v)))
	case []dataframe.Value:
		return newArray(vm, v, c.toJS)
	case dataframe.MapValue:
		return c.construct(c.mapClass, newArray(vm, v, func(e dataframe.Entry) goja.Value {
			return vm.NewArray(c.toJS(e.Key), c.toJS(e.Value))
		}))
	case dataframe.RowValue:
		return c.newRecord(v.Names, v.Values)
	}
	return vm.ToValue(v)
}

// newRecord makes a plain object. It gets its prototype last, as a column may be named __proto__.
func (c *converter) newRecord(names []string, values []dataframe.Value) *goja.Object {
	record := c.runtime.CreateObject(nil)
	for i, name := range names {
		mustDefine(record.Set(name, c.toJS(values[i])))
	}
	mustDefine(record.SetPrototype(c.objectPrototype))
	return record
}

// newRecords makes an array of plain objects.
func (c *converter) newRecords(schema dataframe.Schema, rows [][]dataframe.Value) *goja.Object {
	names := schema.Names()
	return newArray(c.runtime, rows, func(row []dataframe.Value) goja.Value { return c.newRecord(names, row) })
}

func (c *converter) newStrings(texts []string) *goja.Object {
	return newArray(c.runtime, texts, func(text string) goja.Value { return c.runtime.ToValue(text) })
}

func newArray[T any](vm *goja.Runtime, items []T, convert func(T) goja.Value) *goja.Object {
	// Nearly all that is made here stays alive, so collecting garbage meanwhile would only double the time.
	const manyItems = 10_000
	if len(items) >= manyItems {
		if percent := debug.SetGCPercent(-1); percent >= 0 {
			defer debug.SetGCPercent(percent)
		}
	}
	values := make([]any, len(items))
	for i, item := range items {
		values[i] = convert(item)
	}
	return vm.NewArray(values...)
}

func (c *converter) newDate(at time.Time) *goja.Object {
	date := c.construct(c.dateClass, c.runtime.ToValue(at.UnixMilli()))
	if nanos := at.Nanosecond() % int(time.Millisecond); nanos != 0 {
		mustDefine(date.SetPrototype(c.precisePrototype))
		mustDefine(date.DefineDataPropertySymbol(c.nanos, c.runtime.ToValue(nanos), goja.FLAG_FALSE, goja.FLAG_FALSE, goja.FLAG_FALSE))
	}
	return date
}

// newPreciseDatePrototype makes the kind of Date that prints its digits below a millisecond.
func (c *converter) newPreciseDatePrototype() *goja.Object {
	prototype := c.runtime.CreateObject(c.dateClass.Get("prototype").(*goja.Object))
	iso := func(call goja.FunctionCall) goja.Value {
		at, err := c.timeOf(call.This.ToObject(c.runtime))
		if err != nil {
			panic(c.runtime.NewTypeError(err.Error()))
		}
		fraction := strings.TrimSuffix(fmt.Sprintf("%09d", at.Nanosecond()), "000")
		return c.runtime.ToValue(at.Format("2006-01-02T15:04:05.") + fraction + "Z")
	}
	c.define(prototype, "toISOString", iso, goja.FLAG_FALSE)
	mustDefine(prototype.SetSymbol(c.inspect, iso))
	return prototype
}
