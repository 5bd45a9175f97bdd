package e2e

import (
	"bytes"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"pfrun/internal/testenv"
	"pfrun/internal/testenv/kafka"
)

// broker is started by the first test that needs it.
var broker kafka.Shared

// newTopic creates a topic on the shared broker.
func newTopic(t *testing.T, partitions int32) *kafka.Topic {
	t.Helper()
	testenv.FlinkHome(t)
	return broker.Broker(t).NewTopic(t, partitions)
}

// stream is a run of pfrun that goes on until it is interrupted.
type stream struct {
	t              *testing.T
	cmd            *exec.Cmd
	stdout, stderr bytes.Buffer
	exited         chan struct{}
}

// startStream starts pfrun. If the test does not interrupt it, its end does.
func startStream(t *testing.T, dir string, args ...string) *stream {
	t.Helper()
	s := &stream{t: t, cmd: command(t, dir, args...), exited: make(chan struct{})}
	s.cmd.Stdout, s.cmd.Stderr = &s.stdout, &s.stderr
	s.cmd.Cancel = func() error { return s.cmd.Process.Signal(os.Interrupt) }
	require.NoError(t, s.cmd.Start())
	go func() {
		defer close(s.exited)
		_ = s.cmd.Wait() // the exit code is looked at later
	}()
	t.Cleanup(func() {
		if <-s.exited; t.Failed() {
			t.Logf("pfrun's stderr:\n%s", &s.stderr)
		}
	})
	return s
}

// await waits for something that the running stream should bring about.
func (s *stream) await(what string, done func() bool) {
	s.t.Helper()
	for hung := time.After(3 * time.Minute); !done(); {
		select {
		case <-s.exited:
			s.t.Fatalf("pfrun exited before %s", what)
		case <-hung:
			s.t.Fatalf("gave up waiting for %s", what)
		case <-time.After(200 * time.Millisecond):
		}
	}
}

// interrupt presses Ctrl-C once, and waits for the exit that follows.
func (s *stream) interrupt() outcome {
	s.t.Helper()
	require.NoError(s.t, s.cmd.Process.Signal(os.Interrupt))
	<-s.exited
	require.Equal(s.t, 130, s.cmd.ProcessState.ExitCode())
	return outcome{s.stdout.String(), s.stderr.String(), 130}
}

// publishedFiles lists the files under a directory that a reader would see.
func publishedFiles(dir string) (paths []string) {
	_ = filepath.WalkDir(dir, func(path string, entry fs.DirEntry, err error) error {
		hidden := err != nil || strings.ContainsAny(entry.Name()[:1], "._") // a running job removes files meanwhile
		if hidden && err == nil && entry.IsDir() {
			return fs.SkipDir
		}
		if !hidden && !entry.IsDir() {
			paths = append(paths, path)
		}
		return nil
	})
	return paths
}

// publishedLines returns the lines of those files.
func publishedLines(t *testing.T, dir string) (lines []string) {
	t.Helper()
	for _, path := range publishedFiles(dir) {
		content, err := os.ReadFile(path)
		require.NoError(t, err)
		for line := range strings.Lines(string(content)) {
			lines = append(lines, strings.TrimSuffix(line, "\n"))
		}
	}
	return lines
}

// lines returns the output of a run that must have succeeded, line by line.
func (o outcome) lines(t *testing.T) []string {
	t.Helper()
	return outputLines(o.ok(t))
}
