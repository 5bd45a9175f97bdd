package bindings

import (
	"github.com/dop251/goja"

	"pfrun/dataframe"
)

func (m *Module) bindExpressions() {
	m.pf.value("Expression", m.expr.constructor())
	m.pf.method(positional("name"), func(c *call) any { return c.expr.wrap(dataframe.Col(c.text("name"))) }, "col")
	m.pf.method(signature{params: []string{"value", "data_type"}, required: 1, takesObject: "value"}, literal, "lit")

	m.expr.printsAs(func(c *call) string { return receiver[*dataframe.Expr](c).String() })
	m.expr.method(positional("name"), func(c *call) any {
		return c.newExpr(receiver[*dataframe.Expr](c).Alias(c.text("name")))
	}, "alias")
	m.expr.method(signature{}, func(c *call) any { return c.newExpr(receiver[*dataframe.Expr](c).Distinct()) }, "distinct")
	mustDefine(m.expr.object.SetSymbol(goja.SymToPrimitive, m.function("toPrimitive", positional("hint"), refuseOperator)))

	for _, family := range dataframe.Families() {
		for _, f := range family.Functions {
			m.bindFunction(f)
		}
	}
}

// bindFunction exposes an entry of the function table.
func (m *Module) bindFunction(f *dataframe.Function) {
	names := append([]string{f.Name}, f.Aliases...)
	if f.Form&dataframe.Method != 0 {
		m.expr.method(signature{variadic: true}, func(c *call) any { return c.apply(f, receiver[*dataframe.Expr](c)) }, names...)
	}
	if f.Form&dataframe.Free != 0 {
		m.pf.method(signature{variadic: true}, func(c *call) any { return c.apply(f) }, names...)
	}
}

func (c *call) apply(f *dataframe.Function, args ...*dataframe.Expr) goja.Value {
	given := c.rest
	for len(given) > 0 && goja.IsUndefined(given[len(given)-1]) {
		given = given[:len(given)-1]
	}
	for _, v := range given {
		if len(f.Params) > 0 && f.Param(len(args)).IsType {
			args = append(args, dataframe.ExprOf(dataframe.Constant(nil, c.typeOf(f.Param(len(args)).Name, v))))
		} else {
			args = append(args, c.operand(v))
		}
	}
	return c.newExpr(f.Call(args...))
}

func (c *call) newExpr(e *dataframe.Expr, err error) goja.Value {
	c.throw(err)
	return c.expr.wrap(e)
}

// operand reads an expression's argument, where a plain value, a string too, is a literal.
func (c *call) operand(v goja.Value) *dataframe.Expr {
	if e, ok := unwrap[*dataframe.Expr](v); ok {
		return e
	}
	if _, isType := unwrap[dataframe.Type](v); isType || goja.IsUndefined(v) {
		c.wrongType("an operand", "an expression or a value", v)
	}
	return dataframe.Lit(c.value(v))
}

func literal(c *call) any {
	if !c.has("data_type") {
		return c.expr.wrap(c.operand(c.named["value"]))
	}
	return c.newExpr(dataframe.TypedLit(c.value(c.named["value"]), c.typeArg("data_type")))
}

// refuseOperator runs when JavaScript wants a plain value of an expression, as for col("a") > 1.
func refuseOperator(c *call) any {
	e := receiver[*dataframe.Expr](c)
	if c.text("hint") != "string" {
		c.throw(dataframe.TypeErrorf("JavaScript's operators do not work on expressions; use methods: "+
			"%s.gt(1) for > 1, and likewise eq, ne, lt, le, ge, add, sub, mul, div", e))
	}
	return e.String()
}
