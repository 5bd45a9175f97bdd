package closure

import (
	"cmp"
	_ "embed"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/dop251/goja/file"

	"pfrun/dataframe"
)

//go:embed rebuild.js
var rebuildSource string

// writer builds a program, and remembers where its text came from.
type writer struct {
	strings.Builder
	pieces []piece
}

// piece is a range of the program that is copied from a bundle.
type piece struct {
	offset int
	unit   *unit
	span
}

func (s *snapshot) write(root, adapter, settings string) *dataframe.ScriptProgram {
	s.chooseAliases()
	var w writer
	w.WriteString("(__pfrun_realm => {\n\"use strict\";\nconst __pfrun_code = (() => {\n")
	setters := make([]string, len(s.instances))
	for i, instance := range s.instances {
		fmt.Fprintf(&w, "let %s;\n", instance.alias)
		setters[i] = fmt.Sprintf("%s => { %s = %[1]s; }", valueName, instance.alias)
	}
	fmt.Fprintf(&w, "return { setters: %s, functions: [\n", list(setters))
	for _, f := range s.functions {
		w.WriteString(parentName + " => ")
		w.function(f)
		w.WriteString(",\n")
	}
	w.WriteString("] };\n})();\n")
	for _, name := range slices.Sorted(maps.Keys(s.shims)) {
		fmt.Fprintf(&w, "globalThis.%s ??= %s(__pfrun_realm);\n", name, expression(s.shims[name]))
	}
	nodes := make([]string, len(s.nodes))
	for i, n := range s.nodes {
		nodes[i] = list([]string{quote(n.kind), list(n.args), n.prototype, list(n.entries), list(n.properties)})
	}
	graph := quote(list([]string{root, list(s.values), list(nodes), fmt.Sprint(s.locks())}))
	fmt.Fprintf(&w, "return %s(%s(__pfrun_realm, __pfrun_code, JSON.parse(%s)), %s);\n})", expression(adapter), expression(rebuildSource), graph, settings)

	text, pieces, host := w.String(), w.pieces, s.host
	return &dataframe.ScriptProgram{Text: text, Locate: func(line, column int) (dataframe.Position, bool) {
		offset := offsetOf(text, line, column)
		for _, p := range pieces {
			if within := offset - p.offset; within >= 0 && within < int(p.to-p.from) {
				return host.Locate(p.unit.file.Position(int(p.from) + within - p.unit.file.Base()))
			}
		}
		return dataframe.Position{}, false
	}}
}

// expression takes the text of a file that is one expression statement.
func expression(source string) string {
	return "(" + strings.TrimSuffix(strings.TrimSpace(source), ";") + ")"
}

func offsetOf(text string, line, column int) int {
	offset := 0
	for ; line > 1; line-- {
		offset += strings.IndexByte(text[offset:], '\n') + 1
	}
	return offset + column - 1
}

// function writes a unit with each variable under its alias.
func (w *writer) function(f function) {
	uses := slices.SortedStableFunc(slices.Values(f.uses), func(a, b use) int { return cmp.Compare(a.at, b.at) })
	w.WriteString(f.prefix)
	for _, rest := range f.spans {
		for ; len(uses) > 0 && uses[0].at < rest.to; uses = uses[1:] {
			use, instance := uses[0], f.instances[uses[0].variable]
			if instance == nil || instance.alias == use.name {
				continue
			}
			end := use.at + file.Idx(len(use.name))
			if w.copy(f.unit, span{rest.from, end}); use.shorthand {
				w.WriteString(": " + use.name)
			}
			w.WriteString(strings.TrimPrefix(instance.alias, use.name))
			rest.from = end
		}
		w.copy(f.unit, rest)
	}
}

func (w *writer) copy(u *unit, part span) {
	w.pieces = append(w.pieces, piece{w.Len(), u, part})
	w.WriteString(u.text(part))
}
