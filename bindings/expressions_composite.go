package bindings

import (
	"github.com/dop251/goja"

	"pfrun/dataframe"
)

// bindComposites exposes the expressions that are more than a call of the function table.
func (m *Module) bindComposites() {
	pair := positional("condition", "value")
	m.pf.method(pair, func(c *call) any {
		return c.newExpr(dataframe.When(c.namedOperand("condition"), c.namedOperand("value")))
	}, "when")
	m.expr.method(pair, func(c *call) any {
		return c.newExpr(receiver[*dataframe.Expr](c).When(c.namedOperand("condition"), c.namedOperand("value")))
	}, "when")
	m.expr.method(positional("value"), func(c *call) any {
		return c.newExpr(receiver[*dataframe.Expr](c).Otherwise(c.namedOperand("value")))
	}, "otherwise")

	m.expr.method(signature{}, func(c *call) any { return c.newExpr(receiver[*dataframe.Expr](c).Flatten()) }, "flatten")
	m.pf.method(signature{}, func(c *call) any { return c.newExpr(dataframe.PickColumns(true)) }, "with_all_columns")
	m.pf.method(signature{variadic: true}, func(c *call) any {
		var members []*dataframe.Expr
		for _, arg := range c.rest {
			members = append(members, c.operands(c.listOf(arg))...)
		}
		return c.newExpr(dataframe.PickColumns(c.name == "without_columns", members...))
	}, "with_columns", "without_columns")
	m.pf.method(positional("start", "end"), func(c *call) any {
		return c.newExpr(dataframe.ColumnRange(c.namedOperand("start"), c.namedOperand("end")))
	}, "range_")

	resolver := func() dataframe.Resolver { return m.env.Resolver(m.host.Context()) }
	m.pf.method(positional("text"), func(c *call) any { return c.newExpr(dataframe.CallSQL(c.text("text"), resolver)) }, "call_sql")
	m.pf.method(signature{params: []string{"name"}, required: 1, variadic: true}, func(c *call) any {
		return c.newExpr(dataframe.CallByName(c.text("name"), resolver, c.operands(c.rest)...))
	}, "call")
	m.expr.method(positional("name"), func(c *call) any {
		return c.newExpr(receiver[*dataframe.Expr](c).AsArgument(c.text("name")))
	}, "as_argument")
}

func (c *call) namedOperand(name string) *dataframe.Expr { return c.operand(c.named[name]) }

func (c *call) operands(values []goja.Value) []*dataframe.Expr {
	exprs := make([]*dataframe.Expr, len(values))
	for i, v := range values {
		exprs[i] = c.operand(v)
	}
	return exprs
}

// partsOf returns an array's items, or a plain object's names and values in turn.
func (c *call) partsOf(v goja.Value) (parts []goja.Value, isArray bool) {
	if object := c.plainObject(v); object != nil {
		for _, name := range object.Keys() {
			parts = append(parts, c.vm.ToValue(name), object.Get(name))
		}
		return parts, false
	}
	return itemsOf(v)
}

// holdsExpression reports whether an expression is anywhere in an array or object.
func (c *call) holdsExpression(v goja.Value, depth int) bool {
	if depth > maxNesting {
		c.throw(dataframe.ValueErrorf("a value is nested more than %d deep; does it contain itself?", maxNesting))
	}
	parts, _ := c.partsOf(v)
	found := false
	for _, part := range parts {
		_, isExpr := unwrap[*dataframe.Expr](part)
		found = c.holdsExpression(part, depth+1) || isExpr || found // every part is visited, to meet any cycle here
	}
	return found
}

// composite reads an array or an object that has expressions in it.
func (c *call) composite(v goja.Value) *dataframe.Expr {
	parts, isArray := c.partsOf(v)
	function := dataframe.Lookup("named_row")
	if isArray {
		function = dataframe.Lookup("array")
	}
	return result(function.Call(c.operands(parts)...)).or(c)
}
