package engine

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"slices"
	"strings"
	"sync"
	"time"

	"golang.org/x/term"

	"pfrun/engine/flink"
	"pfrun/engine/progress"
	"pfrun/gateway"
	"pfrun/internal/termtable"
)

// watch reports on an endless job until the returned function is called. It is for the
// time that the script waits, when nothing else writes to the terminal.
func (j *Job) watch() (stop func()) {
	ctx, cancel := context.WithCancel(context.Background())
	var watcher sync.WaitGroup
	watcher.Go(func() {
		defer j.env.script.status.show(j, "")
		client, err := j.env.flink.Client(ctx)
		for pause := time.Second; err == nil && client.JobManagerURL() != ""; {
			select {
			case <-ctx.Done():
				return
			case <-time.After(pause):
				pause = j.report(ctx, client)
			}
		}
	})
	return func() { cancel(); watcher.Wait() }
}

// report returns how long to wait for the next. A job must not fail for want of a report, so it ignores errors.
func (j *Job) report(ctx context.Context, client *gateway.Client) time.Duration {
	const unwatched = 3 * time.Second
	snapshot, err := progress.Take(ctx, client, j.ID())
	if err != nil {
		return unwatched
	}
	if snapshot.Failure != nil {
		snapshot.Failure = errors.New(flink.Cause(snapshot.Failure))
	}
	for _, warning := range j.warnings.After(snapshot) {
		j.env.notef("%s", termtable.Escape(warning))
	}
	if terminalWidth(j.env.options.Stderr) == 0 {
		return unwatched
	}
	j.env.script.status.show(j, snapshot.String())
	return time.Second
}

// statusLine is the terminal's last line, which all of a script's jobs share.
type statusLine struct {
	mu    sync.Mutex
	jobs  []*Job
	texts map[*Job]string
	drawn bool
}

// show changes a job's part of the line. Empty text removes it.
func (s *statusLine) show(job *Job, text string) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.texts == nil {
		s.texts = map[*Job]string{}
	}
	if text == "" {
		delete(s.texts, job)
		s.jobs = slices.DeleteFunc(s.jobs, func(other *Job) bool { return other == job })
	} else if s.texts[job] = text; !slices.Contains(s.jobs, job) {
		s.jobs = append(s.jobs, job)
	}
	s.redraw(job.env.options.Stderr, "")
}

// note writes a line above the status.
func (s *statusLine) note(out io.Writer, line string) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.redraw(out, line+"\n")
}

func (s *statusLine) redraw(out io.Writer, above string) {
	if s.drawn {
		above = "\r\x1b[K" + above
	}
	parts := make([]string, len(s.jobs))
	for i, job := range s.jobs {
		parts[i] = s.texts[job]
	}
	// A line that wraps cannot be erased.
	line := strings.Join(parts, " | ")
	line = line[:min(len(line), max(terminalWidth(out)-1, 0))]
	if s.drawn = line != ""; above+line != "" {
		_, _ = fmt.Fprint(out, above, line) // a lost note fails nothing
	}
}

// terminalWidth is 0 for anything but a terminal.
func terminalWidth(out io.Writer) int {
	if file, ok := out.(*os.File); ok {
		if columns, _, err := term.GetSize(int(file.Fd())); err == nil {
			return columns
		}
	}
	return 0
}
