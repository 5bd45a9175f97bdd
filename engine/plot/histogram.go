package plot

import (
	"cmp"
	"context"
	"math"
	"strconv"

	"pfrun/dataframe"
	"pfrun/internal/termchart"
)

const defaultBins = 15

// builder keeps the first error of a series of steps.
type builder struct{ err error }

func (b *builder) frame(frame *dataframe.Frame, err error) *dataframe.Frame {
	b.err = cmp.Or(b.err, err)
	return frame
}

func (b *builder) named(expr *dataframe.Expr, name string) *dataframe.Expr {
	if b.err == nil {
		expr, b.err = expr.Alias(name)
	}
	return expr
}

func (b *builder) call(function string, args ...*dataframe.Expr) (expr *dataframe.Expr) {
	if b.err == nil {
		expr, b.err = dataframe.Lookup(function).Call(args...)
	}
	return expr
}

func (p *plotter) histograms(ctx context.Context) ([]string, error) {
	if p.Bins < 0 || p.Bins > maxBars {
		return nil, dataframe.ValueErrorf("plot() takes from 1 to %d bins, not %d", maxBars, p.Bins)
	}
	var charts []string
	for _, name := range p.Y {
		chart, err := p.histogram(ctx, name)
		if err != nil {
			return nil, err
		}
		charts = append(charts, chart)
	}
	return charts, nil
}

func (p *plotter) aggregate(ctx context.Context, b *builder, keys []*dataframe.Expr, values ...*dataframe.Expr) ([][]dataframe.Value, error) {
	if b.err != nil {
		return nil, b.err
	}
	frame, err := p.frame.Aggregate(p.Step, keys, values)
	if err != nil {
		return nil, err
	}
	return p.env.Collect(ctx, frame)
}

// histogram has the engine find the range and then count the bins, so the data may be of any size.
func (p *plotter) histogram(ctx context.Context, name string) (string, error) {
	b, column := &builder{}, dataframe.Col(name)
	bounds, err := p.aggregate(ctx, b, nil, b.named(b.call("min", column), "least"), b.named(b.call("max", column), "greatest"))
	if err != nil || len(bounds) == 0 || bounds[0][0] == nil {
		return name + ": " + noData, err
	}
	least, greatest := number(bounds[0][0]), number(bounds[0][1])
	if !finite(greatest - least) {
		return "", dataframe.ValueErrorf("plot() cannot bin column %q, which has NaN or infinite values; filter them out first", name)
	}
	_, whole := bounds[0][0].(int64)
	step := binWidth(least, greatest, cmp.Or(p.Bins, defaultBins), whole)
	// Without the nudge, 0.3 / 0.1 would fall just short of its bin.
	const nudge = 1e-9
	place := b.call("add", b.call("div", b.call("mul", column, floatLiteral(b, 1)), floatLiteral(b, step)), floatLiteral(b, nudge))
	bin := b.named(b.call("floordiv", place, floatLiteral(b, 1)), "bin")
	counts, err := p.aggregate(ctx, b, []*dataframe.Expr{bin}, b.named(b.call("count", dataframe.Col("*")), "n"))
	if err != nil {
		return "", err
	}
	first, last := math.Floor(least/step+nudge), math.Floor(greatest/step+nudge)
	bars, nulls := make([]termchart.Bar, int(last-first)+1), int64(0)
	for _, row := range counts {
		if row[0] == nil {
			nulls = row[1].(int64)
		} else {
			bars[min(max(0, int(number(row[0])-first)), len(bars)-1)].Value += number(row[1])
		}
	}
	for i := range bars {
		bars[i].Label, bars[i].Text = binLabel((first+float64(i))*step, step, whole), strconv.FormatFloat(bars[i].Value, 'f', 0, 64)
	}
	return termchart.Bars("rows by "+name+leftOut(nulls), bars, p.Width), nil
}

func floatLiteral(b *builder, value float64) *dataframe.Expr {
	literal, err := dataframe.TypedLit(value, dataframe.Type{Kind: dataframe.Float64})
	b.err = cmp.Or(b.err, err)
	return literal
}

// binWidth is the least of 1, 2, 5, 10, 20... times a power of ten that makes about as many bins as wanted, or fewer.
func binWidth(least, greatest float64, bins int64, whole bool) float64 {
	// Narrower bins than this would be lost in rounding.
	exact := max((greatest-least)/float64(bins), max(math.Abs(least), math.Abs(greatest))*1e-14)
	if least == greatest && math.Abs(least) < 1e14 || whole && exact < 1 {
		return 1
	}
	power := math.Pow10(int(math.Floor(math.Log10(exact))))
	for _, multiple := range []float64{1, 2, 5} {
		if multiple*power >= exact {
			return multiple * power
		}
	}
	return 10 * power
}

func binLabel(start, step float64, whole bool) string {
	edge := func(value float64) string {
		rounded, _ := strconv.ParseFloat(strconv.FormatFloat(value, 'g', 15, 64), 64)
		return dataframe.FloatText(rounded)
	}
	if whole && step == 1 {
		return edge(start)
	}
	return "[" + edge(start) + ", " + edge(start+step) + ")"
}
