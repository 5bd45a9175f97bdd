package engine

import (
	"context"
	"errors"
	"fmt"
	"sync"
	"sync/atomic"
	"time"

	"pfrun/dataframe"
	"pfrun/engine/backend"
	"pfrun/engine/files"
	"pfrun/engine/progress"
)

// savepointPatience bounds how long an interrupted job gets to publish its rows.
const savepointPatience = 10 * time.Minute

// Job is a write that has been started.
type Job struct {
	env     *Environment
	running backend.Job
	step    dataframe.Step
	endless bool
	// savepointDir is empty for a job that takes no checkpoints.
	savepointDir string
	warnings     progress.Warnings

	// control keeps the job's session open while a request to the cluster is under way.
	control sync.Mutex
	ended   chan struct{}
	err     error
	// seen means that the script has learnt how the job ended, or has ended it.
	seen, cancelled atomic.Bool
}

// follow frees what a job holds as soon as it ends, whether or not anyone waits for it.
func (e *Environment) follow(running backend.Job, action backend.Action, step dataframe.Step) *Job {
	j := &Job{
		env: e, running: running, step: step, ended: make(chan struct{}),
		endless: action.Endless, savepointDir: action.Config[savepointDirKey],
	}
	go func() {
		defer close(j.ended)
		failure := running.Wait(context.Background())
		if _, onFlink := running.(backend.ClusterJob); onFlink && failure == nil {
			failure = files.MarkWritten(context.Background(), action, e.fileTarget(false))
		}
		j.err = errors.Join(failure, j.stop())
	}()
	e.script.jobs = append(e.script.jobs, j)
	return j
}

func (j *Job) stop() error {
	j.control.Lock()
	defer j.control.Unlock()
	return j.running.Stop(context.Background())
}

// ID is the job's id on the cluster. An embedded job has none.
func (j *Job) ID() string {
	if job, ok := j.running.(backend.ClusterJob); ok {
		return job.ID()
	}
	return "embedded"
}

// Done reports whether the job has ended.
func (j *Job) Done() bool {
	select {
	case <-j.ended:
		return true
	default:
		return false
	}
}

// Wait returns the job's failure, if any, once it has ended. If ctx ends first, only the waiting does.
func (j *Job) Wait(ctx context.Context) error {
	if j.endless {
		defer j.watch()()
	}
	select {
	case <-j.ended:
		j.seen.Store(true)
		return j.err
	case <-ctx.Done():
		return context.Cause(ctx)
	}
}

// WaitAtMost is Wait with a limit, past which it fails and leaves the job running.
func (j *Job) WaitAtMost(ctx context.Context, limit time.Duration) error {
	late := &backend.Error{Class: "FlinkError", Message: fmt.Sprintf("the job has not ended within %s, and is still running", limit)}
	ctx, cancel := context.WithTimeoutCause(ctx, limit, late)
	defer cancel()
	return j.Wait(ctx)
}

// unseenFailure is Wait for the end of the script, where no line is running to show the failure at.
func (j *Job) unseenFailure(ctx context.Context) error {
	seen := j.seen.Load()
	err := j.Wait(ctx)
	if seen && j.Done() {
		return nil
	}
	if failed, ok := errors.AsType[*backend.Error](err); ok && failed.Step == nil {
		failed.Step = &j.step
	}
	return err
}

// Status is the job's state, in Flink's words.
func (j *Job) Status(ctx context.Context) (string, error) {
	if job, ok := j.running.(backend.ClusterJob); ok && !j.Done() {
		j.control.Lock()
		defer j.control.Unlock()
		return job.Status(ctx)
	}
	switch {
	case !j.Done():
		return "RUNNING", nil
	case j.err == nil:
		return "FINISHED", nil
	case j.cancelled.Load():
		return "CANCELED", nil
	}
	return "FAILED", nil
}

// Cancel ends the job, if it still runs, without publishing anything more.
func (j *Job) Cancel() error {
	if j.Done() {
		return nil
	}
	j.seen.Store(true)
	j.cancelled.Store(true)
	err := j.stop()
	<-j.ended
	return err
}

// StopWithSavepoint ends a streaming job, publishes its finished rows and returns the savepoint's path.
// Drain first closes every open window. The directory may be empty.
func (j *Job) StopWithSavepoint(ctx context.Context, dir string, drain bool) (string, error) {
	job, ok := j.running.(backend.ClusterJob)
	if dir == "" {
		dir = j.savepointDir
	}
	if !ok || dir == "" || j.Done() {
		return "", dataframe.ValueErrorf("only a job that never ends, and is still running, can stop with a savepoint")
	}
	j.control.Lock()
	path, err := job.StopWithSavepoint(ctx, dir, drain)
	j.control.Unlock()
	if err != nil {
		return "", err
	}
	return path, j.Wait(ctx)
}

// interrupt ends the job as Ctrl-C should. It never drains, which would publish unfinished windows as final.
func (j *Job) interrupt() error {
	if j.endless && !j.Done() {
		j.env.notef("Stopping the job with a savepoint, which publishes its finished rows.")
		ctx, cancel := context.WithTimeout(context.Background(), savepointPatience)
		defer cancel()
		if path, err := j.StopWithSavepoint(ctx, "", false); err != nil {
			j.env.notef("No savepoint was taken, so the output ends at the last checkpoint: %v", err)
		} else {
			j.env.notef("To go on from exactly here, with no row lost or repeated, run the unchanged script with\n  -D %s=%s", RecoveryPathKey, path)
		}
	}
	return j.Cancel()
}
