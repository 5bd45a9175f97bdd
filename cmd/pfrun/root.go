package main

import (
	"errors"
	"runtime/debug"

	"github.com/spf13/cobra"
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
		RunE: func(cmd *cobra.Command, args []string) error {
			options, err := a.runtimeOptions()
			if err != nil {
				return err
			}
			return a.runScript(cmd, args, options)
		},
	}
	root.AddCommand(a.compileCommand(), a.flinkCommand())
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
	compile := &cobra.Command{
		Use:   "compile [flags] script [args...]",
		Short: "Print the Flink SQL of a script's writes, and start no job",
		RunE: func(*cobra.Command, []string) error {
			return errors.New("pf is not wired in yet")
		},
	}
	takeScript(compile)
	return compile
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
