package dataframe

import (
	"strings"
)

func comparisonFunctions() []*Function {
	boolean := returns(Bool.Type())
	return []*Function{
		comparison("eq", "=", "Equal to. NULL on either side gives NULL, and NaN equals nothing.", `col("name").eq("tea")`),
		comparison("ne", "<>", "Not equal to.", `col("name").ne("tea")`),
		comparison("lt", "<", "Less than. Strings compare by code point.", `col("day").lt("2024-02-01")`),
		comparison("le", "<=", "Less than or equal to.", `col("price").le(9.99)`),
		comparison("gt", ">", "Greater than.", `col("amount").gt(0)`),
		comparison("ge", ">=", "Greater than or equal to.", `col("qty").ge(2)`),
		{
			Name: "is_null", Form: Method, Params: operands[:1], Doc: "Whether the value is NULL.", Example: `col("name").is_null()`,
			Overloads: []Overload{both(boolean, operator(CompareLevel, "{0} IS NULL"), Anything)},
		},
		{
			Name: "is_not_null", Form: Method, Params: operands[:1], Doc: "Whether the value is not NULL.", Example: `col("name").is_not_null()`,
			Overloads: []Overload{both(boolean, operator(CompareLevel, "{0} IS NOT NULL"), Anything)},
		},
		{
			Name: "group_key", Params: operands[:1], Doc: "A float with -0.0 as 0.0, which Flink would group apart.",
			Overloads: []Overload{both(likeFirst, template("CASE WHEN ABS({0}) = 0E0 THEN CAST(0E0 AS {type}) ELSE {0} END"), Floats)},
		},
	}
}

func comparison(name, symbol, doc, example string) *Function {
	plain := infix(symbol, CompareLevel)
	text := both(compareRule, plain, String)
	if symbol != "=" && symbol != "<>" {
		text.Flink = compareCodePoints(symbol)
	}
	return &Function{
		Name: name, Form: Method, Params: operands, Doc: doc, Example: example,
		Overloads: []Overload{
			both(compareRule, plain, Integers|Decimal),
			{Accepts: []Kind{Numbers}, Type: compareRule, Flink: compareFloats(symbol), DuckDB: compareFloatsAsIEEE(symbol)},
			text,
			both(compareRule, plain, Date|Timestamps),
			both(compareRule, plain, Time),
			both(compareRule, plain, Bool),
			both(compareRule, plain, Bytes),
		},
	}
}

// compareRule casts only where the engines would not compare exactly, so that a time attribute stays one.
func compareRule(args []*Term) (Type, error) {
	for _, arg := range args {
		if arg.Kind == ConstantTerm && arg.Value == nil {
			return Type{}, ValueErrorf("comparing with null is never true; use is_null() or is_not_null()")
		}
	}
	a, b := args[0].Type, args[1].Type
	if a.Kind == b.Kind || (a.Kind|b.Kind)&^(Integers|Decimal) == 0 {
		return Bool.Type(), nil
	}
	_, err := unify(args)
	return Bool.Type(), err
}

func compareFloats(symbol string) Spelling {
	return func(c *Call) (SQL, error) {
		if c.Args[0].Text == c.Args[1].Text && symbol != "<" && symbol != ">" {
			// Flink would take it that every value equals itself.
			if symbol == "<>" {
				return operator(CompareLevel, "CAST({0} AS STRING) = 'NaN'")(c)
			}
			return operator(CompareLevel, "CAST({0} AS STRING) <> 'NaN'")(c)
		}
		compared := c.Infix(symbol, CompareLevel)
		if symbol == "<>" {
			// Flink would turn this into "less or greater", which NaN is not.
			compared = SQL{Text: c.Format("CAST({0} = {1} AS INT) = 0").Text, Precedence: CompareLevel}
		}
		compared.ComparesFloats = true
		return compared, nil
	}
}

// compareFloatsAsIEEE undoes DuckDB's rule that NaN is the greatest number and equals itself.
func compareFloatsAsIEEE(symbol string) Spelling {
	return func(c *Call) (SQL, error) {
		switch symbol {
		case "<>":
			return c.Format("CASE WHEN isnan({0}) AND isnan({1}) THEN TRUE ELSE {0} <> {1} END"), nil
		case "<", "<=":
			return c.Format("{0} " + symbol + " {1} AND ({0} IS NULL OR NOT isnan({1}))"), nil
		}
		return c.Format("{0} " + symbol + " {1} AND ({1} IS NULL OR NOT isnan({0}))"), nil
	}
}

// compareCodePoints avoids Flink's UTF-16 order, which differs only if both sides pass U+D7FF.
func compareCodePoints(symbol string) Spelling {
	return func(c *Call) (SQL, error) {
		for _, arg := range c.Term.Args {
			if text, ok := arg.Value.(string); ok && !strings.ContainsFunc(text, func(r rune) bool { return r > 0xD7FF }) {
				return c.Infix(symbol, CompareLevel), nil
			}
		}
		return operator(CompareLevel, "ENCODE({0}, 'UTF-8') "+symbol+" ENCODE({1}, 'UTF-8')")(c)
	}
}

func logicFunctions() []*Function {
	boolean := returns(Bool.Type())
	conditions := []Param{{Name: "condition"}, {Name: "others", Variadic: true, Optional: true}}
	not := operator(NotLevel, "NOT {0}")
	return []*Function{
		{
			Name: "and", Form: Method | Free, Params: conditions,
			Doc: "True if all are true.", Example: `col("paid").and(col("qty").gt(1))`,
			Overloads: []Overload{both(boolean, infix("AND", AndLevel), Bool)},
		},
		{
			Name: "or", Form: Method | Free, Params: conditions,
			Doc: "True if any is true.", Example: `col("paid").or(col("amount").eq(0))`,
			Overloads: []Overload{both(boolean, infix("OR", OrLevel), Bool)},
		},
		{
			Name: "not", Form: Method | Free, Params: conditions[:1],
			Doc: "The opposite. NULL stays NULL.", Example: `col("paid").not()`,
			Overloads: []Overload{{Accepts: []Kind{Bool}, Type: boolean, DuckDB: not, Flink: func(c *Call) (SQL, error) {
				if c.Args[0].ComparesFloats {
					// Flink would turn NOT (a < b) into a >= b, which differs for NaN.
					return operator(CompareLevel, "CAST({0} AS INT) = 0")(c)
				}
				return not(c)
			}}},
		},
	}
}
