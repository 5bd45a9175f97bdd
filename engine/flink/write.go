package flink

import (
	"context"
	"errors"

	"pfrun/engine/backend"
	"pfrun/gateway"
)

// Write starts one job for the action's writes.
func (e *Engine) Write(ctx context.Context, action backend.Action) (backend.Job, error) {
	started, err := e.start(ctx, action)
	if err != nil {
		return nil, err
	}
	return started, nil
}

func (e *Engine) start(ctx context.Context, action backend.Action) (*job, error) {
	session, statement, err := e.openForJob(ctx, action)
	if err != nil {
		return nil, err
	}
	explain := func(err error) error { return e.actionFailure(err, statement, action) }
	started, err := session.Insert(ctx, statement, nil)
	if err != nil {
		return nil, errors.Join(explain(err), session.Close())
	}
	return &job{Job: started, session: session, explain: explain}, nil
}

// job is a backend.ClusterJob.
type job struct {
	*gateway.Job
	session *gateway.Session
	explain func(error) error
}

func (j *job) Wait(ctx context.Context) error { return j.explain(j.Job.Wait(ctx)) }

func (j *job) Stop(context.Context) error { return j.session.Close() }

func (j *job) Status(ctx context.Context) (string, error) {
	status, err := j.Job.Status(ctx)
	return status, j.explain(err)
}

func (j *job) TriggerSavepoint(ctx context.Context, dir string) (string, error) {
	path, err := j.Job.TriggerSavepoint(ctx, dir)
	if errors.Is(err, gateway.ErrNoJobManager) {
		err = errors.New("a gateway cannot take a savepoint of a running job; give --jobmanager the URL of the cluster's REST API")
	}
	return path, j.explain(err)
}

func (j *job) StopWithSavepoint(ctx context.Context, dir string, drain bool) (string, error) {
	path, err := j.Job.StopWithSavepoint(ctx, dir, drain)
	return path, j.explain(err)
}
