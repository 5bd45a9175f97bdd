package bindings

import (
	"slices"

	"github.com/dop251/goja"

	"pfrun/dataframe"
)

func (m *Module) bindJoins() {
	withOther := func(keywords ...string) signature {
		return signature{params: []string{"other"}, required: 1, keywords: keywords}
	}
	m.verb(withOther("on", "how", "left_on", "right_on"), func(c *call, f frame) (*dataframe.Frame, error) {
		other := c.other(f)
		return f.Join(c.step(), other.Frame, c.textOr("how", "inner"), c.joinKeys(f, other, "on"))
	}, "join")
	m.verb(withOther("on", "by", "how", "left_by", "right_by", "right_on"), func(c *call, f frame) (*dataframe.Frame, error) {
		other := c.other(f)
		c.need("on")
		return f.JoinAsOf(c.step(), other.Frame, dataframe.AsOf{
			How: c.textOr("how", "inner"), On: c.column(f, "on"), RightOn: c.column(other, "right_on"), Keys: c.joinKeys(f, other, "by"),
		})
	}, "join_asof")
	for _, set := range []struct {
		name     string
		operator dataframe.SetOperator
	}{
		{"union", dataframe.Union}, {"union_all", dataframe.UnionAll},
		{"intersect", dataframe.Intersect}, {"intersect_all", dataframe.IntersectAll},
		{"minus", dataframe.Except}, {"minus_all", dataframe.ExceptAll},
	} {
		m.verb(withOther(), func(c *call, f frame) (*dataframe.Frame, error) {
			return f.Combine(c.step(), set.operator, c.other(f).Frame)
		}, set.name)
	}
}

// other reads the second frame of a step.
func (c *call) other(f frame) frame {
	other := instance[frame](c, "other", "a DataFrame", c.named["other"])
	if other.env != f.env {
		c.throw(dataframe.ValueErrorf("%s() cannot combine frames of different environments", c.name))
	}
	return other
}

// joinKeys reads a parameter and its left_ and right_ forms. A callback gets the columns of both sides, then the right ones.
func (c *call) joinKeys(left, right frame, param string) dataframe.JoinKeys {
	if callback, ok := goja.AssertFunction(c.named[param]); ok {
		both := c.columnsObject(slices.Concat(left.Schema, right.Schema))
		c.named[param] = result(callback(goja.Undefined(), both, c.columnsObject(right.Schema))).or(c)
	}
	return dataframe.JoinKeys{
		Param: param, On: c.optionalColumns(left, param),
		Left: c.optionalColumns(left, "left_"+param), Right: c.optionalColumns(right, "right_"+param),
	}
}
