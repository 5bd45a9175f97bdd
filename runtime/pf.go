package runtime

import (
	"cmp"
	"context"
	"errors"

	"pfrun/bindings"
	"pfrun/dataframe"
	"pfrun/engine/backend"
	"pfrun/runtime/globals"
	"pfrun/runtime/loader"
	"pfrun/runtime/report"
)

const moduleName = "pf"

// installPF makes pf a global and a module.
func (r *Runtime) installPF() error {
	options := r.options.Engine
	options.Dir, options.Stderr = cmp.Or(options.Dir, r.options.Dir), cmp.Or(options.Stderr, r.options.Stderr)
	host := bindings.Host{
		Context: func() context.Context { return r.ctx }, Position: r.position, Stdout: r.options.Stdout, Width: r.options.Width,
		Closures: r.newClosures(), NewRealm: realms(r.options.Stderr),
	}
	var err error
	if r.pf, err = bindings.New(r.vm, host, options); err != nil {
		return err
	}
	exports := r.pf.Exports()
	r.loader = loader.New(r.options.Dir, map[string][]string{moduleName: exports.Keys()})
	r.loader.Closures = host.Closures
	globals.Define(r.vm.GlobalObject(), moduleName, exports)
	globals.Define(r.vm.GlobalObject(), loader.HostGlobal, r.newHost(map[string]any{moduleName: exports}))
	return nil
}

// Module returns the runtime's pf module.
func (r *Runtime) Module() *bindings.Module { return r.pf }

// Mask hides the secrets in text: those that the scripts have used, and whatever is written like one.
func (r *Runtime) Mask(text string) string { return r.pf.Mask(text) }

// position finds the innermost line of the user's own code on the stack.
func (r *Runtime) position() dataframe.Position {
	for _, depth := range []int{nearFrames, 0} {
		for _, frame := range r.vm.CaptureCallStack(depth, nil) {
			if location, ok := r.loader.Locate(frame.Position()); ok && !location.InPackage {
				return dataframe.Position(location.Position)
			}
		}
	}
	return dataframe.Position{}
}

// describeGoError reports a failure that no JavaScript threw, such as that of a job which outlasts the script.
func (r *Runtime) describeGoError(err error) *report.Error {
	failure := report.From(err)
	if mistake, ok := errors.AsType[*dataframe.Error](err); ok {
		failure.Name = string(mistake.Kind)
		r.addStep(failure, report.Position(mistake.Position))
	} else if job, ok := errors.AsType[*backend.Error](err); ok {
		failure.Name = job.Class
		if job.Step != nil {
			r.addStep(failure, report.Position(job.Step.Position))
		}
		r.addDetail(failure, "sql", job.SQL)
		r.addDetail(failure, "trace", job.Trace)
	}
	return failure
}

func (r *Runtime) addDetail(failure *report.Error, title, text string) {
	if text != "" && r.options.Engine.Verbose {
		failure.Details = append(failure.Details, report.Detail{Title: title, Text: text})
	}
}
