package dataframe

import (
	"fmt"
	"slices"
	"strings"
)

func generalFunctions() []*Function {
	const anyOrNull = Anything | Null
	peers := []Param{{Name: "value", Peer: true}, {Name: "others", Peer: true, Variadic: true, Optional: true}}
	return slices.Concat([]*Function{
		{
			Name: "if_then_else", Form: Method | Free, Params: []Param{{Name: "condition"}, {Name: "if_true"}, {Name: "if_false"}},
			Doc: "if_true where the condition is true, and if_false where it is false or NULL.", Example: `pf.if_then_else(col("paid"), col("price"), 0)`,
			Overloads: []Overload{defined(func(b *termBuilder, args []*Term) *Term { return b.call("case", args...) }, Bool, anyOrNull)},
		},
		{
			Name: "case", Params: []Param{{Name: "condition"}, subject, {Name: "rest", Variadic: true, Optional: true}},
			Doc:       "Conditions that alternate with their values, and perhaps a last value for when none is true.",
			Overloads: []Overload{perDialect(caseRule, spellCase, Bool, anyOrNull)},
		},
		{
			Name: "coalesce", Form: Method | Free, Params: peers,
			Doc: "The first value that is not NULL.", Example: `pf.coalesce(col("name"), col("address").get("city"), "unknown")`,
			Overloads: []Overload{defined(flattened("first_not_null"), anyOrNull)},
		},
		{
			Name: "if_null", Form: Method, Params: []Param{peers[0], {Name: "null_replacement", Peer: true}},
			Doc: "The value, or the replacement where it is NULL.", Example: `col("qty").if_null(0)`,
			Overloads: []Overload{defined(flattened("first_not_null"), anyOrNull)},
		},
		{
			Name: "first_not_null", Params: peers, Doc: "A coalesce whose operands are not themselves one.",
			Overloads: []Overload{{Accepts: []Kind{anyOrNull}, Type: coalesceRule, Flink: coalesceLazily, DuckDB: template("COALESCE({*})")}},
		},
		{
			Name: "null_if", Form: Method, Params: operands,
			Doc: "NULL where the value equals the other, and elsewhere the value.", Example: `col("name").null_if("")`,
			Overloads: []Overload{defined(func(b *termBuilder, args []*Term) *Term {
				b.repeatable(args[0])
				return b.call("case", b.call("eq", args...), Constant(nil, args[0].Type), args[0])
			}, Ordered)},
		},
		{
			Name: "null_of", Form: Free, Params: castParams[1:], Doc: "A NULL of the type.", Example: `pf.null_of(pf.DataType.string())`,
			Overloads: []Overload{defined(func(_ *termBuilder, args []*Term) *Term { return args[0] }, Anything)},
		},
		{
			Name: "uuid", Form: Free, Volatile: true, Doc: "A random version 4 UUID, as text.", Example: `pf.uuid()`,
			Overloads: []Overload{apart(returns(String.Type()), "UUID()", "CAST(uuid() AS VARCHAR)", Anything)},
		},
		{
			Name: "current_database", Form: Free, Doc: "The name of Flink's current database.", Example: `pf.current_database()`,
			Overloads: []Overload{flinkOnly(returns(String.Type()), "CURRENT_DATABASE()", Anything)},
		},
	},
		outermost("greatest", "GREATEST", "The greatest of the values. NULL if any is NULL, and NaN if any is NaN.", `pf.greatest(col("qty"), 1)`, peers),
		outermost("least", "LEAST", "The least of the values. NULL if any is NULL, and NaN if any is NaN.", `pf.least(col("price"), 9.99)`, peers),
	)
}

// flattened calls an associative function with the operands of its own calls, so that a chain is one call.
func flattened(name string) func(b *termBuilder, args []*Term) *Term {
	return func(b *termBuilder, args []*Term) *Term {
		var flat []*Term
		for _, arg := range args {
			if arg.calls(name) {
				flat = append(flat, arg.Args...)
			} else {
				flat = append(flat, arg)
			}
		}
		if len(flat) == 1 {
			return flat[0]
		}
		return b.call(name, flat...)
	}
}

func isCondition(i, count int) bool { return i%2 == 0 && i < count-1 }

func caseRule(args []*Term) (Type, error) {
	for i, arg := range args {
		if isCondition(i, len(args)) && !arg.Type.Is(Bool) {
			return Type{}, TypeErrorf("a condition must be BOOLEAN, not %s", arg.Type.Nullable())
		}
	}
	return unifyAmong(args, func(i int) bool { return !isCondition(i, len(args)) })
}

// negatable hides a comparison of floats from Flink's planner, which takes "not less" for "at least", though NaN is neither.
func negatable(condition SQL, duckDB bool) SQL {
	if duckDB || !condition.ComparesFloats {
		return condition
	}
	return SQL{Text: "CAST(" + condition.Text + " AS STRING) = 'TRUE'", Precedence: CompareLevel}
}

func spellCase(c *Call, duckDB bool) (SQL, error) {
	var text strings.Builder
	for i := 0; i+1 < len(c.Args); i += 2 {
		fmt.Fprintf(&text, " WHEN %s THEN %s", negatable(c.Args[i], duckDB).Text, c.Args[i+1].Text)
	}
	if len(c.Args)%2 == 1 {
		text.WriteString(" ELSE " + c.Args[len(c.Args)-1].Text)
	}
	return SQL{Text: "CASE" + text.String() + " END", Precedence: Atom}, nil
}

func coalesceRule(args []*Term) (Type, error) {
	if err := refuseRandom(args[:len(args)-1]...); err != nil {
		return Type{}, err
	}
	return unify(args)
}

// coalesceLazily avoids Flink's COALESCE where an operand that is not needed could fail the job.
func coalesceLazily(c *Call) (SQL, error) {
	if len(c.Args) > 1 && !slices.ContainsFunc(c.Args[1:], func(arg SQL) bool { return !isPlain(arg) }) {
		return c.Format("COALESCE({*})"), nil
	}
	last := len(c.Args) - 1
	if last == 0 {
		return c.Args[0], nil
	}
	text := "CASE"
	for i := range last {
		text += fmt.Sprintf(" WHEN {%d} IS NOT NULL THEN {%[1]d}", i)
	}
	return c.formatOnce(fmt.Sprintf("%s ELSE {%d} END", text, last)), nil
}

// isPlain reports whether text is a name or a constant, which cannot fail. A term cannot tell, as a column may be written in.
func isPlain(arg SQL) bool {
	return arg.Untyped != "" || arg.Precedence == Atom && !strings.ContainsAny(arg.Text, "([") && !strings.HasPrefix(arg.Text, "CASE ")
}

// eachArg joins a template's copies, in which @ stands for each argument in turn.
func (c *Call) eachArg(template, separator string) string {
	parts := make([]string, len(c.Args))
	for i := range parts {
		parts[i] = strings.ReplaceAll(template, "@", fmt.Sprintf("{%d}", i))
	}
	return strings.Join(parts, separator)
}

func outermost(name, keyword, doc, example string, params []Param) []*Function {
	spell := func(c *Call, duckDB bool) (SQL, error) {
		value := keyword + "(" + c.eachArg("@", ", ") + ")"
		anyNull := "WHEN " + c.eachArg("@ IS NULL", " OR ") + " THEN NULL "
		switch t := c.Term.Type; {
		case t.Is(Floats):
			// The engines differ on which of 0.0 and -0.0 wins.
			anyNaN := c.eachArg(pick(duckDB, isNaNOnFlink("@"), "isnan(@)"), " OR ")
			return c.Format("CASE " + anyNull + "WHEN " + anyNaN + " THEN CAST('NaN' AS DOUBLE) WHEN ABS(" + value + ") = 0E0 THEN 0E0 ELSE " + value + " END"), nil
		case duckDB:
			return c.Format("CASE " + anyNull + "ELSE " + value + " END"), nil
		case t.Is(String):
			// CONCAT leaves Flink only the UTF-8 bytes, so it cannot compare in UTF-16 order.
			value = keyword + "(" + c.eachArg("CONCAT(@, '')", ", ") + ")"
		}
		return c.Format(value), nil
	}
	rule := func(args []*Term) (Type, error) {
		t, err := unify(args)
		if err == nil && t.Is(Floats) {
			return ofRepeatable(allAs(Float64.Type()))(args)
		}
		return t, err
	}
	params = []Param{params[0], {Name: "others", Peer: true, Variadic: true}}
	flat := flattened(name + "_of")
	return []*Function{
		{
			Name: name, Form: Method | Free, Params: params, Doc: doc, Example: example,
			Overloads: []Overload{defined(flat, Numbers), defined(flat, Date|Timestamps), defined(flat, String)},
		},
		{
			Name: name + "_of", Params: params, Doc: "A " + name + "() whose operands are not themselves one.",
			Overloads: []Overload{perDialect(rule, spell, Numbers), perDialect(rule, spell, Date|Timestamps), perDialect(rule, spell, String)},
		},
	}
}
