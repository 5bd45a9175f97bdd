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
	// SQLWrites are further writes of the same job, as the script wrote them. Only Flink runs them.
	SQLWrites []dataframe.SQLQuery
	// Shadows take the place of the catalog tables at their paths, in SQL text and views.
	Shadows []dataframe.Table
	// Details ask Flink for more in a plan.
	Details []string
	// Config holds the Flink settings that the user chose.
	Config    map[string]string
	Zone      *time.Location
	Streaming bool
	// Endless means that the job never ends by itself.
	Endless bool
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

// ClusterJob is a job that has a life on a Flink cluster.
type ClusterJob interface {
	Job
	ID() string
	Status(ctx context.Context) (string, error)
	// TriggerSavepoint returns the path of a new savepoint.
	TriggerSavepoint(ctx context.Context, dir string) (string, error)
	// StopWithSavepoint returns the savepoint's path. Drain first closes every open window.
	StopWithSavepoint(ctx context.Context, dir string, drain bool) (string, error)
}

// UpdatesRefused explains that a sink which only appends was given an updating result.
func UpdatesRefused(updater string) string {
	return updater + " updates rows that it has already given, but this sink can only append. The ways out:\n" +
		"  - group by a window (tumble, hop or session), whose rows are final\n" +
		"  - write with a primary_key, to Kafka or to a connector that can replace rows\n" +
		"  - write the changes themselves, in the format \"debezium-json\" (write_kafka or write_generic)\n" +
		"  - read bounded input in batch mode, which gives only the final rows"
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
