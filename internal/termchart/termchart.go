// Package termchart draws bar and line charts in text.
package termchart

import (
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/guptarohit/asciigraph"
	"github.com/jedib0t/go-pretty/v6/text"

	"pfrun/internal/termtable"
)

const (
	defaultWidth = 80
	maxWidth     = 120
	minPlotWidth = 10
	lineHeight   = 12
)

// Bar is one row of a bar chart. One whose value is not finite gets its texts alone.
type Bar struct {
	Label, Text string
	Value       float64
}

func usable(width int) int {
	if width <= 0 {
		return defaultWidth
	}
	return min(width, maxWidth) - 1
}

// Bars draws horizontal bars from a common zero, in at most width cells.
func Bars(title string, bars []Bar, width int) string {
	width = usable(width)
	labels := make([]string, len(bars))
	var labelWidth, textWidth int
	var least, greatest float64
	for i, bar := range bars {
		labels[i] = text.Snip(termtable.Escape(bar.Label), width/3, "…")
		labelWidth, textWidth = max(labelWidth, text.StringWidth(labels[i])), max(textWidth, len(bar.Text))
		if finite(bar.Value) {
			least, greatest = min(least, bar.Value), max(greatest, bar.Value)
		}
	}
	room := max(minPlotWidth, width-labelWidth-textWidth-4)
	cells := func(value float64) float64 {
		if !finite(value) || value == 0 {
			return 0
		}
		return value / 2 / (greatest/2 - least/2) * float64(room) // in halves, which cannot overflow
	}
	left := int(math.Round(-cells(least)))
	lines := []string{termtable.Escape(title)}
	for i, bar := range bars {
		negative := strings.Repeat("█", int(math.Round(max(0, -cells(bar.Value)))))
		lines = append(lines, text.Pad(labels[i], labelWidth, ' ')+" "+text.AlignRight.Apply(negative, left)+"│"+
			blocks(cells(bar.Value))+" "+bar.Text)
	}
	return strings.Join(lines, "\n")
}

// blocks draws a length to an eighth of a cell. Anything above zero is visible.
func blocks(cells float64) string {
	if cells <= 0 {
		return ""
	}
	eighths := max(1, int(math.Round(cells*8)))
	return strings.Repeat("█", eighths/8) + []string{"", "▏", "▎", "▍", "▌", "▋", "▊", "▉"}[eighths%8]
}

func finite(value float64) bool { return !math.IsNaN(value) && !math.IsInf(value, 0) }

// Point is a point of a line. Both parts are finite.
type Point struct{ X, Y float64 }

// Line draws at least one point, which must be in order of X, over an axis with a label at each end.
func Line(title string, points []Point, from, to string, width int) string {
	const axisWidth = 16
	columns := max(minPlotWidth, usable(width)-axisWidth)
	series, averaged := resample(points, columns)
	if averaged {
		title += " (means where points share a place)"
	}
	// The library loses very large and very small numbers, so it gets row numbers and the labels convert back.
	least, spread := slices.Min(series), slices.Max(series)-slices.Min(series)
	for i, y := range series {
		if series[i] = (y - least) / spread * lineHeight; !finite(series[i]) {
			series[i] = 0
		}
	}
	chart := asciigraph.Plot(series, asciigraph.Height(lineHeight), asciigraph.YAxisValueFormatter(func(row float64) string {
		return axisLabel(least+row/lineHeight*spread, spread)
	}))
	first, _, _ := strings.Cut(chart, "\n")
	margin := text.StringWidth(first[:strings.IndexAny(first, "┤┼")])
	from, to = termtable.Escape(from), termtable.Escape(to)
	return strings.Join([]string{
		termtable.Escape(title),
		chart,
		strings.Repeat(" ", margin) + "└" + strings.Repeat("─", columns-1),
		strings.Repeat(" ", margin) + from + " " + text.AlignRight.Apply(to, max(0, columns-text.StringWidth(from)-1)),
	}, "\n")
}

// axisLabel writes a value with enough digits to tell the rows of the chart apart.
func axisLabel(value, spread float64) string {
	decimals := 2 - math.Floor(math.Log10(spread))
	if spread == 0 || decimals > 8 || math.Abs(value) >= 1e11 {
		return strconv.FormatFloat(value, 'g', 6, 64)
	}
	return strconv.FormatFloat(value, 'f', max(0, int(decimals)), 64)
}

// resample gives the line's height in each column, so that uneven steps of X keep their proportions.
func resample(points []Point, columns int) (series []float64, averaged bool) {
	series = make([]float64, columns)
	counts := make([]int, columns)
	start, span := points[0].X, points[len(points)-1].X-points[0].X
	for _, point := range points {
		column := 0
		if span > 0 && finite(span) {
			column = int(math.Round((point.X - start) / span * float64(columns-1)))
		}
		counts[column]++
		series[column] += (point.Y - series[column]) / float64(counts[column])
		averaged = averaged || counts[column] > 1
	}
	known := 0
	for column := 1; column < columns; column++ {
		if counts[column] == 0 {
			series[column] = series[known]
			continue
		}
		for between := known + 1; between < column; between++ {
			series[between] += (series[column] - series[known]) * float64(between-known) / float64(column-known)
		}
		known = column
	}
	return series, averaged
}
