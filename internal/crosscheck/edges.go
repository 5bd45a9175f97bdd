package crosscheck

import (
	"math"
	"slices"
	"strings"

	df "pfrun/dataframe"
)

// scalarTypes has each kind that a column can have, in the sizes that the engines treat differently.
func scalarTypes() []df.Type {
	return []df.Type{
		df.Int64.Type(), df.Int32.Type(), df.Int16.Type(), df.Int8.Type(), df.Float64.Type(), df.Float32.Type(),
		df.DecimalOf(10, 2), df.DecimalOf(38, 6), df.DecimalOf(3, 3),
		df.String.Type(), df.Bool.Type(), df.Bytes.Type(), df.Date.Type(), df.Time.Type(),
		df.Timestamp.WithPrecision(3), df.Timestamp.WithPrecision(6), df.Timestamp.WithPrecision(9),
		df.TimestampLTZ.WithPrecision(3), df.TimestampLTZ.WithPrecision(6), df.TimestampLTZ.WithPrecision(9),
	}
}

// argumentTypes adds collections, and intervals, which are only ever constants.
func argumentTypes() []df.Type {
	types := scalarTypes()
	for _, t := range slices.CompactFunc(scalarTypes(), func(a, b df.Type) bool { return a.Kind == b.Kind }) {
		types = append(types, df.ArrayOf(t))
	}
	row := df.RowOf(df.Schema{{Name: "a", Type: df.Int64.Type()}, {Name: "A", Type: df.String.Type()}})
	return append(types, df.ArrayOf(df.ArrayOf(df.Int64.Type())), df.ArrayOf(row), row,
		df.MapOf(df.String.Type(), df.Int64.Type()), df.MapOf(df.Int32.Type(), df.Float64.Type()),
		df.DayInterval.Type(), df.MonthInterval.Type())
}

// edges returns the values of a type on which engines tend to part ways, NULL first.
func edges(t df.Type) []df.Value { return fitting(append([]df.Value{nil}, candidates(t)...), t) }

// fitting keeps the values that the type holds, as it holds them.
func fitting(values []df.Value, t df.Type) []df.Value {
	var fitted []df.Value
	for _, v := range values {
		if v, err := df.Fit(v, t); err == nil {
			fitted = append(fitted, v)
		}
	}
	return fitted
}

func candidates(t df.Type) []df.Value {
	switch {
	case t.Is(df.Bool):
		return boxed(true, false)
	case t.Is(df.Integers):
		least, greatest := df.IntegerRange(t.Kind)
		return boxed(0, 1, -1, 2, 3, -7, 100, least, greatest, greatest-1, 300, 46341, 1<<32+3, 1<<53+1)
	case t.Is(df.Floats):
		return boxed(0, math.Copysign(0, -1), 1, -1, 0.1, 2.5, -2.5, 1.005, 2.675, 1e7, 1e-7, 9.3e18,
			math.NaN(), math.Inf(1), math.Inf(-1), 127.9, 2147483648, 1e300, math.MaxFloat64, 5e-324, 0.29, 123456.789)
	case t.Is(df.Decimal):
		greatest := "0" + strings.Repeat("9", t.Precision-t.Scale) + "." + strings.Repeat("9", t.Scale)
		var values []df.Value
		for text := range strings.FieldsSeq("0 1 -1 0.5 -0.05 2.5 -2.5 0.3 0.1 1.005 127.99 0.001 12345678901234567.89 " + greatest + " -" + greatest) {
			value, _ := df.ParseDecimal(text) // each is a number
			values = append(values, value)
		}
		return values
	case t.Is(df.String):
		return texts()
	case t.Is(df.Bytes):
		return boxed([]byte{}, []byte{0}, []byte("a"), []byte("ab"), []byte{0x7f}, []byte{0x80, 0xff})
	case t.Is(df.Time):
		return boxed("00:00:00", "12:34:56", "23:59:59")
	case t.Is(df.Temporal):
		return times(t)
	case t.Is(df.Intervals):
		return boxed("1 day", "1 hour", "-90 min", "1500 ms", "1 week", "400 days", "1 month", "-13 months", "1 year")
	}
	return collections(t)
}

// texts begins with those that meet each other in calls of several strings. The rest try the parsers.
func texts() []df.Value {
	return boxed("", "a", "A", "ab", "a,b,,a", " a b ", "é", "straße", "😀a😀", "\uffee", "a\nb", "%_\\'\"", "e\u0301\u00a0", "12", "ΟΔΟΣ İ",
		"a\x00b", "\t1", "-7", "+7", " 7 ", "007", "1.9", "1.0", "1.", ".5", ".", "-", "1e2", "1E-2", "1e400", "0x10", "1_000", "1,000", "1.5d", "-0", "-0.0",
		"128", "2147483648", "9223372036854775807", "9223372036854775808", "0.005", "99999999.995", "12345678901234567.89", "١٢",
		"NaN", "nan", "Infinity", "-Infinity", "inf", "true", "FALSE", "t", "yes", "N", "1", "0", "on", "null", "YQ==", "YQ",
		"2024", "2024-03", "2024-02-29", "2023-02-29", "2024-02-30", "2024/01/05", "2024-1-5", "0001-01-01", "0000-01-01", "1969-12-31",
		"12:34:56", "12:34", "24:00:00", "12:34:56.789", "2024-03-04 05:06:07", "2024-03-04T05:06:07.089Z", "2024-03-04T07:00:00+02:00",
		"2024-03-04 05:06:07.9999999", "1969-12-31 23:59:59.9995", "2024-02-30 00:00:00", "2024-03-04 24:00:00", "2024-03-04 05:06",
		"2024-03-10 02:30:00", "2024-11-03 01:30:00", `{"a":1.50,"b":[1,"x",null]}`, "[1,2]")
}

// times surround New York's changes of clocks, as instants and as wall clocks.
func times(t df.Type) []df.Value {
	if t.Is(df.Date) {
		return boxed("1970-01-01", "1969-12-31", "1955-11-05", "2024-01-31", "2024-02-29", "2024-03-10", "2024-11-03",
			"2021-01-03", "2024-12-30", "2100-03-01", "1900-01-01", "9999-12-31", "0001-01-01")
	}
	fraction := ".123456789"[:t.Precision+1]
	nines := ".999999999"[:t.Precision+1]
	if t.Precision == 0 {
		fraction, nines = "", ""
	}
	return boxed("1970-01-01 00:00:00Z", "1969-12-31 10:00:00Z", "1969-12-31 23:59:59"+nines+"Z", "1955-11-05 06:07:08"+fraction+"Z",
		"2024-01-31 12:34:56"+fraction+"Z", "2024-02-29 23:59:59"+nines+"Z", "2024-05-01 10:00:00Z", "2021-01-03 00:00:00Z",
		"2024-03-09 12:00:00Z", "2024-03-10 02:30:00Z", "2024-03-10 07:00:00Z",
		"2024-11-03 01:30:00Z", "2024-11-03 05:30:00Z", "2024-11-03 06:30:00Z", "2100-07-01 00:00:00.5Z")
}

func collections(t df.Type) []df.Value {
	at := func(t df.Type, i int) df.Value {
		values := edges(t)
		return values[i%len(values)]
	}
	var values []df.Value
	switch t.Kind {
	case df.Array:
		for _, picks := range [][]int{{}, {0}, {1}, {2, 1}, {3, 0, 2, 3}, {4, 3, 2, 1, 0}, {9, 10, 13, 2, 1, 13}} {
			items := make([]df.Value, len(picks))
			for i, pick := range picks {
				items[i] = at(*t.Elem, pick)
			}
			values = append(values, items)
		}
	case df.Map:
		entry := func(key, value int) df.Entry { return df.Entry{Key: at(*t.Key, key), Value: at(*t.Elem, value)} }
		values = boxed(df.MapValue{}, df.MapValue{entry(1, 0)}, df.MapValue{entry(3, 2), entry(2, 5)})
	default:
		for i := range 4 {
			row := df.RowValue{Names: t.Fields.Names()}
			for _, f := range t.Fields {
				row.Values = append(row.Values, at(f.Type, i))
			}
			values = append(values, row)
		}
	}
	return values
}

func boxed[T any](values ...T) []df.Value {
	boxes := make([]df.Value, len(values))
	for i, v := range values {
		boxes[i] = v
	}
	return boxes
}

// samplesFor returns those of a parameter's samples that are of the type's sort, and fit it.
// Text is of the sort of times too, unless the parameter also takes strings.
func samplesFor(param df.Param, t df.Type, accepted df.Kind) []df.Value {
	ofSort := slices.DeleteFunc(slices.Clone(param.Samples), func(v df.Value) bool {
		_, isText := v.(string)
		return isText && !t.Is(df.String) && accepted&df.String != 0
	})
	return fitting(ofSort, t)
}
