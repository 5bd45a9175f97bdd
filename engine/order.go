package engine

import (
	"bytes"
	"cmp"
	"math"
	"slices"
	"time"

	"pfrun/dataframe"
	"pfrun/engine/backend"
)

// sortsAfterwards reports whether a query's rows must be sorted here, as a stream's changes come in no order.
func sortsAfterwards(action backend.Action) bool {
	order := action.Query.Order
	return action.Streaming && order != nil && !order.ByTime && (!action.Endless || order.Limited)
}

// sorted puts folded rows in the frame's order, and takes off the cells that told it.
func (r *Rows) sorted(rows [][]dataframe.Value) [][]dataframe.Value {
	if r.order == nil {
		return rows
	}
	slices.SortStableFunc(rows, func(a, b []dataframe.Value) int {
		for _, key := range r.order {
			if order := compareBy(key, a[key.Term.Column], b[key.Term.Column]); order != 0 {
				return order
			}
		}
		return 0
	})
	for i, row := range rows {
		rows[i] = row[:len(row)-len(r.order)]
	}
	return rows
}

func compareBy(key dataframe.SortKey, a, b dataframe.Value) int {
	hasNull := a == nil || b == nil
	if hasNull && key.NullsFirst || !hasNull && key.Descending {
		a, b = b, a
	}
	if hasNull {
		return compareFlags(a == nil, b == nil)
	}
	switch a := a.(type) {
	case bool:
		return compareFlags(a, b.(bool))
	case float64:
		return cmp.Or(compareFlags(math.IsNaN(a), math.IsNaN(b.(float64))), cmp.Compare(a, b.(float64)))
	case dataframe.DecimalValue:
		return a.Cmp(b.(dataframe.DecimalValue))
	case []byte:
		return bytes.Compare(a, b.([]byte))
	case time.Time:
		return a.Compare(b.(time.Time))
	case dataframe.DateValue:
		return cmp.Compare(a, b.(dataframe.DateValue))
	}
	return compareKeys(a, b)
}

// compareFlags puts false first.
func compareFlags(a, b bool) int {
	switch {
	case a == b:
		return 0
	case a:
		return 1
	}
	return -1
}
