package bindings

import (
	"fmt"

	"pfrun/dataframe"
)

func (m *Module) bindInMemory() {
	rows := signature{params: []string{"data", "schema", "watermark"}, required: 1, takesObject: "schema"}
	m.pf.method(rows, fromRecords, "from_records")
	m.pf.method(rows, fromDict, "from_dict")
	m.pf.method(signature{params: []string{"start_or_end", "end", "step"}, required: 1}, func(c *call) any {
		start, end := int64(0), c.integer("start_or_end")
		if c.has("end") {
			start, end = end, c.integer("end")
		}
		return c.newFrame(c.env, result(dataframe.NewRange(c.step(), start, end, c.integerOr("step", 1))).or(c))
	}, "range")
}

func fromRecords(c *call) any {
	items, ok := itemsOf(c.named["data"])
	if !ok {
		c.wrongType("data", "an array", c.named["data"])
	}
	records := make([]dataframe.Value, len(items))
	for i, item := range items {
		var err error
		if records[i], err = c.fromJS(item); err != nil {
			c.throw(fmt.Errorf("record %d: %w", i, err))
		}
	}
	return c.inMemory(dataframe.FromRecords(c.step(), records, c.optionalSchema()))
}

func fromDict(c *call) any {
	data, ok := c.value(c.named["data"]).(dataframe.RowValue)
	if !ok {
		c.wrongType("data", "an object of names to arrays", c.named["data"])
	}
	return c.inMemory(dataframe.FromColumns(c.step(), data, c.optionalSchema()))
}

func (c *call) optionalSchema() dataframe.Schema {
	if !c.has("schema") {
		return nil
	}
	return c.schemaOf("schema", true)
}

// inMemory returns the frame of some rows, with the watermark that the call asks for.
func (c *call) inMemory(plan *dataframe.Frame, err error) any {
	c.throw(err)
	if pair := c.optionalNames("watermark"); pair != nil {
		if len(pair) != 2 || pair[1] == "" {
			c.throw(dataframe.TypeErrorf(`%s(): watermark must be a column and an SQL expression, such as ["at", "at - INTERVAL '5' SECOND"]`, c.name))
		}
		plan = result(plan.WithEventTime(pair[0])).or(c)
	}
	return c.newFrame(c.env, plan)
}
