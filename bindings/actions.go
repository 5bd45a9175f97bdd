package bindings

import (
	"fmt"

	"pfrun/dataframe"
	"pfrun/engine"
)

// shownRows is how many rows show() prints unless told.
const shownRows = 20

func (m *Module) bindActions() {
	m.frame.method(signature{}, func(c *call) any {
		f := receiver[frame](c)
		return c.newRecords(f.Schema, result(f.env.Collect(c.context(), f.Frame)).or(c))
	}, "collect")
	m.frame.method(signature{params: []string{"n"}}, show, "show")
	m.frame.method(signature{}, func(c *call) any {
		f := receiver[frame](c)
		return result(f.env.SQL(c.context(), f.Frame)).or(c)
	}, "to_sql")
	m.frame.method(signature{}, func(c *call) any {
		f := receiver[frame](c)
		return result(f.env.Explain(c.context(), f.Frame)).or(c)
	}, "explain")
}

func show(c *call) any {
	f, n := receiver[frame](c), c.integerOr("n", shownRows)
	if n < 0 {
		c.throw(dataframe.ValueErrorf("show() cannot print %d rows", n))
	}
	// One row more tells whether any were left out.
	rows := result(f.env.Collect(c.context(), result(f.Limit(c.step(), n+1)).or(c))).or(c)
	preview := engine.Preview{Schema: f.Schema, Rows: rows[:min(int(n), len(rows))], More: len(rows) > int(n), Zone: f.env.Zone()}
	result(fmt.Fprintln(c.host.Stdout, preview.Draw(c.host.Width()))).or(c)
	return nil
}
