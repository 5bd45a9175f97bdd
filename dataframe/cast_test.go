package dataframe

import (
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestACastGivesItsTypeOrIsRefused(t *testing.T) {
	schema := SampleSchema()
	for _, from := range schema.Columns() {
		for _, to := range schema {
			if cast, err := Cast(from, to.Type); err == nil {
				assert.Equal(t, to.Type.String(), cast.Type.String(), "from %s", from.Type)
			}
		}
	}
}
