package syntax

import (
	"slices"
	"strings"

	"github.com/evanw/esbuild/pkg/api"
)

// check parses code, and reports whether it is valid and, if not, whether only its end is missing.
func check(code string) (valid, unfinished bool) {
	// After a line break, a string with no closing quote is a mistake, but a template or a comment is still open.
	code += "\n"
	failures := api.Transform(code, api.TransformOptions{Loader: api.LoaderTS}).Errors
	if len(failures) == 0 {
		return true, false
	}
	return false, failures[0].Location != nil && failures[0].Location.Line > strings.Count(code, "\n")
}

// Valid reports whether code parses.
func Valid(code string) bool {
	valid, _ := check(code)
	return valid
}

// IsExpression reports whether code is one expression.
func IsExpression(code string) bool {
	return Valid("(" + strings.TrimRight(code, "; \t\n") + "\n)")
}

// Unfinished reports whether code needs more lines.
func Unfinished(code string) bool {
	if startsWithBrace(code) {
		if IsExpression(code) {
			return false
		}
		if _, unfinished := check("(" + code); unfinished {
			return true
		}
	}
	_, unfinished := check(code)
	return unfinished
}

func startsWithBrace(code string) bool {
	return strings.HasPrefix(strings.TrimSpace(code), "{")
}

// PreferObject puts {a: 1} in parentheses, since at a prompt it is an object and not a block.
func PreferObject(code string) string {
	if startsWithBrace(code) && IsExpression(code) {
		return "(" + strings.TrimRight(code, "; \t\n") + "\n)"
	}
	return code
}

// KeepConstant saves a last statement such as -1 or 1 === 2, which esbuild would work out and then drop as unused.
func KeepConstant(code string) string {
	tokens, start := Tokens(code), 0
	for i, token := range tokens {
		if token.Text == ";" && token.Depth == 0 && i+1 < len(tokens) {
			start = token.End()
		}
	}
	last := code[start:]
	if IsExpression(last) && Valid(last) && len(api.Transform(last, api.TransformOptions{Loader: api.LoaderTS}).Code) == 0 {
		return code[:start] + "0, " + last
	}
	return code
}

// Continues reports whether a line can only be the continuation of the one before.
func Continues(line string) bool {
	tokens := Tokens(line)
	leads := []string{".", "?.", "?", ":", "&&", "||", "??", "+", "*", "|", ",", "=", "=>", "else", "catch", "finally"}
	leads = append(leads, "%", "**", "&", "^", "==", "===", "!=", "!==", "<=", ">=", ">", "instanceof", "in")
	// These can also start an entry, but hardly an indented one.
	if rest := strings.TrimLeft(line, " \t"); rest != line && (strings.HasPrefix(rest, "- ") || strings.HasPrefix(rest, "/ ") || strings.HasPrefix(rest, "< ")) {
		return true
	}
	return len(tokens) > 0 && slices.Contains(leads, tokens[0].Text)
}

// SplitImports separates the import statements from the rest, and keeps both in their lines and columns.
// imports ends by making a global of each imported name. It is empty if there is no import statement.
func SplitImports(code string) (imports, rest string) {
	tokens := Tokens(code)
	var names []string
	var importText, restText strings.Builder
	done := 0
	for i, token := range tokens {
		statement := importStatement(tokens[i:])
		if statement == nil || token.Start < done {
			continue
		}
		end := statement[len(statement)-1].End()
		importText.WriteString(blank(code[done:token.Start]) + code[token.Start:end])
		restText.WriteString(code[done:token.Start] + ";" + blank(code[token.Start+1:end]))
		names, done = append(names, importedNames(statement)...), end
	}
	if done == 0 {
		return "", code
	}
	return importText.String() + "\nObject.assign(globalThis, {" + strings.Join(names, ", ") + "})", restText.String() + code[done:]
}

func blank(code string) string {
	return strings.Map(func(r rune) rune {
		if r == '\n' {
			return r
		}
		return ' '
	}, code)
}

// importStatement returns the import statement that tokens start with, or nil.
func importStatement(tokens []Token) []Token {
	if len(tokens) < 2 || tokens[0].Kind != Keyword || tokens[0].Text != "import" || tokens[0].Depth != 0 ||
		tokens[1].Text == "(" || tokens[1].Text == "." {
		return nil
	}
	end := slices.IndexFunc(tokens, func(t Token) bool { return t.Kind == String && t.Depth == 0 })
	if end < 0 {
		return nil
	}
	if end+1 < len(tokens) && tokens[end+1].Text == "with" {
		end += max(0, slices.IndexFunc(tokens[end:], Token.Closes))
	}
	if end+1 < len(tokens) && tokens[end+1].Text == ";" {
		end++
	}
	return tokens[:end+1]
}

// importedNames lists the local names of an import statement, without those of types.
func importedNames(statement []Token) []string {
	var names []string
	path := slices.IndexFunc(statement, func(t Token) bool { return t.Kind == String && t.Depth == 0 })
	isType := false
	for i := 1; i < path-1; i++ {
		token, next := statement[i], statement[i+1]
		last := i == path-2 || next.Text == "," || next.Text == "}"
		switch {
		case token.Text == "type" && !last && next.Text != "as":
			if isType = true; i == 1 {
				return nil
			}
		case token.Text == ",":
			isType = false
		case token.Kind == Name && last && !isType:
			names = append(names, token.Text)
		}
	}
	return names
}
