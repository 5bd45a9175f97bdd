// Command pfrun runs JavaScript and TypeScript dataframe scripts on Apache Flink.
package main

import (
	"os"
	"os/signal"
	"syscall"
)

func main() {
	interrupts := make(chan os.Signal, 2)
	signal.Notify(interrupts, os.Interrupt, syscall.SIGTERM, syscall.SIGHUP)
	// A closed pipe must fail the write. Left alone it would kill the process, and leave its jobs running.
	signal.Notify(make(chan os.Signal, 1), syscall.SIGPIPE)
	a := &app{
		args: os.Args[1:], env: os.Environ(),
		stdin: os.Stdin, stdout: os.Stdout, stderr: os.Stderr,
		signals: interrupts, exit: os.Exit,
	}
	os.Exit(a.main())
}
