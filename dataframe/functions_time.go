package dataframe

import (
	"fmt"
	"slices"
	"strings"
)

// Lengths of time, in milliseconds.
const (
	millisPerSecond = 1000
	millisPerDay    = secondsPerDay * millisPerSecond
)

func timeFunctions() []*Function {
	return slices.Concat(timePartFunctions(), timeRoundingFunctions(), intervalFunctions(), timeTextFunctions(), epochFunctions(), clockFunctions())
}

// unitLength returns the length of a unit that is known to be one.
func unitLength(unit string) IntervalValue {
	length, _ := durationUnit(unit)
	return length
}

// wallTemplate is the template of argument i as a TIMESTAMP in the action's zone.
func (c *Call) wallTemplate(i int, duckDB bool) string {
	arg := fmt.Sprintf("{%d}", i)
	switch t := c.Term.Args[i].Type; {
	case t.Is(Timestamp | Time):
		return arg
	case t.Is(TimestampLTZ) && duckDB && c.inUTC():
		return "make_timestamp(epoch_us(" + arg + "))" // skips the slow calendar
	default:
		return "CAST(" + arg + " AS " + c.TypeName(Timestamp.WithPrecision(t.Precision)) + ")"
	}
}

// Flink miscounts times before 1970. Five cycles of the calendar later, every time is past it.
const (
	cycleShiftDays = 5 * 146097
	cycleShift     = " + 730485 * INTERVAL '1' DAY"
)

// wallMillis is the template of a TIMESTAMP's milliseconds since 1970, rounded down.
func wallMillis(wall string, duckDB bool) string {
	if duckDB {
		return "epoch_ms(date_trunc('millisecond', " + wall + "))"
	}
	return "(" + wallSecondsOnFlink(wall) + " * 1000 + EXTRACT(MILLISECOND FROM " + wall + cycleShift + "))"
}

func wallSecondsOnFlink(wall string) string {
	return fmt.Sprintf("(EXTRACT(EPOCH FROM %s%s) - %d)", wall, cycleShift, int64(cycleShiftDays)*secondsPerDay)
}

// epochTemplate is the template of argument i in seconds or milliseconds since 1970, rounded down.
func (c *Call) epochTemplate(i int, inMillis, duckDB bool) string {
	wall, instant := c.wallTemplate(i, duckDB), c.Term.Args[i].Type.Is(TimestampLTZ)
	if duckDB {
		if instant {
			wall = fmt.Sprintf("make_timestamp(epoch_us({%d}))", i)
		}
		return ifElse(inMillis, wallMillis(wall, true), "(epoch_ms(date_trunc('second', "+wall+")) // 1000)")
	}
	seconds := wallSecondsOnFlink(wall)
	if instant && !c.inUTC() {
		// Flink's difference of instants wraps at 32 bits, which still tells the zone's offset.
		const yearOne = 62135596800
		seconds = fmt.Sprintf("(%[1]s + CAST(TIMESTAMPDIFF(SECOND, TO_TIMESTAMP_LTZ(-%[2]d, 0), {%[3]d}) - %[2]d - %[1]s AS INT))", seconds, int64(yearOne), i)
	}
	return ifElse(inMillis, "("+seconds+" * 1000 + EXTRACT(MILLISECOND FROM "+wall+cycleShift+"))", seconds)
}

// dateOnFlink is the template of argument 0's day. Flink's own cast is a day late before 1970.
func (c *Call) dateOnFlink() string {
	if c.Term.Args[0].Type.Is(Date) {
		return "{0}"
	}
	return "CAST(FLOOR(" + c.wallTemplate(0, false) + " TO DAY) AS DATE)"
}

var (
	dateParts  = []string{"year", "quarter", "month", "week", "day", "day_of_week", "day_of_year", "iso_year"}
	clockParts = []string{"hour", "minute", "second", "millisecond"}
)

func timePartFunctions() []*Function {
	differences := []string{"millisecond", "second", "minute", "hour", "day", "week", "month", "quarter", "year"}
	return []*Function{
		{
			Name: "extract", Form: Method, Params: []Param{subject, {Name: "unit", Choices: slices.Concat(dateParts, clockParts, []string{"epoch", "epoch_ms"})}},
			Doc: "A part of a date or time, as BIGINT. week is ISO's, day_of_week is 1 on Monday, and epoch is whole seconds since 1970.", Example: `col("at").extract("year")`,
			Overloads: []Overload{perDialect(extractRule, spellExtract, Temporal, String)},
		},
		{
			Name: "timestamp_diff", Form: Free, Params: []Param{{Name: "unit", Choices: differences}, {Name: "start", Peer: true}, {Name: "end", Peer: true}},
			Doc: "The whole units from start to end, as BIGINT; negative if end is earlier.", Example: `pf.timestamp_diff("hour", col("day"), col("at"))`,
			Overloads: []Overload{perDialect(func(args []*Term) (Type, error) {
				_, err := unify(args[1:])
				return Int64.Type(), err
			}, spellDifference, String, Date|Timestamps)},
		},
		{
			Name: "temporal_overlaps", Form: Free,
			Params: []Param{{Name: "left_start", Peer: true}, {Name: "left_end"}, {Name: "right_start", Peer: true}, {Name: "right_end"}},
			Doc:    "Whether two periods share a moment, their ends included. An end may be a duration.", Example: `pf.temporal_overlaps(col("at"), "1 hour", col("day"), "1 day")`,
			Overloads: []Overload{defined(periodsOverlap, Date|Timestamps, Date|Timestamps|Intervals, Date|Timestamps, Date|Timestamps|Intervals)},
		},
	}
}

func extractRule(args []*Term) (Type, error) {
	t, unit := args[0].Type, args[1].text()
	if isClock := slices.Contains(clockParts, unit); t.Is(Date) && isClock || t.Is(Time) && !isClock {
		return Type{}, TypeErrorf("a %s has no %s", t.Kind, unit)
	}
	return Int64.Type(), nil
}

func spellExtract(c *Call, duckDB bool) (SQL, error) {
	t, unit := c.Term.Args[0].Type, c.Term.Args[1].text()
	field := strings.NewReplacer("DAY_OF_WEEK", "ISODOW", "DAY_OF_YEAR", "DOY", "_", "").Replace(strings.ToUpper(unit))
	from := c.wallTemplate(0, duckDB)
	switch {
	case strings.HasPrefix(unit, "epoch"):
		return c.formatOnce(c.epochTemplate(0, unit == "epoch_ms", duckDB)), nil
	case duckDB && unit == "millisecond":
		return c.Format("EXTRACT(MILLISECOND FROM " + from + ") % 1000"), nil
	case duckDB || t.Is(Time):
	case slices.Contains(clockParts, unit):
		from += cycleShift
	default:
		from = c.dateOnFlink()
	}
	return c.Format("EXTRACT(" + field + " FROM " + from + ")"), nil
}

func spellDifference(c *Call, duckDB bool) (SQL, error) {
	length, divided := unitLength(c.Term.Args[0].text()), pick(duckDB, " / ", " // ")
	if length.Months == 0 && c.Term.Args[1].Type.Is(Date) && length.Millis >= millisPerDay {
		days := pick(duckDB, "CAST(TIMESTAMPDIFF(DAY, {1}, {2}) AS BIGINT)", "({2} - {1})")
		return c.Format(fmt.Sprint(days, divided, length.Millis/millisPerDay)), nil
	}
	if length.Months == 0 {
		return c.formatOnce(fmt.Sprint("(", c.epochTemplate(2, true, duckDB), " - ", c.epochTemplate(1, true, duckDB), ")", divided, length.Millis)), nil
	}
	// Both count forwards only, as Flink can be a month off backwards.
	start, end := c.wallTemplate(1, duckDB), c.wallTemplate(2, duckDB)
	months := func(from, to string) string {
		if duckDB {
			from, to = "date_trunc('millisecond', "+from+")", "date_trunc('millisecond', "+to+")"
			crossed := "date_diff('month', " + from + ", " + to + ")"
			return "(" + crossed + " - CAST(" + from + " + to_months(CAST(" + crossed + " AS INT)) > " + to + " AS INT))"
		}
		return "TIMESTAMPDIFF(MONTH, " + from + cycleShift + ", " + to + cycleShift + ")"
	}
	return c.formatOnce(fmt.Sprintf("CAST(CASE WHEN %s <= %s THEN %s ELSE - %s END AS BIGINT)%s%d",
		start, end, months(start, end), months(end, start), divided, length.Months)), nil
}

func periodsOverlap(b *termBuilder, args []*Term) *Term {
	period := func(start, end *Term) (first, last *Term) {
		if end.Type.Is(Intervals) {
			end = b.call("add", start, end)
		}
		return b.call("least", start, end), b.call("greatest", start, end)
	}
	leftFirst, leftLast := period(args[0], args[1])
	rightFirst, rightLast := period(args[2], args[3])
	return b.call("and", b.call("le", leftFirst, rightLast), b.call("le", rightFirst, leftLast))
}

func clockFunctions() []*Function {
	clock := func(name, doc string, t Type, flink, duckDB string) *Function {
		return &Function{
			Name: name, Form: Free, Volatile: true, Doc: doc, Example: "pf." + name + "()",
			Overloads: []Overload{apart(returns(t), flink, duckDB, Anything)},
		}
	}
	const now, timeOfDay = "date_trunc('millisecond', now())", "CAST(date_trunc('second', CAST(now() AS TIMESTAMP)) AS TIME)"
	return []*Function{
		clock("current_timestamp", "The present instant: once for a batch query, and for each row of a stream.", TimestampLTZ.WithPrecision(3), "CURRENT_TIMESTAMP", now),
		clock("local_timestamp", "The present date and time in the configured zone.", Timestamp.WithPrecision(3), "LOCALTIMESTAMP", now),
		clock("current_date", "Today in the configured zone.", Date.Type(), "CURRENT_DATE", "now()"),
		clock("current_time", "The present time of day in the configured zone.", Time.Type(), "CURRENT_TIME", timeOfDay),
		clock("local_time", "The same as current_time().", Time.Type(), "LOCALTIME", timeOfDay),
		{
			Name: "current_watermark", Form: Free, Volatile: true, Params: []Param{{Name: "event_time"}},
			Doc: "In a stream, the watermark of an event-time column; NULL before the first.", Example: `pf.current_watermark(col("at"))`,
			Overloads: []Overload{flinkOnly(likeFirst, "CURRENT_WATERMARK({0})", Timestamps)},
		},
	}
}
