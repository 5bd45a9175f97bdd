package engine

import (
	"cmp"
	"context"
	"maps"
	"path/filepath"
	"strings"

	"pfrun/dataframe"
	"pfrun/dataframe/connector"
	"pfrun/engine/backend"
)

const (
	intervalKey      = "execution.checkpointing.interval"
	checkpointDirKey = "execution.checkpointing.dir"
	savepointDirKey  = "execution.checkpointing.savepoint-dir"
)

// clusterSettings returns those of the cluster that is to run an endless action. No other needs them.
func (e *Environment) clusterSettings(ctx context.Context, action backend.Action) (map[string]string, error) {
	if !action.Endless || e.options.Compile != nil {
		return nil, nil
	}
	return e.flink.ClusterSettings(ctx)
}

// withFillIns gives each table the options that Flink's defaults get wrong.
func withFillIns(action backend.Action, cluster map[string]string) backend.Action {
	use := connector.Use{Preview: action.Query != nil, Endless: action.Endless, Settings: maps.Collect(maps.All(cluster))}
	maps.Copy(use.Settings, action.Config)
	action = rewritten(action, func(f *dataframe.Frame) *dataframe.Frame {
		scan, ok := f.Node.(dataframe.Scan)
		if !ok {
			return f
		}
		filled := *f
		use.Table = scan.Table
		filled.Node = dataframe.Scan{Table: connector.Filled(use)}
		return &filled
	})
	use.Sink = true
	for i := range action.Writes {
		use.Table = action.Writes[i].Table
		action.Writes[i].Table = connector.Filled(use)
	}
	return action
}

// withCheckpoints gives an endless write the settings without which it publishes nothing, or never reports a failure.
func (e *Environment) withCheckpoints(ctx context.Context, action backend.Action) (backend.Action, error) {
	if !action.Endless {
		return action, nil
	}
	cluster, err := e.clusterSettings(ctx, action)
	if err != nil {
		return action, err
	}
	chosen := func(keys ...string) (value string) {
		for _, key := range keys {
			value = cmp.Or(value, action.Config[key], cluster[key])
		}
		return value
	}
	settings := map[string]string{}
	for _, fill := range connector.JobFillIns() {
		if chosen(append(fill.Unless, fill.Key)...) == "" {
			settings[fill.Key] = fill.Value
		}
	}
	dir := chosen(checkpointDirKey, "state.checkpoints.dir")
	if dir == "" {
		if dir, err = e.checkpointDir(); err != nil {
			return action, err
		}
	}
	if dir != "" {
		settings[checkpointDirKey] = dir
		settings[savepointDirKey] = cmp.Or(chosen(savepointDirKey, "state.savepoints.dir"), strings.TrimRight(dir, "/")+"/savepoints")
	}
	maps.Copy(settings, action.Config)
	action.Config = settings
	return action, nil
}

// checkpointDir is where a job keeps its state if neither script nor cluster says. Compiled SQL leaves it to its cluster.
func (e *Environment) checkpointDir() (string, error) {
	dir, remote := e.options.StateDir, e.options.Gateway.URL != ""
	switch {
	case strings.Contains(dir, ":/"), dir == "" && e.options.Compile != nil:
		return dir, nil
	case remote && !filepath.IsAbs(dir):
		return "", dataframe.ValueErrorf("a write that never ends needs a directory for its checkpoints, and the cluster sets no %s; "+
			"give --state-dir a URI that all of the cluster's machines can write to, such as s3://bucket/state", checkpointDirKey)
	case dir == "":
		home, err := e.home()
		if err == nil {
			home, err = filepath.Abs(home)
		}
		return "file://" + filepath.Join(home, "state"), err
	case !filepath.IsAbs(dir):
		dir = filepath.Join(e.options.Dir, dir)
	}
	return "file://" + dir, nil
}

// withoutCheckpoints keeps a query from what is meant for writes. A checkpoint would commit
// the offsets of any Kafka group that it reads as, and a restart would repeat its rows.
func (e *Environment) withoutCheckpoints(ctx context.Context, action backend.Action) (backend.Action, error) {
	maps.DeleteFunc(action.Config, func(key, _ string) bool {
		return strings.HasPrefix(key, "execution.checkpointing.") || strings.HasPrefix(key, "execution.state-recovery.") ||
			strings.HasPrefix(key, "restart-strategy")
	})
	if !action.Streaming || !hasOpaqueSource(action) {
		return action, nil
	}
	cluster, err := e.flink.ClusterSettings(ctx)
	if cluster[intervalKey] != "" {
		action.Config[intervalKey] = "36500 d" // Flink takes no value for "never"
		action.Config["execution.checkpointing.checkpoints-after-tasks-finish"] = "false"
	}
	return action, err
}
