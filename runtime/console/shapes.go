package console

import (
	"cmp"
	"fmt"
	"math"
	"reflect"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/dop251/goja"

	"pfrun/runtime/globals"
	"pfrun/runtime/report"
)

// shape is how one kind of object prints, apart from its properties.
type shape struct {
	base        string // stands for the object, which then needs braces only for properties
	open, close string
	size        int
	items       func() []string
	indexed     bool     // its numeric keys are its items
	hidden      []string // properties to print although they are not enumerable
	object      *goja.Object
}

func (in *inspection) shapeOf(object *goja.Object) shape {
	name := className(object)
	form := shape{open: name + " {", close: "}", object: object}
	_, callable := goja.AssertFunction(object)
	switch kind := kindOf(object); {
	case callable:
		form.base = in.paint(report.Cyan, functionText(object))
	case in.isList(object):
		return in.listShape(object, name)
	case kind == "Map" || kind == "Set":
		form.size = int(object.Get("size").ToInteger())
		form.open = fmt.Sprintf("%s(%d) {", name, form.size)
		form.items = func() []string { return in.members(object, form.size, kind == "Map") }
	case kind == "WeakMap" || kind == "WeakSet":
		form.size, form.items = 1, func() []string { return []string{in.paint(report.Cyan, "<items unknown>")} }
	case kind == "Promise":
		form.size, form.items = 1, func() []string { return []string{in.promiseState(object.Export().(*goja.Promise))} }
	case kind == "Date":
		form.base = in.paint(report.Magenta, dateText(object))
	case kind == "RegExp":
		form.base = in.paint(report.Red, object.String())
	case kind == "Number" || kind == "Boolean" || kind == "String":
		form.base, form.indexed = "["+kind+": "+in.primitive(callMethod(object, "valueOf"))+"]", true
	case in.IsError(object):
		form.base, form.hidden = in.indented(errorText(object)), []string{"cause", "errors"}
	case name == "Object":
		form.open = "{"
	}
	return form
}

// kindOf names the built-in class whose internal state an object has.
func kindOf(object *goja.Object) string {
	switch object.ExportType() {
	case reflect.TypeFor[*goja.Promise]():
		return "Promise"
	case reflect.TypeFor[[][2]any]():
		return "Map"
	}
	tag := object.GetSymbol(goja.SymToStringTag)
	if tag != nil && goja.IsString(tag) {
		if name := tag.String(); name == "WeakMap" || name == "WeakSet" || name == "Set" && object.ExportType() == reflect.TypeFor[[]any]() {
			return name
		}
	}
	return object.ClassName()
}

// ConstructorName returns the name of the class of an object or prototype, or "".
func ConstructorName(object *goja.Object) string {
	if class, ok := object.Get("constructor").(*goja.Object); ok {
		return stringProperty(class, "name")
	}
	return ""
}

func className(object *goja.Object) string {
	if object.Prototype() == nil {
		return "[Object: null prototype]"
	}
	name := cmp.Or(ConstructorName(object.Prototype()), "Object")
	tag := object.GetSymbol(goja.SymToStringTag)
	if tag != nil && goja.IsString(tag) && tag.String() != name && !slices.Contains(object.Symbols(), goja.SymToStringTag) {
		return name + " [" + tag.String() + "]"
	}
	return name
}

func stringProperty(object *goja.Object, name string) string {
	if value := object.Get(name); value != nil && goja.IsString(value) {
		return value.String()
	}
	return ""
}

func callMethod(object *goja.Object, name string) goja.Value {
	method, ok := goja.AssertFunction(object.Get(name))
	if !ok {
		return goja.Undefined()
	}
	return globals.Must(method(object))
}

func functionText(function *goja.Object) string {
	name := stringProperty(function, "name")
	if strings.Contains(name, "/") {
		name = "" // goja names a Go function by its import path
	}
	if strings.HasPrefix(callMethod(function, "toString").String(), "class") {
		text := "[class " + cmp.Or(name, "(anonymous)")
		if parent := function.Prototype(); parent != nil && stringProperty(parent, "name") != "" {
			text += " extends " + stringProperty(parent, "name")
		}
		return text + "]"
	}
	kind := cmp.Or(ConstructorName(function), "Function")
	if name == "" {
		return "[" + kind + " (anonymous)]"
	}
	return "[" + kind + ": " + name + "]"
}

func dateText(date *goja.Object) string {
	if math.IsNaN(date.ToFloat()) {
		return "Invalid Date"
	}
	return callMethod(date, "toISOString").String()
}

// ErrorName is an error's name, or that of its class when the class did not set one.
func ErrorName(failure *goja.Object) string {
	name := stringProperty(failure, "name")
	if name == "" || name == "Error" {
		return cmp.Or(ConstructorName(failure), "Error")
	}
	return name
}

// errorText is the error with the script's part of its stack, without goja's instruction offsets.
func errorText(failure *goja.Object) string {
	text := ErrorName(failure)
	if message := stringProperty(failure, "message"); message != "" {
		text += ": " + report.Escape(message)
	}
	frames := regexp.MustCompile(`(?m)^\tat (.*/.*:\d+:\d+)\(\d+\)(\)?)$`).FindAllStringSubmatch(stringProperty(failure, "stack"), 10)
	if len(frames) == 0 {
		return "[" + text + "]"
	}
	lines := []string{text}
	for _, frame := range frames {
		lines = append(lines, "    at "+frame[1]+frame[2])
	}
	return strings.Join(lines, "\n")
}

func (in *inspection) promiseState(promise *goja.Promise) string {
	switch promise.State() {
	case goja.PromiseStatePending:
		return in.paint(report.Cyan, "<pending>")
	case goja.PromiseStateRejected:
		return in.paint(report.Cyan, "<rejected>") + " " + in.nested(promise.Result())
	default:
		return in.nested(promise.Result())
	}
}

func (p *Printer) isList(object *goja.Object) bool {
	return globals.Must(p.isArray(goja.Undefined(), object)).ToBoolean() ||
		globals.Must(p.isTypedArray(goja.Undefined(), object)).ToBoolean() && object.Get("length") != nil
}

func (in *inspection) listShape(list *goja.Object, name string) shape {
	form := shape{open: "[", close: "]", indexed: true, size: int(list.Get("length").ToInteger()), object: list}
	if name != "Array" {
		form.open = fmt.Sprintf("%s(%d) [", name, form.size)
	}
	form.items = func() []string { return in.elements(list, form.size) }
	return form
}

func (in *inspection) elements(list *goja.Object, length int) []string {
	var items []string
	index := 0
	for index < length && len(items) < maxItems {
		if element := list.GetIdx(int64(index)); element != nil {
			items, index = append(items, in.nested(element)), index+1
			continue
		}
		holes := nextIndex(list, index, length) - index
		items, index = append(items, in.paint(report.Dim, "<"+count(holes, "empty item")+">")), index+holes
	}
	return withRest(items, length-index)
}

// nextIndex finds the end of a run of holes.
func nextIndex(list *goja.Object, after, length int) int {
	for _, key := range list.Keys() {
		if index, err := strconv.Atoi(key); err == nil && index > after {
			return index
		}
	}
	return length
}

func (in *inspection) members(collection *goja.Object, size int, paired bool) []string {
	var items []string
	in.vm.ForOf(collection, func(member goja.Value) bool {
		if pair, ok := member.(*goja.Object); ok && paired {
			items = append(items, in.nested(pair.GetIdx(0))+" => "+in.nested(pair.GetIdx(1)))
		} else {
			items = append(items, in.nested(member))
		}
		return len(items) < maxItems
	})
	return withRest(items, size-len(items))
}

func withRest(items []string, rest int) []string {
	if rest <= 0 {
		return items
	}
	return append(items, "... "+count(rest, "more item"))
}

func count(n int, noun string) string {
	if n == 1 {
		return "1 " + noun
	}
	return strconv.Itoa(n) + " " + noun + "s"
}
