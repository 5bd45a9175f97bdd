package sqlgen

import (
	"slices"

	"pfrun/dataframe"
)

// usedScan is a scan, with a flag for each column that a later step uses.
type usedScan struct {
	dataframe.Table
	used []bool
}

// withoutUnused makes each column that no step uses a NULL. DuckDB would drop them itself, but it cannot
// take a key out of json_transform, and planning a wide file's conversions takes longer than a small query.
func withoutUnused(root *dataframe.Frame) *dataframe.Frame {
	frames := dataframe.Walk(root)
	used := make(map[*dataframe.Frame][]bool, len(frames))
	for _, f := range frames {
		used[f] = slices.Repeat([]bool{f == root}, len(f.Schema))
	}
	for _, f := range slices.Backward(frames) {
		columns := inputsUsed(f, used[f])
		for _, input := range f.Inputs {
			for i := range input.Schema {
				used[input][i] = used[input][i] || columns[i]
			}
			columns = columns[len(input.Schema):]
		}
	}
	pruned := make(map[*dataframe.Frame]*dataframe.Frame, len(frames))
	for _, f := range frames {
		copied := *f
		copied.Node, copied.Inputs = prunedNode(f, used[f]), slices.Clone(f.Inputs)
		for i, input := range f.Inputs {
			copied.Inputs[i] = pruned[input]
		}
		if _, inMemory := f.Node.(dataframe.Records); inMemory {
			pruned[f] = f // so that statements share its table
		} else {
			pruned[f] = &copied
		}
	}
	return pruned[root]
}

// inputsUsed flags the columns of a frame's inputs, side by side, that the given outputs depend on.
func inputsUsed(f *dataframe.Frame, outputs []bool) []bool {
	width := 0
	for _, input := range f.Inputs {
		width += len(input.Schema)
	}
	used := make([]bool, width)
	var terms []*dataframe.Term
	switch node := f.Node.(type) {
	case dataframe.Project:
		terms = keepUsed(node.Terms, outputs)
	case dataframe.Join:
		if terms = keepUsed(node.Outputs, outputs); node.Condition != nil {
			terms = append(terms, node.Condition)
		}
	case dataframe.SetOperation:
		if node.Operator != dataframe.UnionAll {
			return slices.Repeat([]bool{true}, width)
		}
		return slices.Repeat(outputs, len(f.Inputs))
	case dataframe.Aggregate:
		terms = slices.Concat(node.Keys, node.Aggregates)
	case dataframe.Filter:
		copy(used, outputs)
		terms = append(terms, node.Condition)
	case dataframe.Sort:
		copy(used, outputs)
		for _, key := range node.Keys {
			terms = append(terms, key.Term)
		}
	case dataframe.Limit:
		copy(used, outputs)
	default:
		return slices.Repeat([]bool{true}, width)
	}
	for _, term := range terms {
		term.Any(func(t *dataframe.Term) bool {
			if t.Kind == dataframe.ColumnTerm {
				used[t.Column] = true
			}
			return false
		})
	}
	return used
}

func prunedNode(f *dataframe.Frame, used []bool) dataframe.Node {
	switch node := f.Node.(type) {
	case dataframe.Project:
		node.Terms = keepUsed(node.Terms, used)
		return node
	case dataframe.Join:
		node.Outputs = keepUsed(node.Outputs, used)
		return node
	case dataframe.Scan:
		return usedScan{node.Table, used}
	}
	return f.Node
}

func keepUsed(terms []*dataframe.Term, used []bool) []*dataframe.Term {
	kept := slices.Clone(terms)
	for i, term := range terms {
		if !used[i] {
			kept[i] = dataframe.Constant(nil, term.Type)
		}
	}
	return kept
}
