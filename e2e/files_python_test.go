package e2e

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"sync"
	"testing"

	"github.com/gofrs/flock"
	"github.com/stretchr/testify/require"
)

// pythonWithArrow is a Python with the tools whose files pf must read. It is installed once for each user.
var pythonWithArrow = sync.OnceValues(func() (string, error) {
	cache, err := os.UserCacheDir()
	if err != nil {
		return "", err
	}
	venv := filepath.Join(cache, "pfrun-ci", "parquet-tools")
	python, ready := filepath.Join(venv, "bin", "python"), filepath.Join(venv, "ready")
	if err := os.MkdirAll(venv, 0o700); err != nil {
		return "", err
	}
	lock := flock.New(venv + ".lock")
	if err := lock.Lock(); err != nil {
		return "", err
	}
	defer func() { _ = lock.Unlock() }()
	if _, err := os.Stat(ready); err == nil {
		return python, nil
	}
	for _, step := range [][]string{{"python3", "-m", "venv", venv}, {python, "-m", "pip", "install", "-q", "--no-compile", "pyarrow", "pandas", "duckdb"}} {
		if output, err := exec.Command(step[0], step[1:]...).CombinedOutput(); err != nil {
			return "", fmt.Errorf("%v: %w\n%s", step, err, output)
		}
	}
	return python, os.WriteFile(ready, nil, 0o600)
})

// python runs a script of testdata in a directory, and returns its output.
func python(t *testing.T, dir, name string, args ...string) string {
	t.Helper()
	interpreter, err := pythonWithArrow()
	if err != nil && os.Getenv("CI") != "true" {
		t.Skip("needs Python with venv and pip: ", err)
	}
	require.NoError(t, err)
	path, err := filepath.Abs(filepath.Join("testdata", name))
	require.NoError(t, err)
	cmd := exec.CommandContext(t.Context(), interpreter, append([]string{path}, args...)...)
	cmd.Dir = dir
	return finish(t, cmd).ok(t)
}
