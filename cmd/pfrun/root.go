package main

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"runtime/debug"

	"github.com/spf13/cobra"

	"pfrun/dataframe"
)

func (a *app) rootCommand() *cobra.Command {
	root := &cobra.Command{
		Use:   "pfrun [flags] [script [args...]]",
		Short: "Run JavaScript and TypeScript dataframe scripts on Apache Flink",
		Long: "pfrun runs a .js or .ts script that uses the pf dataframe module. With no script it opens a prompt.\n" +
			"Flags go before the script; what follows it is the script's process.argv.",
		Example: "  pfrun orders.js\n  pfrun --gateway http://localhost:8083 orders.ts 2024-01-31\n" +
			"  pfrun -e 'pf.read_json(\"orders.jsonl\").show()'",
		Version:           version(),
		Args:              cobra.ArbitraryArgs,
		SilenceErrors:     true,
		SilenceUsage:      true,
		CompletionOptions: cobra.CompletionOptions{HiddenDefaultCmd: true},
		PersistentPreRunE: func(cmd *cobra.Command, _ []string) error {
			// As in --gateway "$UNSET", which must not quietly run the script on this machine instead.
			if cmd.Flags().Changed("gateway") && a.flags.gateway == "" {
				return usageError{errors.New("--gateway is empty")}
			}
			return nil
		},
		RunE: func(cmd *cobra.Command, args []string) error {
			options, err := a.runtimeOptions()
			if err != nil {
				return err
			}
			if len(args) == 0 && !cmd.Flags().Changed(evalFlag) {
				return a.runPrompt(cmd.Context(), options)
			}
			return suggestCommand(cmd, args, a.runScript(cmd, args, options))
		},
	}
	root.AddCommand(a.compileCommand(), a.initCommand(), a.flinkCommand(), a.deployCommand(), a.jobsCommand(), a.stopCommand(), a.doctorCommand())
	a.flags.declare(root.PersistentFlags())
	takeScript(root)
	root.SetFlagErrorFunc(func(_ *cobra.Command, err error) error { return usageError{err} })
	root.SetArgs(append([]string{}, a.args...)) // given nil, cobra would read os.Args
	root.SetIn(a.stdin)
	root.SetOut(a.stdout)
	root.SetErr(a.stderr)
	return root
}

func (a *app) compileCommand() *cobra.Command {
	var showSecrets bool
	compile := &cobra.Command{
		Use:   "compile [flags] script [args...]",
		Short: "Print the Flink SQL of a script's writes, and start no job",
		RunE: func(cmd *cobra.Command, args []string) error {
			options, err := a.runtimeOptions()
			if err != nil {
				return err
			}
			// Only SQL may reach stdout, and only that of a script that ends well.
			var sql bytes.Buffer
			options.Stdout, options.Color = a.stderr, false
			options.Engine.Compile, options.Engine.ShowSecrets = &sql, showSecrets
			if err := a.runScript(cmd, args, options); exitCode(err) != 0 {
				return err
			}
			_, err = sql.WriteTo(a.stdout)
			return err
		},
	}
	compile.Flags().BoolVar(&showSecrets, "show-secrets", false, "leave passwords in the SQL, so that it runs in Flink's SQL client")
	takeScript(compile)
	return compile
}

// suggestCommand turns the error for a missing script into a usage error, if its name is nearly a command's.
func suggestCommand(root *cobra.Command, args []string, err error) error {
	if !errors.Is(err, fs.ErrNotExist) || root.Flags().Changed(evalFlag) {
		return err
	}
	var names []string
	for _, command := range root.Commands() {
		names = append(names, command.Name())
	}
	if nearest, found := dataframe.Nearest(args[0], names); found {
		return usageError{fmt.Errorf("there is no script or command %q; did you mean %q?", args[0], nearest)}
	}
	return err
}

// usageArgs makes a failed check of a command's arguments a usage error.
func usageArgs(check cobra.PositionalArgs) cobra.PositionalArgs {
	return func(cmd *cobra.Command, args []string) error {
		if err := check(cmd, args); err != nil {
			return usageError{err}
		}
		return nil
	}
}

func version() string {
	if info, ok := debug.ReadBuildInfo(); ok && info.Main.Version != "" {
		return info.Main.Version
	}
	return "(devel)"
}
