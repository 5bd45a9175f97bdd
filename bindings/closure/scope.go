package closure

import (
	"slices"
	"strings"

	"github.com/dop251/goja/ast"
	"github.com/dop251/goja/file"
)

// variable is one declaration. Each run of its scope makes a new instance of it.
type variable struct {
	name string
	// depth counts the units around the declaration.
	depth  int
	global bool
	// shared means that an inner function assigns to it, so that its instances must be told apart.
	shared bool
}

// use is a place where a unit names a variable from outside it.
type use struct {
	*variable
	at file.Idx
	usage
}

// usage is what the code does with a name.
type usage struct {
	assigns, mutates bool
	// shorthand is the name in { name }, and probes the one in typeof name.
	shorthand, probes bool
	// member is the property that is read from it.
	member string
	// early means that a class needs the value as it is defined, for a computed key.
	early bool
}

// span is a range of a bundle's text.
type span struct{ from, to file.Idx }

// unit is the source of a function or class, which can be evaluated again elsewhere.
type unit struct {
	parent *unit
	depth  int
	file   *file.File
	start  file.Idx
	// Its text is the prefix and then the spans.
	prefix string
	spans  []span
	uses   []use
	free   []*variable

	isClass, hasPrivateState bool
	// obstacle says why the source cannot stand alone.
	obstacle string
	// accessor is set for an object literal's getter or setter, as the property and "get" or "set".
	accessor [2]string
}

type scope struct {
	parent    *scope
	variables map[string]*variable
	// usesSuper is set on the scope of a method.
	usesSuper bool
}

// inScope runs visit in a new scope with these names.
func (t *transform) inScope(visit func(), names ...string) *scope {
	inner := &scope{parent: t.scope, variables: map[string]*variable{}}
	t.scope = inner
	t.declare(names...)
	visit()
	t.scope = inner.parent
	return inner
}

func (t *transform) declare(names ...string) {
	for _, name := range names {
		t.scope.variables[name] = &variable{name: name, depth: t.unit.depth}
	}
}

func (t *transform) declareTarget(target ast.Expression) {
	eachName(target, func(name *ast.Identifier) { t.declare(name.Name.String()) })
}

func (t *transform) declareBindings(bindings []*ast.Binding) {
	for _, binding := range bindings {
		t.declareTarget(binding.Target)
	}
}

// declareBlock declares what is visible throughout a list of statements.
func (t *transform) declareBlock(statements []ast.Statement) {
	for _, statement := range statements {
		switch s := statement.(type) {
		case *ast.LexicalDeclaration:
			t.declareBindings(s.List)
		case *ast.FunctionDeclaration:
			t.declare(s.Function.Name.Name.String())
		case *ast.ClassDeclaration:
			t.declare(s.Class.Name.Name.String())
		}
	}
}

// eachName visits the variables that a pattern binds or assigns.
func eachName(target ast.Expression, visit func(*ast.Identifier)) {
	var parts []ast.Expression
	switch target := target.(type) {
	case *ast.Identifier:
		visit(target)
	case *ast.PropertyShort:
		visit(&target.Name)
	case *ast.PropertyKeyed:
		parts = append(parts, target.Value)
	case *ast.AssignExpression:
		parts = append(parts, target.Left)
	case *ast.ArrayPattern:
		parts = append(slices.Clip(target.Elements), target.Rest)
	case *ast.ObjectPattern:
		for _, property := range target.Properties {
			parts = append(parts, property)
		}
		parts = append(parts, target.Rest)
	}
	for _, part := range parts {
		eachName(part, visit)
	}
}

func (t *transform) resolve(name string) *variable {
	for s := t.scope; s != nil; s = s.parent {
		if v := s.variables[name]; v != nil {
			s.usesSuper = s.usesSuper || name == "super"
			return v
		}
	}
	if t.globals[name] == nil {
		t.globals[name] = &variable{name: name, global: true}
	}
	return t.globals[name]
}

// refer records a use in each unit that lies between it and its declaration.
func (t *transform) refer(name string, at file.Idx, how usage) {
	if name == "undefined" || name == "NaN" || name == "Infinity" {
		return
	}
	v := t.resolve(name)
	for u := t.unit; u.depth > v.depth; u = u.parent {
		if name == "super" || name == "new.target" || strings.HasPrefix(name, "#") {
			u.obstacle = "it uses " + name + " of the code around it"
			continue
		}
		how.early = u == t.defining
		v.shared = v.shared || how.assigns
		u.uses = append(u.uses, use{v, at, how})
		if !slices.Contains(u.free, v) {
			u.free = append(u.free, v)
		}
	}
}
