package deploy

import (
	"context"
	"errors"
	"fmt"
	"time"

	"pfrun/dataframe"
	"pfrun/gateway"
)

// Stop ends a name's job with a savepoint, which publishes its finished rows. Forced, the job is only cancelled.
func (c *Cluster) Stop(ctx context.Context, name string, force bool) error {
	return c.change(ctx, name, func(d *deployment) error {
		if job, isLive := d.live(); isLive {
			return d.stop(ctx, job, force)
		}
		if d.last() != nil || len(d.listed) > 0 {
			d.say("%s is not running.", name)
			return nil
		}
		names, err := c.store.names()
		if nearest, found := dataframe.Nearest(name, names); found {
			return fmt.Errorf("no job is named %s; did you mean %s?", name, nearest)
		}
		return errors.Join(fmt.Errorf("no job is named %s; `pfrun jobs` lists them", name), err)
	})
}

func (d *deployment) stop(ctx context.Context, listed gateway.Listed, force bool) error {
	stopping, err := d.adopt(ctx, listed)
	if err != nil {
		return err
	}
	job, err := d.session.Attach(ctx, listed.ID)
	if err != nil {
		return err
	}
	if force {
		if err := job.Cancel(ctx); err != nil {
			return err
		}
		d.say("Cancelled %s. Its output ends at its last checkpoint, from which the next deploy goes on.", d.Name)
		return nil
	}
	// Draining would publish unfinished windows as final.
	path, err := job.StopWithSavepoint(ctx, stopping.SavepointDir, false)
	if errors.Is(err, gateway.ErrReplyLost) {
		path, err = d.savepointAfterLostReply(ctx, job, *stopping)
	}
	if err != nil {
		return fmt.Errorf("cannot stop %s with a savepoint: %w\n`pfrun stop --force %s` ends it at its last checkpoint", d.Name, err, d.Name)
	}
	stopping.Savepoint, stopping.Stopped = path, time.Now().UTC()
	if err := d.save(); err != nil {
		return fmt.Errorf("%s has stopped, but its savepoint %s could not be recorded: %w", d.Name, path, err)
	}
	d.say("Stopped %s. Its savepoint is %s", d.Name, path)
	return nil
}

// savepointAfterLostReply learns from the job's end whether the request to stop arrived.
func (d *deployment) savepointAfterLostReply(ctx context.Context, job *gateway.Job, r run) (string, error) {
	waiting, cancel := context.WithTimeoutCause(ctx, time.Minute, gateway.ErrReplyLost)
	defer cancel()
	if err := job.Wait(waiting); err != nil {
		return "", errors.Join(err, context.Cause(waiting))
	}
	if err := d.refresh(ctx); err != nil {
		return "", err
	}
	state, _, err := d.newestState(ctx, r)
	if err == nil && state.Path == "" {
		err = fmt.Errorf("it has stopped, but the reply with the savepoint's path was lost; look for %s* in %s", savepointPrefix(r.ID), r.SavepointDir)
	}
	return state.Path, err
}
