package closure

import (
	"reflect"

	"github.com/dop251/goja/ast"
	"github.com/dop251/goja/file"
	"github.com/dop251/goja/token"
	"github.com/dop251/goja/unistring"
)

// transform makes a program tell the registry of each function that it creates, and how to reach its free variables.
type transform struct {
	*Registry
	file  *file.File
	scope *scope
	// unit is the innermost one, and defining the class whose computed key is being visited.
	unit, defining *unit
	usages         map[*ast.Identifier]usage
	// accessors has the list that each unit's registration returns, to be filled once all assignments are known.
	accessors map[*unit]*ast.ArrayLiteral
}

// Transform edits the function around a bundle. With shared, its declarations are to become globals.
func (r *Registry) Transform(program *ast.Program, main *ast.FunctionLiteral, shared bool) {
	r.install()
	t := &transform{
		Registry: r, file: program.File, unit: &unit{}, usages: map[*ast.Identifier]usage{}, accessors: map[*unit]*ast.ArrayLiteral{},
	}
	t.inScope(func() {
		if shared {
			main.Body.List = t.statements(main.Body.List)
		} else {
			t.body(main.DeclarationList, main.Body)
		}
	}, "this", "arguments")
	for u, list := range t.accessors {
		for _, v := range u.free {
			list.Value = append(list.Value, accessorsOf(v, u.start))
		}
	}
}

// children visits a node's parts, in whichever fields it has them.
func (t *transform) children(v reflect.Value) {
	switch v.Kind() {
	case reflect.Interface:
		if node, ok := v.Interface().(ast.Node); ok {
			v.Set(reflect.ValueOf(t.node(node)))
		}
	case reflect.Pointer:
		// An Identifier in a field of that type is a label or a property, not a variable.
		if node, ok := v.Interface().(ast.Node); ok && !v.IsNil() && v.Type() != reflect.TypeFor[*ast.Identifier]() {
			t.node(node)
		}
	case reflect.Slice:
		for i := range v.Len() {
			t.children(v.Index(i))
		}
	case reflect.Struct:
		for i := range v.NumField() {
			t.children(v.Field(i))
		}
	}
}

func (t *transform) visit(slots ...any) {
	for _, slot := range slots {
		t.children(reflect.ValueOf(slot).Elem())
	}
}

// node returns what replaces a node.
func (t *transform) node(node ast.Node) ast.Node {
	switch n := node.(type) {
	case *ast.Identifier:
		t.refer(n.Name.String(), n.Idx, t.usages[n])
	case *ast.ThisExpression:
		t.refer("this", n.Idx, usage{})
	case *ast.SuperExpression:
		t.refer("super", n.Idx, usage{})
	case *ast.MetaProperty:
		t.refer("new.target", n.Idx, usage{})
	case *ast.PrivateIdentifier:
		t.refer("#"+n.Name.String(), n.Idx, usage{})
	case *ast.PrivateDotExpression:
		t.node(&n.Identifier)
		t.visit(&n.Left)
	case *ast.PropertyShort:
		t.note(&n.Name, func(how *usage) { how.shorthand = true })
		t.node(&n.Name)
		t.named(n.Name.Name, &n.Initializer)
	case *ast.FunctionLiteral, *ast.ArrowFunctionLiteral, *ast.ClassLiteral:
		return t.registration(t.definition(n), n.(ast.Expression))
	case *ast.ObjectLiteral:
		return t.object(n)
	case *ast.Binding:
		t.visit(&n.Target)
		t.named(nameOf(n.Target), &n.Initializer)
	case *ast.AssignExpression:
		t.changes(n.Left)
		t.visit(&n.Left)
		t.named(nameOf(n.Left), &n.Right)
	default:
		t.notice(node)
		t.scoped(node)
	}
	return node
}

// scoped visits the parts of a node, in a scope of their own if it has one.
func (t *transform) scoped(node ast.Node) {
	switch n := node.(type) {
	case *ast.BlockStatement:
		t.body(nil, n)
	case *ast.SwitchStatement:
		t.visit(&n.Discriminant)
		t.inScope(func() {
			for _, branch := range n.Body {
				t.declareBlock(branch.Consequent)
			}
			for _, branch := range n.Body {
				t.visit(&branch.Test)
				branch.Consequent = t.statements(branch.Consequent)
			}
		})
	case *ast.CatchStatement:
		t.inScope(func() {
			t.declareTarget(n.Parameter)
			t.visit(n)
		})
	case *ast.ForStatement, *ast.ForInStatement, *ast.ForOfStatement:
		t.inScope(func() { t.loop(n) })
	default:
		t.visit(node)
	}
}

func (t *transform) loop(node ast.Node) {
	var head ast.Node
	switch n := node.(type) {
	case *ast.ForStatement:
		head = n.Initializer
	case *ast.ForInStatement:
		head = n.Into
	case *ast.ForOfStatement:
		head = n.Into
	}
	switch head := head.(type) {
	case *ast.ForLoopInitializerLexicalDecl:
		t.declareBindings(head.LexicalDeclaration.List)
	case *ast.ForDeclaration:
		t.declareTarget(head.Target)
	case *ast.ForIntoExpression:
		t.changes(head.Expression)
	}
	t.visit(node)
}

// notice records what a node does with the names directly in it.
func (t *transform) notice(node ast.Node) {
	switch n := node.(type) {
	case *ast.DotExpression:
		t.note(n.Left, func(how *usage) { how.member = n.Identifier.Name.String() })
	case *ast.UnaryExpression:
		switch n.Operator {
		case token.INCREMENT, token.DECREMENT, token.DELETE:
			t.changes(n.Operand)
		case token.TYPEOF:
			t.note(n.Operand, func(how *usage) { how.probes = true })
		}
	}
}

func (t *transform) note(e ast.Expression, mark func(*usage)) {
	if name, ok := e.(*ast.Identifier); ok {
		how := t.usages[name]
		mark(&how)
		t.usages[name] = how
	}
}

// changes records an assignment to a pattern or a property.
func (t *transform) changes(target ast.Expression) {
	eachName(target, func(name *ast.Identifier) { t.note(name, func(how *usage) { how.assigns = true }) })
	for holder := holderOf(target); holder != nil; holder = holderOf(holder) {
		t.note(holder, func(how *usage) { how.mutates = true })
	}
}

func holderOf(e ast.Expression) ast.Expression {
	switch e := e.(type) {
	case *ast.DotExpression:
		return e.Left
	case *ast.BracketExpression:
		return e.Left
	}
	return nil
}

func nameOf(e ast.Expression) unistring.String {
	switch e := e.(type) {
	case *ast.Identifier:
		return e.Name
	case *ast.StringLiteral:
		return e.Value
	}
	return ""
}

// named visits a value that, if it is an anonymous function, takes its name from where it stands.
func (t *transform) named(name unistring.String, slot *ast.Expression) {
	value := *slot
	t.visit(slot)
	if call, ok := (*slot).(*ast.CallExpression); ok && call != value && name != "" && name != "__proto__" {
		if _, isObject := value.(*ast.ObjectLiteral); !isObject {
			call.ArgumentList[0] = withName(name, value)
		}
	}
}

func (t *transform) body(hoisted []*ast.VariableDeclaration, block *ast.BlockStatement) {
	t.inScope(func() {
		for _, declaration := range hoisted {
			t.declareBindings(declaration.List)
		}
		t.declareBlock(block.List)
		block.List = t.statements(block.List)
	})
}

// statements registers a declared function at the start, to where it is hoisted, and a class after its declaration.
func (t *transform) statements(statements []ast.Statement) []ast.Statement {
	var first, rest []ast.Statement
	register := func(u *unit, name *ast.Identifier) ast.Statement {
		return &ast.ExpressionStatement{Expression: t.registration(u, &ast.Identifier{Name: name.Name, Idx: name.Idx})}
	}
	for _, statement := range statements {
		switch s := statement.(type) {
		case *ast.FunctionDeclaration:
			u, _ := t.function(s.Function, nil)
			first, rest = append(first, register(u, s.Function.Name)), append(rest, s)
		case *ast.ClassDeclaration:
			rest = append(rest, s, register(t.class(s.Class), s.Class.Name))
		default:
			if t.node(s); rest == nil && isDirective(s) {
				first = append(first, s)
			} else {
				rest = append(rest, s)
			}
		}
	}
	return append(first, rest...)
}

func isDirective(statement ast.Statement) bool {
	s, ok := statement.(*ast.ExpressionStatement)
	if ok {
		_, ok = s.Expression.(*ast.StringLiteral)
	}
	return ok
}
