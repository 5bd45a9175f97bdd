// Package flink runs actions on a Flink SQL Gateway.
package flink

import (
	"context"
	"errors"
	"maps"
	"strings"
	"sync"

	"pfrun/dataframe"
	"pfrun/dataframe/sqlgen"
	"pfrun/engine/backend"
	"pfrun/gateway"
)

// Options tie an engine to its environment.
type Options struct {
	// Connect is called when the gateway is first needed.
	Connect func(context.Context) (*gateway.Client, error)
	// Config returns the user's settings as they are now.
	Config func() map[string]string
	// Trace sees each statement before it is sent.
	Trace func(sql string)
	// Local means that the gateway is the one that pfrun runs itself.
	Local bool
	// EnableFunctions lets that one run script functions.
	EnableFunctions func(context.Context) error
}

// Engine gives each action a gateway session of its own. Its rows and jobs may be
// used from any goroutine, and the engine itself from one at a time.
type Engine struct {
	options Options

	connecting sync.Mutex
	client     *gateway.Client

	journal journal
	// kept is the session for statements that start no job.
	kept    *gateway.Session
	cluster map[string]string
	// programs has each *dataframe.ScriptProgram that was sent, by its key.
	programs sync.Map
}

// New returns an engine that connects when it is first needed.
func New(options Options) *Engine { return &Engine{options: options} }

// Client returns the connection to the gateway.
func (e *Engine) Client(ctx context.Context) (*gateway.Client, error) {
	e.connecting.Lock()
	defer e.connecting.Unlock()
	if e.client == nil {
		client, err := e.options.Connect(ctx)
		if err != nil {
			return nil, e.failure(err, "")
		}
		e.client = client
	}
	return e.client, nil
}

// ClusterSettings returns the gateway's own configuration, which may hold passwords.
func (e *Engine) ClusterSettings(ctx context.Context) (map[string]string, error) {
	if e.cluster != nil {
		return e.cluster, nil
	}
	client, err := e.Client(ctx)
	if err != nil {
		return nil, err
	}
	session, err := client.Open(ctx, nil)
	if err != nil {
		return nil, e.failure(err, "")
	}
	e.cluster, err = session.Properties(ctx)
	return e.cluster, errors.Join(e.failure(err, ""), session.Close())
}

// Compile returns the action's SQL, without contacting a gateway.
func Compile(action backend.Action) (sqlgen.Script, error) {
	script, err := compileStatement(action)
	return withPrograms(script, action), err
}

func compileStatement(action backend.Action) (sqlgen.Script, error) {
	dialect := sqlgen.NewFlink(action.Zone)
	dialect.Streaming = action.Streaming
	if action.Query != nil {
		return dialect.Query(action.Query)
	}
	texts := make([]string, len(action.SQLWrites))
	for i, write := range action.SQLWrites {
		texts[i] = write.Text
	}
	return dialect.Insert(action.Writes, texts...)
}

// Settings returns the action's Flink configuration: the user's, over what pf's answers rest on.
func Settings(action backend.Action) map[string]string {
	settings := map[string]string{
		"execution.runtime-mode": "batch",
		"table.local-time-zone":  "UTC",
		// Otherwise a cluster could turn the casts that raise pf's errors into NULL.
		"table.exec.legacy-cast-behaviour": "DISABLED",
	}
	if action.Streaming {
		settings["execution.runtime-mode"] = "streaming"
	}
	if !action.Endless || action.Query != nil {
		// With a restart strategy, a job that fails on its data would never report why.
		settings["restart-strategy.type"] = "none"
	}
	maps.Copy(settings, action.Config)
	return settings
}

// NamespaceOf returns the one namespace in which the action's SQL text was written.
func (e *Engine) NamespaceOf(action backend.Action) (dataframe.Namespace, error) {
	written := map[dataframe.Namespace]bool{}
	last := e.journal.current
	for _, write := range action.SQLWrites {
		last, written[write.Namespace] = write.Namespace, true
	}
	for _, f := range dataframe.Walk(action.Frames()...) {
		if query, ok := f.Node.(dataframe.SQLQuery); ok {
			last, written[query.Namespace] = query.Namespace, true
		}
	}
	if len(written) > 1 {
		return last, dataframe.ValueErrorf("this job joins SQL text written under different current databases; " +
			"write it all under one, and spell out the others as catalog.database.table")
	}
	return last, nil
}

func (e *Engine) actionSession(ctx context.Context, action backend.Action) (*gateway.Session, error) {
	namespace, err := e.NamespaceOf(action)
	if err != nil {
		return nil, err
	}
	return e.session(ctx, Settings(action), namespace)
}

// open compiles the action and declares its tables in a new session.
func (e *Engine) open(ctx context.Context, action backend.Action) (*gateway.Session, string, error) {
	script, err := Compile(action)
	if err == nil {
		err = e.enablePrograms(ctx, script.Programs)
	}
	if err != nil {
		return nil, "", err
	}
	session, err := e.actionSession(ctx, action)
	if err != nil {
		return nil, "", err
	}
	if err := e.run(ctx, session, append(sqlgen.Shadows(action.Shadows), script.Setup...)...); err != nil {
		return nil, "", errors.Join(err, session.Close())
	}
	e.options.Trace(script.Statement)
	return session, script.Statement, nil
}

// openForJob is open, for an action that is going to reach its connectors.
func (e *Engine) openForJob(ctx context.Context, action backend.Action) (*gateway.Session, string, error) {
	if err := e.checkBrokers(ctx, action); err != nil {
		return nil, "", err
	}
	return e.open(ctx, action)
}

// Explain returns Flink's plan.
func (e *Engine) Explain(ctx context.Context, action backend.Action) (string, error) {
	session, statement, err := e.open(ctx, action)
	if err != nil {
		return "", err
	}
	plan, err := session.Exec(ctx, "EXPLAIN "+strings.Join(action.Details, ", ")+" "+strings.TrimPrefix(statement, "EXECUTE "), nil)
	if err != nil {
		return "", errors.Join(e.actionFailure(err, statement, action), session.Close())
	}
	return plan.Strings()[0][0], session.Close()
}

// Close ends the kept session and drops the connection.
func (e *Engine) Close() (err error) {
	if e.kept != nil {
		err, e.kept = e.kept.Close(), nil
	}
	e.connecting.Lock()
	defer e.connecting.Unlock()
	if e.client != nil {
		e.client.CloseIdleConnections()
	}
	return err
}
