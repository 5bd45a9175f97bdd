package repl

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"
	"unicode"

	"github.com/reeflective/readline"
	"github.com/reeflective/readline/inputrc"
	"github.com/rivo/uniseg"

	"pfrun/internal/termtable"
	"pfrun/runtime/repl/complete"
	"pfrun/runtime/repl/syntax"
	"pfrun/runtime/report"
)

const (
	prompt           = "pf> "
	editorTab        = "     " // as the editor draws one
	defaultWidth     = 80
	maxCandidateRows = 10
)

func (t *terminal) newEditor() *readline.Shell {
	editor := readline.NewShell(inputrc.WithApp("pfrun"))
	for name, value := range map[string]any{
		"enable-bracketed-paste": true,
		"convert-meta":           false, // which would garble é
		"multiline-column":       false,
		"cursor-position-probe":  false,  // which loses keys that arrive with the terminal's answer
		"comment-begin":          `\x00`, // or the editor would colour what follows a #
	} {
		_ = editor.Config.Set(name, value)
	}
	editor.Prompt.Primary(func() string { return report.Paint(t.Runtime.Color, report.Cyan, prompt) })
	editor.History.Add("history", t.history)
	editor.Hint.SetProvider(t.makeRoom)
	editor.PasteTransformer = report.Escape
	if t.Runtime.Color {
		editor.SyntaxHighlighter = func(line []rune) string { return syntax.Highlight(string(line)) }
	}
	editor.AcceptMultiline = func(line []rune) bool {
		// Keys that wait behind Enter are a paste, in a terminal that does not mark pastes.
		return editor.Keys.Empty() && !needsMore(string(line))
	}
	editor.Keymap.Register(map[string]func(){
		"complete":   t.completeWord,
		"break-line": func() { editor.Cursor().InsertAt('\n') },
		// The editor's own moves the cursor too far after a wide character, and drops combining marks.
		"self-insert": func() {
			editor.History.SkipSave()
			if keys := editor.Keys.Caller(); !slices.ContainsFunc(keys, unicode.IsControl) {
				editor.Cursor().InsertAt(keys...)
			}
		},
	})
	for _, keymap := range []string{"emacs", "vi-insert"} {
		for keys, action := range map[string]string{
			`\M-[A`: "up-line-or-history", `\M-OA`: "up-line-or-history",
			`\M-[B`: "down-line-or-history", `\M-OB`: "down-line-or-history",
			`\C-i`: "complete", "\u008d": "break-line", // the editor's spelling of Alt-Enter,
		} {
			_ = editor.Config.Bind(keymap, inputrc.Unescape(keys), action, false)
		}
	}
	return editor
}

// makeRoom runs before each repaint, and scrolls until a free row lies under the input. Without the
// cursor's position, the editor would take the input's last row for that one, and erase it.
func (t *terminal) makeRoom(input []rune, cursor int) (hint []rune) {
	rowOf := func(text []rune) int {
		row := -1
		for line := range strings.SplitSeq(string(text), "\n") {
			row += 1 + (len(prompt)+uniseg.StringWidth(strings.ReplaceAll(line, "\t", editorTab)))/cmp.Or(t.Runtime.Width(), defaultWidth)
		}
		return row
	}
	if rows := min(rowOf(input)-t.cursorRow+1, t.Terminal.Height()-1); rows > 0 {
		fmt.Fprintf(t.screen, "%s\x1b[%dA", strings.Repeat("\x1bD", rows), rows)
	}
	t.cursorRow = rowOf(input[:min(cursor, len(input))])
	return nil
}

func needsMore(input string) bool {
	entries := splitCommands(input)
	if len(entries) == 0 {
		return false
	}
	last := entries[len(entries)-1]
	return !isCommand(last) && syntax.Unfinished(last)
}

// completeWord inserts what all candidates share, and lists them if there are several.
func (t *terminal) completeWord() {
	cursor := t.editor.Cursor()
	before := string((*t.editor.Line())[:cursor.Pos()])
	if strings.TrimSpace(before[strings.LastIndex(before, "\n")+1:]) == "" {
		cursor.InsertAt(' ', ' ')
		return
	}
	answer := make(chan complete.Result, 1)
	select {
	case t.requests <- func() { answer <- t.complete(before) }:
	case <-time.After(time.Second): // a timer's code is running
		return
	}
	found := <-answer
	cursor.InsertAt([]rune(termtable.Escape(strings.TrimPrefix(commonPrefix(found.Words), found.Typed)))...)
	if len(found.Words) > 1 {
		t.editor.Hint.SetTemporary(inColumns(found.Words, t.Runtime.Width()))
	}
}

func commonPrefix(words []string) string {
	if len(words) == 0 {
		return ""
	}
	prefix := []rune(words[0])
	for _, word := range words[1:] {
		for !strings.HasPrefix(word, string(prefix)) {
			prefix = prefix[:len(prefix)-1]
		}
	}
	return string(prefix)
}

func inColumns(words []string, width int) string {
	cell := 0
	for _, word := range words {
		cell = max(cell, uniseg.StringWidth(word)+2)
	}
	columns := max(1, (width-1)/cell)
	var rows []string
	for row := range slices.Chunk(words, columns) {
		if len(rows) == maxCandidateRows {
			rows = append(rows, fmt.Sprintf("and %d more", len(words)-maxCandidateRows*columns))
			break
		}
		var text strings.Builder
		for _, word := range row {
			word = termtable.Escape(strings.TrimRight(word, "\"'`: "))
			text.WriteString(word + strings.Repeat(" ", max(1, cell-uniseg.StringWidth(word))))
		}
		rows = append(rows, strings.TrimRight(text.String(), " "))
	}
	return strings.Join(rows, "\x1b[K\r\n")
}
