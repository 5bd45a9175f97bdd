package repl

import (
	"context"
	"errors"
	"fmt"
	"io"
	"strings"
	"sync"
	"time"

	"github.com/dop251/goja"
	"github.com/jedib0t/go-pretty/v6/text"

	"pfrun/bindings"
	"pfrun/dataframe"
	"pfrun/engine"
	"pfrun/engine/backend"
	"pfrun/runtime/console"
)

const (
	previewRows = 10
	tableChrome = 7 // the lines of a table that are not rows, and the prompt
	redrawEvery = 100 * time.Millisecond
	keptRows    = 10_000
)

// show prints an entry's result: the first rows of a frame, or else the value.
func (s *session) show(ctx context.Context, value goja.Value) error {
	if value == nil {
		return nil
	}
	if frame, env, ok := bindings.FrameOf(value); ok {
		return s.runtime.Go(ctx, func(ctx context.Context) error {
			err := s.preview(ctx, env, frame)
			env.NoteLeftovers(ctx, err)
			return err
		})
	}
	return s.runtime.Do(ctx, func(_ *goja.Runtime, printer *console.Printer) {
		fmt.Fprintln(s.stdout, printer.Inspect(value, console.Options{Color: s.Runtime.Color}))
	})
}

func (s *session) preview(ctx context.Context, env *engine.Environment, frame *dataframe.Frame) error {
	if s.Terminal != nil {
		if endless, err := env.Endless(ctx, frame); err != nil {
			return err
		} else if endless {
			return s.follow(ctx, env, frame)
		}
	}
	preview, err := env.Preview(ctx, frame.Step, frame, min(previewRows, s.rowsThatFit()), engine.NoTimeout)
	if err == nil {
		fmt.Fprintln(s.stdout, preview.Draw(s.Runtime.Width()))
	}
	return err
}

func (s *session) rowsThatFit() int {
	if s.Terminal == nil || s.Terminal.Height() == 0 {
		return previewRows
	}
	return max(1, s.Terminal.Height()-tableChrome)
}

// liveTable is the state of an endless frame, shared by the goroutine that reads it and the one that draws it.
type liveTable struct {
	mu      sync.Mutex
	table   engine.Table
	size    int
	updates bool
}

// follow keeps a table of the frame's current rows on screen, until ctx or the job ends.
func (s *session) follow(ctx context.Context, env *engine.Environment, frame *dataframe.Frame) error {
	rows, err := env.Query(ctx, frame)
	if err != nil {
		return err
	}
	live, ended := &liveTable{}, make(chan error, 1)
	go func() { ended <- live.read(ctx, rows) }()
	ticker := time.NewTicker(redrawEvery)
	defer ticker.Stop()
	shown := ""
	draw := func(status string) {
		preview := engine.Preview{Schema: frame.Schema, Zone: env.Zone()}
		shown = redraw(s.stdout, shown, live.draw(preview, s.Runtime.Width(), min(2*previewRows, s.rowsThatFit()), status))
	}
	for {
		select {
		case <-ticker.C:
			draw("; live, Ctrl-C stops")
		case err := <-ended:
			draw("")
			return errors.Join(err, rows.Close())
		}
	}
}

func (l *liveTable) read(ctx context.Context, rows backend.Rows) error {
	for {
		changes, err := rows.Next(ctx)
		if errors.Is(err, io.EOF) {
			return nil
		} else if err != nil {
			return err
		}
		l.apply(changes)
	}
}

func (l *liveTable) apply(changes []backend.Change) {
	l.mu.Lock()
	defer l.mu.Unlock()
	for _, change := range changes {
		if l.size++; change.Kind.Retracts() {
			l.size, l.updates = l.size-2, true
		}
	}
	l.table.Apply(changes)
	l.table.KeepNewest(keptRows)
}

// draw shows the first rows of a result that is being updated, which then hold still, and otherwise the newest.
func (l *liveTable) draw(preview engine.Preview, width, height int, status string) string {
	l.mu.Lock()
	defer l.mu.Unlock()
	rows := l.table.Rows()
	shown := min(height, len(rows))
	footer := fmt.Sprintf("newest %d of %d rows", shown, l.size)
	if preview.Rows = rows[len(rows)-shown:]; l.updates {
		preview.Rows, footer = rows[:shown], fmt.Sprintf("%d of %d rows", shown, l.size)
	}
	drawn := preview.Draw(width)
	cut := strings.LastIndex(drawn, "\n") + 1
	if shown == l.size {
		footer = drawn[cut:]
	} else if _, omitted, ok := strings.Cut(drawn[cut:], ","); ok {
		footer += "," + omitted
	}
	if footer += status; width > 0 {
		footer = text.Trim(footer, width-1)
	}
	return drawn[:cut] + footer + "\n"
}

// redraw replaces the text that was printed last, and returns the new one.
func redraw(out io.Writer, old, current string) string {
	if current == old {
		return old
	}
	up := ""
	if old != "" {
		up = fmt.Sprintf("\x1b[%dA", strings.Count(old, "\n"))
	}
	// Each line is cleared as it is written: clearing them all first would flicker.
	fmt.Fprint(out, "\r"+up+"\x1b[K"+strings.ReplaceAll(strings.TrimSuffix(current, "\n"), "\n", "\n\x1b[K")+"\n\x1b[J")
	return current
}
