package bindings

import (
	"strings"

	"github.com/dop251/goja"

	"pfrun/dataframe"
	"pfrun/engine"
	"pfrun/internal/termtable"
)

// frame is a plan, and the environment that runs it.
type frame struct {
	*dataframe.Frame
	env *engine.Environment
}

// FrameOf returns the plan and the environment behind a script's DataFrame.
func FrameOf(v goja.Value) (*dataframe.Frame, *engine.Environment, bool) {
	f, ok := unwrap[frame](v)
	return f.Frame, f.env, ok
}

func (c *call) newFrame(env *engine.Environment, plan *dataframe.Frame) *goja.Object {
	return c.frame.wrapWith(frame{plan, env}, columnProperties{c.expr, plan.Schema})
}

// columnProperties makes each column a property, as in df.amount.
type columnProperties struct {
	expr   *class
	schema dataframe.Schema
}

func (p columnProperties) get(name string) goja.Value {
	if p.schema.Index(name) < 0 {
		return nil
	}
	return p.expr.wrap(dataframe.Col(name))
}

func (p columnProperties) names() []string { return p.schema.Names() }

// verb adds a method that makes one frame from another.
func (m *Module) verb(sig signature, body func(*call, frame) (*dataframe.Frame, error), names ...string) {
	m.frame.method(sig, func(c *call) any {
		f := receiver[frame](c)
		return c.newFrame(f.env, result(body(c, f)).or(c))
	}, names...)
}

func (m *Module) bindFrames() {
	m.pf.value("DataFrame", m.frame.constructor())
	m.bindInMemory()

	m.frame.printsAs(func(c *call) string { return "DataFrame " + describeSchema(receiver[frame](c).Schema) })
	m.frame.getter("columns", func(c *call) any { return c.newStrings(receiver[frame](c).Schema.Names()) })
	m.frame.method(positional("name"), func(c *call) any {
		result(receiver[frame](c).Schema.Find(c.text("name"))).or(c)
		return c.expr.wrap(dataframe.Col(c.text("name")))
	}, "col")
	schemas := m.bindSchemas()
	m.frame.getter("schema", func(c *call) any { return schemas.wrap(receiver[frame](c).Schema) })
}

func (m *Module) bindSchemas() *class {
	schemas := m.class("TableSchema")
	schemas.printsAs(func(c *call) string { return describeSchema(receiver[dataframe.Schema](c)) })
	schemas.method(signature{}, func(c *call) any { return len(receiver[dataframe.Schema](c)) }, "get_field_count")
	schemas.method(signature{}, func(c *call) any { return c.newStrings(receiver[dataframe.Schema](c).Names()) }, "get_field_names")
	schemas.method(signature{}, func(c *call) any {
		return newArray(c.vm, receiver[dataframe.Schema](c), func(f dataframe.Field) goja.Value { return c.dataType.wrap(f.Type) })
	}, "get_field_data_types")
	schemas.method(positional("field"), func(c *call) any {
		schema := receiver[dataframe.Schema](c)
		if goja.IsString(c.named["field"]) {
			return c.dataType.wrap(schema[result(schema.Find(c.text("field"))).or(c)].Type)
		}
		i := c.integer("field")
		if i < 0 || i >= int64(len(schema)) {
			c.throw(dataframe.ValueErrorf("there is no field %d; they count from 0 to %d", i, len(schema)-1))
		}
		return c.dataType.wrap(schema[i].Type)
	}, "get_field_data_type")
	m.define(schemas.object, "toJSON", m.function("toJSON", signature{variadic: true}, func(c *call) any {
		types := c.vm.NewObject()
		for _, f := range receiver[dataframe.Schema](c) {
			m.define(types, f.Name, f.Type.String(), goja.FLAG_TRUE)
		}
		return types
	}), goja.FLAG_FALSE)
	return schemas
}

func describeSchema(schema dataframe.Schema) string {
	fields := make([]string, len(schema))
	for i, f := range schema {
		fields[i] = termtable.Escape(f.Name + ": " + f.Type.String())
	}
	return "{ " + strings.Join(fields, ", ") + " }"
}
