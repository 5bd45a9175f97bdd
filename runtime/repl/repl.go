// Package repl is pfrun's prompt: it reads entries from a terminal or a pipe, runs them and shows their results.
package repl

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"strings"
	"time"

	"github.com/dop251/goja"

	"pfrun/runtime"
	"pfrun/runtime/console"
	"pfrun/runtime/repl/syntax"
	"pfrun/runtime/report"
	"pfrun/typings"
)

// Options says where a session reads and writes.
type Options struct {
	Runtime runtime.Options
	Stdin   io.Reader
	// Terminal, if set, reads from the process's own terminal with a line editor, instead of from Stdin.
	Terminal    *TerminalOptions
	ColorErrors bool
}

// TerminalOptions are the options of a session at a terminal.
type TerminalOptions struct {
	Banner      string
	HistoryFile string           // none is kept if empty
	Height      func() int       // the terminal's lines, or 0
	Interrupts  <-chan os.Signal // Ctrl-C while an entry runs
	Abort       func()           // leaves the process, when an entry does not stop
}

// session is the state that entries share.
type session struct {
	Options
	runtime    *runtime.Runtime
	stdout     io.Writer
	entries    int
	last       goja.Value // what _ holds
	chainable  bool       // whether the last entry gave a result that a leading dot can continue
	transcript transcript
	declared   []typings.Entry
	timed      bool
	failed     bool
}

// Run reads and runs entries until the input ends, and then ends whatever they left running.
// Piped input goes on after a failed entry, and ends with an *runtime.ExitError.
func Run(ctx context.Context, options Options) (err error) {
	s := &session{Options: options}
	read := s.readPipe
	if options.Terminal != nil {
		read = newTerminal(s).run
	}
	if s.runtime, err = runtime.New(s.Runtime); err != nil {
		return err
	}
	defer func() {
		if closeErr := s.runtime.Close(); closeErr != nil {
			s.printError(closeErr)
			err = errors.Join(err, &runtime.ExitError{Code: 1})
		}
	}()
	s.stdout = s.runtime.Stdout()
	return read(ctx)
}

// submit runs input, in which a line may be a command. It returns only an error that ends the session.
func (s *session) submit(ctx context.Context, input string) error {
	for _, entry := range splitCommands(input) {
		start := time.Now()
		var err error
		if command, argument, ok := parseCommand(entry); ok {
			err = command.run(s, ctx, argument)
		} else {
			err = s.runCode(ctx, entry)
			if s.timed {
				fmt.Fprintln(s.Runtime.Stderr, report.Paint(s.ColorErrors, report.Dim, "took "+console.Elapsed(time.Since(start))))
			}
		}
		if err != nil {
			return s.handle(ctx, err)
		}
	}
	return nil
}

// handle prints an entry's failure, or returns it if it ends the session or is an interruption.
func (s *session) handle(ctx context.Context, err error) error {
	_, exits := errors.AsType[*runtime.ExitError](err)
	if err == nil || exits || errors.Is(err, errLeave) || ctx.Err() != nil || errors.Is(err, runtime.ErrOutputClosed) {
		return err
	}
	s.failed = true
	s.printError(err)
	return nil
}

func (s *session) printError(err error) {
	fmt.Fprintln(s.Runtime.Stderr, report.From(err).Render(s.ColorErrors))
}

func (s *session) runCode(ctx context.Context, typed string) error {
	code := syntax.PreferObject(typed)
	tokens := syntax.Tokens(code)
	if len(tokens) == 0 {
		return nil
	}
	continues := tokens[0].Text == "."
	if continues {
		if !s.chainable {
			return &report.Error{
				Name: "SyntaxError", Message: "a line that starts with a dot continues the last result, and the last entry gave none",
				Hint: "To break a line, end it with the dot or press Alt-Enter. .help lists the commands.",
			}
		}
		if len(tokens) == 2 && !s.hasMember(ctx, tokens[1].Text) {
			return unknownCommand(tokens[1].Text)
		}
		code = "_" + strings.TrimSpace(code)
	}
	s.entries++
	value, err := s.evaluate(ctx, fmt.Sprintf("[entry %d]", s.entries), code)
	if err != nil {
		return err
	}
	s.transcript.add(code, value != nil)
	return s.show(ctx, value)
}

func (s *session) hasMember(ctx context.Context, name string) (found bool) {
	_ = s.runtime.Do(ctx, func(vm *goja.Runtime, _ *console.Printer) { found = s.last.ToObject(vm).Get(name) != nil })
	return found
}

// evaluate runs code, and keeps its outcome in _ or _error.
func (s *session) evaluate(ctx context.Context, name, code string) (goja.Value, error) {
	entry := runtime.Entry{Name: name}
	entry.Imports, entry.Code = syntax.SplitImports(syntax.KeepConstant(code))
	value, err := s.runtime.Evaluate(ctx, entry)
	if thrown := s.runtime.LastThrown(); thrown != nil {
		_ = s.runtime.Set("_error", thrown)
	}
	if err != nil {
		return nil, err
	}
	if s.chainable = value != nil && !goja.IsUndefined(value); !s.chainable {
		return nil, nil
	}
	return value, s.runtime.Do(ctx, func(vm *goja.Runtime, _ *console.Printer) {
		// Someone who has given _ a value of their own, such as lodash, keeps it.
		if current := vm.Get("_"); current == nil || s.last != nil && current.SameAs(s.last) {
			s.last = value
			_ = vm.Set("_", value)
		} else {
			s.chainable = false
		}
	})
}
