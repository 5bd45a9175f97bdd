package engine

import (
	"context"
	"errors"
	"slices"
	"sync"
)

// script is what all the environments of one script have started, and must see through.
type script struct {
	environments []*Environment
	sets         []*StatementSet
	jobs         []*Job
	printer      printer
	status       statusLine
}

// Finish waits for the jobs that a script has left running, and reports the first failure that it has not seen.
func (e *Environment) Finish(ctx context.Context) error {
	for _, set := range e.script.sets {
		if set.Len() > 0 {
			step := set.firstStep
			set.clear()
			return step.Errorf("this write was staged in a statement set that was never executed, so nothing was written; call execute() on the set")
		}
	}
	if err := errors.Join(e.closeQueries(), e.flushScript()); err != nil {
		return err
	}
	if e.options.Deploy != nil {
		return e.options.Deploy.plan(ctx)
	}
	if slices.ContainsFunc(e.script.jobs, func(j *Job) bool { return j.endless && !j.Done() }) {
		e.notef("The script has ended, but its job never does. Ctrl-C stops it.")
	}
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	outcomes := make(chan error, len(e.script.jobs))
	for _, job := range e.script.jobs {
		go func() { outcomes <- job.unseenFailure(ctx) }()
	}
	for range e.script.jobs {
		if err := <-outcomes; err != nil {
			return err
		}
	}
	return nil
}

func (e *Environment) closeQueries() (err error) {
	for _, env := range e.script.environments {
		for rows := range env.queries {
			err = errors.Join(err, rows.Close())
		}
	}
	return err
}

// Close ends whatever the script left running, and frees its environments. It leaves a shared local Flink up.
func (e *Environment) Close() error {
	failures := make([]error, len(e.script.jobs))
	var stopping sync.WaitGroup
	for i, job := range e.script.jobs {
		stopping.Go(func() { failures[i] = job.interrupt() })
	}
	err := e.closeQueries()
	stopping.Wait()
	for _, env := range e.script.environments {
		err = errors.Join(err, env.flink.Close(), env.embedded.Close())
	}
	e.script.jobs = nil
	return errors.Join(append(failures, err)...)
}
