package deploy

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"time"

	"pfrun/engine/progress"
	"pfrun/gateway"
)

const (
	// calmPeriod stands in for a checkpoint that is far off, or that cannot be seen.
	calmPeriod = 15 * time.Second
	// A job that fails this often before its first checkpoint is not meeting a passing fault.
	earlyFailures  = 3
	healthPatience = 15 * time.Minute
)

// awaitHealth returns once the job has completed a checkpoint, or has worked for a while without a failure.
func (d *deployment) awaitHealth(ctx context.Context, job *gateway.Job, r run) error {
	ctx, cancel := context.WithTimeoutCause(ctx, healthPatience, fmt.Errorf("its tasks were not all running after %s", healthPatience))
	defer cancel()
	var warnings progress.Warnings
	var last gateway.Health
	for calmSince := time.Now(); ; {
		health, err := d.observe(ctx, r, last)
		if err != nil {
			return cmp.Or(context.Cause(ctx), err)
		}
		if !health.Working || health.Failures > last.Failures {
			calmSince = time.Now()
		}
		last = health
		switch {
		case health.Failures >= earlyFailures:
			return cmp.Or(health.Failure, errors.New("it keeps restarting, and the cluster's web interface has the cause"+d.jobManagerHint()))
		case health.Working && (health.Checkpoint.Path != "" || time.Since(calmSince) > calmPeriod):
			return nil
		}
		for _, warning := range warnings.After(progress.Snapshot{At: time.Now(), Unplaced: health.Unplaced}) {
			fmt.Fprintln(d.env.Options().Stderr, warning)
		}
		select {
		case <-job.Done():
			return cmp.Or(job.Wait(ctx), errors.New("it ended at once"))
		case <-ctx.Done():
			return context.Cause(ctx)
		case <-time.After(400 * time.Millisecond):
		}
	}
}

// observe fails if an older job has the name, as when two machines deploy at the same moment.
func (d *deployment) observe(ctx context.Context, r run, last gateway.Health) (gateway.Health, error) {
	if err := d.refresh(ctx); err != nil {
		return last, err
	}
	if oldest, isLive := d.live(); isLive && oldest.ID != r.ID {
		return last, d.overtakenBy(oldest)
	}
	health, err := d.health(ctx, r.ID)
	if health.Status == "" {
		const restarting = "RESTARTING"
		status := d.status(r.ID)
		health = gateway.Health{Status: status, Working: status == gateway.StatusRunning, Failures: last.Failures}
		if status == restarting && last.Status != restarting {
			health.Failures++
		}
		health.Checkpoint, _ = storedState(r)
	}
	return health, err
}
