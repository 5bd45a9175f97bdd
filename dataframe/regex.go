package dataframe

import (
	"errors"
	"fmt"
	"regexp/syntax"
	"slices"
	"strings"
	"unicode"
)

// parseRegex returns the tree of a pattern that both engines can run, or nil for one that needs Java's syntax.
func parseRegex(pattern string) (*syntax.Regexp, error) {
	tree, err := syntax.Parse(pattern, syntax.Perl)
	if mistake, ok := errors.AsType[*syntax.Error](err); ok {
		wrongInJavaToo := []syntax.ErrorCode{
			syntax.ErrMissingBracket, syntax.ErrMissingParen, syntax.ErrUnexpectedParen, syntax.ErrTrailingBackslash, syntax.ErrMissingRepeatArgument,
		}
		if slices.Contains(wrongInJavaToo, mistake.Code) {
			return nil, ValueErrorf("%s is not a regular expression: %s", Brief(pattern), mistake.Code)
		}
		return nil, nil
	}
	for _, javaMeaning := range []string{"&&", "(?U", `\p`, `\P`} {
		if strings.Contains(pattern, javaMeaning) {
			return nil, nil
		}
	}
	return tree, nil
}

// canMatchNothing reports whether some match may be empty. The engines step past such a match differently.
func canMatchNothing(re *syntax.Regexp) bool {
	switch re.Op {
	case syntax.OpLiteral, syntax.OpCharClass, syntax.OpAnyChar, syntax.OpAnyCharNotNL, syntax.OpNoMatch:
		return false
	case syntax.OpCapture, syntax.OpPlus, syntax.OpAlternate:
		return slices.ContainsFunc(re.Sub, canMatchNothing)
	case syntax.OpRepeat:
		return re.Min == 0 || canMatchNothing(re.Sub[0])
	case syntax.OpConcat:
		return !slices.ContainsFunc(re.Sub, func(sub *syntax.Regexp) bool { return !canMatchNothing(sub) })
	default:
		return true
	}
}

// loopsOverNothing spots patterns such as (a*)*, whose groups the engines fill differently.
func loopsOverNothing(re *syntax.Regexp) bool {
	loops := re.Op == syntax.OpStar || re.Op == syntax.OpPlus || re.Op == syntax.OpRepeat
	return loops && canMatchNothing(re.Sub[0]) || slices.ContainsFunc(re.Sub, loopsOverNothing)
}

// regexWriter spells a tree without the shorthands whose meaning differs between Java and RE2.
type regexWriter struct {
	strings.Builder
	duckDB bool
}

func regexText(tree *syntax.Regexp, duckDB bool) string {
	w := &regexWriter{duckDB: duckDB}
	w.write(tree)
	return w.String()
}

func (w *regexWriter) write(re *syntax.Regexp) {
	switch re.Op {
	case syntax.OpLiteral:
		for _, r := range re.Rune {
			w.letter(r, re.Flags&syntax.FoldCase != 0)
		}
	case syntax.OpCharClass:
		w.class(re.Rune)
	case syntax.OpCapture:
		w.group("(", re.Sub[0])
	case syntax.OpConcat:
		for _, sub := range re.Sub {
			w.operand(sub, sub.Op == syntax.OpAlternate)
		}
	case syntax.OpAlternate:
		for i, sub := range re.Sub {
			w.WriteString(strings.Repeat("|", min(i, 1)))
			w.write(sub)
		}
	case syntax.OpStar, syntax.OpPlus, syntax.OpQuest, syntax.OpRepeat:
		w.repeat(re)
	default:
		w.WriteString(w.leaf(re.Op))
	}
}

func (w *regexWriter) leaf(op syntax.Op) string {
	switch op {
	case syntax.OpAnyChar:
		return `(?s:.)`
	case syntax.OpAnyCharNotNL:
		return `[^\n]`
	case syntax.OpBeginText:
		return `^`
	case syntax.OpEndText:
		return `\z`
	case syntax.OpBeginLine:
		return ifElse(w.duckDB, `(?m:^)`, `(?<![^\n])`)
	case syntax.OpEndLine:
		return ifElse(w.duckDB, `(?m:$)`, `(?![^\n])`)
	case syntax.OpWordBoundary:
		return ifElse(w.duckDB, `\b`, `(?:(?<=\w)(?!\w)|(?<!\w)(?=\w))`)
	case syntax.OpNoWordBoundary:
		return ifElse(w.duckDB, `\B`, `(?:(?<=\w)(?=\w)|(?<!\w)(?!\w))`)
	case syntax.OpNoMatch:
		return `[^\s\S]`
	default:
		return `(?:)`
	}
}

func (w *regexWriter) group(opener string, re *syntax.Regexp) {
	w.WriteString(opener)
	w.write(re)
	w.WriteByte(')')
}

func (w *regexWriter) operand(re *syntax.Regexp, grouped bool) {
	if grouped {
		w.group("(?:", re)
	} else {
		w.write(re)
	}
}

func (w *regexWriter) repeat(re *syntax.Regexp) {
	sub := re.Sub[0]
	single := sub.Op == syntax.OpLiteral && len(sub.Rune) == 1 ||
		slices.Contains([]syntax.Op{syntax.OpCharClass, syntax.OpCapture, syntax.OpAnyChar, syntax.OpAnyCharNotNL}, sub.Op)
	w.operand(sub, !single)
	switch {
	case re.Op != syntax.OpRepeat:
		w.WriteString(map[syntax.Op]string{syntax.OpStar: "*", syntax.OpPlus: "+", syntax.OpQuest: "?"}[re.Op])
	case re.Max < 0:
		fmt.Fprintf(w, "{%d,}", re.Min)
	default:
		fmt.Fprintf(w, "{%d,%d}", re.Min, re.Max)
	}
	if re.Flags&syntax.NonGreedy != 0 {
		w.WriteByte('?')
	}
}

func (w *regexWriter) letter(r rune, anyCase bool) {
	if !anyCase || unicode.SimpleFold(r) == r {
		w.escaped(r)
		return
	}
	w.WriteByte('[')
	w.escaped(r)
	for other := unicode.SimpleFold(r); other != r; other = unicode.SimpleFold(other) {
		w.escaped(other)
	}
	w.WriteByte(']')
}

// class writes pairs of first and last characters, or what they leave out if that is the shorter list.
func (w *regexWriter) class(ranges []rune) {
	if len(ranges) == 0 {
		w.WriteString(w.leaf(syntax.OpNoMatch))
		return
	}
	w.WriteByte('[')
	if last := len(ranges) - 1; last > 1 && ranges[0] == 0 && ranges[last] == unicode.MaxRune {
		w.WriteByte('^')
		ranges = slices.Clone(ranges[1:last])
		for i := 0; i < len(ranges); i += 2 {
			ranges[i], ranges[i+1] = ranges[i]+1, ranges[i+1]-1
		}
	}
	for pair := range slices.Chunk(ranges, 2) {
		w.escaped(pair[0])
		if pair[1] > pair[0] {
			w.WriteByte('-')
			w.escaped(pair[1])
		}
	}
	w.WriteByte(']')
}

func (w *regexWriter) escaped(r rune) {
	switch {
	case strings.ContainsRune(`\.+*?()|[]{}^$-&`, r):
		w.WriteString(`\` + string(r))
	case unicode.IsPrint(r):
		w.WriteRune(r)
	default:
		fmt.Fprintf(w, `\x{%x}`, r)
	}
}
