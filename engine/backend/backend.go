// Package backend is the small interface that both engines stand behind.
package backend

import (
	"context"
	"time"

	"pfrun/dataframe"
)

// Action is a query or a set of writes, ready for an engine.
type Action struct {
	// Query is nil when the action writes.
	Query  *dataframe.Frame
	Writes []dataframe.Write
	// Config holds the Flink settings that the user chose.
	Config    map[string]string
	Zone      *time.Location
	Streaming bool
}

// Frames lists the frames that the action computes.
func (a Action) Frames() []*dataframe.Frame {
	if a.Query != nil {
		return []*dataframe.Frame{a.Query}
	}
	frames := make([]*dataframe.Frame, len(a.Writes))
	for i, w := range a.Writes {
		frames[i] = w.Frame
	}
	return frames
}

// Engine runs actions.
type Engine interface {
	Query(ctx context.Context, action Action) (Rows, error)
	// Write returns once the job has started.
	Write(ctx context.Context, action Action) (Job, error)
	Explain(ctx context.Context, action Action) (string, error)
	Close() error
}

// Rows is the changelog of a running query.
type Rows interface {
	// Next returns at least one change, or io.EOF at the end.
	Next(ctx context.Context) ([]Change, error)
	// Close ends the query. It may be repeated.
	Close() error
}

// Change adds or retracts one row.
type Change struct {
	Kind ChangeKind
	Row  []dataframe.Value
}

// ChangeKind says what a change does.
type ChangeKind uint8

// The kinds of change. A batch job only inserts.
const (
	Insert ChangeKind = iota
	UpdateBefore
	UpdateAfter
	Delete
)

func (k ChangeKind) String() string { return [...]string{"+I", "-U", "+U", "-D"}[k] }

// Retracts reports whether the change removes an equal, earlier row.
func (k ChangeKind) Retracts() bool { return k == UpdateBefore || k == Delete }

// Job is a running write.
type Job interface {
	// Wait returns the job's own failure, if any. Cancelling ctx only ends the waiting.
	Wait(ctx context.Context) error
	// Stop ends the job if it still runs, and frees what it holds. It may be repeated.
	Stop(ctx context.Context) error
}

// Error is a failure inside an engine.
type Error struct {
	// Class is what a script catches: FlinkError or EngineError.
	Class   string
	Message string
	SQL     string
	Trace   string
	// Step is the step at fault, where that is known.
	Step *dataframe.Step
}

func (e *Error) Error() string { return e.Message }
