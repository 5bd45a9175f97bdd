package e2e

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"pfrun/internal/testenv"
)

// checkCases runs a script of testdata/functions, which prints each case that is wrong.
func checkCases(t *testing.T, engine, name string) {
	t.Helper()
	code := prelude
	for _, file := range []string{"check.js", name + ".js"} {
		text, err := os.ReadFile(filepath.Join("testdata", "functions", file))
		require.NoError(t, err)
		code += string(text)
	}
	if engine == "flink" {
		testenv.FlinkHome(t)
	}
	dir := t.TempDir()
	writeFile(t, dir, "cases.js", code+`console.log("checked")`)
	assert.Equal(t, "checked\n", pfrun(t, dir, "--engine", engine, "cases.js", engine).ok(t))
}

func TestFunctionsGiveTheRightValues(t *testing.T) {
	t.Parallel()
	for _, name := range []string{"numbers", "strings", "times", "collections", "aggregates"} {
		t.Run(name, func(t *testing.T) {
			onBothEngines(t, func(t *testing.T, engine string) { checkCases(t, engine, name) })
		})
	}
}

func TestFunctionsRefuseMistakesAtTheCall(t *testing.T) {
	t.Parallel()
	checkCases(t, "embedded", "mistakes")
}
