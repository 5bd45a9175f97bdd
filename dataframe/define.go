package dataframe

import "errors"

// The parameters that most entries of the table share.
var (
	subject   = Param{Name: "value"}
	onlyValue = []Param{subject}
	// smallCounts stand in for the limits of an integer type, where those would fill the memory.
	smallCounts = []Value{int64(-9), int64(-2), int64(0), int64(1), int64(2), int64(9)}
)

// alike is an overload with one template for both dialects.
func alike(rule TypeRule, text string, accepts ...Kind) Overload {
	return both(rule, template(text), accepts...)
}

// apart is an overload with a template for each dialect.
func apart(rule TypeRule, flink, duckDB string, accepts ...Kind) Overload {
	return Overload{Accepts: accepts, Type: rule, Flink: template(flink), DuckDB: template(duckDB)}
}

// flinkOnly is an overload that the embedded engine cannot match.
func flinkOnly(rule TypeRule, text string, accepts ...Kind) Overload {
	return Overload{Accepts: accepts, Type: rule, Flink: template(text)}
}

// perDialect is an overload whose two spellings share their logic.
func perDialect(rule TypeRule, spell func(c *Call, duckDB bool) (SQL, error), accepts ...Kind) Overload {
	return Overload{
		Accepts: accepts, Type: rule,
		Flink:  func(c *Call) (SQL, error) { return spell(c, false) },
		DuckDB: func(c *Call) (SQL, error) { return spell(c, true) },
	}
}

// pick returns the text for one dialect.
func pick(duckDB bool, forFlink, forDuckDB string) string {
	return ifElse(duckDB, forDuckDB, forFlink)
}

// ifElse returns one of two texts.
func ifElse(condition bool, ifTrue, ifFalse string) string {
	if condition {
		return ifTrue
	}
	return ifFalse
}

// defined is an overload that is made of other functions.
func defined(definition func(b *termBuilder, args []*Term) *Term, accepts ...Kind) Overload {
	return Overload{Accepts: accepts, Rewrite: func(args []*Term) (*Term, error) {
		var b termBuilder
		return definition(&b, args), b.err
	}}
}

// termBuilder composes calls, and keeps the first error. After one, it gives back NULLs.
type termBuilder struct{ err error }

func (b *termBuilder) keep(term *Term, err error) *Term {
	if b.err == nil {
		b.err = err
	}
	if b.err != nil {
		return Constant(nil, Null.Type())
	}
	return term
}

func (b *termBuilder) fail(err error) *Term { return b.keep(nil, err) }

func (b *termBuilder) call(name string, args ...*Term) *Term {
	term, err := Apply(name, args...)
	if cause := errors.Unwrap(err); cause != nil {
		err = cause // the script did not call that function
	}
	return b.keep(term, err)
}

func (b *termBuilder) cast(term *Term, to Type) *Term { return b.keep(Cast(term, to)) }

// repeatable refuses operands that a definition cannot name twice.
func (b *termBuilder) repeatable(args ...*Term) { b.keep(nil, refuseRandom(args...)) }

func intTerm(n int) *Term { return Constant(int64(n), Int32.Type()) }

func textTerm(text string) *Term { return Constant(text, String.Type()) }

// text returns a constant's string, and is empty for any other term.
func (t *Term) text() string {
	text, _ := t.Value.(string)
	return text
}

// atLeast reports whether the term is an integer constant of that size or more.
func (t *Term) atLeast(least int64) bool {
	n, ok := t.Value.(int64)
	return ok && n >= least
}

func (t *Term) isNull() bool { return t.Kind == ConstantTerm && t.Value == nil }
