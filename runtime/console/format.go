package console

import (
	"strings"

	"github.com/dop251/goja"

	"pfrun/runtime/globals"
)

// Format is Node's util.format: a first string may hold specifiers such as %s, and other values follow it.
func (p *Printer) Format(args []goja.Value, color bool) string {
	var parts []string
	if len(args) > 1 && goja.IsString(args[0]) {
		var text string
		text, args = p.substitute(args[0].String(), args[1:], color)
		parts = append(parts, text)
	}
	for _, arg := range args {
		if goja.IsString(arg) {
			parts = append(parts, arg.String())
		} else {
			parts = append(parts, p.Inspect(arg, Options{Color: color}))
		}
	}
	return strings.Join(parts, " ")
}

// substitute fills in a template, and returns the arguments that are left.
func (p *Printer) substitute(template string, args []goja.Value, color bool) (string, []goja.Value) {
	var out strings.Builder
	for {
		before, after, found := strings.Cut(template, "%")
		if !found || after == "" {
			return out.String() + template, args
		}
		out.WriteString(before)
		switch template = after[1:]; {
		case after[0] == '%':
			out.WriteByte('%')
		case len(args) > 0 && strings.ContainsAny(after[:1], "sdifjoOc"):
			out.WriteString(p.specified(after[0], args[0], color))
			args = args[1:]
		default:
			out.WriteByte('%')
			template = after
		}
	}
}

func (p *Printer) specified(specifier byte, value goja.Value, color bool) string {
	switch specifier {
	case 's':
		return p.asString(value)
	case 'd', 'i', 'f':
		return p.asNumber(specifier, value)
	case 'j':
		stringify, _ := goja.AssertFunction(p.vm.Get("JSON").ToObject(p.vm).Get("stringify"))
		return globals.Must(stringify(goja.Undefined(), value)).String()
	case 'o':
		return p.Inspect(value, Options{Depth: new(4), Color: color})
	case 'O':
		return p.Inspect(value, Options{Color: color})
	}
	return "" // %c styles text in browsers
}

func (p *Printer) asString(value goja.Value) string {
	object, isObject := value.(*goja.Object)
	if goja.IsString(value) || isObject && hasOwnText(object) {
		return value.String()
	}
	return p.Inspect(value, Options{Depth: new(0)})
}

// hasOwnText reports whether an object's toString was written in JavaScript.
func hasOwnText(object *goja.Object) bool {
	method, ok := object.Get("toString").(*goja.Object)
	return ok && !strings.Contains(method.String(), "[native code]")
}

func (p *Printer) asNumber(specifier byte, value goja.Value) string {
	if _, isSymbol := value.(*goja.Symbol); isSymbol {
		return "NaN"
	}
	if goja.IsBigInt(value) && specifier != 'f' {
		return numberText(value)
	}
	convert, _ := goja.AssertFunction(p.vm.Get(map[byte]string{'d': "Number", 'i': "parseInt", 'f': "parseFloat"}[specifier]))
	return numberText(globals.Must(convert(goja.Undefined(), value)))
}
