// Package plot charts a frame: it picks the columns, fetches no more rows than a chart needs and has them drawn.
package plot

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"slices"
	"strings"
	"time"

	"pfrun/dataframe"
	"pfrun/engine"
	"pfrun/internal/termchart"
)

const (
	maxBars   = 200
	maxPoints = 200_000
	noData    = "nothing to plot: there are no values"
)

// Chart says what to draw. What is left empty is chosen from the frame's types.
type Chart struct {
	Step  dataframe.Step
	Kind  string // bar, line or hist
	X     string
	Y     []string
	Bins  int64
	Width int // of the terminal, or 0
}

type plotter struct {
	Chart
	env   *engine.Environment
	frame *dataframe.Frame
}

// Draw returns the chart: one for each of Y, under each other.
func Draw(ctx context.Context, env *engine.Environment, frame *dataframe.Frame, chart Chart) (string, error) {
	p := &plotter{chart, env, frame}
	if endless, err := env.Endless(ctx, frame); err != nil {
		return "", err
	} else if endless {
		return "", dataframe.ValueErrorf("plot() needs a frame that ends, and this one reads an endless source")
	}
	if err := p.fillIn(); err != nil {
		return "", err
	}
	draw := map[string]func(context.Context) ([]string, error){"bar": p.bars, "line": p.lines, "hist": p.histograms}[p.Kind]
	charts, err := draw(ctx)
	return strings.Join(charts, "\n\n"), err
}

func (p *plotter) fillIn() error {
	schema, kinds := p.frame.Schema, []string{"bar", "line", "hist"}
	if p.Kind != "" && !slices.Contains(kinds, p.Kind) {
		return dataframe.ValueErrorf("plot() has no kind %q; %s", p.Kind, dataframe.Suggest(p.Kind, kinds))
	}
	if p.Kind == "" && p.Bins != 0 {
		p.Kind = "hist"
	}
	if p.Kind == "hist" && p.X != "" {
		p.X, p.Y = "", append([]string{p.X}, p.Y...)
	} else if p.X == "" && p.Kind != "hist" {
		p.X = p.defaultX()
	}
	if p.Y == nil {
		p.Y = p.names(func(f dataframe.Field) bool { return f.Type.Is(dataframe.Numbers) && f.Name != p.X })
	}
	if len(p.Y) == 0 {
		return dataframe.ValueErrorf("plot() needs a column of numbers for y; to count rows, use group_by() and agg() first")
	}
	for _, name := range p.Y {
		if err := p.require(name, dataframe.Numbers, "numbers"); err != nil {
			return err
		}
	}
	switch {
	case p.X == "":
		if p.Kind = cmp.Or(p.Kind, "hist"); p.Kind != "hist" {
			return dataframe.ValueErrorf("a %s chart needs a second column, for x", p.Kind)
		}
		return nil
	case p.Kind == "line":
		return p.require(p.X, dataframe.Numbers|dataframe.Temporal, "numbers or times")
	}
	x, err := schema.Find(p.X)
	if err == nil && p.Kind == "" {
		if p.Kind = "bar"; schema[x].Type.Is(dataframe.Numbers | dataframe.Temporal) {
			p.Kind = "line"
		}
	}
	return err
}

// defaultX is the first column that is not a y, unless that would leave no numbers to plot.
func (p *plotter) defaultX() string {
	others := p.names(func(f dataframe.Field) bool {
		return !slices.Contains(p.Y, f.Name) && (p.Kind != "line" || f.Type.Is(dataframe.Numbers|dataframe.Temporal))
	})
	if len(others) == 0 || len(p.frame.Schema) == 1 {
		return ""
	}
	return others[0]
}

func (p *plotter) names(keep func(dataframe.Field) bool) []string {
	var names []string
	for _, field := range p.frame.Schema {
		if keep(field) {
			names = append(names, field.Name)
		}
	}
	return names
}

func (p *plotter) require(name string, kinds dataframe.Kind, what string) error {
	i, err := p.frame.Schema.Find(name)
	if err == nil && !p.frame.Schema[i].Type.Is(kinds) {
		return dataframe.TypeErrorf("plot() needs %s in column %q, which is %s", what, name, p.frame.Schema[i].Type)
	}
	return err
}

// fetch returns rows of X and then each of Y. It refuses more than limit, since part of the data would mislead.
func (p *plotter) fetch(ctx context.Context, limit int64) (engine.Preview, error) {
	var columns []*dataframe.Expr
	var b builder
	for i, name := range append([]string{p.X}, p.Y...) {
		columns = append(columns, b.named(dataframe.Col(name), fmt.Sprint("c", i)))
	}
	frame := b.frame(p.frame.Select(p.Step, columns))
	if b.err == nil {
		frame = b.frame(frame.Limit(p.Step, limit+1))
	}
	if b.err != nil {
		return engine.Preview{}, b.err
	}
	rows, err := p.env.Collect(ctx, frame)
	if err == nil && int64(len(rows)) > limit {
		err = dataframe.ValueErrorf(`a %s chart takes %d rows at most; use group_by() or limit() first, or plot("hist")`, p.Kind, limit)
	}
	return engine.Preview{Schema: frame.Schema, Rows: rows, Zone: p.env.Zone()}, err
}

func (p *plotter) bars(ctx context.Context) ([]string, error) {
	data, err := p.fetch(ctx, maxBars)
	if err != nil || len(data.Rows) == 0 {
		return []string{noData}, err
	}
	var charts []string
	for i, name := range p.Y {
		var bars []termchart.Bar
		for _, row := range data.Rows {
			bars = append(bars, termchart.Bar{
				Label: data.Cell(row[0], data.Schema[0].Type), Text: data.Cell(row[i+1], data.Schema[i+1].Type), Value: number(row[i+1]),
			})
		}
		charts = append(charts, termchart.Bars(name+" by "+p.X, bars, p.Width))
	}
	return charts, nil
}

func (p *plotter) lines(ctx context.Context) ([]string, error) {
	data, err := p.fetch(ctx, maxPoints)
	if err != nil {
		return nil, err
	}
	slices.SortStableFunc(data.Rows, func(a, b []dataframe.Value) int { return cmp.Compare(number(a[0]), number(b[0])) })
	var charts []string
	for i, name := range p.Y {
		var points []termchart.Point
		var from, to dataframe.Value
		for _, row := range data.Rows {
			if point := (termchart.Point{X: number(row[0]), Y: number(row[i+1])}); finite(point.X) && finite(point.Y) {
				if points, to = append(points, point), row[0]; from == nil {
					from = row[0]
				}
			}
		}
		if len(points) == 0 {
			charts = append(charts, name+": "+noData)
			continue
		}
		title, xType := name+" by "+p.X+leftOut(int64(len(data.Rows)-len(points))), data.Schema[0].Type
		charts = append(charts, termchart.Line(title, points, data.Cell(from, xType), data.Cell(to, xType), p.Width))
	}
	return charts, nil
}

func leftOut(rows int64) string {
	if rows == 0 {
		return ""
	}
	return fmt.Sprintf(" (%d without a value)", rows)
}

// number places a value on an axis. NULL is NaN.
func number(v dataframe.Value) float64 {
	switch v := v.(type) {
	case int64:
		return float64(v)
	case float64:
		return v
	case dataframe.DecimalValue:
		return v.InexactFloat64()
	case dataframe.DateValue:
		return float64(v)
	case dataframe.TimeValue:
		return float64(v)
	case time.Time:
		return float64(v.UnixMicro())
	}
	return math.NaN()
}

func finite(value float64) bool { return !math.IsNaN(value) && !math.IsInf(value, 0) }
