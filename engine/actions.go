package engine

import (
	"context"
	"errors"
	"maps"

	"pfrun/dataframe"
	"pfrun/engine/backend"
)

// plan completes an action with the environment's settings, and picks its mode and engine.
func (e *Environment) plan(ctx context.Context, action backend.Action) (backend.Action, backend.Engine, error) {
	action, err := e.withMode(ctx, e.configured(action), e.options.Engine != "embedded")
	if err != nil {
		return action, nil, err
	}
	return e.planOn(ctx, action, e.options.Engine)
}

func (e *Environment) configured(action backend.Action) backend.Action {
	action.Config, action.Zone = e.settings(), e.Zone()
	return action
}

// settings are the script's, less the mode, which each action gets for itself.
func (e *Environment) settings() map[string]string {
	settings := maps.Clone(e.config)
	delete(settings, modeKey)
	return settings
}

// planOn prepares an action that has its mode, under some value of Options.Engine.
func (e *Environment) planOn(ctx context.Context, action backend.Action, wanted string) (backend.Action, backend.Engine, error) {
	if len(action.SQLWrites)+len(action.Details) > 0 {
		if wanted == "embedded" {
			return action, nil, dataframe.ValueErrorf("SQL text and a plan's details need Flink; use --engine auto or flink")
		}
		wanted = "flink"
	}
	action, engine, err := e.choose(ctx, action, wanted)
	if picked, ok := engine.(chosen); err == nil && ok && picked.Engine == e.flink {
		var cluster map[string]string
		cluster, err = e.clusterSettings(ctx, action)
		action = withFillIns(action, cluster)
	}
	return action, engine, err
}

// Rows is a running query.
type Rows struct {
	backend.Rows
	// Endless means that the rows never end by themselves.
	Endless bool
	// mayUpdate is false if no row will be retracted.
	mayUpdate bool
	// order is set if each row ends with further cells, by which the final rows are to be sorted.
	order []dataframe.SortKey
	env   *Environment
}

// Close ends the query.
func (r *Rows) Close() error {
	delete(r.env.queries, r)
	return r.Rows.Close()
}

// Query starts a job that returns the frame's changelog. The caller closes the rows.
func (e *Environment) Query(ctx context.Context, frame *dataframe.Frame) (*Rows, error) {
	return e.query(ctx, frame, everyChange)
}

// goal is what a caller wants of a query.
type goal uint8

const (
	everyChange goal = iota
	currentRows
	lastRows
)

func (e *Environment) query(ctx context.Context, frame *dataframe.Frame, wanted goal) (*Rows, error) {
	if e.options.Compile != nil {
		return nil, dataframe.ValueErrorf("this call needs rows back, and `pfrun compile` starts no job; only a script's writes can be compiled")
	}
	if e.options.Deploy != nil {
		return nil, dataframe.ValueErrorf("this call needs rows back, but a deployed job outlives its script; only a script's writes can be deployed")
	}
	action, engine, err := e.plan(ctx, backend.Action{Query: frame})
	if err != nil {
		return nil, err
	}
	if action.Endless && wanted == lastRows {
		return nil, dataframe.ValueErrorf("%s never ends, so there are no final rows to wait for; "+
			"use show(), take(n) or iter_rows(), or bound the source", endlessSource(action))
	}
	if action, err = e.withoutCheckpoints(ctx, action); err != nil {
		return nil, err
	}
	if err := e.noteRejects(ctx, backend.Action{Query: frame}); err != nil {
		return nil, err
	}
	var order []dataframe.SortKey
	if wanted != everyChange && sortsAfterwards(action) {
		if action.Query, order, err = action.Query.WithOrderColumns(); err != nil {
			return nil, err
		}
	}
	changes, err := engine.Query(ctx, action)
	if err != nil {
		return nil, err
	}
	rows := &Rows{Rows: withSortedMaps(changes, frame.Schema), Endless: action.Endless, mayUpdate: mayUpdate(action), order: order, env: e}
	e.queries[rows] = true
	return rows, nil
}

// Collect returns the frame's final rows.
func (e *Environment) Collect(ctx context.Context, frame *dataframe.Frame) ([][]dataframe.Value, error) {
	rows, err := e.query(ctx, frame, lastRows)
	if err != nil {
		return nil, err
	}
	final, err := finalRows(ctx, rows)
	return rows.sorted(final), errors.Join(err, rows.Close())
}

// Explain returns the plan of the engine that would run the frame.
func (e *Environment) Explain(ctx context.Context, frame *dataframe.Frame) (string, error) {
	return e.explain(ctx, backend.Action{Query: frame})
}

func (e *Environment) explain(ctx context.Context, action backend.Action) (string, error) {
	action, engine, err := e.plan(ctx, action)
	if err != nil {
		return "", err
	}
	plan, err := engine.Explain(ctx, action)
	return e.Mask(plan), err
}
