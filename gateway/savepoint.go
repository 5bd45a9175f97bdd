package gateway

import (
	"context"
	"net/http"
	"time"
)

// TriggerSavepoint takes a savepoint under dir and returns its path. The job runs on.
// The gateway has no statement for it, so it needs the JobManager.
func (j *Job) TriggerSavepoint(ctx context.Context, dir string) (string, error) {
	jobManager := j.control.session.client.current().jobManager
	if jobManager == nil {
		return "", ErrNoJobManager
	}
	// A job that has only just started, or restarted, cannot take a savepoint yet.
	deadline := time.Now().Add(cleanupTimeout)
	for {
		path, err := takeSavepoint(ctx, jobManager, j.control.path()+"/savepoints", dir)
		if !isStarting(err) || j.over() || time.Now().After(deadline) {
			return path, err
		}
		if err := sleep(ctx, 200*time.Millisecond); err != nil {
			return "", err
		}
	}
}

func takeSavepoint(ctx context.Context, jobManager *endpoint, path, dir string) (string, error) {
	trigger := newJobID() // with an id of ours, the request is safe to repeat
	request := map[string]string{"target-directory": dir, "triggerId": trigger}
	if err := jobManager.call(ctx, http.MethodPost, path, request, nil); err != nil {
		return "", err
	}
	for pace := (pacer{shortest: 25 * time.Millisecond, longest: time.Second}); ; {
		var reply struct {
			Status    struct{ ID string }
			Operation struct {
				Location string
				Failure  *struct {
					Trace string `json:"stack-trace"`
				} `json:"failure-cause"`
			}
		}
		if err := jobManager.call(ctx, http.MethodGet, path+"/"+trigger, nil, &reply); err != nil {
			return "", err
		}
		if failure := reply.Operation.Failure; failure != nil {
			return "", parseError(failure.Trace)
		}
		if reply.Status.ID == "COMPLETED" {
			return reply.Operation.Location, nil
		}
		if err := pace.wait(ctx); err != nil {
			return "", err
		}
	}
}
