package engine

import (
	"context"
	"slices"
	"strings"

	"pfrun/dataframe"
	"pfrun/dataframe/connector"
	"pfrun/engine/backend"
	"pfrun/engine/flink"
)

// withMode decides whether an action streams and whether it ends: batch where that can
// be planned, unless the script has chosen. If it may not ask Flink, what is unknown counts as endless.
func (e *Environment) withMode(ctx context.Context, action backend.Action, ask bool) (backend.Action, error) {
	chosen := strings.ToLower(e.config[modeKey])
	need, unknown := knownNeed(action)
	switch {
	case chosen == "batch" && need == flink.NeverEnds:
		return action, dataframe.ValueErrorf("%s never ends, but %s is batch; leave that setting out, or bound the source", endlessSource(action), modeKey)
	case chosen == "batch":
		return action, nil
	case len(unknown)+len(action.SQLWrites) == 0:
	case need == flink.NeverEnds || !ask || chosen == "streaming" && e.options.Compile != nil:
		need, action = flink.NeverEnds, markEndless(action, func(f *dataframe.Frame) bool { return slices.Contains(unknown, f) })
	default:
		needs, ofWrites, err := e.flink.Probe(ctx, action, unknown)
		if err != nil {
			return action, err
		}
		need = max(need, ofWrites)
		for _, asked := range needs {
			need = max(need, asked)
		}
		action = markEndless(action, func(f *dataframe.Frame) bool { return needs[f] == flink.NeverEnds })
	}
	action.Streaming, action.Endless = chosen == "streaming" || need > flink.NeedsNothing, need == flink.NeverEnds
	if ask && action.Streaming {
		return e.withShadows(ctx, action, unknown)
	}
	return action, nil
}

// knownNeed returns what the plan itself shows, and the frames that only Flink can tell about.
func knownNeed(action backend.Action) (need flink.Need, unknown []*dataframe.Frame) {
	for _, f := range dataframe.Walk(action.Frames()...) {
		if f.Endless {
			need = flink.NeverEnds
		}
		if scan, ok := f.Node.(dataframe.Scan); ok && connector.HoldsChanges(scan.Table) {
			need = max(need, flink.NeedsStreaming)
		}
		if isOpaque(f) {
			unknown = append(unknown, f)
		}
	}
	return need, unknown
}

// isOpaque reports whether only Flink knows if a step's own rows end, or update.
func isOpaque(f *dataframe.Frame) bool {
	switch node := f.Node.(type) {
	case dataframe.Scan:
		_, known := connector.Endless(node.Table)
		return !known
	case dataframe.SQLQuery:
		return true
	}
	return false
}

func mayUpdate(action backend.Action) bool {
	return action.Streaming && (action.Query.UpdatedBy != nil || hasOpaqueSource(action))
}

func hasOpaqueSource(action backend.Action) bool {
	return slices.ContainsFunc(dataframe.Walk(action.Frames()...), isOpaque)
}

// markEndless marks some frames, and all that read them.
func markEndless(action backend.Action, endless func(*dataframe.Frame) bool) backend.Action {
	return rewritten(action, func(f *dataframe.Frame) *dataframe.Frame {
		if f.Endless || !endless(f) && !slices.ContainsFunc(f.Inputs, func(input *dataframe.Frame) bool { return input.Endless }) {
			return f
		}
		marked := *f
		marked.Endless = true
		return &marked
	})
}

// rewritten returns the action with each of its frames passed through a rule.
func rewritten(action backend.Action, rule func(*dataframe.Frame) *dataframe.Frame) backend.Action {
	frames, _ := dataframe.Rewrite(action.Frames(), func(f *dataframe.Frame) (*dataframe.Frame, error) { return rule(f), nil })
	if action.Query != nil {
		action.Query = frames[0]
	}
	action.Writes = slices.Clone(action.Writes)
	for i := range action.Writes {
		action.Writes[i].Frame = frames[i]
	}
	return action
}

// endlessSource names the first step that makes an action endless.
func endlessSource(action backend.Action) string {
	for _, f := range dataframe.Walk(action.Frames()...) {
		if f.Endless {
			return "the source of " + f.Step.String()
		}
	}
	return "a source of this job"
}
