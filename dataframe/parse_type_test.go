package dataframe

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestParseType(t *testing.T) {
	for text, want := range map[string]string{
		"integer not null":                         "INT NOT NULL",
		"VARCHAR(20)":                              "STRING",
		"DECIMAL(12)":                              "DECIMAL(12, 0)",
		"TIMESTAMP(3) *ROWTIME*":                   "TIMESTAMP(3)",
		"TIMESTAMP WITH LOCAL TIME ZONE":           "TIMESTAMP_LTZ(6)",
		"INTERVAL DAY(2) TO SECOND(3)":             "INTERVAL DAY TO SECOND",
		"MAP<STRING NOT NULL, ARRAY<DOUBLE>>":      "MAP<STRING NOT NULL, ARRAY<DOUBLE>>",
		"ROW<`a``, b` INT '...', c MULTISET<INT>>": "ROW<`a``, b` INT, `c` MULTISET<INT>>",
	} {
		parsed, err := ParseType(text)
		require.NoError(t, err)
		assert.Equal(t, want, parsed.String())
	}
	for _, text := range []string{"", "VARIANT", "INT INT", "ARRAY<", "ARRAY", "MAP<INT>", "DECIMAL(99, 0)", "TIME(x)", "ROW<a INT, a INT>"} {
		_, err := ParseType(text)
		assert.Error(t, err, text)
	}
}
