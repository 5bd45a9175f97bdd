package dataframe

import (
	"fmt"
	"strings"

	"github.com/shopspring/decimal"
)

// Cast converts a term to a type, as the cast() method does.
func Cast(term *Term, to Type) (*Term, error) {
	to = to.Nullable()
	if term.Type.Nullable().Equal(to) && !term.loose {
		return term, nil
	}
	if term.Kind == ConstantTerm && sameMeaning(term.Type, to) {
		if fitted, err := Fit(term.Value, to); err == nil {
			return Constant(fitted, to), nil
		}
	}
	return convert("convert", term, to)
}

// sameMeaning reports whether fitting a constant to the other type gives what a cast would.
func sameMeaning(from, to Type) bool {
	return from.Kind == to.Kind || from.Is(Null) || from.Is(Numbers&^Float32) && to.Is(Numbers)
}

// convert picks the internal function for a conversion, which the source's kind decides.
func convert(name string, term *Term, to Type) (*Term, error) {
	if term.Type.Is(String) && !to.Is(String|Bytes) {
		name += "_text"
	}
	converted, err := Apply(name, term, Constant(nil, to))
	if err != nil {
		return nil, TypeErrorf("cannot convert %s to %s", term.Type.Nullable(), to.Nullable())
	}
	return converted, nil
}

var castParams = []Param{{Name: "value"}, {Name: "data_type", IsType: true}}

func castFunctions() []*Function {
	names := func(input string, args []*Expr, _ *Term) string {
		target, _ := args[0].form.(termForm)
		return input + "-" + target.term.Type.String()
	}
	anyToAny := []Kind{Anything | Null, Anything}
	return append([]*Function{
		{
			Name: "cast", Form: Method, Params: castParams, Names: names,
			Doc:     "Converts to a type. A number loses its fraction on the way to an integer; a value that does not fit is an error.",
			Example: `col("amount").cast(pf.DataType.int64())`,
			Overloads: []Overload{{Accepts: anyToAny, Rewrite: func(args []*Term) (*Term, error) {
				return Cast(args[0], args[1].Type)
			}}},
		},
		{
			Name: "try_cast", Form: Method, Params: castParams, Names: names,
			Doc: "Converts to a type, giving NULL where cast() would fail.", Example: `col("name").try_cast(pf.DataType.int32())`,
			Overloads: []Overload{{Accepts: anyToAny, Rewrite: func(args []*Term) (*Term, error) {
				if args[0].Type.Is(Null) || args[0].Type.Nullable().Equal(args[1].Type) {
					return Cast(args[0], args[1].Type)
				}
				return convert("try_convert", args[0], args[1].Type)
			}}},
		},
		{Name: "convert", Params: castParams, Doc: "A cast from anything but text.", Overloads: conversions(false)},
		{Name: "try_convert", Params: castParams, Doc: "A try_cast from anything but text.", Overloads: conversions(true)},
	}, textCastFunctions()...)
}

func likeSecond(args []*Term) (Type, error) { return args[1].Type, nil }

// conversion is one cell of the matrix of casts.
func conversion(from, to Kind, flink, duckDB Spelling) Overload {
	return Overload{Accepts: []Kind{from, to}, Type: likeSecond, Flink: flink, DuckDB: duckDB}
}

func conversions(lenient bool) []Overload {
	plain := template("CAST({0} AS {type})")
	narrow := func(value string) Spelling { return narrowing(value, lenient) }
	return []Overload{
		conversion(Integers, Integers|Decimal, narrow("CAST({0} AS {type})"), narrow("CAST({0} AS {type})")),
		conversion(Decimal|Floats, Integers, narrow("CAST({0} AS {type})"), narrow("CAST(trunc({0}) AS {type})")),
		conversion(Decimal, Decimal, narrow("CAST({0} AS {type})"), narrow("CAST({0} AS {type})")),
		conversion(Float64, Decimal, narrow("CAST({0} AS {type})"), func(c *Call) (SQL, error) {
			// Through text, as DuckDB would round 1.005 down. It reads an exponent only with a digit before the point.
			t := c.Term.Type
			roomy := c.TypeName(DecimalOf(min(t.Precision+1, MaxPrecision), t.Scale))
			return narrow("CAST(CAST(CAST({0} AS VARCHAR) AS " + roomy + ") AS {type})")(c)
		}),
		{Accepts: []Kind{Float32, Decimal}, Rewrite: through(Float64.Type(), lenient)},
		conversion(Float64, Float32, narrow("CAST({0} AS {type})"), narrow("CAST({0} AS {type})")),
		conversion(Numbers, Floats, plain, plain),
		conversion(Bool, Integers, plain, plain),
		{Accepts: []Kind{Bool, Numbers}, Rewrite: through(Int8.Type(), lenient)},
		{Accepts: []Kind{Numbers, Bool}, Rewrite: func(args []*Term) (*Term, error) {
			return Apply("ne", args[0], Constant(int64(0), Int32.Type()))
		}},
		conversion(Bool, String, template("CAST(LOWER(CAST({0} AS STRING)) AS {type})"), plain),
		conversion(Integers|String|Date|Time, String, plain, plain),
		conversion(Timestamps, String, plain, timestampText),
		conversion(Decimal, String, plain, template(`regexp_replace(CAST({0} AS VARCHAR), '^(-?)\.', '\10.')`)),
		conversion(Anything, String, plain, nil),
		conversion(String|Bytes, Bytes, plain, nil),
		conversion(Timestamp, Date, template("CAST(FLOOR({0} TO DAY) AS DATE)"), plain),
		conversion(Timestamp, Time, template("CAST(DATE_FORMAT({0}, 'HH:mm:ss') AS {type})"), template("CAST(date_trunc('second', {0}) AS TIME)")),
		{Accepts: []Kind{TimestampLTZ, Date | Time}, Rewrite: through(Timestamp.WithPrecision(3), lenient)},
		{Accepts: []Kind{Date, TimestampLTZ}, Rewrite: through(Timestamp.WithPrecision(0), lenient)},
		conversion(Date|Timestamps, Timestamps, cutOnFlink, retime),
		conversion(Time, Time, plain, template("{0}")),
		{Accepts: []Kind{Nested, Nested}, Type: widenNestedRule, Flink: plain, DuckDB: plain},
	}
}

// through converts by way of another type.
func through(middle Type, lenient bool) func([]*Term) (*Term, error) {
	return func(args []*Term) (*Term, error) {
		half, err := Cast(args[0], middle)
		if err != nil {
			return nil, err
		}
		if lenient {
			return Apply("try_cast", half, args[1])
		}
		return Cast(half, args[1].Type)
	}
}

// timestampText writes every digit of the type's fraction, as Flink does.
func timestampText(c *Call) (SQL, error) {
	length := len("2006-01-02 15:04:05")
	if digits := c.Term.Args[0].Type.Precision; digits > 0 {
		length += 1 + digits
	}
	return c.Format(fmt.Sprintf("left(strftime({0}, '%%Y-%%m-%%d %%H:%%M:%%S.%%f'), %d)", length)), nil
}

// retime cuts a fraction as Flink does, where DuckDB would round.
func retime(c *Call) (SQL, error) {
	from, to := c.Term.Args[0].Type, c.Term.Type
	value := c.wallTemplate(0, true)
	if from.Is(TimestampLTZ) && to.Is(TimestampLTZ) {
		value = "make_timestamp(epoch_us({0}))"
	}
	if to.Precision < from.Precision {
		value = cutOnDuckDB(value, to.Precision)
	}
	if from.Is(TimestampLTZ) || to.Is(Timestamp) || c.inUTC() {
		return c.Format(c.fromUTCIfInstant(value)), nil
	}
	// Of an hour that clocks repeat, Flink takes the first, and DuckDB would take the second.
	first := "CAST(" + value + " - INTERVAL 3 HOUR AS TIMESTAMPTZ) + INTERVAL 3 HOUR"
	return c.Format(fmt.Sprintf("CASE WHEN CAST(%[1]s AS TIMESTAMP) = %[2]s THEN %[1]s ELSE CAST(%[2]s AS TIMESTAMPTZ) END", first, value)), nil
}

// narrowing guards a conversion of numbers, which Flink would let wrap, saturate or turn NULL.
func narrowing(value string, lenient bool) Spelling {
	return func(c *Call) (SQL, error) {
		from, to := c.Term.Args[0].Type, c.Term.Type
		if !to.Is(Floats) && to.holds(from) {
			return c.Format(value), nil
		}
		if lenient {
			return c.formatOnce("CASE WHEN " + inRange(from, to) + " THEN " + value + " END"), nil
		}
		return c.guarded(inRange(from, to), fmt.Sprintf("CAST({0} AS STRING) || ' does not fit %s'", to), value), nil
	}
}

// inRange is the template of a test that a number has room in a type.
func inRange(from, to Type) string {
	switch {
	case to.Is(Floats):
		return "ABS({0}) < 3.4028235677973366E38 OR CAST({0} AS STRING) IN ('NaN', 'Infinity', '-Infinity', 'nan', 'inf', '-inf')"
	case to.Is(Decimal):
		limit := decimal.New(1, int32(to.wholeDigits()))
		if from.Is(Floats) {
			return "ABS({0}) < " + limit.Sub(decimal.New(5, int32(-to.Scale-1))).String() + "E0"
		}
		if from.Scale > to.Scale {
			limit = limit.Sub(decimal.New(5, int32(-to.Scale-1))) // from here up it rounds to the limit
		}
		return strings.ReplaceAll("{0} > -L AND {0} < L", "L", limit.String())
	}
	least, greatest := IntegerRange(to.Kind)
	switch {
	case from.Is(Integers):
		return fmt.Sprintf("{0} BETWEEN %d AND %d", least, greatest)
	case from.Is(Floats) && to.Is(Int64):
		return "{0} >= -9223372036854775808E0 AND {0} < 9223372036854775808E0"
	case from.Is(Floats):
		return fmt.Sprintf("CAST({0} AS DOUBLE) > %dE0 AND CAST({0} AS DOUBLE) < %dE0", least-1, greatest+1)
	}
	return fmt.Sprintf("{0} > CAST('%s' AS DECIMAL(19, 0)) AND {0} < CAST('%s' AS DECIMAL(19, 0))",
		decimal.NewFromInt(least).Sub(decimal.New(1, 0)), decimal.NewFromInt(greatest).Add(decimal.New(1, 0)))
}

// widenNestedRule allows only what cannot fail, as SQL has no way to check each element.
func widenNestedRule(args []*Term) (Type, error) {
	from, to := args[0].Type, args[1].Type
	if common, ok := Common(from, to); !ok || !common.Equal(to) {
		return Type{}, TypeErrorf("the elements of %s can only be widened", from)
	}
	return to, nil
}
