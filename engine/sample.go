package engine

import (
	"cmp"
	"context"
	"errors"
	"io"
	"math"
	"time"

	"pfrun/dataframe"
	"pfrun/engine/backend"
)

// How long a preview of an endless result waits: for its first row, and then for more.
const (
	firstRowPatience = 30 * time.Second
	gatherTime       = 2 * time.Second
)

// NoTimeout lets Take wait for ever, and Preview as long as it sees fit.
const NoTimeout time.Duration = -1

// Take returns the first n changes of a frame, or those that came within the timeout, and ends their job.
func (e *Environment) Take(ctx context.Context, frame *dataframe.Frame, n int, timeout time.Duration) ([]backend.Change, error) {
	if n == 0 {
		return nil, nil
	}
	rows, err := e.Query(ctx, frame)
	if err != nil {
		return nil, err
	}
	var taken []backend.Change
	for deadline := after(timeout); err == nil && len(taken) < n; {
		var changes []backend.Change
		changes, err = rows.nextBefore(ctx, deadline)
		taken = append(taken, changes...)
	}
	return taken[:min(n, len(taken))], errors.Join(unlessEnd(err), rows.Close())
}

// Preview returns the first n of a frame's final rows. Of an endless frame, it returns what there is after a short while.
func (e *Environment) Preview(ctx context.Context, step dataframe.Step, frame *dataframe.Frame, n int, timeout time.Duration) (Preview, error) {
	// One row more tells whether any were left out. SQL text is sent as written.
	if _, isText := frame.Node.(dataframe.SQLQuery); !isText && n < math.MaxInt32 {
		var err error
		if frame, err = frame.Limit(step, int64(n)+1); err != nil {
			return Preview{}, err
		}
	}
	rows, err := e.query(ctx, frame, currentRows)
	if err != nil {
		return Preview{}, err
	}
	current, err := rows.gather(ctx, n, timeout)
	current = rows.sorted(current)
	return Preview{
		Schema: frame.Schema, Rows: current[:min(n, len(current))], More: len(current) > n, Endless: rows.Endless, Zone: e.Zone(),
	}, errors.Join(err, rows.Close())
}

func (r *Rows) gather(ctx context.Context, n int, timeout time.Duration) ([][]dataframe.Value, error) {
	var table Table
	var deadline time.Time
	if r.Endless {
		deadline = cmp.Or(after(timeout), after(firstRowPatience))
		n-- // there may never be one more
	}
	for received := 0; r.mayUpdate || received <= n; {
		changes, err := r.nextBefore(ctx, deadline)
		if err != nil {
			return table.Rows(), unlessEnd(err)
		}
		if r.Endless && received == 0 && timeout == NoTimeout {
			deadline = after(gatherTime)
		}
		table.Apply(changes)
		received += len(changes)
	}
	return table.Rows(), nil
}

// nextBefore is Next, for which a deadline that is not zero also counts as the end.
func (r *Rows) nextBefore(ctx context.Context, deadline time.Time) ([]backend.Change, error) {
	if deadline.IsZero() {
		return r.Next(ctx)
	}
	limited, cancel := context.WithDeadline(ctx, deadline)
	defer cancel()
	changes, err := r.Next(limited)
	if err != nil && limited.Err() != nil && ctx.Err() == nil {
		return nil, io.EOF
	}
	return changes, err
}

func after(timeout time.Duration) time.Time {
	if timeout == NoTimeout {
		return time.Time{}
	}
	return time.Now().Add(timeout)
}

func unlessEnd(err error) error {
	if errors.Is(err, io.EOF) {
		return nil
	}
	return err
}
