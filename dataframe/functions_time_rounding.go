package dataframe

import (
	"fmt"
	"slices"
	"strings"
)

var calendarUnits = []string{"day", "week", "month", "quarter", "year"}

func timeRoundingFunctions() []*Function {
	sizes := []Value{int64(1), int64(millisPerSecond), int64(90 * 60 * millisPerSecond), int64(3 * millisPerDay)}
	return []*Function{
		{
			Name: "floor_to_calendar", Params: []Param{subject, {Name: "unit", Choices: calendarUnits}}, Doc: "The start of a day, week, month, quarter or year.",
			Overloads: []Overload{perDialect(likeFirst, floorToCalendar, Date|Timestamp, String)},
		},
		{
			Name: "floor_to_multiple", Params: []Param{subject, {Name: "millis", Constant: true, Samples: sizes}},
			Doc:       "The last time at which the wall clock was a multiple of some milliseconds from 1970.",
			Overloads: []Overload{perDialect(likeFirst, floorToMultiple, Timestamps, Integers)},
		},
	}
}

func floorToCalendar(c *Call, duckDB bool) (SQL, error) {
	switch unit := c.Term.Args[1].text(); {
	case duckDB:
		return c.Format("date_trunc({1}, {0})"), nil
	case unit == "day":
		return c.Format("CAST(" + c.dateOnFlink() + " AS {type})"), nil
	case unit == "week":
		// Flink's weeks start on Sunday.
		return c.formatOnce(fmt.Sprintf("CAST(%s - (EXTRACT(ISODOW FROM %[1]s) - 1) * INTERVAL '1' DAY AS {type})", c.dateOnFlink())), nil
	}
	return c.Format("CAST(FLOOR(" + c.dateOnFlink() + " TO " + c.keyword(1) + ") AS {type})"), nil
}

// floorToMultiple steps an instant back, as its wall clock would not say which of two repeated hours it is in.
func floorToMultiple(c *Call, duckDB bool) (SQL, error) {
	t, size := c.Term.Args[0].Type, c.Term.Args[1].Value
	for _, unit := range []string{"second", "minute", "hour"} {
		if size == unitLength(unit).Millis && (t.Is(Timestamp) || c.inUTC()) {
			wall := c.wallTemplate(0, duckDB)
			if duckDB {
				return c.Format(c.fromUTCIfInstant("date_trunc('" + unit + "', " + wall + ")")), nil
			}
			return c.Format("CAST(FLOOR(" + wall + " TO " + strings.ToUpper(unit) + ") AS {type})"), nil
		}
	}
	past := fmt.Sprintf("MOD(MOD(%s, %[2]d) + %[2]d, %[2]d)", wallMillis(c.wallTemplate(0, duckDB), duckDB), size)
	if duckDB {
		return c.Format(c.fromUTCIfInstant("epoch_ms(" + c.epochTemplate(0, true, true) + " - " + past + ")")), nil
	}
	return c.formatOnce("CAST(CAST({0} AS " + c.TypeName(t.Kind.WithPrecision(milliDigits)) + ") - " + past + " * " + flinkMillisecond + " AS {type})"), nil
}

func (c *Call) fromUTCIfInstant(timestamp string) string {
	if c.Term.Type.Is(TimestampLTZ) {
		return c.fromUTCOnDuckDB(timestamp)
	}
	return timestamp
}

// timeStep is what a time is rounded to: a unit of the calendar, or else a fixed length.
type timeStep struct {
	calendar string
	length   IntervalValue
}

func stepOf(args []*Term) (timeStep, error) {
	if len(args) < 2 {
		return timeStep{}, TypeErrorf(`a time needs a unit, such as "hour" or "15 min"`)
	}
	text := strings.ToLower(strings.TrimSpace(args[1].text()))
	unit := strings.TrimSuffix(strings.TrimPrefix(text, "1 "), "s")
	if slices.Contains(calendarUnits, unit) {
		return timeStep{unit, unitLength(unit)}, nil
	}
	length, known := durationUnit(text)
	if !known {
		length, _ = ParseDuration(text) // what is no duration has no length
	}
	switch t := args[0].Type; {
	case length.Millis <= 0:
		return timeStep{}, ValueErrorf(`%s is not a unit (second, minute, hour, day, week, month, quarter or year) or a fixed duration such as "15 min"`, Brief(text))
	case t.Is(Date) && length.Millis%millisPerDay != 0:
		return timeStep{}, TypeErrorf("a DATE has only whole days, so it cannot be rounded to %s", Brief(text))
	case t.Precision < milliDigits && length.Millis%millisPerSecond != 0 && millisPerSecond%length.Millis != 0:
		return timeStep{}, TypeErrorf("%s cannot hold a multiple of %s; cast() it to timestamp(3) first", t.Nullable(), Brief(text))
	}
	return timeStep{length: length}, nil
}

// roundTime takes steps of days on the wall clock, as such a step is not always 24 hours.
func roundTime(b *termBuilder, args []*Term, finish func(value, floor *Term, step timeStep) *Term) *Term {
	step, err := stepOf(args)
	if err != nil {
		return b.fail(err)
	}
	value, t := args[0], args[0].Type
	if t.Is(TimestampLTZ) && step.length.Millis%millisPerDay == 0 || t.Is(Date) && step.calendar == "" {
		value = b.cast(value, Timestamp.WithPrecision(t.Precision))
	}
	if step.calendar != "" {
		return b.cast(finish(value, b.call("floor_to_calendar", value, textTerm(step.calendar)), step), t)
	}
	return b.cast(finish(value, b.call("floor_to_multiple", value, Constant(step.length.Millis, Int64.Type())), step), t)
}

func floorTime(b *termBuilder, args []*Term) *Term {
	return roundTime(b, args, func(_, floor *Term, _ timeStep) *Term { return floor })
}

// ceilTime avoids Flink's CEIL, which leaves any time on a month's first day in that month.
func ceilTime(b *termBuilder, args []*Term) *Term {
	return roundTime(b, args, func(value, floor *Term, step timeStep) *Term {
		return b.call("case", b.call("eq", value, floor), value, b.call("add", floor, intervalTerm(step.length)))
	})
}
