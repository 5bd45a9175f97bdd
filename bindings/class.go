package bindings

import (
	"reflect"
	"slices"
	"strings"

	"github.com/dop251/goja"

	"pfrun/dataframe"
)

// Member describes one name that pf exposes, for completion and for checking the typings.
type Member struct {
	// Owner is "pf", or a class or object of it.
	Owner, Name string
	// Options are the keys that a last plain object may have.
	Options []string
}

// Members lists everything that the module exposes.
func (m *Module) Members() []Member {
	var members []Member
	for _, c := range m.classes {
		members = append(members, c.members...)
	}
	return members
}

// class is a prototype, or an object such as pf itself, with a record of its members.
type class struct {
	m       *Module
	name    string
	object  *goja.Object
	members []Member
}

// namespace makes an object that holds functions.
func (m *Module) namespace(name string) *class {
	c := &class{m: m, name: name, object: m.vm.NewObject()}
	m.classes = append(m.classes, c)
	return c
}

// class makes the prototype of objects that only pf creates.
func (m *Module) class(name string) *class {
	c := m.namespace(name)
	constructor := m.vm.ToValue(func(goja.ConstructorCall) *goja.Object {
		panic(m.exception(dataframe.TypeErrorf("a %s is not made with new", name)))
	}).(*goja.Object)
	m.link(constructor, name, c.object)
	return c
}

// link makes a function the named constructor of a prototype.
func (c *converter) link(constructor *goja.Object, name string, prototype *goja.Object) {
	c.define(constructor, "name", name, goja.FLAG_FALSE)
	mustDefine(constructor.Set("prototype", prototype))
	c.define(prototype, "constructor", constructor, goja.FLAG_FALSE)
}

func (c *converter) define(object *goja.Object, name string, value any, enumerable goja.Flag) {
	mustDefine(object.DefineDataProperty(name, c.runtime.ToValue(value), goja.FLAG_TRUE, goja.FLAG_TRUE, enumerable))
}

// mustDefine is for properties of objects that pf has just made, which cannot refuse them.
func mustDefine(err error) {
	if err != nil {
		panic(err)
	}
}

func (c *class) constructor() *goja.Object { return c.object.Get("constructor").(*goja.Object) }

// value adds a constant member.
func (c *class) value(name string, value any, options ...string) {
	c.m.define(c.object, name, value, goja.FLAG_TRUE)
	c.members = append(c.members, Member{Owner: c.name, Name: name, Options: options})
}

// method adds a function under one or more names. Its result goes through ToValue, and nil is undefined.
func (c *class) method(sig signature, body func(*call) any, names ...string) {
	for _, name := range names {
		c.value(name, c.m.function(name, sig, body), sig.optionKeys()...)
	}
}

// getter adds a property that is computed at each use.
func (c *class) getter(name string, body func(*call) any) {
	mustDefine(c.object.DefineAccessorProperty(name, c.m.function(name, signature{}, body), nil, goja.FLAG_TRUE, goja.FLAG_FALSE))
	c.members = append(c.members, Member{Owner: c.name, Name: name})
}

// printsAs says how instances look in console.log and in strings.
func (c *class) printsAs(text func(*call) string) {
	describe := c.m.function("toString", signature{variadic: true}, func(call *call) any { return text(call) })
	c.m.define(c.object, "toString", describe, goja.FLAG_FALSE)
	mustDefine(c.object.SetSymbol(c.m.inspect, describe))
}

// wrap returns an instance that holds a Go value.
func (c *class) wrap(value any) *goja.Object { return c.wrapWith(value, nil) }

// wrapWith returns an instance that also has properties of its own.
func (c *class) wrapWith(value any, own properties) *goja.Object {
	object := c.m.vm.NewDynamicObject(&handle{class: c, value: value, own: own})
	mustDefine(object.SetPrototype(c.object))
	return object
}

// properties are an instance's own, read-only properties. The class's members hide them.
type properties interface {
	// get returns nil for an unknown name.
	get(name string) goja.Value
	names() []string
}

// handle is the Go side of an instance.
type handle struct {
	class *class
	value any
	own   properties
}

// unwrap returns the Go value of an instance, if it is a T.
func unwrap[T any](v goja.Value) (value T, ok bool) {
	if object, isObject := v.(*goja.Object); isObject && object.ExportType() == reflect.TypeFor[*handle]() {
		value, ok = object.Export().(*handle).value.(T)
	}
	return value, ok
}

// Get throws on an unknown name, as undefined would only fail later and less clearly.
func (h *handle) Get(name string) goja.Value {
	if slices.ContainsFunc(h.class.members, func(m Member) bool { return m.Name == name }) {
		return nil
	}
	if h.own != nil {
		if v := h.own.get(name); v != nil {
			return v
		}
	}
	if isProbe(name) || h.class.m.objectPrototype.Get(name) != nil {
		return nil
	}
	panic(h.class.m.exception(h.unknown(name)))
}

// isProbe spots names that the language and libraries look up on any object, to learn what it is.
func isProbe(name string) bool {
	return strings.HasPrefix(name, "_") || strings.HasPrefix(name, "$") ||
		slices.Contains([]string{"then", "toJSON", "inspect", "stack", "message", "return"}, name)
}

func (h *handle) unknown(name string) error {
	columns := h.Keys()
	if len(h.class.members) == 0 {
		return dataframe.ValueErrorf("unknown column %q; %s", name, dataframe.Suggest(name, columns))
	}
	if parts := strings.Split(name, ","); len(parts) > 1 && slices.Contains(columns, parts[0]) {
		return dataframe.TypeErrorf(`brackets take one column; for several, use select("%s")`, strings.Join(parts, `", "`))
	}
	if strings.HasPrefix(name, "col(") {
		return dataframe.TypeErrorf("brackets take a column's name; for a condition, use filter()")
	}
	what, known := "method", slices.Clone(columns)
	if len(columns) > 0 {
		what = "column or method"
	}
	for _, member := range h.class.members {
		known = append(known, member.Name)
	}
	if nearest, found := dataframe.Nearest(name, known); found {
		return dataframe.TypeErrorf("this %s has no %s %q; did you mean %q?", h.class.name, what, name, nearest)
	}
	return dataframe.TypeErrorf("this %s has no %s %q", h.class.name, what, name)
}

func (h *handle) Set(name string, _ goja.Value) bool {
	if h.own != nil {
		panic(h.class.m.exception(dataframe.TypeErrorf("a frame cannot be changed; use df = df.with_column(%q, ..)", name)))
	}
	return false
}

func (h *handle) Has(name string) bool { return h.own != nil && h.own.get(name) != nil }

func (h *handle) Delete(string) bool { return false }

func (h *handle) Keys() []string {
	if h.own == nil {
		return nil
	}
	return h.own.names()
}
