package bindings

import (
	"github.com/dop251/goja"

	"pfrun/dataframe"
)

// maxFixedDigits is the limit of Number's toFixed.
const maxFixedDigits = 100

func (c *converter) newDecimal(d dataframe.DecimalValue) *goja.Object {
	object := c.runtime.CreateObject(c.decimalPrototype)
	text := c.runtime.ToValue(dataframe.DecimalText(d))
	mustDefine(object.DefineDataPropertySymbol(c.digits, text, goja.FLAG_FALSE, goja.FLAG_FALSE, goja.FLAG_FALSE))
	return object
}

func (c *converter) digitsOf(v goja.Value) string {
	digits := v.ToObject(c.runtime).GetSymbol(c.digits)
	if digits == nil {
		panic(c.runtime.NewTypeError("this is not a Decimal"))
	}
	return digits.String()
}

// newDecimalPrototype makes a number that is exact as text and JSON, and a plain number in arithmetic.
func (c *converter) newDecimalPrototype() *goja.Object {
	vm, prototype := c.runtime, c.runtime.NewObject()
	text := func(call goja.FunctionCall) goja.Value { return vm.ToValue(c.digitsOf(call.This)) }
	c.define(prototype, "toString", text, goja.FLAG_FALSE)
	c.define(prototype, "toJSON", text, goja.FLAG_FALSE)
	mustDefine(prototype.SetSymbol(c.inspect, text))
	c.define(prototype, "valueOf", func(call goja.FunctionCall) goja.Value { return text(call).ToNumber() }, goja.FLAG_FALSE)
	c.define(prototype, "toFixed", func(call goja.FunctionCall) goja.Value {
		places := call.Argument(0).ToInteger()
		if places < 0 || places > maxFixedDigits {
			panic(vm.NewTypeError("toFixed() takes 0 to %d digits", maxFixedDigits))
		}
		d, _ := dataframe.ParseDecimal(c.digitsOf(call.This)) // newDecimal wrote it
		return vm.ToValue(d.StringFixed(int32(places)))
	}, goja.FLAG_FALSE)
	return prototype
}

func (m *Module) bindDecimal() {
	constructor := m.vm.ToValue(func(call goja.ConstructorCall) *goja.Object {
		arg := call.Argument(0)
		if object, ok := arg.(*goja.Object); ok && object.Prototype() != m.decimalPrototype {
			m.throw(dataframe.TypeErrorf("a Decimal is made from a string, a number or a bigint, not %s", describe(arg)))
		}
		d, err := dataframe.ParseDecimal(arg.String())
		m.throw(err)
		return m.newDecimal(d)
	}).(*goja.Object)
	m.link(constructor, "Decimal", m.decimalPrototype)
	m.pf.value("Decimal", constructor)
}
