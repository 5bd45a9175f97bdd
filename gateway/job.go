package gateway

import (
	"context"
	"errors"
	"fmt"
	"sync"
	"sync/atomic"
	"time"
)

// Job is a running or ended write. It is safe for concurrent use.
type Job struct {
	id       string
	control  jobControl
	detached bool        // its statement returns without waiting for it
	owned    atomic.Bool // it must not outlive its session

	accepted context.Context // done once Flink is known to have the job
	accept   context.CancelFunc

	outcome  context.Context // done once status and err are set
	conclude context.CancelFunc
	status   string // the final state, or "" if contact was lost before it
	err      error

	released chan struct{} // closed once nothing is left to clean up
}

func newJob(control jobControl, owned bool) *Job {
	job := &Job{id: control.id, control: control, detached: !owned, released: make(chan struct{})}
	job.owned.Store(owned)
	job.accepted, job.accept = context.WithCancel(context.Background())
	job.outcome, job.conclude = context.WithCancel(context.Background())
	return job
}

// ID is the job's id on the cluster.
func (j *Job) ID() string { return j.id }

// Done is closed once Wait would return at once.
func (j *Job) Done() <-chan struct{} { return j.outcome.Done() }

func (j *Job) over() bool { return j.outcome.Err() != nil }

// Wait returns nil if the job finishes or is stopped with a savepoint, ErrJobCanceled if it is
// cancelled, and otherwise the cause of its failure. If ctx ends, only the waiting does.
func (j *Job) Wait(ctx context.Context) error {
	select {
	case <-j.Done():
		return j.err
	case <-ctx.Done():
		return ctx.Err()
	}
}

// Status is the job's state. RUNNING includes waiting for slots.
func (j *Job) Status(ctx context.Context) (string, error) {
	if j.over() && j.status != "" {
		return j.status, nil
	}
	ctx, leave, err := j.control.session.enter(ctx)
	if err != nil {
		return "", err
	}
	defer leave()
	return j.control.status(ctx)
}

// Cancel ends the job and waits until it is over. A job that has already ended is left as it is.
func (j *Job) Cancel(ctx context.Context) error {
	if j.over() && j.status != "" {
		return nil
	}
	ctx, leave, err := j.control.session.enter(ctx)
	if err != nil {
		return err
	}
	defer leave()
	if _, err := j.control.stop(ctx); err != nil {
		return err
	}
	_ = j.Wait(ctx)
	return ctx.Err()
}

// StopWithSavepoint ends the job with a savepoint under dir, and returns the savepoint's path.
// Drain fires every event-time timer first; such a savepoint must not be resumed.
func (j *Job) StopWithSavepoint(ctx context.Context, dir string, drain bool) (path string, err error) {
	ctx, leave, err := j.control.session.enter(ctx)
	if err != nil {
		return "", err
	}
	defer leave()
	sql := "STOP JOB " + quote(j.id) + " WITH SAVEPOINT"
	if drain {
		sql += " WITH DRAIN"
	}
	// The gateway's own limit, a minute, is too short for large state; ctx is the limit here.
	config := map[string]string{"client.timeout": "1 h"}
	if dir != "" {
		config["execution.checkpointing.savepoint-dir"] = dir
	}
	table, err := j.control.exec(ctx, sql, config)
	// A job that has only just started, or restarted, cannot take a savepoint yet.
	for deadline := time.Now().Add(cleanupTimeout); isStarting(err) && !j.over() && time.Now().Before(deadline); {
		if err = sleep(ctx, 200*time.Millisecond); err == nil {
			table, err = j.control.exec(ctx, sql, config)
		}
	}
	if err != nil {
		return "", err
	}
	rows := table.Strings()
	if len(rows) != 1 || len(rows[0]) != 1 {
		return "", fmt.Errorf("the gateway gave no savepoint path for job %s", j.id)
	}
	_ = j.Wait(ctx)
	return rows[0][0], nil
}

func isStarting(err error) bool {
	return mentions(err, "Not all required tasks are currently running") || mentions(err, "UnavailableDispatcherOperationException")
}

// ending is what one of the two observers of a job found.
type ending struct {
	status string
	err    error
}

// follow observes the job until it ends or life does, then cleans up. The operation, if there is
// one, knows why a job failed, while polling the status learns sooner that it is over.
func (j *Job) follow(life context.Context, op *operation) {
	j.control.session.workers.Go(func() {
		defer close(j.released)
		end := j.observe(life, op)
		if end.status == "" && j.owned.Load() && !j.refused(end.err) {
			if j.control.withdraw(op, 0) == nil && life.Err() != nil {
				end = ending{StatusCanceled, ErrJobCanceled}
			}
		} else {
			op.close()
		}
		j.status, j.err = end.status, end.err
		j.conclude()
	})
}

// refused reports whether err says that Flink never took the job.
func (j *Job) refused(err error) bool {
	return j.accepted.Err() == nil && fromFlink(err) && !IsSessionGone(err)
}

func (j *Job) observe(life context.Context, op *operation) ending {
	ctx, cancel := context.WithCancel(life)
	var observers sync.WaitGroup
	defer observers.Wait()
	defer cancel()
	endings := make(chan ending, 2)
	silent := make(chan struct{}) // closed once the operation has nothing to tell
	observers.Go(func() {
		if end, told := j.awaitOperation(ctx, op); told {
			endings <- end
		} else {
			close(silent)
		}
	})
	observers.Go(func() { endings <- j.pollStatus(ctx, silent) })
	end := <-endings
	if end.status == "" && life.Err() != nil {
		end.err = ErrClosed
	}
	return end
}

func (j *Job) awaitOperation(ctx context.Context, op *operation) (end ending, told bool) {
	if op == nil {
		return ending{}, false
	}
	_, err := op.fetch(ctx)
	switch {
	case mentions(err, "DuplicateJobSubmissionException"):
		// An earlier attempt, whose reply was lost, started the job.
		return ending{}, false
	case err == nil:
		j.accept()
		return ending{status: StatusFinished}, !j.detached
	case mentions(err, "JobCancellationException"):
		j.accept()
		return ending{StatusCanceled, ErrJobCanceled}, true
	case mentions(err, "Job execution failed"):
		j.accept()
		return ending{StatusFailed, err}, true
	}
	return ending{err: err}, true
}

func (j *Job) pollStatus(ctx context.Context, operationSilent <-chan struct{}) ending {
	pace := j.control.statusPacer()
	for {
		if err := pace.wait(ctx); err != nil {
			return ending{err: err}
		}
		status, err := j.control.status(ctx)
		switch {
		case status == StatusFinished:
			j.accept()
			return ending{status: status}
		case status == StatusCanceled:
			j.accept()
			return ending{status, ErrJobCanceled}
		case errors.Is(err, ErrJobUnknown) && j.accepted.Err() == nil, status == statusInitializing:
		case err == nil && status != StatusFailed:
			j.accept()
		default:
			// The operation has the better account of a failure, and may still be in contact.
			select {
			case <-operationSilent:
				if err != nil {
					return ending{err: err}
				}
				j.accept()
				return ending{status, j.control.failure(ctx)}
			default:
			}
		}
	}
}
