package typegen

import (
	"encoding/json"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"pfrun/runtime"
	"pfrun/typings"
)

func newRuntime(t *testing.T) (*runtime.Runtime, *strings.Builder) {
	t.Helper()
	var out strings.Builder
	r, err := runtime.New(runtime.Options{Stdout: &out})
	require.NoError(t, err)
	t.Cleanup(func() { assert.NoError(t, r.Close()) })
	return r, &out
}

// assertSame reports what only one side has.
func assertSame(t *testing.T, exposed, declared []string) {
	t.Helper()
	missing := func(from, in []string) []string {
		return slices.DeleteFunc(slices.Clone(from), func(name string) bool { return slices.Contains(in, name) })
	}
	require.NotEmpty(t, exposed)
	assert.Empty(t, strings.Join(missing(exposed, declared), "\n"), "the runtime has these, and the typings do not")
	assert.Empty(t, strings.Join(missing(declared, exposed), "\n"), "the typings have these, and the runtime does not")
}

func withOptions(owner, name string, options []string) []string {
	names := []string{owner + "." + name}
	for _, option := range options {
		names = append(names, names[0]+" { "+option+" }")
	}
	return names
}

func TestTypingsMatchTheModule(t *testing.T) {
	r, _ := newRuntime(t)
	// A Decimal is an ordinary object, which the module keeps no record of.
	exposed := []string{"Decimal.toFixed", "Decimal.toString", "Decimal.valueOf"}
	var declared []string
	for _, m := range r.Module().Members() {
		exposed = append(exposed, withOptions(m.Owner, m.Name, m.Options)...)
	}
	for _, e := range typings.All() {
		declared = append(declared, withOptions(e.Owner, e.Name, e.OptionKeys)...)
		assert.Contains(t, e.Example, e.Name, "the example of %s.%s", e.Owner, e.Name)
	}
	assertSame(t, exposed, declared)
}

func TestTypingsMatchTheGlobals(t *testing.T) {
	r, out := newRuntime(t)
	require.NoError(t, r.RunCode(t.Context(), "globals.js", `
		const names = Object.getOwnPropertyNames(globalThis);
		const added = names.slice(names.indexOf("global")).filter(name => name !== "pf" && !name.startsWith("__"));
		const members = Object.entries({ console, process, crypto, performance, ImportMeta: import.meta })
			.flatMap(([owner, object]) => Object.getOwnPropertyNames(object).map(name => owner.toLowerCase() + "." + name));
		console.log(JSON.stringify([...added, ...members]));`))
	var exposed, declared []string
	require.NoError(t, json.Unmarshal([]byte(out.String()), &exposed))

	global, member := regexp.MustCompile(`^(declare \w+|interface) (\w+)`), regexp.MustCompile(`^  (?:readonly )?(\w+)`)
	var owner string
	for line := range strings.Lines(typings.Globals()) {
		if found := global.FindStringSubmatch(line); found != nil {
			// The bundler replaces __dirname and __filename.
			if owner = strings.ToLower(found[2]); found[1] != "interface" && !strings.HasPrefix(owner, "__") {
				declared = append(declared, found[2])
			}
		} else if found := member.FindStringSubmatch(line); found != nil && !slices.Contains([]string{"timeout", "textencoder", "textdecoder"}, owner) {
			declared = append(declared, owner+"."+found[1])
		}
	}
	assertSame(t, exposed, declared)
}
