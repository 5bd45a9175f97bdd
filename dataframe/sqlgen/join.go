package sqlgen

import (
	"slices"
	"strings"

	"pfrun/dataframe"
)

// aliased returns a table's block under an alias, through which its columns are then named.
func (c *compiler) aliased(b block, alias string) block {
	if b = c.ready(b, b.order != nil); b.order == nil {
		b = c.table(b)
	}
	b.columns, b.order = slices.Clone(b.columns), slices.Clone(b.order)
	for i := range b.columns {
		b.columns[i].Text = alias + "." + b.columns[i].Text
	}
	for i := range b.order {
		b.order[i].Text = alias + "." + b.order[i].Text
	}
	return b
}

// join keeps the order of the left rows. Given a left time, it reads the right as of then.
func (c *compiler) join(left, right block, node dataframe.Join, asOf *dataframe.Term) (block, error) {
	left, right = c.aliased(left, "l"), c.aliased(unordered(right), "r")
	both := slices.Concat(left.columns, right.columns)
	b := block{from: left.from + " AS l", order: left.order}
	var err error
	if b.columns, err = c.outputs(node.Outputs, both); err != nil {
		return b, err
	}
	if asOf != nil {
		if err := c.needFlink(); err != nil {
			return b, &UnsupportedError{What: "a look-up"}
		}
		right.from += " FOR SYSTEM_TIME AS OF " + both[asOf.Column].Text
	}
	if node.Condition == nil {
		b.from += " CROSS JOIN " + right.from + " AS r"
		return b, nil
	}
	condition, err := c.condition(node.Condition, both, true)
	b.from += " " + strings.ToUpper(string(node.How)) + " JOIN " + right.from + " AS r ON " + condition.Text
	return b, err
}

// unordered forgets a block's order, unless that decides which rows it has.
func unordered(b block) block {
	if !b.limited {
		b.order = nil
	}
	return b
}

func (c *compiler) setOperation(f *dataframe.Frame, inputs []block, node dataframe.SetOperation) block {
	var query lines
	var identifiers []string
	for i, input := range inputs {
		if input = unordered(input); input.limited {
			input = c.cut(input)
		}
		input.names = f.Schema.Names()
		if i > 0 {
			query = append(query, string(node.Operator))
		}
		var side lines
		side, identifiers = c.render(input, false)
		query = append(query, side...)
	}
	b := tableBlock(c.define(query), identifiers)
	for i := range b.columns {
		b.columns[i].hidesInequalities = slices.ContainsFunc(inputs, func(input block) bool { return input.columns[i].bringsInequalities() })
	}
	return b
}
