package dataframe

import (
	"fmt"
	"slices"
	"strings"

	"pfrun/dataframe/sqltext"
)

type (
	// sqlForm is an SQL expression over a frame's column names. It keeps Flink's semantics.
	sqlForm struct {
		text     string
		resolver func() Resolver
	}
	// sqlCallForm calls a function that Flink knows.
	sqlCallForm struct {
		name     string
		args     []*Expr
		resolver func() Resolver
	}
	// argumentForm is a named argument of an sqlCallForm.
	argumentForm struct {
		name  string
		value *Expr
	}
)

// CallSQL is a scalar SQL expression, which the resolver types when a frame uses it.
func CallSQL(text string, resolver func() Resolver) (*Expr, error) {
	if text = sqltext.Parse(text).Text; text == "" {
		return nil, ValueErrorf("call_sql() needs an expression, not an empty string")
	}
	return newExpr(sqlForm{text, resolver})
}

// CallByName calls one of Flink's scalar functions, or one of a catalog.
func CallByName(name string, resolver func() Resolver, args ...*Expr) (*Expr, error) {
	tokens := sqltext.Split(name)
	if len(tokens.Path()) == 0 || len(tokens) > 0 {
		return nil, ValueErrorf("%s is not the name of a function; for SQL text, use call_sql()", Brief(name))
	}
	return newExpr(sqlCallForm{name, args, resolver}, args...)
}

// AsArgument passes the expression to a parameter of pf.call()'s function by name.
func (e *Expr) AsArgument(name string) (*Expr, error) {
	if err := CheckName(name); err != nil {
		return nil, err
	}
	return newExpr(argumentForm{name, e}, e)
}

func (f sqlForm) String() string { return "pf.call_sql(" + Brief(f.text) + ")" }

func (f sqlCallForm) String() string {
	return "pf.call(" + operandTexts(slices.Concat([]*Expr{Lit(f.name)}, f.args)) + ")"
}

func (f argumentForm) String() string { return fmt.Sprintf("%s.as_argument(%q)", f.value, f.name) }

func (f argumentForm) resolve(Scope) (*Term, error) {
	return nil, TypeErrorf("as_argument() names an argument of pf.call(), and has no other use")
}

func (f sqlForm) resolve(s Scope) (*Term, error) {
	return typedSQL(f.resolver(), f.text, s.Schema, s.Schema.Columns())
}

// resolve passes plain values as SQL literals, which some functions require, and the rest as columns.
func (f sqlCallForm) resolve(s Scope) (*Term, error) {
	args, err := s.Expand(f.args)
	if err != nil {
		return nil, err
	}
	// A table needs a column.
	columns, values := Schema{{Name: "argument_0", Type: Int32.Type()}}, []*Term{intTerm(0)}
	texts := make([]string, len(args))
	for i, arg := range args {
		if named, ok := arg.form.(argumentForm); ok {
			texts[i], arg = QuoteName(named.name)+" => ", named.value
		}
		term, err := s.Resolve(arg)
		if err != nil {
			return nil, err
		}
		text, isLiteral := plainLiteral(term)
		if !isLiteral {
			text = fmt.Sprint("argument_", i+1)
			columns, values = append(columns, Field{Name: text, Type: term.Type}), append(values, term)
		}
		texts[i] += text
	}
	return typedSQL(f.resolver(), f.name+"("+strings.Join(texts, ", ")+")", columns, values)
}

func plainLiteral(term *Term) (string, bool) {
	switch v := term.Value.(type) {
	case string:
		return QuoteText(v), term.loose
	case int64, bool:
		return strings.ToUpper(Display(v)), term.loose
	}
	return "", false
}

// typedSQL makes a term of SQL text, in which each of the columns stands for its value.
func typedSQL(resolver Resolver, text string, columns Schema, values []*Term) (*Term, error) {
	types, err := resolver.ExpressionTypes(columns.Plain(), []string{text})
	if err != nil {
		return nil, err
	}
	pieces, rest := []*Term{Constant(nil, types[0])}, 0
	for _, token := range columns.References(text) {
		pieces = append(pieces, textTerm(text[rest:token.Start]), values[columns.Index(token.Value())])
		rest = token.End()
	}
	random := slices.ContainsFunc(sqltext.Split(text), func(token sqltext.Token) bool { return token.Is("RAND", "RAND_INTEGER", "UUID") })
	return Apply(ifElse(random, "call_random_sql", "call_sql"), append(pieces, textTerm(text[rest:]))...)
}

// References finds the tokens of an SQL expression that name a column.
func (s Schema) References(sql string) []sqltext.Token {
	var found []sqltext.Token
	tokens := sqltext.Split(sql)
	for i, token := range tokens {
		before, after := tokens.At(i-1), tokens.At(i+1)
		isUnit := before.Kind == sqltext.Literal || before.Is("(") && tokens.At(i-2).Is("EXTRACT", "TIMESTAMPADD", "TIMESTAMPDIFF")
		isKeyword := token.Kind == sqltext.Word && (isUnit || after.Kind == sqltext.Literal || strings.Trim(token.Text, "0123456789") == "")
		if token.IsName() && s.Index(token.Value()) >= 0 && !isKeyword && !before.Is(".", "AS", "TO") && !after.Is("(") {
			found = append(found, token)
		}
	}
	return found
}

func sqlTextFunctions() []*Function {
	text := func(name string, volatile bool) *Function {
		return &Function{
			Name: name, Volatile: volatile, Params: []Param{{Name: "data_type", IsType: true}, {Name: "pieces", Variadic: true}},
			Doc:       "SQL text, in pieces that alternate with the values that it names.",
			Overloads: []Overload{{Accepts: []Kind{Anything}, Type: likeFirst, Flink: spellPieces}},
		}
	}
	return []*Function{text("call_sql", false), text("call_random_sql", true)}
}
