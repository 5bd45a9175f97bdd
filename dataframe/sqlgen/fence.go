package sqlgen

import (
	"fmt"
	"strings"
)

// Flink's planner merges all steps into one expression for each column. A check repeats its operand,
// so a long chain of steps would take exponential time to plan. A fence ends the merging.

const deepLayers = 10

// weight is the size of the column's merged expression.
func (c column) weight() int { return len(c.Text) + c.Behind }

// isHeavy reports whether later steps should no longer build on the column's expression.
// The large but shallow conversions of a reader are not, as a fence costs time on each row.
func (c column) isHeavy() bool {
	const deepWeight, anyWeight = 1500, 30_000
	return c.layers >= deepLayers && c.weight() > deepWeight || c.weight() > anyWeight
}

// buildOn accounts for what a call's arguments bring with them, at each place where its text has them.
func (c *column) buildOn(args []column) {
	counted := map[string]bool{}
	for _, arg := range args {
		if c.layers = max(c.layers, arg.layers+1); arg.Behind > 0 && !counted[arg.Text] {
			counted[arg.Text] = true
			c.Behind = min(c.Behind+max(1, strings.Count(c.Text, arg.Text))*arg.Behind, maxTermText)
		}
	}
}

// fence passes the heavy columns through a table function, which the planner cannot see into, and so lightens them.
func (*Flink) fence(table block) lines {
	var items, heavy, held []string
	for i, name := range table.fromColumns {
		if i >= len(table.columns) || !table.columns[i].isHeavy() {
			items = append(items, "t."+name)
			continue
		}
		table.columns[i].Behind, table.columns[i].layers = 0, 0
		items, heavy, held = append(items, "held."+name), append(heavy, "t."+name), append(held, name)
	}
	if heavy == nil {
		return nil
	}
	return lines{
		"SELECT " + strings.Join(items, ", "),
		fmt.Sprintf("FROM %s AS t CROSS JOIN UNNEST(ARRAY[ROW(%s)]) AS held(%s)", table.from, strings.Join(heavy, ", "), strings.Join(held, ", ")),
	}
}

// fence only lightens the columns, as DuckDB keeps steps apart by itself.
func (*DuckDB) fence(table block) lines {
	for i := range table.columns {
		table.columns[i].Behind, table.columns[i].layers = 0, 0
	}
	return nil
}
