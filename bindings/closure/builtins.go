package closure

import (
	"strings"

	"github.com/dop251/goja"
)

// The globals that both engines have.
const (
	standardGlobals = "Object Function Array Number Boolean String Symbol BigInt Date RegExp Promise Proxy Reflect JSON Math " +
		"Map Set WeakMap WeakSet WeakRef Iterator Error AggregateError EvalError RangeError ReferenceError SyntaxError TypeError URIError " +
		"ArrayBuffer DataView " + typedArrays + " parseInt parseFloat isNaN isFinite " +
		"decodeURI decodeURIComponent encodeURI encodeURIComponent escape unescape " +
		"TextEncoder TextDecoder atob btoa structuredClone"
	typedArrays = "Int8Array Uint8Array Uint8ClampedArray Int16Array Uint16Array Int32Array Uint32Array " +
		"Float16Array Float32Array Float64Array BigInt64Array BigUint64Array"
)

// builtInOrigin finds an object or a symbol that every runtime has its own copy of.
func (r *Registry) builtInOrigin(v goja.Value) (origin, bool) {
	if r.builtIns == nil {
		r.indexBuiltIns()
	}
	at, ok := r.builtIns[v]
	return at, ok
}

// indexBuiltIns goes breadth first, so that each built-in gets its shortest path, which is the same in all runtimes.
func (r *Registry) indexBuiltIns() {
	r.builtIns = map[goja.Value]origin{r.vm.GlobalObject(): {key: r.vm.ToValue("globalThis")}}
	var queue []*goja.Object
	add := func(object *goja.Object, at origin) {
		if _, known := r.builtIns[object]; !known && object != nil && r.find(object) == nil {
			r.builtIns[object], queue = at, append(queue, object)
			if at.holder == nil || !isFunction(object) {
				r.patchable = append(r.patchable, object)
			}
		}
	}
	for name := range strings.FieldsSeq(standardGlobals) {
		object, _ := r.vm.Get(name).(*goja.Object)
		// At the prompt, a variable can take a built-in's name.
		if object != nil && (isFunction(object) || object.GetSymbol(goja.SymToStringTag) != nil) {
			add(object, origin{key: r.vm.ToValue(name)})
		}
	}
	for i := 0; i < len(queue); i++ { //nolint:intrange // the queue grows
		r.eachHidden(queue[i], add)
	}
	for i := 0; i < len(queue); i++ { //nolint:intrange // the queue grows
		add(queue[i].Prototype(), origin{holder: queue[i], slot: "prototype"})
		r.eachHidden(queue[i], add)
	}
	symbols := r.builtIn("Symbol")
	for _, name := range symbols.GetOwnPropertyNames() {
		if symbol, ok := symbols.Get(name).(*goja.Symbol); ok {
			r.builtIns[symbol] = origin{symbols, r.vm.ToValue(name), "value"}
		}
	}
	r.indexHostObject("console", "log", "info", "debug", "warn", "error")
	r.indexHostObject("pf", "Decimal")
}

// indexHostObject adds a global of which a travelling function has only some members.
func (r *Registry) indexHostObject(name string, members ...string) {
	holder, ok := r.vm.Get(name).(*goja.Object)
	if !ok {
		return
	}
	r.builtIns[holder] = origin{key: r.vm.ToValue(name)}
	for _, member := range members {
		if object, ok := holder.Get(member).(*goja.Object); ok {
			r.builtIns[object] = origin{holder, r.vm.ToValue(member), "value"}
			r.eachHidden(object, func(part *goja.Object, at origin) { r.builtIns[part] = at })
		}
	}
}

// hostGlobal says what to do without a global that only the script has. It is empty for any other name.
func hostGlobal(name string) string {
	switch name {
	case "process":
		return "read what you need into a constant outside the function, as in const key = process.env.KEY"
	case "globalThis", "global", "self", "__pfrun":
		return "read what you need into a constant outside the function"
	case "setTimeout", "setInterval", "setImmediate", "clearTimeout", "clearInterval", "clearImmediate", "queueMicrotask":
		return "a function there cannot wait"
	case "crypto":
		return "use Math.random(), or pf.uuid() for the column"
	case "performance":
		return "use Date.now()"
	case "require", "eval":
		return "import what you need at the top of the script"
	}
	return ""
}
