package bindings

import (
	"errors"

	"github.com/dop251/goja"

	"pfrun/dataframe"
	"pfrun/engine/backend"
)

func (m *Module) bindErrors() {
	m.errorClasses = map[string]*goja.Object{
		"Error":                     m.vm.Get("Error").(*goja.Object),
		string(dataframe.TypeError): m.vm.Get("TypeError").(*goja.Object),
	}
	for _, name := range []string{string(dataframe.ValueError), "FlinkError", "EngineError"} {
		m.errorClasses[name] = m.errorClass(name)
		m.pf.value(name, m.errorClasses[name])
	}
}

// errorClass makes a subclass of Error.
func (m *Module) errorClass(name string) *goja.Object {
	base := m.errorClasses["Error"]
	prototype := m.vm.CreateObject(base.Get("prototype").(*goja.Object))
	m.define(prototype, "name", name, goja.FLAG_FALSE)
	construct, _ := goja.AssertConstructor(base)
	var constructor *goja.Object
	constructor = m.vm.ToValue(func(call goja.ConstructorCall) *goja.Object {
		target := call.NewTarget
		if target == nil {
			target = constructor
		}
		thrown, err := construct(target, call.Arguments...)
		if err != nil {
			panic(err)
		}
		return thrown
	}).(*goja.Object)
	m.link(constructor, name, prototype)
	return constructor
}

// throw raises an error, if there is one, in the script.
func (m *Module) throw(err error) {
	if err != nil {
		panic(m.exception(err))
	}
}

// exception returns what goja must panic with for the script to see the error.
func (m *Module) exception(err error) any {
	if thrown, ok := errors.AsType[*goja.Exception](err); ok {
		return thrown
	}
	if interrupt, ok := errors.AsType[*goja.InterruptedError](err); ok {
		return interrupt
	}
	if overflow, ok := errors.AsType[*goja.StackOverflowError](err); ok {
		return overflow
	}
	m.env.NoteLeftovers(m.host.Context(), err)
	class, at := "Error", dataframe.Position{}
	failure, failed := errors.AsType[*backend.Error](err)
	if mistake, ok := errors.AsType[*dataframe.Error](err); ok {
		class, at = string(mistake.Kind), mistake.Position
	} else if failed {
		if class = failure.Class; failure.Step != nil {
			at = failure.Step.Position
		}
	}
	thrown, newErr := m.vm.New(m.errorClasses[class], m.vm.ToValue(m.Mask(err.Error())))
	if newErr != nil {
		return newErr
	}
	if failed {
		m.define(thrown, "sql", m.Mask(failure.SQL), goja.FLAG_FALSE)
		m.define(thrown, "trace", m.Mask(failure.Trace), goja.FLAG_FALSE)
	}
	if at.Line > 0 {
		m.define(thrown, "step", map[string]any{"file": at.File, "line": at.Line, "column": at.Column}, goja.FLAG_FALSE)
	}
	return thrown
}

// outcome is a Go call's two results, so that a binding can write result(f()).or(c).
type outcome[T any] struct {
	value T
	err   error
}

func result[T any](value T, err error) outcome[T] { return outcome[T]{value, err} }

// or returns the value, or throws the error.
func (o outcome[T]) or(c *call) T {
	c.throw(o.err)
	return o.value
}
