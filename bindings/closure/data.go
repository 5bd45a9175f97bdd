package closure

import (
	"encoding/hex"
	"fmt"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"github.com/dop251/goja"
)

const copyFix = "copy the plain values that the function needs into constants"

// hole stands for an index that an array lacks.
const hole = "{}"

// Flags of a property, as rebuild.js reads them.
const (
	writable = 1 << iota
	enumerable
	configurable
)

func isMap(object *goja.Object) bool { return object.ExportType() == reflect.TypeFor[[][2]any]() }

func isSet(object *goja.Object) bool {
	return object.ExportType() == reflect.TypeFor[[]any]() && object.ClassName() != "Array"
}

// data encodes an object that is not a function of the script's.
func (s *snapshot) data(object *goja.Object, path *trail) string {
	kind, args := s.shell(object, path)
	switch {
	case isFunction(object):
		return s.cannot(path, "is a function that only the script's runtime has", "call it outside, and use its result")
	case kind == "":
		return s.cannot(path, "is "+s.describeKind(object), copyFix)
	case s.hasPrivateState(object):
		return s.cannot(path, "has #private members, which cannot be read", "create it inside the function")
	}
	reference := s.add(object, kind, args...)
	s.inherit(object, path)
	n := s.nodes[s.numbers[object]]
	switch kind {
	case "Array", "Map", "Set":
		s.later(func() { s.copyEntries(n, object, path.to("[..]")) })
	case "WeakMap", "WeakSet":
		s.followWeakly(n, object, path.to("[..]"))
	case "bytes", "view", "boxed":
		return reference
	}
	s.copyProperties(object, path)
	return reference
}

// has asks a built-in's own method whether the object is of its class.
func (s *snapshot) has(class string, object *goja.Object, key goja.Value) (found, isInstance bool) {
	result, err := s.callable(class, "prototype", "has")(object, key)
	return err == nil && result.ToBoolean(), err == nil
}

// shell says how to make an object, less its contents. The kind is empty if it has state that cannot be read.
func (s *snapshot) shell(object *goja.Object, path *trail) (kind string, args []string) {
	switch class := object.ClassName(); {
	case object.ExportType() == reflect.TypeFor[goja.ArrayBuffer]():
		return "bytes", []string{quote(hex.EncodeToString(object.Export().(goja.ArrayBuffer).Bytes()))}
	case isMap(object):
		return "Map", nil
	case class == "Array" || class == "Error":
		return class, nil
	case class == "Date":
		return class, []string{s.encode(must(s.callable("Date", "prototype", "getTime")(object)), path)}
	case class == "RegExp":
		return class, []string{s.encode(object.Get("source"), &trail{}), quote(object.Get("flags").String())}
	case class == "Number" || class == "String" || class == "Boolean":
		return "boxed", []string{s.encode(must(s.callable(class, "prototype", "valueOf")(object)), path)}
	}
	switch base := s.builtInBase(object); {
	case base == "Object" || strings.HasSuffix(base, "Error") || s.host.Shim(base) != "":
		if object.ExportType() == reflect.TypeFor[map[string]any]() && !s.isHostObject(object) {
			return "Object", nil
		}
	case base == "Set" || base == "WeakMap" || base == "WeakSet":
		if _, isInstance := s.has(base, object, object); isInstance {
			return base, nil
		}
	case base == "DataView" || slices.Contains(strings.Fields(typedArrays), base):
		parts := []goja.Value{s.vm.ToValue(base), object.Get("buffer"), object.Get("byteOffset"), object.Get("byteLength")}
		return "view", s.encodeAll(parts, &trail{})
	case base == "Array" || base == "Function" || base == "Map":
		return "Object", nil // it only inherits
	}
	return "", nil
}

func (s *snapshot) isHostObject(object *goja.Object) bool {
	return goja.Value(object) == s.vm.Get("process")
}

// builtInBase names the nearest built-in class that an object inherits from. It is empty for one without a global name.
func (s *snapshot) builtInBase(object *goja.Object) string {
	for prototype := object.Prototype(); prototype != nil; prototype = prototype.Prototype() {
		if at, ok := s.builtInOrigin(prototype); ok {
			if class, _ := s.builtInOrigin(at.holder); class.holder == nil && class.key != nil && at.key != nil {
				return class.key.String()
			}
			return ""
		}
	}
	return "Object"
}

func (s *snapshot) describeKind(object *goja.Object) string {
	if prototype := object.Prototype(); prototype != nil {
		if class, ok := prototype.Get("constructor").(*goja.Object); ok && class.Get("name") != nil && class.Get("name").String() != "" {
			return "an object of the class " + class.Get("name").String() + ", which lives in the script"
		}
	}
	return "an object that lives in the script"
}

func (s *snapshot) hasPrivateState(object *goja.Object) bool {
	for prototype := object.Prototype(); prototype != nil; prototype = prototype.Prototype() {
		if how := s.find(prototype); how != nil && how.origin.holder != nil {
			if class := s.find(how.origin.holder); class != nil && class.unit != nil && class.unit.hasPrivateState {
				return true
			}
		}
	}
	return false
}

// inherit copies an object's prototype. A function has that of its own kind, unless the script gave it another function.
func (s *snapshot) inherit(object *goja.Object, path *trail) {
	n, prototype := s.nodes[s.numbers[object]], object.Prototype()
	at, isBuiltIn := s.builtInOrigin(prototype)
	switch {
	case prototype == nil:
		n.prototype = "null"
	case isFunction(object) && s.find(prototype) == nil:
	case isBuiltIn && at.holder != nil && goja.Value(at.holder) == s.vm.Get(n.kind):
	default:
		s.later(func() { n.prototype = s.encode(prototype, path) })
	}
}

func (s *snapshot) copyEntries(n *node, object *goja.Object, path *trail) {
	if n.kind == "Array" {
		if object.Get("length").ToInteger() > maxSize {
			s.refuse(path.parent, "is too long", "make it a frame, and join() that")
		}
		for _, item := range items(object) {
			if item == nil {
				n.entries = append(n.entries, hole)
			} else {
				n.entries = append(n.entries, s.encode(item, path))
			}
		}
		return
	}
	must(s.callable(n.kind, "prototype", "forEach")(object, s.vm.ToValue(func(call goja.FunctionCall) goja.Value {
		n.entries = append(n.entries, s.encode(call.Argument(1), path))
		if n.kind == "Map" {
			n.entries = append(n.entries, s.encode(call.Argument(0), path))
		}
		return nil
	})))
}

// followWeakly copies the entries whose keys travel. No other entry could be looked up.
func (s *snapshot) followWeakly(n *node, object *goja.Object, path *trail) {
	next := 0
	s.revisits = append(s.revisits, func() {
		for ; next < len(s.objects); next++ {
			key := s.objects[next]
			if found, _ := s.has(n.kind, object, key); !found {
				continue
			}
			n.entries = append(n.entries, s.encode(key, path))
			if n.kind == "WeakMap" {
				s.later(func() {}) // the value may lead to further keys
				n.entries = append(n.entries, s.encode(must(s.callable(n.kind, "prototype", "get")(object, key)), path))
			}
		}
	})
	s.later(func() {})
}

func (s *snapshot) copyProperties(object *goja.Object, path *trail) {
	n := s.nodes[s.numbers[object]]
	s.later(func() {
		for _, key := range s.keys(object) {
			if !isInherent(n.kind, object, key) {
				s.copyProperty(n, object, key, path.to("."+key.String()))
			}
		}
	})
}

// isInherent spots the properties that making the object gives it, or that would differ between runs.
func isInherent(kind string, object *goja.Object, key goja.Value) bool {
	if !goja.IsString(key) {
		return false
	}
	switch name := key.String(); {
	case kind == "Array":
		_, err := strconv.ParseUint(name, 10, 32)
		return err == nil || name == "length"
	case kind == "Error":
		return name == "stack"
	case isFunction(object):
		isGenerator := object.GetSymbol(goja.SymToStringTag) != nil
		return name == "arguments" || name == "caller" || name == "prototype" && isGenerator
	}
	return false
}

func (s *snapshot) copyProperty(n *node, object *goja.Object, key goja.Value, path *trail) {
	descriptor, flags := s.property(object, key), 0
	for flag, name := range []string{"writable", "enumerable", "configurable"} {
		if set := descriptor.Get(name); set != nil && set.ToBoolean() {
			flags |= 1 << flag
		}
	}
	if flags&enumerable == 0 && key.String() == "name" {
		path = &trail{parent: path.parent, step: path.step, at: path.at} // a function's name is no secret
	}
	parts := []string{s.encode(key, &trail{})}
	if value := descriptor.Get("value"); value == nil {
		parts = append(parts, s.encode(descriptor.Get("get"), path), fmt.Sprint(flags), s.encode(descriptor.Get("set"), path))
	} else if parts = append(parts, s.encode(value, path)); flags != writable|enumerable|configurable {
		parts = append(parts, fmt.Sprint(flags))
	}
	n.properties = append(n.properties, list(parts))
}

func list(items []string) string { return "[" + strings.Join(items, ",") + "]" }
