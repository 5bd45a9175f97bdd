package dataframe

import (
	"errors"
	"strconv"
	"strings"
	"time"
)

// Precedence says how tightly a piece of SQL binds.
type Precedence uint8

// Precedences, loosest first.
const (
	Loosest Precedence = iota
	OrLevel
	AndLevel
	NotLevel
	CompareLevel
	SumLevel
	ProductLevel
	Atom
)

// SQL is the text of an expression in one dialect.
type SQL struct {
	Text       string
	Precedence Precedence
	// Untyped is a constant's shorter text, for where its exact type does not matter.
	Untyped string
	// ComparesFloats marks text that rests on such a comparison, which NaN makes unsafe to negate.
	ComparesFloats bool
	// Behind is how much longer the text would be if the earlier steps that it reads were written into it.
	Behind    int
	unchecked *uncheckedSQL
	chain     *decimalChain
}

// AtLeast returns the text, in parentheses if it binds less tightly than that.
func (s SQL) AtLeast(p Precedence) string {
	if s.Precedence < p {
		return "(" + s.Text + ")"
	}
	return s.Text
}

// Dialect is what a spelling needs from the compiler.
type Dialect interface {
	TypeName(t Type) string
	Literal(v Value, t Type) SQL
	// Require gives value where ok is true. Elsewhere it fails the job with
	// message, an SQL string, or gives NULL if that is NULL.
	Require(ok, message, value string, t Type) SQL
	// Zone is the time zone that the action runs in.
	Zone() *time.Location
}

// RaisedPrefix begins each message that pf's own checks raise inside an engine.
const RaisedPrefix = "pfrun: "

// Spelling writes a call in one dialect. It may refuse, with ErrUnsupported if another engine could do it.
type Spelling func(c *Call) (SQL, error)

// ErrUnsupported means that a dialect cannot promise pf's answer.
var ErrUnsupported = errors.New("not supported")

// Call is a term whose arguments are already spelt.
type Call struct {
	Dialect
	Term *Term
	Args []SQL
	// Over is an aggregate's " OVER (..)" clause, or empty.
	Over string
	// onceChecked drops an argument's checks after its first mention.
	onceChecked bool
}

// Format fills in a template. {0}, {1}.. are arguments, in parentheses where they need them; {0~} may
// lose a constant's type; {*} is all of them, with commas; {type} is the result's type;
// {distinct} and {over} are an aggregate's clauses. Templates never hold a user's text.
func (c *Call) Format(template string) SQL {
	var out strings.Builder
	for rest := template; ; {
		before, after, found := strings.Cut(rest, "{")
		out.WriteString(before)
		if !found {
			break
		}
		name, after, _ := strings.Cut(after, "}")
		out.WriteString(c.placeholder(name, delimited(before, after)))
		rest = after
	}
	if isAtom(template) {
		return SQL{Text: out.String(), Precedence: Atom}
	}
	return SQL{Text: out.String()}
}

func (c *Call) placeholder(name string, delimited bool) string {
	switch name {
	case "type":
		return c.TypeName(c.Term.Type)
	case "over":
		return c.Over
	case "distinct":
		if c.Term.Distinct {
			return "DISTINCT "
		}
		return ""
	case "*":
		return joinEach(len(c.Args), func(i int) string { return c.Args[i].Text })
	}
	number, untyped := strings.CutSuffix(name, "~")
	i, _ := strconv.Atoi(number) // templates are constants, and each is tested
	arg := c.Args[i]
	if c.onceChecked {
		c.Args[i] = arg.withoutChecks()
	}
	switch {
	case untyped && arg.Untyped != "":
		return arg.Untyped
	case delimited:
		return arg.Text
	default:
		return arg.AtLeast(Atom)
	}
}

// delimited reports whether the text around a placeholder lets any expression stand there.
func delimited(before, after string) bool {
	opens := before == ""
	for _, opener := range []string{"(", "[", ", ", "WHEN ", "THEN ", "ELSE "} {
		opens = opens || strings.HasSuffix(before, opener)
	}
	for _, closer := range []string{")", "]", ",", " AS ", " THEN", " ELSE", " WHEN", " END"} {
		if opens && strings.HasPrefix(after, closer) {
			return true
		}
	}
	return false
}

// isAtom reports whether a template is one function call or one CASE.
func isAtom(template string) bool {
	if inner, ok := strings.CutPrefix(template, "CASE "); ok {
		return strings.HasSuffix(inner, " END") && !strings.Contains(inner, "CASE ")
	}
	depth := 0
	for _, r := range template {
		switch {
		case r == '(' || r == '[':
			depth++
		case r == ')' || r == ']':
			depth--
		case depth == 0 && strings.ContainsRune(" -+*/", r):
			return false
		}
	}
	return true
}

// Infix joins the arguments with a left-associative operator. Constants may lose their type.
func (c *Call) Infix(operator string, p Precedence) SQL {
	texts := make([]string, len(c.Args))
	for i, arg := range c.Args {
		switch {
		case arg.Untyped != "":
			texts[i] = arg.Untyped
		case p <= AndLevel || i == 0 && p != CompareLevel:
			texts[i] = arg.AtLeast(p)
		default:
			texts[i] = arg.AtLeast(p + 1)
		}
	}
	return SQL{Text: strings.Join(texts, " "+operator+" "), Precedence: p}
}

// Checked is Require on templates, for a value of the call's type.
func (c *Call) Checked(ok, message, value string) SQL {
	return c.Require(c.Format(ok).Text, c.Format(message).Text, c.Format(value).Text, c.Term.Type)
}

func template(text string) Spelling { return func(c *Call) (SQL, error) { return c.Format(text), nil } }

func infix(operator string, p Precedence) Spelling {
	return func(c *Call) (SQL, error) { return c.Infix(operator, p), nil }
}

// operator is a template that binds as tightly as p.
func operator(p Precedence, text string) Spelling {
	return func(c *Call) (SQL, error) { return SQL{Text: c.Format(text).Text, Precedence: p}, nil }
}

// both is an overload that the two dialects spell alike.
func both(rule TypeRule, spelling Spelling, accepts ...Kind) Overload {
	return Overload{Accepts: accepts, Type: rule, Flink: spelling, DuckDB: spelling}
}
