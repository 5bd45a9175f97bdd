package jvm

import (
	"errors"
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestCacheHoldsOnlyWholeResults(t *testing.T) {
	tools := Toolchain{Dir: t.TempDir()}
	builds := 0
	get := func(jar string, failure error) ([]string, error) {
		return tools.cached(t.Context(), "set", func(dir string) error {
			builds++
			return errors.Join(os.WriteFile(filepath.Join(dir, jar), []byte("content"), 0o600), failure)
		})
	}
	_, err := get("half.jar", assert.AnError)
	require.ErrorIs(t, err, assert.AnError)

	want := []string{filepath.Join(tools.Dir, "set", "whole.jar")}
	for range 2 {
		jars, err := get("whole.jar", nil)
		require.NoError(t, err)
		assert.Equal(t, want, jars)
	}
	assert.Equal(t, 2, builds)

	require.NoError(t, os.Truncate(want[0], 3))
	_, err = get("whole.jar", nil)
	require.NoError(t, err)
	content, err := os.ReadFile(want[0])
	require.NoError(t, err)
	assert.Equal(t, "content", string(content))
}
