package dataframe

import "slices"

// TermKind says which fields of a Term apply.
type TermKind uint8

// The kinds of term.
const (
	ColumnTerm TermKind = iota
	ConstantTerm
	CallTerm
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

// IsAggregate reports whether the term is a call that folds a group of rows.
func (t *Term) IsAggregate() bool { return t.Kind == CallTerm && t.Function.Class == Aggregating }

// Scope is what an expression may refer to.
type Scope struct {
	Schema Schema
	// Aggregates allows calls that fold rows.
	Aggregates bool
	index      map[string]int
}

// NewScope returns a scope for resolving many expressions against one schema.
func NewScope(schema Schema) Scope {
	index := make(map[string]int, len(schema))
	for i, f := range schema {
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
			return nil, ValueErrorf("%s() folds many rows into one, so it belongs in agg(), and not inside another aggregate",
				c.function.Name)
		}
		s.Aggregates = false
	}
	args := make([]*Term, len(c.args))
	for i, arg := range c.args {
		if name, _ := arg.ColumnName(); name == "*" && c.function.Name == "count" {
			arg = Lit(int64(1))
		}
		var err error
		if args[i], err = arg.form.resolve(s); err != nil {
			return nil, err
		}
	}
	term, err := c.function.Apply(args...)
	if err == nil && c.distinct {
		distinct := *term
		distinct.Distinct = true
		term = &distinct
	}
	return term, err
}
