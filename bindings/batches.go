package bindings

import (
	"github.com/dop251/goja"

	"pfrun/dataframe"
	"pfrun/engine/backend"
)

// bindColumnActions adds the actions that give rows as an object of arrays, and count().
func (m *Module) bindColumnActions() {
	m.frame.method(signature{}, func(c *call) any {
		f := receiver[frame](c)
		return c.toJS(result(f.env.Collect(c.context(), result(f.Count(c.step())).or(c))).or(c)[0][0])
	}, "count")
	m.frame.method(signature{}, func(c *call) any {
		f := receiver[frame](c)
		return c.newColumns(f.Schema.Names(), result(f.env.Collect(c.context(), f.Frame)).or(c))
	}, "to_columns")
	m.frame.method(signature{params: []string{"n"}, required: 1, keywords: append(rowKindKeywords(), "timeout")}, func(c *call) any {
		f := receiver[frame](c)
		return c.newBatch(c.changeShape(f.Schema), c.take(f))
	}, "take_batch")
	m.frame.method(signature{keywords: append([]string{"batch_size"}, rowKindKeywords()...)}, iterateBatches, "iter_batches")
}

func iterateBatches(c *call) any {
	const usualSize = 1000
	f, size := receiver[frame](c), c.integerOr("batch_size", usualSize)
	if size < 1 {
		c.throw(dataframe.ValueErrorf("batch_size must be at least 1, not %d", size))
	}
	shape := c.changeShape(f.Schema)
	rows := c.newCursor(f)
	return c.iterator.wrap(iterator{close: rows.close, next: func(c *call) goja.Value {
		var batch []backend.Change
		for int64(len(batch)) < size {
			change, ok := rows.next(c)
			if !ok {
				break
			}
			batch = append(batch, change)
		}
		if batch == nil {
			return nil
		}
		return c.newBatch(shape, batch)
	}})
}

func (c *call) newBatch(shape changeShape, changes []backend.Change) *goja.Object {
	rows := make([][]dataframe.Value, len(changes))
	for i, change := range changes {
		rows[i] = shape.cells(change)
	}
	return c.newColumns(shape.names, rows)
}

// newColumns makes an object with an array for each column.
func (c *converter) newColumns(names []string, rows [][]dataframe.Value) *goja.Object {
	columns := c.runtime.NewObject()
	for i, name := range names {
		c.define(columns, name, newArray(c.runtime, rows, func(row []dataframe.Value) goja.Value { return c.toJS(row[i]) }), goja.FLAG_TRUE)
	}
	return columns
}
