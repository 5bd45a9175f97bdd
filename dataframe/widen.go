package dataframe

import "slices"

// Common returns the narrowest type that values of both types convert to.
func Common(a, b Type) (Type, bool) {
	a, b = a.Nullable(), b.Nullable()
	both := a.Kind | b.Kind
	switch {
	case a.Equal(b) || b.Is(Null):
		return a, true
	case a.Is(Null):
		return b, true
	case both&^Numbers == 0:
		return commonNumber(a, b), true
	case both&^(Date|Timestamps) == 0 || both == Time:
		return max(a.Kind, b.Kind).WithPrecision(max(a.Precision, b.Precision)), true
	case a.Kind != b.Kind:
		return Type{}, false
	case a.Is(Nested):
		return commonNested(a, b)
	}
	return a.Kind.Type(), true
}

func commonNumber(a, b Type) Type {
	switch both := a.Kind | b.Kind; {
	case both&Floats != 0:
		return Float64.Type()
	case both&Decimal == 0:
		return max(a.Kind, b.Kind).Type()
	}
	a, b = a.asDecimal(), b.asDecimal()
	scale := max(a.Scale, b.Scale)
	return DecimalOf(min(MaxPrecision, max(a.wholeDigits(), b.wholeDigits())+scale), scale)
}

func commonNested(a, b Type) (Type, bool) {
	if a.Is(Row) {
		if !slices.Equal(a.Fields.Names(), b.Fields.Names()) {
			return Type{}, false
		}
		fields := slices.Clone(a.Fields)
		for i := range fields {
			var ok bool
			if fields[i].Type, ok = Common(a.Fields[i].Type, b.Fields[i].Type); !ok {
				return Type{}, false
			}
		}
		return RowOf(fields), true
	}
	elem, ok := Common(*a.Elem, *b.Elem)
	if !a.Is(Map) {
		return Type{Kind: a.Kind, Elem: &elem}, ok
	}
	key, keyOK := Common(*a.Key, *b.Key)
	return MapOf(key, elem), ok && keyOK
}

// asDecimal returns the DECIMAL that holds an integer type.
func (t Type) asDecimal() Type {
	switch t.Kind {
	case Int8:
		return DecimalOf(3, 0)
	case Int16:
		return DecimalOf(5, 0)
	case Int32:
		return DecimalOf(10, 0)
	case Int64:
		return DecimalOf(19, 0)
	default:
		return t.Nullable()
	}
}

func (t Type) wholeDigits() int { return t.Precision - t.Scale }

// holds reports whether every value of an exact number type has room before this type's point.
func (t Type) holds(from Type) bool {
	if t.Is(Integers) {
		if from.Is(Integers) {
			return t.Kind >= from.Kind
		}
		return from.Is(Decimal) && from.wholeDigits() < t.asDecimal().Precision
	}
	if from = from.asDecimal(); from.Scale > t.Scale {
		return from.wholeDigits() < t.wholeDigits() // rounding may carry
	}
	return from.Is(Decimal) && from.wholeDigits() <= t.wholeDigits()
}
