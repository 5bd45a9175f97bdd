// Package complete finds what Tab could insert. It runs none of the user's code and starts no job.
package complete

import (
	"fmt"
	"slices"
	"strings"

	"github.com/dop251/goja"

	"pfrun/bindings"
	"pfrun/internal/termtable"
	"pfrun/runtime/console"
	"pfrun/runtime/repl/syntax"
	"pfrun/typings"
)

// Result lists the words that could replace what was typed just before the cursor. Each starts with that text.
type Result struct {
	Typed string
	Words []string
}

// Among keeps the words that start with typed.
func Among(words []string, typed string) Result {
	words = slices.DeleteFunc(slices.Clone(words), func(word string) bool { return !strings.HasPrefix(word, typed) })
	slices.Sort(words)
	return Result{Typed: typed, Words: slices.Compact(words)}
}

// Completer completes code in one runtime.
type Completer struct {
	VM      *goja.Runtime
	Printer *console.Printer
	Module  *bindings.Module
	Typings []typings.Entry
	Dir     string // where relative paths start
}

// site is the code before the word at the cursor.
type site struct {
	Completer
	members []bindings.Member
	code    string
	tokens  []syntax.Token
	scope   map[string]goja.Value // the parameters of the arrow functions around the cursor
}

// Code completes the end of code.
func (c Completer) Code(code string) Result {
	s := &site{Completer: c, members: c.Module.Members(), code: code, tokens: syntax.Tokens(code), scope: map[string]goja.Value{}}
	var last syntax.Token
	if n := len(s.tokens); n > 0 && s.tokens[n-1].End() == len(code) && (s.tokens[n-1].IsWord() || s.tokens[n-1].Kind == syntax.OpenString) {
		last, s.tokens = s.tokens[n-1], s.tokens[:n-1]
	}
	s.bindParameters()
	switch previous := s.text(len(s.tokens) - 1); {
	case last.Kind == syntax.OpenString:
		return s.inString(last.Text[:1], last.Text[1:])
	case previous == "." || previous == "?.":
		return Among(s.propertyNames(s.valueBefore(len(s.tokens)-1), last.Text), last.Text)
	case previous == "{" || previous == ",":
		if keys := s.objectKeys(); len(keys) > 0 {
			return Among(keys, last.Text)
		}
	}
	if last.Text == "" {
		return Result{}
	}
	names := append(s.propertyNames(c.VM.GlobalObject(), last.Text), "await", "const", "function", "import", "true", "false", "null")
	return Among(names, last.Text)
}

func (s *site) text(index int) string {
	if index < 0 || index >= len(s.tokens) {
		return ""
	}
	return s.tokens[index].Text
}

// openBrackets lists the indexes of the brackets that are still open, innermost first.
func (s *site) openBrackets() []int {
	var open []int
	for i, token := range s.tokens {
		if token.Opens() {
			open = append(open, i)
		} else if token.Closes() && len(open) > 0 {
			open = open[:len(open)-1]
		}
	}
	slices.Reverse(open)
	return open
}

// calleeAt names the function whose arguments start at an opening bracket, or is empty.
func (s *site) calleeAt(bracket int) string {
	if s.text(bracket) != "(" || bracket == 0 || !s.tokens[bracket-1].IsWord() {
		return ""
	}
	return s.text(bracket - 1)
}

// frameAround finds the frame whose method's arguments, or whose brackets, hold the token at an index.
func (s *site) frameAround(index int) *goja.Object {
	for _, bracket := range s.openBrackets() {
		end := bracket
		if s.calleeAt(bracket) != "" && s.text(bracket-2) == "." {
			end = bracket - 2
		} else if s.text(bracket) != "[" {
			continue
		}
		if frame := s.frameBefore(end); bracket < index && frame != nil {
			return frame
		}
	}
	return nil
}

// frameBefore finds the frame that a chain is, or was before a step such as group_by.
func (s *site) frameBefore(end int) *goja.Object {
	for start := s.chainStart(end); end > start; end-- {
		if s.tokens[end-1].Depth != s.tokens[start].Depth || end < len(s.tokens) && s.text(end) != "." && s.text(end) != "[" {
			continue
		}
		value := s.valueBefore(end)
		if _, _, ok := bindings.FrameOf(value); ok {
			return value.(*goja.Object)
		}
		if object, ok := value.(*goja.Object); !ok || !strings.HasPrefix(s.ownerOf(object), "Grouped") {
			break
		}
	}
	return nil
}

// bindParameters gives the t of `t =>` the columns of the frame that it is passed to.
func (s *site) bindParameters() {
	for i, token := range s.tokens {
		name := i - 1
		if s.text(name) == ")" {
			name--
		}
		if token.Text != "=>" || name < 0 || !s.tokens[name].IsWord() {
			continue
		}
		if frame := s.frameAround(i); frame != nil {
			s.scope[s.text(name)] = s.columnsObject(frame)
		}
	}
}

func (s *site) columnsObject(frame *goja.Object) *goja.Object {
	columns := s.VM.CreateObject(nil)
	column, _ := goja.AssertFunction(frame.Get("col"))
	for _, name := range columnNames(frame) {
		if value, err := column(frame, s.VM.ToValue(name)); err == nil {
			_ = columns.Set(name, value)
		}
	}
	return columns
}

func columnNames(frame goja.Value) []string {
	if object, ok := frame.(*goja.Object); ok && object != nil {
		if plan, _, ok := bindings.FrameOf(object); ok {
			return plan.Schema.Names()
		}
	}
	return nil
}

// objectKeys lists the keys for an object that is a call's argument: the call's options, or else the columns.
func (s *site) objectKeys() []string {
	open := s.openBrackets()
	if len(open) < 2 || s.text(open[0]) != "{" {
		return nil
	}
	callee := s.calleeAt(open[1])
	var keys []string
	for _, member := range s.members {
		if member.Name == callee {
			keys = append(keys, member.Options...)
		}
	}
	if len(keys) == 0 && callee != "" {
		keys = slices.DeleteFunc(columnNames(s.frameAround(len(s.tokens))), isNoIdentifier)
	}
	for i := range keys {
		keys[i] += ": "
	}
	return keys
}

// inString completes a path where a call takes one, and otherwise a column.
func (s *site) inString(quote, typed string) Result {
	callee := ""
	for _, bracket := range s.openBrackets() {
		if callee = s.calleeAt(bracket); s.text(bracket) != "[" {
			break
		}
	}
	previous := s.text(len(s.tokens) - 1)
	takesPath := strings.HasPrefix(callee, "read_") || strings.HasPrefix(callee, "write_") || callee == "to_csv" || callee == "import"
	var words []string
	if takesPath || previous == "from" || previous == "import" || strings.Contains(typed, "/") {
		words = Paths(s.Dir, typed).Words
	} else if frame := s.frameAround(len(s.tokens)); frame != nil {
		words = columnNames(frame)
	} else if callee == "col" {
		words = columnNames(s.property(s.VM.GlobalObject(), "_"))
	}
	for i, word := range words {
		words[i] = escapeIn(quote, word)
		if !strings.HasSuffix(word, "/") {
			words[i] += quote
		}
	}
	return Among(words, typed)
}

// escapeIn writes text as it must appear between quotes.
func escapeIn(quote, text string) string {
	var out strings.Builder
	for _, r := range text {
		switch {
		case string(r) == quote || r == '\\' || r == '$' && quote == "`":
			out.WriteString(`\` + string(r))
		case termtable.Escape(string(r)) != string(r):
			fmt.Fprintf(&out, `\u%04x`, r)
		default:
			out.WriteRune(r)
		}
	}
	return out.String()
}
