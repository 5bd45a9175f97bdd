package sqlgen

import (
	"fmt"
	"slices"
	"strings"

	"pfrun/dataframe"
)

// block is a SELECT that later steps may still add to. Its slices are replaced, never changed.
type block struct {
	from string
	// fromColumns are the identifiers that "*" would select, or nil if they are not known.
	fromColumns []string

	columns []column
	names   []string

	where, having []dataframe.SQL
	grouped       bool
	groupBy       []string
	// order is remembered through later steps, and written only where it matters.
	order   []sortKey
	limited bool
	limit   dataframe.Limit
	// windowed columns see all rows that pass WHERE, so nothing more can join it.
	windowed bool
}

// column is an expression over a block's FROM clause.
type column struct {
	dataframe.SQL
	// volatile text must not be repeated, as each copy could give another value.
	volatile bool
	// layers counts the calls, one inside the next, that it takes to compute the column from a table that cannot be merged.
	layers int
	// hidesInequalities marks text that names a column which an earlier step computes with some.
	hidesInequalities bool
}

type sortKey struct {
	column
	dataframe.SortKey
}

// tableBlock selects all of a named table.
func tableBlock(name string, identifiers []string) block {
	b := block{from: name, fromColumns: identifiers, columns: make([]column, len(identifiers))}
	for i, identifier := range identifiers {
		b.columns[i].SQL = dataframe.SQL{Text: identifier, Precedence: dataframe.Atom}
	}
	return b
}

// selectsAll reports whether the block's columns are exactly those of its FROM clause.
func (b block) selectsAll() bool {
	return slices.EqualFunc(b.columns, b.fromColumns, func(c column, identifier string) bool { return c.Text == identifier })
}

func (b block) columnIndex(text string) int {
	return slices.IndexFunc(b.columns, func(c column) bool { return c.Text == text })
}

// table returns a block whose FROM clause alone gives its rows.
func (c *compiler) table(b block) block {
	if b.selectsAll() && b.where == nil && !b.grouped && !b.limited {
		return b
	}
	return c.cut(b)
}

// named is table, with each column, and each key of the order, under its own name in that table.
func (c *compiler) named(b block) block {
	if b.order != nil || !slices.EqualFunc(b.names, b.fromColumns, func(name, identifier string) bool { return c.columnName(name) == identifier }) {
		return c.cut(b)
	}
	return c.table(b)
}

// define adds a CTE, and returns its name.
func (c *compiler) define(query lines) string {
	name := fmt.Sprintf("pf_step_%d", len(c.ctes)+1)
	c.ctes = append(c.ctes, name+" AS (\n"+query.String("  ")+"\n)")
	return name
}

// cut makes the block a CTE, and returns a block that selects from it, still in order.
func (c *compiler) cut(b block) block {
	visible := len(b.columns)
	carried := make([]int, len(b.order))
	for i, key := range b.order {
		if carried[i] = b.columnIndex(key.Text); carried[i] < 0 {
			carried[i] = len(b.columns)
			b.columns = append(slices.Clip(b.columns), key.column)
			b.names = append(slices.Clip(b.names), unusedName("__pf_order", b.names))
		}
	}
	query, identifiers := c.render(b, b.limited)
	outer := tableBlock(c.define(query), identifiers)
	for i := range outer.columns {
		outer.columns[i].ComparesFloats = b.columns[i].ComparesFloats
		outer.columns[i].hidesInequalities = b.columns[i].bringsInequalities()
		if outer.columns[i].layers = b.columns[i].layers; b.columns[i].layers > 0 {
			outer.columns[i].Behind = b.columns[i].weight()
		}
	}
	for i, key := range b.order {
		outer.order = append(outer.order, sortKey{outer.columns[carried[i]], key.SortKey})
	}
	outer.columns, outer.names = outer.columns[:visible], b.names[:visible]
	return outer
}

func unusedName(stem string, taken []string) string {
	name := stem
	for n := 2; slices.Contains(taken, name); n++ {
		name = fmt.Sprintf("%s_%d", stem, n)
	}
	return name
}

// lines is a query's text. It is indented line by line, as a string constant may itself hold line breaks.
type lines []string

func (l lines) String(indent string) string { return indent + strings.Join(l, "\n"+indent) }

// render writes a block, and returns its output identifiers.
func (c *compiler) render(b block, ordered bool) (lines, []string) {
	identifiers := make([]string, len(b.columns))
	for i := range identifiers {
		identifiers[i] = c.columnName(b.names[i])
	}
	if ordered && b.orderIsAmbiguous(identifiers) {
		inner := b
		inner.limited = false
		outer := c.cut(inner)
		outer.limited, outer.limit = b.limited, b.limit
		return c.render(outer, ordered)
	}
	query := append(b.selectClause(identifiers), "FROM "+b.from)
	query = appendConditions(query, "WHERE ", b.where)
	if len(b.groupBy) > 0 {
		query = append(query, "GROUP BY "+strings.Join(b.groupBy, ", "))
	}
	query = appendConditions(query, "HAVING ", b.having)
	if ordered && len(b.order) > 0 {
		query = append(query, "ORDER BY "+c.orderClause(b, identifiers))
	}
	if b.limited && b.limit.Count != dataframe.AllRows {
		query = append(query, fmt.Sprintf("LIMIT %d", b.limit.Count))
	}
	if b.limited && b.limit.Offset > 0 {
		query = append(query, fmt.Sprintf("OFFSET %d ROWS", b.limit.Offset))
	}
	return query, identifiers
}

func (b block) selectClause(identifiers []string) lines {
	if !b.grouped && b.selectsAll() && slices.Equal(identifiers, b.fromColumns) {
		return lines{"SELECT *"}
	}
	items, width := make([]string, len(b.columns)), 0
	for i, c := range b.columns {
		if items[i] = c.Text; c.Text != identifiers[i] {
			items[i] += " AS " + identifiers[i]
		}
		width += len(items[i]) + len(", ")
	}
	const lineWidth = 100
	if width <= lineWidth {
		return lines{"SELECT " + strings.Join(items, ", ")}
	}
	clause := lines{"SELECT"}
	for _, item := range items[:len(items)-1] {
		clause = append(clause, "  "+item+",")
	}
	return append(clause, "  "+items[len(items)-1])
}

func appendConditions(query lines, keyword string, conditions []dataframe.SQL) lines {
	for i, condition := range conditions {
		switch {
		case len(conditions) == 1:
			query = append(query, keyword+condition.Text)
		case i == 0:
			query = append(query, keyword+condition.AtLeast(dataframe.AndLevel))
		default:
			query = append(query, "  AND "+condition.AtLeast(dataframe.AndLevel))
		}
	}
	return query
}

// orderIsAmbiguous reports whether a key that is not an output may mention
// a name that an output redefines: in ORDER BY, the output would win.
func (b block) orderIsAmbiguous(identifiers []string) bool {
	for _, key := range b.order {
		if b.columnIndex(key.Text) >= 0 {
			continue
		}
		for i, identifier := range identifiers {
			if b.columns[i].Text != identifier && strings.Contains(key.Text, identifier) {
				return true
			}
		}
	}
	return false
}

func (c *compiler) orderClause(b block, identifiers []string) string {
	var items []string
	for _, key := range b.order {
		sql := key.SQL
		if i := b.columnIndex(key.Text); i >= 0 {
			sql = dataframe.SQL{Text: identifiers[i], Precedence: dataframe.Atom}
		}
		if _, isFlink := c.dialect.(*Flink); isFlink && b.limited && key.Term.Type.Is(dataframe.String) {
			// Under a LIMIT, Flink compares in UTF-16 order unless it has only the UTF-8 bytes, as after CONCAT.
			sql = atom("CONCAT(%s, '')", sql.Text)
		}
		items = append(items, c.orderItems(sql, key.SortKey)...)
	}
	return strings.Join(items, ", ")
}

// orderItems spells one key of an ORDER BY. The engines' defaults for NULL differ, so it is always placed.
func (c *compiler) orderItems(sql dataframe.SQL, key dataframe.SortKey) []string {
	suffix := " NULLS LAST"
	if key.NullsFirst {
		suffix = " NULLS FIRST"
	}
	if key.Descending {
		suffix = " DESC" + suffix
	}
	items := c.sortKeys(sql, key.Term.Type)
	for i := range items {
		items[i] += suffix
	}
	return items
}
