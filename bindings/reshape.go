package bindings

import (
	"slices"

	"github.com/dop251/goja"

	"pfrun/dataframe"
)

func (m *Module) bindReshaping() {
	m.verb(signature{variadic: true, keywords: []string{"strict"}}, func(c *call, f frame) (*dataframe.Frame, error) {
		return f.Drop(c.step(), c.columns(f, c.rest...), c.flagOr("strict", true))
	}, "drop_columns", "drop")
	m.verb(signature{variadic: true}, func(c *call, f frame) (*dataframe.Frame, error) {
		return f.Rename(c.step(), c.renaming(f, c.rest))
	}, "rename_columns", "rename")
	m.frame.method(signature{params: []string{"func"}, required: 1, variadic: true}, func(c *call) any {
		receiver[frame](c)
		step, ok := goja.AssertFunction(c.named["func"])
		if !ok {
			c.wrongType("func", "a function", c.named["func"])
		}
		return result(step(goja.Undefined(), slices.Concat([]goja.Value{c.this}, c.rest)...)).or(c)
	}, "pipe")
	m.verb(signature{params: []string{"column"}, required: 1, keywords: []string{"output_column", "ignore_empty_and_null"}},
		func(c *call, f frame) (*dataframe.Frame, error) {
			return f.Explode(c.step(), c.columns(f, c.named["column"]), c.optionalNames("output_column"), c.flagOr("ignore_empty_and_null", false))
		}, "explode")
	m.verb(signature{}, func(c *call, f frame) (*dataframe.Frame, error) { return f.Describe(c.step()) }, "describe")
	m.verb(signature{params: []string{"subset"}, keywords: []string{"normalize", "sort", "ascending", "dropna"}},
		func(c *call, f frame) (*dataframe.Frame, error) {
			return f.ValueCounts(c.step(), dataframe.ValueCounts{
				Subset: c.optionalColumns(f, "subset"), Normalize: c.flagOr("normalize", false),
				Unsorted: !c.flagOr("sort", true), Ascending: c.flagOr("ascending", false), KeepNull: !c.flagOr("dropna", true),
			})
		}, "value_counts")
}

// renaming reads rename_columns' arguments: an object or a function, alone or as mapping, or names in pairs.
func (c *call) renaming(f frame, args []goja.Value) map[string]string {
	names := map[string]string{}
	if len(args) != 1 {
		if len(args) == 0 || len(args)%2 != 0 {
			c.throw(dataframe.ValueErrorf(`%s() takes { old: "new" }, a function of the name, or old and new names in pairs`, c.name))
		}
		for pair := range slices.Chunk(args, 2) {
			names[c.textOf("an old name", pair[0])] = c.textOf("a new name", pair[1])
		}
		return names
	}
	if rename, ok := goja.AssertFunction(args[0]); ok {
		for _, name := range f.Schema.Names() {
			names[name] = c.textOf("the new name of "+name, result(rename(goja.Undefined(), c.vm.ToValue(name))).or(c))
		}
		return names
	}
	object := c.plainObject(args[0])
	if object == nil {
		c.wrongType("a lone argument", `an object such as { old: "new" }, or a function`, args[0])
	}
	if slices.Equal(object.Keys(), []string{"mapping"}) && !goja.IsString(object.Get("mapping")) {
		return c.renaming(f, []goja.Value{object.Get("mapping")})
	}
	for _, name := range object.Keys() {
		names[name] = c.textOf("the new name of "+name, object.Get(name))
	}
	return names
}

func (m *Module) bindMissing() {
	for i, kind := range []string{dataframe.MissingNull: "null", dataframe.MissingNaN: "nan"} {
		missing := dataframe.Missing(i)
		m.verb(signature{params: []string{"subset"}}, func(c *call, f frame) (*dataframe.Frame, error) {
			return f.DropMissing(c.step(), missing, c.optionalNames("subset"))
		}, "drop_"+kind)
		m.verb(signature{params: []string{"value", "subset"}, required: 1, takesObject: "value"}, func(c *call, f frame) (*dataframe.Frame, error) {
			each := c.plainObject(c.named["value"])
			if each == nil || c.has("subset") {
				return f.FillMissing(c.step(), missing, c.value(c.named["value"]), c.optionalNames("subset"))
			}
			for _, name := range each.Keys() {
				f.Frame = result(f.FillMissing(c.step(), missing, c.value(each.Get(name)), []string{name})).or(c)
			}
			return f.Frame, nil
		}, "fill_"+kind)
	}
}

func (m *Module) bindRanking() {
	m.verb(signature{params: []string{"subset"}, keywords: []string{"keep", "order_by", "nulls_first"}},
		func(c *call, f frame) (*dataframe.Frame, error) {
			return f.DropDuplicates(c.step(), c.optionalColumns(f, "subset"), dataframe.Keep(c.textOr("keep", "first")), c.order(f, "order_by"))
		}, "drop_duplicates", "distinct", "unique")
	m.verb(signature{params: []string{"n"}, required: 1, keywords: []string{"order_by", "partition_by", "descending", "nulls_first", "rank_column"}},
		func(c *call, f frame) (*dataframe.Frame, error) {
			c.need("order_by")
			return f.TopN(c.step(), c.integer("n"), c.optionalColumns(f, "partition_by"), c.order(f, "order_by"), c.textOr("rank_column", ""))
		}, "top_n")
}
