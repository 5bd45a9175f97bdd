// Package console prints JavaScript values as Node does, and implements the console object with that.
package console

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/dop251/goja"

	"pfrun/runtime/globals"
	"pfrun/runtime/report"
)

const (
	defaultDepth = 2
	maxDepth     = 1000 // Go's stack has no guard
	maxItems     = 100
)

// Options says how to print a value.
type Options struct {
	Depth   *int // levels of nesting to show below the value; 2 if nil
	Color   bool
	OneLine bool
}

// Printer prints the values of one runtime. Its methods panic, as goja's do, with what a value's own code throws.
type Printer struct {
	vm           *goja.Runtime
	custom       *goja.Symbol
	describe     goja.Callable
	errorClass   *goja.Object
	isArray      goja.Callable
	isTypedArray goja.Callable
}

// NewPrinter must be called before any script runs, since scripts can replace the built-ins that it keeps.
func NewPrinter(vm *goja.Runtime) *Printer {
	p := &Printer{vm: vm, custom: globals.SymbolFor(vm, "nodejs.util.inspect.custom"), errorClass: vm.Get("Error").ToObject(vm)}
	p.describe, _ = goja.AssertFunction(vm.Get("Object").ToObject(vm).Get("getOwnPropertyDescriptor"))
	p.isArray, _ = goja.AssertFunction(vm.Get("Array").ToObject(vm).Get("isArray"))
	p.isTypedArray, _ = goja.AssertFunction(vm.Get("ArrayBuffer").ToObject(vm).Get("isView"))
	return p
}

// Inspect is Node's util.inspect.
func (p *Printer) Inspect(value goja.Value, options Options) string {
	run := &inspection{Printer: p, Options: options, depth: defaultDepth}
	if options.Depth != nil {
		run.depth = min(*options.Depth, maxDepth)
	}
	return run.value(value)
}

// IsError reports whether an object is an Error or inherits from one.
func (p *Printer) IsError(object *goja.Object) bool {
	return p.vm.InstanceOf(object, p.errorClass)
}

// Descriptor returns the descriptor of an own property, or nil. It runs no getter.
func (p *Printer) Descriptor(object *goja.Object, key goja.Value) *goja.Object {
	descriptor, _ := globals.Must(p.describe(goja.Undefined(), object, key)).(*goja.Object)
	return descriptor
}

// inspection is the state of printing one value.
type inspection struct {
	*Printer
	Options
	depth     int
	ancestors []*goja.Object
	cycles    []*goja.Object // the objects that hold themselves, numbered by position
	indent    int
	lastLevel int // of the object opened last
}

func (in *inspection) paint(style report.Style, text string) string {
	return report.Paint(in.Color, style, text)
}

func (in *inspection) value(value goja.Value) string {
	object, ok := value.(*goja.Object)
	if !ok {
		return in.primitive(value)
	}
	if text, ok := in.customText(object); ok {
		return text
	}
	if slices.Contains(in.ancestors, object) {
		if !slices.Contains(in.cycles, object) {
			in.cycles = append(in.cycles, object)
		}
		return in.paint(report.Cyan, fmt.Sprintf("[Circular *%d]", slices.Index(in.cycles, object)+1))
	}
	return in.object(object)
}

// nested prints a value that sits inside another.
func (in *inspection) nested(value goja.Value) string {
	in.indent += 2
	defer func() { in.indent -= 2 }()
	return in.value(value)
}

func (in *inspection) primitive(value goja.Value) string {
	switch {
	case value == nil || goja.IsUndefined(value):
		return in.paint(report.Dim, "undefined")
	case goja.IsNull(value):
		return in.paint(report.Bold, "null")
	case goja.IsString(value):
		return in.text(value.String())
	}
	if symbol, ok := value.(*goja.Symbol); ok {
		return in.paint(report.Green, "Symbol("+report.Escape(symbol.String())+")")
	}
	return in.paint(report.Yellow, numberText(value))
}

func numberText(value goja.Value) string {
	switch {
	case goja.IsBigInt(value):
		return value.String() + "n"
	case goja.IsNumber(value) && value.ToFloat() == 0 && math.Signbit(value.ToFloat()):
		return "-0"
	}
	return value.String()
}

// text quotes a string, line by line when it is long.
func (in *inspection) text(text string) string {
	if in.OneLine || len(text) <= 16 || report.UTF16Length(text) <= lineWidth-in.indent-4 {
		return in.paint(report.Green, quote(text))
	}
	var lines []string
	for line := range strings.Lines(text) {
		lines = append(lines, in.paint(report.Green, quote(line)))
	}
	return strings.Join(lines, " +\n"+strings.Repeat(" ", in.indent+2))
}

func quote(text string) string {
	mark := '\''
	if strings.Contains(text, "'") {
		if !strings.Contains(text, `"`) {
			mark = '"'
		} else if !strings.Contains(text, "`") && !strings.Contains(text, "${") {
			mark = '`'
		}
	}
	out := []rune{mark}
	for _, r := range text {
		switch short := strings.IndexRune("\b\t\n\f\r", r); {
		case r == mark || r == '\\':
			out = append(out, '\\', r)
		case short >= 0:
			out = append(out, '\\', rune("btnfr"[short]))
		case r < ' ' || r >= 0x7f && r <= 0x9f:
			out = append(out, []rune(fmt.Sprintf(`\x%02X`, r))...)
		default:
			out = append(out, r)
		}
	}
	return string(append(out, mark))
}

// customText asks an object that knows how to print itself.
func (in *inspection) customText(object *goja.Object) (string, bool) {
	method, ok := goja.AssertFunction(object.GetSymbol(in.custom))
	if !ok {
		return "", false
	}
	if class, ok := object.Get("constructor").(*goja.Object); ok && object.SameAs(class.Get("prototype")) {
		return "", false
	}
	depth := in.depth - len(in.ancestors)
	options := in.vm.NewObject()
	_ = options.Set("depth", depth)
	_ = options.Set("colors", in.Color)
	_ = options.Set("stylize", func(text string) string { return text })
	inspect := func(value goja.Value) string { return in.Inspect(value, in.Options) }
	result := globals.Must(method(object, in.vm.ToValue(depth), options, in.vm.ToValue(inspect)))
	if result.SameAs(object) {
		return "", false
	}
	if goja.IsString(result) {
		return in.indented(result.String()), true
	}
	if len(in.ancestors) > maxDepth {
		return "", false
	}
	in.ancestors, in.depth = append(in.ancestors, object), in.depth+1
	defer func() { in.ancestors, in.depth = in.ancestors[:len(in.ancestors)-1], in.depth-1 }()
	return in.value(result), true
}

func (in *inspection) indented(text string) string {
	return strings.ReplaceAll(text, "\n", "\n"+strings.Repeat(" ", in.indent))
}

func (in *inspection) object(object *goja.Object) string {
	form := in.shapeOf(object)
	keys := in.keys(object, form)
	if form.size == 0 && len(keys) == 0 {
		if form.base != "" {
			return form.base
		}
		return form.open + form.close
	}
	level := len(in.ancestors)
	if level > in.depth {
		return in.paint(report.Cyan, "["+strings.Trim(className(object), "[]")+"]")
	}
	in.ancestors, in.lastLevel = append(in.ancestors, object), level
	var entries []string
	if form.items != nil {
		entries = form.items()
	}
	for _, key := range keys {
		entries = append(entries, in.property(object, key))
	}
	in.ancestors = in.ancestors[:level]
	if form.base != "" {
		form.open = form.base + " {"
	}
	if cycle := slices.Index(in.cycles, object); cycle >= 0 {
		form.open = in.paint(report.Cyan, fmt.Sprintf("<ref *%d>", cycle+1)) + " " + form.open
	}
	return in.layOut(form, entries, in.lastLevel-level)
}

// keys lists the properties to print after an object's items.
func (in *inspection) keys(object *goja.Object, form shape) []goja.Value {
	var keys []goja.Value
	if form.indexed && form.size > 100*maxItems {
		return nil // listing every index would cost more than the rare extra property is worth
	}
	for _, key := range object.Keys() {
		if !form.indexed || strings.Trim(key, "0123456789") != "" {
			keys = append(keys, in.vm.ToValue(key))
		}
	}
	for _, symbol := range object.Symbols() {
		keys = append(keys, symbol)
	}
	for _, name := range form.hidden {
		key := in.vm.ToValue(name)
		if descriptor := in.Descriptor(object, key); descriptor != nil && !descriptor.Get("enumerable").ToBoolean() {
			keys = append(keys, key)
		}
	}
	return keys
}

func (in *inspection) property(object *goja.Object, key goja.Value) string {
	descriptor := in.Descriptor(object, key)
	if descriptor == nil {
		return key.String() + ": " + in.primitive(nil)
	}
	name := key.String()
	switch _, isSymbol := key.(*goja.Symbol); {
	case isSymbol:
		name = "[" + in.primitive(key) + "]"
	case !descriptor.Get("enumerable").ToBoolean():
		name = "[" + name + "]"
	case !isPlainKey(name):
		name = in.paint(report.Green, quote(name))
	}
	if value := descriptor.Get("value"); value != nil {
		return name + ": " + in.nested(value)
	}
	var accessors []string
	if descriptor.Get("get").ToBoolean() {
		accessors = append(accessors, "Getter")
	}
	if descriptor.Get("set").ToBoolean() {
		accessors = append(accessors, "Setter")
	}
	return name + ": " + in.paint(report.Cyan, "["+strings.Join(accessors, "/")+"]")
}

func isPlainKey(name string) bool {
	for i, r := range name {
		letter := r == '_' || r >= 'a' && r <= 'z' || r >= 'A' && r <= 'Z'
		if !letter && (i == 0 || r < '0' || r > '9') {
			return false
		}
	}
	return name != ""
}
