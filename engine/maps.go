package engine

import (
	"cmp"
	"context"
	"slices"

	"pfrun/dataframe"
	"pfrun/engine/backend"
)

// withSortedMaps orders each map's entries by key, as the engines keep them in different orders.
func withSortedMaps(rows backend.Rows, schema dataframe.Schema) backend.Rows {
	if dataframe.RowOf(schema).Contains(dataframe.Map | dataframe.Multiset) {
		return sortedMaps{rows}
	}
	return rows
}

type sortedMaps struct{ backend.Rows }

func (s sortedMaps) Next(ctx context.Context) ([]backend.Change, error) {
	changes, err := s.Rows.Next(ctx)
	for _, change := range changes {
		SortMaps(change.Row)
	}
	return changes, err
}

// SortMaps puts the entries of every map in a value in the order that scripts see.
func SortMaps(v dataframe.Value) {
	switch v := v.(type) {
	case []dataframe.Value:
		for _, item := range v {
			SortMaps(item)
		}
	case dataframe.RowValue:
		SortMaps(v.Values)
	case dataframe.MapValue:
		for _, entry := range v {
			SortMaps(entry.Value)
		}
		slices.SortFunc(v, func(a, b dataframe.Entry) int { return compareKeys(a.Key, b.Key) })
	}
}

func compareKeys(a, b dataframe.Value) int {
	if order, ok := compareAs[string](a, b); ok {
		return order
	}
	if order, ok := compareAs[int64](a, b); ok {
		return order
	}
	if a == nil || b == nil {
		return cmp.Compare(rank(a), rank(b))
	}
	return cmp.Compare(dataframe.Display(a), dataframe.Display(b))
}

func compareAs[T cmp.Ordered](a, b dataframe.Value) (order int, ok bool) {
	x, first := a.(T)
	y, second := b.(T)
	return cmp.Compare(x, y), first && second
}

// rank puts a NULL key last.
func rank(key dataframe.Value) int {
	if key == nil {
		return 1
	}
	return 0
}
