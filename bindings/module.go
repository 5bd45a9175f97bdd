// Package bindings is the pf module. It converts JavaScript values to and from Go; what they mean is decided elsewhere.
package bindings

import (
	"context"
	"io"

	"github.com/dop251/goja"

	"pfrun/bindings/closure"
	"pfrun/dataframe"
	"pfrun/engine"
)

// Host is what the module needs from the runtime that it lives in.
type Host struct {
	// Context is that of the code now running.
	Context func() context.Context
	// Position is the line of the user's source that is now running.
	Position func() dataframe.Position
	Stdout   io.Writer
	// Width is the terminal's number of columns, or 0 if there is none.
	Width func() int
	// Closures knows the script's functions, and NewRealm makes a runtime in which a copy of one can run.
	Closures *closure.Registry
	NewRealm func() *goja.Runtime
}

// Module is pf in one JavaScript runtime.
type Module struct {
	vm   *goja.Runtime
	host Host
	env  *engine.Environment
	*converter

	pf      *class
	classes []*class
	// The classes of objects that hold a Go value.
	dataType, expr, frame, iterator *class
	tableCall                       *class
	declarations                    map[*goja.Object]*declaration
	errorClasses                    map[string]*goja.Object
}

// New builds the module.
func New(vm *goja.Runtime, host Host, options engine.Options) (*Module, error) {
	env, err := engine.New(options)
	if err != nil {
		return nil, err
	}
	m := &Module{vm: vm, host: host, env: env, converter: newConverter(vm)}
	m.pf = m.namespace("pf")
	m.dataType, m.expr, m.frame = m.class("DataType"), m.class("Expression"), m.class("DataFrame")
	m.bindErrors()
	m.bindDecimal()
	m.bindTypes()
	m.bindExpressions()
	m.bindFrames()
	m.bindVerbs()
	m.bindActions()
	m.bindColumnActions()
	m.bindPlot()
	m.bindIO()
	m.bindScriptFunctions()
	return m, nil
}

// Exports is the pf object.
func (m *Module) Exports() *goja.Object { return m.pf.object }

// Finish waits for what a script that ended well has left running.
func (m *Module) Finish(ctx context.Context) error {
	err := m.env.Finish(ctx)
	if err == nil || ctx.Err() != nil {
		return err
	}
	// As an exception, it is masked and shown with its line.
	return m.vm.Try(func() { m.throw(err) })
}

// Close ends whatever still runs.
func (m *Module) Close() error { return m.env.Close() }

// Mask hides the secrets that the script has used.
func (m *Module) Mask(text string) string { return m.env.Mask(text) }
