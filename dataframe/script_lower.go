package dataframe

import "slices"

// lowerScripts makes both engines call a script function once for each row that reaches it, and for no other.
func lowerScripts(f *Frame, streaming bool) (*Frame, error) {
	terms := scriptTerms(f.Node)
	lateral, _ := f.Node.(Lateral)
	if lateral.Function == nil && !slices.ContainsFunc(terms, func(t *Term) bool { return t.Any(isScriptCall) }) {
		return f, nil
	}
	if updater := f.Inputs[0].UpdatedBy; streaming && updater != nil {
		if err := checkRetractable(lateral.Function, terms, *updater); err != nil {
			return nil, err
		}
	}
	b := build(f.Step, f.Inputs[0])
	switch node := f.Node.(type) {
	case Project:
		b.project(b.nameScriptCalls(node.Terms), f.Schema)
	case Filter:
		// As a column, the condition cannot be moved ahead of an earlier filter.
		b.filter(b.define(b.nameScriptCalls([]*Term{node.Condition})[0]))
		b.narrow(f.Schema)
	case Aggregate:
		keys, calls := b.nameScriptCalls(node.Keys), collectParts(node.Aggregates, (*Term).IsAggregate)
		fed := mapSlice(calls, func(call *Term) *Term { return withArgs(call, b.nameScriptCalls(call.Args)) })
		b.aggregate(keys, substitute(node.Aggregates, calls, fed), f.Schema)
	default:
		return f, nil
	}
	return b.done()
}

func scriptTerms(node Node) []*Term {
	switch node := node.(type) {
	case Project:
		return node.Terms
	case Filter:
		return []*Term{node.Condition}
	case Aggregate:
		return slices.Concat(node.Keys, node.Aggregates)
	case Lateral:
		return node.Args
	}
	return nil
}

func withArgs(t *Term, args []*Term) *Term {
	changed := *t
	changed.Args = args
	return &changed
}

// checkRetractable refuses a function that could not take back what it gave for a row.
func checkRetractable(f *ScriptFunction, terms []*Term, updater Step) (err error) {
	check := func(f *ScriptFunction) bool {
		switch {
		case f == nil:
		case !f.Deterministic:
			err = ValueErrorf("in a stream, %s revises its rows, and %s is not deterministic, so it could not take its results back; "+
				"call it before that step", updater, f)
		case f.Kind == FoldScript && !f.Retracts:
			err = ValueErrorf("in a stream, %s revises its rows, so %s needs a retract method", updater, f)
		}
		return err != nil
	}
	if !check(f) {
		_ = slices.ContainsFunc(terms, func(t *Term) bool {
			return t.Any(func(part *Term) bool { return isScriptCall(part) && check(part.Function.Script) })
		})
	}
	return err
}

// nameScriptCalls makes a column of each call that every row makes, since a spelling may repeat its operands.
func (b *builder) nameScriptCalls(terms []*Term) []*Term {
	var calls, columns []*Term
	var name func(*Term) *Term
	name = func(t *Term) *Term {
		switch {
		case !t.Any(isScriptCall):
			return t
		case t.calls("and") || t.calls("or") || t.calls("case") || t.calls("coalesce") || t.calls("if_null"):
			return b.shortCircuit(withArgs(t, slices.Concat([]*Term{name(t.Args[0])}, t.Args[1:])))
		}
		if t = withArgs(t, mapSlice(t.Args, name)); !isScriptCall(t) {
			return t
		}
		if !slices.ContainsFunc(calls, t.equal) {
			calls, columns = append(calls, t), append(columns, b.define(t))
		}
		return columns[slices.IndexFunc(calls, t.equal)]
	}
	return mapSlice(terms, name)
}

// shortCircuit skips the calls after an and() or or() is decided, which DuckDB would not.
func (b *builder) shortCircuit(t *Term) *Term {
	if !t.Any(isScriptCall) {
		return t
	}
	args := mapSlice(t.Args, b.shortCircuit)
	for i := 1; i < len(args) && (t.calls("and") || t.calls("or")); i++ {
		if !args[i].Any(isScriptCall) {
			continue
		}
		soFar := b.call(t.Function.Name, args[:i]...)
		if t.calls("or") {
			soFar = b.call("not", soFar)
		}
		args[i] = b.call("case", b.call("coalesce", soFar, Constant(true, Bool.Type())), args[i])
	}
	return withArgs(t, args)
}
