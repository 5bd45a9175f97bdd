package dataframe

import (
	"fmt"
	"slices"
	"strings"
	"time"
)

const standardFormat = "yyyy-MM-dd HH:mm:ss"

func timeTextFunctions() []*Function {
	format := Param{Name: "format", Constant: true, Samples: []Value{standardFormat, "d/M/yyyy", "EEE MMM DDD yy hh:mm a 'at' SSS %", "yyyyMMdd'T'HH.SSSSSS"}}
	optionalFormat := format
	optionalFormat.Optional = true
	texts := Param{Name: "value", Samples: []Value{"2024-02-29 23:59:58", "1969-12-31 10:00:00", "5/03/2024"}}
	converter := func(name, doc, example string, t Type) *Function {
		return &Function{
			Name: name, Form: Method | Free, Params: []Param{texts, optionalFormat}, Doc: doc, Example: example,
			Overloads: []Overload{defined(func(b *termBuilder, args []*Term) *Term {
				if len(args) == 1 {
					return b.cast(args[0], t)
				}
				parsed := b.call("parse_time", args...)
				if t.Is(Timestamp) {
					return parsed
				}
				return b.cast(parsed, t)
			}, String|Temporal, String)},
		}
	}
	return []*Function{
		converter("to_date", "Casts to DATE, or reads text in a format. Text that does not fit is an error.", `pf.to_date("31/01/2024", "dd/MM/yyyy")`, Date.Type()),
		converter("to_time", "Casts to TIME, or reads text in a format.", `col("at").to_time()`, Time.Type()),
		converter("to_timestamp", "Casts to TIMESTAMP(3), or reads text in a format.", `col("day").to_timestamp()`, Timestamp.WithPrecision(milliDigits)),
		{
			Name: "parse_time", Params: []Param{texts, {Name: "format", Constant: true, Samples: format.Samples[:2]}}, Doc: "The TIMESTAMP that text spells in a format.",
			Overloads: []Overload{perDialect(func(args []*Term) (Type, error) {
				pattern, err := parseTimePattern(args[1].text())
				if len(pattern.field("S")) > milliDigits {
					err = ValueErrorf("Flink reads only milliseconds by a format; cast() reads ISO times with every digit")
				}
				return Timestamp.WithPrecision(milliDigits), err
			}, spellParsing, String)},
		},
		{
			Name: "date_format", Form: Method | Free, Params: []Param{subject, format},
			Doc: "A date or time as text, in a format of Java's DateTimeFormatter.", Example: `col("at").date_format("yyyy-MM-dd HH:mm")`,
			Overloads: []Overload{
				perDialect(func(args []*Term) (Type, error) {
					_, err := parseTimePattern(args[1].text())
					return String.Type(), err
				}, spellFormatting, Date|Timestamps, String),
				defined(func(b *termBuilder, args []*Term) *Term {
					return b.call("date_format", b.cast(args[0], Timestamp.WithPrecision(microDigits)), args[1])
				}, String),
			},
		},
		{
			Name: "convert_tz", Form: Method | Free, Params: []Param{subject, {Name: "from_zone", Constant: true}, {Name: "to_zone", Constant: true}},
			Doc: "A wall-clock time of one zone as that of another. Text gives text.", Example: `col("at").convert_tz("UTC", "Europe/Oslo")`,
			Overloads: []Overload{
				{Accepts: []Kind{Timestamp, String}, Type: func(args []*Term) (Type, error) { return args[0].Type, checkZones(args[1:]) }, Flink: once(
					"CAST(CONVERT_TZ(DATE_FORMAT({0}, '" + standardFormat + "'), {1}, {2}) || DATE_FORMAT({0}, '.SSSSSSSSS') AS {type})")},
				defined(func(b *termBuilder, args []*Term) *Term {
					converted := b.call("convert_tz", b.cast(args[0], Timestamp.WithPrecision(0)), args[1], args[2])
					return b.call("date_format", converted, textTerm(standardFormat))
				}, String),
			},
		},
	}
}

// checkZones is needed because Flink takes a zone that it does not know for UTC.
func checkZones(zones []*Term) error {
	for _, zone := range zones {
		name := zone.text()
		if _, err := time.Parse("GMT-07:00", name); err == nil && len(name) == len("GMT+01:00") {
			continue
		}
		if _, err := time.LoadLocation(name); err != nil || name == "" || name == "Local" {
			return ValueErrorf(`unknown time zone %s; expected one such as "UTC", "Europe/Oslo" or "GMT+01:00"`, Brief(name))
		}
	}
	return nil
}

func spellFormatting(c *Call, duckDB bool) (SQL, error) {
	if !duckDB {
		return c.Format("DATE_FORMAT(" + c.wallTemplate(0, false) + ", {1})"), nil
	}
	pattern, err := parseTimePattern(c.Term.Args[1].text())
	if err != nil || !pattern.portable {
		return SQL{}, ErrUnsupported
	}
	c.Args[1] = c.Literal(pattern.strftime, String.Type())
	return c.Format("strftime(" + c.wallTemplate(0, true) + ", {1})"), nil
}

// spellParsing writes the time back and compares, as Flink reads 30 February as the 29th and other bad text as NULL.
func spellParsing(c *Call, duckDB bool) (SQL, error) {
	pattern, err := parseTimePattern(c.Term.Args[1].text())
	// The engines differ on a year that is missing or has two digits.
	if duckDB && (!pattern.portable || len(pattern.field("yu")) < len("yyyy")) {
		return SQL{}, ErrUnsupported
	}
	c.Args = append(slices.Clip(c.Args), c.Literal(pattern.strftime, String.Type()), c.Literal("^"+pattern.shape+`\z`, String.Type()))
	parsed := pick(duckDB, "TO_TIMESTAMP({0}, {1})", "try_strptime({0}, {2})")
	written := pick(duckDB, "DATE_FORMAT("+parsed+", {1})", "strftime("+parsed+", {2})")
	ok := written + " = {0}"
	if strings.Contains(pattern.strftime, "%-") && pattern.portable {
		// Such a field may have a leading zero.
		ok = fmt.Sprintf("REPLACE(%s, '0', '') = REPLACE({0}, '0', '') AND %s({0}, {3})", written, pick(duckDB, "REGEXP", "regexp_matches"))
	}
	return c.guarded(ok, quotedValue+` is not a time in the format "' || {1} || '"'`, "CAST("+parsed+" AS {type})"), err
}

func epochFunctions() []*Function {
	counts := []Value{int64(0), int64(-1), int64(1730611800), int64(-2208988801)}
	format := Param{Name: "format", Optional: true, Constant: true, Samples: []Value{standardFormat}}
	return []*Function{
		{
			Name: "to_timestamp_ltz", Form: Method | Free,
			Params: []Param{
				{Name: "value", Samples: append(counts, -1.5, "2024-11-03 01:30:00")},
				{Name: "precision_or_format", Optional: true, Constant: true, Samples: []Value{int64(0), int64(3), int64(6), standardFormat}},
				{Name: "zone", Optional: true, Constant: true, Samples: []Value{"Asia/Tokyo"}},
			},
			Doc:       "The instant that a number counts from 1970 (precision 0 is seconds, 3 by default, or 6), or that text spells in a format and zone.",
			Example:   `pf.to_timestamp_ltz(col("id"), 0)`,
			Overloads: []Overload{defined(instantOfNumber, Numbers, Integers), defined(instantOfText, String)},
		},
		{
			Name: "instant_at", Params: []Param{{Name: "count", Samples: counts}, {Name: "digits", Constant: true, Samples: []Value{int64(0), int64(3), int64(6)}}},
			Doc: "The instant that is a count of 10^-digits seconds after 1970.",
			Overloads: []Overload{perDialect(func(args []*Term) (Type, error) {
				digits, _ := args[1].Value.(int64)
				return TimestampLTZ.WithPrecision(max(milliDigits, int(digits))), nil
			}, spellInstant, Int64, Integers)},
		},
		{
			Name: "instant_in_zone", Params: []Param{subject, {Name: "zone", Constant: true}}, Doc: "The instant at which a zone's clocks show a time.",
			Overloads: []Overload{flinkOnly(func(args []*Term) (Type, error) { return TimestampLTZ.WithPrecision(milliDigits), checkZones(args[1:]) },
				"TO_TIMESTAMP_LTZ(DATE_FORMAT({0}, '"+standardFormat+".SSS'), '"+standardFormat+".SSS', {1})", Timestamp, String)},
		},
		{
			Name: "from_unixtime", Form: Method | Free, Params: []Param{{Name: "seconds", Samples: counts}, {Name: "format", Optional: true, Constant: true, Default: standardFormat, Samples: format.Samples}},
			Doc: "Seconds since 1970 as text, in the configured zone.", Example: `pf.from_unixtime(col("id"), "yyyy-MM-dd")`,
			Overloads: []Overload{defined(func(b *termBuilder, args []*Term) *Term {
				return b.call("date_format", b.call("to_timestamp_ltz", args[0], intTerm(0)), args[1])
			}, Numbers, String)},
		},
		{
			Name: "unix_timestamp", Form: Free, Params: []Param{{Name: "value", Optional: true, Samples: []Value{"2024-11-03 01:30:00"}}, format},
			Doc: "The seconds from 1970 to a time, or to text in a format, in the configured zone. By default, to now.", Example: `pf.unix_timestamp(col("at"))`,
			Overloads: []Overload{defined(func(b *termBuilder, args []*Term) *Term {
				instant := b.call("current_timestamp")
				if len(args) > 1 {
					instant = b.call("to_timestamp_ltz", args...)
				} else if len(args) == 1 {
					instant = b.cast(args[0], TimestampLTZ.WithPrecision(milliDigits))
				}
				return b.call("extract", instant, textTerm("epoch"))
			}, String|Date|Timestamps, String)},
		},
	}
}

func instantOfNumber(b *termBuilder, args []*Term) *Term {
	count, digits := args[0], int64(milliDigits)
	if len(args) > 1 {
		digits, _ = args[1].Value.(int64)
	}
	switch {
	case len(args) > 2:
		return b.fail(TypeErrorf("a number counts from an instant, and has no zone"))
	case digits != 0 && digits != milliDigits && digits != microDigits:
		return b.fail(ValueErrorf("the precision must be 0 (seconds), 3 (milliseconds) or 6 (microseconds), not %d", digits))
	case !count.Type.Is(Integers) && digits == 0:
		count, digits = b.call("round", b.call("mul", count, intTerm(millisPerSecond))), milliDigits
	}
	return b.call("instant_at", b.cast(b.call("floor", count), Int64.Type()), intTerm(int(digits)))
}

// spellInstant fails outside the years 1 to 9999, where Flink gives NULL. Milliseconds taken for seconds land there.
func spellInstant(c *Call, duckDB bool) (SQL, error) {
	digits, _ := c.Term.Args[1].Value.(int64)
	zeros := strings.Repeat("0", int(digits))
	value := c.countOnFlink("{0}", int(digits), TimestampLTZ)
	if duckDB {
		value = "make_timestamptz({0} * " + powerOfTen(microDigits-int(digits)) + ")"
	}
	return c.guarded("{0} >= -62135596800"+zeros+" AND {0} < 253402300800"+zeros,
		fmt.Sprintf("CAST({0} AS STRING) || ' at precision %d is outside the years 1 to 9999'", digits), value), nil
}

func instantOfText(b *termBuilder, args []*Term) *Term {
	if len(args) == 1 {
		return b.cast(args[0], TimestampLTZ.WithPrecision(milliDigits))
	}
	wall := b.call("parse_time", args[:2]...)
	if len(args) > 2 {
		return b.call("instant_in_zone", wall, args[2])
	}
	return b.cast(wall, TimestampLTZ.WithPrecision(wall.Type.Precision))
}
