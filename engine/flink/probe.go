package flink

import (
	"context"
	"errors"
	"fmt"
	"strings"

	"pfrun/dataframe"
	"pfrun/dataframe/sqlgen"
	"pfrun/dataframe/sqltext"
	"pfrun/engine/backend"
	"pfrun/gateway"
)

// Need is what a part of an action asks of its mode. Each need includes those before it.
type Need uint8

// The needs.
const (
	NeedsNothing Need = iota
	// NeedsStreaming ends, but batch mode cannot plan it.
	NeedsStreaming
	NeverEnds
)

// Probe lets batch mode plan the parts of an action that only Flink understands: the given frames,
// each alone, and the action's SQL writes. It returns each frame's need, then that of the writes.
func (e *Engine) Probe(ctx context.Context, action backend.Action, frames []*dataframe.Frame) (_ map[*dataframe.Frame]Need, writes Need, err error) {
	action.Streaming = false
	session, err := e.actionSession(ctx, action)
	if err != nil {
		return nil, 0, err
	}
	defer func() { err = errors.Join(err, session.Close()) }()
	needs, dialect := map[*dataframe.Frame]Need{}, sqlgen.NewFlink(action.Zone)
	for i, f := range frames {
		var script sqlgen.Script
		if query, ok := f.Node.(dataframe.SQLQuery); ok {
			script = sqlgen.OverStandIns(fmt.Sprintf("%s_%d", checkName, i), query, f.Inputs)
		} else if script, err = dialect.Query(f); err != nil {
			return nil, 0, err
		}
		if needs[f], err = e.need(ctx, session, script); err != nil {
			return nil, 0, at(f.Step, err)
		}
	}
	for _, write := range action.SQLWrites {
		// Explaining the write itself would create a file sink's directory. UPDATE and DELETE have no source, and are batch only.
		source := sqltext.Parse(write.Text).Source()
		if source == "" {
			continue
		}
		need, err := e.need(ctx, session, sqlgen.Script{Statement: source})
		if err != nil {
			return nil, 0, err
		}
		writes = max(writes, need)
	}
	return needs, writes, nil
}

func (e *Engine) need(ctx context.Context, session *gateway.Session, script sqlgen.Script) (Need, error) {
	if err := e.run(ctx, session, script.Setup...); err != nil {
		return 0, err
	}
	_, err := session.Exec(ctx, "EXPLAIN "+script.Statement, nil)
	switch refusal := remote(err); {
	case err == nil, refusal != nil && strings.Contains(refusal.Trace, "org.apache.calcite.runtime.CalciteContextException"):
		return NeedsNothing, nil // the action itself reports a mistake in the text
	case refusal == nil || strings.Contains(refusal.Trace, "Unable to create a source"):
		return 0, e.failure(err, script.Statement)
	case strings.Contains(refusal.Trace, "Querying an unbounded table"):
		return NeverEnds, nil
	}
	return NeedsStreaming, nil
}
