package dataframe

import (
	"fmt"
	"math"
	"slices"
	"time"
)

// kindOf returns the kind that a value has when no type is given.
func kindOf(v Value) Kind {
	switch v := v.(type) {
	case bool:
		return Bool
	case int64:
		return Int64
	case float64:
		return Float64
	case DecimalValue:
		return Decimal
	case string:
		return String
	case []byte:
		return Bytes
	case DateValue:
		return Date
	case TimeValue:
		return Time
	case time.Time, WallClock:
		return TimestampLTZ
	case IntervalValue:
		if v.Months != 0 {
			return MonthInterval
		}
		return DayInterval
	case []Value:
		return Array
	case MapValue:
		return Map
	case RowValue:
		return Row
	}
	return Null
}

// Infer returns the type of a column of values. Where they are all null or empty, it holds Null.
func Infer(values []Value) (Type, error) {
	var kinds Kind
	var first Value
	for _, v := range values {
		if v == nil {
			continue
		}
		if kinds |= kindOf(v); first == nil {
			first = v
		} else if kinds != kindOf(v) && kinds&^Numbers != 0 {
			return Type{}, TypeErrorf("%s and %s cannot share a type", Brief(first), Brief(v))
		}
	}
	switch {
	case kinds == 0:
		return Null.Type(), nil
	case kinds&Decimal != 0:
		return inferDecimal(values)
	case kinds&Float64 != 0:
		return inferFloat(values)
	case kinds == TimestampLTZ:
		return inferTimestamp(values), nil
	case kinds == Array:
		return inferArray(values)
	case kinds == Map:
		return inferMap(values)
	case kinds == Row:
		return inferRow(values)
	}
	return kinds.Type(), nil
}

func inferDecimal(values []Value) (Type, error) {
	var whole, scale int
	for _, v := range values {
		if d, ok := exactNumber(v); ok {
			t := decimalTypeOf(d)
			whole, scale = max(whole, t.Precision-t.Scale), max(scale, t.Scale)
		}
	}
	if whole+scale > MaxPrecision {
		return Type{}, ValueErrorf("%d digits are needed, and a DECIMAL holds %d", whole+scale, MaxPrecision)
	}
	return DecimalOf(whole+scale, scale), nil
}

func inferFloat(values []Value) (Type, error) {
	plainlyFloat := func(v Value) bool {
		f, ok := v.(float64)
		return ok && !isRoundedInteger(f) && (f != math.Trunc(f) || math.Abs(f) > MaxSafeInteger)
	}
	if i := slices.IndexFunc(values, isRoundedInteger); i >= 0 && !slices.ContainsFunc(values, plainlyFloat) {
		return Type{}, fmt.Errorf("%w, or declare it float64", roundedIntegerError(values[i]))
	}
	return Float64.Type(), nil
}

func inferTimestamp(values []Value) Type {
	digits := 3
	for _, v := range values {
		if at, ok := v.(time.Time); ok {
			digits = max(digits, fractionDigits(at))
		}
	}
	return TimestampLTZ.WithPrecision((digits + 2) / 3 * 3)
}

func inferArray(values []Value) (Type, error) {
	var items []Value
	for _, v := range values {
		array, _ := v.([]Value)
		items = append(items, array...)
	}
	elem, err := Infer(items)
	return ArrayOf(elem), err
}

func inferMap(values []Value) (Type, error) {
	var keys, items []Value
	for _, v := range values {
		entries, _ := v.(MapValue)
		for _, entry := range entries {
			keys, items = append(keys, entry.Key), append(items, entry.Value)
		}
	}
	key, err := Infer(keys)
	if err != nil {
		return Type{}, err
	}
	elem, err := Infer(items)
	return MapOf(key, elem), err
}

func inferRow(values []Value) (Type, error) {
	var fields Schema
	columns := map[string][]Value{}
	for _, v := range values {
		row, _ := v.(RowValue)
		for i, name := range row.Names {
			if columns[name] == nil {
				fields = append(fields, Field{Name: name})
			}
			columns[name] = append(columns[name], row.Values[i])
		}
	}
	for i, field := range fields {
		var err error
		if fields[i].Type, err = Infer(columns[field.Name]); err != nil {
			return Type{}, fmt.Errorf("field %q: %w", field.Name, err)
		}
	}
	return RowOf(fields), RowOf(fields).Check()
}
