package syntax

import (
	"math/rand/v2"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestUnfinished(t *testing.T) {
	for _, code := range []string{"f(", "df.", "1 +", "`a", "`${", "/* a", "{a: 1,\nb:", "function f() {", "const a: Array<", "try {}", "[/]/,", "f( // )"} {
		assert.True(t, Unfinished(code), code)
	}
	for _, code := range []string{"", "f()", "'(", "f(')')", "/[(]/", "{a: 1, b: 2}", "1 2 (", "f())", "// (", ".filter(a)", "await x"} {
		assert.False(t, Unfinished(code), code)
	}
}

func TestSplitImports(t *testing.T) {
	for code, names := range map[string]string{
		`import a, { b, c as d, type E, default as f, from } from "m"`: "a, b, d, f, from",
		`import * as ns from 'm';`:                                     "ns",
		`import type { A, B } from "m"`:                                "",
		`import type from "m"`:                                         "type",
		`import "m"`:                                                   "",
		"import data\n from './d.json' with { type: 'json' }":          "data",
	} {
		imports, rest := SplitImports(code + "\nf()")
		assert.Equal(t, code+"\nObject.assign(globalThis, {"+names+"})", imports)
		assert.Len(t, rest, len(code)+len("\nf()"), "the rest keeps its place")
		assert.Equal(t, "f()", strings.TrimLeft(rest, "; \n"))
	}
	for _, code := range []string{`import("m")`, "`\nimport a from 'm'`", `a.import = "m"`, `import.meta.url + "m"`, `x = { import: "m" }`} {
		imports, rest := SplitImports(code)
		assert.Empty(t, imports)
		assert.Equal(t, code, rest)
	}
}

func TestHighlight(t *testing.T) {
	assert.Equal(t,
		"\x1b[35mconst\x1b[0m a = b.in / \x1b[33m2\x1b[0m + \x1b[34mf\x1b[0m(\x1b[32m/'/\x1b[0m, \x1b[32m'é\x1b[0m",
		Highlight("const a = b.in / 2 + f(/'/, 'é"))
}

func TestHighlightKeepsAnyText(t *testing.T) {
	pieces := strings.Split("a|1|.|/|*|//|`|${|}|{|'|\"|\\| |\n|é|😀|#|@|(|)|<!--|0x|e|import", "|")
	random, colors := rand.New(rand.NewPCG(1, 2)), regexp.MustCompile("\x1b\\[[0-9;]*m")
	for range 5000 {
		var code strings.Builder
		for range random.IntN(10) {
			code.WriteString(pieces[random.IntN(len(pieces))])
		}
		require.Equal(t, code.String(), colors.ReplaceAllString(Highlight(code.String()), ""))
	}
}
