package dataframe

import (
	"fmt"
	"slices"
	"strings"
)

var operands = []Param{{Name: "value", Peer: true}, {Name: "other", Peer: true}}

func arithmeticFunctions() []*Function {
	double := allAs(Float64.Type())
	plainOperands := []Param{{Name: "value"}, {Name: "other"}}
	return []*Function{
		{
			Name: "add", Form: Method, Params: operands,
			Doc: `Adds numbers, joins strings, or moves a time by a duration such as "5 min". Integers give BIGINT, and overflow is an error.`, Example: `col("qty").add(1)`,
			Overloads: slices.Concat(exactOperator("+", SumLevel), []Overload{both(returns(String.Type()), infix("||", SumLevel), String)}, movedTimes("add", "+")),
		},
		{
			Name: "sub", Form: Method, Params: operands,
			Doc: "Subtracts a number, or a duration from a time. Integers give BIGINT, and overflow is an error.", Example: `col("price").sub(0.05)`,
			Overloads: append(exactOperator("-", SumLevel), movedTimes("sub", "-")...),
		},
		{
			Name: "mul", Form: Method, Params: operands,
			Doc: "Multiplies. Decimals keep every digit, and overflow is an error.", Example: `col("price").mul(col("qty"))`,
			Overloads: append(exactOperator("*", ProductLevel), scaledIntervals()...),
		},
		{
			Name: "div", Form: Method, Params: plainOperands,
			Doc: "Divides as JavaScript does, giving DOUBLE: 7 / 2 is 3.5.", Example: `col("qty").div(2)`,
			Overloads: []Overload{both(double, infix("/", ProductLevel), Numbers)},
		},
		{
			Name: "floordiv", Form: Method, Params: operands,
			Doc: "Divides and rounds down: -7 floordiv 2 is -4.", Example: `col("qty").floordiv(2)`,
			Overloads: []Overload{
				{Accepts: []Kind{Integers}, Type: ofRepeatable(allAs(Int64.Type())), Flink: floorDivide("/"), DuckDB: floorDivide("//")},
				{
					Accepts: []Kind{Integers | Decimal},
					Type: func(args []*Term) (Type, error) {
						_, err := unify(args)
						return Int64.Type(), err
					},
					Flink: floorDivideDecimals("ROUND(({0} - MOD({0}, {1})) / {1}, 0)"),
					// DuckDB divides decimals as DOUBLE, so it gets their digits as integers.
					DuckDB: floorDivideDecimals("CAST(replace(CAST({0} AS VARCHAR), '.', '') AS HUGEINT) // CAST(replace(CAST({1} AS VARCHAR), '.', '') AS HUGEINT)"),
				},
				both(double, template("FLOOR({0} / {1})"), Numbers),
			},
		},
		{
			Name: "mod", Form: Method, Params: operands,
			Doc: "The remainder, with the sign of the dividend, as JavaScript's %.", Example: `col("id").mod(2)`,
			Overloads: []Overload{
				{Accepts: []Kind{Integers}, Type: allAs(Int64.Type()), Flink: remainder, DuckDB: func(c *Call) (SQL, error) {
					return unlessByZero(c, "MOD({0}, CASE WHEN {1} = -1 THEN 1 ELSE {1} END)"), nil // the least BIGINT by -1 would overflow
				}},
				both(unify, remainder, Integers|Decimal),
				both(ofRepeatable(double), once("{0} - {1} * CASE WHEN {0} / {1} < 0E0 THEN CEIL({0} / {1}) ELSE FLOOR({0} / {1}) END"), Numbers),
			},
		},
		{
			Name: "pow", Form: Method, Params: plainOperands,
			Doc: "Raises to a power, giving DOUBLE.", Example: `col("amount").pow(2)`,
			Overloads: []Overload{{
				Accepts: []Kind{Numbers}, Type: double, Flink: template("POWER({0}, {1})"),
				// C makes 1 to any power 1, where Java and JavaScript give NaN.
				DuckDB: template("CASE WHEN abs({0}) = 1 AND NOT isfinite({1}) THEN CAST('NaN' AS DOUBLE) ELSE pow({0}, {1}) END"),
			}},
		},
		{
			Name: "neg", Aliases: []string{"negative"}, Form: Method | Free, Params: operands[:1],
			Doc: "Changes the sign.", Example: `col("amount").neg()`,
			Overloads: []Overload{
				{Accepts: []Kind{Integers}, Rewrite: func(args []*Term) (*Term, error) {
					return Apply("sub", Constant(int64(0), Int32.Type()), args[0])
				}},
				both(likeFirst, operator(SumLevel, "- {0}"), Numbers),
			},
		},
	}
}

// exactOperator is + - or *, which Flink would let wrap, lose digits or turn NULL.
func exactOperator(symbol string, p Precedence) []Overload {
	widened := func(c *Call) (SQL, error) {
		if c.Term.Args[0].Type.Is(Int64) {
			c.Args[0].Untyped = ""
		} else {
			c.Args[0] = c.Format("CAST({0~} AS BIGINT)")
		}
		return c.Infix(symbol, p), nil
	}
	return []Overload{
		both(returns(Int64.Type()), widened, Integers&^Int64),
		{Accepts: []Kind{Integers}, Type: returns(Int64.Type()), Flink: checkedIntegers(symbol), DuckDB: widened},
		{
			Accepts: []Kind{Integers | Decimal}, Type: decimalRule(symbol),
			Flink: checkedDecimals(symbol, p),
			DuckDB: func(c *Call) (SQL, error) {
				// DuckDB computes in the width of the operands.
				left := DecimalOf(c.Term.Type.Precision, c.Term.Args[0].Type.Scale)
				return c.Format(fmt.Sprintf("CAST(CAST({0} AS %s) %s {1} AS {type})", c.TypeName(left), symbol)), nil
			},
		},
		both(allAs(Float64.Type()), infix(symbol, p), Numbers),
	}
}

// A wrapped BIGINT differs from the same sum in DOUBLE by about 2^64, and a right one by far less than this.
const wrapMargin = "1E18"

func checkedIntegers(symbol string) Spelling {
	return func(c *Call) (SQL, error) {
		const repeatable, mergeable = 80, 150
		if len(c.Args[0].Text)+len(c.Args[1].Text) > repeatable || c.Args[0].Behind+c.Args[1].Behind > mergeable {
			// Slower, but names each operand once, so that nested calls do not multiply the text.
			return c.Format(checkedBigint("CAST({0} AS DECIMAL(19, 0)) " + symbol + " {1}")), nil
		}
		if c.Term.Args[0].Kind != ConstantTerm && c.Term.Args[0].Type.Is(Int64) {
			c.Args[1] = c.Format("{1~}")
		}
		value := "{0} " + symbol + " {1}"
		ok := fmt.Sprintf("ABS(CAST({0~} AS DOUBLE) %s {1~} - (%s)) < %s", symbol, value, wrapMargin)
		return c.guarded(ok, "CAST({0~} AS STRING) || ' "+symbol+" ' || CAST({1~} AS STRING) || ' overflows BIGINT'", value), nil
	}
}

// checkedBigint converts through text, which fails on overflow. CONCAT keeps Flink from fusing the casts.
func checkedBigint(value string) string {
	return "CAST(CONCAT(CAST(" + value + " AS STRING), '') AS BIGINT)"
}

// Flink keeps at least this much of a scale when a result passes 38 digits.
const keptScale = 6

// decimalResult returns the type that an operator needs for every digit, which may be past 38.
func decimalResult(symbol string, a, b Type) Type {
	if symbol == "*" {
		return DecimalOf(a.Precision+b.Precision+1, a.Scale+b.Scale)
	}
	scale := max(a.Scale, b.Scale)
	return DecimalOf(max(a.wholeDigits(), b.wholeDigits())+scale+1, scale)
}

// decimalRule keeps the result's whole scale. Where Flink would cut it, the
// operands give up leading digits instead, which fails on a value that has them.
func decimalRule(symbol string) TypeRule {
	return func(args []*Term) (Type, error) {
		types := []Type{args[0].Type.asDecimal(), args[1].Type.asDecimal()}
		result := decimalResult(symbol, types[0], types[1])
		for result.Precision > MaxPrecision && result.Scale > keptScale {
			wider := &types[0]
			if types[1].wholeDigits() > wider.wholeDigits() {
				wider = &types[1]
			}
			const fewestWholeDigits = 6
			if wider.Precision--; wider.wholeDigits() < fewestWholeDigits {
				return Type{}, ValueErrorf("%s %s %s needs more than %d digits; cast() to a smaller scale, or to float64",
					args[0].Type, symbol, args[1].Type, MaxPrecision)
			}
			result = decimalResult(symbol, types[0], types[1])
		}
		for i := range args {
			if err := castAll(args[i:i+1], types[i]); err != nil {
				return Type{}, err
			}
		}
		return DecimalOf(min(MaxPrecision, result.Precision), result.Scale), nil
	}
}

// decimalChain is the bare arithmetic of the checked text that it is of.
type decimalChain struct {
	uncheckedSQL
	// operands are the text of what it starts from. The result is rightly NULL only if one of them is.
	operands []string
}

func checkedDecimals(symbol string, p Precedence) Spelling {
	return func(c *Call) (SQL, error) {
		if decimalResult(symbol, c.Term.Args[0].Type, c.Term.Args[1].Type).Precision <= MaxPrecision {
			return c.Infix(symbol, p), nil
		}
		// An overflow is NULL, and so is all that is computed from it: one check serves a whole chain.
		chain := &decimalChain{}
		for i, arg := range c.Args {
			if arg.chain != nil && arg.chain.of == arg.Text {
				c.Args[i], chain.operands = arg.chain.SQL, append(chain.operands, arg.chain.operands...)
			} else {
				chain.operands = append(chain.operands, "CAST("+arg.withoutChecks().Text+" AS STRING)")
			}
		}
		chain.SQL = c.Infix(symbol, p)
		between := ifElse(len(chain.operands) == 2, " "+symbol+" ", ", ")
		message := fmt.Sprintf("'%s%s' || %s || ' overflows %s'", RaisedPrefix, ifElse(len(chain.operands) == 2, "", "arithmetic on "),
			strings.Join(chain.operands, " || '"+between+"' || "), c.Term.Type)
		// Flink would fold IS NULL on the result into IS NULL on the operands.
		plain := c.withoutChecks().Infix(symbol, p)
		sql := c.Require("ABS("+chain.Text+") >= 0", message, plain.Text, c.Term.Type)
		chain.of, sql.chain, sql.unchecked = sql.Text, chain, &uncheckedSQL{SQL: plain, of: sql.Text}
		return sql, nil
	}
}

const cannotDivide = "'cannot divide ' || CAST({0} AS STRING) || ' by ' || CAST({1} AS STRING)"

// unlessByZero fails the job on a divisor of zero, with the same words on both engines.
func unlessByZero(c *Call, value string) SQL {
	if divisor, ok := exactNumber(c.Term.Args[1].Value); ok && !divisor.IsZero() {
		return c.Format(value)
	}
	return c.guarded("{1} <> 0", cannotDivide, value)
}

func remainder(c *Call) (SQL, error) {
	if c.Term.Type.Is(Decimal) {
		return unlessByZero(c, "CAST(MOD({0}, {1}) AS {type})"), nil
	}
	return unlessByZero(c, "MOD({0}, {1})"), nil
}

func floorDivide(truncating string) Spelling {
	return func(c *Call) (SQL, error) {
		value := strings.ReplaceAll("{0} / {1} - CASE WHEN MOD({0}, {1}) * SIGN({1}) < 0 THEN 1 ELSE 0 END", "/", truncating)
		if divisor, _ := c.Term.Args[1].Value.(int64); divisor > 0 {
			return c.formatOnce(value), nil
		}
		return c.guarded("{0} >= -9223372036854775807 AND {1} <> 0 OR {1} <> 0 AND {1} <> -1", cannotDivide, value), nil
	}
}

// floorDivideDecimals corrects a truncated quotient. In DOUBLE, 0.3 floordiv 0.1 would come out 2.
func floorDivideDecimals(truncated string) Spelling {
	return func(c *Call) (SQL, error) {
		return c.Checked("ABS(CAST({0} AS DOUBLE)) < ABS(CAST({1} AS DOUBLE)) * 9.2E18",
			"'"+RaisedPrefix+"cannot divide ' || CAST({0} AS STRING) || ' by ' || CAST({1} AS STRING) || ' into a BIGINT'",
			"CAST("+truncated+" AS BIGINT) - CASE WHEN CAST(MOD({0}, {1}) AS DOUBLE) * CAST({1} AS DOUBLE) < 0E0 THEN 1 ELSE 0 END"), nil
	}
}
