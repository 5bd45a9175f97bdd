// Package local fetches, starts and supervises a Flink cluster and SQL Gateway on this machine.
// All processes with the same home share one instance, which exits when it has been idle a while.
package local

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"runtime"
	"time"

	"pfrun/gateway"
	"pfrun/gateway/local/jvm"
)

// FlinkVersion is the version of the local Flink.
const FlinkVersion = "2.2.1"

// DefaultIdleTimeout is how long the local Flink stays up with no session and no job.
const DefaultIdleTimeout = 15 * time.Minute

// Options say which local Flink is meant. The zero value means the user's own.
type Options struct {
	// Home is pfrun's state directory; empty means DefaultHome.
	Home string
	// Progress, if not nil, is told about slow steps.
	Progress io.Writer
	// Env is the environment in which Java and Maven are found and run; nil means the process's.
	Env []string
	// IdleTimeout applies if this call starts Flink; zero means DefaultIdleTimeout.
	IdleTimeout time.Duration
}

// DefaultHome is pfrun's directory among the user's application data.
func DefaultHome() (string, error) {
	variable, fallback := "XDG_DATA_HOME", ".local/share"
	switch runtime.GOOS {
	case "windows":
		variable, fallback = "LOCALAPPDATA", "AppData/Local"
	case "darwin":
		fallback = "Library/Application Support"
	}
	if dir := os.Getenv(variable); filepath.IsAbs(dir) {
		return filepath.Join(dir, "pfrun"), nil
	}
	user, err := os.UserHomeDir()
	if err != nil {
		return "", fmt.Errorf("cannot tell where to keep pfrun's state, so set PFRUN_HOME: %w", err)
	}
	return filepath.Join(user, fallback, "pfrun"), nil
}

// Toolchain fetches and compiles into the home's cache, for features that need jars of their own.
func Toolchain(options Options) (jvm.Toolchain, error) {
	f, err := resolve(options)
	return f.tools, err
}

// FlinkJars fetches the local Flink's own jars if need be, and returns them.
func FlinkJars(ctx context.Context, options Options) ([]string, error) {
	f, err := resolve(options)
	if err != nil {
		return nil, err
	}
	return f.flinkJars(ctx)
}

// flink is the local Flink of one home.
type flink struct {
	options Options
	dir     string
	tools   jvm.Toolchain
}

func resolve(options Options) (f flink, err error) {
	if options.Home == "" {
		if options.Home, err = DefaultHome(); err != nil {
			return f, err
		}
	}
	if options.Home, err = filepath.Abs(options.Home); err != nil {
		return f, err
	}
	tools := jvm.Toolchain{Dir: filepath.Join(options.Home, "jars"), Env: options.Env, Progress: options.Progress}
	return flink{options: options, dir: filepath.Join(options.Home, "flink"), tools: tools}, nil
}

func (f flink) path(name string) string { return filepath.Join(f.dir, name) }

// lock is held while starting, stopping or changing the local Flink.
func (f flink) lock(ctx context.Context) (unlock func(), err error) {
	return f.tools.Lock(ctx, f.path("lock"), "setting up the local Flink")
}

// Connect returns a client for the local Flink, which it fetches and starts if it is not running.
// Its Open finds or starts Flink again by itself, so the client may be kept for any length of time.
func Connect(ctx context.Context, options Options) (*gateway.Client, error) {
	f, err := resolve(options)
	if err != nil {
		return nil, err
	}
	return f.connect(ctx)
}

func (f flink) connect(ctx context.Context) (*gateway.Client, error) {
	wanted, err := f.wantedSetup()
	if err != nil {
		return nil, err
	}
	if running, ok := f.running(); ok && running.Setup.equal(wanted) {
		if client, err := f.greet(ctx, running, nil); err == nil || ctx.Err() != nil {
			return client, err
		}
	}
	unlock, err := f.lock(ctx)
	if err != nil {
		return nil, err
	}
	defer unlock()
	if wanted, err = f.wantedSetup(); err != nil {
		return nil, err
	}
	if client, err := f.adopt(ctx, wanted); client != nil || err != nil {
		return client, err
	}
	if err := f.start(ctx, wanted); err != nil {
		return nil, err
	}
	running, err := f.awaitReady(ctx)
	if err != nil {
		return nil, err
	}
	return f.greet(ctx, running, nil)
}

// adopt connects to a JVM that is already there. With no client and no error, there is none, or it
// was of no more use and is gone.
func (f flink) adopt(ctx context.Context, wanted setup) (*gateway.Client, error) {
	running, err := f.awaitReady(ctx)
	if ctx.Err() != nil {
		return nil, ctx.Err()
	}
	if err != nil {
		return nil, f.kill(ctx)
	}
	var statements []string
	if !running.Setup.equal(wanted) {
		// It retires at the next greeting unless it is in use; until then, sessions load the new jars.
		if err := os.WriteFile(f.runPath(outdatedFile), nil, 0o600); err != nil {
			return nil, err
		}
		if statements, err = f.lateAdditions(ctx, running.Setup, wanted); err != nil {
			return nil, err
		}
	}
	client, err := f.greet(ctx, running, statements)
	if err == nil || ctx.Err() != nil {
		return client, err
	}
	if _, retired := errors.AsType[*gateway.Error](err); retired {
		return nil, f.kill(ctx)
	}
	if _, ok := f.running(); !ok {
		return nil, f.kill(ctx)
	}
	// It may only be overloaded, and have jobs that matter.
	return nil, fmt.Errorf("the local Flink is running but does not answer; `pfrun flink stop --force` ends it: %w", err)
}

// greet checks that the instance answers, which also restarts its idle timer.
func (f flink) greet(ctx context.Context, running instance, statements []string) (*gateway.Client, error) {
	client, err := f.client(running, statements)
	if err != nil {
		return nil, err
	}
	if _, err := client.Info(ctx); err != nil {
		return nil, err
	}
	return client, nil
}

func (f flink) client(running instance, statements []string) (*gateway.Client, error) {
	return gateway.New(gateway.Config{
		URL:           loopbackURL(running.Gateway),
		JobManagerURL: loopbackURL(running.JobManager),
		CAFile:        f.runPath(pemFile),
		CertFile:      f.runPath(pemFile),
		// The address is known to be right, so silence means a busy machine.
		RequestTimeout:  time.Minute,
		UnreachableHint: "this is the local Flink, whose log is " + f.path(logFile),
		Setup:           statements,
		Reconnect:       f.connect,
	})
}

func loopbackURL(port int) string { return fmt.Sprintf("https://%s:%d", loopback, port) }
