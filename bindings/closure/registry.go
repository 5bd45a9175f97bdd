// Package closure lets a script's function travel: it writes the function, and all that it can reach, as a program
// for another JavaScript runtime. goja does not expose closures, so scripts are transformed to record them.
package closure

import (
	"github.com/dop251/goja"
	"github.com/dop251/goja/file"

	"pfrun/dataframe"
)

// Names in generated code, which no script would choose.
const (
	registerName = "__pfrun_closure"
	valueName    = "__pfrun_value"
	parentName   = "__pfrun_parent"
)

// Host is what a registry needs to know about its runtime.
type Host struct {
	// Locate maps a place in a bundle to the script. It reports false for what is not the user's own code.
	Locate func(file.Position) (dataframe.Position, bool)
	// Shim returns the source that builds a global which JavaScript itself lacks, or else "".
	Shim func(name string) string
}

// Registry knows the functions of one runtime. It does nothing until a program is transformed.
type Registry struct {
	vm      *goja.Runtime
	host    Host
	units   []*unit
	globals map[string]*variable
	// records is a WeakMap from an object to its *record.
	records             *goja.Object
	setRecord, recordOf goja.Callable
	describe, ownKeys   goja.Callable
	builtIns            map[goja.Value]origin
	// patchable lists the standard classes, namespaces and prototypes.
	patchable []*goja.Object
}

// record is how an object was made: from a unit, by bind(), or as a part of a class.
type record struct {
	unit      *unit
	accessors goja.Value
	// bound has the target, this, and the arguments.
	bound  []goja.Value
	origin origin
}

// origin is where an object can be found again: in a property of its holder, as its prototype, or without one as a global.
type origin struct {
	holder *goja.Object
	key    goja.Value
	// slot is a property descriptor's field, or "prototype".
	slot string
}

// NewRegistry returns an empty registry.
func NewRegistry(vm *goja.Runtime, host Host) *Registry { return &Registry{vm: vm, host: host} }

// builtIn follows a path from the global object.
func (r *Registry) builtIn(path ...string) *goja.Object {
	object := r.vm.GlobalObject()
	for _, name := range path {
		object = object.Get(name).ToObject(r.vm)
	}
	return object
}

func (r *Registry) callable(path ...string) goja.Callable {
	f, _ := goja.AssertFunction(r.builtIn(path...))
	return f
}

// must passes on what a call into JavaScript threw.
func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func (r *Registry) install() {
	if r.records != nil {
		return
	}
	r.globals, r.records = map[string]*variable{}, must(r.vm.New(r.builtIn("WeakMap")))
	r.setRecord, r.recordOf = r.callable("WeakMap", "prototype", "set"), r.callable("WeakMap", "prototype", "get")
	r.describe, r.ownKeys = r.callable("Reflect", "getOwnPropertyDescriptor"), r.callable("Reflect", "ownKeys")
	define := func(object *goja.Object, name string, f func(goja.FunctionCall) goja.Value) {
		must(0, object.DefineDataProperty(name, r.vm.ToValue(f), goja.FLAG_TRUE, goja.FLAG_TRUE, goja.FLAG_FALSE))
	}
	define(r.vm.GlobalObject(), registerName, r.register)
	bind := r.callable("Function", "prototype", "bind")
	define(r.builtIn("Function", "prototype"), "bind", func(call goja.FunctionCall) goja.Value {
		bound := must(bind(call.This, call.Arguments...))
		r.remember(bound, &record{bound: append([]goja.Value{call.This}, call.Arguments...)})
		return bound
	})
}

func (r *Registry) register(call goja.FunctionCall) goja.Value {
	object, u := call.Argument(0).(*goja.Object), r.units[call.Argument(1).ToInteger()]
	function := goja.Value(object)
	if u.accessor[1] != "" {
		function = r.property(object, r.vm.ToValue(u.accessor[0])).Get(u.accessor[1])
	}
	r.remember(function, &record{unit: u, accessors: call.Argument(2)})
	if u.isClass {
		prototype := object.Get("prototype").(*goja.Object)
		r.remember(prototype, &record{origin: origin{object, r.vm.ToValue("prototype"), "value"}})
		r.rememberMethods(object)
		r.rememberMethods(prototype)
	}
	return object
}

func (r *Registry) rememberMethods(holder *goja.Object) {
	r.eachHidden(holder, func(method *goja.Object, at origin) {
		if isFunction(method) && r.find(method) == nil {
			r.remember(method, &record{origin: at})
		}
	})
}

func (r *Registry) remember(object goja.Value, how *record) {
	if _, ok := object.(*goja.Object); ok {
		must(r.setRecord(r.records, object, r.vm.ToValue(how)))
	}
}

func (r *Registry) find(object goja.Value) *record {
	how, _ := must(r.recordOf(r.records, object)).Export().(*record)
	return how
}

func isFunction(v goja.Value) bool {
	_, ok := goja.AssertFunction(v)
	return ok
}

// property returns a descriptor, which runs no getter.
func (r *Registry) property(object *goja.Object, key goja.Value) *goja.Object {
	return must(r.describe(nil, object, key)).(*goja.Object)
}

func (r *Registry) keys(object *goja.Object) []goja.Value { return items(must(r.ownKeys(nil, object))) }

func items(array goja.Value) []goja.Value {
	object := array.(*goja.Object)
	values := make([]goja.Value, object.Get("length").ToInteger())
	for i := range values {
		values[i] = object.GetIdx(int64(i))
	}
	return values
}

// eachHidden visits the objects in the properties that are not enumerable, as those of classes and built-ins are.
func (r *Registry) eachHidden(holder *goja.Object, visit func(*goja.Object, origin)) {
	for _, key := range r.keys(holder) {
		descriptor := r.property(holder, key)
		for _, slot := range []string{"value", "get", "set"} {
			if object, ok := descriptor.Get(slot).(*goja.Object); ok && !descriptor.Get("enumerable").ToBoolean() {
				visit(object, origin{holder, key, slot})
			}
		}
	}
}
