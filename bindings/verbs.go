package bindings

import "pfrun/dataframe"

// groups is a frame after group_by().
type groups struct {
	frame
	keys []*dataframe.Expr
}

func (m *Module) bindVerbs() {
	variadic := signature{variadic: true}
	m.verb(variadic, func(c *call, f frame) (*dataframe.Frame, error) {
		return f.Select(c.step(), c.columns(f, c.rest...))
	}, "select")
	m.verb(variadic, func(c *call, f frame) (*dataframe.Frame, error) {
		return f.WithColumns(c.step(), c.columns(f, c.rest...))
	}, "with_columns")
	m.verb(positional("name", "expr"), func(c *call, f frame) (*dataframe.Frame, error) {
		named := result(c.expression(f, "expr", c.named["expr"]).Alias(c.text("name"))).or(c)
		return f.WithColumns(c.step(), []*dataframe.Expr{named})
	}, "with_column")
	m.verb(variadic, (*call).filter, "filter", "where")
	m.verb(signature{params: []string{"by"}, required: 1, keywords: []string{"descending", "nulls_first"}},
		func(c *call, f frame) (*dataframe.Frame, error) {
			return f.Sort(c.step(), c.order(f, "by"))
		}, "sort")
	m.verb(positional("n"), func(c *call, f frame) (*dataframe.Frame, error) {
		return f.Limit(c.step(), c.integer("n"))
	}, "limit", "head")
	m.verb(variadic, func(c *call, f frame) (*dataframe.Frame, error) {
		return f.Aggregate(c.step(), nil, c.columns(f, c.rest...))
	}, "agg")
	m.verb(positional("n"), func(c *call, f frame) (*dataframe.Frame, error) { return f.Offset(c.step(), c.integer("n")) }, "offset")
	m.bindGroups()
	m.bindReshaping()
	m.bindMissing()
	m.bindRanking()
	m.bindJoins()
	m.bindTimeWindows()
	m.bindOver()
}

func (m *Module) bindGroups() {
	grouped := m.class("GroupedDataFrame")
	grouped.printsAs(func(*call) string { return "GroupedDataFrame: call agg() on it" })
	m.frame.method(signature{variadic: true}, func(c *call) any {
		f := receiver[frame](c)
		keys := c.columns(f, c.rest...)
		c.throw(f.CheckKeys(keys))
		return grouped.wrap(groups{f, keys})
	}, "group_by")
	grouped.method(signature{variadic: true}, func(c *call) any {
		g := receiver[groups](c)
		return c.newFrame(g.env, result(g.Aggregate(c.step(), g.keys, c.columns(g.frame, c.rest...))).or(c))
	}, "agg")
}
