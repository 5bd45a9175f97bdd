package dataframe

import "slices"

// statistic is one row of describe().
type statistic struct {
	name, function string
	args           []*Term
}

// Describe summarises each numeric column. If there is none, it counts the values of the others.
func (f *Frame) Describe(step Step) (*Frame, error) {
	quantile := func(name string, fraction float64) statistic {
		return statistic{name, "percentile", []*Term{Constant(fraction, Float64.Type())}}
	}
	statistics := []statistic{
		{"count", "count", nil}, {"mean", "avg", nil}, {"std", "stddev_samp", nil}, {"min", "min", nil},
		quantile("25%", 0.25), quantile("50%", 0.5), quantile("75%", 0.75), {"max", "max", nil},
	}
	kinds, t := Numbers, Float64.Type()
	if !slices.ContainsFunc(f.Schema, func(field Field) bool { return field.Type.Is(Numbers) }) {
		statistics, kinds, t = []statistic{{"count", "count", nil}, {"unique", "count_distinct", nil}}, Ordered, Int64.Type()
	}
	b, schema := build(step, f), Schema{{Name: "statistic", Type: String.Type()}}
	var calls []*Term
	for i, field := range f.Schema {
		if !field.Type.Is(kinds) {
			continue
		}
		value := f.Schema.Column(i)
		if field.Type.Is(Floats) {
			value = b.call("case", b.call("is_not_true", b.call("is_nan", value)), value)
		}
		for _, s := range statistics {
			calls = append(calls, b.cast(b.call(s.function, slices.Concat([]*Term{value}, s.args)...), t))
		}
		schema = append(schema, Field{Name: field.Name, Type: t})
	}
	if calls == nil {
		return nil, TypeErrorf("%s() needs a column that is not nested", step.Name)
	}
	for f.Schema.Index(schema[0].Name) >= 0 {
		schema[0].Name += "_"
	}
	totals := b.withHidden(nil, typesOf(calls)...)
	b.aggregate(nil, calls, totals)
	row := b.repeat(integer(int64(len(statistics))))
	b.add(Sort{[]SortKey{{Term: row}}}, b.Schema)
	cells := slices.Concat(mapSlice(statistics, func(s statistic) *Term { return textTerm(s.name) }), totals.Columns())
	var terms []*Term
	for column := range slices.Chunk(cells, len(statistics)) {
		var choices []*Term
		for i, cell := range column {
			choices = append(choices, b.call("eq", row, integer(int64(i+1))), cell)
		}
		terms = append(terms, b.call("case", choices...))
	}
	b.project(terms, schema)
	return b.done()
}
