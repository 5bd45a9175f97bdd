package sqlgen

import (
	"slices"

	"pfrun/dataframe"
)

// maxInlined is the longest column that is written into a later step's expression instead of being named.
const maxInlined = 300

// ready returns the block, cut if the terms cannot be written into it. A step passes mustCut when its
// clause would come too early. This is the one place that decides where a SELECT ends.
func (c *compiler) ready(b block, mustCut bool, terms ...*dataframe.Term) block {
	uses := func(test func(column) bool) bool {
		return slices.ContainsFunc(terms, func(t *dataframe.Term) bool {
			return t.Any(func(part *dataframe.Term) bool {
				return part.Kind == dataframe.ColumnTerm && test(b.columns[part.Column])
			})
		})
	}
	switch {
	case uses(column.isHeavy):
		b = c.cut(b)
		if fenced := c.fence(b); fenced != nil {
			b.from = c.define(fenced)
		}
	case mustCut || uses(func(input column) bool { return input.volatile || len(input.Text) > maxInlined }):
		return c.cut(b)
	}
	return b
}

func (c *compiler) project(b block, node dataframe.Project) (block, error) {
	// A column that is only handed on, once, can stay where it is.
	var computed []*dataframe.Term
	handedOn := make([]bool, len(b.columns))
	for _, term := range node.Terms {
		if term.Kind != dataframe.ColumnTerm || handedOn[term.Column] {
			computed = append(computed, term)
		} else {
			handedOn[term.Column] = true
		}
	}
	// Without its aggregates, a SELECT with no GROUP BY would no longer give one row.
	oneRow := b.grouped && len(b.groupBy) == 0
	b = c.ready(b, oneRow || len(computed) > 0 && (b.limited || b.isWide()), computed...)
	columns, err := c.outputs(node.Terms, b.columns)
	b.columns = columns
	return b, err
}

// isWide spots a SELECT list to which no more calls should be added, as Flink reads all of it again for each call.
func (b block) isWide() bool {
	const widest = 50_000
	width := 0
	for _, c := range b.columns {
		width += len(c.Text)
	}
	return width > widest
}

func (c *compiler) filter(b block, node dataframe.Filter) (block, error) {
	b = c.ready(b, b.limited || b.windowed, node.Condition)
	condition, err := c.condition(node.Condition, b.columns, false)
	if b.grouped {
		b.having = append(slices.Clip(b.having), condition)
	} else {
		b.where = append(slices.Clip(b.where), condition)
	}
	return b, err
}

func (c *compiler) aggregate(b block, node dataframe.Aggregate) (block, error) {
	terms := slices.Concat(node.Keys, node.Aggregates)
	if !b.limited {
		b.order = nil
	}
	b = c.ready(b, b.grouped || b.limited || b.windowed, terms...)
	columns, err := c.outputs(terms, b.columns)
	if err != nil {
		return block{}, err
	}
	b.columns, b.grouped, b.order = columns, true, nil
	for i, key := range node.Keys {
		var by string
		by, columns[i] = c.groupKey(columns[i], key.Type)
		b.groupBy = append(b.groupBy, by)
	}
	return b, nil
}

func (c *compiler) sort(b block, node dataframe.Sort) (block, error) {
	var computed []*dataframe.Term
	for _, key := range node.Keys {
		if key.Term.Kind != dataframe.ColumnTerm || b.columns[key.Term.Column].volatile {
			computed = append(computed, key.Term)
		}
	}
	b = c.ready(b, b.limited, computed...)
	b.order = nil
	for _, key := range node.Keys {
		spelt, err := c.term(key.Term, b.columns)
		if err != nil {
			return block{}, err
		}
		b.order = append(b.order, sortKey{spelt, key})
	}
	return b, nil
}

func (c *compiler) limit(b block, node dataframe.Limit) block {
	b = c.ready(b, b.limited)
	b.limited, b.limit = true, node
	return b
}

func (c *compiler) orderColumns(b block) block {
	b = c.ready(b, slices.ContainsFunc(b.order, func(key sortKey) bool { return key.volatile }))
	b.columns = slices.Clip(b.columns)
	for _, key := range b.order {
		b.columns = append(b.columns, key.column)
	}
	return b
}
