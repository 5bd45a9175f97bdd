package repl

import (
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/dop251/goja"

	"pfrun/dataframe"
	"pfrun/runtime"
	"pfrun/runtime/loader"
	"pfrun/runtime/repl/syntax"
	"pfrun/runtime/report"
)

// errLeave ends the input early.
var errLeave = errors.New("left the prompt")

type command struct {
	name, argument, summary string
	run                     func(s *session, ctx context.Context, argument string) error
}

func commands() []command {
	return []command{
		{"help", "[name]", "List the commands, or explain a function such as group_by", (*session).help},
		{"sql", "[frame]", "Print the Flink SQL of a frame, by default the last result", (*session).printSQL},
		{"load", "file", "Run a script here, and keep its variables", (*session).load},
		{"save", "file", "Write the entries that worked to a new script", (*session).save},
		{"timer", "[on|off]", "Say how long each entry takes", (*session).setTimer},
		{"exit", "", "Leave, as Ctrl-D does", func(*session, context.Context, string) error { return errLeave }},
	}
}

// parseCommand reads a line such as ".load a.js". Any other line with a leading dot, such as ".sql(text)", is code.
func parseCommand(line string) (found command, argument string, ok bool) {
	word, argument, _ := strings.Cut(strings.TrimSpace(line), " ")
	for _, candidate := range commands() {
		if word == "."+candidate.name {
			return candidate, strings.TrimSpace(argument), true
		}
	}
	return command{}, "", false
}

func isCommand(line string) bool {
	_, _, ok := parseCommand(line)
	return ok
}

// splitCommands cuts input into command lines and the blocks of code between them.
func splitCommands(input string) []string {
	var entries []string
	code := ""
	for line := range strings.Lines(input) {
		if isCommand(line) && !syntax.Unfinished(code) {
			entries, code = append(entries, code, line), ""
		} else {
			code += line
		}
	}
	return slices.DeleteFunc(append(entries, code), func(entry string) bool { return strings.TrimSpace(entry) == "" })
}

func commandNames() []string {
	var names []string
	for _, known := range commands() {
		names = append(names, "."+known.name)
	}
	return names
}

func unknownCommand(name string) error {
	return fmt.Errorf("unknown command .%s: %s", name, dataframe.Suggest("."+name, commandNames()))
}

func (s *session) printSQL(ctx context.Context, frame string) error {
	if frame == "" {
		frame = "_"
	}
	code := fmt.Sprintf("(%s\n)?.to_sql?.()", frame)
	if frame == "_" && s.last == nil {
		code = ""
	}
	sql, err := s.runtime.Evaluate(ctx, runtime.Entry{Name: "[.sql]", Code: code})
	if err != nil {
		return err
	}
	if sql == nil || !goja.IsString(sql) {
		return errors.New(".sql needs a frame: name one, or enter one first")
	}
	fmt.Fprintln(s.stdout, report.Escape(strings.TrimSpace(sql.String())))
	return nil
}

// path reads a command's file name, which may be in quotes.
func (s *session) path(argument string) (string, error) {
	name := strings.Trim(argument, `"'`)
	if name == "" {
		return "", errors.New("name a file")
	}
	if filepath.IsAbs(name) {
		return name, nil
	}
	return filepath.Abs(filepath.Join(s.Runtime.Dir, name))
}

func (s *session) load(ctx context.Context, argument string) error {
	path, err := s.path(argument)
	if err != nil {
		return err
	}
	code, err := loader.ReadText(path)
	if err != nil {
		return err
	}
	if strings.HasPrefix(code, "#!") {
		code = "//" + code[2:]
	}
	value, err := s.evaluate(ctx, path, code)
	if err != nil {
		return err
	}
	s.transcript.add(code, value != nil)
	return s.show(ctx, value)
}

func (s *session) setTimer(_ context.Context, argument string) error {
	switch argument {
	case "":
		s.timed = !s.timed
	case "on", "off":
		s.timed = argument == "on"
	default:
		return errors.New(".timer takes on or off")
	}
	fmt.Fprintln(s.Runtime.Stderr, "The timer is", map[bool]string{true: "on.", false: "off."}[s.timed])
	return nil
}
