package bindings

import (
	"strings"

	"github.com/dop251/goja"

	"pfrun/dataframe"
)

// called returns what a callback makes of the frame's columns, or the value itself if it is not a function.
func (c *call) called(f frame, v goja.Value) goja.Value {
	callback, ok := goja.AssertFunction(v)
	if !ok {
		return v
	}
	return result(callback(goja.Undefined(), c.columnsObject(f.Schema))).or(c)
}

// columnsObject is what a callback gets: an object with a property for each column, and no others.
func (c *call) columnsObject(schema dataframe.Schema) *goja.Object {
	return (&class{m: c.Module, name: "Columns", object: c.objectPrototype}).wrapWith(nil, columnProperties{c.expr, schema})
}

// optionalColumns is columns for a parameter. It is nil only if that was not given.
func (c *call) optionalColumns(f frame, param string) []*dataframe.Expr {
	if !c.has(param) {
		return nil
	}
	return append([]*dataframe.Expr{}, c.columns(f, c.named[param])...)
}

// column reads a parameter that stands for one column, or nil if it was not given.
func (c *call) column(f frame, param string) *dataframe.Expr {
	exprs := c.optionalColumns(f, param)
	if exprs == nil {
		return nil
	}
	if len(exprs) != 1 {
		c.wrongType(param, "one column", c.named[param])
	}
	return exprs[0]
}

// optionalNames reads a name or an array of them. It is nil only if the parameter was not given.
func (c *call) optionalNames(param string) []string {
	if !c.has(param) {
		return nil
	}
	names := []string{}
	for _, v := range c.listOf(c.named[param]) {
		names = append(names, c.textOf(param, v))
	}
	return names
}

// order reads the keys in a parameter, and the options that go with them.
func (c *call) order(f frame, param string) dataframe.Order {
	return dataframe.Order{By: c.optionalColumns(f, param), Descending: c.flags("descending"), NullsFirst: c.flags("nulls_first")}
}

// need throws unless these options were given.
func (c *call) need(params ...string) {
	for _, param := range params {
		if !c.has(param) {
			c.throw(dataframe.TypeErrorf("%s() needs the option %s, as in %s({ %s: .. })", c.name, param, c.name, strings.Join(params, ": .., ")))
		}
	}
}

func (c *call) flagOr(param string, otherwise bool) bool {
	if !c.has(param) {
		return otherwise
	}
	return c.flagOf(param, c.named[param])
}

func (c *call) textOr(param, otherwise string) string {
	if !c.has(param) {
		return otherwise
	}
	return c.text(param)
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
