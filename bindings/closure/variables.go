package closure

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/dop251/goja"
)

// instance is one run's copy of a variable.
type instance struct {
	*variable
	get, set goja.Callable
	// number is its place in the program's list, and alias its name there.
	number int
	alias  string
}

// function is a unit with the instances that it closes over. It leaves the other names to the runtime.
type function struct {
	*unit
	instances map[*variable]*instance
}

// bind finds the instances of a function's free variables, and queues their values.
func (s *snapshot) bind(how *record, from *trail) (f function) {
	f = function{how.unit, map[*variable]*instance{}}
	list, _ := goja.AssertFunction(how.accessors)
	for i, pair := range items(must(list(nil))) {
		candidate := &instance{variable: f.free[i]}
		candidate.get, _ = goja.AssertFunction(pair.(*goja.Object).GetIdx(0))
		candidate.set, _ = goja.AssertFunction(pair.(*goja.Object).GetIdx(1))
		value, err := candidate.get(nil)
		if _, unset := errors.AsType[*goja.Exception](err); !unset {
			must(0, err)
		}
		path := s.checkUses(f.unit, candidate.variable, value, from)
		if candidate.global && s.isAmbient(candidate.name, value) {
			s.ambient[candidate.name] = true
			s.keepNodeEnv(f.unit, candidate.variable)
			continue
		}
		f.instances[candidate.variable] = s.instanceLike(candidate, value, path)
	}
	return f
}

// isAmbient reports whether a global is left for the other runtime to have or to lack.
func (s *snapshot) isAmbient(name string, value goja.Value) bool {
	if value == nil || hostGlobal(name) != "" && s.find(value) == nil && isObject(value) {
		return true
	}
	if at, ok := s.builtInOrigin(orNil(value)); ok && at.holder == nil && at.key.String() == name {
		s.needShim(name)
		return true
	}
	return false
}

// keepNodeEnv serves the packages that read process.env.NODE_ENV, which the loader spells through globalThis.
func (s *snapshot) keepNodeEnv(u *unit, v *variable) {
	if v.name != "globalThis" || !slices.ContainsFunc(u.uses, func(use use) bool { return use.variable == v && use.member == "process" }) {
		return
	}
	mode := "undefined"
	if value := s.builtIn("process", "env").Get("NODE_ENV"); value != nil && goja.IsString(value) {
		mode = quote(value.String())
	}
	s.shims["process"] = "() => ({ env: { NODE_ENV: " + mode + " } })"
}

func isObject(v goja.Value) bool {
	_, ok := v.(*goja.Object)
	return ok
}

// orNil returns the value if it is an object, as other values may not be fit for a map's key.
func orNil(v goja.Value) goja.Value {
	if isObject(v) {
		return v
	}
	return nil
}

// instanceLike returns the known instance that the candidate is, or else adds it. Without a value, it is not yet initialised.
func (s *snapshot) instanceLike(candidate *instance, value goja.Value, path *trail) *instance {
	for _, known := range s.instancesOf[candidate.variable] {
		if value != nil && s.same(known, candidate, value) {
			return known
		}
	}
	candidate.number = len(s.instances)
	s.instances, s.values = append(s.instances, candidate), append(s.values, "")
	s.instancesOf[candidate.variable] = append(s.instancesOf[candidate.variable], candidate)
	s.later(func() {
		var encoded string
		if value == nil {
			encoded = s.cannot(path, "is not set yet", "declare it before the action that runs the function")
		} else {
			encoded = s.encode(value, path)
		}
		s.values[candidate.number] = encoded
	})
	return candidate
}

// same tells whether two instances can be one. If code assigns to them, only an assignment can show that.
func (s *snapshot) same(known, candidate *instance, value goja.Value) bool {
	if held, err := known.get(nil); err != nil || !held.SameAs(value) {
		return false
	}
	if candidate.set == nil || candidate.global {
		return true
	}
	marker := s.vm.NewObject()
	if _, err := candidate.set(nil, marker); err != nil {
		return true // a constant
	}
	held, _ := known.get(nil)
	must(candidate.set(nil, value))
	return held == goja.Value(marker)
}

// checkUses refuses what the user's code must not do with an outer variable, and returns the trail to its value.
func (s *snapshot) checkUses(u *unit, v *variable, value goja.Value, from *trail) *trail {
	var path *trail
	probed := slices.ContainsFunc(u.uses, func(use use) bool { return use.variable == v && use.probes })
	for _, use := range u.uses {
		if use.variable != v {
			continue
		}
		at, own := s.locate(u, use.at)
		here := &trail{step: v.name, at: at, own: own}
		if !own {
			return &trail{step: v.name, at: from.at}
		}
		if path == nil {
			path = here
		}
		if problem, fix := s.misuse(use, value, probed); problem != "" {
			s.refuse(here, problem, fix)
		}
	}
	return path
}

func (s *snapshot) misuse(use use, value goja.Value, probed bool) (problem, fix string) {
	const copied = "but each worker has only a copy of it"
	switch at, _ := s.builtInOrigin(orNil(value)); {
	case use.global && value == nil && !probed:
		return "is not defined", "declare it, or correct its name"
	case use.global && hostGlobal(use.name) != "" && !probed && s.isAmbient(use.name, value):
		return "does not exist where the function runs", hostGlobal(use.name)
	case at.holder == nil && at.key != nil && at.key.String() == "pf" && use.member != "Decimal":
		return "has only pf.Decimal where the function runs", "a function gets plain values, not frames or expressions"
	case use.assigns:
		return "is assigned to by the function, " + copied, "return the value, or keep a running one with pf.udaf()"
	case !s.options.KeepsState && (use.mutates || changesCollection(value, use.member)):
		return "is changed by the function, " + copied,
			"return the value, or keep a running one with pf.udaf(); for a cache of each worker's own, pass deterministic: false"
	}
	return "", ""
}

func changesCollection(value goja.Value, method string) bool {
	object, ok := value.(*goja.Object)
	if !ok || method == "" || object.ExportType() == nil {
		return false
	}
	methods := "push pop shift unshift splice sort reverse fill copyWithin"
	if object.ClassName() != "Array" {
		methods = "add set delete clear"
	}
	return slices.Contains(strings.Fields(methods), method) && (object.ClassName() == "Array" || isMap(object) || isSet(object))
}

// chooseAliases lets each instance keep its name unless that would hide another variable.
func (s *snapshot) chooseAliases() {
	taken := map[string]bool{"this": true, "arguments": true}
	for _, instance := range s.instances {
		if instance.alias = instance.name; taken[instance.name] || s.ambient[instance.name] {
			instance.alias = fmt.Sprintf("%s$pf%d", instance.name, instance.number)
		}
		taken[instance.name] = true
	}
}
