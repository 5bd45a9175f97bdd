package typegen

import (
	"strings"

	df "pfrun/dataframe"
)

// group is a set of SQL kinds that the typings do not tell apart.
type group struct {
	kinds df.Kind
	// name is the type in TypeScript, and words what an error calls it.
	name, words string
}

// groups lists the wider sets before their parts.
func groups() []group {
	return []group{
		{df.Ordered, "Scalar", "single values"},
		{df.Numbers, "Numeric", "numbers"},
		{df.Integers, "number", "integers"},
		{df.Floats, "number | Fraction", "floating-point numbers"},
		{df.Decimal, "Decimal", "decimals"},
		{df.String, "string", "strings"},
		{df.Bool, "boolean", "booleans"},
		{df.Bytes, "Uint8Array", "bytes"},
		{df.Date, "SqlDate", "dates"},
		{df.Time, "SqlTime", "times"},
		{df.Timestamps, "Date", "timestamps"},
		{df.Intervals, "Interval", "intervals"},
		{df.Array, "unknown[]", "arrays"},
		{df.Map | df.Multiset, "Map<unknown, unknown>", "maps"},
		{df.Row, "Record<string, unknown>", "structs"},
	}
}

// describe names the types that have these kinds, in TypeScript and in words. It gives "any" for all of them.
func describe(kinds df.Kind) (name, words string) {
	if kinds&df.Anything == df.Anything {
		return "any", ""
	}
	var names, nouns []string
	for _, g := range groups() {
		if covered := kinds & g.kinds; covered == g.kinds || covered != 0 && g.kinds != df.Numbers && g.kinds != df.Ordered {
			names, nouns, kinds = append(names, g.name), append(nouns, g.words), kinds&^g.kinds
		}
	}
	if last := len(nouns) - 1; last > 0 {
		nouns = []string{strings.Join(nouns[:last], ", "), nouns[last]}
	}
	return strings.Join(names, " | "), strings.Join(nouns, " and ")
}

// columnType spells a type as a frame's schema does, leaving null out.
func columnType(t df.Type) string {
	switch {
	case t.Is(df.Integers):
		return "Int"
	case t.Is(df.Floats):
		return "Float"
	case t.Is(df.Array):
		return "(" + columnType(*t.Elem) + " | null)[]"
	case t.Is(df.Map):
		return "Map<" + columnType(*t.Key) + " | null, " + columnType(*t.Elem) + " | null>"
	case t.Is(df.Multiset):
		return "Map<" + columnType(*t.Elem) + " | null, Int>"
	case t.Is(df.Row):
		fields := make([]string, len(t.Fields))
		for i, f := range t.Fields {
			fields[i] = f.Name + ": " + columnType(f.Type) + " | null"
		}
		return "{ " + strings.Join(fields, "; ") + " }"
	case t.Is(df.Null):
		return "any"
	}
	name, _ := describe(t.Kind)
	return name
}

// sampleTypes has a type of each kind, and nested ones that differ in what they hold.
func sampleTypes() []df.Type {
	text, integer := df.String.Type(), df.Int64.Type()
	return []df.Type{
		df.Bool.Type(), df.Int32.Type(), integer, df.DecimalOf(10, 2), df.Float64.Type(), text, df.Bytes.Type(),
		df.Date.Type(), df.Time.Type(), df.Timestamp.WithPrecision(3), df.TimestampLTZ.WithPrecision(3),
		df.DayInterval.Type(), df.MonthInterval.Type(),
		df.ArrayOf(text), df.ArrayOf(integer), df.MapOf(text, integer), df.MapOf(integer, df.Bool.Type()),
		df.RowOf(df.Schema{{Name: "a", Type: text}}), df.RowOf(df.Schema{{Name: "a", Type: integer}}),
	}
}
