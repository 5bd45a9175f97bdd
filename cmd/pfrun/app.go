package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"slices"
	"strings"
	"sync/atomic"

	"golang.org/x/term"

	"pfrun/runtime"
	"pfrun/runtime/report"
)

const (
	exitFailure      = 1
	exitUsage        = 2
	exitInterrupted  = 130
	exitOutputClosed = 141 // as shells report a death by SIGPIPE: the script did not reach its end
)

var errInterrupted = errors.New("interrupted")

// usageError is a mistake in the command line.
type usageError struct{ error }

// app is all that the command knows of its process, so that tests can run it whole.
type app struct {
	args, env      []string
	dir            string // the working directory if empty
	stdin          io.Reader
	stdout, stderr io.Writer
	signals        <-chan os.Signal
	exit           func(code int)
	flags          flags
	// promptInterrupts, once set, takes Ctrl-C, which at a prompt stops only the entry.
	promptInterrupts atomic.Pointer[chan os.Signal]
}

// main runs the command line and returns the exit code.
func (a *app) main() int {
	ctx, cancel := context.WithCancelCause(context.Background())
	done := make(chan struct{})
	defer close(done)
	defer cancel(nil)
	go a.watchSignals(cancel, done)
	err := a.rootCommand().ExecuteContext(ctx)
	if err != nil && ctx.Err() != nil {
		return exitInterrupted
	}
	return a.report(err)
}

// watchSignals starts the clean-up at the first signal, and leaves at the second.
func (a *app) watchSignals(cancel context.CancelCauseFunc, done <-chan struct{}) {
	for stopping := false; ; {
		select {
		case <-done:
			return
		case signal := <-a.signals:
			if prompt := a.promptInterrupts.Load(); prompt != nil && signal == os.Interrupt && !stopping {
				select {
				case *prompt <- signal:
				default:
				}
			} else if stopping {
				a.exit(exitInterrupted)
			} else {
				stopping = true
				cancel(errInterrupted)
			}
		}
	}
}

// report prints err, if there is anything to say, and returns the exit code for it.
func (a *app) report(err error) int {
	code := exitCode(err)
	if _, chosen := errors.AsType[*runtime.ExitError](err); chosen || code == 0 || code == exitOutputClosed {
		return code
	}
	failure := report.From(err)
	if code == exitUsage {
		failure.Hint = "pfrun --help lists the commands and flags."
	}
	fmt.Fprintln(a.stderr, failure.Render(a.colors(a.stderr)))
	return code
}

func exitCode(err error) int {
	if exit, ok := errors.AsType[*runtime.ExitError](err); ok {
		return exit.Code
	}
	if _, ok := errors.AsType[usageError](err); ok {
		return exitUsage
	}
	switch {
	case err == nil:
		return 0
	case errors.Is(err, runtime.ErrOutputClosed):
		return exitOutputClosed
	}
	return exitFailure
}

func (a *app) getenv(name string) string {
	for _, entry := range slices.Backward(a.env) {
		if value, ok := strings.CutPrefix(entry, name+"="); ok {
			return value
		}
	}
	return ""
}

// home is where pfrun keeps its state, or "" for the user's own directories.
func (a *app) home() string { return a.getenv("PFRUN_HOME") }

func (a *app) colors(stream any) bool {
	return isTerminal(stream) && a.getenv("NO_COLOR") == "" && a.getenv("TERM") != "dumb"
}

func isTerminal(stream any) bool {
	file, ok := stream.(*os.File)
	return ok && term.IsTerminal(int(file.Fd()))
}

// size measures the terminal on stdout. Without one it is 0 by 0.
func (a *app) size() (columns, rows int) {
	if file, ok := a.stdout.(*os.File); ok {
		if columns, rows, err := term.GetSize(int(file.Fd())); err == nil {
			return columns, rows
		}
	}
	return 0, 0
}

func (a *app) width() int {
	columns, _ := a.size()
	return columns
}
