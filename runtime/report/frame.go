package report

import (
	"strconv"
	"strings"
	"unicode"
	"unicode/utf16"

	"github.com/rivo/uniseg"

	"pfrun/internal/termtable"
)

// A longer line, as in minified code, is cut to this many characters around the caret.
const maxLineLength = 100

func (f Frame) render(color bool) []string {
	location := "  at " + termtable.Escape(f.String())
	if f.Label != "" {
		location += " (" + f.Label + ")"
	}
	if strings.TrimSpace(f.Text) == "" {
		return []string{location}
	}
	before, after := cutAround(f.split())
	before, after = displayed(before), displayed(after)
	number := "  " + strconv.Itoa(f.Line)
	carets := strings.Repeat("^", max(1, uniseg.StringWidth(firstWord(after))))
	return []string{
		location,
		Paint(color, Dim, number+" | ") + before + after,
		Paint(color, Dim, strings.Repeat(" ", len(number))+" | ") +
			strings.Repeat(" ", uniseg.StringWidth(before)) + Paint(color, BoldRed, carets),
	}
}

// Code returns the line from the frame's column on.
func (f Frame) Code() string {
	_, after := f.split()
	return after
}

// split cuts the line at the frame's column.
func (f Frame) split() (before, after string) {
	offset := ByteOffset(f.Text, f.Column-1)
	return f.Text[:offset], f.Text[offset:]
}

// mask hides the line's secrets and keeps the caret under the same code.
func (f *Frame) mask(hide func(string) string) {
	masked := hide(f.Text)
	if masked != f.Text {
		f.Text, f.Column = masked, max(0, UTF16Length(masked)-UTF16Length(hide(f.Code())))+1
	}
}

func cutAround(before, after string) (string, string) {
	left, right := []rune(before), []rune(after)
	if keep := max(maxLineLength/2, maxLineLength-len(right)); len(left) > keep {
		left = append([]rune("…"), left[len(left)-keep:]...)
	}
	if keep := maxLineLength - len(left); len(right) > keep+1 {
		right = append(right[:max(keep, 0)], '…')
	}
	return string(left), string(right)
}

func displayed(code string) string {
	return termtable.Escape(strings.ReplaceAll(code, "\t", "    "))
}

func firstWord(code string) string {
	end := strings.IndexFunc(code, func(r rune) bool {
		return !unicode.IsLetter(r) && !unicode.IsDigit(r) && r != '_' && r != '$'
	})
	if end < 0 {
		return code
	}
	return code[:end]
}

// UTF16Length is the length that JavaScript and source maps give to text.
func UTF16Length(text string) int {
	units := 0
	for _, r := range text {
		units += utf16.RuneLen(r)
	}
	return units
}

// ByteOffset finds the end of the first so many UTF-16 units of text.
func ByteOffset(text string, units int) int {
	for offset, r := range text {
		if units <= 0 {
			return offset
		}
		units -= utf16.RuneLen(r)
	}
	return len(text)
}
