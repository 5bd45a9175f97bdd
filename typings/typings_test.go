package typings

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestLookupDescribesAMember(t *testing.T) {
	for _, name := range []string{"timestamp", "T.timestamp", "DataType.timestamp()", "pf.DataType.timestamp"} {
		entries := Lookup(name)
		require.Len(t, entries, 1, name)
		entry := entries[0]
		assert.Equal(t, "pf.DataType", entry.Owner)
		assert.Equal(t, "timestamp(precision?)", entry.Signature)
		assert.Contains(t, entry.Description, "TIMESTAMP: a wall-clock time")
		assert.Equal(t, "T.timestamp(3)", entry.Example)
		assert.Equal(t, []string{"precision"}, entry.OptionKeys)
	}
	assert.Empty(t, Lookup("no_such_method"))
}
