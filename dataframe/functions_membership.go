package dataframe

import (
	"math"
	"slices"
	"strings"
)

// testFunctions are the predicates beyond the comparison operators.
func testFunctions() []*Function {
	bounds := []Param{subject, {Name: "lower_bound"}, {Name: "upper_bound"}}
	members := []Param{{Name: "value", Peer: true}, {Name: "values", Peer: true, Variadic: true, Optional: true}}
	return []*Function{
		truthTest("is_true", "TRUE", "Whether the condition is true. Never NULL."),
		truthTest("is_false", "FALSE", "Whether the condition is false. Never NULL."),
		truthTest("is_not_true", "NOT TRUE", "Whether the condition is false or NULL."),
		truthTest("is_not_false", "NOT FALSE", "Whether the condition is true or NULL."),
		{
			Name: "is_nan", Form: Method, Params: onlyValue, Doc: "Whether the number is NaN. NULL stays NULL.", Example: `col("amount").is_nan()`,
			Overloads: []Overload{apart(returns(Bool.Type()), isNaNOnFlink("{0}"), "isnan(CAST({0} AS DOUBLE))", Numbers)},
		},
		{
			Name: "is_not_nan", Form: Method, Params: onlyValue, Doc: "Whether the number is not NaN. NULL stays NULL.", Example: `col("amount").is_not_nan()`,
			Overloads: []Overload{negationOf("is_nan", Numbers)},
		},
		{
			Name: "between", Form: Method, Params: bounds,
			Doc: "Whether the value lies between the bounds, both included.", Example: `col("day").between("2024-01-01", "2024-01-31")`,
			Overloads: []Overload{defined(func(b *termBuilder, args []*Term) *Term {
				b.repeatable(args[0])
				return b.call("and", b.call("ge", args[0], args[1]), b.call("le", args[0], args[2]))
			}, Ordered)},
		},
		{
			Name: "not_between", Form: Method, Params: bounds, Doc: "The opposite of between().", Example: `col("qty").not_between(1, 9)`,
			Overloads: []Overload{negationOf("between", Ordered)},
		},
		{
			Name: "is_in", Form: Method, Params: members,
			Doc: "Whether the value equals one of the values, which may come as an array.", Example: `col("name").is_in("tea", "coffee")`,
			Overloads: []Overload{defined(isIn, Ordered)},
		},
		{
			Name: "in_constants", Params: []Param{members[0], {Name: "values", Peer: true, Variadic: true, Constant: true}},
			Doc:       "Whether the value is one of some constants.",
			Overloads: []Overload{both(inRule, spellIn, Integers|Decimal), both(inRule, spellIn, String), both(inRule, spellIn, Date)},
		},
	}
}

// isNaNOnFlink goes through text, as Flink folds x <> x to false.
func isNaNOnFlink(value string) string { return "CAST(" + value + " AS STRING) = 'NaN'" }

func negationOf(name string, accepts ...Kind) Overload {
	return defined(func(b *termBuilder, args []*Term) *Term { return b.call("not", b.call(name, args...)) }, accepts...)
}

func truthTest(name, keywords, doc string) *Function {
	spell := func(c *Call, duckDB bool) (SQL, error) {
		c.Args[0] = negatable(c.Args[0], duckDB)
		return operator(CompareLevel, "{0} IS "+keywords)(c)
	}
	return &Function{
		Name: name, Form: Method, Params: []Param{{Name: "condition"}}, Doc: doc, Example: `col("paid").` + name + "()",
		Overloads: []Overload{perDialect(returns(Bool.Type()), spell, Bool)},
	}
}

func isIn(b *termBuilder, args []*Term) *Term {
	value, members := args[0], args[1:]
	if slices.ContainsFunc(members, (*Term).isNull) {
		return b.fail(ValueErrorf("null is never a match; use is_null()"))
	}
	if value.Type.Is(Integers) {
		// A fraction equals no integer, and would turn the whole list into DOUBLE.
		members = slices.DeleteFunc(slices.Clone(members), func(member *Term) bool {
			f, ok := member.Value.(float64)
			return ok && f != math.Trunc(f)
		})
	}
	listable := func(t *Term) bool { return t.Type.Is(Integers | Decimal | String | Date) }
	switch {
	case len(args) == 1:
		return Constant(false, Bool.Type())
	case len(members) == 0:
		return b.call("case", b.call("is_not_null", value), Constant(false, Bool.Type()))
	case listable(value) && !slices.ContainsFunc(members, func(t *Term) bool { return t.Kind != ConstantTerm || !listable(t) }):
		return b.call("in_constants", append([]*Term{value}, members...)...)
	}
	b.repeatable(value)
	if value.Type.Is(Floats) {
		// Flink makes a set of the constants, in which -0.0 is not 0.0.
		value = b.call("group_key", value)
	}
	tests := make([]*Term, len(members))
	for i, member := range members {
		tests[i] = b.call("eq", value, member)
	}
	return b.call("or", tests...)
}

// inRule widens the value too, as Flink would cut the list's numbers to its type.
func inRule(args []*Term) (Type, error) {
	_, err := unify(args)
	return Bool.Type(), err
}

func spellIn(c *Call) (SQL, error) {
	members := make([]string, len(c.Args)-1)
	for i, member := range c.Args[1:] {
		if members[i] = member.Text; member.Untyped != "" {
			members[i] = member.Untyped
		}
	}
	return SQL{Text: c.Args[0].AtLeast(Atom) + " IN (" + strings.Join(members, ", ") + ")", Precedence: CompareLevel}, nil
}
