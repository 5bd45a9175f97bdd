package main

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"path/filepath"
	"strings"
	"text/tabwriter"
	"time"

	"github.com/spf13/cobra"

	"pfrun/deploy"
	"pfrun/engine"
	"pfrun/internal/termtable"
)

func (a *app) deployCommand() *cobra.Command {
	var request deploy.Request
	command := &cobra.Command{
		Use:   "deploy --name NAME [flags] script [args...]",
		Short: "Run a script's writes as a named streaming job that outlives pfrun",
		Long: "deploy starts the job and returns once it is healthy. If it is already running it is left alone,\n" +
			"and if it has stopped or crashed it goes on from where it was. A changed script is refused.",
		RunE: func(cmd *cobra.Command, args []string) error {
			if err := a.checkRequest(&request); err != nil {
				return usageError{err}
			}
			return a.deploy(cmd, args, request)
		},
	}
	command.Flags().StringVar(&request.Name, "name", "", "the job's `name`")
	command.Flags().BoolVar(&request.Fresh, "fresh", false, "stop the old job with a savepoint, and start with no state")
	command.Flags().StringVar(&request.From, "from", "", "go on from the savepoint or checkpoint at this `path`")
	takeScript(command)
	return command
}

func (a *app) checkRequest(request *deploy.Request) (err error) {
	switch {
	case request.Name == "":
		return errors.New("give the job a name, before the script: pfrun deploy --name NAME script.js")
	case request.Fresh && request.From != "":
		return errors.New("--fresh starts with no state, so it cannot go with --from")
	case request.From != "" && !strings.Contains(request.From, ":/") && !filepath.IsAbs(request.From):
		request.From, err = filepath.Abs(filepath.Join(a.dir, request.From))
	}
	return errors.Join(err, deploy.CheckName(request.Name))
}

func (a *app) deploy(cmd *cobra.Command, args []string, request deploy.Request) error {
	options, err := a.runtimeOptions()
	if err != nil {
		return err
	}
	if options.Engine.Engine == "embedded" {
		return usageError{errors.New("a deployed job runs on Flink, not on the embedded engine")}
	}
	var plan engine.Deployment
	options.Engine.Deploy = &plan
	if err := a.runScript(cmd, args, options); exitCode(err) != 0 {
		return err
	}
	if plan.Environment == nil {
		return errors.New("the script exited before its end, so nothing was deployed")
	}
	return a.withCluster(plan.Environment, func(cluster *deploy.Cluster) error { return cluster.Deploy(cmd.Context(), request, &plan) })
}

func (a *app) stopCommand() *cobra.Command {
	var force bool
	command := flinkSubcommand("stop NAME", "Stop a deployed job with a savepoint", cobra.ExactArgs(1), func(ctx context.Context, args []string) error {
		return a.onCluster(func(cluster *deploy.Cluster) error { return cluster.Stop(ctx, args[0], force) })
	})
	command.Flags().BoolVar(&force, "force", false, "take no savepoint, so that the output ends at the last checkpoint")
	return command
}

func (a *app) jobsCommand() *cobra.Command {
	var asJSON bool
	command := flinkSubcommand("jobs", "List the deployed jobs", cobra.NoArgs, func(ctx context.Context, _ []string) error {
		return a.onCluster(func(cluster *deploy.Cluster) error {
			statuses, err := cluster.List(ctx)
			if err != nil {
				return err
			}
			if !asJSON {
				return a.printJobs(statuses)
			}
			encoder := json.NewEncoder(a.stdout)
			encoder.SetIndent("", "  ")
			return encoder.Encode(statuses)
		})
	})
	command.Flags().BoolVar(&asJSON, "json", false, "print an array of objects")
	return command
}

func (a *app) printJobs(statuses []deploy.Status) error {
	if len(statuses) == 0 {
		fmt.Fprintln(a.stdout, "No job is deployed.")
		return nil
	}
	out := tabwriter.NewWriter(a.stdout, 0, 0, 2, ' ', 0)
	fmt.Fprintln(out, "NAME\tSTATE\tAGE\tLAST CHECKPOINT\tFAILURE")
	for _, s := range statuses {
		failure, _, _ := strings.Cut(s.Failure, "\n")
		fmt.Fprintf(out, "%s\t%s\t%s\t%s\t%s\n", s.Name, s.State, age(s.Started, ""), age(s.CheckpointTime, " ago"), termtable.Escape(failure))
	}
	return out.Flush()
}

// age is the time since a moment, in the largest unit that it has two of.
func age(since time.Time, suffix string) string {
	if since.IsZero() {
		return "-"
	}
	elapsed := max(time.Since(since), 0)
	for i, unit := range []time.Duration{24 * time.Hour, time.Hour, time.Minute} {
		if elapsed >= 2*unit {
			return fmt.Sprintf("%d%c%s", elapsed/unit, "dhm"[i], suffix)
		}
	}
	return fmt.Sprintf("%ds%s", elapsed/time.Second, suffix)
}

// flinkEnvironment is for a command that runs no script.
func (a *app) flinkEnvironment() (*engine.Environment, error) {
	options, err := a.engineOptions()
	if err != nil {
		return nil, err
	}
	options.Engine = "flink"
	return engine.New(options)
}

func (a *app) onCluster(use func(*deploy.Cluster) error) error {
	env, err := a.flinkEnvironment()
	if err != nil {
		return err
	}
	return errors.Join(a.withCluster(env, use), env.Close())
}

func (a *app) withCluster(env *engine.Environment, use func(*deploy.Cluster) error) error {
	cluster, err := deploy.Open(env, a.stdout)
	if err == nil {
		err = errors.Join(use(cluster), cluster.Close())
	}
	return masked(env, err)
}

func masked(env *engine.Environment, err error) error {
	if err == nil {
		return nil
	}
	return errors.New(env.Mask(err.Error()))
}
