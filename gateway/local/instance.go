package local

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"time"
)

// The files of the run directory, which belongs to one JVM and is its working directory.
const (
	aliveFile     = "alive"          // the JVM's standard input, held for exactly as long as it lives
	processFile   = "process.json"   // written by whoever started it
	endpointsFile = "endpoints.json" // written by the JVM once it serves
	retiredFile   = "retired"        // what the JVM renames the endpoints file to on its way out
	outdatedFile  = "outdated"       // asks the JVM to retire once it is unused
	pemFile       = "key.pem"
	keyStoreFile  = "key.p12"

	logFile      = "flink.log" // beside the run directory, so that it outlives the JVM
	startTimeout = 2 * time.Minute
)

// instance is a running JVM, as its process and endpoints files describe it.
type instance struct {
	PID     int       `json:"pid"`
	Started time.Time `json:"started"`
	Setup   setup     `json:"setup"`

	Gateway    int `json:"gateway,omitempty"`
	JobManager int `json:"jobManager,omitempty"`
}

func (f flink) runPath(name string) string { return filepath.Join(f.dir, "run", name) }

// alive does not go by the process id, which may have passed to another program.
func (f flink) alive() bool { return isHeld(f.runPath(aliveFile)) }

func (f flink) running() (running instance, ok bool) {
	ok = f.alive() && readJSON(f.runPath(processFile), &running) == nil && readJSON(f.runPath(endpointsFile), &running) == nil
	return running, ok
}

func (f flink) awaitReady(ctx context.Context) (instance, error) {
	var running instance
	var ready bool
	err := poll(ctx, startTimeout, func() bool {
		running, ready = f.running()
		return ready || !f.alive() || exists(f.runPath(retiredFile))
	})
	if ready || ctx.Err() != nil {
		return running, ctx.Err()
	}
	if err != nil {
		return running, fmt.Errorf("the local Flink did not start within %s; see %s", startTimeout, f.path(logFile))
	}
	return running, fmt.Errorf("the local Flink failed to start: %s (see %s)", f.lastComplaint(), f.path(logFile))
}

// lastComplaint picks the root cause out of the log.
func (f flink) lastComplaint() string {
	log, _ := os.ReadFile(f.path(logFile))
	complaint := "it gave no reason"
	for line := range strings.Lines(string(log)) {
		if line[0] != '\t' && (strings.Contains(line, "Error") || strings.Contains(line, "Exception")) {
			complaint = strings.TrimSpace(strings.TrimPrefix(line, "Caused by: "))
		}
	}
	return complaint
}

// kill ends the JVM, if there is one, and removes its files. It has no state worth a clean exit.
func (f flink) kill(ctx context.Context) error {
	var running instance
	if f.alive() {
		// Its starter may have died before noting the id; then losing this file makes it exit.
		_ = os.Remove(f.runPath(endpointsFile))
		if readJSON(f.runPath(processFile), &running) == nil && running.PID > 0 {
			if process, err := os.FindProcess(running.PID); err == nil {
				_ = process.Kill()
			}
		}
	}
	if err := poll(ctx, 30*time.Second, func() bool { return !f.alive() }); err != nil {
		return fmt.Errorf("the local Flink (process %d) has not exited: %w", running.PID, err)
	}
	return os.RemoveAll(f.runPath(""))
}

func poll(ctx context.Context, timeout time.Duration, done func() bool) error {
	ctx, cancel := context.WithTimeout(ctx, timeout)
	defer cancel()
	for !done() {
		select {
		case <-time.After(20 * time.Millisecond):
		case <-ctx.Done():
			return ctx.Err()
		}
	}
	return nil
}

func exists(path string) bool {
	_, err := os.Stat(path)
	return !errors.Is(err, os.ErrNotExist)
}

func readJSON(path string, value any) error {
	content, err := os.ReadFile(path)
	if err != nil {
		return err
	}
	if err := json.Unmarshal(content, value); err != nil {
		return fmt.Errorf("%s is damaged: %w", path, err)
	}
	return nil
}

// writeJSON replaces the file in one step. The caller holds the lock.
func writeJSON(path string, value any) error {
	content, err := json.MarshalIndent(value, "", "  ")
	if err != nil {
		return err
	}
	if err := os.WriteFile(path+".draft", content, 0o600); err != nil {
		return err
	}
	return os.Rename(path+".draft", path)
}
