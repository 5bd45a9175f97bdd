package bindings

import (
	"slices"
	"strings"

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

	m.bindComposites()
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
	if f.Name == "row" && len(given) == 1 && c.plainObject(given[0]) != nil {
		return c.expr.wrap(c.operand(given[0]))
	}
	for _, v := range spread(f, len(args), given) {
		var param dataframe.Param
		if len(f.Params) > 0 {
			param = f.Param(len(args))
		}
		args = append(args, c.argument(param, v))
	}
	return c.newExpr(f.Call(args...))
}

// spread lets one array stand for all the arguments of a variadic parameter that takes no arrays itself, or of array().
func spread(f *dataframe.Function, position int, given []goja.Value) []goja.Value {
	last := len(given) - 1
	if last < 0 || len(f.Params) == 0 || !f.Param(position+last).Variadic && position+last > 0 || !f.Param(len(f.Params)).Variadic {
		return given
	}
	items, isArray := itemsOf(given[last])
	takesArrays := slices.ContainsFunc(f.Overloads, func(o dataframe.Overload) bool { return o.Kinds(position+last)&dataframe.Array != 0 })
	if !isArray || takesArrays && (position+last > 0 || !f.Param(0).Peer) {
		return given
	}
	return slices.Concat(given[:last], items)
}

func (c *call) argument(param dataframe.Param, v goja.Value) *dataframe.Expr {
	object, _ := v.(*goja.Object)
	switch {
	case goja.IsUndefined(v) && param.Optional && !param.Variadic:
		return dataframe.Lit(param.Default)
	case param.IsType:
		return dataframe.ExprOf(dataframe.Constant(nil, c.typeOf(param.Name, v)))
	case param.Name == "regex" && object != nil && object.ClassName() == "RegExp":
		return dataframe.Lit(c.patternOf(object))
	}
	return c.operand(v)
}

// patternOf moves a RegExp's flags into its text. The function, not the flag g, says how many matches count.
func (c *call) patternOf(regExp *goja.Object) string {
	flags := strings.NewReplacer("g", "", "u", "").Replace(regExp.Get("flags").String())
	if strings.Trim(flags, "ims") != "" {
		c.throw(dataframe.ValueErrorf("%s(): a RegExp can have only the flags g, i, m, s and u", c.name))
	}
	source := c.textOf("regex", regExp.Get("source"))
	if flags == "" {
		return source
	}
	return "(?" + flags + ")" + source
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
	if _, isFrame := unwrap[frame](v); isFrame {
		c.throw(dataframe.TypeErrorf(`%s() cannot take a frame; to keep the rows that have a match in one, use join(other, { on, how: "semi" })`, c.name))
	}
	if c.holdsExpression(v, 0) {
		return c.composite(v)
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
