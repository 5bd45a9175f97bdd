// Package globals adds what scripts expect of a modern runtime and goja lacks. Each part is built on first use.
package globals

import (
	"crypto/rand"
	"embed"
	"time"
	"unicode/utf8"

	"github.com/dop251/goja"
	"golang.org/x/text/encoding/unicode"
)

//go:embed shims/*.js
var shims embed.FS

// Install adds the globals to vm.
func Install(vm *goja.Runtime) {
	global := vm.GlobalObject()
	Define(global, "global", global)
	Define(global, "self", global)
	for _, name := range []string{"queueMicrotask", "structuredClone", "TextEncoder", "TextDecoder", "atob", "btoa", "crypto"} {
		DefineShim(vm, global, name)
	}
	DefineShim(vm, builtIn(vm, "Array"), "fromAsync")
	installLocales(vm)

	start := time.Now()
	performance := vm.NewObject()
	Define(performance, "now", vm.ToValue(func() float64 { return float64(time.Since(start)) / float64(time.Millisecond) }))
	Define(performance, "timeOrigin", vm.ToValue(start.UnixMilli()))
	Define(global, "performance", performance)

	// Packages call this unchecked; an Error has its stack already.
	Define(builtIn(vm, "Error"), "captureStackTrace", vm.ToValue(func() {}))
	// esbuild compiles `using` to these registered symbols.
	symbol := builtIn(vm, "Symbol")
	for _, name := range []string{"dispose", "asyncDispose"} {
		Define(symbol, name, SymbolFor(vm, "Symbol."+name))
	}
}

// Define adds a property in the way of built-in ones: writable, and left out of listings.
func Define(object *goja.Object, name string, value goja.Value) {
	_ = object.DefineDataProperty(name, value, goja.FLAG_TRUE, goja.FLAG_TRUE, goja.FLAG_FALSE)
}

// SymbolFor is JavaScript's Symbol.for.
func SymbolFor(vm *goja.Runtime, key string) *goja.Symbol {
	lookUp, _ := goja.AssertFunction(builtIn(vm, "Symbol").Get("for"))
	return Must(lookUp(goja.Undefined(), vm.ToValue(key))).(*goja.Symbol)
}

// Must rethrows the error of a call into JavaScript.
func Must(value goja.Value, err error) goja.Value {
	if err != nil {
		panic(err)
	}
	return value
}

// DefineShim adds the property that the file of that name in shims/ builds, on first use.
// The file is an expression: a function from the Go helpers to the property's value.
func DefineShim(vm *goja.Runtime, object *goja.Object, name string) {
	defineLazy(vm, object, name, func() goja.Value {
		code, err := shims.ReadFile("shims/" + name + ".js")
		if err != nil {
			panic(vm.NewGoError(err))
		}
		build, _ := goja.AssertFunction(Must(vm.RunScript(name, string(code))))
		return Must(build(goja.Undefined(), vm.ToValue(helpers(vm))))
	})
}

// ShimSource returns the text of the shim for a global, or "" if there is none.
func ShimSource(name string) string {
	code, _ := shims.ReadFile("shims/" + name + ".js")
	return string(code)
}

func helpers(vm *goja.Runtime) map[string]any {
	return map[string]any{
		"encode": func(text string) goja.ArrayBuffer { return vm.NewArrayBuffer([]byte(text)) },
		"decode": decode,
		"random": func(bytes []byte) { _, _ = rand.Read(bytes) },
	}
}

// decode reads UTF-8, with U+FFFD for what is not, and reports whether all was valid.
func decode(bytes []byte) (string, bool) {
	text, _ := unicode.UTF8.NewDecoder().Bytes(bytes)
	return string(text), utf8.Valid(bytes)
}

func defineLazy(vm *goja.Runtime, object *goja.Object, name string, build func() goja.Value) {
	settle := func(value goja.Value) goja.Value {
		Define(object, name, value)
		return value
	}
	get := func(goja.FunctionCall) goja.Value { return settle(build()) }
	set := func(call goja.FunctionCall) goja.Value { return settle(call.Argument(0)) }
	_ = object.DefineAccessorProperty(name, vm.ToValue(get), vm.ToValue(set), goja.FLAG_TRUE, goja.FLAG_FALSE)
}

func builtIn(vm *goja.Runtime, name string) *goja.Object {
	return vm.Get(name).ToObject(vm)
}
