package deploy

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/aymanbagabas/go-udiff"

	"pfrun/engine"
	"pfrun/engine/flink"
	"pfrun/gateway"
)

// Request says how to deploy.
type Request struct {
	Name string
	// Fresh replaces the name's job by one with no state.
	Fresh bool
	// From is a savepoint or checkpoint to resume from, in place of the newest.
	From string
}

// Deploy makes sure that one job of the name runs the script's writes, and returns once it is healthy.
// If it fails or ctx ends, it leaves no new job.
func (c *Cluster) Deploy(ctx context.Context, request Request, plan *engine.Deployment) error {
	if err := checkPaths(request.From); err != nil {
		return err
	}
	if err := c.connect(ctx); err != nil {
		return err
	}
	return c.change(ctx, request.Name, func(d *deployment) (err error) {
		if job, isLive := d.live(); isLive && !request.Fresh {
			return d.leaveRunning(ctx, job, request, plan)
		}
		next, err := d.newRun(ctx, newID(d.Name, plan.SQL))
		if err != nil {
			return err
		}
		next.SQL = d.env.Mask(plan.SQL)
		if next.From, err = d.startingPoint(ctx, request, plan); err != nil {
			return err
		}
		submission, err := plan.Submission(ctx)
		if err != nil {
			return err
		}
		defer func() { err = errors.Join(err, submission.Close()) }()
		if request.Fresh {
			if err := d.clearTheWay(ctx, submission, plan); err != nil {
				return err
			}
		}
		return d.start(ctx, submission, next)
	})
}

func (d *deployment) leaveRunning(ctx context.Context, job gateway.Listed, request Request, plan *engine.Deployment) error {
	running, err := d.adopt(ctx, job)
	switch {
	case err != nil:
		return err
	case !runsSQL(job.ID, plan.SQL):
		return d.refuseChange(running, plan, "The old job keeps running.")
	case request.From != "":
		return fmt.Errorf("%s is running; to go on from another point, first run `pfrun stop %s`", d.Name, d.Name)
	case job.Status != gateway.StatusRunning:
		return fmt.Errorf("%s is already deployed as job %s, and was left alone, but it is %s; `pfrun jobs` says more", d.Name, job.ID, job.Status)
	}
	running.SQL = d.env.Mask(plan.SQL)
	d.say("%s is already running this script, as job %s.", d.Name, job.ID)
	return d.save()
}

// startingPoint is the path to resume from, or empty.
func (d *deployment) startingPoint(ctx context.Context, request Request, plan *engine.Deployment) (path string, err error) {
	var author *run
	switch {
	case request.Fresh:
	case request.From != "":
		path, author = request.From, d.authorOf(request.From)
	default:
		path, author, err = d.resumePoint(ctx)
	}
	if author != nil && !runsSQL(author.ID, plan.SQL) {
		return "", d.refuseChange(author, plan, "The old job's state is kept in "+path+".")
	}
	return path, err
}

func (d *deployment) refuseChange(old *run, plan *engine.Deployment, outcome string) error {
	difference := "It was deployed from another machine, which has the old SQL.\n"
	if old.SQL != "" {
		difference = udiff.Unified("deployed", "script", old.SQL, d.env.Mask(plan.SQL))
	}
	if difference == "" {
		difference = "The change is in a value that is hidden as a secret.\n"
	}
	return fmt.Errorf("the script's SQL is not that of %s, and a changed job can lose rows or give wrong answers from old state\n\n%s\n"+
		"%s To start the new script with no state, add --fresh. Then:%s", d.Name, difference, outcome, bullets(plan.Starts()))
}

func bullets(items []string) (text string) {
	for _, item := range items {
		text += "\n  - " + item
	}
	return text
}

// clearTheWay stops the old job, but only for a script that Flink can plan.
func (d *deployment) clearTheWay(ctx context.Context, submission *flink.Submission, plan *engine.Deployment) error {
	if job, isLive := d.live(); isLive {
		if err := submission.Check(ctx); err != nil {
			return err
		}
		if err := d.stop(ctx, job, false); err != nil {
			return err
		}
	} else if path, _, _ := d.resumePoint(ctx); path != "" { // a fresh start is also the way on when none can be found
		d.say("The old job's state is kept in %s", path)
	}
	d.say("Starting %s with no state. What the old job wrote stays, so rows that are read again are written again:", d.Name)
	for _, start := range plan.Starts() {
		d.say("  - %s", start)
	}
	return nil
}

func (d *deployment) start(ctx context.Context, submission *flink.Submission, next run) error {
	if err := d.refresh(ctx); err != nil {
		return err
	}
	if rival, isLive := d.live(); isLive {
		return d.overtakenBy(rival)
	}
	before := *d.record
	next.Started = time.Now().UTC()
	started := d.add(next)
	d.supersede(d.listed)
	if err := d.save(); err != nil {
		return err
	}
	job, err := submission.Start(ctx, d.settings(next))
	if _, refused := errors.AsType[*gateway.Error](err); refused && !gateway.IsSessionGone(err) {
		before.Superseded = append(before.Superseded, next.ID)
		return errors.Join(submission.Explain(err), d.store.save(&before))
	} else if err != nil {
		return submission.Explain(err)
	}
	if err := submission.Explain(d.awaitHealth(ctx, job, next)); err != nil {
		return d.withdraw(ctx, job, started, err)
	}
	started.Healthy = true
	if next.From != "" {
		d.say("Resumed %s as job %s, from %s", d.Name, next.ID, next.From)
	} else {
		d.say("Deployed %s as job %s.", d.Name, next.ID)
	}
	return d.save()
}

func (d *deployment) settings(r run) map[string]string {
	settings := map[string]string{
		gateway.JobIDKey: r.ID, "pipeline.name": d.Name,
		"execution.checkpointing.externalized-checkpoint-retention": "RETAIN_ON_CANCELLATION",
		"execution.checkpointing.create-subdir":                     "true",
		"execution.checkpointing.savepoint-dir":                     r.SavepointDir,
	}
	if r.From != "" {
		settings[engine.RecoveryPathKey] = r.From
		// A job that claimed the savepoint would delete it.
		settings["execution.state-recovery.claim-mode"] = "NO_CLAIM"
		settings["execution.state-recovery.ignore-unclaimed-state"] = "false"
	}
	return settings
}

// withdraw cancels a job that did not become healthy. Any checkpoint that it took stays.
func (d *deployment) withdraw(ctx context.Context, job *gateway.Job, failed *run, cause error) error {
	if ctx.Err() == nil {
		failed.Failure = d.env.Mask(cause.Error())
	}
	cleanup, cancel := context.WithTimeout(context.WithoutCancel(ctx), time.Minute)
	defer cancel()
	err := job.Cancel(cleanup)
	if err != nil {
		err = fmt.Errorf("job %s %s: %w", job.ID(), gateway.MayStillRun, err)
		d.env.NoteLeftovers(ctx, err)
	}
	return errors.Join(fmt.Errorf("%s did not start: %w", d.Name, cause), err, d.save())
}

func (d *deployment) overtakenBy(rival gateway.Listed) error {
	return fmt.Errorf("another pfrun has just deployed %s, as job %s, which keeps running", d.Name, rival.ID)
}
