package dataframe

import (
	"errors"
	"slices"
)

// Lower rewrites a plan into the nodes that a compiler spells, for one mode. What both engines need is decided here.
func Lower(root *Frame, streaming bool) (*Frame, error) {
	lower := lowerInBatch
	if streaming {
		lower = lowerInStream
	}
	lowered, err := Rewrite([]*Frame{root}, func(f *Frame) (*Frame, error) {
		rewritten, err := lowerScripts(f, streaming)
		if err == nil {
			rewritten, err = lower(rewritten)
		}
		if mistake, ok := errors.AsType[*Error](err); ok && mistake.Position.Line == 0 {
			err = &Error{Kind: mistake.Kind, Message: err.Error(), Position: f.Step.Position}
		}
		return rewritten, err
	})
	if err != nil || streaming {
		return finishStream(lowered, err)
	}
	return lowered[0], nil
}

func lowerInBatch(f *Frame) (*Frame, error) {
	switch node := f.Node.(type) {
	case Limit:
		return lowerLimit(f, node)
	case TopN:
		return lowerTopN(f, node, false)
	case TimeWindow:
		return node.lower(f)
	case Over:
		return node.lowerInBatch(f)
	case AsOfJoin:
		return node.lowerInBatch(f)
	case Aggregate:
		return node.lowerInBatch(f)
	case Join:
		return node.lower(f, false)
	}
	return f, nil
}

func lowerInStream(f *Frame) (*Frame, error) {
	if err := checkStreaming(f); err != nil {
		return nil, err
	}
	switch node := f.Node.(type) {
	case Limit:
		if node.Count == AllRows {
			return nil, ValueErrorf("in a stream, %s() needs a limit() straight after it", f.Step.Name)
		}
	case TopN:
		return lowerTopN(f, node, true)
	case Over:
		return node.lowerInStream(f)
	case AsOfJoin:
		return node.lowerInStream(f)
	case Aggregate:
		return node.lowerInStream(f)
	case Join:
		return node.lower(f, true)
	}
	return f, nil
}

// finishStream settles the order of a stream's result.
func finishStream(lowered []*Frame, err error) (*Frame, error) {
	if err != nil {
		return nil, err
	}
	root := lowered[0]
	switch root.Node.(type) {
	case SQLQuery, Limit:
		return root, nil
	}
	switch order := root.Order; {
	case order == nil || order.ByTime:
		return root, nil
	case order.Limited:
		return NewFrame(root.Step, Sort{}, root.Schema, root) // the first rows so far change in no order
	default:
		return nil, order.Step.Errorf("a stream cannot be sorted, as the first row may come last; follow %s() with limit(n) "+
			"for the first n so far, use top_n() within a window, or sort by the event time, ascending, as the last step", order.Step.Name)
	}
}

// collectParts lists, once each, the outermost parts of the terms that pass a test.
func collectParts(terms []*Term, test func(*Term) bool) []*Term {
	var parts []*Term
	for _, t := range terms {
		t.replace(func(part *Term) *Term {
			if !test(part) {
				return nil
			}
			if !slices.ContainsFunc(parts, part.equal) {
				parts = append(parts, part)
			}
			return part
		})
	}
	return parts
}

// substitute replaces parts of the terms with their values.
func substitute(terms, parts, values []*Term) []*Term {
	return mapSlice(terms, func(t *Term) *Term {
		return t.replace(func(part *Term) *Term {
			if i := slices.IndexFunc(parts, part.equal); part.Kind >= CallTerm && i >= 0 {
				return values[i]
			}
			return nil
		})
	})
}
