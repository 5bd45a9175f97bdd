package engine

import (
	"context"
	"errors"
	"maps"
	"slices"
	"strings"

	"pfrun/dataframe"
	"pfrun/engine/backend"
)

// plan completes an action with the environment's settings, and picks its engine.
func (e *Environment) plan(ctx context.Context, action backend.Action) (backend.Action, backend.Engine, error) {
	return e.planOn(ctx, action, e.options.Engine)
}

// planOn is plan under another value of Options.Engine.
func (e *Environment) planOn(ctx context.Context, action backend.Action, engine string) (backend.Action, backend.Engine, error) {
	action.Config, action.Zone = maps.Clone(e.config), e.Zone()
	delete(action.Config, modeKey)
	mode := strings.ToLower(e.config[modeKey])
	endless := slices.ContainsFunc(action.Frames(), func(f *dataframe.Frame) bool { return f.Endless })
	action.Streaming = mode == "streaming" || endless && mode != "batch"
	return e.choose(ctx, action, engine)
}

// Query starts a job that returns the frame's changelog. The caller closes the rows.
func (e *Environment) Query(ctx context.Context, frame *dataframe.Frame) (backend.Rows, error) {
	if e.options.Compile != nil {
		return nil, dataframe.ValueErrorf("this call needs rows back, and `pfrun compile` starts no job; only a script's writes can be compiled")
	}
	action, engine, err := e.plan(ctx, backend.Action{Query: frame})
	if err != nil {
		return nil, err
	}
	rows, err := engine.Query(ctx, action)
	if err != nil {
		return nil, err
	}
	return withSortedMaps(rows, frame.Schema), nil
}

// Collect returns the frame's final rows.
func (e *Environment) Collect(ctx context.Context, frame *dataframe.Frame) ([][]dataframe.Value, error) {
	rows, err := e.Query(ctx, frame)
	if err != nil {
		return nil, err
	}
	final, err := finalRows(ctx, rows)
	return final, errors.Join(err, rows.Close())
}

// Write runs the writes as one job and waits for it. If ctx ends first, so does the job.
func (e *Environment) Write(ctx context.Context, writes ...dataframe.Write) error {
	action, engine, err := e.plan(ctx, backend.Action{Writes: writes})
	if err != nil {
		return err
	}
	if e.options.Compile != nil {
		return e.printScript(action)
	}
	job, err := engine.Write(ctx, action)
	if err != nil {
		return err
	}
	return errors.Join(job.Wait(ctx), job.Stop(context.WithoutCancel(ctx)))
}

// Explain returns the plan of the engine that would run the frame.
func (e *Environment) Explain(ctx context.Context, frame *dataframe.Frame) (string, error) {
	action, engine, err := e.plan(ctx, backend.Action{Query: frame})
	if err != nil {
		return "", err
	}
	plan, err := engine.Explain(ctx, action)
	return e.Mask(plan), err
}
