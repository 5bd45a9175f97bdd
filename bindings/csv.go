package bindings

import (
	"strings"

	"pfrun/engine"
)

func (m *Module) bindCSV() {
	m.frame.method(signature{params: []string{"path"}, keywords: []string{"delimiter", "header"}}, func(c *call) any {
		f, options := receiver[frame](c), engine.CSVOptions{Delimiter: ",", Header: true}
		if c.has("delimiter") {
			options.Delimiter = c.text("delimiter")
		}
		if c.has("header") {
			options.Header = c.flagOf("header", c.named["header"])
		}
		if c.has("path") {
			c.throw(f.env.SaveCSV(c.context(), f.Frame, c.text("path"), options))
			return nil
		}
		var text strings.Builder
		c.throw(f.env.WriteCSV(c.context(), f.Frame, &text, options))
		return text.String()
	}, "to_csv")
}
