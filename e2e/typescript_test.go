package e2e

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"sync"
	"testing"

	"github.com/stretchr/testify/require"
)

// compilers names the packages of package.json: the native TypeScript, and the last one written in JavaScript.
func compilers() []string { return []string{"typescript", "typescript-6"} }

var installCompilers = sync.OnceValue(func() error {
	if exec.Command("npm", "--prefix", "..", "ls").Run() == nil {
		return nil
	}
	if output, err := exec.Command("npm", "--prefix", "..", "ci", "--no-audit", "--no-fund").CombinedOutput(); err != nil {
		return fmt.Errorf("installing TypeScript: %w\n%s", err, output)
	}
	return nil
})

// node prepares a script of this repository that needs the compilers.
func node(t testing.TB, dir, path string, args ...string) *exec.Cmd {
	t.Helper()
	err := installCompilers()
	if errors.Is(err, exec.ErrNotFound) && os.Getenv("CI") != "true" {
		t.Skip(err)
	}
	require.NoError(t, err)
	path, err = filepath.Abs(path)
	require.NoError(t, err)
	cmd := exec.CommandContext(t.Context(), "node", append([]string{path}, args...)...)
	cmd.Dir = dir
	return cmd
}

// newProject returns a directory that pfrun init has set up, with the fixtures of the type tests.
func newProject(t testing.TB) string {
	t.Helper()
	dir := t.TempDir()
	pfrun(t, dir, "init").ok(t)
	writeFile(t, dir, "fixtures.ts", testFile(t, "typings", "fixtures.ts"))
	return dir
}

func testFile(t testing.TB, dir, name string) string {
	t.Helper()
	content, err := os.ReadFile(filepath.Join("testdata", dir, name))
	require.NoError(t, err)
	return string(content)
}

func tsc(t testing.TB, compiler, dir string, flags ...string) outcome {
	t.Helper()
	return finish(t, node(t, dir, filepath.Join("..", "node_modules", compiler, "bin", "tsc"), append(flags, "--pretty", "false")...))
}

// typeErrors compiles a project, and gives the messages by "file:line".
func typeErrors(t testing.TB, compiler, dir string) map[string]string {
	t.Helper()
	result := tsc(t, compiler, dir)
	require.Empty(t, result.stderr)
	messages, place := map[string]string{}, ""
	start := regexp.MustCompile(`^(\S+)\((\d+),\d+\): `)
	for line := range strings.Lines(result.stdout) {
		if found := start.FindStringSubmatch(line); found != nil {
			place = found[1] + ":" + found[2]
		}
		messages[place] += line
	}
	return messages
}
