package bindings

import "fmt"

// shownRows is how many rows show() prints unless told.
const shownRows = 20

func (m *Module) bindActions() {
	m.frame.method(signature{}, func(c *call) any {
		f := receiver[frame](c)
		return c.newRecords(f.Schema, result(f.env.Collect(c.context(), f.Frame)).or(c))
	}, "collect")
	m.frame.method(signature{params: []string{"n"}, keywords: []string{"timeout"}}, show, "show")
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
	f, n := receiver[frame](c), shownRows
	if c.has("n") {
		n = c.rowCount("n")
	}
	preview := result(f.env.Preview(c.context(), c.step(), f.Frame, n, c.timeout())).or(c)
	result(fmt.Fprintln(c.host.Stdout, preview.Draw(c.host.Width()))).or(c)
	return nil
}
