package engine

import (
	"context"
	"errors"
	"fmt"
	"os"

	"golang.org/x/term"

	"pfrun/dataframe"
	"pfrun/dataframe/sqlgen"
	"pfrun/engine/backend"
	"pfrun/engine/embedded"
)

// newEmbedded returns the embedded engine, already starting if it may be used.
func (e *Environment) newEmbedded() *embedded.Engine {
	var options embedded.Options
	if file, ok := e.options.Stderr.(*os.File); ok && term.IsTerminal(int(file.Fd())) {
		options.Status = func(text string) { _, _ = fmt.Fprint(file, "\r\x1b[K", text) }
	}
	engine := embedded.New(options)
	if e.alwaysFlink(e.options.Engine) == "" {
		engine.Warm()
	}
	return engine
}

// alwaysFlink says why no action runs embedded, if that is so.
func (e *Environment) alwaysFlink(wanted string) string {
	switch {
	case wanted == "flink" || e.options.Compile != nil:
		return "it was asked for"
	case !embedded.Available:
		return "this pfrun was built without cgo, so it has no embedded engine"
	case wanted == "auto" && e.options.Gateway.URL != "":
		return "a gateway was given"
	}
	return ""
}

// choose picks an action's engine, and prepares the action for it.
func (e *Environment) choose(ctx context.Context, action backend.Action, wanted string) (backend.Action, backend.Engine, error) {
	reason := e.alwaysFlink(wanted)
	if wanted == "embedded" && !embedded.Available && e.options.Compile == nil {
		return action, nil, dataframe.ValueErrorf("%s", reason)
	}
	if reason == "" {
		prepared, err := e.prepareEmbedded(ctx, action)
		refusal, refused := errors.AsType[*sqlgen.UnsupportedError](err)
		switch {
		case !refused && wanted == "embedded":
			return prepared, chosen{e.embedded, e, "embedded, because it was asked for"}, err
		case !refused:
			return prepared, chosen{e.embedded, e, "embedded, because the data is local and bounded, and no step needs Flink"}, err
		case wanted == "embedded":
			return action, nil, refusal.Step.Errorf("the embedded engine cannot run %s; use --engine auto or flink", describeRefusal(refusal))
		}
		reason = "the embedded engine cannot run " + describeRefusal(refusal)
	}
	prepared, err := e.prepare(ctx, action)
	return prepared, chosen{e.flink, e, "flink, because " + reason}, err
}

func (e *Environment) prepareEmbedded(ctx context.Context, action backend.Action) (backend.Action, error) {
	if err := embedded.Admit(action); err != nil {
		return action, err
	}
	prepared, err := e.prepareFor(ctx, action, e.fileTarget(true))
	if err != nil {
		return action, err
	}
	return prepared, embedded.Check(prepared)
}

func describeRefusal(refusal *sqlgen.UnsupportedError) string {
	if refusal.Step.Name == "" {
		return refusal.What
	}
	return refusal.Error()
}

// chosen is an engine that says, in its plans and under --verbose, why it has the action.
type chosen struct {
	backend.Engine
	environment *Environment
	why         string
}

func (c chosen) Query(ctx context.Context, action backend.Action) (backend.Rows, error) {
	c.environment.logf("Engine: %s", c.why)
	return c.Engine.Query(ctx, action)
}

func (c chosen) Write(ctx context.Context, action backend.Action) (backend.Job, error) {
	c.environment.logf("Engine: %s", c.why)
	return c.Engine.Write(ctx, action)
}

func (c chosen) Explain(ctx context.Context, action backend.Action) (string, error) {
	plan, err := c.Engine.Explain(ctx, action)
	return "Engine: " + c.why + "\n\n" + plan, err
}
