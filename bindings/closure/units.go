package closure

import (
	"github.com/dop251/goja/ast"
	"github.com/dop251/goja/file"
	"github.com/dop251/goja/token"
	"github.com/dop251/goja/unistring"
)

// inUnit runs visit inside a new unit.
func (t *transform) inUnit(start file.Idx, visit func(*unit)) *unit {
	u := &unit{parent: t.unit, depth: t.unit.depth + 1, file: t.file, start: start}
	t.unit = u
	visit(u)
	t.unit = u.parent
	return u
}

func (t *transform) definition(node ast.Node) *unit {
	switch n := node.(type) {
	case *ast.FunctionLiteral:
		u, _ := t.function(n, n.Name)
		return u
	case *ast.ArrowFunctionLiteral:
		return t.arrow(n)
	}
	return t.class(node.(*ast.ClassLiteral))
}

// function also takes a method. Only an expression has a name of its own, which its code can use.
func (t *transform) function(f *ast.FunctionLiteral, ownName *ast.Identifier) (u *unit, usesSuper bool) {
	u = t.inUnit(f.Idx0(), func(u *unit) {
		u.prefix, u.spans = "function", []span{{f.ParameterList.Opening, f.Idx1()}}
		if f.Async {
			u.prefix = "async function"
		}
		if f.Generator {
			u.prefix += "*"
		}
		var names []string
		if ownName != nil {
			names, u.prefix = []string{ownName.Name.String()}, u.prefix+" "+ownName.Name.String()
		}
		t.inScope(func() { usesSuper = t.method(f) }, names...)
	})
	if usesSuper {
		u.obstacle = "it uses super"
	}
	return u, usesSuper
}

func (t *transform) withOwnThis(visit func()) *scope {
	return t.inScope(visit, "this", "arguments", "super", "new.target")
}

func (t *transform) method(f *ast.FunctionLiteral) (usesSuper bool) {
	return t.withOwnThis(func() {
		t.parameters(f.ParameterList)
		t.body(f.DeclarationList, f.Body)
	}).usesSuper
}

func (t *transform) parameters(list *ast.ParameterList) {
	t.declareBindings(list.List)
	t.declareTarget(list.Rest)
	t.visit(&list.List, &list.Rest)
}

func (t *transform) arrow(f *ast.ArrowFunctionLiteral) *unit {
	return t.inUnit(f.Idx0(), func(u *unit) {
		u.spans = []span{{f.Idx0(), f.Idx1()}}
		t.inScope(func() {
			t.parameters(f.ParameterList)
			if block, ok := f.Body.(*ast.BlockStatement); ok {
				t.body(f.DeclarationList, block)
			} else {
				t.visit(&f.Body)
			}
		})
	})
}

// class leaves out of the unit what ran when the class was defined: its parent and its static fields travel as values.
func (t *transform) class(c *ast.ClassLiteral) *unit {
	return t.inUnit(c.Class, func(u *unit) {
		u.isClass, u.prefix = true, "class "
		t.inScope(func() {
			if c.Name != nil {
				t.declare(c.Name.Name.String())
				u.prefix += c.Name.Name.String() + " "
			}
			if c.SuperClass != nil {
				t.outside(func() { t.visit(&c.SuperClass) })
				u.prefix += "extends " + parentName + " "
			}
			u.prefix += "{\n"
			t.declarePrivateNames(c.Body)
			for i, element := range c.Body {
				end := c.RightBrace
				if i+1 < len(c.Body) {
					end = c.Body[i+1].Idx0()
				}
				if start := element.Idx0(); t.element(element) {
					u.spans = append(u.spans, span{start, end})
				}
			}
			u.spans = append(u.spans, span{c.RightBrace, c.RightBrace + 1})
		})
	})
}

// outside visits a part of the current unit that is not in its text.
func (t *transform) outside(visit func()) {
	u := t.unit
	t.unit = &unit{parent: u.parent, depth: u.depth}
	visit()
	t.unit = u
}

func (t *transform) declarePrivateNames(elements []ast.ClassElement) {
	for _, element := range elements {
		var key ast.Expression
		switch e := element.(type) {
		case *ast.FieldDefinition:
			key = e.Key
			if _, private := key.(*ast.PrivateIdentifier); private && e.Static {
				t.unit.obstacle = "its static #private fields cannot be read"
			}
		case *ast.MethodDefinition:
			key = e.Key
		}
		if private, ok := key.(*ast.PrivateIdentifier); ok {
			t.declare("#" + private.Name.String())
			t.unit.hasPrivateState = true
		}
	}
}

// element visits a part of a class, and reports whether it is in the unit's text.
func (t *transform) element(element ast.ClassElement) bool {
	key := func(slot *ast.Expression) {
		outer := t.defining
		t.defining = t.unit
		t.visit(slot)
		t.defining = outer
	}
	switch e := element.(type) {
	case *ast.MethodDefinition:
		key(&e.Key)
		t.method(e.Body)
		return true
	case *ast.FieldDefinition:
		field := func() {
			key(&e.Key)
			t.withOwnThis(func() { t.named(nameOf(e.Key), &e.Initializer) })
		}
		if !e.Static {
			field()
			return true
		}
		t.outside(field)
	case *ast.ClassStaticBlock:
		t.outside(func() { t.withOwnThis(func() { t.body(e.DeclarationList, e.Block) }) })
	}
	return false
}

// object turns a literal's methods into properties that can be registered, and registers its accessors through the object.
func (t *transform) object(literal *ast.ObjectLiteral) ast.Expression {
	var result ast.Expression = literal
	for _, property := range literal.Value {
		keyed, ok := property.(*ast.PropertyKeyed)
		if !ok {
			t.node(property)
			continue
		}
		name := nameOf(keyed.Key)
		if t.visit(&keyed.Key); keyed.Computed {
			name = ""
		}
		if keyed.Kind == ast.PropertyKindValue {
			t.named(name, &keyed.Value)
			continue
		}
		switch u, usesSuper := t.function(keyed.Value.(*ast.FunctionLiteral), nil); {
		case usesSuper:
		case keyed.Kind == ast.PropertyKindMethod:
			keyed.Kind, keyed.Value = ast.PropertyKindValue, t.registration(u, withName(name, keyed.Value))
		case name != "":
			u.accessor = [2]string{name.String(), string(keyed.Kind)}
			result = t.registration(u, result)
		}
	}
	return result
}

// registration is the call register(value, unit, () => accessors), which returns the value.
func (t *transform) registration(u *unit, value ast.Expression) ast.Expression {
	t.accessors[u] = &ast.ArrayLiteral{LeftBracket: u.start, RightBracket: u.start}
	t.units = append(t.units, u)
	return &ast.CallExpression{
		Callee: &ast.Identifier{Name: registerName, Idx: u.start}, LeftParenthesis: u.start, RightParenthesis: u.start,
		ArgumentList: []ast.Expression{value, &ast.NumberLiteral{Idx: u.start, Value: int64(len(t.units) - 1)}, arrowOf(t.accessors[u], u.start)},
	}
}

// accessorsOf is [() => name], or [() => name, value => name = value] for a shared variable.
func accessorsOf(v *variable, at file.Idx) ast.Expression {
	name := func(text string) *ast.Identifier {
		return &ast.Identifier{Name: unistring.NewFromString(text), Idx: at}
	}
	var read ast.Expression = name(v.name)
	if v.name == "this" {
		read = &ast.ThisExpression{Idx: at}
	}
	pair := &ast.ArrayLiteral{LeftBracket: at, RightBracket: at, Value: []ast.Expression{arrowOf(read, at)}}
	if v.shared {
		write := &ast.AssignExpression{Operator: token.ASSIGN, Left: name(v.name), Right: name(valueName)}
		pair.Value = append(pair.Value, arrowOf(write, at, &ast.Binding{Target: name(valueName)}))
	}
	return pair
}

func arrowOf(body ast.Expression, at file.Idx, parameters ...*ast.Binding) ast.Expression {
	return &ast.ArrowFunctionLiteral{
		Start: at, End: at, ParameterList: &ast.ParameterList{Opening: at, Closing: at, List: parameters}, Body: &ast.ExpressionBody{Expression: body},
	}
}

// withName is ({ name: value }).name, which names an anonymous function.
func withName(name unistring.String, value ast.Expression) ast.Expression {
	at := value.Idx0()
	property := &ast.PropertyKeyed{Key: &ast.StringLiteral{Idx: at, Value: name}, Kind: ast.PropertyKindValue, Value: value}
	return &ast.DotExpression{
		Left: &ast.ObjectLiteral{LeftBrace: at, RightBrace: at, Value: []ast.Property{property}}, Identifier: ast.Identifier{Name: name, Idx: at},
	}
}
