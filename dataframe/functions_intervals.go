package dataframe

import "fmt"

func intervalTerm(length IntervalValue) *Term { return Constant(length, kindOf(length).Type()) }

func intervalFunctions() []*Function {
	functions := []*Function{intervalProduct()}
	for _, unit := range []string{"year", "quarter", "month", "week", "day", "hour", "minute", "second", "milli"} {
		length, part := unitLength(unit), ifElse(unit == "milli", "millisecond", unit)
		interval := defined(func(b *termBuilder, args []*Term) *Term { return b.call("mul", intervalTerm(length), args[0]) }, Integers)
		extracted := defined(func(b *termBuilder, args []*Term) *Term { return b.call("extract", args[0], textTerm(part)) }, Temporal)
		functions = append(functions, &Function{
			Name: unit, Form: Method, Params: onlyValue, Overloads: []Overload{extracted, interval},
			Doc: "Of a time, its " + part + ". Of an integer, the same as " + unit + "s().", Example: `col("at").` + unit + "()",
		}, &Function{
			Name: unit + "s", Form: Method, Params: onlyValue, Overloads: []Overload{interval},
			Doc: "An interval of this many " + part + "s.", Example: `col("at").add(col("qty").` + unit + "s())",
		})
	}
	return functions
}

// The longest intervals, which ParseDuration also keeps to.
const longestMillis, longestMonths = 999_999 * millisPerDay, 9999 * 12

// scaledIntervals are the overloads of mul() for an interval and an integer.
func scaledIntervals() []Overload {
	return []Overload{
		defined(func(b *termBuilder, args []*Term) *Term { return b.call("mul", args[1], args[0]) }, Integers, Intervals),
		{Accepts: []Kind{Intervals, Integers}, Rewrite: func(args []*Term) (*Term, error) {
			length, isConstant := args[0].Value.(IntervalValue)
			if !isConstant {
				return nil, TypeErrorf("only a constant interval can be multiplied; multiply its number instead")
			}
			n, isConstant := args[1].Value.(int64)
			if limit := mostTimes(length); isConstant && (n < -limit || n > limit) {
				return nil, ValueErrorf("%d times %s is too long an interval", n, length)
			} else if isConstant {
				return Constant(IntervalValue{Months: length.Months * n, Millis: length.Millis * n}, args[0].Type), nil
			}
			return Apply("times_interval", args[1], args[0])
		}},
	}
}

func mostTimes(length IntervalValue) int64 {
	if length.Months != 0 {
		return longestMonths / max(length.Months, -length.Months)
	}
	return longestMillis / max(1, length.Millis, -length.Millis)
}

func intervalProduct() *Function {
	return &Function{
		Name: "times_interval", Params: []Param{{Name: "count", Samples: smallCounts}, {Name: "length", Constant: true}}, Doc: "A number of constant intervals.",
		Overloads: []Overload{perDialect(likeSecond, func(c *Call, duckDB bool) (SQL, error) {
			length, _ := c.Term.Args[1].Value.(IntervalValue)
			value := pick(duckDB, "CAST({0} AS BIGINT) * {1}", fmt.Sprintf("to_microseconds(CAST({0} AS BIGINT) * (%d))", length.Millis*1000))
			if c.Term.Type.Is(MonthInterval) {
				value = pick(duckDB, "CAST({0} AS INT) * {1}", fmt.Sprintf("to_months(CAST({0} AS INT) * (%d))", length.Months))
			}
			return c.guarded(fmt.Sprintf("CAST({0} AS BIGINT) BETWEEN -%d AND %[1]d", mostTimes(length)),
				"CAST({0} AS STRING) || ' is too many for an interval'", value), nil
		}, Integers, Intervals)},
	}
}

// movedTimes are the overloads of add() or sub() that move a time.
func movedTimes(name, symbol string) []Overload {
	overloads := []Overload{
		defined(func(b *termBuilder, args []*Term) *Term {
			if args[1].Value == nil {
				return b.fail(TypeErrorf(`a duration must be a plain value such as "5 min"; for a column of numbers, use .minutes() and the like`))
			}
			length, err := ParseDuration(args[1].text())
			return b.call(name, args[0], b.keep(intervalTerm(length), err))
		}, Temporal, String),
		// Flink would count the months in UTC.
		defined(func(b *termBuilder, args []*Term) *Term {
			return b.cast(b.call(name, b.cast(args[0], Timestamp.WithPrecision(args[0].Type.Precision)), args[1]), args[0].Type)
		}, TimestampLTZ, MonthInterval),
		both(likeFirst, infix(symbol, SumLevel), Date|Timestamp, MonthInterval),
		both(movedRule, infix(symbol, SumLevel), Date|Timestamps, DayInterval),
		apart(movedClockRule, "CAST(DATE_FORMAT(CAST({0} AS TIMESTAMP(0)) "+symbol+" {1}, 'HH:mm:ss') AS {type})", "{0} "+symbol+" {1}", Time, DayInterval),
	}
	if name == "add" {
		return append(overloads, defined(func(b *termBuilder, args []*Term) *Term { return b.call(name, args[1], args[0]) }, Intervals, Temporal))
	}
	return append(overloads, Overload{Accepts: []Kind{Date | Timestamps}, Rewrite: func([]*Term) (*Term, error) {
		return nil, TypeErrorf(`the difference of two times needs a unit, as in pf.timestamp_diff("second", start, end)`)
	}})
}

// isMultipleOf reports whether an interval is known to be a whole number of that length.
func isMultipleOf(interval *Term, millis int64) bool {
	if interval.calls("times_interval") {
		interval = interval.Args[1]
	}
	length, ok := interval.Value.(IntervalValue)
	return ok && length.Millis%millis == 0
}

// movedRule makes room for the whole interval, as Flink would drop the hours that are added to a DATE.
func movedRule(args []*Term) (Type, error) {
	t := args[0].Type
	if t.Is(Date) && isMultipleOf(args[1], millisPerDay) || t.Is(Timestamps) && isMultipleOf(args[1], millisPerSecond) {
		return t, nil
	}
	t = max(t.Kind, Timestamp).WithPrecision(max(t.Precision, milliDigits))
	return t, castAll(args[:1], t)
}

func movedClockRule(args []*Term) (Type, error) {
	if !isMultipleOf(args[1], millisPerSecond) {
		return Type{}, TypeErrorf("a TIME moves only by whole seconds, as Flink keeps no fraction of one")
	}
	return args[0].Type, nil
}
