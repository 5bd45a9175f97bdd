package bindings

import (
	"fmt"

	"pfrun/engine/plot"
)

func (m *Module) bindPlot() {
	m.frame.method(signature{params: []string{"kind"}, keywords: []string{"x", "y", "bins"}}, func(c *call) any {
		f := receiver[frame](c)
		chart := plot.Chart{Step: c.step(), Bins: c.integerOr("bins", 0), Width: c.host.Width()}
		if c.has("kind") {
			chart.Kind = c.text("kind")
		}
		if c.has("x") {
			chart.X = c.text("x")
		}
		if c.has("y") {
			for _, name := range c.listOf(c.named["y"]) {
				chart.Y = append(chart.Y, c.textOf("y", name))
			}
		}
		result(fmt.Fprintln(c.host.Stdout, result(plot.Draw(c.context(), f.env, f.Frame, chart)).or(c))).or(c)
		return nil
	}, "plot")
}
