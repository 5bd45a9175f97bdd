package main

import (
	"cmp"
	"errors"
	"fmt"
	"net/http"
	"slices"
	"strings"

	"github.com/spf13/pflag"

	"pfrun/dataframe"
	"pfrun/engine"
	"pfrun/gateway"
)

// flags are those that every command takes.
type flags struct {
	gateway, jobManager       string
	caFile, certFile, keyFile string
	headers, settings         []string
	engine, stateDir          string
	verbose                   bool
}

func (f *flags) declare(set *pflag.FlagSet) {
	set.StringVar(&f.gateway, "gateway", "", "`URL` of a Flink SQL Gateway, in place of the local Flink (PFRUN_GATEWAY)")
	set.StringVar(&f.jobManager, "jobmanager", "", "`URL` of that cluster's REST API (PFRUN_JOBMANAGER)")
	set.StringArrayVarP(&f.headers, "header", "H", nil, "send `'Name: value'` with each request to the gateway (PFRUN_HEADER, one a line)")
	set.StringVar(&f.caFile, "ca-cert", "", "PEM `file` of the authorities to trust for the gateway (PFRUN_CA_CERT)")
	set.StringVar(&f.certFile, "client-cert", "", "PEM `file` of a client certificate (PFRUN_CLIENT_CERT)")
	set.StringVar(&f.keyFile, "client-key", "", "PEM `file` of that certificate's key (PFRUN_CLIENT_KEY)")
	set.StringVar(&f.engine, "engine", "", "`name` of the engine: auto (the default), embedded or flink (PFRUN_ENGINE)")
	set.StringArrayVarP(&f.settings, "set", "D", nil, "give Flink the setting `key=value`")
	set.StringVar(&f.stateDir, "state-dir", "", "`URI` where a cluster keeps checkpoints and savepoints (PFRUN_STATE_DIR)")
	set.BoolVar(&f.verbose, "verbose", false, "say which engine runs what, and show SQL and Java traces in errors")
}

// engineOptions reads the flags, and the environment for those that are not given.
func (a *app) engineOptions() (engine.Options, error) {
	options := engine.Options{
		Engine:   cmp.Or(a.flags.engine, a.getenv("PFRUN_ENGINE"), "auto"),
		StateDir: cmp.Or(a.flags.stateDir, a.getenv("PFRUN_STATE_DIR")),
		Config:   map[string]string{},
		Home:     a.home(), Dir: a.dir, Verbose: a.flags.verbose, Stderr: a.stderr,
	}
	if !slices.Contains(engine.Engines(), options.Engine) {
		return options, usageError{fmt.Errorf("unknown engine %q; %s", options.Engine, dataframe.Suggest(options.Engine, engine.Engines()))}
	}
	for _, setting := range a.flags.settings {
		key, value, ok := strings.Cut(setting, "=")
		if !ok || key == "" {
			return options, usageError{errors.New("-D takes key=value")}
		}
		options.Config[key] = value
	}
	var err error
	options.Gateway, err = a.gatewayConfig()
	return options, err
}

func (a *app) gatewayConfig() (gateway.Config, error) {
	config := gateway.Config{
		URL:           cmp.Or(a.flags.gateway, a.getenv("PFRUN_GATEWAY")),
		JobManagerURL: cmp.Or(a.flags.jobManager, a.getenv("PFRUN_JOBMANAGER")),
		CAFile:        cmp.Or(a.flags.caFile, a.getenv("PFRUN_CA_CERT")),
		CertFile:      cmp.Or(a.flags.certFile, a.getenv("PFRUN_CLIENT_CERT")),
		KeyFile:       cmp.Or(a.flags.keyFile, a.getenv("PFRUN_CLIENT_KEY")),
		Headers:       http.Header{},
	}
	fromEnvironment := strings.FieldsFunc(a.getenv("PFRUN_HEADER"), func(r rune) bool { return r == '\n' || r == '\r' })
	for _, header := range slices.Concat(fromEnvironment, a.flags.headers) {
		name, value, ok := strings.Cut(header, ":")
		if !ok || name == "" || strings.Contains(name, " ") {
			return config, usageError{errors.New("a header is written 'Name: value'")} // not quoted, as it may be a secret
		}
		config.Headers.Set(name, strings.TrimSpace(value))
	}
	return config, nil
}
