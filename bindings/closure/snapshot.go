package closure

import (
	"fmt"
	"maps"
	"math"
	"reflect"
	"slices"
	"strings"
	"unicode/utf16"
	"unicode/utf8"

	"github.com/dop251/goja"
	"github.com/dop251/goja/file"

	"pfrun/dataframe"
)

// maxSize is the most bytes that a function and its values may take, since each job and worker gets a copy.
const maxSize = 16 << 20

// Options say how to capture one function.
type Options struct {
	// Label names the function in messages, and At is where it was declared.
	Label string
	At    dataframe.Position
	// KeepsState allows the function to change the objects that it captured.
	KeepsState bool
	// Special gives the kind and arguments, as rebuild.js knows them, of an object that pf made. The kind of others is empty.
	Special func(*goja.Object) (kind string, args []goja.Value)
}

// snapshot writes the graph of values that a function can reach, in the JSON form that rebuild.js reads.
type snapshot struct {
	*Registry
	options Options

	nodes   []*node
	numbers map[goja.Value]int
	// objects lists, in order, the keys of numbers.
	objects []goja.Value
	pending []func()
	// revisits run whenever nothing is pending, to add what depends on the values found since, such as a WeakMap's entries.
	revisits []func()

	functions   []function
	instances   []*instance
	values      []string
	instancesOf map[*variable][]*instance
	ambient     map[string]bool
	shims       map[string]string

	// hasPackageCode is set once a function that is not the user's travels.
	hasPackageCode bool

	texts map[string]bool
	size  int
}

// node is one value that JSON cannot hold. All its parts are encoded values.
type node struct {
	kind                      string
	args, entries, properties []string
	prototype                 string
}

// trail is the way from a variable to a value.
type trail struct {
	parent *trail
	step   string
	// at is the nearest line of the user's, and own means that the user's code names the variable.
	at  dataframe.Position
	own bool
}

func (t *trail) to(step string) *trail { return &trail{parent: t, step: step, at: t.at, own: t.own} }

func (t *trail) String() string {
	if t.parent == nil {
		return t.step
	}
	return t.parent.String() + t.step
}

// refusal ends a snapshot from any depth.
type refusal struct{ error }

// Capture writes a program that evaluates to a function from the realm's helpers to adapter(value, settings).
// Both of those are JavaScript expressions.
func (r *Registry) Capture(value goja.Value, adapter, settings string, options Options) (program *dataframe.ScriptProgram, err error) {
	r.install()
	s := &snapshot{
		Registry: r, options: options, numbers: map[goja.Value]int{}, instancesOf: map[*variable][]*instance{},
		ambient: map[string]bool{}, shims: map[string]string{}, texts: map[string]bool{},
	}
	defer func() {
		switch stop := recover().(type) {
		case nil:
		case refusal:
			err = stop.error
		case *goja.InterruptedError:
			err = stop
		default:
			panic(stop)
		}
	}()
	root := s.encode(value, &trail{step: "func", at: options.At, own: true})
	s.followPatches()
	for len(s.pending) > 0 {
		for i := 0; i < len(s.pending); i++ { //nolint:intrange // the list grows
			s.pending[i]()
		}
		s.pending = nil
		for _, update := range s.revisits {
			update()
		}
	}
	program = s.write(root, adapter, settings)
	program.ReadOnly = s.locks()
	program.Captured = slices.Sorted(maps.Keys(s.texts))
	return program, nil
}

// locks reports whether the copies are made read-only, so that no change can stay unseen in one worker.
// Packages keep caches, and fill in the options that they are given.
func (s *snapshot) locks() bool { return !s.options.KeepsState && !s.hasPackageCode }

// later postpones the contents of a value, which keeps cycles and long chains off the stack.
func (s *snapshot) later(work func()) { s.pending = append(s.pending, work) }

func (s *snapshot) locate(u *unit, at file.Idx) (dataframe.Position, bool) {
	return s.host.Locate(u.file.Position(int(at) - u.file.Base()))
}

func (s *snapshot) refuse(path *trail, problem, fix string) {
	message := fmt.Sprintf("%s cannot be sent to where the data is: `%s` %s; %s", s.options.Label, path, problem, fix)
	panic(refusal{&dataframe.Error{Kind: dataframe.ValueError, Message: message, Position: path.at}})
}

// cannot refuses a value of the user's. Packages hold many that a function never touches, so those fail only when used.
func (s *snapshot) cannot(path *trail, problem, fix string) string {
	if path.own {
		s.refuse(path, problem, fix)
	}
	return s.add(nil, "absent", quote(fmt.Sprintf("`%s` in a package %s, so it could not be sent here", path, problem)))
}

// add makes a node and returns a reference to it.
func (s *snapshot) add(identity goja.Value, kind string, args ...string) string {
	if identity != nil {
		s.numbers[identity], s.objects = len(s.nodes), append(s.objects, identity)
	}
	s.nodes = append(s.nodes, &node{kind: kind, args: args, prototype: "0"})
	return fmt.Sprintf("[%d]", len(s.nodes)-1)
}

// encode returns a value as JSON, or as a reference to its node.
func (s *snapshot) encode(v goja.Value, path *trail) string {
	var encoded string
	switch v.(type) {
	case *goja.Object, *goja.Symbol:
		if number, known := s.numbers[v]; known {
			encoded = fmt.Sprintf("[%d]", number)
		} else {
			encoded = s.reference(v, path)
		}
	default:
		encoded = s.primitive(v, path)
	}
	if s.size += len(encoded) + 1; s.size > maxSize {
		for path.parent != nil {
			path = path.parent
		}
		s.refuse(path, fmt.Sprintf("takes the function past %d MB", maxSize>>20), "make it a frame, and join() that")
	}
	return encoded
}

func (s *snapshot) primitive(v goja.Value, path *trail) string {
	// Hiding shorter ones would garble a message.
	const shortestSecret = 8
	switch {
	case v == nil || goja.IsUndefined(v):
		return "[]"
	case goja.IsString(v):
		text := v.(goja.String)
		if path.own && text.Length() >= shortestSecret {
			s.texts[text.String()] = true
		}
		quoted := quoteUnits(text.Length(), text.CharAt)
		if strings.ContainsRune(text.String(), utf8.RuneError) {
			return s.add(nil, "escapedText", quote(quoted)) // goja's JSON.parse would replace half a surrogate pair
		}
		return quoted
	case goja.IsBigInt(v):
		return s.add(nil, "BigInt", quote(v.String()))
	case !goja.IsNumber(v):
	case goja.IsNaN(v) || goja.IsInfinity(v):
		return s.add(nil, "Number", quote(v.String()))
	case v.ToFloat() == 0 && math.Signbit(v.ToFloat()):
		return s.add(nil, "Number", `"-0"`)
	}
	return v.String()
}

func (s *snapshot) reference(v goja.Value, path *trail) string {
	if at, ok := s.builtInOrigin(v); ok {
		return s.foundAt(v, at, path)
	}
	object, ok := v.(*goja.Object)
	if !ok {
		if key := must(s.callable("Symbol", "keyFor")(nil, v)); !goja.IsUndefined(key) {
			return s.add(v, "registeredSymbol", quote(key.String()))
		}
		return s.add(v, "Symbol", quote(v.String()))
	}
	if object.ExportType() == reflect.TypeFor[goja.Proxy]() {
		return s.cannot(path, "is a Proxy", copyFix)
	}
	if kind, args := s.options.Special(object); kind != "" {
		return s.add(v, kind, s.encodeAll(args, path)...)
	}
	if how := s.find(object); how != nil {
		return s.recorded(object, how, path)
	}
	return s.data(object, path)
}

func (s *snapshot) encodeAll(values []goja.Value, path *trail) []string {
	encoded := make([]string, len(values))
	for i, v := range values {
		encoded[i] = s.encode(v, path)
	}
	return encoded
}

func (s *snapshot) foundAt(v goja.Value, at origin, path *trail) string {
	switch {
	case at.holder == nil:
		s.needShim(at.key.String())
		return s.add(v, "global", quote(at.key.String()))
	case at.key == nil:
		return s.add(v, "prototypeOf", s.encode(at.holder, path))
	}
	return s.add(v, "member", s.encode(at.holder, path), s.encode(at.key, &trail{}), quote(at.slot))
}

func (s *snapshot) needShim(name string) {
	if source := s.host.Shim(name); source != "" {
		s.shims[name] = source
	}
}

// recorded encodes a function, or a part of a class.
func (s *snapshot) recorded(object *goja.Object, how *record, path *trail) (reference string) {
	switch u := how.unit; {
	case how.bound != nil:
		reference = s.add(object, "bound", s.encodeAll(how.bound, path)...)
	case u == nil:
		reference = s.foundAt(object, how.origin, path)
	case u.obstacle != "":
		return s.cannot(path, "cannot be moved, as "+u.obstacle, "write it as a plain function")
	default:
		f := s.bind(how, path)
		parent := "null"
		if u.isClass {
			parent = s.encode(object.Prototype(), path)
		}
		args := []string{fmt.Sprint(len(s.functions)), parent}
		s.functions = append(s.functions, f)
		reference = s.add(object, "function", append(args, s.earlyInstances(f, path)...)...)
		s.inherit(object, path)
		// What a package keeps on its functions is its own affair.
		_, own := s.locate(u, u.spans[0].from)
		s.hasPackageCode = s.hasPackageCode || !own
		path = &trail{parent: path.parent, step: path.step, at: path.at, own: path.own && own}
	}
	s.copyProperties(object, path)
	return reference
}

// earlyInstances lists those that a class's computed keys need, before any object has been filled.
func (s *snapshot) earlyInstances(f function, path *trail) (numbers []string) {
	for _, use := range f.uses {
		if instance := f.instances[use.variable]; use.early && instance != nil {
			if value, _ := instance.get(nil); isObject(value) && path.own {
				s.refuse(path, "is a class with a computed key that reads `"+use.name+"`", "put the key in a constant of its own")
			}
			numbers = append(numbers, fmt.Sprint(instance.number))
		}
	}
	return numbers
}

func quote(text string) string {
	units := utf16.Encode([]rune(text))
	return quoteUnits(len(units), func(i int) uint16 { return units[i] })
}

// quoteUnits writes a string for JSON and JavaScript. Unlike an encoder of UTF-8, it keeps half a surrogate pair.
func quoteUnits(length int, unit func(int) uint16) string {
	var text strings.Builder
	text.WriteByte('"')
	for i := range length {
		switch u := unit(i); {
		case u == '"' || u == '\\':
			text.Write([]byte{'\\', byte(u)})
		case u < ' ' || u > '~':
			fmt.Fprintf(&text, `\u%04x`, u)
		default:
			text.WriteByte(byte(u))
		}
	}
	text.WriteByte('"')
	return text.String()
}
