package bindings

import (
	"slices"
	"strings"

	"github.com/dop251/goja"

	"pfrun/dataframe"
)

func (m *Module) bindTimeWindows() {
	for _, w := range []struct {
		kind dataframe.WindowKind
		// lengths are the size, and then the step, if there is one.
		lengths, optional []string
	}{
		{dataframe.Tumble, []string{"size"}, nil},
		{dataframe.Hop, []string{"size", "slide"}, nil},
		{dataframe.Cumulate, []string{"size", "step"}, nil},
		{dataframe.Session, []string{"gap"}, []string{"partition_by"}},
	} {
		needed := slices.Concat([]string{"on"}, w.lengths)
		m.verb(signature{keywords: slices.Concat(needed, w.optional)}, func(c *call, f frame) (*dataframe.Frame, error) {
			c.need(needed...)
			var lengths [2]dataframe.Length
			for i, param := range w.lengths {
				lengths[i] = dataframe.Length{Param: param, Value: c.operand(c.named[param])}
			}
			return f.Window(c.step(), w.kind, c.column(f, "on"), lengths[0], lengths[1], c.optionalColumns(f, "partition_by"))
		}, strings.ToLower(string(w.kind)))
	}
}

func (m *Module) bindOver() {
	bounds := m.class("FrameBound")
	bounds.printsAs(func(c *call) string {
		if constant, ok := unwrap[dataframe.FrameConstant](c.this); ok {
			return string(constant)
		}
		return receiver[dataframe.Bound](c).String()
	})
	for _, constant := range dataframe.FrameConstants() {
		m.pf.value(string(constant), bounds.wrap(constant))
	}
	for _, name := range []string{"preceding", "following"} {
		m.pf.method(positional("value"), func(c *call) any { return bounds.wrap(c.bound(c.named["value"], name == "following")) }, name)
	}
	for _, name := range []string{"asc", "desc"} {
		m.expr.method(signature{}, func(c *call) any { return c.newExpr(receiver[*dataframe.Expr](c).Directed(name == "desc")) }, name)
	}
	m.expr.method(signature{keywords: []string{"partition_by", "order_by", "descending", "nulls_first", "rows", "range"}}, func(c *call) any {
		for _, param := range []string{"partition_by", "order_by"} {
			if _, isCallback := goja.AssertFunction(c.named[param]); isCallback {
				c.wrongType(param, "names or expressions, as over() belongs to no frame yet", c.named[param])
			}
		}
		none := frame{Frame: &dataframe.Frame{}}
		return c.newExpr(receiver[*dataframe.Expr](c).Over(dataframe.WindowRequest{
			Partition: c.optionalColumns(none, "partition_by"), Order: c.order(none, "order_by"), Span: c.span(),
		}))
	}, "over")
}

// span reads rows or range: a start, or a start and an end.
func (c *call) span() *dataframe.Span {
	param := "rows"
	switch {
	case c.has("rows") && c.has("range"):
		c.throw(dataframe.ValueErrorf("over() takes rows or range, not both"))
	case c.has("range"):
		param = "range"
	case !c.has("rows"):
		return nil
	}
	ends, last := c.listOf(c.named[param]), dataframe.Bound{Distance: int64(0)}
	if len(ends) == 2 {
		last = c.bound(ends[1], true)
	} else if len(ends) != 1 {
		c.wrongType(param, "a start, or a pair such as [pf.preceding(2), pf.following(2)]", c.named[param])
	}
	return result(dataframe.NewSpan(param == "range", c.bound(ends[0], false), last)).or(c)
}

// bound reads one end of a frame. A bare distance lies on the given side of the current row.
func (c *call) bound(v goja.Value, following bool) dataframe.Bound {
	if bound, ok := unwrap[dataframe.Bound](v); ok {
		return bound
	}
	if constant, ok := unwrap[dataframe.FrameConstant](v); ok {
		return dataframe.Bound{Distance: constant, Following: following}
	}
	distance, ok := c.operand(v).ConstantValue()
	if !ok {
		c.wrongType("a bound", "a number or a duration", v)
	}
	return dataframe.Bound{Distance: distance, Following: following}
}
