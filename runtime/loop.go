package runtime

import (
	"context"
	"slices"
	"time"

	"github.com/dop251/goja"

	"pfrun/runtime/report"
)

// rejection is a rejected promise that nothing handles yet.
type rejection struct {
	promise *goja.Promise
	stack   []goja.StackFrame
}

func (r *Runtime) trackRejection(promise *goja.Promise, operation goja.PromiseRejectionOperation) {
	if operation == goja.PromiseRejectionReject {
		r.rejections = append(r.rejections, rejection{promise, r.vm.CaptureCallStack(0, nil)})
		return
	}
	r.rejections = slices.DeleteFunc(r.rejections, func(known rejection) bool { return known.promise == promise })
}

// call runs a function and the promise jobs that it queues. A rejection left unhandled is an error.
func (r *Runtime) call(function goja.Callable, this goja.Value, args ...goja.Value) (goja.Value, error) {
	result, err := function(this, args...)
	if err == nil && len(r.rejections) > 0 {
		first := r.rejections[0]
		err = &thrown{value: first.promise.Result(), stack: first.stack}
	}
	return result, err
}

// evaluate runs a program of the loader's up to its last line, and returns what its function returns.
func (r *Runtime) evaluate(program *goja.Program) (goja.Value, error) {
	main, err := r.vm.RunProgram(program)
	if err != nil {
		return nil, err
	}
	function, _ := goja.AssertFunction(main)
	result, err := r.call(function, goja.Undefined())
	if err != nil {
		return nil, err
	}
	if object, ok := result.(*goja.Object); !ok || object.ClassName() == "Array" {
		return result, nil
	}
	promise := result.Export().(*goja.Promise)
	pending := func() bool { return promise.State() == goja.PromiseStatePending }
	if err := r.runTimersWhile(pending); err != nil {
		return nil, err
	}
	if pending() {
		return nil, &report.Error{Name: "Error", Message: "a top-level await waits for a promise that nothing is left to settle"}
	}
	return promise.Result(), nil
}

// runTimersWhile fires timers as they fall due, until none keeps the script alive.
func (r *Runtime) runTimersWhile(wanted func() bool) error {
	for wanted() && r.timers.keepAlive > 0 {
		due, _ := r.timers.next()
		select {
		case <-r.ctx.Done():
			return context.Cause(r.ctx)
		case <-time.After(time.Until(due)):
		}
		if err := r.fireTimer(); err != nil {
			return err
		}
	}
	return nil
}

func (r *Runtime) fireTimer() error {
	timer := r.timers.take()
	_, err := r.call(timer.callback, timer.handle, timer.args...)
	if err != nil {
		r.timers.clear(timer) // or a failing interval would flood a prompt
	}
	return err
}
