package dataframe

import (
	"fmt"
	"slices"
	"strings"
)

// Kind is a family of types. Kinds are bits, so a Kind also serves as a set of them.
type Kind uint32

// The kinds, numbers from narrow to wide.
const (
	Null Kind = 1 << iota
	Bool
	Int8
	Int16
	Int32
	Int64
	Decimal
	Float32
	Float64
	String
	Bytes
	Date
	Time
	Timestamp
	TimestampLTZ
	DayInterval
	MonthInterval
	Array
	Map
	Multiset
	Row
)

// Sets of kinds.
const (
	Integers   = Int8 | Int16 | Int32 | Int64
	Floats     = Float32 | Float64
	Numbers    = Integers | Decimal | Floats
	Timestamps = Timestamp | TimestampLTZ
	Temporal   = Date | Time | Timestamps
	Intervals  = DayInterval | MonthInterval
	Ordered    = Bool | Numbers | String | Bytes | Temporal
	Nested     = Array | Map | Multiset | Row
	Anything   = Ordered | Intervals | Nested
)

// MaxPrecision is the most digits that a DECIMAL holds.
const MaxPrecision = 38

var kindNames = [...]string{
	"NULL", "BOOLEAN", "TINYINT", "SMALLINT", "INT", "BIGINT", "DECIMAL", "FLOAT", "DOUBLE", "STRING", "BYTES",
	"DATE", "TIME", "TIMESTAMP", "TIMESTAMP_LTZ", "INTERVAL DAY TO SECOND", "INTERVAL YEAR TO MONTH",
	"ARRAY", "MAP", "MULTISET", "ROW",
}

// Each lists the kinds in a set.
func (k Kind) Each() []Kind {
	var kinds []Kind
	for i := range kindNames {
		if k&(1<<i) != 0 {
			kinds = append(kinds, 1<<i)
		}
	}
	return kinds
}

func (k Kind) String() string {
	var names []string
	for i, name := range kindNames {
		if k&(1<<i) != 0 {
			names = append(names, name)
		}
	}
	return strings.Join(names, ", ")
}

// Type is the type of a column or expression. Types are values: compare them with Equal.
type Type struct {
	Kind    Kind
	NotNull bool
	// Precision is the digits of a DECIMAL, the fraction digits of a time,
	// or the fixed length of a STRING or BYTES (0 if it has none).
	Precision int
	Scale     int
	Key, Elem *Type // Elem is also a MAP's value
	Fields    Schema
}

// Type returns the type of a kind that needs no parameters.
func (k Kind) Type() Type { return Type{Kind: k} }

// WithPrecision returns a time type with that many fraction digits, or a STRING or BYTES of that length.
func (k Kind) WithPrecision(precision int) Type { return Type{Kind: k, Precision: precision} }

// OfLength returns a STRING or BYTES of a fixed length.
func (k Kind) OfLength(length int64) (Type, error) {
	const longest = 1 << 20 // each value is padded to it
	if length < 1 || length > longest {
		return Type{}, ValueErrorf("a fixed length must be from 1 to %d, not %d", longest, length)
	}
	return k.WithPrecision(int(length)), nil
}

// DecimalOf returns DECIMAL(precision, scale).
func DecimalOf(precision, scale int) Type {
	return Type{Kind: Decimal, Precision: precision, Scale: scale}
}

// ArrayOf returns ARRAY<elem>.
func ArrayOf(elem Type) Type { return Type{Kind: Array, Elem: &elem} }

// MapOf returns MAP<key, value>.
func MapOf(key, value Type) Type { return Type{Kind: Map, Key: &key, Elem: &value} }

// RowOf returns ROW<fields>.
func RowOf(fields Schema) Type { return Type{Kind: Row, Fields: fields} }

// Check refuses parameters that Flink has no type for.
func (t Type) Check() error {
	switch {
	case t.Is(Decimal) && (t.Precision < 1 || t.Precision > MaxPrecision):
		return ValueErrorf("a decimal's precision must be from 1 to %d, not %d", MaxPrecision, t.Precision)
	case t.Is(Decimal) && (t.Scale < 0 || t.Scale > t.Precision):
		return ValueErrorf("a decimal's scale must be from 0 to its precision %d, not %d", t.Precision, t.Scale)
	case t.Is(Time|Timestamps) && (t.Precision < 0 || t.Precision > 9):
		return ValueErrorf("a time's precision must be from 0 to 9, not %d", t.Precision)
	case t.Is(Null) && t.NotNull:
		return ValueErrorf("the NULL type cannot be NOT NULL")
	case t.Is(Row) && len(t.Fields) == 0:
		return ValueErrorf("a struct needs at least one field")
	case t.Is(Row):
		return t.Fields.Check()
	}
	return nil
}

// Is reports whether the type's kind is in the set.
func (t Type) Is(kinds Kind) bool { return t.Kind&kinds != 0 }

// Contains reports whether the type, or any type nested in it, has a kind in the set.
func (t Type) Contains(kinds Kind) bool {
	return t.Is(kinds) || t.Key != nil && t.Key.Contains(kinds) || t.Elem != nil && t.Elem.Contains(kinds) ||
		slices.ContainsFunc(t.Fields, func(f Field) bool { return f.Type.Contains(kinds) })
}

// Nullable returns the type without NOT NULL on its outermost level.
func (t Type) Nullable() Type {
	t.NotNull = false
	return t
}

// Equal compares two types by value.
func (t Type) Equal(o Type) bool {
	if t.Kind != o.Kind || t.NotNull != o.NotNull || t.Precision != o.Precision || t.Scale != o.Scale {
		return false
	}
	return (t.Key == nil || t.Key.Equal(*o.Key)) && (t.Elem == nil || t.Elem.Equal(*o.Elem)) &&
		slices.EqualFunc(t.Fields, o.Fields, func(a, b Field) bool { return a.Name == b.Name && a.Type.Equal(b.Type) })
}

// String spells the type as Flink SQL does.
func (t Type) String() string {
	if t.NotNull {
		return t.Nullable().String() + " NOT NULL"
	}
	switch {
	case t.Is(Decimal):
		return fmt.Sprintf("DECIMAL(%d, %d)", t.Precision, t.Scale)
	case t.Is(String) && t.Precision > 0:
		return fmt.Sprintf("CHAR(%d)", t.Precision)
	case t.Is(Bytes) && t.Precision > 0:
		return fmt.Sprintf("BINARY(%d)", t.Precision)
	case t.Is(Time | Timestamps):
		return fmt.Sprintf("%s(%d)", t.Kind, t.Precision)
	case t.Is(Array | Multiset):
		return fmt.Sprintf("%s<%s>", t.Kind, t.Elem)
	case t.Is(Map):
		return fmt.Sprintf("MAP<%s, %s>", t.Key, t.Elem)
	case t.Is(Row):
		fields := make([]string, len(t.Fields))
		for i, f := range t.Fields {
			fields[i] = QuoteName(f.Name) + " " + f.Type.String()
		}
		return "ROW<" + strings.Join(fields, ", ") + ">"
	}
	return t.Kind.String()
}
