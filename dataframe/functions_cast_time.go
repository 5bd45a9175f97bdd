package dataframe

import (
	"fmt"
	"strings"
	"time"
)

// Fraction digits of a second.
const (
	milliDigits = 3
	microDigits = 6
	nanoDigits  = 9
)

// The parts of a time's text.
const (
	dateShape   = `\d{4}-\d\d-\d\d`
	minuteShape = `([01]\d|2[0-3]):[0-5]\d`
	clockShape  = minuteShape + `(:[0-5]\d(\.\d{1,9})?)?`
	zoneShape   = ` ?(Z|UTC|[+-](0\d|1[0-8])(:?[0-5]\d)?)`
)

// TimestampShape matches the text of a time or a date. The groups clock and zone are empty where it has none.
const TimestampShape = `^` + dateShape + `(?P<clock>[T ]` + clockShape + `(?P<zone>` + zoneShape + `)?)?$`

// EpochDigits returns how many fraction digits of a second a unit counts.
func EpochDigits(unit string) int {
	return map[string]int{"ms": milliDigits, "us": microDigits, "ns": nanoDigits}[unit]
}

func (t textCast) standard() string  { return t.choice(3) }
func (t textCast) epochUnit() string { return t.choice(4) }

func (t textCast) timeHint() string {
	switch to := t.Term.Type; {
	case to.Is(Date):
		return "; expected a date such as 2025-03-04"
	case to.Is(Time) && to.Precision > 0 && !t.duckDB:
		return "; expected a time such as 05:06:07, as Flink keeps no fraction of a TIME"
	case !to.Is(Timestamps):
		return ""
	}
	hint := "; expected a time such as 2025-03-04T05:06:07Z"
	if t.standard() == "SQL" {
		hint = "; expected a time such as 2025-03-04 05:06:07"
	}
	switch {
	case t.epochUnit() != "":
		return hint + ", or a number of " + t.epochUnit() + " since 1970"
	case len(t.Args) > 2:
		return hint + `, or a number since 1970 if the reader has an epoch_unit ("s", "ms", "us" or "ns")`
	}
	return hint
}

// date also takes midnight, which is how pandas and spreadsheets write a date.
func (t textCast) date() []branch {
	midnight := t.isPadded(dateShape + `([T ]00:00(:00(\.0+)?)?Z?)?`)
	return []branch{{when: midnight, value: t.tryCast("LEFT(" + t.trimmed() + ", 10)"), mayBeNull: true}}
}

func (t textCast) clock() []branch {
	precision := t.Term.Type.Precision
	if t.duckDB {
		return []branch{{when: t.isPadded(clockShape), value: t.tryCast(fmt.Sprintf("LEFT(%s, %d)", t.trimmed(), len("00:00:00")+min(precision, 1)+precision))}}
	}
	shape := clockShape
	if precision > 0 {
		shape = minuteShape + `(:[0-5]\d(\.0{1,9})?)?`
	}
	return []branch{{when: t.isPadded(shape), value: t.tryCast("LEFT(" + t.trimmed() + " || ':00', 8)")}}
}

func (t textCast) timestamp() []branch {
	separator, optional := "[T ]", "?"
	if standard := t.standard(); standard != "" {
		separator, optional = map[string]string{"SQL": " ", "ISO-8601": "T"}[standard], ""
	}
	shaped := t.isPadded(dateShape + "(" + separator + clockShape + "(" + zoneShape + ")?)" + optional)
	branches := t.epochs()
	if t.duckDB {
		shaped += " AND " + t.trimmed() + " >= '0001'"
		return append(append(branches, t.quickOnDuckDB(strings.Trim(separator, "[]"))...), branch{when: shaped, value: t.anyTimeOnDuckDB()})
	}
	return append(append(branches, t.quickOnFlink(separator)...), branch{when: shaped + " AND " + isRealDay(t.trimmed()), value: t.anyTimeOnFlink()})
}

// isRealDay is needed because Flink reads 30 February in a timestamp as the 28th, and fails on the year 0.
func isRealDay(text string) string {
	return "TRY_CAST(SUBSTRING(" + text + ", 1, 10) AS DATE) >= DATE '0001-01-01'"
}

func (c *Call) inUTC() bool { return c.Zone().String() == "UTC" }

// dayOfEveryYear matches real days but 29 February, which spares a second parse of the date.
const dayOfEveryYear = `[12]\d\d\d-(?:(?:0[1-9]|1[0-2])-(?:0[1-9]|1\d|2[0-8])|(?:0[13-9]|1[0-2])-(?:29|30)|(?:0[13578]|1[02])-31)`

// quickOnFlink adds up the digits of the commonest shapes, which is faster than Flink's own parser.
func (t textCast) quickOnFlink(separator string) []branch {
	if !t.inUTC() {
		return nil
	}
	fraction := `(?:\.\d{3,9})?`
	if t.Term.Type.Precision > milliDigits {
		fraction = `(?:\.\d{3})?`
	}
	millis := "CAST(SUBSTRING(@, 12, 2) AS INT) * 3600000 + CAST(SUBSTRING(@, 15, 2) AS INT) * 60000 + CAST(SUBSTRING(@, 18, 2) AS INT) * 1000"
	if kept := min(t.Term.Type.Precision, milliDigits); kept > 0 {
		millis += fmt.Sprintf(" + CASE WHEN CHAR_LENGTH(@) > 20 THEN CAST(SUBSTRING(@, 21, %d) AS INT) * %s ELSE 0 END", kept, powerOfTen(milliDigits-kept))
	}
	epoch := t.Literal(time.Unix(0, 0).UTC(), t.Term.Type.Kind.WithPrecision(milliDigits)).Text
	value := epoch + " + (EXTRACT(EPOCH FROM CAST(SUBSTRING(@, 1, 10) AS DATE)) * 1000 + " + millis + ") * " + flinkMillisecond
	when := t.is(dayOfEveryYear + separator + `(?:[01]\d|2[0-3]):[0-5]\d:[0-5]\d` + fraction + "Z?")
	return []branch{{when: when, value: t.cast(strings.ReplaceAll(value, "@", t.text))}}
}

// quickOnDuckDB tells the commonest shapes by their length, and needs no regular expression.
func (t textCast) quickOnDuckDB(separators string) []branch {
	if !t.inUTC() {
		return nil
	}
	var cases []string
	for _, fraction := range []struct {
		format string
		length int
	}{{"", 19}, {".%g", 23}, {".%f", 26}} {
		for extra, zone := range []string{"", "Z"} {
			var formats []string
			for _, separator := range separators {
				formats = append(formats, "'%Y-%m-%d"+string(separator)+"%H:%M:%S"+fraction.format+zone+"'")
			}
			cases = append(cases, fmt.Sprintf("WHEN %d THEN try_strptime(%s, [%s])", fraction.length+extra, t.text, strings.Join(formats, ", ")))
		}
	}
	parsed := "CASE strlen(" + t.text + ") " + strings.Join(cases, " ") + " END"
	return []branch{{when: t.text + " >= '0001'", value: t.fromUTCOnDuckDB(cutOnDuckDB(parsed, t.Term.Type.Precision))}}
}

// wallClock is the text up to its zone, as both engines' casts take it, cut to the type's precision.
func (t textCast) wallClock() string {
	fraction := ""
	if precision := t.Term.Type.Precision; precision > 0 {
		fraction = fmt.Sprintf(`(\.\d{1,%d})?`, precision)
	}
	return fmt.Sprintf(`REPLACE(REGEXP_EXTRACT(%s, '^.{10}(.[0-9:]+%s)?', 0), 'T', ' ')`, t.trimmed(), fraction)
}

// offsetMinutes reads "-05:30" as the number -530 first. It is 0 for text without an offset.
func (t textCast) offsetMinutes() string {
	global := ""
	if t.duckDB {
		global = ", 'g'"
	}
	number := fmt.Sprintf(`CAST(RPAD(REGEXP_REPLACE(SUBSTRING(%s, 17), '^[^+-]*|:', ''%s), 5, '0') AS INT)`, t.trimmed(), global)
	return fmt.Sprintf("((%[1]s * 3 + MOD(%[1]s, 100) * 2) / 5)", number)
}

func (t textCast) hasZone() string { return t.is(` *\d.{15}.*[ZU+-].*`) }

func (t textCast) anyTimeOnFlink() string {
	wall := "OVERLAY('0000-00-00 00:00:00' PLACING " + t.wallClock() + " FROM 1)"
	if t.inUTC() {
		return t.cast(t.cast(wall) + " - " + t.offsetMinutes() + " * INTERVAL '1' MINUTE")
	}
	millis := fmt.Sprintf("(EXTRACT(EPOCH FROM CAST(%s AS TIMESTAMP(0))) - %s * 60) * 1000", wall, t.offsetMinutes())
	instant := t.sinceEpochOnFlink(millis, "SUBSTRING("+wall+", 20)", TimestampLTZ)
	return fmt.Sprintf("CASE WHEN %s THEN %s ELSE %s END", t.hasZone(), instant, t.cast(wall))
}

func (t textCast) anyTimeOnDuckDB() string {
	wall := "TRY_CAST(" + t.wallClock() + " AS TIMESTAMP)"
	instant := t.fromUTCOnDuckDB(wall + " - to_minutes(CAST(" + t.offsetMinutes() + " AS BIGINT))")
	if t.inUTC() {
		return instant
	}
	if t.Term.Type.Is(TimestampLTZ) {
		// Of an hour that clocks repeat, Flink takes the first, and DuckDB would take the second.
		first := "CAST(" + wall + " - INTERVAL 3 HOUR AS TIMESTAMPTZ) + INTERVAL 3 HOUR"
		wall = fmt.Sprintf("CASE WHEN CAST(%[1]s AS TIMESTAMP) = %[2]s THEN %[1]s ELSE CAST(%[2]s AS TIMESTAMPTZ) END", first, wall)
	}
	return fmt.Sprintf("CASE WHEN %s THEN %s ELSE %s END", t.hasZone(), instant, wall)
}

// epochs converts numbers. Their digits are bounded, so that milliseconds declared as seconds are an error.
func (t textCast) epochs() []branch {
	if t.epochUnit() == "" {
		return nil
	}
	const secondsDigits = 11 // up to the year 5138
	digits := EpochDigits(t.epochUnit())
	whole := fmt.Sprintf(`\d{1,%d}|-\d{1,%d}`, secondsDigits+digits, secondsDigits+digits-1)
	exact := fmt.Sprintf("CAST(%s AS DECIMAL(29, 9))", t.trimmed())
	var quick, general string
	if t.duckDB {
		quick = t.fromUTCOnDuckDB(countOnDuckDB("CAST("+t.text+" AS BIGINT)", digits, t.Term.Type.Precision))
		micros := "CAST(floor(" + exact + " * " + powerOfTen(microDigits-digits) + ") AS BIGINT)"
		general = t.fromUTCOnDuckDB(countOnDuckDB(micros, microDigits, t.Term.Type.Precision))
	} else {
		quick = t.countOnFlink("CAST("+t.text+" AS BIGINT)", digits, TimestampLTZ)
		millis := exact + " * " + powerOfTen(milliDigits-digits)
		nanos := fmt.Sprintf("CAST((%[1]s - FLOOR(%[1]s)) * 1000000 AS INT)", millis)
		general = t.sinceEpochOnFlink("CAST(FLOOR("+millis+") AS BIGINT)", t.belowMillis(nanos, microDigits), TimestampLTZ)
	}
	const fitsBigint = `([1-8]\d{18}|\d{1,18})`
	quickShape := whole
	if digits == nanoDigits {
		quickShape = fitsBigint
	}
	return []branch{{when: t.is(quickShape), value: quick}, {when: t.isPadded("(" + whole + `)(\.\d+)?`), value: general}}
}

func powerOfTen(exponent int) string {
	if exponent < 0 {
		return "0." + strings.Repeat("0", -exponent-1) + "1"
	}
	return "1" + strings.Repeat("0", exponent)
}

const flinkMillisecond = "INTERVAL '0.001' SECOND(1, 3)"

// countOnFlink turns a BIGINT of 10^-digits seconds since 1970 into the call's type, by way of that kind.
func (c *Call) countOnFlink(count string, digits int, kind Kind) string {
	switch {
	case digits == milliDigits:
		return c.sinceEpochOnFlink(count, "", kind)
	case digits < milliDigits:
		return c.sinceEpochOnFlink(count+" * "+powerOfTen(milliDigits-digits), "", kind)
	}
	unit := powerOfTen(digits - milliDigits)
	rest := fmt.Sprintf("MOD(MOD(%s, %[2]s) + %[2]s, %[2]s)", count, unit)
	return c.sinceEpochOnFlink(fmt.Sprintf("(%s - %s) / %s", count, rest, unit), c.belowMillis(rest, digits-milliDigits), kind)
}

// belowMillis is the text of a fraction of a millisecond, where the call's type keeps one.
func (c *Call) belowMillis(count string, digits int) string {
	if c.Term.Type.Precision <= milliDigits {
		return ""
	}
	return fmt.Sprintf("'.000' || LEFT(LPAD(CAST(%s AS STRING), %d, '0'), %d)", count, digits, c.Term.Type.Precision-milliDigits)
}

// sinceEpochOnFlink adds milliseconds to 1970. Flink's intervals hold nothing finer, so a fraction comes as text.
func (c *Call) sinceEpochOnFlink(millis, fraction string, kind Kind) string {
	to := c.TypeName(c.Term.Type)
	if precision := c.Term.Type.Precision; precision < milliDigits && fraction == "" {
		millis = fmt.Sprintf("(%[1]s - MOD(MOD(%[1]s, %[2]s) + %[2]s, %[2]s))", millis, powerOfTen(milliDigits-precision))
	}
	if kind == TimestampLTZ && fraction == "" {
		return fmt.Sprintf("CAST(TO_TIMESTAMP_LTZ(%s, 3) AS %s)", millis, to)
	}
	if _, offset := time.Date(1970, 1, 1, 0, 0, 0, 0, c.Zone()).Zone(); kind == TimestampLTZ && offset != 0 {
		millis += fmt.Sprintf(" + (%d)", offset*1000)
	}
	start := "'1970-01-01 00:00:00'"
	if fraction != "" {
		start += " || " + fraction
	}
	return fmt.Sprintf("CAST(CAST(%s AS %s) + (%s) * %s AS %s)", start, c.TypeName(kind.WithPrecision(nanoDigits)), millis, flinkMillisecond, to)
}

// cutOnFlink casts a timestamp to the call's type. Flink's own cast rounds a time before 1970 up
// below 3 digits, and leaves a fraction uncut if its nanoseconds have no more digits than the type.
func cutOnFlink(c *Call) (SQL, error) {
	from, to, value := c.Term.Args[0].Type.Precision, c.Term.Type.Precision, "{0}"
	if to < min(from, milliDigits) {
		value = fmt.Sprintf("{0} - MOD(CAST(DATE_FORMAT({0}, 'SSS') AS INT), %s) * %s", powerOfTen(milliDigits-to), flinkMillisecond)
	}
	cast := "CAST(" + value + " AS {type})"
	if to >= from || from+to <= nanoDigits {
		return c.Format(cast), nil
	}
	const half = "INTERVAL '0.5' SECOND(1, 3)"
	return c.Format("CASE WHEN DATE_FORMAT({0}, 'SSS') < '100' THEN CAST(CAST(" + value + " + " + half + " AS {type}) - " + half + " AS {type}) ELSE " + cast + " END"), nil
}

// countOnDuckDB turns a BIGINT of 10^-digits seconds since 1970 into a TIMESTAMP. It rounds down, where DuckDB's casts would not.
func countOnDuckDB(count string, digits, precision int) string {
	if precision < digits {
		unit := powerOfTen(digits - precision)
		count, digits = fmt.Sprintf("(%[1]s // %[2]s - CAST(%[1]s %% %[2]s < 0 AS BIGINT))", count, unit), precision
	}
	return "make_timestamp(" + count + " * " + powerOfTen(microDigits-digits) + ")"
}

func cutOnDuckDB(timestamp string, precision int) string {
	switch precision {
	case 0:
		return "date_trunc('second', " + timestamp + ")"
	case milliDigits:
		return "date_trunc('millisecond', " + timestamp + ")"
	case microDigits:
		return timestamp
	}
	return countOnDuckDB("epoch_us("+timestamp+")", microDigits, precision)
}

// fromUTCOnDuckDB converts a TIMESTAMP in UTC to the call's type, without the slow calendar where it can.
func (c *Call) fromUTCOnDuckDB(timestamp string) string {
	instant := "make_timestamptz(epoch_us(" + timestamp + "))"
	switch {
	case c.Term.Type.Is(TimestampLTZ):
		return instant
	case c.inUTC():
		return timestamp
	}
	return "CAST(" + instant + " AS TIMESTAMP)"
}
