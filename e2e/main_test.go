// Package e2e runs the pfrun binary as users do, on one real Flink that all its tests share.
// Tests run in parallel, except those that stop that Flink, count its jobs or change the environment.
package e2e

import (
	"bytes"
	"errors"
	"flag"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"sync"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"pfrun/internal/testenv"
)

func TestMain(m *testing.M) {
	code := testenv.Main(m)
	if err := broker.Close(); err != nil {
		fmt.Fprintln(os.Stderr, "stopping Kafka:", err)
	}
	os.Exit(code)
}

// long marks a test that go test's default limit of ten minutes has no room for on two cores.
func long(t *testing.T) {
	t.Helper()
	limit, err := time.ParseDuration(flag.Lookup("test.timeout").Value.String())
	require.NoError(t, err)
	if limit > 0 && limit <= 10*time.Minute && flag.Lookup("test.run").Value.String() == "" {
		t.Skip("a long test: name it with -run, or run all with -timeout 30m")
	}
}

// binary is built once, into the temporary home.
var binary = sync.OnceValues(func() (string, error) {
	path := filepath.Join(testenv.Home(), "bin", "pfrun")
	if output, err := exec.Command("go", "build", "-ldflags=-s -w", "-o", path, "../cmd/pfrun").CombinedOutput(); err != nil {
		return "", fmt.Errorf("building pfrun: %w\n%s", err, output)
	}
	return path, nil
})

// outcome is how a run of pfrun ended.
type outcome struct {
	stdout, stderr string
	code           int
}

// ok returns the output of a run that must have succeeded.
func (o outcome) ok(t testing.TB) string {
	t.Helper()
	require.Zero(t, o.code, "stderr:\n%s\nstdout:\n%s", o.stderr, o.stdout)
	return o.stdout
}

// failed returns the error of a run that must have failed.
func (o outcome) failed(t testing.TB) string {
	t.Helper()
	require.Equal(t, 1, o.code, "stderr:\n%s\nstdout:\n%s", o.stderr, o.stdout)
	return o.stderr
}

// command prepares pfrun, for a test that starts and signals it itself.
func command(t testing.TB, dir string, args ...string) *exec.Cmd {
	t.Helper()
	path, err := binary()
	require.NoError(t, err)
	cmd := exec.CommandContext(t.Context(), path, args...)
	cmd.Dir = dir
	return cmd
}

// finish runs a command to its end.
func finish(t testing.TB, cmd *exec.Cmd) outcome {
	t.Helper()
	var stdout, stderr bytes.Buffer
	cmd.Stdout, cmd.Stderr = &stdout, &stderr
	if err := cmd.Run(); !errors.As(err, new(*exec.ExitError)) {
		require.NoError(t, err)
	}
	return outcome{stdout.String(), stderr.String(), cmd.ProcessState.ExitCode()}
}

// pfrun runs the binary in a directory.
func pfrun(t testing.TB, dir string, args ...string) outcome {
	t.Helper()
	return finish(t, command(t, dir, args...))
}

// prelude shares the first line of each test script, so that line numbers stay as written.
// dump prints a value as one line of JSON; attempt prints what a function throws.
const prelude = `const { col, lit, DataType: T } = pf; ` +
	`const dump = v => console.log(JSON.stringify(v, (_, x) => x instanceof Map || x instanceof Uint8Array ? [...x] : x)); ` +
	`const attempt = f => { try { f(); console.log("no error") } catch (e) { console.log(e.name + ": " + e.message) } }; `

// script runs code as dir/script.js on an engine: "flink", "embedded" or "auto".
func script(t testing.TB, dir, engine, code string, flags ...string) outcome {
	t.Helper()
	if engine == "flink" {
		testenv.FlinkHome(t)
	}
	writeFile(t, dir, "script.js", prelude+code)
	return pfrun(t, dir, append(flags, "--engine", engine, "script.js")...)
}

// onBothEngines runs a subtest for each engine.
func onBothEngines(t *testing.T, test func(t *testing.T, engine string)) {
	t.Helper()
	for _, engine := range []string{"embedded", "flink"} {
		t.Run(engine, func(t *testing.T) { test(t, engine) })
	}
}

// writeFile creates a file and its directories, and returns its path.
func writeFile(t testing.TB, dir, name, content string) string {
	t.Helper()
	path := filepath.Join(dir, name)
	require.NoError(t, os.MkdirAll(filepath.Dir(path), 0o700))
	require.NoError(t, os.WriteFile(path, []byte(content), 0o600))
	return path
}
