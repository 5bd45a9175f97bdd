package repl

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"sync/atomic"
	"time"

	"github.com/reeflective/readline"
	"golang.org/x/term"

	"pfrun/runtime/report"
)

// An impatient double press must not cost the session, and the job's clean-up with it.
const interruptGrace = time.Second

var errStopped = errors.New("stopped by Ctrl-C")

// terminal reads a session's entries with a line editor.
type terminal struct {
	*session
	editor    *readline.Shell
	history   *history
	requests  chan func() // the editor's work on the runtime, which belongs to another goroutine
	editing   atomic.Bool
	midLine   atomic.Bool // whether output has left the cursor inside a line
	screen    io.Writer
	cursorRow int // within the input, at the last repaint
}

func newTerminal(s *session) *terminal {
	t := &terminal{session: s, history: openHistory(s.Terminal.HistoryFile), requests: make(chan func()), screen: s.Runtime.Stdout}
	t.editor = t.newEditor()
	s.Runtime.Stdout, s.Runtime.Stderr = promptWriter{t, s.Runtime.Stdout}, promptWriter{t, s.Runtime.Stderr}
	return t
}

// promptWriter puts what a timer or a job prints above the prompt.
type promptWriter struct {
	terminal *terminal
	out      io.Writer
}

func (w promptWriter) Write(data []byte) (int, error) {
	if len(data) == 0 {
		return 0, nil
	}
	w.terminal.midLine.Store(data[len(data)-1] != '\n' && !bytes.HasSuffix(data, []byte("\n\x1b[J")))
	if w.terminal.editing.Load() {
		fmt.Fprint(w.terminal.screen, "\r\x1b[J")
		defer w.terminal.editor.Keys.RequestRefresh()
		defer w.terminal.endLine()
	}
	return w.out.Write(data)
}

// endLine keeps the prompt from overwriting output that has no final line break.
func (t *terminal) endLine() {
	if t.midLine.Swap(false) {
		fmt.Fprintln(t.screen)
	}
}

func (t *terminal) run(ctx context.Context) error {
	// The editor may still hold the terminal when a signal or process.exit ends the session.
	if state, err := term.GetState(int(os.Stdin.Fd())); err == nil {
		defer func() {
			if t.editing.Swap(false) {
				fmt.Fprint(t.screen, "\x1b[?2004l\n")
			}
			_ = term.Restore(int(os.Stdin.Fd()), state)
		}()
	}
	fmt.Fprintln(t.screen, t.Terminal.Banner)
	for {
		input, err := t.read(ctx)
		if err == nil {
			err = t.interruptibly(ctx, func(ctx context.Context) error { return t.submit(ctx, input) })
			t.storeHistory()
		}
		switch {
		case errors.Is(err, readline.ErrInterrupt):
			if input == "" {
				fmt.Fprintln(t.screen, report.Paint(t.Runtime.Color, report.Dim, "Press Ctrl-D or type .exit to leave."))
			}
		case errors.Is(err, io.EOF) || errors.Is(err, errLeave):
			return t.interruptibly(ctx, t.runtime.WaitForJobs) // as a script would, but timers do not hold up leaving
		case err != nil:
			return err
		}
	}
}

func (t *terminal) storeHistory() {
	if err := t.history.store(t.runtime.Mask); err != nil {
		t.history.path = ""
		t.printError(fmt.Errorf("this session's history will not be kept: %w", err))
	}
}

func (t *terminal) read(ctx context.Context) (string, error) {
	timerCtx, stopTimer := context.WithCancel(ctx)
	defer stopTimer()
	t.endLine()
	t.editing.Store(true)
	t.cursorRow = 0
	return t.await(ctx, timerCtx, func() (string, error) {
		input, err := t.editor.Readline()
		t.editing.Store(false)
		if err != nil {
			stopTimer() // Ctrl-C also ends a timer's endless loop
		}
		return input, err
	}, t.requests)
}

// interruptibly runs work so that Ctrl-C stops it and not the session.
func (t *terminal) interruptibly(ctx context.Context, work func(context.Context) error) error {
	for len(t.Terminal.Interrupts) > 0 {
		<-t.Terminal.Interrupts
	}
	ctx, cancel := context.WithCancelCause(ctx)
	defer cancel(nil)
	done := make(chan struct{})
	go t.watchInterrupts(cancel, done)
	err := work(ctx)
	done <- struct{}{} // waits, so that the watcher prints nothing later
	if errors.Is(context.Cause(ctx), errStopped) {
		t.midLine.Store(false)
		fmt.Fprintln(t.screen, "\r\x1b[K"+report.Paint(t.Runtime.Color, report.Dim, "Stopped."))
		return nil
	}
	return err
}

func (t *terminal) watchInterrupts(cancel context.CancelCauseFunc, done <-chan struct{}) {
	var grace <-chan time.Time
	for slow := false; ; {
		select {
		case <-done:
			return
		case <-grace:
			slow = true
			fmt.Fprint(t.screen, "\rStopping. Another Ctrl-C leaves at once. ")
		case <-t.Terminal.Interrupts:
			if slow {
				t.Terminal.Abort()
			} else if grace == nil {
				grace = time.After(interruptGrace)
				cancel(errStopped)
			}
		}
	}
}
