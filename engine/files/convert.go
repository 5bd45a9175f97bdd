package files

import (
	"cmp"
	"fmt"
	"slices"

	"pfrun/dataframe"
)

// builder makes terms, and keeps the first error so that a conversion reads as one expression.
type builder struct{ err error }

func (b *builder) call(function string, args ...*dataframe.Term) *dataframe.Term {
	return b.keep(dataframe.Apply(function, args...))
}

func (b *builder) cast(term *dataframe.Term, to dataframe.Type) *dataframe.Term {
	return b.keep(dataframe.Cast(term, to))
}

func (b *builder) keep(term *dataframe.Term, err error) *dataframe.Term {
	if err != nil {
		b.err = cmp.Or(b.err, err)
		return null(dataframe.Bool.Type())
	}
	return term
}

func null(t dataframe.Type) *dataframe.Term { return dataframe.Constant(nil, t) }

func text(s string) *dataframe.Term { return dataframe.Constant(s, dataframe.String.Type()) }

func number(n int) *dataframe.Term { return dataframe.Constant(int64(n), dataframe.Int32.Type()) }

// converter turns what an engine read into what the script declared.
type converter struct {
	builder
	embedded bool
	// lenient makes a value that does not convert NULL.
	lenient bool
	// standard and epochUnit say how times are spelt.
	standard, epochUnit string
	// file is " of <path>", or nil where rows come from no file. example is one of the files.
	file    *dataframe.Term
	example string
}

// value is something read. The held type is what it means, where the engine had to read it as another.
type value struct {
	term *dataframe.Term
	held dataframe.Type
	name string
}

func plain(term *dataframe.Term, name string) value { return value{term, term.Type, name} }

// place ends a message with where a value stands.
func (c *converter) place(before, name string) *dataframe.Term {
	words := fmt.Sprintf("%s in column %q", before, name)
	if c.file == nil {
		return text(words)
	}
	if constant, ok := c.file.Value.(string); ok {
		return text(words + constant)
	}
	return c.call("add", text(words), c.file)
}

func (c *converter) convert(v value, to dataframe.Type) *dataframe.Term {
	to = to.MapLeaves(func(leaf dataframe.Type) dataframe.Type { return leaf })
	switch from := v.held; {
	case from.Is(dataframe.Null) || v.term.Kind == dataframe.ConstantTerm:
		return null(to)
	case v.term.Type.Equal(to) && from.Kind == to.Kind && !from.Is(dataframe.Nested) || v.term.Type.Equal(to) && from.Equal(to):
		return v.term
	case from.Is(dataframe.Row) && to.Is(dataframe.Row):
		return c.structure(v, to)
	case from.Is(dataframe.Nested) && from.Kind == to.Kind:
		return c.collection(v, to)
	case from.Is(dataframe.Nested) || to.Is(dataframe.Nested):
		return c.refuse(v, to, "")
	}
	return c.scalar(c.decoded(v, to), to)
}

func (c *converter) refuse(v value, to dataframe.Type, advice string) *dataframe.Term {
	return c.keep(nil, dataframe.ValueErrorf("column %q is declared as %s, but %s holds %s%s", v.name, to, cmp.Or(c.example, "the data"), v.held, advice))
}

// structure matches fields by name. One that the data lacks is NULL.
func (c *converter) structure(v value, to dataframe.Type) *dataframe.Term {
	args := []*dataframe.Term{v.term, null(to)}
	for _, field := range to.Fields {
		term := null(field.Type)
		if i := v.held.Fields.Index(field.Name); i >= 0 {
			term = c.convert(value{c.call("read_field", v.term, number(i)), v.held.Fields[i].Type, v.name + "." + field.Name}, field.Type)
		}
		args = append(args, term)
	}
	return c.call("read_struct", args...)
}

func (c *converter) collection(v value, to dataframe.Type) *dataframe.Term {
	if !c.embedded {
		return c.wholeCollection(v, to)
	}
	// Where one element is bad, Flink can only make the whole collection NULL.
	if c.lenient && to.Contains(checkedInCollections) {
		return c.keep(nil, needsFlink("ignore_parse_errors with "+to.String()))
	}
	item := func(raw, held, to *dataframe.Type) *dataframe.Term {
		return c.convert(value{c.call("read_item", null(*raw)), *held, v.name}, *to)
	}
	raw := v.term.Type
	args := []*dataframe.Term{v.term, null(to), item(raw.Elem, v.held.Elem, to.Elem)}
	if to.Key != nil {
		args = append(args, item(raw.Key, v.held.Key, to.Key))
	}
	return c.call("read_each", args...)
}

// checkedInCollections are the kinds that Flink's JSON reader gets wrong, and that a cast of a whole collection gets right.
const checkedInCollections = dataframe.Integers | dataframe.Decimal | dataframe.Bool

func (c *converter) wholeCollection(v value, to dataframe.Type) *dataframe.Term {
	if !castsWhole(v.term.Type, to) {
		return c.refuse(v, to, "; inside a list or map Flink converts only numbers, so declare the elements as the file has them")
	}
	if v.term.Type.Equal(to) {
		return v.term
	}
	converted := c.call("read_whole", v.term, null(to))
	ok := c.call("is_not_null", converted)
	if to.Contains(dataframe.Timestamps) && !v.term.Type.Contains(dataframe.Timestamps) {
		ok = c.call("eq", c.daysIn(v.term), c.daysIn(converted))
	}
	return c.checked(v, converted, ok)
}

// daysIn lists the dates in a collection's text, which differ after a cast that made 30 February the 28th.
// They are sorted, since a cast may reorder a map.
func (c *converter) daysIn(collection *dataframe.Term) *dataframe.Term {
	return c.call("read_sql", null(dataframe.String.Type()),
		text("CAST(ARRAY_SORT(REGEXP_EXTRACT_ALL(CAST("), collection, text(` AS STRING), '\d{4}-\d\d-\d\d', 0)) AS STRING)`))
}

// castsWhole reports whether a cast, which matches fields by position, gives what converting each element would.
func castsWhole(from, to dataframe.Type) bool {
	switch {
	case from.Is(dataframe.Row):
		return slices.EqualFunc(from.Fields, to.Fields, func(a, b dataframe.Field) bool { return a.Name == b.Name && castsWhole(a.Type, b.Type) })
	case from.Is(dataframe.Nested):
		return from.Kind == to.Kind && castsWhole(*from.Elem, *to.Elem) && (from.Key == nil || castsWhole(*from.Key, *to.Key))
	case from.Is(dataframe.String):
		return to.Is(dataframe.String | dataframe.Numbers | dataframe.Bool | dataframe.Timestamps)
	case from.Is(dataframe.Floats):
		return to.Is(dataframe.Floats)
	}
	both := from.Kind | to.Kind
	return from.Kind == to.Kind || both&^dataframe.Numbers == 0 || both&^dataframe.Timestamps == 0
}

// checked gives the converted value where ok holds, and else fails unless the value read is NULL.
func (c *converter) checked(v value, converted, ok *dataframe.Term) *dataframe.Term {
	if c.lenient {
		return c.call("read_if", converted, ok, null(converted.Type))
	}
	return c.call("read_checked", converted, ok, c.call("read_quoted", v.term, c.place(" is not a valid "+converted.Type.String(), v.name)))
}

// decoded gives a Parquet value its meaning, at no more than the precision that is wanted.
func (c *converter) decoded(v value, to dataframe.Type) value {
	raw, held := v.term.Type, v.held
	switch {
	case held.Is(dataframe.Timestamps):
		digits := held.Precision
		if to.Is(dataframe.Timestamps) {
			// An instant stays one, and a time without a zone that is wanted as one is in UTC.
			held = max(held.Kind, to.Kind).WithPrecision(to.Precision)
		}
		if raw.Kind == held.Kind && raw.Precision <= held.Precision && held.Precision <= microDigits {
			return plain(v.term, v.name)
		}
		return plain(c.call("read_count", v.term, null(held), number(digits)), v.name)
	case held.Is(dataframe.Time) && raw.Is(dataframe.Int64):
		exact := plain(c.call("read_count", v.term, null(dataframe.Timestamp.WithPrecision(held.Precision)), number(held.Precision)), v.name)
		clock := c.cast(exact.term, dataframe.Time.WithPrecision(0))
		if to.Precision > 0 { // Flink keeps no fraction of a TIME
			clock = c.checked(exact, clock, c.call("eq", exact.term, c.cast(exact.term, dataframe.Timestamp.WithPrecision(0))))
		}
		return plain(clock, v.name)
	case raw.Is(dataframe.Integers) && raw.Kind != held.Kind:
		return plain(c.call("read_unsigned", v.term), v.name)
	}
	return v
}

func (c *converter) scalar(v value, to dataframe.Type) *dataframe.Term {
	const dates = dataframe.Date | dataframe.Timestamps
	switch from := v.term.Type; {
	case from.Equal(to) || from.Kind == to.Kind && to.Is(dataframe.String|dataframe.Bytes):
		return v.term
	case from.Is(dataframe.String):
		return c.fromText(v, to)
	case from.Is(dataframe.Numbers) && to.Is(dataframe.Numbers):
		return c.fromNumber(v, to)
	case from.Is(dataframe.Integers) && to.Is(dataframe.Timestamps) && c.epochUnit == "":
		return c.refuse(v, to, `; if the numbers count from 1970, give the reader their epoch_unit: "s", "ms", "us" or "ns"`)
	case from.Is(dataframe.Integers) && to.Is(dataframe.Timestamps|dataframe.Bool):
		return c.fromText(plain(c.cast(v.term, dataframe.String.Type()), v.name), to)
	case from.Is(dataframe.Timestamps) && to.Is(dataframe.Date):
		day := c.cast(v.term, to)
		return c.checked(v, day, c.call("eq", c.cast(day, from), v.term))
	case from.Is(dates) && to.Is(dates), from.Kind == to.Kind, from.Is(dataframe.Integers|dataframe.Decimal|dataframe.Date) && to.Is(dataframe.String):
		return c.cast(v.term, to)
	}
	return c.refuse(v, to, "")
}

func (c *converter) fromText(v value, to dataframe.Type) *dataframe.Term {
	function := "convert_text"
	if c.lenient {
		function = "try_" + function
	}
	return c.call(function, v.term, null(to), c.place("", v.name), text(c.standard), text(c.epochUnit))
}

// fromNumber rounds to a decimal's scale, but never drops a fraction on the way to an integer.
func (c *converter) fromNumber(v value, to dataframe.Type) *dataframe.Term {
	from := v.term.Type
	if common, _ := dataframe.Common(from, to); common.Equal(to) {
		return c.cast(v.term, to)
	}
	converted := c.call("try_cast", v.term, null(to))
	if to.Is(dataframe.Integers) && !from.Is(dataframe.Integers) {
		return c.checked(v, converted, c.call("eq", converted, v.term))
	}
	return c.checked(v, converted, c.call("is_not_null", converted))
}
