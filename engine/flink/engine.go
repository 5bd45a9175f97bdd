// Package flink runs actions on a Flink SQL Gateway.
package flink

import (
	"context"
	"errors"
	"maps"
	"sync"

	"pfrun/dataframe/sqlgen"
	"pfrun/engine/backend"
	"pfrun/gateway"
)

// Engine gives each action a gateway session of its own.
type Engine struct {
	connect func(context.Context) (*gateway.Client, error)
	// trace sees each statement before it is sent.
	trace func(sql string)

	connecting sync.Mutex
	client     *gateway.Client
}

// New returns an engine that connects when it is first needed.
func New(connect func(context.Context) (*gateway.Client, error), trace func(sql string)) *Engine {
	return &Engine{connect: connect, trace: trace}
}

// Client returns the connection to the gateway.
func (e *Engine) Client(ctx context.Context) (*gateway.Client, error) {
	e.connecting.Lock()
	defer e.connecting.Unlock()
	if e.client == nil {
		client, err := e.connect(ctx)
		if err != nil {
			return nil, failure(err, "")
		}
		e.client = client
	}
	return e.client, nil
}

// Compile returns the action's SQL, without contacting a gateway.
func Compile(action backend.Action) (sqlgen.Script, error) {
	dialect := sqlgen.NewFlink(action.Zone)
	if action.Query != nil {
		return dialect.Query(action.Query)
	}
	return dialect.Insert(action.Writes)
}

// Settings returns the action's Flink configuration: the user's, over what pf's answers rest on.
func Settings(action backend.Action) map[string]string {
	settings := map[string]string{
		"execution.runtime-mode": "batch",
		"table.local-time-zone":  "UTC",
		// With a restart strategy, a job that fails on its data would never report why.
		"restart-strategy.type": "none",
		// Otherwise a cluster could turn the casts that raise pf's errors into NULL.
		"table.exec.legacy-cast-behaviour": "DISABLED",
	}
	if action.Streaming {
		settings["execution.runtime-mode"] = "streaming"
	}
	maps.Copy(settings, action.Config)
	return settings
}

// open compiles the action and declares its tables in a new session.
func (e *Engine) open(ctx context.Context, action backend.Action) (*gateway.Session, string, error) {
	script, err := Compile(action)
	if err != nil {
		return nil, "", err
	}
	client, err := e.Client(ctx)
	if err != nil {
		return nil, "", err
	}
	session, err := client.Open(ctx, Settings(action))
	if err != nil {
		return nil, "", failure(err, "")
	}
	for _, statement := range script.Setup {
		e.trace(statement)
		if _, err := session.Exec(ctx, statement, nil); err != nil {
			return nil, "", errors.Join(failure(err, statement), session.Close())
		}
	}
	e.trace(script.Statement)
	return session, script.Statement, nil
}

// Explain returns Flink's plan.
func (e *Engine) Explain(ctx context.Context, action backend.Action) (string, error) {
	session, statement, err := e.open(ctx, action)
	if err != nil {
		return "", err
	}
	plan, err := session.Exec(ctx, "EXPLAIN "+statement, nil)
	if err != nil {
		return "", errors.Join(failure(err, statement), session.Close())
	}
	return plan.Strings()[0][0], session.Close()
}

// Close drops the connection.
func (e *Engine) Close() error {
	e.connecting.Lock()
	defer e.connecting.Unlock()
	if e.client != nil {
		e.client.CloseIdleConnections()
	}
	return nil
}
