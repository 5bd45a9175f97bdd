package typegen

import (
	"flag"
	"os"
	"testing"

	"github.com/stretchr/testify/require"

	"pfrun/typings"
)

var update = flag.Bool("update", false, "rewrite the generated files")

func TestGeneratedFilesAreCurrent(t *testing.T) {
	requireCurrent(t, "typings/pf/functions.d.ts", Functions())
	requireCurrent(t, "typings/pf/connectors.d.ts", Connectors())
	prelude, err := os.ReadFile("../../e2e/testdata/reference/prelude.js")
	require.NoError(t, err)
	flinkPrelude, err := os.ReadFile("../../e2e/testdata/reference/flink.js")
	require.NoError(t, err)
	// The embedded copy is older than what was just written.
	requireCurrent(t, "docs/reference.md", Reference(typings.Read(os.DirFS("../../typings/pf")), string(prelude), string(flinkPrelude)))
}

func requireCurrent(t *testing.T, path, content string) {
	t.Helper()
	if *update {
		require.NoError(t, os.WriteFile("../../"+path, []byte(content), 0o600))
	}
	committed, err := os.ReadFile("../../" + path)
	require.NoError(t, err)
	require.Equal(t, content, string(committed), "%s is stale: run go generate ./internal/typegen", path)
}
