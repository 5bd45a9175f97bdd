package runtime

import (
	"context"
	"io"
	"strconv"
	"time"

	"github.com/dop251/goja"

	"pfrun/runtime/console"
	"pfrun/runtime/globals"
	"pfrun/runtime/loader"
	"pfrun/runtime/report"
)

// Entry is one input at a prompt.
type Entry struct {
	Name    string // for errors; the path of a loaded file
	Imports string // a script that runs first, and sets a global for each imported name
	Code    string // the rest, whose declarations last and may be repeated by later entries
}

// Evaluate runs an entry and returns the value of its last expression, or nil if it ends otherwise.
// Unlike RunCode, it leaves timers and jobs running.
func (r *Runtime) Evaluate(ctx context.Context, entry Entry) (goja.Value, error) {
	var result goja.Value
	r.lastThrown, r.loader.Interactive = nil, true
	err := r.guard(ctx, func() error {
		if entry.Imports != "" {
			if _, err := r.compileAndEvaluate(r.loader.Code, entry.Name, entry.Imports); err != nil {
				return err
			}
		}
		if r.vm.Get("require") == nil {
			globals.Define(r.vm.GlobalObject(), "require", r.vm.ToValue(r.require))
		}
		boxed, err := r.compileAndEvaluate(r.loader.Entry, entry.Name, entry.Code)
		if box, ok := boxed.(*goja.Object); ok {
			result = box.GetIdx(0)
		}
		return err
	})
	return result, err
}

func (r *Runtime) compileAndEvaluate(compile func(name, code string) (*goja.Program, error), name, code string) (goja.Value, error) {
	program, err := compile(name, code)
	if err != nil {
		return nil, err
	}
	return r.evaluate(program)
}

// require loads a module for an entry's call of import or require.
func (r *Runtime) require(path string) goja.Value {
	code := loader.HostGlobal + ".required = require(" + strconv.Quote(path) + ")"
	program, err := r.loader.Code("[require]", code)
	if err != nil {
		panic(r.vm.NewTypeError("%s", report.From(err).Message))
	}
	main, _ := goja.AssertFunction(globals.Must(r.vm.RunProgram(program)))
	globals.Must(main(goja.Undefined()))
	return r.vm.Get(loader.HostGlobal).ToObject(r.vm).Get("required")
}

// LastThrown returns the value that the last entry threw, or nil.
func (r *Runtime) LastThrown() goja.Value { return r.lastThrown }

// Do runs Go code that works with JavaScript values, under the same rules as a script.
func (r *Runtime) Do(ctx context.Context, work func(vm *goja.Runtime, printer *console.Printer)) error {
	return r.guard(ctx, func() error {
		return r.try(func() { work(r.vm, r.printer) })
	})
}

// Peek is Do with every action of pf's failing at once, so that nothing can start a job.
func (r *Runtime) Peek(ctx context.Context, work func(vm *goja.Runtime, printer *console.Printer)) error {
	return r.Do(ctx, func(vm *goja.Runtime, printer *console.Printer) {
		var cancel context.CancelFunc
		r.ctx, cancel = context.WithCancel(r.ctx)
		cancel()
		work(vm, printer)
	})
}

// Go runs Go code that uses pf's engine, and reports its failure as a script's.
func (r *Runtime) Go(ctx context.Context, work func(context.Context) error) error {
	return r.guard(ctx, func() error { return work(r.ctx) })
}

// NextTimer says when the earliest timer is due, if there is one.
func (r *Runtime) NextTimer() (time.Time, bool) { return r.timers.next() }

// FireTimer runs the earliest timer, if it is due.
func (r *Runtime) FireTimer(ctx context.Context) error {
	if due, ok := r.timers.next(); !ok || time.Until(due) > 0 {
		return nil
	}
	return r.guard(ctx, r.fireTimer)
}

// Stdout returns the writer of the scripts' output, which stops them when it fails.
func (r *Runtime) Stdout() io.Writer { return r.options.Stdout }
