package bindings

import (
	"context"
	"slices"

	"github.com/dop251/goja"

	"pfrun/dataframe"
)

// signature says how a function's arguments are named, after Python's rules.
type signature struct {
	// params are positional. The first few are required; the others may also be named in the options object.
	params   []string
	required int
	// keywords can only be named in the options object.
	keywords []string
	// takesObject is a parameter for which a last plain object is the value itself, unless it has only option keys.
	takesObject string
	// variadic functions take any further arguments, as call.rest.
	variadic bool
}

// positional is the signature of a function whose arguments are all required.
func positional(params ...string) signature { return signature{params: params, required: len(params)} }

func (s signature) optionKeys() []string { return slices.Concat(s.params[s.required:], s.keywords) }

// call is one call from a script. Its methods throw in the script on a wrong argument.
type call struct {
	*Module
	name string
	this goja.Value
	// named has the arguments that were given, and not undefined.
	named map[string]goja.Value
	rest  []goja.Value
}

// function makes a JavaScript function that checks its arguments against the signature.
func (m *Module) function(name string, sig signature, body func(*call) any) *goja.Object {
	f := m.vm.ToValue(func(raw goja.FunctionCall) goja.Value {
		c := &call{Module: m, name: name, this: raw.This}
		c.bind(sig, raw.Arguments)
		if result := body(c); result != nil {
			return m.vm.ToValue(result)
		}
		return goja.Undefined()
	}).(*goja.Object)
	m.define(f, "name", name, goja.FLAG_FALSE)
	return f
}

func (c *call) bind(sig signature, args []goja.Value) {
	for !sig.variadic && len(args) > 0 && goja.IsUndefined(args[len(args)-1]) {
		args = args[:len(args)-1]
	}
	c.named = map[string]goja.Value{}
	options := c.optionsIn(sig, args)
	if options != nil {
		args = args[:len(args)-1]
	}
	if len(args) > len(sig.params) {
		if !sig.variadic {
			c.throw(c.tooMany(sig, len(args)))
		}
		args, c.rest = args[:len(sig.params)], args[len(sig.params):]
	}
	for i, arg := range args {
		if !goja.IsUndefined(arg) {
			c.named[sig.params[i]] = arg
		}
	}
	if options != nil {
		c.bindOptions(sig, options)
	}
	for _, name := range sig.params[:sig.required] {
		if c.named[name] == nil {
			c.throw(dataframe.TypeErrorf("%s() is missing its argument %s", c.name, name))
		}
	}
}

// optionsIn returns the last argument, if that is the options object.
func (c *call) optionsIn(sig signature, args []goja.Value) *goja.Object {
	keys, last := sig.optionKeys(), len(args)-1
	if len(keys) == 0 || last < 0 {
		return nil
	}
	object := c.plainObject(args[last])
	switch {
	case object == nil || last >= len(sig.params):
		return object
	case sig.params[last] != sig.takesObject && last >= sig.required:
		return object
	case len(object.Keys()) == 0 || slices.ContainsFunc(object.Keys(), func(key string) bool { return !slices.Contains(keys, key) }):
		return nil
	case last < sig.required && sig.params[last] == sig.takesObject:
		return nil
	}
	return object
}

func (c *call) bindOptions(sig signature, options *goja.Object) {
	keys := sig.optionKeys()
	for _, key := range options.Keys() {
		switch value := options.Get(key); {
		case !slices.Contains(keys, key):
			c.throw(dataframe.TypeErrorf("%s() has no option %q; %s", c.name, key, dataframe.Suggest(key, keys)))
		case goja.IsUndefined(value):
		case c.named[key] != nil:
			c.throw(dataframe.TypeErrorf("%s() got %s twice", c.name, key))
		default:
			c.named[key] = value
		}
	}
}

func (c *call) tooMany(sig signature, given int) error {
	if len(sig.keywords) > 0 {
		return dataframe.TypeErrorf("%s() takes %d by position, not %d; give the rest in an object, such as { %s: .. }",
			c.name, len(sig.params), given, sig.keywords[0])
	}
	return dataframe.TypeErrorf("%s() takes %d arguments at most, not %d", c.name, len(sig.params), given)
}

// step names this call and its place in the script.
func (c *call) step() dataframe.Step {
	return dataframe.Step{Name: c.name, Position: c.host.Position()}
}

func (c *call) context() context.Context { return c.host.Context() }

// has reports whether an argument was given, and is not null.
func (c *call) has(name string) bool { return c.named[name] != nil && !goja.IsNull(c.named[name]) }

// wrongType throws for a value that is not what the parameter takes.
func (c *call) wrongType(param, expected string, v goja.Value) {
	c.throw(dataframe.TypeErrorf("%s(): %s must be %s, not %s", c.name, param, expected, describe(v)))
}

func (c *call) text(name string) string { return c.textOf(name, c.named[name]) }

func (c *call) textOf(param string, v goja.Value) string {
	if !goja.IsString(v) {
		c.wrongType(param, "a string", v)
	}
	return result(stringOf(v)).or(c)
}

func (c *call) integer(name string) int64 {
	n, ok := numberOf(c.named[name]).(int64)
	if !ok {
		c.wrongType(name, "an integer", c.named[name])
	}
	return n
}

// integerOr returns an optional integer.
func (c *call) integerOr(name string, otherwise int64) int64 {
	if !c.has(name) {
		return otherwise
	}
	return c.integer(name)
}

func (c *call) flagOf(param string, v goja.Value) bool {
	flag, ok := v.Export().(bool)
	if !ok {
		c.wrongType(param, "true or false", v)
	}
	return flag
}

// flags returns an optional boolean, or an array of them.
func (c *call) flags(name string) []bool {
	var flags []bool
	if c.has(name) {
		for _, v := range c.listOf(c.named[name]) {
			flags = append(flags, c.flagOf(name, v))
		}
	}
	return flags
}

// listOf returns an array's items, or else the value alone.
func (c *call) listOf(v goja.Value) []goja.Value {
	if items, ok := itemsOf(v); ok {
		return items
	}
	return []goja.Value{v}
}

// value converts an argument to a Go value.
func (c *call) value(v goja.Value) dataframe.Value { return result(c.fromJS(v)).or(c) }

// instance returns the Go value of an argument that must be of a class.
func instance[T any](c *call, param, expected string, v goja.Value) T {
	value, ok := unwrap[T](v)
	if !ok {
		c.wrongType(param, expected, v)
	}
	return value
}

// receiver returns the Go value of the object whose method is called.
func receiver[T any](c *call) T {
	value, ok := unwrap[T](c.this)
	if !ok {
		c.throw(dataframe.TypeErrorf("%s is a method: call it, as in .%s()", c.name, c.name))
	}
	return value
}

// describe names a value's kind without quoting what might be a secret.
func describe(v goja.Value) string {
	object, isObject := v.(*goja.Object)
	switch {
	case v == nil:
		return "undefined"
	case goja.IsString(v):
		return "a string"
	case !isObject:
		return v.String()
	}
	if _, ok := goja.AssertFunction(v); ok {
		return "a function"
	}
	if prototype := object.Prototype(); prototype != nil {
		if constructor, ok := prototype.Get("constructor").(*goja.Object); ok && constructor.Get("name") != nil {
			name := constructor.Get("name").String()
			if name != "" && slices.Contains([]byte("AEIO"), name[0]) {
				return "an " + name
			}
			return "a " + name
		}
	}
	return "an Object"
}
