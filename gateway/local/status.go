package local

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"pfrun/gateway"
)

// State describes the local Flink.
type State struct {
	Running   bool
	Home      string
	Log       string
	Additions []Addition

	// The rest is set while it is running.
	PID           int
	Started       time.Time
	GatewayURL    string
	JobManagerURL string
	// KeyFile is the PEM certificate and key that both URLs demand, and their CA.
	KeyFile          string
	Slots, FreeSlots int
	// Jobs are those that have not ended.
	Jobs []Job
}

// Job is a job on the local Flink.
type Job struct {
	ID     string `json:"jid"`
	Name   string `json:"name"`
	Status string `json:"state"`
}

// Title is the job's name, quoted. An unnamed SELECT is named by its SQL, which may be long and
// hold secrets, so only its first word is given.
func (j Job) Title() string {
	if first, _, _ := strings.Cut(j.Name, " "); strings.Contains(j.Name, "`") || first == "SELECT" {
		return strconv.Quote(first + " ...")
	}
	return strconv.Quote(j.Name)
}

// Status describes the local Flink, without starting it or keeping it from going idle.
func Status(ctx context.Context, options Options) (State, error) {
	f, err := resolve(options)
	if err != nil {
		return State{}, err
	}
	return f.state(ctx)
}

func (f flink) state(ctx context.Context) (State, error) {
	additions, err := f.additions()
	state := State{Home: f.options.Home, Log: f.path(logFile), Additions: additions}
	running, notReady := f.awaitReady(ctx)
	if err != nil || notReady != nil {
		return state, errors.Join(err, ctx.Err())
	}
	client, err := f.client(running, nil)
	if err != nil {
		return state, err
	}
	defer client.CloseIdleConnections()
	state.Running, state.PID, state.Started = true, running.PID, running.Started
	state.GatewayURL, state.JobManagerURL, state.KeyFile = client.URL(), client.JobManagerURL(), f.runPath(pemFile)
	var overview struct {
		Slots     int   `json:"slots-total"`
		FreeSlots int   `json:"slots-available"`
		Jobs      []Job `json:"jobs"`
	}
	for _, path := range []string{"/overview", "/jobs/overview"} {
		if err := client.JobManager(ctx, path, &overview); err != nil {
			return state, err
		}
	}
	state.Slots, state.FreeSlots = overview.Slots, overview.FreeSlots
	state.Jobs = slices.DeleteFunc(overview.Jobs, func(job Job) bool { return gateway.IsTerminal(job.Status) })
	return state, nil
}

// Stop ends the local Flink and reports whether it was running. Unless forced, it refuses while
// there are jobs; forced, they end as in a crash, keeping their retained checkpoints.
func Stop(ctx context.Context, options Options, force bool) (wasRunning bool, err error) {
	f, err := resolve(options)
	if err != nil || !exists(f.dir) {
		return false, err
	}
	unlock, err := f.lock(ctx)
	if err != nil {
		return false, err
	}
	defer unlock()
	if !force {
		state, err := f.state(ctx)
		if err != nil {
			return state.Running, fmt.Errorf("cannot tell whether the local Flink has jobs; --force stops it regardless: %w", err)
		}
		if len(state.Jobs) > 0 {
			var names []string
			for _, job := range state.Jobs {
				names = append(names, job.Title())
			}
			return true, fmt.Errorf("the local Flink is still running %s; --force stops it regardless", strings.Join(names, ", "))
		}
	}
	wasRunning = f.alive()
	return wasRunning, f.kill(ctx)
}
