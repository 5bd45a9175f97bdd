package dataframe

import "slices"

// Limits past which a plan is refused, since no engine would finish planning it.
const (
	MaxColumns = 4000
	MaxSteps   = 2000
	// MaxPlanSize counts a step once for each way that leads to it, as Flink's planner does.
	MaxPlanSize = 10_000
)

// Frame is an immutable, typed plan: one node and what is known about its rows.
type Frame struct {
	Node   Node
	Inputs []*Frame
	Schema Schema
	Step   Step
	Traits
	depth, size int
}

// Traits are inherited from a frame's inputs, unless its node changes them.
type Traits struct {
	// Endless means that some source never ends.
	Endless bool
	// UpdatedBy is the first step that, in streaming mode, revises rows it has emitted.
	UpdatedBy *Step
	// Order is set if the rows are sorted.
	Order *Ordering
}

// Node is one relational operation on a frame's inputs. Its terms refer to their columns by position.
type Node any

type (
	// Project computes one term for each output column.
	Project struct{ Terms []*Term }
	// Filter keeps the rows for which the condition is true.
	Filter struct{ Condition *Term }
	// Aggregate outputs its keys, then its aggregates, once for each group.
	Aggregate struct{ Keys, Aggregates []*Term }
	// Sort orders the rows. The order survives later steps that keep rows apart.
	Sort struct{ Keys []SortKey }
	// OrderColumns appends the keys that its input is sorted by.
	OrderColumns struct{}
	// Limit skips some rows and keeps the next, or all others if Count is AllRows.
	Limit struct{ Offset, Count int64 }
	// Repeat gives each row some number of times, and appends the copy's position, from 1.
	Repeat struct{ Count *Term }
	// Records is rows held in memory, each value fitted to its column.
	Records struct{ Rows [][]Value }
)

// SortKey is one key of an order.
type SortKey struct {
	Term                   *Term
	Descending, NullsFirst bool
}

// NewFrame puts a node on top of its inputs.
func NewFrame(step Step, node Node, schema Schema, inputs ...*Frame) (*Frame, error) {
	f := &Frame{Node: node, Inputs: inputs, Schema: schema, Step: step, size: 1}
	for _, input := range inputs {
		f.depth, f.size = max(f.depth, input.depth+1), f.size+input.size
		f.Endless = f.Endless || input.Endless
		if f.UpdatedBy == nil {
			f.UpdatedBy = input.UpdatedBy
		}
	}
	f.Order = orderOf(f)
	switch {
	case len(schema) == 0:
		return nil, ValueErrorf("%s() would leave no columns", step.Name)
	case len(schema) > MaxColumns:
		return nil, ValueErrorf("a frame can have at most %d columns, not %d", MaxColumns, len(schema))
	case f.depth > MaxSteps:
		return nil, ValueErrorf("a frame can be at most %d steps long; write a part of it to files and read that", MaxSteps)
	case f.size > MaxPlanSize:
		return nil, ValueErrorf("a frame can have at most %d steps, counting those of a reused frame at each use; "+
			"write a part of it to files and read that", MaxPlanSize)
	}
	return f, schema.Check()
}

// markUpdating records that this new frame's own step revises its rows.
func (f *Frame) markUpdating() {
	if f.UpdatedBy == nil {
		f.UpdatedBy = &f.Step
	}
}

// Walk lists the frames and everything they read, each once, inputs first.
func Walk(roots ...*Frame) []*Frame {
	var order []*Frame
	seen := map[*Frame]bool{}
	var visit func(*Frame)
	visit = func(f *Frame) {
		if seen[f] {
			return
		}
		seen[f] = true
		for _, input := range f.Inputs {
			visit(input)
		}
		order = append(order, f)
	}
	for _, root := range roots {
		visit(root)
	}
	return order
}

// Rewrite passes every frame under the roots through rule, inputs first, and returns the new roots.
// A rule returns its argument, or a frame with the same columns. What was shared stays shared.
func Rewrite(roots []*Frame, rule func(*Frame) (*Frame, error)) ([]*Frame, error) {
	rewritten := map[*Frame]*Frame{}
	replace := func(frames []*Frame) []*Frame {
		replaced := make([]*Frame, len(frames))
		for i, f := range frames {
			replaced[i] = rewritten[f]
		}
		return replaced
	}
	for _, original := range Walk(roots...) {
		f := original
		if inputs := replace(f.Inputs); !slices.Equal(inputs, f.Inputs) {
			moved := *f
			moved.Inputs = inputs
			f = &moved
		}
		var err error
		if rewritten[original], err = rule(f); err != nil {
			return nil, err
		}
	}
	return replace(roots), nil
}
