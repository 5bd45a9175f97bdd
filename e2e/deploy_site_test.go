package e2e

import (
	"bytes"
	"context"
	"encoding/json"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"pfrun/deploy"
	"pfrun/gateway"
	"pfrun/gateway/local"
	"pfrun/internal/testenv"
)

// machine is a user's directory and home, with the flags that lead to a Flink.
type machine struct {
	t         *testing.T
	dir, home string
	flags     []string
}

// onSharedFlink is a machine whose local Flink is the one that the tests share.
func onSharedFlink(t *testing.T) machine {
	return machine{t: t, dir: t.TempDir(), home: testenv.FlinkHome(t)}
}

// withOwnFlink is a machine whose local Flink is not yet running, and may be killed.
func withOwnFlink(t *testing.T) machine {
	m := machine{t: t, dir: t.TempDir(), home: t.TempDir()}
	require.NoError(t, os.Symlink(filepath.Join(testenv.FlinkHome(t), "jars"), filepath.Join(m.home, "jars")))
	t.Cleanup(func() {
		_, err := local.Stop(context.Background(), local.Options{Home: m.home}, true)
		assert.NoError(t, err)
	})
	return m
}

// behind is a machine that has no records yet, and uses a gateway.
func behind(t *testing.T, gatewayURL string, flags ...string) machine {
	return machine{t: t, dir: t.TempDir(), home: t.TempDir(), flags: append([]string{"--gateway", gatewayURL, "--state-dir", t.TempDir()}, flags...)}
}

// command puts the flags after a subcommand, if the first argument is one.
func (m machine) command(args ...string) *exec.Cmd {
	at := 0
	if slices.Contains([]string{"deploy", "stop", "jobs", "doctor", "compile"}, args[0]) {
		at = 1
	}
	cmd := command(m.t, m.dir, slices.Concat(args[:at], m.flags, args[at:])...)
	cmd.Env = append(os.Environ(), "PFRUN_HOME="+m.home, "JAVA_TOOL_OPTIONS=-XX:TieredStopAtLevel=1")
	return cmd
}

func (m machine) run(args ...string) outcome {
	m.t.Helper()
	return finish(m.t, m.command(args...))
}

// deploy deploys code, with a checkpoint each second.
func (m machine) deploy(name, code string, flags ...string) outcome {
	m.t.Helper()
	writeFile(m.t, m.dir, "script.js", prelude+code)
	return m.run(slices.Concat([]string{"deploy", "--name", name, "-D", "execution.checkpointing.interval=1 s"}, flags, []string{"script.js"})...)
}

// job is the name's entry in `pfrun jobs`.
func (m machine) job(name string) deploy.Status {
	m.t.Helper()
	var statuses []deploy.Status
	require.NoError(m.t, json.Unmarshal([]byte(m.run("jobs", "--json").ok(m.t)), &statuses))
	at := slices.IndexFunc(statuses, func(s deploy.Status) bool { return s.Name == name })
	require.GreaterOrEqual(m.t, at, 0, "%s is not among %v", name, statuses)
	return statuses[at]
}

// eventually waits for what a running job should bring about.
func eventually(t *testing.T, what string, done func() bool) {
	t.Helper()
	for hung := time.Now().Add(4 * time.Minute); !done(); time.Sleep(250 * time.Millisecond) {
		require.True(t, time.Now().Before(hung), "gave up waiting until %s", what)
	}
}

// statesOf lists the states of a cluster's jobs of one name, oldest first.
func statesOf(t *testing.T, client *gateway.Client, name string) (states []string) {
	t.Helper()
	session, err := client.Open(t.Context(), nil)
	require.NoError(t, err)
	jobs, err := session.Jobs(t.Context())
	require.NoError(t, err)
	require.NoError(t, session.Close())
	for _, job := range jobs {
		if job.Name == name {
			states = append(states, job.Status)
		}
	}
	return states
}

// filesHolding lists the files under a directory that have some text in them.
func filesHolding(t *testing.T, dir, text string) (paths []string) {
	t.Helper()
	require.NoError(t, filepath.WalkDir(dir, func(path string, entry fs.DirEntry, err error) error {
		if err != nil || !entry.Type().IsRegular() || slices.Contains([]string{".jar", ".jsa"}, filepath.Ext(path)) {
			return nil //nolint:nilerr // a running Flink removes files meanwhile
		}
		if content, _ := os.ReadFile(path); bytes.Contains(content, []byte(text)) {
			paths = append(paths, path)
		}
		return nil
	}))
	return paths
}
