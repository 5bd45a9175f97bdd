// Package report holds a failure as data and draws it: the message, the user's line and a caret.
package report

import (
	"errors"
	"fmt"
	"strings"

	"pfrun/internal/termtable"
)

// Position is a place in a script. Line and Column start at 1, and columns count UTF-16 units, as editors do.
type Position struct {
	File         string
	Line, Column int
}

func (p Position) String() string {
	return fmt.Sprintf("%s:%d:%d", p.File, p.Line, p.Column)
}

// Frame is a position with the text of its line.
type Frame struct {
	Position
	Text  string // empty to show the position alone
	Label string // why this line is shown, on any frame but the first
}

// Detail is a long text, such as generated SQL, shown under its title.
type Detail struct{ Title, Text string }

// Error is a failure of a script.
type Error struct {
	Name    string // "TypeError"
	Message string
	Frames  []Frame
	Callers []string // the calls that led to the first frame, innermost first
	Hint    string
	Details []Detail
	Cause   *Error
	Err     error // the Go error behind it, if there is one
}

// Error returns the whole report, without colour.
func (e *Error) Error() string { return e.Render(false) }

func (e *Error) Unwrap() error { return e.Err }

// Render draws the report. Control characters in any part of it are escaped.
func (e *Error) Render(color bool) string {
	var lines []string
	heading := Paint(color, BoldRed, Escape(e.Name))
	if e.Message != "" {
		heading += ": " + Escape(e.Message)
	}
	lines = append(lines, heading)
	for _, frame := range e.Frames {
		lines = append(lines, frame.render(color)...)
	}
	for _, caller := range e.Callers {
		lines = append(lines, Paint(color, Dim, "  called from "+termtable.Escape(caller)))
	}
	if e.Hint != "" {
		lines = append(lines, Paint(color, Cyan, "hint")+": "+Escape(e.Hint))
	}
	for _, detail := range e.Details {
		lines = append(lines, Paint(color, Cyan, detail.Title)+":", Escape(strings.TrimRight(detail.Text, "\n")))
	}
	if e.Cause != nil {
		lines = append(lines, "caused by "+e.Cause.Render(color))
	}
	return strings.Join(lines, "\n")
}

// Mask passes every text of the report through hide.
func (e *Error) Mask(hide func(string) string) {
	e.Message, e.Hint = hide(e.Message), hide(e.Hint)
	for i := range e.Frames {
		e.Frames[i].mask(hide)
	}
	for i := range e.Details {
		e.Details[i].Text = hide(e.Details[i].Text)
	}
	if e.Cause != nil {
		e.Cause.Mask(hide)
	}
}

// From returns the report in err, or makes one of its message.
func From(err error) *Error {
	if failure, ok := errors.AsType[*Error](err); ok {
		return failure
	}
	return &Error{Name: "Error", Message: err.Error(), Err: err}
}
