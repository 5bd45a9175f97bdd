// Package engine is a script's environment: it picks the engine and mode of each action, runs it and follows its job.
package engine

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"maps"
	"os"
	"slices"

	"pfrun/dataframe"
	"pfrun/dataframe/connector"
	"pfrun/engine/embedded"
	"pfrun/engine/files"
	"pfrun/engine/flink"
	"pfrun/gateway"
	"pfrun/gateway/local"
)

// Options configure an environment. The zero value runs on this machine.
type Options struct {
	// Gateway is where Flink actions run. Without a URL, that is the local Flink.
	Gateway gateway.Config
	// Engine is "auto", "embedded" or "flink". Empty means auto.
	Engine string
	// Config holds Flink settings, which the script can override.
	Config map[string]string
	// Home holds pfrun's state, by default in the user's directories.
	Home string
	// StateDir is where a cluster keeps checkpoints, if it has no such setting.
	StateDir string
	// Dir is what relative paths start from, by default the working directory.
	Dir     string
	Verbose bool
	// Stderr gets progress and warnings.
	Stderr io.Writer
	// Compile, if set, gets the SQL of each write in place of a job, and rows are refused.
	Compile     io.Writer
	ShowSecrets bool
	// Deploy, if set, gathers the writes in place of running them, and rows are refused.
	Deploy *Deployment
}

// Engines lists the values of Options.Engine.
func Engines() []string { return []string{"auto", "embedded", "flink"} }

// Environment runs actions under one configuration.
type Environment struct {
	options  Options
	config   map[string]string
	flink    *flink.Engine
	embedded *embedded.Engine
	probe    files.Probe
	// secrets and script are shared by all the environments of a script.
	secrets *connector.Secrets
	script  *script

	queries map[*Rows]bool
}

// New returns an environment, which starts no Flink until an action needs one.
func New(options Options) (*Environment, error) {
	if options.Engine == "" {
		options.Engine = "auto"
	}
	if options.Stderr == nil {
		options.Stderr = io.Discard
	}
	if options.Dir == "" {
		var err error
		if options.Dir, err = os.Getwd(); err != nil {
			return nil, err
		}
	}
	return newEnvironment(options, &connector.Secrets{}, &script{})
}

// Sibling returns a further environment of the same script, with empty catalogs of its own. It has the command line's
// options, less those given here. Finish and Close cover it too.
func (e *Environment) Sibling(gatewayURL, engine string, config map[string]string) (*Environment, error) {
	options := e.script.environments[0].options
	if gatewayURL != "" && gatewayURL != options.Gateway.URL {
		options.Gateway = gateway.Config{URL: gatewayURL} // one gateway's credentials must not reach another
	}
	options.Engine = cmp.Or(engine, options.Engine)
	options.Config = maps.Collect(maps.All(options.Config))
	maps.Copy(options.Config, config)
	return newEnvironment(options, e.secrets, e.script)
}

func newEnvironment(options Options, secrets *connector.Secrets, script *script) (*Environment, error) {
	if !slices.Contains(Engines(), options.Engine) {
		return nil, dataframe.ValueErrorf("unknown engine %q; %s", options.Engine, dataframe.Suggest(options.Engine, Engines()))
	}
	e := &Environment{options: options, config: map[string]string{}, secrets: secrets, script: script, queries: map[*Rows]bool{}}
	secrets.AddOptions(map[string]string{"gateway": options.Gateway.URL, "jobmanager": options.Gateway.JobManagerURL})
	secrets.AddHeaders(options.Gateway.Headers)
	e.flink = flink.New(flink.Options{
		Connect: e.connect, Config: e.settings, Local: options.Gateway.URL == "",
		EnableFunctions: func(ctx context.Context) error {
			return local.EnableFunctions(ctx, local.Options{Home: options.Home, Progress: options.Stderr})
		},
		Trace: func(sql string) { e.logf("%s;", sql) },
	})
	for _, key := range slices.Sorted(maps.Keys(options.Config)) {
		if err := e.Set(key, options.Config[key]); err != nil {
			return nil, err
		}
	}
	e.embedded = e.newEmbedded()
	script.environments = append(script.environments, e)
	return e, nil
}

func (e *Environment) connect(ctx context.Context) (*gateway.Client, error) {
	if e.options.Gateway.URL != "" {
		return gateway.New(e.options.Gateway)
	}
	home, err := e.home()
	if err != nil {
		return nil, err
	}
	return local.Connect(ctx, local.Options{Home: home, Progress: e.options.Stderr})
}

func (e *Environment) home() (string, error) {
	if e.options.Home != "" {
		return e.options.Home, nil
	}
	return local.DefaultHome()
}

// logf writes a line under --verbose.
func (e *Environment) logf(format string, args ...any) {
	if e.options.Verbose {
		e.notef(format, args...)
	}
}

// notef tells the user something that is not a result.
func (e *Environment) notef(format string, args ...any) {
	e.script.status.note(e.options.Stderr, e.Mask(fmt.Sprintf(format, args...)))
}

// Secrets holds what Mask hides.
func (e *Environment) Secrets() *connector.Secrets { return e.secrets }

// Mask hides the secrets that the script has used.
func (e *Environment) Mask(text string) string { return e.secrets.Mask(text) }
