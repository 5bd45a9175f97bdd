package flink

import (
	"context"
	"errors"
	"fmt"
	"regexp"
	"slices"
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
	scripts, err := partsOf(action, frames)
	if err != nil {
		return nil, 0, err
	}
	needs := map[*dataframe.Frame]Need{}
	for i, f := range frames {
		if needs[f], err = e.need(ctx, session, scripts[i]); err != nil {
			return nil, 0, at(f.Step, err)
		}
	}
	for _, script := range scripts[len(frames):] {
		need, err := e.need(ctx, session, script)
		if err != nil {
			return nil, 0, err
		}
		writes = max(writes, need)
	}
	return needs, writes, nil
}

// partsOf returns a query for each frame alone, then one for what each SQL write reads.
func partsOf(action backend.Action, frames []*dataframe.Frame) (scripts []sqlgen.Script, err error) {
	dialect := sqlgen.NewFlink(action.Zone)
	for i, f := range frames {
		var script sqlgen.Script
		if query, ok := f.Node.(dataframe.SQLQuery); ok {
			script = sqlgen.OverStandIns(fmt.Sprintf("%s_%d", checkName, i), query, f.Inputs)
		} else if script, err = dialect.Query(f); err != nil {
			return nil, err
		}
		scripts = append(scripts, script)
	}
	for _, write := range action.SQLWrites {
		// Explaining the write itself would create a file sink's directory. UPDATE and DELETE have no source, and are batch only.
		if source := sqltext.Parse(write.Text).Source(); source != "" {
			scripts = append(scripts, sqlgen.Script{Statement: source})
		}
	}
	return scripts, nil
}

// WatermarkedTables returns the paths of the tables with a watermark that the frames and SQL writes
// of a streaming action read, through any number of views.
func (e *Engine) WatermarkedTables(ctx context.Context, action backend.Action, frames []*dataframe.Frame) (paths [][]string, err error) {
	scripts, err := partsOf(action, frames)
	if err != nil || len(scripts) == 0 {
		return nil, err
	}
	session, err := e.actionSession(ctx, action)
	if err != nil {
		return nil, err
	}
	defer func() { err = errors.Join(err, session.Close()) }()
	scan := regexp.MustCompile(`LogicalWatermarkAssigner\(.*\n(?:.*LogicalProject\(.*\n)*.*LogicalTableScan\(table=\[\[(.+?), (.+?), (.+?)(?:, \w+=\[|\]\])`)
	for _, script := range scripts {
		if err := e.run(ctx, session, script.Setup...); err != nil {
			return nil, err
		}
		plan, err := session.Exec(ctx, "EXPLAIN "+script.Statement, nil)
		if remote(err) != nil {
			continue // the action itself reports a mistake in the text
		} else if err != nil {
			return nil, e.failure(err, script.Statement)
		}
		for _, found := range scan.FindAllStringSubmatch(plan.Strings()[0][0], -1) {
			path := found[1:]
			if !strings.HasPrefix(path[2], checkName) && !slices.ContainsFunc(paths, func(seen []string) bool { return slices.Equal(seen, path) }) {
				paths = append(paths, path)
			}
		}
	}
	return paths, nil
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
