// Package sqltext reads just enough of Flink SQL to tell what a statement is and where its parts lie.
// Flink itself judges whether the text is valid.
package sqltext

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

// Kind is the class of a token.
type Kind uint8

// The kinds of token.
const (
	End        Kind = iota // past the last token
	Word                   // a keyword, a bare name, or digits
	QuotedName             // `name`
	Literal                // 'text'
	Symbol                 // any other single character
)

// Token is a piece of SQL text.
type Token struct {
	Kind Kind
	// Text is the token as written, and starts at the byte offset Start.
	Text  string
	Start int
	// Depth counts the parentheses around the token. A parenthesis does not count itself.
	Depth int
}

// End is the byte offset after the token.
func (t Token) End() int { return t.Start + len(t.Text) }

// Is reports whether the token is one of these keywords or symbols.
func (t Token) Is(texts ...string) bool {
	return slices.ContainsFunc(texts, func(text string) bool { return strings.EqualFold(t.Text, text) })
}

// IsName reports whether the token could name something.
func (t Token) IsName() bool { return t.Kind == Word || t.Kind == QuotedName }

// Value is the token's text without its quotes.
func (t Token) Value() string {
	if t.Kind != QuotedName && t.Kind != Literal {
		return t.Text
	}
	quote := t.Text[:1]
	return strings.ReplaceAll(strings.TrimSuffix(t.Text[1:], quote), quote+quote, quote)
}

// Tokens is SQL text without its spaces and comments.
type Tokens []Token

// Split cuts text into tokens. An unclosed quote makes the rest of the text one Symbol.
func Split(text string) Tokens {
	var tokens Tokens
	depth := 0
	for at := 0; at < len(text); {
		kind, length := scan(text[at:])
		token := Token{Kind: kind, Text: text[at : at+length], Start: at}
		at += length
		if token.Is(")") {
			depth--
		}
		token.Depth = depth
		if token.Is("(") {
			depth++
		}
		if kind != End {
			tokens = append(tokens, token)
		}
	}
	return tokens
}

// scan measures what the text starts with. Spaces and comments have the kind End.
func scan(text string) (kind Kind, length int) {
	first, size := utf8.DecodeRuneInString(text)
	switch {
	case unicode.IsSpace(first):
		return End, size
	case strings.HasPrefix(text, "--"), strings.HasPrefix(text, "//"):
		return End, through(text, 0, "\n")
	case strings.HasPrefix(text, "/*"):
		return End, through(text, len("/*"), "*/")
	case first == '\'':
		return scanQuoted(Literal, text)
	case first == '`':
		return scanQuoted(QuotedName, text)
	case inWord(first):
		return Word, len(text) - len(strings.TrimLeftFunc(text, inWord))
	}
	return Symbol, size
}

func inWord(r rune) bool {
	return r == '_' || r == '$' || unicode.In(r, unicode.Letter, unicode.Digit, unicode.Mark)
}

func through(text string, from int, end string) int {
	if i := strings.Index(text[from:], end); i >= 0 {
		return from + i + len(end)
	}
	return len(text)
}

func scanQuoted(kind Kind, text string) (Kind, int) {
	length := 0
	for length < len(text) && text[length] == text[0] { // a doubled quote opens the next piece
		closing := strings.IndexByte(text[length+1:], text[0])
		if closing < 0 {
			return Symbol, len(text)
		}
		length += closing + 2
	}
	return kind, length
}

// At returns a token, or one of the kind End if there is none.
func (ts Tokens) At(i int) Token {
	if i < 0 || i >= len(ts) {
		return Token{}
	}
	return ts[i]
}

// Accept drops these keywords or symbols from the front, if all are there in this order.
func (ts *Tokens) Accept(texts ...string) bool {
	for i, text := range texts {
		if !ts.At(i).Is(text) {
			return false
		}
	}
	*ts = (*ts)[len(texts):]
	return true
}

// Next drops the first token and returns it.
func (ts *Tokens) Next() Token {
	first := ts.At(0)
	*ts = (*ts)[min(1, len(*ts)):]
	return first
}

// Path drops a dotted name from the front and returns its parts, or nil if there is none.
func (ts *Tokens) Path() []string {
	var parts []string
	for ts.At(0).IsName() {
		parts = append(parts, ts.Next().Value())
		if !ts.Accept(".") {
			return parts
		}
	}
	return nil
}
