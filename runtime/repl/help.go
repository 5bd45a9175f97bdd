package repl

import (
	"context"
	"fmt"
	"strings"

	"github.com/jedib0t/go-pretty/v6/text"

	"pfrun/dataframe"
	"pfrun/runtime/repl/syntax"
	"pfrun/runtime/report"
	"pfrun/typings"
)

const (
	helpWidth = 100
	keyHelp   = `
Enter a frame to preview it. _ is the last result and _error the last error.
A line that starts with a dot, such as .filter(...), continues the last result.
Tab completes, Alt-Enter breaks a line, Ctrl-R searches, Ctrl-C stops an entry.`
)

func (s *session) help(_ context.Context, name string) error {
	if name == "" {
		for _, known := range commands() {
			fmt.Fprintf(s.stdout, "%-16s %s\n", "."+known.name+" "+known.argument, known.summary)
		}
		fmt.Fprintln(s.stdout, keyHelp)
		return nil
	}
	entries := typings.Lookup(name)
	if len(entries) == 0 {
		return fmt.Errorf("pf has nothing called %q; %s", name, dataframe.Suggest(name, s.helpTopics()))
	}
	pages := make([]string, len(entries))
	for i, entry := range entries {
		pages[i] = s.helpPage(entry)
	}
	fmt.Fprintln(s.stdout, strings.Join(pages, "\n\n"))
	return nil
}

func (s *session) helpPage(entry typings.Entry) string {
	width := helpWidth
	if columns := s.Runtime.Width(); columns > 0 {
		width = min(width, columns-1)
	}
	lines := []string{report.Paint(s.Runtime.Color, report.Bold, wrap(entry.Owner+"."+entry.Signature, "", width))}
	lines = append(lines, wrap(entry.Description, "  ", width))
	for _, key := range entry.OptionKeys {
		if doc := entry.OptionDocs[key]; doc != "" {
			lines = append(lines, wrap(key+": "+doc, "    ", width))
		}
	}
	if example := entry.Example; example != "" {
		if s.Runtime.Color {
			example = syntax.Highlight(example)
		}
		lines = append(lines, "  Example: "+example)
	}
	return strings.Join(lines, "\n")
}

func wrap(paragraph, margin string, width int) string {
	var lines []string
	for line := range strings.Lines(text.WrapSoft(paragraph, width-len(margin))) {
		lines = append(lines, margin+strings.TrimRight(line, " \n"))
	}
	return strings.Join(lines, "\n")
}
