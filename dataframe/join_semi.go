package dataframe

import "slices"

// lower spells a semi or anti join as a join with the distinct keys that have a match.
// EXISTS would be shorter, but Flink cannot plan it over in-memory rows or an explode().
func (node Join) lower(f *Frame, streaming bool) (*Frame, error) {
	if !node.How.Filters() {
		return f, nil
	}
	p := pair(f.Step, f.Inputs[0], f.Inputs[1])
	matches, conditions := p.matchingKeys(conjuncts(node.Condition), streaming)
	found := matches.define(Constant(true, Bool.Type())).shifted(0, len(p.Schema))
	join := Join{How: InnerJoin, Condition: p.call("and", conditions...), Outputs: node.Outputs}
	if node.How == SemiJoin {
		p.add(join, f.Schema, matches)
		return p.done()
	}
	join.How, join.Outputs = LeftJoin, append(slices.Clip(node.Outputs), found)
	p.add(join, p.withHidden(f.Schema, found.Type), matches)
	p.filter(p.call("is_null", p.last()))
	p.narrow(f.Schema)
	return p.done()
}

// matchingKeys returns rows of which at most one meets the returned conditions for a left row, and one if any right row matches it.
func (p *pairing) matchingKeys(conditions []*Term, streaming bool) (*builder, []*Term) {
	width := len(p.left.Schema)
	matches := build(p.step, p.right)
	var keys, kept []*Term
	for _, condition := range conditions {
		switch left, right := p.equality(condition); {
		case left != nil:
			kept = append(kept, p.call("eq", left, &Term{Kind: ColumnTerm, Type: right.Type, Column: width + len(keys)}))
			keys = append(keys, right.shifted(width, -width))
		case p.onlyFrom(false, condition):
			matches.filter(condition.shifted(width, -width))
		case p.uses(false, condition):
			return p.matchingValues(conditions, streaming)
		default:
			kept = append(kept, condition)
		}
	}
	if keys == nil {
		keys, kept = []*Term{Constant(true, Bool.Type())}, append(kept, Constant(true, Bool.Type()))
	}
	matches.distinct(keys, streaming)
	return matches, kept
}

// matchingValues is matchingKeys for any condition: it tries each combination of the left values that the condition uses.
func (p *pairing) matchingValues(conditions []*Term, streaming bool) (*builder, []*Term) {
	width := len(p.left.Schema)
	values := collectParts(conditions, func(t *Term) bool { return p.onlyFrom(true, t) })
	matches := build(p.step, p.left)
	if matches.distinct(values, streaming); matches.err != nil {
		return matches, conditions
	}
	columns := matches.Schema.Columns()
	condition := p.call("and", conditions...).replace(func(t *Term) *Term {
		if i := slices.IndexFunc(values, t.equal); i >= 0 {
			return columns[i]
		}
		if t.Kind == ColumnTerm {
			return t.shifted(width, len(values)-width)
		}
		return nil
	})
	matches.add(Join{How: InnerJoin, Condition: condition, Outputs: columns}, matches.Schema.Plain(), build(p.step, p.right))
	matches.distinct(columns, streaming)
	same := make([]*Term, len(values))
	for i, value := range values {
		const sameOrBothNull = "{0} IS NOT DISTINCT FROM {1}"
		same[i] = spelt("join", Bool.Type(), sameOrBothNull, sameOrBothNull, p.keep(groupKey(value, "a value")), columns[i].shifted(0, width))
	}
	return matches, same
}

// distinct leaves just these values, each combination once.
func (b *builder) distinct(values []*Term, streaming bool) {
	if b.Order != nil {
		b.add(Sort{}, b.Schema)
	}
	schema := b.withHidden(nil, typesOf(values)...)
	for i, value := range values {
		schema[i].Role = b.Schema.fieldOf(value).Role
	}
	b.project(mapSlice(values, func(value *Term) *Term {
		if b.Schema.fieldOf(value).EventTime {
			return plainTime(value)
		}
		return b.keep(groupKey(value, "a value that the join uses"))
	}), schema)
	node := TopN{Partition: schema.Columns(), Keep: KeepAny, Count: 1}
	if b.add(node, schema); b.err == nil {
		b.take(lowerTopN(b.Frame, node, streaming))
	}
}
