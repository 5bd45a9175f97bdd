package report

import (
	"strconv"
	"strings"
	"unicode"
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

// Escape spells out the characters that would command a terminal. Newlines and tabs stay.
func Escape(text string) string {
	var out strings.Builder
	for _, r := range strings.ReplaceAll(text, "\r\n", "\n") {
		if r != '\n' && r != '\t' && (unicode.IsControl(r) || unicode.Is(unicode.Bidi_Control, r)) {
			out.WriteString(strings.Trim(strconv.QuoteRuneToASCII(r), "'"))
		} else {
			out.WriteRune(r)
		}
	}
	return out.String()
}

func escapeLine(text string) string {
	return strings.ReplaceAll(Escape(text), "\n", `\n`)
}
