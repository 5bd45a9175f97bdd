package bindings

import (
	"errors"
	"io"
	"math"
	"slices"
	"time"

	"github.com/dop251/goja"

	"pfrun/dataframe"
	"pfrun/engine"
	"pfrun/engine/backend"
)

// rowKindKeywords are the options of every action that gives a changelog.
func rowKindKeywords() []string { return []string{"include_row_kind", "row_kind_field"} }

// iterator is the Go side of a CloseableIterator.
type iterator struct {
	// next returns nil at the end.
	next  func(*call) goja.Value
	close func() error
}

func (m *Module) bindRows() {
	m.iterator = m.class("CloseableIterator")
	// This gives it the language's own helpers, such as take and map.
	if base, ok := m.vm.Get("Iterator").(*goja.Object); ok {
		mustDefine(m.iterator.object.SetPrototype(base.Get("prototype").(*goja.Object)))
	}
	mustDefine(m.iterator.object.SetSymbol(goja.SymIterator, func(raw goja.FunctionCall) goja.Value { return raw.This }))
	m.iterator.printsAs(func(*call) string { return "CloseableIterator: loop over it with for..of" })
	m.iterator.method(signature{variadic: true}, func(c *call) any { return c.iteration(receiver[iterator](c).next(c)) }, "next")
	m.iterator.method(signature{variadic: true}, func(c *call) any {
		c.throw(receiver[iterator](c).close())
		return c.iteration(nil)
	}, "return")
	m.iterator.method(signature{}, func(c *call) any {
		c.throw(receiver[iterator](c).close())
		return nil
	}, "close")

	m.frame.method(signature{keywords: rowKindKeywords()}, func(c *call) any { return c.iterateRows(receiver[frame](c)) }, "iter_rows")
	m.frame.method(signature{params: []string{"n"}, required: 1, keywords: append(rowKindKeywords(), "timeout")}, func(c *call) any {
		f := receiver[frame](c)
		shape := c.changeShape(f.Schema)
		return newArray(c.vm, c.take(f), func(change backend.Change) goja.Value { return c.newRecord(shape.names, shape.cells(change)) })
	}, "take")
}

// iteration is what an iterator's next() returns. A nil value ends it.
func (c *call) iteration(value goja.Value) *goja.Object {
	step := c.vm.NewObject()
	mustDefine(step.Set("done", value == nil))
	if value != nil {
		mustDefine(step.Set("value", value))
	}
	return step
}

func (c *call) take(f frame) []backend.Change {
	return result(f.env.Take(c.context(), f.Frame, c.rowCount("n"), c.timeout())).or(c)
}

func (c *call) rowCount(name string) int {
	n := c.integer(name)
	if n < 0 || n > math.MaxInt32 {
		c.throw(dataframe.ValueErrorf("%s() takes a number of rows from 0 to %d, not %d", c.name, math.MaxInt32, n))
	}
	return int(n)
}

// timeout reads the option of that name, which is in seconds.
func (c *call) timeout() time.Duration {
	if !c.has("timeout") {
		return engine.NoTimeout
	}
	if !goja.IsNumber(c.named["timeout"]) {
		c.wrongType("timeout", "a number of seconds", c.named["timeout"])
	}
	const century = 100 * 365 * 24 * 60 * 60
	seconds := c.named["timeout"].ToFloat()
	if seconds < 0 || math.IsNaN(seconds) {
		c.throw(dataframe.ValueErrorf("%s(): timeout cannot be %v", c.name, seconds))
	}
	return time.Duration(min(seconds, century) * float64(time.Second))
}

// changeShape is the columns in which a script sees a change.
type changeShape struct {
	names    []string
	withKind bool
}

// changeShape reads the row-kind options.
func (c *call) changeShape(schema dataframe.Schema) changeShape {
	shape := changeShape{names: schema.Names(), withKind: c.has("include_row_kind") && c.flagOf("include_row_kind", c.named["include_row_kind"])}
	field := "__row_kind__"
	if c.has("row_kind_field") {
		field = c.text("row_kind_field")
	}
	if !shape.withKind {
		return shape
	}
	if field == "" || schema.Index(field) >= 0 {
		c.throw(dataframe.ValueErrorf("row_kind_field must be a name that no column has, not %q", field))
	}
	shape.names = append(shape.names, field)
	return shape
}

func (s changeShape) cells(change backend.Change) []dataframe.Value {
	if s.withKind {
		return append(slices.Clip(change.Row), change.Kind.String())
	}
	return change.Row
}

// cursor hands out a running query's changes one by one, and closes it at the end.
type cursor struct {
	rows    *engine.Rows
	waiting []backend.Change
	closed  bool
}

func (c *call) newCursor(f frame) *cursor {
	return &cursor{rows: result(f.env.Query(c.context(), f.Frame)).or(c)}
}

func (r *cursor) next(c *call) (change backend.Change, ok bool) {
	if len(r.waiting) == 0 && !r.closed {
		var err error
		if r.waiting, err = r.rows.Next(c.context()); errors.Is(err, io.EOF) {
			c.throw(r.close())
		} else if err != nil {
			c.throw(errors.Join(err, r.close()))
		}
	}
	if len(r.waiting) == 0 {
		return change, false
	}
	change, r.waiting = r.waiting[0], r.waiting[1:]
	return change, true
}

func (r *cursor) close() error {
	r.closed, r.waiting = true, nil
	return r.rows.Close()
}

func (c *call) iterateRows(f frame) *goja.Object {
	shape := c.changeShape(f.Schema)
	rows := c.newCursor(f)
	return c.iterator.wrap(iterator{close: rows.close, next: func(c *call) goja.Value {
		if change, ok := rows.next(c); ok {
			return c.newRecord(shape.names, shape.cells(change))
		}
		return nil
	}})
}
