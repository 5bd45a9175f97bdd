package main

import (
	"context"
	"errors"
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"pfrun/engine"
	"pfrun/engine/flink"
	"pfrun/internal/termtable"
)

func (a *app) doctorCommand() *cobra.Command {
	return flinkSubcommand("doctor", "Try a gateway's connectors and formats, and name the jars that it lacks", cobra.NoArgs,
		func(ctx context.Context, _ []string) error {
			env, err := a.flinkEnvironment()
			if err != nil {
				return err
			}
			return masked(env, errors.Join(a.examine(ctx, env), env.Close()))
		})
}

func (a *app) examine(ctx context.Context, env *engine.Environment) error {
	client, err := env.Gateway(ctx)
	if err != nil {
		return err
	}
	info, err := client.Info(ctx)
	if err != nil {
		return err
	}
	fmt.Fprintln(a.stdout, termtable.Escape(fmt.Sprintf("%s %s at %s", info.ProductName, info.Version, client.URL())))
	var lacking []string
	show := func(f flink.Finding) {
		verdict := "ok"
		if !f.Works {
			if verdict = "absent"; f.Needed {
				verdict, lacking = "FAILED", append(lacking, f.Name)
			}
		}
		fmt.Fprintf(a.stdout, "%-7s %-13s %s\n", verdict, f.Name, termtable.Escape(env.Mask(f.Detail)))
	}
	if client.JobManagerURL() == "" {
		show(flink.Finding{Name: "jobmanager", Detail: "give --jobmanager URL for live progress, and for why a deployed job failed"})
	} else if overview, err := client.Overview(ctx); err != nil {
		return err
	} else {
		show(flink.Finding{Name: "jobmanager", Works: true, Detail: fmt.Sprintf("%d of %d slots free", overview.FreeSlots, overview.Slots)})
	}
	untried, err := env.Examine(ctx, show)
	if len(untried) > 0 {
		fmt.Fprintln(a.stdout, termtable.Escape("Also listed, but not tried: "+strings.Join(untried, ", ")))
	}
	if err == nil && len(lacking) > 0 {
		err = fmt.Errorf("scripts that need %s will fail on this Flink", strings.Join(lacking, " or "))
	}
	return err
}
