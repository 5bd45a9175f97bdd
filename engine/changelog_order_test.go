package engine

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"pfrun/dataframe"
	"pfrun/engine/backend"
)

func TestAnUpdatedRowKeepsItsPlace(t *testing.T) {
	var table Table
	apply := func(kind backend.ChangeKind, row string) {
		table.Apply([]backend.Change{{Kind: kind, Row: []dataframe.Value{row}}})
	}
	for _, row := range []string{"a1", "b1", "c1"} {
		apply(backend.Insert, row)
	}
	apply(backend.UpdateBefore, "a1")
	apply(backend.UpdateAfter, "a2")
	apply(backend.Delete, "b1")
	apply(backend.Insert, "d1")
	apply(backend.UpdateBefore, "a2")
	apply(backend.UpdateAfter, "a3")
	assert.Equal(t, [][]dataframe.Value{{"a3"}, {"c1"}, {"d1"}}, table.Rows())
	assert.Len(t, table.places, 3, "the index must not grow with the log")

	table.KeepNewest(1)
	apply(backend.Delete, "a3")
	assert.Equal(t, [][]dataframe.Value{{"d1"}}, table.Rows())
}
