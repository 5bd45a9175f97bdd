package repl

import (
	"context"
	"strings"

	"github.com/dop251/goja"

	"pfrun/runtime/console"
	"pfrun/runtime/repl/complete"
	"pfrun/typings"
)

// complete finds what could follow the input up to the cursor.
func (s *session) complete(input string) complete.Result {
	word, argument, hasArgument := strings.Cut(input, " ")
	switch {
	case hasArgument && (word == ".load" || word == ".save"):
		return complete.Paths(s.Runtime.Dir, argument)
	case hasArgument && word == ".help":
		return complete.Among(s.helpTopics(), argument)
	case hasArgument && word == ".timer":
		return complete.Among([]string{"on", "off"}, argument)
	case hasArgument && word == ".sql":
		input = argument
	}
	code := input
	if strings.HasPrefix(strings.TrimSpace(input), ".") {
		code = "_" + input // a leading dot continues the last result
	}
	var found complete.Result
	_ = s.runtime.Peek(context.Background(), func(vm *goja.Runtime, printer *console.Printer) {
		found = complete.Completer{VM: vm, Printer: printer, Module: s.runtime.Module(), Typings: s.typings(), Dir: s.Runtime.Dir}.Code(code)
	})
	if name, ok := strings.CutPrefix(input, "."); ok && len(complete.Among(commandNames(), input).Words) > 0 {
		if !s.chainable {
			found.Words = nil
		}
		for _, known := range commands() {
			found.Words = append(found.Words, known.name)
		}
		return complete.Among(found.Words, name)
	}
	return found
}

// typings reads the declarations once, when they are first needed.
func (s *session) typings() []typings.Entry {
	if s.declared == nil {
		s.declared = typings.All()
	}
	return s.declared
}

func (s *session) helpTopics() []string {
	var names []string
	for _, entry := range s.typings() {
		names = append(names, entry.Name)
	}
	return names
}
