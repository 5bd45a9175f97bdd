package engine

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"

	"pfrun/dataframe"
	"pfrun/dataframe/connector"
	"pfrun/engine/backend"
	"pfrun/engine/flink"
	"pfrun/gateway"
)

// Deployment gathers all the writes of a script into one job, which it does not start. The zero value is ready for use.
type Deployment struct {
	// Environment is nil until the script has reached its end.
	Environment *Environment
	// SQL is all that shapes the job's state, less the secrets of its connectors, which may change freely.
	SQL string

	owner  *Environment
	action backend.Action
	first  dataframe.Step
}

// gather takes the place of starting a job.
func (d *Deployment) gather(ctx context.Context, e *Environment, step dataframe.Step, action backend.Action) error {
	action, err := e.withMode(ctx, e.configured(action), true)
	switch {
	case err != nil:
		return err
	case !action.Endless:
		return step.Errorf("this write ends by itself, and `pfrun deploy` is for those that never do; run it with plain pfrun, " +
			"or stage it in one statement set with a write that never ends")
	case d.owner == nil:
		d.owner, d.action, d.first = e, action, step
		return nil
	case d.owner != e:
		return step.Errorf("a deployment is one job, but this write and %s belong to different environments", d.first)
	case !maps.Equal(d.action.Config, action.Config):
		return step.Errorf("a deployment is one job, but the settings have changed since %s; make them all before the first write", d.first)
	}
	d.action.Writes = slices.Concat(d.action.Writes, action.Writes)
	d.action.SQLWrites = slices.Concat(d.action.SQLWrites, action.SQLWrites)
	return nil
}

// plan settles the job, once the script has ended.
func (d *Deployment) plan(ctx context.Context) error {
	e, chosen := d.owner, d.action.Config
	if e == nil {
		return dataframe.ValueErrorf("the script writes nothing, so there is nothing to deploy")
	}
	if chosen[RecoveryPathKey] != "" {
		return dataframe.ValueErrorf("with %s set, every deploy would go back to that point; leave it out, and give the path once with --from", RecoveryPathKey)
	}
	e.config = maps.Clone(chosen)
	action, _, err := e.planWrites(ctx, d.action)
	if err != nil {
		return err
	}
	// Nobody is watching, so a fault gets some minutes to pass.
	if key := connector.RestartAttemptsKey; chosen[key] == "" && action.Config[key] != "" {
		action.Config[key] = "12"
	}
	statements, err := e.flink.Statements(action)
	if err != nil {
		return err
	}
	shaping := flink.Settings(action)
	maps.DeleteFunc(shaping, func(key, _ string) bool { return leavesStateAlone(key) })
	statements = slices.Insert(statements, 0, new(printer).change(shaping))
	d.Environment, d.action, d.SQL = e, action, connector.MaskSQL(strings.Join(statements, ";\n")+";\n")
	return nil
}

// leavesStateAlone reports whether a job can resume with another value of a setting.
func leavesStateAlone(key string) bool {
	prefixes := []string{
		"execution.checkpointing.", "execution.state-recovery.", "state.checkpoints.", "state.savepoints.", "restart-strategy",
		"pipeline.name", "rest.", "client.", "security.", "metrics.",
	}
	return slices.ContainsFunc(prefixes, func(prefix string) bool { return strings.HasPrefix(key, prefix) })
}

// Submission readies the job.
func (d *Deployment) Submission(ctx context.Context) (*flink.Submission, error) {
	return d.Environment.flink.Submission(ctx, d.action)
}

// Starts says where each source begins in a job that has no state.
func (d *Deployment) Starts() (starts []string) {
	for _, f := range dataframe.Walk(d.action.Frames()...) {
		if scan, ok := f.Node.(dataframe.Scan); ok {
			starts = append(starts, fmt.Sprintf("%s reads %s", f.Step, connector.DescribeStart(scan.Table)))
		}
	}
	if len(d.action.SQLWrites) > 0 || len(starts) == 0 || hasOpaqueSource(d.action) {
		starts = append(starts, "any other table is read from where its own options say")
	}
	return starts
}

// Gateway connects to the environment's Flink, and starts it if that is the local one.
func (e *Environment) Gateway(ctx context.Context) (*gateway.Client, error) {
	return e.flink.Client(ctx)
}

// Options are those that the environment was made with.
func (e *Environment) Options() Options { return e.options }

// Home is the directory of pfrun's state.
func (e *Environment) Home() (string, error) { return e.home() }

// StateDirs returns where an endless job would keep its checkpoints and savepoints.
func (e *Environment) StateDirs(ctx context.Context) (checkpoints, savepoints string, err error) {
	action, err := e.withCheckpoints(ctx, e.configured(backend.Action{Endless: true}))
	return action.Config[checkpointDirKey], action.Config[savepointDirKey], err
}

// RecoveryPathKey is the setting that makes a job resume from a savepoint or checkpoint.
const RecoveryPathKey = "execution.state-recovery.path"
