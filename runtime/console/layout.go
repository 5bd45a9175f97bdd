package console

import (
	"math"
	"slices"
	"strings"

	"github.com/dop251/goja"
	"github.com/rivo/uniseg"

	"pfrun/runtime/report"
)

const (
	lineWidth     = 80
	maxFlatLevels = 3 // an object with this much nesting inside gets a line per entry
	maxColumns    = 12
)

// layOut joins entries on one line where they fit, and otherwise on a line each or in columns.
func (in *inspection) layOut(form shape, entries []string, levelsInside int) string {
	lines := entries
	if form.close == "]" && len(entries) > 6 && !in.OneLine {
		lines = in.inColumns(form, entries)
	}
	flat := form.open + " " + strings.Join(entries, ", ") + " " + form.close
	// Node measures in this way, and matching it keeps the output of a script the same.
	fits := report.UTF16Length(plain(flat))+in.indent+7 <= lineWidth+min(len(form.base), 1)-2
	if !strings.Contains(flat, "\n") && (in.OneLine || fits && levelsInside < maxFlatLevels && len(lines) == len(entries)) {
		return flat
	}
	margin := "\n" + strings.Repeat(" ", in.indent)
	return form.open + margin + "  " + strings.Join(lines, ","+margin+"  ") + margin + form.close
}

// inColumns arranges the short items of a list in a roughly square block.
func (in *inspection) inColumns(form shape, entries []string) []string {
	items, rest := entries, []string(nil)
	if len(entries) > maxItems {
		items, rest = entries[:len(entries)-1], entries[len(entries)-1:]
	}
	widths := make([]int, len(items))
	for i, item := range items {
		widths[i] = width(item)
	}
	columns := columnCount(widths, len(entries), lineWidth-in.indent)
	if columns <= 1 {
		return entries
	}
	columnWidths := make([]int, columns)
	for i := range items {
		columnWidths[i%columns] = max(columnWidths[i%columns], widths[i])
	}
	alignRight := allNumbers(form.object, len(entries))
	var lines []string
	for row := range slices.Chunk(items, columns) {
		var line strings.Builder
		for column, item := range row {
			padding := strings.Repeat(" ", columnWidths[column]-width(item))
			if alignRight {
				item, padding = padding+item, ""
			}
			line.WriteString(item)
			if column < len(row)-1 {
				line.WriteString(", " + padding)
			}
		}
		lines = append(lines, line.String())
	}
	return append(lines, rest...)
}

func columnCount(widths []int, entries, room int) int {
	total := 0
	for _, itemWidth := range widths {
		total += itemWidth + 2
	}
	cell := slices.Max(widths) + 2
	oneItemDominates := total <= 5*cell && cell > 8
	if 3*cell >= room || oneItemDominates {
		return 1
	}
	slack := math.Sqrt(float64(cell) - float64(total)/float64(entries))
	effective := max(float64(cell)-3-slack, 1)
	// A character is about 2.5 times as high as it is wide.
	square := math.Round(math.Sqrt(2.5*effective*float64(len(widths))) / effective)
	return min(int(square), room/cell, maxColumns)
}

func allNumbers(list *goja.Object, length int) bool {
	for i := range int64(length) {
		if item := list.GetIdx(i); item == nil || !goja.IsNumber(item) && !goja.IsBigInt(item) {
			return false
		}
	}
	return true
}

func width(text string) int { return uniseg.StringWidth(plain(text)) }

// plain removes the colours that Paint added.
func plain(text string) string {
	var out strings.Builder
	for {
		before, after, found := strings.Cut(text, "\x1b[")
		out.WriteString(before)
		if !found {
			return out.String()
		}
		_, text, _ = strings.Cut(after, "m")
	}
}
