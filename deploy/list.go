package deploy

import (
	"cmp"
	"context"
	"slices"
	"time"

	"pfrun/engine/flink"
	"pfrun/gateway"
)

// The states that pfrun adds to Flink's.
const (
	Stopped = "STOPPED"
	// Lost is a job that the cluster no longer knows, as after a crash.
	Lost = "LOST"
)

// Status is a deployment's newest job.
type Status struct {
	Name    string    `json:"name"`
	State   string    `json:"state"`
	JobID   string    `json:"job_id"`
	Started time.Time `json:"started"`
	// Checkpoint is the path of the newest checkpoint or savepoint, and CheckpointTime is when that was taken.
	Checkpoint     string    `json:"checkpoint,omitempty"`
	CheckpointTime time.Time `json:"checkpoint_time,omitzero"`
	Failure        string    `json:"failure,omitempty"`
}

// List describes, by name, the deployments that this machine has recorded and those that only the cluster knows.
func (c *Cluster) List(ctx context.Context) ([]Status, error) {
	names, err := c.store.names()
	if err != nil {
		return nil, err
	}
	jobs, err := c.jobs(ctx)
	if err != nil {
		return nil, err
	}
	for _, job := range jobs {
		if isDeployed(job.Name, job.ID) && CheckName(job.Name) == nil {
			names = append(names, job.Name)
		}
	}
	slices.Sort(names)
	statuses := []Status{}
	for _, name := range slices.Compact(names) {
		d := &deployment{Cluster: c, listed: named(jobs, name)}
		if d.record, err = c.store.load(name); err != nil {
			statuses = append(statuses, Status{Name: name, State: "UNKNOWN", Failure: err.Error()})
		} else if current := d.current(); current != nil {
			status, err := d.describe(ctx, *current)
			if err != nil {
				return nil, err
			}
			statuses = append(statuses, status)
		}
	}
	return statuses, nil
}

func (d *deployment) current() *run {
	job, found := d.live()
	if !found || !isDeployed(d.Name, job.ID) {
		job, found = d.successor()
	}
	if !found {
		return d.last()
	}
	return cmp.Or(d.find(job.ID), &run{ID: job.ID, Started: job.Started})
}

func (d *deployment) describe(ctx context.Context, r run) (Status, error) {
	status := Status{Name: d.Name, State: cmp.Or(d.status(r.ID), Lost), JobID: r.ID, Started: r.Started, Failure: r.Failure}
	state, _, err := d.newestState(ctx, r)
	if err != nil {
		return status, err
	}
	status.Checkpoint, status.CheckpointTime = state.Path, state.Time
	health, err := d.health(ctx, r.ID)
	switch {
	case r.Savepoint != "" || status.State == gateway.StatusFinished:
		status.State = Stopped
	case r.Failure != "":
		status.State = gateway.StatusFailed
	case health.Failure != nil && (status.State == gateway.StatusFailed || health.FailedAt.After(state.Time)):
		status.Failure = d.env.Mask(flink.Cause(health.Failure))
	case status.State == Lost:
		status.Failure = "the cluster no longer knows the job; deploy it again to resume"
	case status.State == gateway.StatusFailed || status.State == "RESTARTING":
		status.Failure = "the cluster's web interface has the cause" + d.jobManagerHint()
	}
	return status, err
}
