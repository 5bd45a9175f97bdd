package main

import "github.com/spf13/pflag"

// flags are those that every command takes.
type flags struct {
	verbose bool
}

func (f *flags) declare(set *pflag.FlagSet) {
	set.BoolVar(&f.verbose, "verbose", false, "say which engine runs what, and show SQL and Java traces in errors")
}
