package dataframe

import (
	"encoding/hex"
	"fmt"
	"math"
	"strconv"
	"strings"
	"time"

	"github.com/shopspring/decimal"
)

// A Value is one SQL value, the same for scripts and both engines:
//
//	NULL                      nil
//	BOOLEAN, STRING, BYTES    bool, string, []byte
//	integers                  int64
//	FLOAT, DOUBLE             float64 (a FLOAT as its shortest decimal: see ShortFloat)
//	DECIMAL                   DecimalValue, its exponent the negated scale
//	DATE, TIME                DateValue, TimeValue
//	TIMESTAMP                 time.Time, the wall clock in its UTC fields
//	TIMESTAMP_LTZ             time.Time in UTC; on the way in, also WallClock
//	intervals                 IntervalValue
//	ARRAY                     []Value
//	MAP, MULTISET             MapValue
//	ROW                       RowValue
type Value = any

type (
	// DecimalValue is an exact number.
	DecimalValue = decimal.Decimal
	// DateValue counts days from 1970-01-01.
	DateValue int64
	// TimeValue is the time since midnight.
	TimeValue time.Duration
	// WallClock is a time that becomes an instant in the zone that an action runs in.
	WallClock struct{ time.Time }
	// IntervalValue is a number of months or of milliseconds, never both.
	IntervalValue struct{ Months, Millis int64 }
	// MapValue lists a map's entries.
	MapValue []Entry
	// Entry is a key and its value.
	Entry struct{ Key, Value Value }
	// RowValue pairs field names with their values.
	RowValue struct {
		Names  []string
		Values []Value
	}
)

const secondsPerDay = 24 * 60 * 60

// DateOf returns the day of a time's UTC fields.
func DateOf(t time.Time) DateValue {
	return DateValue(math.Floor(float64(t.Unix()) / secondsPerDay))
}

// Time returns the date's midnight in UTC.
func (d DateValue) Time() time.Time { return time.Unix(int64(d)*secondsPerDay, 0).UTC() }

func (d DateValue) String() string { return d.Time().Format(time.DateOnly) }

func (t TimeValue) String() string { return time.Unix(0, int64(t)).UTC().Format("15:04:05.999999999") }

// In returns the instant at which clocks in the zone show this time.
func (w WallClock) In(zone *time.Location) time.Time {
	return time.Date(w.Year(), w.Month(), w.Day(), w.Hour(), w.Minute(), w.Second(), w.Nanosecond(), zone).UTC()
}

func (i IntervalValue) String() string {
	if i.Months != 0 {
		return fmt.Sprintf("%d months", i.Months)
	}
	return fmt.Sprintf("%d ms", i.Millis)
}

// ShortFloat widens a FLOAT so that it prints as it was written: 0.1, not 0.10000000149011612.
func ShortFloat(f float32) float64 {
	short, _ := strconv.ParseFloat(strconv.FormatFloat(float64(f), 'g', -1, 32), 64) // a formatted float parses
	return short
}

// DecimalText writes a decimal with all the digits of its scale.
func DecimalText(d DecimalValue) string { return d.StringFixed(max(0, -d.Exponent())) }

// TimestampLayout is how SQL writes a timestamp.
const TimestampLayout = "2006-01-02 15:04:05.999999999"

// FloatText writes a float as JavaScript does, which both engines can parse.
func FloatText(f float64) string {
	switch size := math.Abs(f); {
	case math.IsInf(f, 1):
		return "Infinity"
	case math.IsInf(f, -1):
		return "-Infinity"
	case size >= 1e21 || size != 0 && size < 1e-6:
		return strings.Replace(strconv.FormatFloat(f, 'e', -1, 64), "e-0", "e-", 1)
	}
	return strconv.FormatFloat(f, 'f', -1, 64)
}

// Display writes a value for a person, with strings quoted. Different values of one type never look alike.
func Display(v Value) string {
	switch v := v.(type) {
	case nil:
		return "null"
	case string:
		return strconv.Quote(v)
	case float64:
		return FloatText(v)
	case []byte:
		return "0x" + hex.EncodeToString(v)
	case DecimalValue:
		return DecimalText(v)
	case time.Time:
		return v.Format(TimestampLayout)
	case WallClock:
		return v.Format(TimestampLayout)
	case []Value:
		return "[" + joinEach(len(v), func(i int) string { return Display(v[i]) }) + "]"
	case MapValue:
		return "{" + joinEach(len(v), func(i int) string { return Display(v[i].Key) + ": " + Display(v[i].Value) }) + "}"
	case RowValue:
		return "{" + joinEach(len(v.Names), func(i int) string { return v.Names[i] + ": " + Display(v.Values[i]) }) + "}"
	}
	return fmt.Sprint(v)
}

// Brief is Display cut to a length that suits a message.
func Brief(v Value) string {
	const longest = 80
	text := []rune(Display(v))
	if len(text) > longest {
		return string(text[:longest]) + "…"
	}
	return string(text)
}

func joinEach(n int, item func(i int) string) string {
	items := make([]string, n)
	for i := range items {
		items[i] = item(i)
	}
	return strings.Join(items, ", ")
}
