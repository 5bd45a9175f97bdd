package flink

import (
	"bytes"
	"encoding/base64"
	"encoding/json"
	"fmt"
	"strconv"
	"strings"
	"time"

	"pfrun/dataframe"
)

// decoder reads the gateway's JSON by column type, never through float64.
type decoder struct {
	// zone is the one in which Flink wrote an instant that is a map's key.
	zone *time.Location
}

func (d decoder) value(raw json.RawMessage, t *dataframe.Type) (dataframe.Value, error) {
	switch {
	case len(raw) == 0 || string(raw) == "null":
		return nil, nil
	case t.Is(dataframe.Array):
		return d.array(raw, t.Elem)
	case t.Is(dataframe.Row):
		return d.row(raw, t.Fields)
	case t.Is(dataframe.Map) && raw[0] == '[':
		return d.entries(raw, t)
	case t.Is(dataframe.Map):
		return d.object(raw, t.Key, t.Elem)
	case t.Is(dataframe.Multiset):
		return d.object(raw, t.Elem, &dataframe.Type{Kind: dataframe.Int32})
	case raw[0] != '"':
		return d.scalar(string(raw), t)
	case bytes.IndexByte(raw, '\\') < 0:
		return d.scalar(string(raw[1:len(raw)-1]), t)
	}
	var text string
	if err := json.Unmarshal(raw, &text); err != nil {
		return nil, err
	}
	return d.scalar(text, t)
}

func (d decoder) scalar(text string, t *dataframe.Type) (dataframe.Value, error) {
	switch {
	case t.Is(dataframe.String):
		return text, nil
	case t.Is(dataframe.Integers):
		return strconv.ParseInt(text, 10, 64)
	case t.Is(dataframe.Float64):
		return strconv.ParseFloat(text, 64)
	case t.Is(dataframe.Float32):
		f, err := strconv.ParseFloat(text, 32)
		return dataframe.ShortFloat(float32(f)), err
	case t.Is(dataframe.Bool):
		return strconv.ParseBool(text)
	case t.Is(dataframe.Decimal):
		number, err := dataframe.ParseDecimal(text)
		return number.Round(int32(t.Scale)), err // the gateway strips zeros
	case t.Is(dataframe.Bytes):
		return base64.StdEncoding.DecodeString(text)
	case t.Is(dataframe.Intervals):
		n, err := strconv.ParseInt(text, 10, 64)
		if t.Is(dataframe.MonthInterval) {
			return dataframe.IntervalValue{Months: n}, err
		}
		return dataframe.IntervalValue{Millis: n}, err
	}
	return d.temporal(text, t)
}

func (d decoder) temporal(text string, t *dataframe.Type) (dataframe.Value, error) {
	if t.Is(dataframe.Time) {
		at, err := time.Parse(time.TimeOnly, text)
		return dataframe.TimeValue(at.Sub(dataframe.DateOf(at).Time())), err
	}
	wall, isUTC := strings.CutSuffix(text, "Z")
	at, err := parseWallClock(wall)
	switch {
	case t.Is(dataframe.Date):
		return dataframe.DateOf(at), err
	case t.Is(dataframe.TimestampLTZ) && !isUTC:
		return dataframe.WallClock{Time: at}.In(d.zone), err
	}
	return at, err
}

// parseWallClock reads a date with an optional time. Its year may be signed and longer than four digits.
func parseWallClock(text string) (time.Time, error) {
	digits := strings.TrimLeft(text, "+-")
	end := len(text) - len(digits) + max(0, strings.IndexByte(digits, '-'))
	year, err := strconv.Atoi(text[:end])
	if err != nil {
		return time.Time{}, fmt.Errorf("%q is not a date", text)
	}
	const leapYear = "2000"
	rest, layout := leapYear+text[end:], time.DateOnly
	if len(rest) > len(layout) {
		layout += rest[len(layout):len(layout)+1] + time.TimeOnly
	}
	at, err := time.Parse(layout, rest)
	return at.AddDate(year-at.Year(), 0, 0), err
}

func (d decoder) array(raw json.RawMessage, elem *dataframe.Type) ([]dataframe.Value, error) {
	var items []json.RawMessage
	err := json.Unmarshal(raw, &items)
	values := make([]dataframe.Value, len(items))
	for i := 0; err == nil && i < len(items); i++ {
		values[i], err = d.value(items[i], elem)
	}
	return values, err
}

func (d decoder) row(raw json.RawMessage, fields dataframe.Schema) (dataframe.RowValue, error) {
	var members map[string]json.RawMessage
	err := json.Unmarshal(raw, &members)
	row := dataframe.RowValue{Names: fields.Names(), Values: make([]dataframe.Value, len(fields))}
	for i := 0; err == nil && i < len(fields); i++ {
		row.Values[i], err = d.value(members[fields[i].Name], &fields[i].Type)
	}
	return row, err
}

// entries reads a map that forTransport made an array.
func (d decoder) entries(raw json.RawMessage, t *dataframe.Type) (dataframe.MapValue, error) {
	var pairs []struct{ Key, Value json.RawMessage }
	err := json.Unmarshal(raw, &pairs)
	entries := make(dataframe.MapValue, len(pairs))
	for i := 0; err == nil && i < len(pairs); i++ {
		if entries[i].Key, err = d.value(pairs[i].Key, t.Key); err == nil {
			entries[i].Value, err = d.value(pairs[i].Value, t.Elem)
		}
	}
	return entries, err
}

// object reads a map whose keys came as text.
func (d decoder) object(raw json.RawMessage, keyType, valueType *dataframe.Type) (dataframe.MapValue, error) {
	if keyType.Is(dataframe.Nested | dataframe.Bytes) {
		return nil, fmt.Errorf("the gateway cannot send a nested map whose keys are %s", keyType)
	}
	var members map[string]json.RawMessage
	if err := json.Unmarshal(raw, &members); err != nil {
		return nil, err
	}
	entries := make(dataframe.MapValue, 0, len(members))
	for text, member := range members {
		value, err := d.value(member, valueType)
		var key dataframe.Value
		if err == nil && (text != "null" || keyType.Is(dataframe.String)) {
			key, err = d.scalar(text, keyType)
		}
		if err != nil {
			return nil, err
		}
		entries = append(entries, dataframe.Entry{Key: key, Value: value})
	}
	return entries, nil
}
