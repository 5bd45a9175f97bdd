package dataframe

import (
	"fmt"
	"slices"
	"strings"
)

// whenForm is a chain of conditions that alternate with their values, and once it is closed a last value.
type whenForm []*Expr

// When starts a chain that gives the value where the condition is true, and elsewhere NULL.
func When(condition, value *Expr) (*Expr, error) {
	return newExpr(whenForm{condition, value}, condition, value)
}

// When adds a case to a chain, for the rows that no earlier case took.
func (e *Expr) When(condition, value *Expr) (*Expr, error) { return e.extend("when", condition, value) }

// Otherwise closes a chain with the value for the rows that no case took.
func (e *Expr) Otherwise(value *Expr) (*Expr, error) { return e.extend("otherwise", value) }

func (e *Expr) extend(method string, parts ...*Expr) (*Expr, error) {
	chain, ok := e.form.(whenForm)
	if !ok || len(chain)%2 == 1 {
		return nil, TypeErrorf("%s() follows when(), as in pf.when(a, 1).when(b, 2).otherwise(3)", method)
	}
	extended, err := newExpr(slices.Concat(chain, parts), append(parts, e)...)
	if err == nil {
		extended.alias = e.alias
	}
	return extended, err
}

func (w whenForm) resolve(s Scope) (*Term, error) {
	args, err := s.resolveAll(w)
	if err != nil {
		return nil, err
	}
	var b termBuilder
	if term := b.call("case", args...); b.err == nil {
		return term, nil
	}
	return nil, fmt.Errorf("when(): %w", b.err)
}

func (w whenForm) String() string {
	var text strings.Builder
	for pair := range slices.Chunk(w, 2) {
		fmt.Fprintf(&text, ".%s(%s)", ifElse(len(pair) == 1, "otherwise", "when"), operandTexts(pair))
	}
	return "pf" + text.String()
}

// operandTexts writes arguments as a script would, with plain values bare.
func operandTexts(args []*Expr) string {
	return joinEach(len(args), func(i int) string {
		if v, ok := args[i].form.(valueForm); ok {
			return Brief(v.value)
		}
		return args[i].String()
	})
}
