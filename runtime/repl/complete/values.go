package complete

import (
	"maps"
	"reflect"
	"slices"
	"strings"

	"github.com/dop251/goja"
	"github.com/dop251/goja/ast"
	"github.com/dop251/goja/parser"

	"pfrun/bindings"
	"pfrun/runtime/console"
	"pfrun/runtime/repl/syntax"
	"pfrun/typings"
)

// chainStart finds the first token of a chain such as a.b(c)[d], which ends before an index.
func (s *site) chainStart(end int) int {
	start := end
	for start > 0 {
		token := s.tokens[start-1]
		switch {
		case token.Closes():
			for start--; start > 0 && (!s.tokens[start].Opens() || s.tokens[start].Depth != token.Depth); {
				start--
			}
			if start == 0 || s.tokens[start-1].Kind != syntax.Name && !s.tokens[start-1].Closes() {
				return start
			}
		case token.Kind != syntax.Name && token.Kind != syntax.String:
			return start
		case s.text(start-2) == "." || s.text(start-2) == "?.":
			start -= 2
		default:
			return start - 1
		}
	}
	return start
}

// valueBefore works out the value of the chain that ends before an index, or returns nil.
func (s *site) valueBefore(end int) goja.Value {
	start, code := s.chainStart(end), ""
	if start < end {
		code = strings.ReplaceAll(s.code[s.tokens[start].Start:s.tokens[end-1].End()], "?.", ".")
	}
	program, err := parser.ParseFile(nil, "", "("+code+")", 0, parser.WithDisableSourceMaps)
	if err != nil || len(program.Body) != 1 {
		return nil
	}
	var value goja.Value
	_ = s.VM.Try(func() { value = s.evaluate(program.Body[0].(*ast.ExpressionStatement).Expression, s.scope) })
	return value
}

// evaluate interprets the little of JavaScript that builds frames and expressions. It throws on all else.
func (s *site) evaluate(expression ast.Expression, scope map[string]goja.Value) goja.Value {
	switch node := expression.(type) {
	case *ast.Identifier:
		if value := scope[node.Name.String()]; value != nil {
			return value
		}
		return s.required(s.property(s.VM.GlobalObject(), node.Name.String()))
	case *ast.DotExpression:
		return s.required(s.property(s.evaluate(node.Left, scope), node.Identifier.Name.String()))
	case *ast.BracketExpression:
		key := s.evaluate(node.Member, scope)
		if _, isObject := key.(*goja.Object); !isObject {
			return s.required(s.property(s.evaluate(node.Left, scope), key.String()))
		}
	case *ast.CallExpression:
		return s.call(node, scope)
	case *ast.ArrowFunctionLiteral:
		return s.arrow(node, scope)
	default:
		return s.literal(expression, scope)
	}
	return s.required(nil)
}

func (s *site) required(value goja.Value) goja.Value {
	if value == nil {
		panic(s.VM.NewTypeError("not known without running code"))
	}
	return value
}

func (s *site) literal(expression ast.Expression, scope map[string]goja.Value) goja.Value {
	switch node := expression.(type) {
	case *ast.StringLiteral:
		return s.VM.ToValue(node.Value.String())
	case *ast.NumberLiteral:
		return s.VM.ToValue(node.Value)
	case *ast.BooleanLiteral:
		return s.VM.ToValue(node.Value)
	case *ast.NullLiteral:
		return goja.Null()
	case *ast.UnaryExpression:
		if number, ok := node.Operand.(*ast.NumberLiteral); ok && node.Operator.String() == "-" {
			return s.VM.ToValue(-s.VM.ToValue(number.Value).ToFloat())
		}
	case *ast.ArrayLiteral:
		items := make([]any, len(node.Value))
		for i, item := range node.Value {
			items[i] = s.evaluate(item, scope)
		}
		return s.VM.NewArray(items...)
	case *ast.ObjectLiteral:
		return s.object(node, scope)
	}
	return s.required(nil)
}

func (s *site) object(node *ast.ObjectLiteral, scope map[string]goja.Value) goja.Value {
	object := s.VM.NewObject()
	for _, property := range node.Value {
		switch property := property.(type) {
		case *ast.PropertyShort:
			_ = object.Set(property.Name.Name.String(), s.evaluate(&property.Name, scope))
		case *ast.PropertyKeyed:
			_ = object.Set(s.literal(property.Key, scope).String(), s.evaluate(property.Value, scope))
		default:
			s.required(nil)
		}
	}
	return object
}

func (s *site) arrow(node *ast.ArrowFunctionLiteral, outer map[string]goja.Value) goja.Value {
	body, ok := node.Body.(*ast.ExpressionBody)
	if !ok {
		return s.required(nil)
	}
	return s.VM.ToValue(func(call goja.FunctionCall) goja.Value {
		scope := maps.Clone(outer)
		for i, parameter := range node.ParameterList.List {
			if name, ok := parameter.Target.(*ast.Identifier); ok {
				scope[name.Name.String()] = call.Argument(i)
			}
		}
		return s.evaluate(body.Expression, scope)
	})
}

// call runs one of pf's functions that only build a plan.
func (s *site) call(node *ast.CallExpression, scope map[string]goja.Value) goja.Value {
	pf := s.Module.Exports()
	receiver, name := pf, ""
	if dot, ok := node.Callee.(*ast.DotExpression); ok {
		receiver, name = s.evaluate(dot.Left, scope).ToObject(s.VM), dot.Identifier.Name.String()
	} else if callee := s.evaluate(node.Callee, scope); isNative(callee) {
		name = s.required(s.property(callee, "name")).String()
		if !callee.SameAs(s.required(pf.Get(name))) {
			s.required(nil)
		}
	}
	method := s.property(receiver, name)
	owner := s.ownerOf(receiver)
	if !isNative(method) || !s.onlyBuilds(owner, name) {
		s.required(nil)
	}
	var result goja.Value
	_ = s.VM.Try(func() {
		function, _ := goja.AssertFunction(method)
		result, _ = function(receiver, s.arguments(node, scope)...)
	})
	if result == nil && (owner == "DataFrame" || name == "sql" || strings.HasPrefix(name, "read_")) {
		// Its columns may take a job to learn, but its methods are known.
		return s.VM.CreateObject(s.property(pf.Get("DataFrame"), "prototype").ToObject(s.VM))
	}
	return s.required(result)
}

func (s *site) arguments(node *ast.CallExpression, scope map[string]goja.Value) []goja.Value {
	args := make([]goja.Value, len(node.ArgumentList))
	for i, argument := range node.ArgumentList {
		args[i] = s.inert(s.evaluate(argument, scope), 0)
	}
	return args
}

// inert throws if pf could reach the user's code through a value, as a callback or a getter.
func (s *site) inert(value goja.Value, depth int) goja.Value {
	const maxDepth = 8
	object, ok := value.(*goja.Object)
	if !ok || s.ownerOf(object) != "" {
		return value
	}
	if _, callable := goja.AssertFunction(value); callable && !isNative(value) || isProxy(object) || depth > maxDepth {
		s.required(nil)
	}
	for _, key := range object.Keys() {
		s.inert(s.required(s.property(object, key)), depth+1)
	}
	return value
}

// ownerOf names the class of pf's that an object belongs to, or is empty.
func (s *site) ownerOf(object *goja.Object) string {
	pf := s.Module.Exports()
	switch {
	case object == pf:
		return "pf"
	case object.SameAs(pf.Get("DataType")):
		return "pf.DataType"
	case isProxy(object) || object.Prototype() == nil || !isNative(s.property(object.Prototype(), "constructor")):
		return ""
	}
	name := console.ConstructorName(object.Prototype())
	if name != "Object" && slices.ContainsFunc(s.members, func(member bindings.Member) bool { return member.Owner == name }) {
		return name
	}
	return ""
}

// property reads a property, unless that would run the user's code. It returns nil if there is none.
func (s *site) property(value goja.Value, name string) (found goja.Value) {
	_ = s.VM.Try(func() {
		object := s.required(value).ToObject(s.VM)
		for holder := object; holder != nil && !isProxy(holder); holder = holder.Prototype() {
			if descriptor := s.Printer.Descriptor(holder, s.VM.ToValue(name)); descriptor != nil {
				if getter := descriptor.Get("get"); getter == nil || isNative(getter) {
					found = object.Get(name)
				}
				return
			}
		}
	})
	return found
}

func isProxy(object *goja.Object) bool { return object.ExportType() == reflect.TypeFor[goja.Proxy]() }

// isNative reports whether a value is a function written in Go, and not one that wraps the user's.
func isNative(value goja.Value) bool {
	if _, ok := goja.AssertFunction(value); !ok || isProxy(value.(*goja.Object)) {
		return false
	}
	text := value.String()
	return strings.HasSuffix(text, "{ [native code] }") && !strings.HasPrefix(text, "function bound ")
}

// propertyNames lists what could follow a dot. Obscure names appear only once their start is typed.
func (s *site) propertyNames(value goja.Value, typed string) []string {
	const maxListed = 10_000
	if value == nil || goja.IsUndefined(value) || goja.IsNull(value) {
		return nil
	}
	var names []string
	everyObjects := s.VM.NewObject().Prototype()
	for holder := value.ToObject(s.VM); holder != nil && holder != everyObjects && !isProxy(holder); holder = holder.Prototype() {
		if length := s.property(holder, "length"); length == nil || !goja.IsNumber(length) || length.ToInteger() < maxListed {
			names = append(names, holder.GetOwnPropertyNames()...)
		}
	}
	return slices.DeleteFunc(names, func(name string) bool {
		obscure := name == "constructor" || name == "toString" || name == "prototype"
		return isNoIdentifier(name) || strings.HasPrefix(name, "__") || obscure && len(typed) < 4
	})
}

func isNoIdentifier(name string) bool {
	tokens := syntax.Tokens(name)
	return len(tokens) != 1 || !tokens[0].IsWord() || tokens[0].Text != name
}

// onlyBuilds reports whether one of pf's functions does nothing but return a piece of a plan.
func (s *site) onlyBuilds(owner, name string) bool {
	return slices.ContainsFunc(s.Typings, func(entry typings.Entry) bool {
		returns, _, _ := strings.Cut(entry.Returns, "<")
		return entry.Owner == owner && entry.Name == name &&
			slices.Contains([]string{"DataFrame", "GroupedDataFrame", "Expression", "DataType", "Bound"}, returns)
	})
}
