// Package dataframe holds what a script's calls mean: types, values, expressions,
// the function table and immutable plans. It knows nothing of JavaScript and does no I/O.
package dataframe

import (
	"fmt"
	"strings"

	"github.com/agnivade/levenshtein"
)

// Position is a place in a script. Line and Column count from 1.
type Position struct {
	File         string
	Line, Column int
}

func (p Position) String() string { return fmt.Sprintf("%s:%d", p.File, p.Line) }

// Step is the script call that made a plan node.
type Step struct {
	Name string
	Position
}

func (s Step) String() string {
	if s.Line == 0 {
		return s.Name + "()"
	}
	return fmt.Sprintf("%s() at %s", s.Name, s.Position)
}

// ErrorKind names the class that a script catches.
type ErrorKind string

// The kinds of mistake a script can make.
const (
	TypeError  ErrorKind = "TypeError"
	ValueError ErrorKind = "ValueError"
)

// Error is a mistake in a script.
type Error struct {
	Kind    ErrorKind
	Message string
	// Position is set when the mistake lies in an earlier call than the one that found it.
	Position Position
}

func (e *Error) Error() string { return e.Message }

// TypeErrorf reports an argument of the wrong kind.
func TypeErrorf(format string, args ...any) error {
	return &Error{Kind: TypeError, Message: fmt.Sprintf(format, args...)}
}

// ValueErrorf reports a bad value or combination of values.
func ValueErrorf(format string, args ...any) error {
	return &Error{Kind: ValueError, Message: fmt.Sprintf(format, args...)}
}

// Errorf reports a mistake in this step that only an action could find.
func (s Step) Errorf(format string, args ...any) error {
	return &Error{Kind: ValueError, Message: fmt.Sprintf(format, args...), Position: s.Position}
}

// Nearest returns the candidate that name is most likely a slip for.
func Nearest(name string, candidates []string) (nearest string, found bool) {
	best := max(1, len(name)/3) + 1
	if len(name) > 3 {
		best = max(best, 3) // two swapped letters count as two edits
	}
	for _, candidate := range candidates {
		if d := levenshtein.ComputeDistance(foldName(name), foldName(candidate)); d < best {
			nearest, found, best = candidate, true, d
		}
	}
	return nearest, found
}

// foldName makes groupBy and group_by alike.
func foldName(name string) string { return strings.ToLower(strings.ReplaceAll(name, "_", "")) }

// Suggest ends a message about an unknown name with the nearest candidate, or else with the first few.
func Suggest(name string, candidates []string) string {
	if nearest, found := Nearest(name, candidates); found {
		return fmt.Sprintf("did you mean %q?", nearest)
	}
	if len(candidates) == 0 {
		return "there are none"
	}
	const shown = 12
	quoted := make([]string, 0, shown+1)
	for _, candidate := range candidates[:min(shown, len(candidates))] {
		quoted = append(quoted, fmt.Sprintf("%q", candidate))
	}
	if len(candidates) > shown {
		quoted = append(quoted, fmt.Sprintf("and %d more", len(candidates)-shown))
	}
	return "expected one of " + strings.Join(quoted, ", ")
}
