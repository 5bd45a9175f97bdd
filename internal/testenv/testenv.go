// Package testenv gives tests a real Flink, and a network that misbehaves.
package testenv

import (
	"context"
	"errors"
	"fmt"
	"os"
	"testing"

	"github.com/stretchr/testify/require"

	"pfrun/gateway"
	"pfrun/gateway/local"
	"pfrun/gateway/local/jvm"
)

const (
	homeVariable = "PFRUN_HOME"
	// keptHomeVariable names a home whose Flink is reused and left running, for quick runs.
	keptHomeVariable = "PFRUN_TEST_HOME"
)

// Require skips the test if there is no JDK or Maven, or fails it under CI=true.
func Require(t testing.TB) {
	t.Helper()
	var tools jvm.Toolchain
	_, err := tools.JDK(t.Context())
	if err == nil {
		_, err = tools.Maven()
	}
	if err != nil && os.Getenv("CI") != "true" {
		t.Skip(err)
	}
	require.NoError(t, err)
}

// Main runs a package's tests with PFRUN_HOME set to a temporary directory, and afterwards stops
// the Flink that they may have started there. It returns the exit code.
func Main(m *testing.M) int {
	code, err := run(m)
	if err != nil {
		fmt.Fprintln(os.Stderr, "testenv:", err)
		return 1
	}
	return code
}

func run(m *testing.M) (code int, err error) {
	home := os.Getenv(keptHomeVariable)
	if home == "" {
		if home, err = os.MkdirTemp("", "pfrun-test-"); err != nil {
			return 0, err
		}
		defer func() {
			_, stopErr := local.Stop(context.Background(), local.Options{Home: home}, true)
			err = errors.Join(err, stopErr, os.RemoveAll(home))
		}()
	}
	// A developer's own gateway must never get the tests' jobs.
	if err := errors.Join(os.Setenv(homeVariable, home), os.Unsetenv("PFRUN_GATEWAY")); err != nil {
		return 0, err
	}
	// Tests run many small jobs, for which the optimising compiler costs more than it saves.
	if err := os.Setenv("JAVA_TOOL_OPTIONS", "-XX:TieredStopAtLevel=1"); err != nil {
		return 0, err
	}
	return m.Run(), nil
}

// Home is the state directory that the package's tests share. It does not start Flink.
func Home() string { return os.Getenv(homeVariable) }

// FlinkHome is Home, once its Flink is up.
func FlinkHome(t testing.TB) string {
	t.Helper()
	Flink(t)
	return Home()
}

// Flink returns a client for the shared Flink, starting it if need be.
func Flink(t testing.TB) *gateway.Client {
	t.Helper()
	client, err := local.Connect(t.Context(), options(t))
	require.NoError(t, err)
	t.Cleanup(client.CloseIdleConnections)
	return client
}

func options(t testing.TB) local.Options {
	t.Helper()
	Require(t)
	require.NotEmpty(t, Home(), "the package's TestMain must call testenv.Main")
	return local.Options{Home: Home()}
}
