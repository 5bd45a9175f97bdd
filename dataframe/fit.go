package dataframe

import (
	"fmt"
	"math"
	"strings"
	"unicode/utf8"

	"github.com/shopspring/decimal"
)

// MaxSafeInteger is the largest integer that a JavaScript number is sure to hold exactly.
const MaxSafeInteger = 1<<53 - 1

// Fit returns the value as the type holds it, or an error if that would change it.
func Fit(v Value, t Type) (Value, error) {
	if v == nil {
		if t.NotNull {
			return nil, ValueErrorf("null does not fit %s", t)
		}
		return nil, nil
	}
	switch {
	case t.Is(Integers):
		return fitInteger(v, t)
	case t.Is(Decimal):
		return fitDecimal(v, t)
	case t.Is(Floats):
		return fitFloat(v, t)
	case t.Is(Temporal | Intervals):
		return fitTime(v, t)
	case t.Is(Array):
		return fitArray(v, t)
	case t.Is(Map):
		return fitMap(v, t)
	case t.Is(Row):
		return fitRow(v, t)
	}
	return fitPlain(v, t)
}

func wrongKind(v Value, t Type) error { return TypeErrorf("%s is not a value of type %s", Brief(v), t) }

func misfit(v Value, t Type) error { return ValueErrorf("%s does not fit %s", Brief(v), t) }

func fitPlain(v Value, t Type) (Value, error) {
	switch value := v.(type) {
	case bool:
		if t.Is(Bool) {
			return v, nil
		}
	case string:
		if !t.Is(String) {
			break
		}
		if t.Precision == 0 {
			return v, nil
		}
		if spare := t.Precision - utf8.RuneCountInString(value); spare >= 0 {
			return value + strings.Repeat(" ", spare), nil
		}
		return nil, misfit(v, t)
	case []byte:
		if !t.Is(Bytes) {
			break
		}
		if t.Precision == 0 || t.Precision == len(value) {
			return v, nil
		}
		return nil, misfit(v, t)
	}
	return nil, wrongKind(v, t)
}

// IntegerRange returns the least and greatest value of an integer kind.
func IntegerRange(k Kind) (least, greatest int64) {
	switch k {
	case Int8:
		return math.MinInt8, math.MaxInt8
	case Int16:
		return math.MinInt16, math.MaxInt16
	case Int32:
		return math.MinInt32, math.MaxInt32
	default:
		return math.MinInt64, math.MaxInt64
	}
}

// isRoundedInteger spots a JavaScript number that was probably typed as a 64-bit integer, and lost digits.
func isRoundedInteger(v Value) bool {
	f, ok := v.(float64)
	return ok && math.Abs(f) > MaxSafeInteger && math.Abs(f) <= 1<<64
}

func roundedIntegerError(v Value) error {
	return ValueErrorf("%s is past 2^53, where a JavaScript number loses digits; write it as a bigint (123n)", Brief(v))
}

func fitInteger(v Value, t Type) (Value, error) {
	n, ok := v.(int64)
	if !ok {
		if isRoundedInteger(v) {
			return nil, roundedIntegerError(v)
		}
		if kindOf(v)&Numbers == 0 {
			return nil, wrongKind(v, t)
		}
		d, ok := exactNumber(v)
		if !ok || !d.IsInteger() || !d.BigInt().IsInt64() {
			return nil, misfit(v, t)
		}
		n = d.IntPart()
	}
	if least, greatest := IntegerRange(t.Kind); n < least || n > greatest {
		return nil, misfit(v, t)
	}
	return n, nil
}

// exactNumber returns the digits that a finite number is written with.
func exactNumber(v Value) (DecimalValue, bool) {
	switch v := v.(type) {
	case int64:
		return decimal.NewFromInt(v), true
	case float64:
		if !math.IsNaN(v) && !math.IsInf(v, 0) {
			return decimal.NewFromFloat(v), true
		}
	case DecimalValue:
		return v, true
	}
	return DecimalValue{}, false
}

// ParseDecimal reads a decimal number of a sane size.
func ParseDecimal(text string) (DecimalValue, error) {
	const maxExponent = 1000 // 1e999999999 would otherwise fill the memory with zeros
	d, err := decimal.NewFromString(text)
	if err != nil || d.Exponent() > maxExponent || d.Exponent() < -maxExponent {
		return d, ValueErrorf("%s is not a decimal number", Brief(text))
	}
	return d, nil
}

// decimalTypeOf returns the tightest type for a decimal's own digits, which may be too many for SQL.
func decimalTypeOf(d DecimalValue) Type {
	scale := max(0, -int(d.Exponent()))
	whole := len(strings.TrimLeft(d.Abs().Truncate(0).String(), "0"))
	return DecimalOf(max(1, whole+scale), scale)
}

func fitDecimal(v Value, t Type) (Value, error) {
	if isRoundedInteger(v) {
		return nil, roundedIntegerError(v)
	}
	d, ok := exactNumber(v)
	if text, isText := v.(string); isText {
		var err error
		if d, err = ParseDecimal(text); err != nil {
			return nil, err
		}
	} else if !ok {
		return nil, wrongKind(v, t)
	}
	scaled := d.Round(int32(t.Scale))
	if !scaled.Equal(d) || scaled.Abs().Cmp(decimal.New(1, int32(t.Precision-t.Scale))) >= 0 {
		return nil, misfit(v, t)
	}
	return scaled, nil
}

func fitFloat(v Value, t Type) (Value, error) {
	f, ok := v.(float64)
	if n, isInt := v.(int64); isInt && -MaxSafeInteger <= n && n <= MaxSafeInteger {
		f, ok = float64(n), true
	}
	if !ok {
		d, isNumber := exactNumber(v)
		if !isNumber {
			return nil, wrongKind(v, t)
		}
		if f = d.InexactFloat64(); math.IsInf(f, 0) || !decimal.NewFromFloat(f).Equal(d) {
			return nil, misfit(v, t)
		}
	}
	if t.Is(Float64) {
		return f, nil
	}
	short := ShortFloat(float32(f))
	if math.IsInf(short, 0) && !math.IsInf(f, 0) {
		return nil, misfit(v, t)
	}
	return short, nil
}

func fitArray(v Value, t Type) (Value, error) {
	items, ok := v.([]Value)
	if !ok {
		return nil, wrongKind(v, t)
	}
	fitted := make([]Value, len(items))
	for i, item := range items {
		var err error
		if fitted[i], err = Fit(item, *t.Elem); err != nil {
			return nil, fmt.Errorf("item %d: %w", i, err)
		}
	}
	return fitted, nil
}

func fitMap(v Value, t Type) (Value, error) {
	entries, ok := v.(MapValue)
	if row, isRow := v.(RowValue); isRow {
		for i, name := range row.Names {
			entries = append(entries, Entry{name, row.Values[i]})
		}
	} else if !ok {
		return nil, wrongKind(v, t)
	}
	fitted := make(MapValue, len(entries))
	for i, entry := range entries {
		var err error
		if fitted[i].Key, err = Fit(entry.Key, *t.Key); err == nil {
			fitted[i].Value, err = Fit(entry.Value, *t.Elem)
		}
		if err != nil {
			return nil, fmt.Errorf("key %s: %w", Brief(entry.Key), err)
		}
	}
	return fitted, nil
}

func fitRow(v Value, t Type) (Value, error) {
	values, byPosition := v.([]Value)
	if row, ok := v.(RowValue); ok {
		values = make([]Value, len(t.Fields))
		for i, name := range row.Names {
			at := t.Fields.Index(name)
			if at < 0 {
				return nil, ValueErrorf("unknown field %q; %s", name, Suggest(name, t.Fields.Names()))
			}
			values[at] = row.Values[i]
		}
	} else if !byPosition || len(values) != len(t.Fields) {
		return nil, wrongKind(v, t)
	}
	fitted := RowValue{Names: t.Fields.Names(), Values: make([]Value, len(values))}
	for i, field := range t.Fields {
		var err error
		if fitted.Values[i], err = Fit(values[i], field.Type); err != nil {
			return nil, fmt.Errorf("field %q: %w", field.Name, err)
		}
	}
	return fitted, nil
}
