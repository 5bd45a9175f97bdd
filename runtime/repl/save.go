package repl

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"slices"
	"strings"

	"pfrun/runtime/repl/syntax"
	"pfrun/runtime/report"
)

// transcript holds the entries that worked, in a form that also works as one script.
type transcript struct {
	entries    []string
	lastResult int               // one more than the index of the entry whose result is in _, or 0
	saved      map[string]string // what .save wrote, by path
}

func (t *transcript) add(code string, hasResult bool) {
	code = strings.TrimSpace(code)
	uses := func(name string) bool {
		return slices.ContainsFunc(syntax.Tokens(code), func(token syntax.Token) bool { return token.Text == name })
	}
	if uses("_error") {
		return // the entry that failed is not in the script
	}
	if uses("_") && t.lastResult > 0 && syntax.IsExpression(t.entries[t.lastResult-1]) {
		t.entries[t.lastResult-1] = "var _ = " + t.entries[t.lastResult-1]
	}
	if imports, rest := syntax.SplitImports(code); imports != "" && strings.Trim(rest, "; \n") == "" && slices.Contains(t.entries, code) {
		return
	}
	t.entries = append(t.entries, code)
	if hasResult {
		t.lastResult = len(t.entries)
	}
}

func (t *transcript) script() string {
	var out strings.Builder
	for _, entry := range t.entries {
		if strings.IndexAny(entry, "([`+-/") == 0 && !strings.HasPrefix(entry, "//") {
			out.WriteString(";") // or it would continue the line before
		}
		out.WriteString(entry + "\n")
	}
	script := out.String()
	if syntax.Valid(script) {
		return script
	}
	// A name was declared twice, which in a script only var allows.
	for _, token := range slices.Backward(syntax.Tokens(script)) {
		if token.Kind == syntax.Keyword && token.Depth == 0 && (token.Text == "const" || token.Text == "let") &&
			!strings.HasSuffix(script[:token.Start], "as ") {
			script = script[:token.Start] + "var" + script[token.End():]
		}
	}
	return script
}

// save replaces no file but one that this session wrote and nobody has changed since.
func (s *session) save(_ context.Context, argument string) error {
	path, err := s.path(argument)
	if err != nil {
		return err
	}
	old, err := os.ReadFile(path)
	if err == nil && string(old) != s.transcript.saved[path] {
		return fmt.Errorf("%s exists already: save under another name", argument)
	} else if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	script := s.transcript.script()
	masked := s.runtime.Mask(script)
	if err := os.WriteFile(path, []byte(masked), 0o666); err != nil {
		return err
	}
	if s.transcript.saved == nil {
		s.transcript.saved = map[string]string{}
	}
	s.transcript.saved[path] = masked
	fmt.Fprintf(s.Runtime.Stderr, "Saved %s.\n", report.Escape(argument))
	if masked != script {
		fmt.Fprintln(s.Runtime.Stderr, "Its secrets are hidden: edit it to read them from process.env.")
	}
	return nil
}
