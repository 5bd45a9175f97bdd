package sqlgen

import (
	"fmt"
	"slices"
	"strings"

	"pfrun/dataframe"
)

func (c *compiler) over(b block, node dataframe.Over) (block, error) {
	keys := slices.Clone(node.Window.Partition)
	for _, key := range node.Window.Order {
		keys = append(keys, key.Term)
	}
	// DuckDB refuses a key that can raise an error, unless it has a name.
	unnamed := func(t *dataframe.Term) bool {
		return t.Kind == dataframe.ColumnTerm && !slices.Contains(b.fromColumns, b.columns[t.Column].Text)
	}
	mustCut := b.grouped || b.limited || b.windowed || slices.ContainsFunc(keys, func(key *dataframe.Term) bool { return key.Any(unnamed) })
	b = c.ready(b, mustCut, node.Calls...)
	clause, err := c.overClause(node.Window, b.columns)
	if err != nil {
		return block{}, err
	}
	inputs := slices.Clip(b.columns)
	b.columns, b.windowed = inputs, true
	for _, call := range node.Calls {
		value, err := c.call(call, inputs, clause)
		if err != nil {
			return block{}, err
		}
		if c.hidesWindowNames(call) {
			value.SQL = atom("IFNULL(%s, %s)", value.Text, c.Literal(nil, call.Type).Text)
		}
		value.volatile = true // so that a later step names it
		b.columns = append(b.columns, value)
	}
	return b, nil
}

// hidesWindowNames reports whether a window's value must be an expression. Flink gives the bare values of all windows
// the same names, and fails if one feeds another. A stream's row_number() is a ranking, which Flink knows only bare.
func (c *compiler) hidesWindowNames(call *dataframe.Term) bool {
	flink, ok := c.dialect.(*Flink)
	return ok && c.windows > 1 && (!flink.Streaming || call.Function.Name != "row_number")
}

func (c *compiler) overClause(w *dataframe.Window, inputs []column) (string, error) {
	var parts, order []string
	keys, err := c.outputs(w.Partition, inputs)
	if err != nil {
		return "", err
	}
	if len(keys) > 0 {
		parts = append(parts, "PARTITION BY "+commas(keys, func(i int, key column) string {
			by, _ := c.groupKey(key, w.Partition[i].Type)
			return by
		}))
	}
	for _, key := range w.Order {
		order = append(order, c.orderItems(inputs[key.Term.Column].SQL, key)...)
	}
	if order != nil {
		parts = append(parts, "ORDER BY "+strings.Join(order, ", "))
	}
	if order != nil && w.Span != nil {
		parts = append(parts, c.span(*w.Span))
	}
	return " OVER (" + strings.Join(parts, " ") + ")", nil
}

func (c *compiler) span(s dataframe.Span) string {
	bound := func(at int64, isStart bool) string {
		distance, side := at, " FOLLOWING"
		if at <= 0 {
			distance, side = -at, " PRECEDING"
		}
		switch {
		case distance == dataframe.Unbounded:
			return "UNBOUNDED" + side
		case distance == 0 && (!isStart || s.To != 0): // a stream takes only a start that precedes
			return "CURRENT ROW"
		case s.Timed:
			return c.duration(distance) + side
		}
		return fmt.Sprint(distance, side)
	}
	unit := "ROWS"
	if s.Range {
		unit = "RANGE"
	}
	return unit + " BETWEEN " + bound(s.From, true) + " AND " + bound(s.To, false)
}

func (c *compiler) duration(millis int64) string {
	return c.Literal(dataframe.IntervalValue{Millis: millis}, dataframe.DayInterval.Type()).Text
}

// timeWindow calls one of Flink's window functions, which only a stream needs.
func (c *compiler) timeWindow(f *dataframe.Frame, b block, node dataframe.TimeWindow) block {
	b = c.named(b)
	table := "TABLE " + b.from
	if len(node.Partition) > 0 {
		table += " PARTITION BY (" + commas(node.Partition, func(_ int, key *dataframe.Term) string { return b.columns[key.Column].Text }) + ")"
	}
	lengths := c.duration(node.Size)
	if node.Step > 0 {
		lengths = c.duration(node.Step) + ", " + lengths
	}
	b.from, b.fromColumns = fmt.Sprintf("TABLE(%s(%s, DESCRIPTOR(%s), %s))", node.Kind, table, b.columns[node.On.Column].Text, lengths), nil
	b.columns = slices.Concat(b.columns, tableBlock("", quoteNames(f.Schema[len(b.columns):].Names())).columns)
	return b
}

func (d *Flink) lower(root *dataframe.Frame) (*dataframe.Frame, error) {
	return dataframe.Lower(root, d.Streaming)
}

func (*DuckDB) lower(root *dataframe.Frame) (*dataframe.Frame, error) {
	return dataframe.Lower(root, false)
}
