package sqlgen

import (
	"fmt"
	"slices"
	"strings"
)

// maxWeight is the heaviest column that later steps may build on. Flink's planner merges all steps into one expression,
// and a check repeats its operand, so a chain of steps would otherwise take exponential time to plan.
const maxWeight = 20_000

// copies counts how often a call's text has an argument that hides anything. Equal arguments count once.
func copies(args []column, i int, text string) int {
	if args[i].behind == 0 || slices.ContainsFunc(args[:i], func(earlier column) bool { return earlier.Text == args[i].Text }) {
		return 0
	}
	return max(1, strings.Count(text, args[i].Text))
}

// fence passes the heavy columns through a table function, which the planner cannot see into, and so lightens them.
func (*Flink) fence(table block) lines {
	var items, heavy, held []string
	for i := range table.columns {
		c := &table.columns[i]
		if c.weight() <= maxWeight {
			items = append(items, "t."+c.Text)
			continue
		}
		c.behind = 0
		items, heavy, held = append(items, "held."+c.Text), append(heavy, "t."+c.Text), append(held, c.Text)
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
		table.columns[i].behind = 0
	}
	return nil
}
