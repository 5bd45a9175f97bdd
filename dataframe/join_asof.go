package dataframe

import (
	"cmp"
	"slices"
)

// AsOfJoin pairs each left row with the version of its key that was current on the right at the left row's time.
type AsOfJoin struct {
	Join
	// LeftKeys are terms over the left input. RightKeys and the times are columns of their own inputs.
	LeftKeys, RightKeys []*Term
	// RightTime is nil for a look-up, which asks the right table as each row arrives.
	LeftTime, RightTime *Term
}

// AsOf is what join_asof() was told. RightOn may be nil.
type AsOf struct {
	How         string
	On, RightOn *Expr
	Keys        JoinKeys
}

// JoinAsOf pairs each row with the right row of its key that is the latest at or before its time.
func (f *Frame) JoinAsOf(step Step, right *Frame, request AsOf) (*Frame, error) {
	node := AsOfJoin{Join: Join{How: JoinKind(request.How)}}
	if node.How != InnerJoin && node.How != LeftJoin {
		return nil, ValueErrorf(`%s() takes how "inner" or "left", not %q`, step.Name, request.How)
	}
	p := pair(step, f, right)
	p.match(request.Keys)
	if node.LeftTime = p.keep(NewScope(f.Schema).Resolve(request.On)); f.Schema.fieldOf(node.LeftTime).Role != ProcessingTime {
		node.RightTime = p.versionTime(node.LeftTime, request.RightOn)
		right = right.history()
		if by := right.UpdatedBy; by != nil && slices.ContainsFunc(Walk(right), isHistory) {
			p.fail(ValueErrorf("%s leaves only each key's last version; call %s() straight after it, and filter() afterwards", by, step.Name))
		}
	}
	var schema Schema
	node.Outputs, schema = p.outputs(LeftJoin) // the right time is a plain value afterwards
	versions := build(step, right)
	width := len(f.Schema)
	for i, condition := range p.conditions {
		if leftKey, rightKey := p.equality(condition); leftKey != nil {
			rightKey = versions.define(rightKey.shifted(width, -width))
			node.LeftKeys, node.RightKeys = append(node.LeftKeys, leftKey), append(node.RightKeys, rightKey)
			p.conditions[i] = p.call("eq", leftKey, rightKey.shifted(0, width))
		}
	}
	if len(node.LeftKeys) == 0 {
		p.fail(ValueErrorf("%s() needs a left key that equals a right key, outside any or()", step.Name))
	}
	node.Condition, node.LeftTime = p.call("and", p.conditions...), p.define(node.LeftTime)
	node.Join = node.widened(width, len(p.Schema)-width)
	p.add(node, schema, versions)
	if p.checkIfEndless(); p.err == nil {
		p.UpdatedBy = f.UpdatedBy // a version never changes what has been joined
	}
	return p.done()
}

// widened returns the join for a left input that has gained columns.
func (j Join) widened(width, by int) Join {
	move := func(t *Term) *Term { return t.shifted(width, by) }
	return Join{How: j.How, Condition: move(j.Condition), Outputs: mapSlice(j.Outputs, move)}
}

// versionTime finds the right column that says when a version began: the one named, the event time, or the left time's namesake.
func (p *pairing) versionTime(leftTime *Term, named *Expr) *Term {
	schema, name := p.right.Schema, p.left.Schema.fieldOf(leftTime).Name
	at := slices.IndexFunc(schema, func(f Field) bool { return f.EventTime })
	if named != nil {
		column := p.keep(NewScope(schema).Resolve(named))
		if at = column.Column; column.Kind != ColumnTerm {
			p.fail(TypeErrorf("right_on must be a column, not %s", named))
		}
	} else if at < 0 {
		at = schema.Index(name)
	}
	if at < 0 {
		p.fail(ValueErrorf("%s() cannot tell when each right row became current; name that column as right_on", p.step.Name))
		return leftTime
	}
	const times = Date | Timestamps | Integers
	if _, ok := Common(leftTime.Type, schema[at].Type); !ok || !leftTime.Type.Is(times) || !schema[at].Type.Is(times) {
		p.fail(TypeErrorf("%s() needs a date, timestamp or integer on both sides, not %s and %s", p.step.Name, leftTime.Type, schema[at].Type))
	}
	if schema[at].Name == name {
		p.shared[len(p.left.Schema)+at] = leftTime.Column
	}
	return schema.Column(at)
}

// history undoes a drop_duplicates() that keeps the last row by event time, which is Flink's way to say that rows are versions.
func (f *Frame) history() *Frame {
	switch f.Node.(type) {
	case TopN:
		if isHistory(f) {
			return f.Inputs[0]
		}
	case Project:
		if input := f.Inputs[0].history(); input != f.Inputs[0] {
			moved := *f
			moved.Inputs, moved.UpdatedBy = []*Frame{input}, input.UpdatedBy
			return &moved
		}
	}
	return f
}

func isHistory(f *Frame) bool {
	node, ok := f.Node.(TopN)
	return ok && node.Keep == KeepLast && len(node.Order) == 1 && f.Inputs[0].Schema.fieldOf(node.Order[0].Term).EventTime
}

func (node AsOfJoin) checkStreaming(f *Frame) error {
	left, right := f.Inputs[0], f.Inputs[1]
	if node.RightTime == nil {
		return nil
	}
	err := cmp.Or(left.needClock(f.Step, node.LeftTime), right.needClock(f.Step, node.RightTime))
	if err == nil && node.LeftTime.Type.Kind != node.RightTime.Type.Kind {
		return TypeErrorf("in a stream, %s() needs both event times to be of one type, not %s and %s", f.Step.Name, node.LeftTime.Type, node.RightTime.Type)
	}
	return err
}

// lowerInStream gives Flink the right rows as a table of versions.
func (node AsOfJoin) lowerInStream(f *Frame) (*Frame, error) {
	right := f.Inputs[1]
	if node.RightTime == nil || right.UpdatedBy != nil {
		return f, nil
	}
	// Flink ignores a version that arrives after a newer one. A window over time passes them on in order.
	versions := build(f.Step, right)
	byTime := &Window{Partition: node.RightKeys, Order: []SortKey{{Term: node.RightTime}}, Span: running(false)}
	versions.filter(versions.call("gt", versions.over(byTime, versions.call("count", integer(1)))[0], integer(0)))
	versions.narrow(right.Schema)
	versions.latest(node.RightKeys, node.RightTime)
	joined := *f
	joined.Inputs = []*Frame{f.Inputs[0], versions.Frame}
	return &joined, versions.err
}

// latest keeps one row of each partition: that with the greatest time.
func (b *builder) latest(partition []*Term, at *Term) {
	node := TopN{Partition: partition, Order: []SortKey{{Term: at, Descending: true}}, Count: 1}
	if b.add(node, b.Schema); b.err == nil {
		b.take(lowerTopN(b.Frame, node, false))
	}
}

// lowerInBatch merges both sides by time to find each left row's version, then joins on that.
// A join on a range of times would compare each row with every version of its key.
func (node AsOfJoin) lowerInBatch(f *Frame) (*Frame, error) {
	if node.RightTime == nil {
		return f, nil
	}
	b, versions := build(f.Step, f.Inputs[0]), build(f.Step, f.Inputs[1])
	width, order := len(b.Schema), b.Order
	sortKeys := b.orderColumns()
	t, _ := Common(node.LeftTime.Type, node.RightTime.Type)
	began := b.cast(node.RightTime, t)
	versions.latest(append(slices.Clip(node.RightKeys), node.RightTime), node.RightTime)

	// Each merged row has the left columns, then its keys, its time, and for a version that time again.
	carried := len(b.Schema)
	merged := b.withHidden(b.Schema.Plain(), slices.Concat(typesOf(node.LeftKeys), []Type{t, t, Bool.Type()})...)
	marks := build(f.Step, f.Inputs[1])
	marks.project(slices.Concat(mapSlice(b.Schema, func(field Field) *Term { return Constant(nil, field.Type) }),
		node.RightKeys, []*Term{began, began, Constant(false, Bool.Type())}), merged)
	b.project(slices.Concat(b.Schema.Columns(), node.LeftKeys, []*Term{b.cast(node.LeftTime, t), Constant(nil, t), Constant(true, Bool.Type())}), merged)
	b.add(SetOperation{Operator: UnionAll}, merged, marks)
	added := merged.Columns()[carried:]
	keys, at, version, isLeft := added[:len(node.LeftKeys)], added[len(added)-3], added[len(added)-2], added[len(added)-1]
	current := b.over(&Window{Partition: keys, Order: []SortKey{{Term: at, NullsFirst: true}}, Span: running(true)}, b.call("max", version))[0]
	b.filter(isLeft)

	join := node.widened(width, len(b.Schema)-width)
	join.Condition = b.call("and", join.Condition, b.call("eq", current, began.shifted(0, len(b.Schema))))
	for i, key := range sortKeys {
		sortKeys[i].Term = &Term{Kind: ColumnTerm, Type: key.Term.Type, Column: len(join.Outputs)}
		join.Outputs = append(join.Outputs, key.Term)
	}
	b.add(join, b.withHidden(f.Schema, typesOf(join.Outputs[len(f.Schema):])...), versions)
	b.restoreOrder(sortKeys, order)
	b.narrow(f.Schema)
	return b.done()
}
