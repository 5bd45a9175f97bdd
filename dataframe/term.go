package dataframe

import "slices"

// TermKind says which fields of a Term apply.
type TermKind uint8

// The kinds of term.
const (
	ColumnTerm TermKind = iota
	ConstantTerm
	CallTerm
	// WindowTerm computes its one argument, a call, over a window. A frame turns it into an Over step.
	WindowTerm
)

// Term is a typed expression over the columns of a frame. Terms are immutable.
type Term struct {
	Kind TermKind
	Type Type

	Column int

	Value Value
	// loose marks a constant that the script gave no type, which may still take another.
	loose bool

	Function *Function
	Overload *Overload
	Args     []*Term
	Distinct bool

	window *Window
}

// Column returns a term for a schema's column.
func (s Schema) Column(i int) *Term { return &Term{Kind: ColumnTerm, Type: s[i].Type, Column: i} }

// Columns returns a term for each column.
func (s Schema) Columns() []*Term {
	terms := make([]*Term, len(s))
	for i := range s {
		terms[i] = s.Column(i)
	}
	return terms
}

// Constant returns a term for a value that already fits the type.
func Constant(v Value, t Type) *Term {
	if v == 0.0 {
		v = 0.0 // Flink has no constant -0.0, so neither engine gets one
	}
	return &Term{Kind: ConstantTerm, Type: t.Nullable(), Value: v}
}

// Any reports whether the term, or any part of it, passes the test.
func (t *Term) Any(test func(*Term) bool) bool {
	return test(t) || slices.ContainsFunc(t.Args, func(arg *Term) bool { return arg.Any(test) })
}

// equal reports whether two terms compute the same.
func (t *Term) equal(o *Term) bool {
	if t == o {
		return true
	}
	return t.Kind == o.Kind && t.Column == o.Column && t.Function == o.Function && t.Distinct == o.Distinct && t.Type.Equal(o.Type) &&
		(t.Kind != ConstantTerm || Display(t.Value) == Display(o.Value)) &&
		(t.Kind != WindowTerm || t.window.equal(o.window)) && slices.EqualFunc(t.Args, o.Args, (*Term).equal)
}

// replace returns the term with each outermost part that rule has a replacement for replaced.
func (t *Term) replace(rule func(*Term) *Term) *Term {
	if replacement := rule(t); replacement != nil {
		return replacement
	}
	args := mapSlice(t.Args, func(arg *Term) *Term { return arg.replace(rule) })
	if slices.Equal(args, t.Args) {
		return t
	}
	changed := *t
	changed.Args = args
	return &changed
}

// shifted returns the term for a schema in which the columns from some position on have moved.
func (t *Term) shifted(from, by int) *Term {
	return t.replace(func(part *Term) *Term {
		if part.Kind != ColumnTerm || part.Column < from {
			return nil
		}
		return &Term{Kind: ColumnTerm, Type: part.Type, Column: part.Column + by}
	})
}

func (t *Term) calls(name string) bool { return t.Kind == CallTerm && t.Function.Name == name }

func mapSlice[T, U any](items []T, convert func(T) U) []U {
	converted := make([]U, len(items))
	for i, item := range items {
		converted[i] = convert(item)
	}
	return converted
}

// IsAggregate reports whether the term is a call that folds a group of rows.
func (t *Term) IsAggregate() bool { return t.Kind == CallTerm && t.Function.Class == Aggregating }

// Scope is what an expression may refer to.
type Scope struct {
	Schema Schema
	// Aggregates allows calls that fold rows.
	Aggregates bool
	// windows allows over(), and analytic the calls that need it.
	windows, analytic bool
	// index has -1 for a name that both sides of a join have.
	index map[string]int
}

// NewScope returns a scope for resolving many expressions against one schema.
func NewScope(schema Schema) Scope {
	index := make(map[string]int, len(schema))
	for i, f := range schema {
		if _, repeated := index[f.Name]; repeated {
			i = -1
		}
		index[f.Name] = i
	}
	return Scope{Schema: schema, index: index}
}

// Resolve checks an expression's names and types.
func (s Scope) Resolve(e *Expr) (*Term, error) {
	term, err := e.form.resolve(s)
	switch {
	case err != nil:
		return nil, err
	case term.Type.Contains(Null):
		return nil, TypeErrorf("the type of %s is unknown; give one, as in pf.lit(null, pf.DataType.string())", e)
	case term.loose && isRoundedInteger(term.Value):
		return nil, roundedIntegerError(term.Value)
	}
	return term, nil
}

func (c columnForm) resolve(s Scope) (*Term, error) {
	i, ok := s.index[string(c)]
	if !ok {
		var err error
		if i, err = s.Schema.Find(string(c)); err != nil {
			return nil, err
		}
	}
	if i < 0 {
		return nil, ValueErrorf("both sides have a column %q; give one another name with rename_columns()", string(c))
	}
	return s.Schema.Column(i), nil
}

func (v valueForm) resolve(Scope) (*Term, error) {
	t := kindOf(v.value).Type()
	if !t.Is(Floats) {
		var err error
		if t, err = Infer([]Value{v.value}); err != nil {
			return nil, err
		}
	}
	fitted, err := Fit(v.value, t)
	constant := Constant(fitted, t)
	constant.loose = true
	return constant, err
}

func (t termForm) resolve(Scope) (*Term, error) { return t.term, nil }

func (c callForm) resolve(s Scope) (*Term, error) {
	if c.function.Class == Aggregating {
		if !s.Aggregates {
			return nil, ValueErrorf("%s() folds many rows into one, so it belongs in agg() or before over(), and not inside another aggregate",
				c.function.Name)
		}
		s.Aggregates = false
	}
	if c.function.Class == Analytic {
		if !s.analytic {
			return nil, ValueErrorf(`%s() needs a window, as in .over({ partition_by: "user", order_by: "at" })`, c.function.Name)
		}
		s.Aggregates, s.analytic = false, false
	}
	exprs, err := c.operands(s)
	if err != nil {
		return nil, err
	}
	args, err := s.resolveAll(exprs)
	if err != nil {
		return nil, err
	}
	term, err := c.function.Apply(args...)
	if err == nil && c.distinct {
		return distinctly(term)
	}
	return term, err
}

// operands gives a variadic function each column of a set.
func (c callForm) operands(s Scope) ([]*Expr, error) {
	if len(c.args) == 0 {
		return nil, nil
	}
	if name, _ := c.args[0].ColumnName(); name == "*" && c.function.Name == "count" {
		return []*Expr{Lit(int64(1))}, nil
	}
	if c.function.Param(len(c.function.Params)).Variadic {
		return s.Expand(c.args)
	}
	return c.args, nil
}
