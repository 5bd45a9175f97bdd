package main

import (
	"context"
	"os"
	"path/filepath"

	"pfrun/gateway/local"
	"pfrun/runtime"
	"pfrun/runtime/repl"
)

// runPrompt starts the REPL, with a line editor if there is a terminal for it.
func (a *app) runPrompt(ctx context.Context, options runtime.Options) error {
	session := repl.Options{Runtime: options, Stdin: a.stdin, ColorErrors: a.colors(a.stderr)}
	if isTerminal(a.stdin) && isTerminal(a.stdout) && a.getenv("TERM") != "dumb" {
		interrupts := make(chan os.Signal, 1)
		a.promptInterrupts.Store(&interrupts)
		session.Terminal = &repl.TerminalOptions{
			Banner:      "pfrun " + version() + ". Type .help for help, Ctrl-D to leave.",
			HistoryFile: a.historyFile(),
			Height:      func() int { _, rows := a.size(); return rows },
			Interrupts:  interrupts,
			Abort:       func() { a.exit(exitInterrupted) },
		}
	}
	return repl.Run(ctx, session)
}

func (a *app) historyFile() string {
	home := a.home()
	if home == "" {
		var err error
		if home, err = local.DefaultHome(); err != nil {
			return ""
		}
	}
	return filepath.Join(home, "history")
}
