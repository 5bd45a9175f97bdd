// Package syntax reads TypeScript that may be unfinished, as it is while someone types it.
package syntax

import (
	"slices"
	"strings"

	"github.com/tdewolff/parse/v2"
	"github.com/tdewolff/parse/v2/js"

	"pfrun/runtime/report"
)

// Kind is the class of a token.
type Kind int

// The kinds of token.
const (
	Punctuation Kind = iota
	Name
	Keyword
	Constant // a number, true, false or null
	String   // or a piece of a template, or a regular expression
	OpenString
	Comment
)

// Token is a word or sign of the code.
type Token struct {
	Kind  Kind
	Text  string
	Start int // in bytes
	Depth int // how many brackets are open around it
}

// End is the offset after the token.
func (t Token) End() int { return t.Start + len(t.Text) }

// IsWord reports whether the token could name a property.
func (t Token) IsWord() bool {
	return t.Kind != String && t.Kind != OpenString && js.IsIdentifierStart([]byte(t.Text))
}

// Opens reports whether the token is an opening bracket.
func (t Token) Opens() bool { return t.Kind == Punctuation && strings.ContainsAny(t.Text, "([{") }

// Closes reports whether the token is a closing bracket.
func (t Token) Closes() bool { return t.Kind == Punctuation && strings.ContainsAny(t.Text, ")]}") }

// Tokens splits code, leaving out white space and comments.
func Tokens(code string) []Token {
	tokens, _ := scan(code)
	return tokens
}

func scan(code string) (tokens, comments []Token) {
	input := parse.NewInputString(code)
	lexer := js.NewLexer(input)
	depth := 0
	for start := 0; start < len(code); start = input.Offset() {
		kind, _ := lexer.Next()
		if (kind == js.DivToken || kind == js.DivEqToken) && !endsWithValue(tokens) {
			kind, _ = lexer.RegExp()
		}
		if input.Offset() <= start {
			break
		}
		input.Skip()
		token := Token{Text: code[start:min(input.Offset(), len(code))], Start: start}
		token.Kind = classify(kind, token.Text, len(tokens) > 0 && strings.HasSuffix(tokens[len(tokens)-1].Text, "."))
		if token.Closes() {
			depth--
		}
		token.Depth = depth
		if token.Opens() {
			depth++
		}
		if token.Kind == Comment {
			comments = append(comments, token)
		} else if kind != js.WhitespaceToken && kind != js.LineTerminatorToken {
			tokens = append(tokens, token)
		}
	}
	return tokens, comments
}

func classify(kind js.TokenType, text string, afterDot bool) Kind {
	switch {
	case strings.HasPrefix(text, "//") || strings.HasPrefix(text, "/*"):
		return Comment
	case kind == js.ErrorToken && strings.ContainsAny(text[:1], "\"'`}"):
		return OpenString
	case kind == js.StringToken || kind == js.RegExpToken || kind >= js.TemplateToken && kind <= js.TemplateEndToken:
		return String
	case js.IsIdentifierName(kind) && afterDot:
		return Name
	case js.IsNumeric(kind) || kind == js.TrueToken || kind == js.FalseToken || kind == js.NullToken:
		return Constant
	case js.IsReservedWord(kind) || kind == js.LetToken || kind == js.AsyncToken:
		return Keyword
	case js.IsIdentifierName(kind):
		return Name
	}
	return Punctuation
}

// endsWithValue tells a division from a regular expression.
func endsWithValue(tokens []Token) bool {
	if len(tokens) == 0 {
		return false
	}
	last := tokens[len(tokens)-1]
	return last.Closes() || last.Kind != Punctuation && last.Kind != Keyword
}

// Highlight colours code for a terminal.
func Highlight(code string) string {
	styles := map[Kind]report.Style{
		Keyword: report.Magenta, Constant: report.Yellow, String: report.Green, OpenString: report.Green, Comment: report.Dim,
	}
	tokens, comments := scan(code)
	tokens = append(tokens, comments...)
	slices.SortFunc(tokens, func(a, b Token) int { return a.Start - b.Start })
	var out strings.Builder
	done := 0
	for i, token := range tokens {
		style := styles[token.Kind]
		if token.Kind == Name && i+1 < len(tokens) && tokens[i+1].Text == "(" {
			style = report.Blue
		}
		out.WriteString(code[done:token.Start] + report.Paint(true, style, token.Text))
		done = token.End()
	}
	return out.String() + code[done:]
}
