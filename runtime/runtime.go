// Package runtime runs JavaScript and TypeScript scripts that use the pf module. It is what a Go program embeds.
package runtime

import (
	"context"
	"errors"
	"fmt"
	"io"
	"path/filepath"

	"github.com/dop251/goja"

	"pfrun/bindings"
	"pfrun/engine"
	"pfrun/runtime/console"
	"pfrun/runtime/globals"
	"pfrun/runtime/loader"
)

// Go unwinds a recursion through built-ins such as map in quadratic time, which rules out a higher limit.
const maxCallDepth = 5000

// Options is the world that scripts see. The zero value discards their output and gives them no environment.
type Options struct {
	Stdout, Stderr io.Writer
	Args           []string   // process.argv, after the program and the script
	Env            []string   // process.env, in the form of os.Environ
	Dir            string     // where relative paths start; the working directory if empty
	Color          bool       // whether console colours the values it writes to Stdout
	Width          func() int // the columns of the terminal on Stdout, or 0
	// Engine says where and how frames run. Its Dir and Stderr default to those above,
	// and its Verbose also puts SQL and traces in errors.
	Engine engine.Options
}

// Runtime is one JavaScript realm with its own pf environment. Use it from one goroutine at a time.
type Runtime struct {
	options    Options
	vm         *goja.Runtime
	loader     *loader.Loader
	printer    *console.Printer
	pf         *bindings.Module
	process    *goja.Object
	timers     *timers
	rejections []rejection
	lastThrown goja.Value
	ctx        context.Context // of the code now running
	stop       func(cause error)
}

// New returns a runtime, which the caller must close.
func New(options Options) (*Runtime, error) {
	dir, err := filepath.Abs(options.Dir)
	if err != nil {
		return nil, fmt.Errorf("finding the working directory: %w", err)
	}
	r := &Runtime{vm: goja.New(), ctx: context.Background(), stop: func(error) {}}
	options.Dir, options.Stdout = dir, stoppingWriter{options.Stdout, r}
	if options.Stderr == nil {
		options.Stderr = io.Discard
	}
	if options.Width == nil {
		options.Width = func() int { return 0 }
	}
	r.options = options
	r.vm.SetMaxCallStackSize(maxCallDepth)
	r.vm.SetPromiseRejectionTracker(r.trackRejection)
	r.printer = console.NewPrinter(r.vm)
	r.timers = &timers{vm: r.vm}
	r.process = r.newProcess()
	globals.Install(r.vm)
	r.timers.install()
	globals.Define(r.vm.GlobalObject(), "process", r.process)
	globals.Define(r.vm.GlobalObject(), "console", console.New(r.printer, options.Stdout, options.Stderr, options.Color))
	if err := r.installPF(); err != nil {
		return nil, err
	}
	return r, nil
}

// Set gives scripts a global, converted as goja converts Go values.
func (r *Runtime) Set(name string, value any) error {
	return r.vm.Set(name, value)
}

// RunFile runs a .js or .ts file, then waits for its timers and jobs. Cancelling ctx stops it.
// The error is a *report.Error for a fault of the script, an *ExitError, ErrOutputClosed or the cause of ctx.
func (r *Runtime) RunFile(ctx context.Context, path string) error {
	r.setArgv(r.loader.Abs(path))
	program, err := r.loader.File(path)
	if err != nil {
		return r.explain(err)
	}
	return r.runScript(ctx, program)
}

// RunCode is RunFile for source text. Errors call the text by name, and its imports start from Options.Dir.
func (r *Runtime) RunCode(ctx context.Context, name, code string) error {
	r.setArgv(name)
	program, err := r.loader.Code(name, code)
	if err != nil {
		return r.explain(err)
	}
	return r.runScript(ctx, program)
}

// Close ends whatever the scripts left running.
func (r *Runtime) Close() error {
	if err := r.pf.Close(); err != nil {
		return r.explain(err)
	}
	return nil
}

func (r *Runtime) runScript(ctx context.Context, program *goja.Program) error {
	err := r.guard(ctx, func() error {
		_, err := r.evaluate(program)
		return err
	})
	if err != nil {
		return err
	}
	return r.Finish(ctx)
}

// Finish waits for the timers and jobs that are left, and reports process.exitCode. RunFile and RunCode end with it.
func (r *Runtime) Finish(ctx context.Context) error {
	if err := r.guard(ctx, func() error { return r.runTimersWhile(func() bool { return true }) }); err != nil {
		return err
	}
	return r.WaitForJobs(ctx)
}

// WaitForJobs is Finish without the timers.
func (r *Runtime) WaitForJobs(ctx context.Context) error {
	return r.guard(ctx, func() error {
		if err := r.pf.Finish(r.ctx); err != nil {
			return err
		}
		if code := r.exitCode(goja.Undefined()); code != 0 {
			return &ExitError{Code: code}
		}
		return nil
	})
}

// guard runs work that enters JavaScript, so that ctx, process.exit or a closed output can stop it.
func (r *Runtime) guard(ctx context.Context, work func() error) error {
	if ctx.Err() != nil {
		return context.Cause(ctx)
	}
	// The interrupt comes first, so that a script cannot catch the failure of a cancelled Go call and go on.
	running, cancel := context.WithCancelCause(context.WithoutCancel(ctx))
	stop := func(cause error) {
		r.vm.Interrupt(cause)
		cancel(cause)
	}
	r.ctx, r.stop = running, stop
	detach := context.AfterFunc(ctx, func() { stop(context.Cause(ctx)) })
	err := work()
	if !detach() {
		<-running.Done()
	}
	r.vm.ClearInterrupt()
	r.rejections = nil
	if running.Err() == nil && err != nil {
		err = r.explain(err)
	}
	if running.Err() != nil {
		err = context.Cause(running)
	}
	r.ctx, r.stop = context.Background(), func(error) {}
	cancel(errors.New("the script has ended"))
	return err
}
