package dataframe

import (
	"fmt"
	"math"
	"slices"
)

func mathFunctions() []*Function {
	return slices.Concat(roundingFunctions(), realFunctions(), radixFunctions(), randomFunctions())
}

func roundingFunctions() []*Function {
	places := []Value{int64(0), int64(2), int64(-1)}
	return []*Function{
		{
			Name: "abs", Form: Method, Params: onlyValue, Doc: "The magnitude. Integers give BIGINT.", Example: `col("amount").abs()`,
			Overloads: []Overload{
				alike(allAs(Int64.Type()), "ABS({0})", Integers&^Int64),
				{Accepts: []Kind{Int64}, Type: likeFirst, DuckDB: template("abs({0})"), Flink: func(c *Call) (SQL, error) {
					return c.guarded("{0} >= -9223372036854775807", "'the magnitude of ' || CAST({0} AS STRING) || ' overflows BIGINT'", "ABS({0})"), nil
				}},
				alike(likeFirst, "ABS({0})", Numbers),
			},
		},
		{
			Name: "sign", Form: Method, Params: onlyValue, Doc: "-1, 0 or 1: an INT, or for a float its own type.", Example: `col("amount").sign()`,
			Overloads: []Overload{
				alike(yielding(Int32.Type(), allAs(Int64.Type())), "CAST(SIGN({0}) AS INT)", Integers),
				alike(returns(Int32.Type()), "CAST(SIGN({0}) AS INT)", Decimal),
				apart(likeFirst, "SIGN({0})", "CASE WHEN isnan({0}) OR {0} = 0 THEN {0} ELSE sign({0}) END", Floats),
			},
		},
		{
			Name: "round", Form: Method, Params: []Param{subject, {Name: "places", Optional: true, Constant: true, Default: int64(0), Samples: places}},
			Doc: "Rounds to decimal places, halves away from zero: 2.675 to 2 places is 2.68.", Example: `col("amount").round(2)`,
			Overloads: []Overload{
				roundedInteger("round"),
				perDialect(roundDecimalRule, roundDecimal("ROUND", "round"), Decimal, Integers),
				perDialect(roundFloatRule, roundFloat, Floats, Integers),
			},
		},
		{
			Name: "truncate", Form: Method, Params: []Param{subject, {Name: "n", Optional: true, Constant: true, Default: int64(0), Samples: places}},
			Doc: "Drops the digits after n decimal places.", Example: `col("price").truncate(1)`,
			Overloads: []Overload{
				roundedInteger("truncate"),
				perDialect(roundDecimalRule, roundDecimal("TRUNCATE", "trunc"), Decimal, Integers),
				perDialect(roundFloatRule, truncateFloat, Floats, Integers),
			},
		},
		boundary("floor", "FLOOR", `Rounds a number down, or a time down to a unit (second to year; weeks start on Monday) or a duration such as "15 min".`,
			`col("at").floor("hour")`, floorTime),
		boundary("ceil", "CEIL", "Rounds a number up, or a time up to a unit or a duration, as floor() takes them.", `col("amount").ceil()`, ceilTime),
	}
}

func boundary(name, keyword, doc, example string, ofTime func(b *termBuilder, args []*Term) *Term) *Function {
	unitless := func(args []*Term) error {
		if len(args) > 1 {
			return TypeErrorf("only a time has a unit, and this is %s; for decimal places, use round() or truncate()", args[0].Type.Nullable())
		}
		return nil
	}
	rule := func(args []*Term) (Type, error) {
		if t := args[0].Type; t.Is(Decimal) {
			return DecimalOf(t.Precision, 0), unitless(args)
		}
		return args[0].Type, unitless(args)
	}
	units := []Value{"second", "hour", "day", "week", "month", "quarter", "year", "15 min"}
	return &Function{
		Name: name, Form: Method, Doc: doc, Example: example,
		Params: []Param{subject, {Name: "unit", Optional: true, Constant: true, Samples: units}},
		Overloads: []Overload{
			{Accepts: []Kind{Integers, String}, Rewrite: func(args []*Term) (*Term, error) { return args[0], unitless(args) }},
			alike(rule, keyword+"({0})", Decimal|Floats, String),
			defined(ofTime, Date|Timestamps, String),
		},
	}
}

// maxPlaces keeps what DuckDB rounds within a DECIMAL.
const maxPlaces = 18

func placesOf(args []*Term) (int, error) {
	places, _ := args[1].Value.(int64)
	if places < -maxPlaces || places > maxPlaces {
		return 0, ValueErrorf("the places must be from %d to %d, not %d", -maxPlaces, maxPlaces, places)
	}
	args[1] = intTerm(int(places))
	return int(places), nil
}

// roundedInteger works in DECIMAL, as 127 rounds to 130.
func roundedInteger(name string) Overload {
	return defined(func(b *termBuilder, args []*Term) *Term {
		if args[1].atLeast(0) {
			return args[0]
		}
		return b.cast(b.call(name, b.cast(args[0], args[0].Type.asDecimal()), args[1]), Int64.Type())
	}, Integers)
}

func roundDecimalRule(args []*Term) (Type, error) {
	places, err := placesOf(args)
	t := args[0].Type
	if places >= t.Scale {
		return t, err
	}
	scale := max(0, places)
	return DecimalOf(min(MaxPrecision, t.wholeDigits()+1+scale), scale), err
}

func roundDecimal(onFlink, onDuckDB string) func(c *Call, duckDB bool) (SQL, error) {
	return func(c *Call, duckDB bool) (SQL, error) {
		from, value := c.Term.Args[0].Type, "CAST("+pick(duckDB, onFlink, onDuckDB)+"({0}, {1}) AS {type})"
		switch {
		case c.Term.Args[1].atLeast(int64(from.Scale)):
			return c.Args[0], nil
		case duckDB && !c.Term.Args[1].atLeast(int64(-from.wholeDigits())):
			return c.Format("sign({0}) * 0"), nil // DuckDB would give 0 for NULL too
		case from.wholeDigits() == MaxPrecision:
			return c.guarded("ABS("+value+") >= 0", "'rounding ' || CAST({0} AS STRING) || ' overflows DECIMAL'", value), nil
		case duckDB && from.Precision < MaxPrecision:
			c.Args[0] = c.Format("CAST({0} AS " + DecimalOf(from.Precision+1, from.Scale).String() + ")") // room to carry
		}
		return c.Format(value), nil
	}
}

func roundFloatRule(args []*Term) (Type, error) {
	if _, err := placesOf(args); err != nil {
		return Type{}, err
	}
	return Float64.Type(), castAll(args[:1], Float64.Type())
}

// whereRoundable leaves alone NaN, which Flink would fail on, and numbers too large to have such digits.
func whereRoundable(c *Call, value string) SQL {
	limit := ifElse(!c.Term.Args[1].atLeast(0), "1E36", "1E16")
	return c.formatOnce("CASE WHEN ABS({0}) < " + limit + " THEN " + value + " ELSE {0} END")
}

// roundFloat rounds the digits that a number prints with. Adding zero drops the sign of -0.0, as Flink does.
func roundFloat(c *Call, duckDB bool) (SQL, error) {
	places, _ := c.Term.Args[1].Value.(int64)
	switch {
	case !duckDB:
		return whereRoundable(c, "ROUND({0}, {1})"), nil
	case places == 0:
		return c.Format("round({0}) + 0E0"), nil
	case places < 0:
		return whereRoundable(c, "CAST(CAST(round(CAST(CAST(trunc({0}) AS VARCHAR) AS DECIMAL(38, 0)), {1}) AS VARCHAR) AS DOUBLE)"), nil
	}
	// Only near a half do the printed digits matter.
	const rounding = "CASE WHEN abs(%[1]s) < 1E12 AND abs(%[1]s - round(%[1]s)) < 0.499 THEN round(%[1]s) / 1E%[2]d + 0E0 " +
		"ELSE CAST(CAST(CAST(CAST({0} AS VARCHAR) AS DECIMAL(38, %[2]d)) AS VARCHAR) AS DOUBLE) END"
	return whereRoundable(c, fmt.Sprintf(rounding, fmt.Sprintf("{0} * 1E%d", places), places)), nil
}

func truncateFloat(c *Call, duckDB bool) (SQL, error) {
	switch {
	case !duckDB:
		return whereRoundable(c, "TRUNCATE({0}, {1})"), nil
	case c.Term.Args[1].Value == int64(0):
		return c.Format("trunc({0}) + 0E0"), nil
	}
	return SQL{}, ErrUnsupported // DuckDB cuts 0.29 to 0.28
}

func realFunctions() []*Function {
	double := allAs(Float64.Type())
	real := func(name, flink, duckDB, doc string) *Function {
		return &Function{
			Name: name, Form: Method, Params: onlyValue, Doc: doc, Example: `col("amount").` + name + "()",
			Overloads: []Overload{{Accepts: []Kind{Numbers}, Type: double, Flink: once(flink), DuckDB: template(duckDB)}},
		}
	}
	plain := func(name, keyword, doc string) *Function { return real(name, keyword+"({0})", keyword+"({0})", doc) }
	constant := func(name, doc string, value float64) *Function {
		return &Function{
			Name: name, Form: Free, Doc: doc, Example: "pf." + name + "()",
			Overloads: []Overload{defined(func(*termBuilder, []*Term) *Term { return Constant(value, Float64.Type()) }, Anything)},
		}
	}
	return []*Function{
		real("sqrt", "CASE WHEN {0} < 0E0 THEN CAST('NaN' AS DOUBLE) ELSE SQRT({0}) END", "sqrt({0}) + 0E0", "The square root; NaN for a negative number."),
		plain("exp", "EXP", "e to the power of the value."),
		plain("ln", "LN", "The natural logarithm."),
		plain("log2", "LOG2", "The logarithm to base 2."),
		plain("log10", "LOG10", "The logarithm to base 10."),
		{
			Name: "log", Form: Method | Free, Params: []Param{subject, {Name: "base", Optional: true}},
			Doc: "The logarithm to a base, by default e.", Example: `col("amount").log(3)`,
			Overloads: []Overload{defined(func(b *termBuilder, args []*Term) *Term {
				if len(args) == 1 {
					return b.call("ln", args[0])
				}
				if exact := map[Value]string{int64(2): "log2", int64(10): "log10"}; args[1].Type.Is(Integers) && exact[args[1].Value] != "" {
					return b.call(exact[args[1].Value], args[0])
				}
				return b.call("div", b.call("ln", args[0]), b.call("ln", args[1]))
			}, Numbers)},
		},
		plain("sin", "SIN", "The sine of an angle in radians."),
		plain("cos", "COS", "The cosine of an angle in radians."),
		plain("tan", "TAN", "The tangent of an angle in radians."),
		real("cot", "COT({0})", "1E0 / tan({0})", "The cotangent of an angle in radians."),
		plain("asin", "ASIN", "The arcsine, in radians."),
		plain("acos", "ACOS", "The arccosine, in radians."),
		plain("atan", "ATAN", "The arctangent, in radians."),
		{
			Name: "atan2", Form: Free, Params: []Param{{Name: "y"}, {Name: "x"}},
			Doc: "The angle of the point (x, y), in radians.", Example: `pf.atan2(col("amount"), col("qty"))`,
			Overloads: []Overload{alike(double, "ATAN2({0}, {1})", Numbers)},
		},
		plain("sinh", "SINH", "The hyperbolic sine."),
		plain("cosh", "COSH", "The hyperbolic cosine."),
		plain("tanh", "TANH", "The hyperbolic tangent."),
		plain("degrees", "DEGREES", "Radians as degrees."),
		plain("radians", "RADIANS", "Degrees as radians."),
		constant("pi", "The number π.", math.Pi),
		constant("e", "Euler's number.", math.E),
	}
}

func radixFunctions() []*Function {
	ofBigint := func(args []*Term) (Type, error) { return String.Type(), castAll(args, Int64.Type()) }
	return []*Function{
		{
			Name: "bin", Form: Method, Params: onlyValue, Doc: "An integer's binary digits; a negative one has 64.", Example: `col("qty").bin()`,
			Overloads: []Overload{alike(ofBigint, "BIN({0})", Integers)},
		},
		{
			Name: "hex", Form: Method, Params: onlyValue, Doc: "The hexadecimal digits of an integer, or of a string's UTF-8 bytes.", Example: `col("id").hex()`,
			Overloads: []Overload{alike(ofBigint, "HEX({0})", Integers), alike(returns(String.Type()), "HEX({0})", String)},
		},
		{
			Name: "unhex", Form: Method, Params: []Param{{Name: "value", Samples: []Value{"", "00fF", "4142", "abc", "xy"}}},
			Doc: "The bytes that pairs of hexadecimal digits spell; NULL for other text.", Example: `col("name").hex().unhex()`,
			Overloads: []Overload{apart(returns(Bytes.Type()),
				`CASE WHEN REGEXP({0}, '^[0-9a-fA-F]*\z') AND MOD(CHAR_LENGTH({0}), 2) = 0 THEN UNHEX({0}) END`,
				"CASE WHEN regexp_full_match({0}, '([0-9a-fA-F][0-9a-fA-F])*') THEN unhex({0}) END", String)},
		},
	}
}

func randomFunctions() []*Function {
	seed := Param{Name: "seed", Optional: true, Constant: true, Samples: []Value{int64(7)}}
	// A seed names a sequence of Java's generator.
	unseeded := func(count int, text string) Spelling {
		return func(c *Call) (SQL, error) {
			if len(c.Args) > count {
				return SQL{}, ErrUnsupported
			}
			return c.Format(text), nil
		}
	}
	return []*Function{
		{
			Name: "rand", Form: Free, Volatile: true, Params: []Param{seed},
			Doc: "A random DOUBLE from 0 up to 1. With a seed, each parallel task repeats one sequence.", Example: `pf.rand()`,
			Overloads: []Overload{{
				Accepts: []Kind{Integers}, Type: withInts(Float64.Type()), Flink: template("RAND({*})"), DuckDB: unseeded(0, "random()"),
			}},
		},
		{
			Name: "rand_integer", Form: Free, Volatile: true, Params: []Param{{Name: "bound", Samples: []Value{int64(1), int64(6)}}, seed},
			Doc: "A random INT from 0 up to the bound, which is left out.", Example: `pf.rand_integer(6)`,
			Overloads: []Overload{perDialect(withInts(Int32.Type()), func(c *Call, duckDB bool) (SQL, error) {
				value := pick(duckDB, "RAND_INTEGER({0})", "CAST(floor(random() * {0}) AS INT)")
				if len(c.Args) > 1 {
					if value = "RAND_INTEGER({1}, {0})"; duckDB {
						return SQL{}, ErrUnsupported
					}
				}
				if c.Term.Args[0].atLeast(1) {
					return c.Format(value), nil
				}
				return c.guarded("{0} > 0", "'the bound of rand_integer() must be positive, not ' || CAST({0} AS STRING)", value), nil
			}, Integers)},
		},
	}
}
