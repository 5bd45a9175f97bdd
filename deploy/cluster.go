// Package deploy runs a script's writes as a named Flink job that outlives pfrun, and resumes it with no row lost or repeated.
package deploy

import (
	"context"
	"errors"
	"fmt"
	"io"
	"path/filepath"
	"slices"
	"strings"

	"pfrun/dataframe/connector"
	"pfrun/engine"
	"pfrun/gateway"
	"pfrun/gateway/local"
	"pfrun/gateway/local/jvm"
	"pfrun/internal/termtable"
)

// Cluster is the deployments on one environment's Flink.
type Cluster struct {
	env   *engine.Environment
	out   io.Writer
	home  string
	local bool
	store store

	// Both are nil until the cluster is needed.
	client  *gateway.Client
	session *gateway.Session
}

// Open contacts nothing yet. What is done is told to out. The caller closes the cluster.
func Open(env *engine.Environment, out io.Writer) (*Cluster, error) {
	home, err := env.Home()
	if err != nil {
		return nil, err
	}
	config := env.Options().Gateway
	c := &Cluster{env: env, out: out, home: home, local: config.URL == ""}
	c.store = store{dir: filepath.Join(home, "deployments", "local"), cluster: "local"}
	if c.local {
		return c, nil
	}
	client, err := gateway.New(config)
	if err != nil {
		return nil, err
	}
	address := client.URL()
	// One gateway can reach many clusters.
	for _, key := range []string{"rest.address", "rest.port", "kubernetes.namespace", "kubernetes.cluster-id", "yarn.application.id"} {
		if value, set := env.Get(key); set {
			address += " " + key + "=" + value
		}
	}
	c.store = store{dir: filepath.Join(home, "deployments", digest(address, sqlDigits)), cluster: address}
	return c, nil
}

// Close leaves the jobs running.
func (c *Cluster) Close() error {
	if c.session == nil {
		return nil
	}
	return c.session.Close()
}

func (c *Cluster) connect(ctx context.Context) (err error) {
	if c.session != nil {
		return nil
	}
	if c.client, err = c.env.Gateway(ctx); err == nil {
		c.session, err = c.client.Open(ctx, c.env.Config())
	}
	return err
}

// jobs lists the cluster's jobs, oldest first. It does not start the local Flink to learn that it has none.
func (c *Cluster) jobs(ctx context.Context) ([]gateway.Listed, error) {
	if c.local && c.session == nil {
		if state, err := local.Status(ctx, local.Options{Home: c.home}); err != nil || !state.Running {
			return nil, err
		}
	}
	if err := c.connect(ctx); err != nil {
		return nil, err
	}
	return c.session.Jobs(ctx)
}

func named(jobs []gateway.Listed, name string) []gateway.Listed {
	return slices.DeleteFunc(slices.Clone(jobs), func(job gateway.Listed) bool { return job.Name != name })
}

// deployment is one name, as its record and the cluster have it.
type deployment struct {
	*Cluster
	*record
	// listed are the cluster's jobs of that name.
	listed []gateway.Listed
}

// change runs work on a name that no other pfrun of this home is changing.
func (c *Cluster) change(ctx context.Context, name string, work func(*deployment) error) error {
	if err := CheckName(name); err != nil {
		return err
	}
	unlock, err := jvm.Toolchain{Progress: c.env.Options().Stderr}.Lock(ctx, filepath.Join(c.store.dir, name+".lock"), "changing "+name)
	if err != nil {
		return err
	}
	defer unlock()
	d := &deployment{Cluster: c}
	if d.record, err = c.store.load(name); err != nil {
		return err
	}
	if err := d.refresh(ctx); err != nil {
		return err
	}
	return work(d)
}

func (d *deployment) refresh(ctx context.Context) error {
	jobs, err := d.jobs(ctx)
	d.listed = named(jobs, d.Name)
	return err
}

func (d *deployment) save() error { return d.store.save(d.record) }

// live returns the oldest job of this name that has not ended.
func (d *deployment) live() (gateway.Listed, bool) {
	return first(d.listed, func(job gateway.Listed) bool { return !gateway.IsTerminal(job.Status) })
}

// status is empty for a job that the cluster has forgotten.
func (d *deployment) status(id string) string {
	job, _ := first(d.listed, func(job gateway.Listed) bool { return job.ID == id })
	return job.Status
}

// successor returns an ended job that another machine may have deployed since this one's last.
func (d *deployment) successor() (gateway.Listed, bool) {
	newestFirst := slices.Clone(d.listed)
	slices.Reverse(newestFirst)
	return first(newestFirst, func(job gateway.Listed) bool {
		return isDeployed(d.Name, job.ID) && d.find(job.ID) == nil && !slices.Contains(d.Superseded, job.ID)
	})
}

// adopt records a live job as the name's last run, wherever it was deployed from.
func (d *deployment) adopt(ctx context.Context, job gateway.Listed) (*run, error) {
	if !isDeployed(d.Name, job.ID) {
		return nil, fmt.Errorf("the cluster is running a job named %s (%s) that `pfrun deploy` did not start; end it there, or use another name", d.Name, job.ID)
	}
	adopted := d.find(job.ID)
	if adopted == nil {
		next, err := d.newRun(ctx, job.ID)
		if err != nil {
			return nil, err
		}
		next.Started = job.Started
		adopted = &next
	}
	own := *adopted
	own.Healthy = true
	d.Runs = slices.DeleteFunc(d.Runs, func(r run) bool { return r.ID == job.ID })
	d.supersede(d.listed)
	return d.add(own), d.save()
}

func (d *deployment) newRun(ctx context.Context, id string) (run, error) {
	checkpoints, savepoints, err := d.env.StateDirs(ctx)
	if err == nil {
		err = checkPaths(checkpoints, savepoints)
	}
	return run{ID: id, CheckpointDir: checkpoints, SavepointDir: strings.TrimRight(savepoints, "/") + "/" + d.Name}, err
}

func checkPaths(paths ...string) error {
	if slices.ContainsFunc(paths, func(path string) bool { return connector.MaskSQL(path) != path }) {
		return errors.New("the paths of checkpoints and savepoints are recorded, so they cannot hold a password; put it in the cluster's configuration")
	}
	return nil
}

func (c *Cluster) say(format string, args ...any) {
	fmt.Fprintln(c.out, termtable.Escape(c.env.Mask(fmt.Sprintf(format, args...))))
}

func first[T any](items []T, matches func(T) bool) (item T, found bool) {
	if i := slices.IndexFunc(items, matches); i >= 0 {
		return items[i], true
	}
	return item, false
}
