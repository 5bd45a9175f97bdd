package report

import (
	"strings"

	"pfrun/internal/termtable"
)

// Style is an ANSI graphic rendition.
type Style string

// The styles of pfrun's terminal output.
const (
	Bold    Style = "1"
	Dim     Style = "90"
	BoldRed Style = "1;31"
	Red     Style = "31"
	Green   Style = "32"
	Yellow  Style = "33"
	Blue    Style = "34"
	Magenta Style = "35"
	Cyan    Style = "36"
)

// Paint styles text when color is on.
func Paint(color bool, style Style, text string) string {
	if !color || style == "" {
		return text
	}
	return "\x1b[" + string(style) + "m" + text + "\x1b[0m"
}

// Escape spells out the characters that would command a terminal. Line breaks and tabs stay.
func Escape(text string) string {
	lines := strings.Split(strings.ReplaceAll(text, "\r\n", "\n"), "\n")
	for i, line := range lines {
		pieces := strings.Split(line, "\t")
		for j, piece := range pieces {
			pieces[j] = termtable.Escape(piece)
		}
		lines[i] = strings.Join(pieces, "\t")
	}
	return strings.Join(lines, "\n")
}
