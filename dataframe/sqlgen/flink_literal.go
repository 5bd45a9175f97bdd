package sqlgen

import (
	"fmt"
	"math"
	"strconv"
	"strings"
	"time"

	"pfrun/dataframe"
)

// Literal spells a value that fits the type.
func (d *Flink) Literal(v dataframe.Value, t dataframe.Type) dataframe.SQL {
	switch v := v.(type) {
	case bool:
		return atom("%s", strings.ToUpper(strconv.FormatBool(v)))
	case int64:
		return d.integer(v, t)
	case float64:
		return d.float(v, t)
	case dataframe.DecimalValue:
		return d.decimal(v, t)
	case string:
		return atom("%s", dataframe.QuoteText(v))
	case []byte:
		return atom("X'%x'", v)
	case dataframe.DateValue:
		return atom("DATE '%s'", v)
	case dataframe.TimeValue:
		return atom("TIME '%s'", v)
	case dataframe.WallClock:
		return d.timestamp(v.In(d.zone), t)
	case time.Time:
		return d.timestamp(v, t)
	case dataframe.IntervalValue:
		return interval(v, t)
	case []dataframe.Value:
		return d.array(v, *t.Elem)
	case dataframe.MapValue:
		keys, values := unzip(v)
		return atom("MAP_FROM_ARRAYS(%s, %s)", d.array(keys, *t.Key).Text, d.array(values, *t.Elem).Text)
	case dataframe.RowValue:
		fields := make([]string, len(v.Values))
		for i, value := range v.Values {
			fields[i] = d.Literal(value, t.Fields[i].Type).Text
		}
		return d.cast("ROW("+strings.Join(fields, ", ")+")", t)
	}
	return d.cast("NULL", t)
}

func (d *Flink) cast(text string, t dataframe.Type) dataframe.SQL {
	return atom("CAST(%s AS %s)", text, d.TypeName(t))
}

// signed keeps a minus sign from joining the operator before it into a comment.
func signed(text string) string {
	if strings.HasPrefix(text, "-") {
		return "(" + text + ")"
	}
	return text
}

func (d *Flink) integer(n int64, t dataframe.Type) dataframe.SQL {
	digits := strconv.FormatInt(n, 10)
	sql := atom("%s", signed(digits))
	if isInt := math.MinInt32 < n && n <= math.MaxInt32; !t.Is(dataframe.Int32) || !isInt {
		sql = d.cast(digits, t)
	}
	sql.Untyped = signed(digits)
	return sql
}

func (d *Flink) float(f float64, t dataframe.Type) dataframe.SQL {
	if t.Is(dataframe.Float32) {
		// Flink does not round a FLOAT constant, so it gets the digits of the rounded value.
		return d.cast(d.float(float64(float32(f)), dataframe.Float64.Type()).Text, t)
	}
	if math.IsNaN(f) || math.IsInf(f, 0) {
		return d.cast("'"+dataframe.FloatText(f)+"'", t)
	}
	text := strings.Replace(strings.ToUpper(dataframe.FloatText(f)), "+", "", 1)
	const mostPlainDigits = 19 // Flink reads longer ones as out of range
	if len(text) > mostPlainDigits {
		text = strings.Replace(strconv.FormatFloat(f, 'E', -1, 64), "+", "", 1)
	}
	if !strings.Contains(text, "E") {
		text += "E0"
	}
	return atom("%s", signed(text))
}

func (d *Flink) decimal(v dataframe.DecimalValue, t dataframe.Type) dataframe.SQL {
	text := dataframe.DecimalText(v)
	const mostPlainDigits = 18
	if len(text) > mostPlainDigits {
		text = "'" + castableDecimal(v, t) + "'"
	}
	return d.cast(text, t)
}

// castableDecimal drops the zero before the point where a type has no room for it: Flink counts it as a digit.
func castableDecimal(v dataframe.DecimalValue, t dataframe.Type) string {
	if t.Precision == t.Scale {
		return strings.Replace(dataframe.DecimalText(v), "0.", ".", 1)
	}
	return dataframe.DecimalText(v)
}

func (d *Flink) timestamp(at time.Time, t dataframe.Type) dataframe.SQL {
	if t.Is(dataframe.Timestamp) {
		layout := time.DateTime
		if t.Precision > 0 {
			layout += "." + strings.Repeat("0", t.Precision)
		}
		return atom("TIMESTAMP '%s'", at.Format(layout))
	}
	if t.Precision == 3 {
		return atom("TO_TIMESTAMP_LTZ(%d, 3)", at.UnixMilli())
	}
	return atom("%s", d.instant("'"+at.Format(".000000000")+"'", fmt.Sprintf("CAST(%d AS BIGINT)", at.Unix()), t))
}

// instant builds a TIMESTAMP_LTZ from the text of its fraction (".123") and its epoch seconds.
// Text alone would be read in the session's zone, where an hour can occur twice.
func (d *Flink) instant(fraction, seconds string, t dataframe.Type) string {
	if _, offset := time.Date(1970, 1, 1, 0, 0, 0, 0, d.zone).Zone(); offset != 0 {
		seconds = fmt.Sprintf("(%s + %s)", seconds, signed(strconv.Itoa(offset)))
	}
	name := d.TypeName(t)
	return fmt.Sprintf("CAST(CAST('1970-01-01 00:00:00' || %s AS %s) + %s * INTERVAL '1' SECOND AS %s)", fraction, name, seconds, name)
}

// interval avoids WEEK and QUARTER, which Flink misreads, and widens the leading field past two digits.
func interval(v dataframe.IntervalValue, t dataframe.Type) dataframe.SQL {
	count, sign := v.Months+v.Millis, ""
	if count < 0 {
		count, sign = -count, "-"
	}
	if t.Is(dataframe.MonthInterval) {
		return atom("INTERVAL '%s%d-%d' YEAR(4) TO MONTH", sign, count/12, count%12)
	}
	const day = 24 * time.Hour / time.Millisecond
	for _, unit := range []struct {
		name   string
		millis int64
	}{{"DAY", int64(day)}, {"HOUR", 3_600_000}, {"MINUTE", 60_000}, {"SECOND", 1000}} {
		if count%unit.millis == 0 && count/unit.millis < 100 {
			return atom("INTERVAL '%s%d' %s", sign, count/unit.millis, unit.name)
		}
	}
	clock := time.UnixMilli(count % int64(day)).UTC().Format("15:04:05.000")
	if count/int64(day) >= 1000 {
		return atom("(%s%d * INTERVAL '0.001' SECOND(1, 3))", sign, count) // Flink cannot compute with a longer literal
	}
	return atom("INTERVAL '%s%d %s' DAY(3) TO SECOND(3)", sign, count/int64(day), clock)
}

func (d *Flink) array(items []dataframe.Value, elem dataframe.Type) dataframe.SQL {
	if len(items) == 0 {
		return atom("ARRAY_SLICE(ARRAY[%s], 2, 1)", d.cast("NULL", elem).Text) // ARRAY[] does not parse
	}
	texts := make([]string, len(items))
	for i, item := range items {
		texts[i] = d.constantColumn(d.Literal(item, elem), elem).Text
	}
	return atom("ARRAY[%s]", strings.Join(texts, ", "))
}

func unzip(entries dataframe.MapValue) (keys, values []dataframe.Value) {
	keys, values = make([]dataframe.Value, len(entries)), make([]dataframe.Value, len(entries))
	for i, entry := range entries {
		keys[i], values[i] = entry.Key, entry.Value
	}
	return keys, values
}
