package dataframe

import (
	"math"
	"strings"
	"time"

	"github.com/shopspring/decimal"
)

func fitTime(v Value, t Type) (Value, error) {
	parsed := v
	if text, ok := v.(string); ok {
		var err error
		if parsed, err = parseTime(text, t); err != nil {
			return nil, err
		}
	}
	switch value := parsed.(type) {
	case IntervalValue:
		if t.Is(DayInterval) && value.Months == 0 || t.Is(MonthInterval) && value.Millis == 0 {
			return value, nil
		}
	case TimeValue:
		if t.Is(Time) && time.Duration(value)%time.Second != 0 {
			return nil, ValueErrorf("%s has a fraction of a second, which Flink drops from a TIME", Brief(v))
		} else if t.Is(Time) {
			return value, nil
		}
	case DateValue:
		return fitTime(WallClock{value.Time()}, t)
	case WallClock:
		fitted, err := fitInstant(value.Time, t)
		if err == nil && t.Is(TimestampLTZ) {
			return value, nil
		}
		return fitted, err
	case time.Time:
		return fitInstant(value, t)
	}
	return nil, wrongKind(v, t)
}

func fitInstant(at time.Time, t Type) (Value, error) {
	switch {
	case !t.Is(Date | Timestamps):
		return nil, wrongKind(at, t)
	case at.Year() < 1 || at.Year() > 9999:
		return nil, ValueErrorf("%s is outside the years 1 to 9999", Brief(at))
	case t.Is(Date) && DateOf(at).Time().Equal(at):
		return DateOf(at), nil
	case t.Is(Timestamps) && fractionDigits(at) <= t.Precision:
		return at, nil
	}
	return nil, misfit(at, t)
}

// fractionDigits counts the digits that a time needs after its seconds.
func fractionDigits(at time.Time) int {
	digits := 9
	for nanos := at.Nanosecond(); digits > 0 && nanos%10 == 0; nanos /= 10 {
		digits--
	}
	return digits
}

// parseTime reads a script's text as a value for a time or interval type.
func parseTime(text string, t Type) (Value, error) {
	if t.Is(Intervals) {
		return ParseDuration(text)
	}
	if t.Is(Time) {
		for _, layout := range []string{time.TimeOnly, "15:04"} {
			if at, err := time.Parse(layout, text); err == nil {
				return TimeValue(at.Sub(DateOf(at).Time())), nil
			}
		}
		return nil, ValueErrorf(`%s is not a time of day such as "12:34:56"`, Brief(text))
	}
	spaced := strings.Replace(text, "T", " ", 1)
	for _, layout := range []string{time.DateOnly, time.DateTime, "2006-01-02 15:04"} {
		if at, err := time.Parse(layout, spaced); err == nil {
			return WallClock{at}, nil
		}
	}
	for _, offset := range []string{"Z07:00", "Z0700", "Z07"} {
		if at, err := time.Parse(time.DateTime+offset, spaced); err == nil {
			return at.UTC(), nil
		}
	}
	return nil, ValueErrorf(`%s is not a valid date or time, such as "2024-01-31" or "2024-01-31 12:34:56"`, Brief(text))
}

// durationUnit returns one unit of Flink's duration strings, to which pf adds weeks, months, quarters and years.
func durationUnit(name string) (IntervalValue, bool) {
	const day = secondsPerDay * 1000
	switch name {
	case "ms", "milli", "millis", "millisecond", "milliseconds":
		return IntervalValue{Millis: 1}, true
	case "s", "sec", "secs", "second", "seconds":
		return IntervalValue{Millis: 1000}, true
	case "m", "min", "mins", "minute", "minutes":
		return IntervalValue{Millis: 60 * 1000}, true
	case "h", "hour", "hours":
		return IntervalValue{Millis: 60 * 60 * 1000}, true
	case "d", "day", "days":
		return IntervalValue{Millis: day}, true
	case "w", "week", "weeks":
		return IntervalValue{Millis: 7 * day}, true
	case "month", "months":
		return IntervalValue{Months: 1}, true
	case "quarter", "quarters":
		return IntervalValue{Months: 3}, true
	case "year", "years":
		return IntervalValue{Months: 12}, true
	}
	return IntervalValue{}, false
}

// ParseDuration reads a duration such as "5 min".
func ParseDuration(text string) (IntervalValue, error) {
	trimmed := strings.TrimSpace(text)
	name := strings.TrimLeft(trimmed, "+-.0123456789")
	unit, known := durationUnit(strings.ToLower(strings.TrimSpace(name)))
	count, err := decimal.NewFromString(strings.TrimSuffix(trimmed, name))
	if !known || err != nil {
		return IntervalValue{}, ValueErrorf(`%s is not a duration such as "5 min", "2 hours" or "1 day"`, Brief(text))
	}
	total := count.Mul(decimal.NewFromInt(unit.Months + unit.Millis))
	if !total.IsInteger() {
		return IntervalValue{}, ValueErrorf("%s is not a whole number of milliseconds or months", Brief(text))
	}
	const maxDays, maxYears = 999_999, 9999 // the widest intervals that Flink parses
	size := math.Abs(total.InexactFloat64())
	switch {
	case unit.Months != 0 && size <= maxYears*12:
		return IntervalValue{Months: total.IntPart()}, nil
	case unit.Millis != 0 && size <= maxDays*secondsPerDay*1000:
		return IntervalValue{Millis: total.IntPart()}, nil
	}
	return IntervalValue{}, ValueErrorf("the duration %s is too long", Brief(text))
}
