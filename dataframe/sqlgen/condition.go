package sqlgen

import (
	"slices"
	"strings"

	"pfrun/dataframe"
)

// Flink's planner mirrors an inequality that a condition repeats, a > b into b < a and back, until the
// condition stays the same. It never does if an AND or OR pairs that inequality with another, so planning
// never ends. Merging steps and unfolding a CASE make such pairs too. The planner mirrors nothing inside
// a comparison, so each part of a condition that could hold a pair and a repeat is written inside one.

// inequalities counts those in a text. A string constant may add to the count, which does no harm.
func inequalities(text string) int {
	count := 2 * strings.Count(text, " BETWEEN ")
	for _, operator := range []string{" < ", " <= ", " > ", " >= "} {
		count += strings.Count(text, operator)
	}
	return count
}

// bringsInequalities reports whether a step that reads the column by name gets some when the two are merged.
func (c column) bringsInequalities() bool {
	return c.hidesInequalities || c.layers > 0 && inequalities(c.Text) > 0
}

// condition spells the term of a WHERE, HAVING or ON. What a join matches by is left for the planner to find.
func (c *compiler) condition(t *dataframe.Term, inputs []column, joins bool) (dataframe.SQL, error) {
	if calls(t, "and") {
		parts := make([]string, len(t.Args))
		for i, arg := range t.Args {
			part, err := c.condition(arg, inputs, joins)
			if err != nil {
				return part, err
			}
			parts[i] = part.AtLeast(dataframe.AndLevel)
		}
		return dataframe.SQL{Text: strings.Join(parts, " AND "), Precedence: dataframe.AndLevel}, nil
	}
	part, err := c.term(t, inputs)
	count := inequalities(part.Text)
	c.inequalities += count
	mayLoop := part.hidesInequalities || count >= 2 && c.inequalities > 2
	if mayLoop && (!joins || calls(t, "or", "not", "case", "lt", "le", "gt", "ge")) {
		return c.opaque(part.SQL), err
	}
	return part.SQL, err
}

func calls(t *dataframe.Term, names ...string) bool {
	return t.Kind == dataframe.CallTerm && slices.Contains(names, t.Function.Name)
}

// opaque uses IF, as the planner would unfold a CASE.
func (*Flink) opaque(condition dataframe.SQL) dataframe.SQL {
	return dataframe.SQL{Text: "IF((" + condition.Text + ") IS TRUE, 1, 0) = 1", Precedence: dataframe.CompareLevel}
}

func (*DuckDB) opaque(condition dataframe.SQL) dataframe.SQL { return condition }
