package dataframe

import (
	"fmt"
	"slices"
	"strings"
)

// MaxExprSize is the most operations that one expression can have, counting each use of a shared part.
const MaxExprSize = 50_000

// Expr is an expression as a script wrote it. It gets its type when a frame resolves it to a Term.
type Expr struct {
	form  exprForm
	alias string
	size  int
}

// exprForm is one way to write an expression.
type exprForm interface {
	resolve(scope Scope) (*Term, error)
	fmt.Stringer
}

// newExpr wraps a form that is made of the given parts.
func newExpr(form exprForm, parts ...*Expr) (*Expr, error) {
	e := &Expr{form: form, size: 1}
	for _, part := range parts {
		e.size += part.size
	}
	if e.size > MaxExprSize {
		return nil, ValueErrorf("an expression can have at most %d operations; name its parts with with_column()", MaxExprSize)
	}
	return e, nil
}

// Col refers to a column. "*" stands for all of them.
func Col(name string) *Expr { return &Expr{form: columnForm(name), size: 1} }

// Lit is a value that takes its type from what it stands beside.
func Lit(v Value) *Expr { return &Expr{form: valueForm{v}, size: 1} }

// TypedLit is a value of the given type.
func TypedLit(v Value, t Type) (*Expr, error) {
	fitted, err := Fit(v, t)
	if err != nil {
		return nil, err
	}
	return ExprOf(Constant(fitted, t)), nil
}

// ExprOf wraps a term that is already typed.
func ExprOf(term *Term) *Expr { return &Expr{form: termForm{term}, size: 1} }

// Call applies the function to expressions.
func (f *Function) Call(args ...*Expr) (*Expr, error) {
	if err := f.checkCount(len(args)); err != nil && !slices.ContainsFunc(args, (*Expr).isSet) {
		return nil, err
	}
	return newExpr(callForm{function: f, args: args}, args...)
}

// Alias names the column that the expression makes.
func (e *Expr) Alias(name string) (*Expr, error) {
	named := *e
	named.alias = name
	return &named, CheckName(name)
}

// Distinct makes an aggregate look at each different value once.
func (e *Expr) Distinct() (*Expr, error) {
	call, ok := e.form.(callForm)
	if !ok || call.function.Class != Aggregating {
		return nil, TypeErrorf(`distinct() follows an aggregate, as in col("a").count().distinct()`)
	}
	if call.function.NoDistinct {
		return nil, ValueErrorf("%s() cannot take distinct(); call drop_duplicates() on the frame first", call.function.Name)
	}
	call.distinct = true
	distinct := *e
	distinct.form = call
	return &distinct, nil
}

// ColumnName returns the name that a plain column reference refers to.
func (e *Expr) ColumnName() (string, bool) {
	name, ok := e.form.(columnForm)
	return string(name), ok
}

// String writes the expression as a script would.
func (e *Expr) String() string {
	if e.alias != "" {
		return fmt.Sprintf("%s.alias(%q)", e.form, e.alias)
	}
	return e.form.String()
}

// outputName names the column that the expression makes, as upstream does, or is empty.
func (e *Expr) outputName(term *Term) string {
	if e.alias != "" {
		return e.alias
	}
	if call, ok := e.form.(callForm); ok && call.function.Names != nil {
		if input := call.args[0].outputName(nil); input != "" {
			return call.function.Names(input, call.args[1:], term)
		}
	}
	name, _ := e.ColumnName()
	return name
}

type (
	columnForm string
	valueForm  struct{ value Value }
	termForm   struct{ term *Term }
	callForm   struct {
		function *Function
		args     []*Expr
		distinct bool
	}
)

func (c columnForm) String() string { return fmt.Sprintf("col(%q)", string(c)) }

func (v valueForm) String() string { return "lit(" + Brief(v.value) + ")" }

func (t termForm) String() string {
	return fmt.Sprintf("lit(%s, %s)", Brief(t.term.Value), t.term.Type)
}

func (c callForm) String() string {
	receiver, args := "pf", c.args
	if c.function.Form&Method != 0 && len(args) > 0 {
		receiver, args = c.args[0].String(), c.args[1:]
	}
	texts := make([]string, len(args))
	for i, arg := range args {
		texts[i] = arg.String()
		if v, ok := arg.form.(valueForm); ok {
			texts[i] = Brief(v.value)
		} else if t, ok := arg.form.(termForm); ok && c.function.Param(i+len(c.args)-len(args)).IsType {
			texts[i] = t.term.Type.String()
		}
	}
	text := fmt.Sprintf("%s.%s(%s)", receiver, c.function.Name, strings.Join(texts, ", "))
	if script := c.function.Script; script != nil {
		text = fmt.Sprintf("%s(%s)", script.Name, strings.Join(texts, ", "))
	}
	if c.distinct {
		text += ".distinct()"
	}
	return text
}
