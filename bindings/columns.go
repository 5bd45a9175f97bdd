package bindings

import (
	"github.com/dop251/goja"

	"pfrun/dataframe"
)

// called returns what a callback makes of the frame's columns, or the value itself if it is not a function.
func (c *call) called(f frame, v goja.Value) goja.Value {
	callback, ok := goja.AssertFunction(v)
	if !ok {
		return v
	}
	columns := (&class{m: c.Module, name: "Columns", object: c.objectPrototype}).wrapWith(nil, columnProperties{c.expr, f.Schema})
	return result(callback(goja.Undefined(), columns)).or(c)
}

// expression reads an expression, or a callback that returns one. A plain value is refused, as it is often a slip.
func (c *call) expression(f frame, param string, v goja.Value) *dataframe.Expr {
	v = c.called(f, v)
	e, ok := unwrap[*dataframe.Expr](v)
	if !ok {
		c.wrongType(param, `an expression such as col("a") or lit(1)`, v)
	}
	return e
}

// columns reads arguments that stand for columns: names, expressions, arrays of
// them, objects that name expressions, and callbacks that return any of these.
func (c *call) columns(f frame, args ...goja.Value) []*dataframe.Expr {
	var exprs []*dataframe.Expr
	for _, arg := range args {
		for _, v := range c.listOf(c.called(f, arg)) {
			object := c.plainObject(v)
			switch {
			case goja.IsString(v):
				exprs = append(exprs, dataframe.Col(c.textOf("a column", v)))
			case object == nil:
				exprs = append(exprs, c.expression(f, "a column", v))
			default:
				for _, name := range object.Keys() {
					if value := object.Get(name); !goja.IsUndefined(value) {
						exprs = append(exprs, result(c.expression(f, name, value).Alias(name)).or(c))
					}
				}
			}
		}
	}
	return exprs
}

// conditions reads filter's arguments: expressions, and objects of columns that must equal a value.
func (c *call) conditions(f frame, args ...goja.Value) []*dataframe.Expr {
	var exprs []*dataframe.Expr
	for _, arg := range args {
		v := c.called(f, arg)
		if object := c.plainObject(v); object != nil {
			for _, name := range object.Keys() {
				exprs = append(exprs, result(c.constraint(f, name, object.Get(name))).or(c))
			}
			continue
		}
		e, ok := unwrap[*dataframe.Expr](v)
		if !ok {
			c.wrongType("a condition", `an expression such as col("a").eq(1) (=== and ! do not make one)`, v)
		}
		exprs = append(exprs, e)
	}
	return exprs
}

func (c *call) constraint(f frame, name string, v goja.Value) (*dataframe.Expr, error) {
	if goja.IsNull(v) {
		return dataframe.Lookup("is_null").Call(dataframe.Col(name))
	}
	return dataframe.Lookup("eq").Call(dataframe.Col(name), c.operand(c.called(f, v)))
}
