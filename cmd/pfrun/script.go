package main

import (
	"errors"
	"fmt"
	"io"

	"github.com/spf13/cobra"

	"pfrun/runtime"
)

const evalFlag = "eval"

// takeScript makes a command accept a script and its arguments, or -e, as runScript expects.
func takeScript(cmd *cobra.Command) {
	cmd.Flags().StringP(evalFlag, "e", "", "run `code` instead of a file")
	cmd.Flags().SetInterspersed(false)
}

func (a *app) runtimeOptions() (runtime.Options, error) {
	engine, err := a.engineOptions()
	return runtime.Options{
		Stdout: a.stdout, Stderr: a.stderr, Env: a.env, Dir: a.dir,
		Color: a.colors(a.stdout), Width: a.width, Engine: engine,
	}, err
}

// runScript runs the code of -e, or else the script that args start with, where "-" is standard input.
func (a *app) runScript(cmd *cobra.Command, args []string, options runtime.Options) error {
	if eval := cmd.Flags().Lookup(evalFlag); eval.Changed {
		options.Args = args
		return a.withRuntime(options, func(rt *runtime.Runtime) error {
			return rt.RunCode(cmd.Context(), "[eval]", eval.Value.String())
		})
	}
	if len(args) == 0 {
		return usageError{errors.New("name a script, or give code with -e")}
	}
	options.Args = args[1:]
	return a.withRuntime(options, func(rt *runtime.Runtime) error {
		if args[0] != "-" {
			return rt.RunFile(cmd.Context(), args[0])
		}
		code, err := io.ReadAll(a.stdin)
		if err != nil {
			return fmt.Errorf("reading the script: %w", err)
		}
		return rt.RunCode(cmd.Context(), "[stdin]", string(code))
	})
}

// withRuntime closes the runtime however use ends. A failure to do so is always told, since a job may live on.
func (a *app) withRuntime(options runtime.Options, use func(*runtime.Runtime) error) (err error) {
	rt, err := runtime.New(options)
	if err != nil {
		return err
	}
	defer func() {
		if closeErr := rt.Close(); err == nil {
			err = closeErr
		} else {
			a.report(closeErr)
		}
	}()
	return use(rt)
}
