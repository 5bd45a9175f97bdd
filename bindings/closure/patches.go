package closure

import (
	"slices"
	"strings"

	"github.com/dop251/goja"
)

// implicitMethods are called by the language, so code can use them without naming them.
const implicitMethods = "toJSON toString valueOf"

// patch is a property that the script has added to a built-in object, or replaced there.
type patch struct {
	holder *goja.Object
	key    goja.Value
	// isCode marks a function that travels only if other code names it.
	isCode bool
}

// followPatches sends the script's changes to built-ins, such as polyfills, which the other runtime would silently lack.
func (s *snapshot) followPatches() {
	waiting, searched := s.patches(), 0
	s.revisits = append(s.revisits, func() {
		code := s.functions[searched:]
		searched = len(s.functions)
		waiting = slices.DeleteFunc(waiting, func(p patch) bool {
			if p.isCode && !slices.ContainsFunc(code, func(f function) bool { return f.mentions(p.key.String()) }) {
				return false
			}
			s.later(func() {
				path := &trail{step: p.key.String(), at: s.options.At}
				s.encode(p.holder, path)
				s.copyProperty(s.nodes[s.numbers[p.holder]], p.holder, p.key, path)
			})
			return true
		})
	})
	s.later(func() {})
}

// patches relies on built-ins having no enumerable property, and no function that the registry knows.
func (s *snapshot) patches() (found []patch) {
	if s.builtIns == nil {
		s.indexBuiltIns()
	}
	for _, holder := range s.patchable {
		for _, key := range s.keys(holder) {
			descriptor := s.property(holder, key)
			value := descriptor.Get("value")
			if value == nil {
				value = descriptor.Get("get")
			}
			_, isBuiltIn := s.builtInOrigin(orNil(value))
			if s.find(value) != nil || descriptor.Get("enumerable").ToBoolean() && (isBuiltIn || !isFunction(value)) {
				isImplicit := !goja.IsString(key) || slices.Contains(strings.Fields(implicitMethods), key.String())
				found = append(found, patch{holder, key, isFunction(value) && !isImplicit})
			}
		}
	}
	return found
}

func (u *unit) mentions(name string) bool {
	return slices.ContainsFunc(u.spans, func(part span) bool { return strings.Contains(u.text(part), name) })
}

func (u *unit) text(part span) string {
	return u.file.Source()[int(part.from)-u.file.Base() : int(part.to)-u.file.Base()]
}
