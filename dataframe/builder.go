package dataframe

import (
	"fmt"
	"slices"
)

// builder defines one step by several simpler nodes. After an error its methods do nothing, so that only done need be checked.
type builder struct {
	*Frame
	termBuilder
	step Step
}

func build(step Step, input *Frame) *builder { return &builder{Frame: input, step: step} }

func (b *builder) done() (*Frame, error) {
	if b.err != nil {
		return nil, b.err
	}
	return b.Frame, nil
}

// take makes a frame the current one.
func (b *builder) take(f *Frame, err error) {
	if b.fail(err); b.err == nil {
		b.Frame = f
	}
}

func integer(n int64) *Term { return Constant(n, Int64.Type()) }

// add puts a node on the current frame, and on those of other builders.
func (b *builder) add(node Node, schema Schema, others ...*builder) {
	inputs := []*Frame{b.Frame}
	for _, other := range others {
		b.fail(other.err)
		inputs = append(inputs, other.Frame)
	}
	if b.err == nil {
		b.take(NewFrame(b.step, node, schema, inputs...))
	}
}

func (b *builder) project(terms []*Term, schema Schema) { b.add(Project{terms}, schema) }

// narrow leaves only the first columns, which the schema describes.
func (b *builder) narrow(schema Schema) { b.project(schema.Columns(), schema) }

func (b *builder) filter(conditions ...*Term) {
	if len(conditions) > 0 {
		b.add(Filter{b.call("and", conditions...)}, b.Schema)
	}
}

// withHidden returns the schema and further columns, under names that it does not use.
func (*builder) withHidden(schema Schema, types ...Type) Schema {
	taken := NewScope(schema).index
	schema = slices.Clip(schema)
	for _, t := range types {
		for n := len(schema) + 1; ; n++ {
			name := fmt.Sprintf("pf_%d", n)
			if _, used := taken[name]; !used {
				taken[name], schema = 0, append(schema, Field{Name: name, Type: t.Nullable()})
				break
			}
		}
	}
	return schema
}

// extend adds a node that appends columns of those types, and returns them.
func (b *builder) extend(node Node, types ...Type) []*Term {
	schema := b.withHidden(b.Schema, types...)
	b.add(node, schema)
	return schema.Columns()[len(schema)-len(types):]
}

// define makes a term a column, unless it is one.
func (b *builder) define(t *Term) *Term {
	if t.Kind == ColumnTerm {
		return t
	}
	schema := b.withHidden(b.Schema, t.Type)
	schema[len(b.Schema)].Role = b.Schema.fieldOf(t).Role
	b.project(append(b.Schema.Columns(), t), schema)
	return schema.Column(len(schema) - 1)
}

func (b *builder) last() *Term { return b.Schema.Column(len(b.Schema) - 1) }

// over appends the calls' values over a window.
func (b *builder) over(window *Window, calls ...*Term) []*Term {
	named := *window
	named.Partition = mapSlice(window.Partition, b.define)
	named.Order = mapSlice(window.Order, func(key SortKey) SortKey {
		key.Term = b.define(key.Term)
		return key
	})
	return b.extend(Over{Window: &named, Calls: calls}, typesOf(calls)...)
}

// repeat copies each row, and returns the copy's position.
func (b *builder) repeat(count *Term) *Term { return b.extend(Repeat{count}, Int32.Type())[0] }

// orderColumns makes the keys that the rows are sorted by columns, and returns their order.
func (b *builder) orderColumns() []SortKey {
	if b.Order == nil {
		return nil
	}
	keys := slices.Clone(b.Order.Keys)
	schema := b.withHidden(b.Schema, mapSlice(keys, func(key SortKey) Type { return key.Term.Type })...)
	first := len(b.Schema)
	schema[first].EventTime = b.Order.ByTime
	for i := range keys {
		keys[i].Term = schema.Column(first + i)
	}
	b.add(OrderColumns{}, schema)
	return keys
}

// restoreOrder sorts by keys that stand for an earlier order.
func (b *builder) restoreOrder(keys []SortKey, earlier *Ordering) {
	if earlier == nil {
		return
	}
	if b.add(Sort{keys}, b.Schema); b.err == nil {
		b.Order.Step, b.Order.Limited = earlier.Step, earlier.Limited
	}
}

func typesOf(terms []*Term) []Type { return mapSlice(terms, func(t *Term) Type { return t.Type }) }

// spelt is a call that only pf's own steps make, with a template for each engine. An empty one leaves the call to Flink.
func spelt(name string, t Type, flink, duckDB string, args ...*Term) *Term {
	overload := &Overload{Flink: template(flink)}
	if duckDB != "" {
		overload.DuckDB = template(duckDB)
	}
	return &Term{Kind: CallTerm, Type: t.Nullable(), Function: &Function{Name: name}, Overload: overload, Args: args}
}

// checked gives a value where ok is true, and elsewhere fails the job.
func checked(ok *Term, step Step, problem string, value *Term) *Term {
	spelling := func(c *Call) (SQL, error) { return c.Checked("{0}", "{1}", "{2}"), nil }
	return &Term{
		Kind: CallTerm, Type: value.Type, Function: &Function{Name: "check"}, Overload: &Overload{Flink: spelling, DuckDB: spelling},
		Args: []*Term{ok, textTerm(fmt.Sprintf("%s%s: %s", RaisedPrefix, step, problem)), value},
	}
}
