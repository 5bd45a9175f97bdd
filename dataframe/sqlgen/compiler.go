// Package sqlgen turns plans into SQL: one compiler, and a thin dialect for each engine.
package sqlgen

import (
	"errors"
	"fmt"
	"strings"

	"pfrun/dataframe"
)

// dialect is all that differs between the engines.
type dialect interface {
	dataframe.Dialect
	// spelling is nil for an overload that the engine cannot run.
	spelling(overload *dataframe.Overload) dataframe.Spelling
	// columnName returns an identifier for an output column.
	columnName(name string) string
	// constantColumn gives a constant its exact type, for where it stands alone.
	constantColumn(constant dataframe.SQL, t dataframe.Type) dataframe.SQL
	// source spells a frame that has no inputs.
	source(f *dataframe.Frame) (block, error)
	// lower rewrites a plan for the session's mode.
	lower(root *dataframe.Frame) (*dataframe.Frame, error)
	// repeat makes a block over a table give each row count times, and returns the copy's position.
	repeat(b *block, count dataframe.SQL) column
	// fence returns a query that hands a table's columns on, out of a planner's reach, or nil if none need it.
	fence(table block) lines
	// opaque keeps a planner from rewriting a condition, where that might never end.
	opaque(condition dataframe.SQL) dataframe.SQL
	// count spells the rows of a range.
	count(node dataframe.Range) block
	// groupKey returns the expression to group or partition by, and how to get the key back from it.
	groupKey(key column, t dataframe.Type) (by string, value column)
	// sortKeys returns the expressions that put a key of that type in pf's order.
	sortKeys(key dataframe.SQL, t dataframe.Type) []string
}

// UnsupportedError names the part of a plan that a dialect cannot spell.
type UnsupportedError struct {
	Step dataframe.Step
	What string
}

func (e *UnsupportedError) Error() string { return fmt.Sprintf("%s in %s", e.What, e.Step) }

// Unwrap makes the error a dataframe.ErrUnsupported.
func (e *UnsupportedError) Unwrap() error { return dataframe.ErrUnsupported }

// compiler writes one query. Steps share a SELECT while they fit its clause order; each cut makes a CTE.
type compiler struct {
	dialect
	ctes    []string
	readers map[*dataframe.Frame]int
	shared  map[*dataframe.Frame]block
	// windows counts the plan's Over steps.
	windows int
	// inequalities counts those in the conditions written so far.
	inequalities int
}

// compile returns the query for a frame.
func compile(d dialect, root *dataframe.Frame) (string, error) {
	root, err := d.lower(root)
	if err != nil {
		return "", err
	}
	c := &compiler{dialect: d, readers: map[*dataframe.Frame]int{}, shared: map[*dataframe.Frame]block{}}
	for _, f := range dataframe.Walk(root) {
		if _, ok := f.Node.(dataframe.Over); ok {
			c.windows++
		}
		for _, input := range f.Inputs {
			c.readers[input]++
		}
	}
	if text, ok := root.Node.(dataframe.SQLQuery); ok {
		return c.wholeText(root, text)
	}
	b, err := c.frame(root)
	if err != nil {
		return "", err
	}
	query, _ := c.render(b, true)
	if len(c.ctes) == 0 {
		return query.String(""), nil
	}
	return "WITH " + strings.Join(c.ctes, ",\n") + "\n" + query.String(""), nil
}

// frame compiles a frame, only once if several steps read it.
func (c *compiler) frame(f *dataframe.Frame) (block, error) {
	if b, ok := c.shared[f]; ok {
		return b, nil
	}
	inputs, err := c.inputs(f)
	if err != nil {
		return block{}, err
	}
	b, err := c.node(f, inputs)
	if err != nil {
		return block{}, blame(f.Step, err)
	}
	b.names = f.Schema.Names()
	// A source whose columns are computed reads better under a name.
	if c.readers[f] > 1 || c.readers[f] == 1 && len(inputs) == 0 {
		b = c.table(b)
		c.shared[f] = b
	}
	return b, nil
}

func (c *compiler) inputs(f *dataframe.Frame) ([]block, error) {
	inputs := make([]block, len(f.Inputs))
	for i, input := range f.Inputs {
		var err error
		if inputs[i], err = c.frame(input); err != nil {
			return nil, err
		}
	}
	return inputs, checkOrderKept(f)
}

// blame ties an error to the step that caused it.
func blame(step dataframe.Step, err error) error {
	if unsupported, ok := errors.AsType[*UnsupportedError](err); ok {
		return &UnsupportedError{Step: step, What: unsupported.What}
	}
	if mistake, ok := errors.AsType[*dataframe.Error](err); ok && mistake.Position.Line == 0 {
		return &dataframe.Error{Kind: mistake.Kind, Message: err.Error(), Position: step.Position}
	}
	return err
}

func (c *compiler) node(f *dataframe.Frame, inputs []block) (block, error) {
	if text, ok := f.Node.(dataframe.SQLQuery); ok {
		return c.sqlQuery(f, text, inputs)
	}
	if numbers, ok := f.Node.(dataframe.Range); ok {
		return c.count(numbers), nil
	}
	if len(inputs) == 0 {
		return c.source(f)
	}
	switch node := f.Node.(type) {
	case dataframe.Project:
		return c.project(inputs[0], node)
	case dataframe.Filter:
		return c.filter(inputs[0], node)
	case dataframe.SQLFilter:
		return c.sqlFilter(inputs[0], node)
	case dataframe.Aggregate:
		return c.aggregate(inputs[0], node)
	case dataframe.Sort:
		return c.sort(inputs[0], node)
	case dataframe.Limit:
		return c.limit(inputs[0], node), nil
	case dataframe.OrderColumns:
		return c.orderColumns(inputs[0]), nil
	case dataframe.Over:
		return c.over(inputs[0], node)
	case dataframe.Repeat:
		return c.repeatRows(f, inputs[0], node)
	case dataframe.Lateral:
		return c.lateral(f, inputs[0], node)
	case dataframe.TimeWindow:
		return c.timeWindow(f, inputs[0], node), nil
	case dataframe.Join:
		return c.join(inputs[0], inputs[1], node, nil)
	case dataframe.AsOfJoin:
		return c.join(inputs[0], inputs[1], node.Join, node.LeftTime)
	case dataframe.SetOperation:
		return c.setOperation(f, inputs, node), nil
	}
	return block{}, &UnsupportedError{What: "this step"}
}
