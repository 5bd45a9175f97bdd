package bindings

import (
	_ "embed"
	"encoding/json"
	"time"

	"github.com/dop251/goja"

	"pfrun/bindings/closure"
	"pfrun/dataframe"
)

//go:embed adapter.js
var adapterSource string

// maxRowsPerCall ends a generator that would otherwise fill the memory.
const maxRowsPerCall = 1_000_000

// capturer returns what takes a snapshot of a declaration, for one of its uses.
func (m *Module) capturer(d *declaration) func(*dataframe.ScriptFunction) (*dataframe.ScriptProgram, error) {
	return func(f *dataframe.ScriptFunction) (*dataframe.ScriptProgram, error) {
		settings := map[string]any{
			"shape": d.shape, "fields": d.Result.Fields.Names(), "bare": d.bare, "padded": f.Padded, "numbered": f.Numbered, "maxRows": maxRowsPerCall,
		}
		if d.Kind == dataframe.GroupScript {
			settings["arity"] = d.body.(*goja.Object).Get("length").ToInteger()
		}
		text, err := json.Marshal(settings)
		if err != nil {
			return nil, err
		}
		program, err := m.host.Closures.Capture(d.body, adapterSource, string(text), closure.Options{
			Label: f.String(), At: f.Step.Position, KeepsState: !f.Deterministic, Special: m.special,
		})
		if err != nil {
			return nil, err
		}
		program.Function = f
		program.Start = func(zone *time.Location) dataframe.ScriptRunner { return newPool(program, d, zone, m.host.NewRealm) }
		return program, nil
	}
}

// special describes the objects of pf's that can travel. Inside a function, a declared one is its body.
func (m *Module) special(object *goja.Object) (kind string, args []goja.Value) {
	switch d := m.declared(object); {
	case d != nil:
		return "same", []goja.Value{d.body}
	case object.Prototype() == m.decimalPrototype:
		return "Decimal", []goja.Value{m.vm.ToValue(m.digitsOf(object))}
	case object.Prototype() == m.precisePrototype:
		return "preciseDate", []goja.Value{m.invoke(object, "getTime"), object.GetSymbol(m.nanos)}
	}
	return "", nil
}
