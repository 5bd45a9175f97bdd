package dataframe

import (
	"slices"
	"strings"
)

func statisticFunctions() []*Function {
	spread := func(name, keyword, doc string, sample, root bool) *Function {
		return &Function{
			Name: name, Form: Method, Class: Aggregating, NoDistinct: true, Params: onlyValue, Doc: doc, Example: `col("amount").` + name + "()",
			Overloads: []Overload{{Accepts: []Kind{Numbers}, Type: ofRepeatable(allAs(Float64.Type())), Flink: spreadOnFlink(sample, root), DuckDB: template(
				"CASE WHEN bool_and(isfinite({0})){over} IS FALSE AND count({0}){over} > " + ifElse(sample, "1", "0") +
					" THEN CAST('NaN' AS DOUBLE) ELSE " + keyword + "(CASE WHEN isfinite({0}) THEN {0} END){over} END")}},
		}
	}
	functions := []*Function{
		spread("var_samp", "var_samp", "The variance of a sample; NULL for fewer than two values.", true, false),
		spread("var_pop", "var_pop", "The variance of a population.", false, false),
		spread("stddev_samp", "stddev_samp", "The standard deviation of a sample; NULL for fewer than two values.", true, true),
		spread("stddev_pop", "stddev_pop", "The standard deviation of a population.", false, true),
		{
			Name: "percentile", Form: Method, Class: Aggregating,
			Params: []Param{subject, {Name: "percentage", Constant: true, Samples: []Value{0.0, 0.25, 1.0}}, {Name: "frequency", Optional: true}},
			Doc:    "The value at a fraction, or an array of fractions, of the sorted values, interpolated. NaN is left out.", Example: `col("amount").percentile(0.95)`,
			Overloads: []Overload{perDialect(percentileRule, spellPercentile, Numbers, Numbers|Array, Integers)},
		},
		{
			Name: "median", Form: Method, Class: Aggregating, Params: onlyValue, Doc: "The middle value, or the mean of the middle two, as DOUBLE.", Example: `col("amount").median()`,
			Overloads: []Overload{defined(func(b *termBuilder, args []*Term) *Term {
				return b.call("percentile", args[0], Constant(0.5, Float64.Type()))
			}, Numbers)},
		},
	}
	functions[0].Aliases, functions[2].Aliases = []string{"var"}, []string{"std"}
	return functions
}

// spreadOnFlink is exact where Flink's own formula, the mean square less the squared mean, would cancel.
//
// Values that lie close together share the unit of their last binary digit. Counted in that unit and
// taken modulo a 14-digit prime, they keep their distances, and their squares add up exactly in DECIMAL.
// Values too far apart for that are safe with Flink's formula, or else the job fails.
func spreadOnFlink(sample, root bool) Spelling {
	return func(c *Call) (SQL, error) {
		unit := func(x string) string { return "POWER(2E0, FLOOR(LOG2(ABS(" + x + ")) + 0.5E0) - 53)" }
		small := "CAST(MOD(CAST({0} / " + unit("{0}") + " AS BIGINT), 99999999999973) AS DECIMAL(14, 0))"
		expand := strings.NewReplacer(
			"$count", "COUNT({0}){over}", "$min", "MIN({0}){over}", "$max", "MAX({0}){over}", "$unit", unit("MAX({0}){over}"),
			"$least", "MIN("+small+"){over}", "$greatest", "MAX("+small+"){over}",
			"$sum", "SUM("+small+"){over}", "$squares", "SUM("+small+" * "+small+"){over}",
			"$rough", "(SUM({0} * {0}){over} - SUM({0}){over} * SUM({0}){over} / COUNT({0}){over})",
		).Replace
		const (
			close    = "CAST($greatest - $least AS DOUBLE) * $unit = $max - $min AND $count < 1000000000"
			exact    = "(CAST($squares - $least * (2 * $sum - $count * $least) AS DOUBLE) - POWER(CAST($sum - $count * $least AS DOUBLE), 2) / $count) * $unit * $unit"
			reliable = "$rough > 1E-10 * SUM({0} * {0}){over}"
		)
		rough := c.Checked(expand(reliable), expand("'"+RaisedPrefix+"cannot compute a variance exactly for values near ' || CAST($max AS STRING)"), expand("$rough"))
		c.Args = append(slices.Clip(c.Args), rough)
		variance := "CASE WHEN " + isNaNOnFlink("SUM({0} - {0}){over}") + " THEN CAST('NaN' AS DOUBLE) WHEN $min = $max THEN 0E0 WHEN " + close +
			" THEN " + exact + " ELSE {1} END / " + ifElse(sample, "NULLIF($count - 1, 0)", "$count")
		return c.Format(expand(ifElse(root, "SQRT("+variance+")", variance))), nil
	}
}

func percentileRule(args []*Term) (Type, error) {
	t := Float64.Type()
	fractions, many := args[1].Value.([]Value)
	if many {
		t = ArrayOf(t)
	} else {
		fractions = []Value{args[1].Value}
	}
	isFraction := func(v Value) bool {
		d, ok := exactNumber(v)
		return ok && !d.IsNegative() && d.InexactFloat64() <= 1
	}
	if len(fractions) == 0 || slices.ContainsFunc(fractions, func(v Value) bool { return !isFraction(v) }) {
		return Type{}, ValueErrorf("percentage must be from 0 to 1, such as 0.95, not %s", Brief(args[1].Value))
	}
	if err := castAll(args[1:2], t); err != nil {
		return Type{}, err
	}
	if args[0].Type.Is(Floats) {
		number, err := Apply("unless_nan", args[0])
		if err != nil {
			return Type{}, err
		}
		args[0] = number
	}
	return t, castAll(args[:1], Float64.Type())
}

func spellPercentile(c *Call, duckDB bool) (SQL, error) {
	if duckDB && len(c.Args) > 2 {
		return SQL{}, ErrUnsupported
	}
	return c.Format(pick(duckDB, "PERCENTILE", "quantile_cont") + "({distinct}{*}){over}"), nil
}

// gatheringFunctions are the aggregates that pick or collect values.
func gatheringFunctions() []*Function {
	end := func(name, keyword, duckDB, doc string) *Function {
		return &Function{
			Name: name, Form: Method, Class: Aggregating, SeesOrder: true, NoDistinct: true, Params: onlyValue, Doc: doc, Example: `col("name").` + name + "()",
			Overloads: []Overload{{Accepts: []Kind{storable}, Type: likeFirst, Flink: template(keyword + "({0}){over}"), DuckDB: func(c *Call) (SQL, error) {
				if t := c.Term.Type; t.Is(Nested) && t.Contains(Floats) {
					return SQL{}, ErrUnsupported // DuckDB would drop the sign of -0.0
				}
				return c.Format(ifElse(c.Over != "", name+"({0} IGNORE NULLS){over}", duckDB+"({0}) FILTER ({0} IS NOT NULL)")), nil
			}}},
		}
	}
	return []*Function{
		end("first_value", "FIRST_VALUE", "first", "The first value that is not NULL, in the order of sort() or over(), or else of arrival."),
		end("last_value", "LAST_VALUE", "last", "The last value that is not NULL, in the order of sort() or over(), or else of arrival."),
		{
			Name: "array_agg", Form: Method, Class: Aggregating, SeesOrder: true, Params: onlyValue,
			Doc: "The values, NULLs too, as an array.", Example: `col("name").array_agg()`,
			Overloads: []Overload{alike(func(args []*Term) (Type, error) { return ArrayOf(args[0].Type.Nullable()), nil },
				"ARRAY_AGG({distinct}{0}){over}", storable)},
		},
		{
			Name: "list_agg", Form: Method, Class: Aggregating, SeesOrder: true,
			Params: []Param{subject, {Name: "separator", Optional: true, Constant: true, Default: ","}},
			Doc:    "Joins the strings that are not NULL.", Example: `col("name").list_agg(", ")`,
			Overloads: []Overload{apart(returns(String.Type()), "LISTAGG({distinct}{0}, {1}){over}", "string_agg({distinct}{0}, {1}){over}", String)},
		},
		{
			Name: "collect", Form: Method, Class: Aggregating, Params: onlyValue,
			Doc: "A MULTISET that counts each value that is not NULL.", Example: `col("name").collect()`,
			Overloads: []Overload{flinkOnly(func(args []*Term) (Type, error) { return Type{Kind: Multiset, Elem: new(args[0].Type.Nullable())}, nil },
				"COLLECT({distinct}{0}){over}", Ordered)},
		},
		{
			Name: "count_distinct", Form: Method, Class: Aggregating, Params: onlyValue,
			Doc: "Counts the different values that are not NULL.", Example: `col("name").count_distinct()`,
			Overloads: []Overload{defined(func(b *termBuilder, args []*Term) *Term {
				return b.keep(distinctly(b.call("count", args[0])))
			}, Anything)},
		},
		{
			Name: "sum0", Form: Method, Class: Aggregating, Params: onlyValue, Doc: "The same as sum(), but 0 where there are no values.", Example: `col("qty").sum0()`,
			Overloads: []Overload{defined(func(b *termBuilder, args []*Term) *Term {
				sum := b.call("sum", args[0])
				return b.call("coalesce", sum, b.cast(intTerm(0), sum.Type))
			}, Numbers)},
		},
		{
			Name: "unless_nan", Params: onlyValue, Doc: "A float, with NULL for NaN.",
			Overloads: []Overload{apart(likeFirst, "CASE WHEN ABS({0}) >= 0E0 THEN {0} END", "CASE WHEN NOT isnan({0}) THEN {0} END", Floats)},
		},
	}
}

// distinctly makes each aggregate in a term look at each different value once.
func distinctly(term *Term) (*Term, error) {
	changed := *term
	changed.Args = slices.Clone(term.Args)
	var err error
	if !term.IsAggregate() {
		for i := 0; err == nil && i < len(term.Args); i++ {
			changed.Args[i], err = distinctly(term.Args[i])
		}
		return &changed, err
	}
	switch t := term.Args[0].Type; {
	case t.Contains(Map | Multiset):
		err = TypeErrorf("%s() cannot tell equal values of %s", term.Function.Name, t.Nullable())
	case term.calls("percentile") && len(term.Args) > 2:
		err = TypeErrorf("percentile() takes a frequency or distinct(), not both")
	case t.Is(Floats) && !term.Distinct:
		changed.Args[0], err = Apply("group_key", term.Args[0])
	}
	changed.Distinct = true
	return &changed, err
}
