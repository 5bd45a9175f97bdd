package flink

import (
	"context"
	"errors"

	"pfrun/engine/backend"
	"pfrun/gateway"
)

// Write starts one job for the action's writes.
func (e *Engine) Write(ctx context.Context, action backend.Action) (backend.Job, error) {
	session, statement, err := e.open(ctx, action)
	if err != nil {
		return nil, err
	}
	started, err := session.Insert(ctx, statement, nil)
	if err != nil {
		return nil, errors.Join(failure(err, statement), session.Close())
	}
	return &job{session: session, job: started, statement: statement}, nil
}

type job struct {
	session   *gateway.Session
	job       *gateway.Job
	statement string
}

func (j *job) Wait(ctx context.Context) error { return failure(j.job.Wait(ctx), j.statement) }

func (j *job) Stop(context.Context) error { return j.session.Close() }
