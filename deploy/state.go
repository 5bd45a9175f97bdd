package deploy

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"pfrun/gateway"
)

// localPath is where a URI would be on this machine, if it names a file.
func localPath(uri string) (string, bool) {
	path, isFile := strings.CutPrefix(uri, "file:")
	return filepath.Clean(path), isFile || filepath.IsAbs(path)
}

// storedState finds a run's newest checkpoint or savepoint in this machine's files. Job ids are
// unique, so what is found is the cluster's, and visible says whether the job's directory is here.
func storedState(r run) (newest gateway.Checkpoint, visible bool) {
	look := func(uri, prefix string) bool {
		dir, isLocal := localPath(uri)
		if !isLocal {
			return false
		}
		entries, err := os.ReadDir(dir)
		for _, entry := range entries {
			if !strings.HasPrefix(entry.Name(), prefix) {
				continue
			}
			// Flink writes this file last.
			if info, err := os.Stat(filepath.Join(dir, entry.Name(), "_metadata")); err == nil && info.ModTime().After(newest.Time) {
				newest = gateway.Checkpoint{Path: "file:" + filepath.Join(dir, entry.Name()), Time: info.ModTime().UTC()}
			}
		}
		return err == nil
	}
	look(r.SavepointDir, savepointPrefix(r.ID))
	visible = look(r.ownDir(), "chk-")
	return newest, visible
}

func (r run) ownDir() string { return strings.TrimRight(r.CheckpointDir, "/") + "/" + r.ID }

// health is zero where the JobManager is out of reach or has forgotten the job.
func (d *deployment) health(ctx context.Context, id string) (gateway.Health, error) {
	if d.status(id) == "" || d.client.JobManagerURL() == "" {
		return gateway.Health{}, nil
	}
	return d.client.Health(ctx, id)
}

// newestState returns the last checkpoint or savepoint that a run took. If there is none, certain means that it never took one.
func (d *deployment) newestState(ctx context.Context, r run) (newest gateway.Checkpoint, certain bool, err error) {
	if r.Savepoint != "" {
		return gateway.Checkpoint{Path: r.Savepoint, Time: r.Stopped}, true, nil
	}
	newest, visible := storedState(r)
	finished := d.status(r.ID) == gateway.StatusFinished
	// A job finishes only at a savepoint, which is the one to resume from wherever it went.
	if newest.Path != "" && !finished {
		return newest, true, nil
	}
	health, err := d.health(ctx, r.ID)
	switch {
	case err != nil || health.Checkpoint.Path != "":
		return health.Checkpoint, true, err
	case finished:
		return newest, newest.Path != "", nil
	}
	_, isLocal := localPath(r.CheckpointDir)
	return newest, health.Status != "" || !r.Healthy && (visible || d.local && isLocal), nil
}

// resumePoint returns the newest state of this name, and the run that it belongs to. With none, the job is new.
func (d *deployment) resumePoint(ctx context.Context) (string, *run, error) {
	const waysOn = "deploy with --from PATH to go on from a savepoint or checkpoint, or with --fresh to start again"
	if job, found := d.successor(); found {
		return "", nil, fmt.Errorf("%s has run as job %s, of which this machine has no record, so it cannot tell where that job ended; %s", d.Name, job.ID, waysOn)
	}
	for _, r := range slices.Backward(d.Runs) {
		state, certain, err := d.newestState(ctx, r)
		switch {
		case err != nil:
			return "", nil, err
		case state.Path != "":
			return state.Path, &r, nil
		case !certain:
			return "", nil, fmt.Errorf("cannot find where %s ended: look for the highest chk-N with a _metadata file in %s, or the newest %s* in %s%s; then %s",
				d.Name, r.ownDir(), savepointPrefix(r.ID), r.SavepointDir, d.jobManagerHint(), waysOn)
		case r.From != "":
			return r.From, &r, nil
		}
	}
	return "", nil, nil
}

func (c *Cluster) jobManagerHint() string {
	if c.local || c.env.Options().Gateway.JobManagerURL != "" {
		return ""
	}
	return " (with --jobmanager URL, pfrun asks the cluster)"
}

// authorOf returns the run that took a savepoint or checkpoint, if that is known.
func (d *deployment) authorOf(path string) *run {
	runs := slices.Clone(d.Runs)
	for _, job := range d.listed {
		if isDeployed(d.Name, job.ID) {
			runs = append(runs, run{ID: job.ID})
		}
	}
	if author, found := first(runs, func(r run) bool { return strings.Contains(path, r.ID) || strings.Contains(path, savepointPrefix(r.ID)) }); found {
		return &author
	}
	return nil
}
