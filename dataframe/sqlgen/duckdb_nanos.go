package sqlgen

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"pfrun/dataframe"
)

// DuckDB's nanosecond timestamps span only these years, and most of its functions round them to microseconds.
const firstNanosYear, lastNanosYear = 1678, 2261

func inNanos(t dataframe.Type) bool { return t.Is(dataframe.Timestamps) && t.Precision > 6 }

func hasNanos(t dataframe.Type) bool { return anyPart(t, inNanos) }

// admitNanos lets nanosecond timestamps into the calls that keep every digit,
// and cuts them to microseconds for the calls that look no further.
func admitNanos(c *dataframe.Call) error {
	term := c.Term
	if slices.ContainsFunc(term.Args, func(arg *dataframe.Term) bool { return !storable(arg.Value, arg.Type) }) {
		return dataframe.ErrUnsupported
	}
	fine := func(t *dataframe.Term) bool { return hasNanos(t.Type) }
	coarse := func(t *dataframe.Term) bool { return t.Type.Is(dataframe.Temporal) && !fine(t) }
	// A reader's parts see to the digits themselves, as does any function that is not in the table.
	name := term.Function.Name
	if !fine(term) && !slices.ContainsFunc(term.Args, fine) || strings.HasPrefix(name, "read_") || dataframe.Lookup(name) == nil {
		return nil
	}
	switch name {
	case "is_null", "is_not_null", "count", "min", "max", "eq", "ne", "lt", "le", "gt", "ge", "first_not_null", "lag", "lead":
		if !slices.ContainsFunc(term.Args, coarse) {
			return nil
		}
	case "convert", "try_convert", "extract":
		if arg := term.Args[0]; inNanos(arg.Type) && !fine(term) && !term.Type.Is(dataframe.String) {
			micros := c.Format("(epoch_ns({0}) - (epoch_ns({0}) % 1000 + 1000) % 1000) // 1000").Text
			cut, cutArg := *term, *arg
			cutArg.Type.Precision = 6
			cut.Args = slices.Concat([]*dataframe.Term{&cutArg}, term.Args[1:])
			c.Term, c.Args[0] = &cut, atom("%s", fromEpoch(micros, cutArg.Type))
			return nil
		}
	}
	return dataframe.ErrUnsupported
}

// fromEpoch makes a timestamp of a count in its type's unit, whatever the session's zone.
func fromEpoch(count string, t dataframe.Type) string {
	switch instant := t.Is(dataframe.TimestampLTZ); {
	case inNanos(t) && instant:
		return fmt.Sprintf("timezone('UTC', make_timestamp_ns(%s))", count)
	case inNanos(t):
		return fmt.Sprintf("make_timestamp_ns(%s)", count)
	case instant:
		return fmt.Sprintf("make_timestamptz(%s)", count)
	}
	return fmt.Sprintf("make_timestamp(%s)", count)
}

// toEpoch is the inverse of fromEpoch.
func toEpoch(timestamp string, t dataframe.Type) string {
	if inNanos(t) {
		return "epoch_ns(" + timestamp + ")"
	}
	return "epoch_us(" + timestamp + ")"
}

// storable reports whether DuckDB can hold a value. Its maps have no NULL keys.
func storable(v dataframe.Value, t dataframe.Type) bool {
	switch v := v.(type) {
	case dataframe.WallClock:
		return storable(v.Time, t)
	case time.Time:
		return !inNanos(t) || firstNanosYear <= v.Year() && v.Year() <= lastNanosYear
	case []dataframe.Value:
		return !slices.ContainsFunc(v, func(item dataframe.Value) bool { return !storable(item, *t.Elem) })
	case dataframe.MapValue:
		return !slices.ContainsFunc(v, func(e dataframe.Entry) bool {
			return e.Key == nil || !storable(e.Key, *t.Key) || !storable(e.Value, *t.Elem)
		})
	case dataframe.RowValue:
		for i, field := range v.Values {
			if !storable(field, t.Fields[i].Type) {
				return false
			}
		}
	}
	return true
}
