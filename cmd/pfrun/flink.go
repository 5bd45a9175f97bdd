package main

import (
	"context"
	"fmt"
	"strings"
	"text/tabwriter"
	"time"

	"github.com/spf13/cobra"

	"pfrun/gateway/local"
)

func (a *app) flinkCommand() *cobra.Command {
	flink := &cobra.Command{
		Use:   "flink",
		Short: "Manage the local Flink",
		Long:  "Scripts start the local Flink when they need it, and it stops by itself when idle.",
		Args:  usageArgs(cobra.NoArgs),
		RunE:  func(cmd *cobra.Command, _ []string) error { return cmd.Help() },
	}
	var force bool
	stop := flinkSubcommand("stop", "Stop it, unless it has jobs", cobra.NoArgs,
		func(ctx context.Context, _ []string) error { return a.stopFlink(ctx, force) })
	stop.Flags().BoolVar(&force, "force", false, "stop it even if it has jobs, which end without a savepoint")
	add := flinkSubcommand("add group:artifact:version|file.jar...", "Add connectors, formats, drivers or file systems",
		cobra.MinimumNArgs(1), a.addToFlink)
	add.Example = "  pfrun flink add org.apache.flink:flink-sql-avro\n  pfrun flink add ./my-connector.jar"
	flink.AddCommand(
		flinkSubcommand("start", "Start it now, fetching it first if need be", cobra.NoArgs, a.startFlink),
		flinkSubcommand("status", "Show whether it is running, its jobs and what was added", cobra.NoArgs, a.showFlink),
		stop, add,
		flinkSubcommand("remove name", "Remove what was added", cobra.ExactArgs(1), a.removeFromFlink),
		flinkSubcommand("jars directory", "Write the jars that a cluster needs to run script functions", cobra.ExactArgs(1), a.writeFunctionJars),
	)
	return flink
}

func flinkSubcommand(use, short string, args cobra.PositionalArgs, run func(context.Context, []string) error) *cobra.Command {
	return &cobra.Command{
		Use: use, Short: short, Args: usageArgs(args),
		RunE: func(cmd *cobra.Command, args []string) error { return run(cmd.Context(), args) },
	}
}

func (a *app) localFlink() local.Options {
	return local.Options{Home: a.home(), Progress: a.stderr, Env: a.env}
}

func (a *app) startFlink(ctx context.Context, _ []string) error {
	if _, err := local.Connect(ctx, a.localFlink()); err != nil {
		return err
	}
	return a.showFlink(ctx, nil)
}

func (a *app) stopFlink(ctx context.Context, force bool) error {
	wasRunning, err := local.Stop(ctx, a.localFlink(), force)
	switch {
	case err != nil:
		return err
	case wasRunning:
		fmt.Fprintln(a.stdout, "Stopped the local Flink.")
	default:
		fmt.Fprintln(a.stdout, "The local Flink is not running.")
	}
	return nil
}

func (a *app) showFlink(ctx context.Context, _ []string) error {
	state, err := local.Status(ctx, a.localFlink())
	if err != nil {
		return err
	}
	out := tabwriter.NewWriter(a.stdout, 0, 0, 2, ' ', 0)
	if state.Running {
		fmt.Fprintf(out, "The local Flink %s is running.\n", local.FlinkVersion)
		fmt.Fprintf(out, "process\t%d, up %s\n", state.PID, time.Since(state.Started).Round(time.Second))
		fmt.Fprintf(out, "gateway\t%s\njobmanager\t%s\nkey\t%s\n", state.GatewayURL, state.JobManagerURL, state.KeyFile)
		fmt.Fprintf(out, "slots\t%d of %d free\nlog\t%s\n", state.FreeSlots, state.Slots, state.Log)
	} else {
		fmt.Fprintln(out, "The local Flink is not running.")
	}
	fmt.Fprintf(out, "home\t%s\n", state.Home)
	for _, addition := range state.Additions {
		fmt.Fprintf(out, "added\t%s\n", addition)
	}
	for _, job := range state.Jobs {
		fmt.Fprintf(out, "job\t%s %s %s\n", job.ID, job.Status, job.Title())
	}
	return out.Flush()
}

func (a *app) addToFlink(ctx context.Context, sources []string) error {
	added, err := local.Add(ctx, a.localFlink(), sources...)
	if err != nil {
		return err
	}
	for _, addition := range added.Additions {
		fmt.Fprintf(a.stdout, "Added %s.\n", addition)
	}
	if len(added.Provides) > 0 {
		fmt.Fprintf(a.stdout, "Now available: %s.\n", strings.Join(added.Provides, ", "))
	}
	a.noteBusyFlink(ctx, "New connectors and formats work at once; file systems and changed versions")
	return nil
}

func (a *app) removeFromFlink(ctx context.Context, names []string) error {
	if err := local.Remove(ctx, a.localFlink(), names[0]); err != nil {
		return err
	}
	fmt.Fprintf(a.stdout, "Removed %s.\n", names[0])
	a.noteBusyFlink(ctx, "Removals")
	return nil
}

func (a *app) writeFunctionJars(ctx context.Context, dirs []string) error {
	jars, err := local.WriteFunctionJars(ctx, a.localFlink(), dirs[0])
	if err != nil {
		return err
	}
	fmt.Fprintf(a.stdout, "Wrote %d jars to %s.\n", len(jars), dirs[0])
	fmt.Fprintln(a.stdout, "Put them in the lib/ directory of the gateway, the JobManager and every TaskManager, and restart those.")
	return nil
}

func (a *app) noteBusyFlink(ctx context.Context, postponed string) {
	if state, err := local.Status(ctx, a.localFlink()); err == nil && len(state.Jobs) > 0 {
		fmt.Fprintf(a.stderr, "The local Flink has jobs and keeps running. %s take effect once it has none.\n", postponed)
	}
}
