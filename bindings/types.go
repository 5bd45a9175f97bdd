package bindings

import (
	"github.com/dop251/goja"

	"pfrun/dataframe"
)

func (m *Module) bindTypes() {
	statics := m.namespace("pf.DataType")
	statics.object = m.dataType.constructor()
	m.pf.value("DataType", statics.object)
	m.bindScalarTypes(statics)
	m.bindNestedTypes(statics)

	m.dataType.printsAs(func(c *call) string { return receiver[dataframe.Type](c).String() })
	m.dataType.method(signature{}, func(c *call) any { return c.newType(receiver[dataframe.Type](c).Nullable()) }, "nullable")
	m.dataType.method(signature{}, func(c *call) any {
		t := receiver[dataframe.Type](c)
		t.NotNull = true
		return c.newType(t)
	}, "not_null")
	m.dataType.method(positional("other"), func(c *call) any {
		other, ok := unwrap[dataframe.Type](c.named["other"])
		return ok && receiver[dataframe.Type](c).Equal(other)
	}, "equals")
	m.define(m.dataType.object, "toJSON", m.dataType.object.Get("toString"), goja.FLAG_FALSE)
}

func (m *Module) bindScalarTypes(statics *class) {
	type named struct {
		name string
		kind dataframe.Kind
	}
	for _, t := range []named{
		{"bool", dataframe.Bool}, {"int8", dataframe.Int8}, {"int16", dataframe.Int16}, {"int32", dataframe.Int32},
		{"int64", dataframe.Int64}, {"float32", dataframe.Float32}, {"float64", dataframe.Float64},
		{"string", dataframe.String}, {"binary", dataframe.Bytes}, {"date", dataframe.Date}, {"null", dataframe.Null},
	} {
		statics.method(signature{}, func(c *call) any { return c.newType(t.kind.Type()) }, t.name)
	}
	for _, t := range []named{{"time", dataframe.Time}, {"timestamp", dataframe.Timestamp}, {"timestamp_ltz", dataframe.TimestampLTZ}} {
		var usual int64 = 6
		if t.kind == dataframe.Time {
			usual = 0
		}
		statics.method(signature{params: []string{"precision"}}, func(c *call) any {
			return c.newType(t.kind.WithPrecision(int(c.integerOr("precision", usual))))
		}, t.name)
	}
	for _, t := range []named{{"fixed_size_string", dataframe.String}, {"fixed_size_binary", dataframe.Bytes}} {
		statics.method(positional("length"), func(c *call) any { return c.newType(result(t.kind.OfLength(c.integer("length"))).or(c)) }, t.name)
	}
	statics.method(positional("precision", "scale"), func(c *call) any {
		return c.newType(dataframe.DecimalOf(int(c.integer("precision")), int(c.integer("scale"))))
	}, "decimal")
}

func (m *Module) bindNestedTypes(statics *class) {
	statics.method(positional("dtype"), func(c *call) any { return c.newType(dataframe.ArrayOf(c.typeArg("dtype"))) }, "list")
	statics.method(positional("key_type", "value_type"), func(c *call) any {
		return c.newType(dataframe.MapOf(c.typeArg("key_type"), c.typeArg("value_type")))
	}, "map")
	statics.method(positional("fields"), func(c *call) any { return c.newType(dataframe.RowOf(c.schemaOf("fields", false))) }, "struct")
}

func (c *call) newType(t dataframe.Type) *goja.Object {
	c.throw(t.Check())
	return c.dataType.wrap(t)
}

func (c *call) typeArg(name string) dataframe.Type { return c.typeOf(name, c.named[name]) }

func (c *call) typeOf(param string, v goja.Value) dataframe.Type {
	return instance[dataframe.Type](c, param, "a DataType such as pf.DataType.int64()", v)
}

// schemaOf reads {name: type}, [[name, type], ..] or a frame's schema. If allowed, a bare name leaves its type unset.
func (c *call) schemaOf(name string, bareNames bool) dataframe.Schema {
	if schema, ok := unwrap[dataframe.Schema](c.named[name]); ok {
		return schema.Plain()
	}
	schema := dataframe.Schema{}
	if object := c.plainObject(c.named[name]); object != nil {
		for _, key := range object.Keys() {
			schema = append(schema, dataframe.Field{Name: key, Type: c.typeOf(name+"."+key, object.Get(key))})
		}
		return schema
	}
	items, ok := itemsOf(c.named[name])
	if !ok {
		c.wrongType(name, "an object of names to DataTypes", c.named[name])
	}
	for _, item := range items {
		pair, _ := itemsOf(item)
		switch {
		case len(pair) == 2:
			schema = append(schema, dataframe.Field{Name: c.textOf("a name", pair[0]), Type: c.typeOf("a type", pair[1])})
		case bareNames:
			schema = append(schema, dataframe.Field{Name: c.textOf("each name in "+name, item)})
		default:
			c.wrongType("each item of "+name, "a [name, type] pair", item)
		}
	}
	return schema
}
