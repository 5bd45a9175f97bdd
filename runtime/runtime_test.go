package runtime_test

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"pfrun/runtime"
)

type files map[string]string

// run writes files to a new directory and runs the one whose name starts with "main".
func run(t *testing.T, sources files) (output string, err error) {
	t.Helper()
	dir, main := t.TempDir(), ""
	for name, text := range sources {
		require.NoError(t, os.MkdirAll(filepath.Dir(filepath.Join(dir, name)), 0o755))
		require.NoError(t, os.WriteFile(filepath.Join(dir, name), []byte(text), 0o600))
		if strings.HasPrefix(name, "main") {
			main = name
		}
	}
	var out strings.Builder
	rt := newRuntime(t, runtime.Options{Stdout: &out, Stderr: &out, Dir: dir, Args: []string{"-x", "é"}, Env: []string{"NODE_ENV=a=b"}})
	err = rt.RunFile(t.Context(), main)
	return strings.ReplaceAll(out.String(), dir, "DIR"), err
}

func newRuntime(t *testing.T, options runtime.Options) *runtime.Runtime {
	t.Helper()
	rt, err := runtime.New(options)
	require.NoError(t, err)
	t.Cleanup(func() { assert.NoError(t, rt.Close()) })
	return rt
}

func TestScripts(t *testing.T) {
	for name, test := range map[string]struct {
		sources files
		want    string
	}{
		"TypeScript with imports and JSON": {files{
			"main.ts":    `import { twice, type N } from "./lib/a"; import c from "./c.json" with { type: "json" }; enum E { A = 2 }; const n: N = c.n; console.log(twice(n), E.A); export { n }`,
			"lib/a.ts":   `export type N = number; export const twice = (n: N): N => n * 2`,
			"c.json":     "\ufeff" + `{"n": 21}`,
			"unused.txt": "",
		}, "42 2\n"},
		"top-level await and dynamic import": {files{
			"main.js": `const { x } = await import("./a.js"); console.log(x); export default 1`,
			"a.js":    `export const x = await new Promise(done => setTimeout(done, 1, "late"))`,
		}, "late\n"},
		"packages": {files{
			"main.js":                       `import pad from "pad"; import { on } from "events"; console.log(pad("a"), on)`,
			"package.json":                  `{"sideEffects": false}`,
			"node_modules/pad/package.json": `{"main": "pad.js"}`,
			"node_modules/pad/pad.js":       `try { require("fs") } catch {}; module.exports = s => " " + s`,
			"node_modules/events/index.js":  `exports.on = "installed"`,
		}, " a installed\n"},
		"CommonJS with a hashbang": {files{"main": "#!/usr/bin/env pfrun\nmodule.exports = 1; console.log(require('./a.js').a, __dirname)", "a.js": "exports.a = 1"}, "1 DIR\n"},
		"top-level await in a CommonJS project": {
			files{"main.js": `import { col } from "pf"; import { a } from "./a.js"; console.log(await a, col.name)`, "a.js": "export const a = 1", "package.json": `{"type": "commonjs"}`},
			"1 col\n",
		},
		"an empty script": {files{"main.js": "// nothing\n"}, ""},
		"import.meta is each file's own": {files{
			"main.js":      `import { meta } from "./é %41 x/a.js"; console.log(import.meta.dirname, meta().filename, meta().url)`,
			"é %41 x/a.js": `export const meta = () => import.meta`,
		}, "DIR DIR/é %41 x/a.js file://DIR/%C3%A9%20%2541%20x/a.js\n"},
		"process": {
			files{"main.js": `console.log(process.argv.join(), process.env.NODE_ENV, process.env.NONE, process.cwd()); process.stdout.write("x"); process.stderr.write(new Uint8Array([121]))`},
			"pfrun,DIR/main.js,-x,é a=b undefined DIR\nxy",
		},
		"the order of tasks": {files{"main.js": `
			let ticks = 0
			const interval = setInterval(() => { console.log("tick"); if (++ticks == 2) clearInterval(interval) })
			clearTimeout(setTimeout(() => console.log("never"), 1e9))
			setTimeout(() => console.log("never"), 1e9).unref()
			queueMicrotask(() => console.log("micro"))
			process.nextTick(console.log, "next")
			console.log("sync")`}, "sync\nmicro\nnext\ntick\ntick\n"},
		"a rejection handled in the same turn": {files{"main.js": `const p = Promise.reject(1); await null; p.catch(e => console.log("caught", e))`}, "caught 1\n"},
		"recent syntax": {files{"main.ts": `
			{ using r = { [Symbol.dispose]() { console.log("closed") } } }
			async function* g() { yield 1 }
			console.log(await Array.fromAsync(g()), /^[0-9a-f]{8}-.{4}-4.{3}-[89ab].{3}-.{12}$/.test(crypto.randomUUID()), performance.now() > 0)`,
		}, "closed\n[ 1 ] true true\n"},
		"a logged error": {
			files{"main.js": "function f() {\n  return Object.assign(new RangeError('far', { cause: 1 }), { code: 7 })\n}\nconsole.log(f())"},
			"RangeError: far\n    at f (DIR/main.js:2:24)\n    at DIR/main.js:4:13 {\n  code: 7,\n  [cause]: 1\n}\n",
		},
	} {
		t.Run(name, func(t *testing.T) {
			output, err := run(t, test.sources)
			require.NoError(t, err)
			assert.Equal(t, test.want, output)
		})
	}
}

func TestConsolePrintsWhatNodePrints(t *testing.T) {
	want, err := os.ReadFile("testdata/console.txt")
	require.NoError(t, err)
	var out strings.Builder
	require.NoError(t, newRuntime(t, runtime.Options{Stdout: &out}).RunFile(t.Context(), "testdata/console.mjs"))
	assert.Equal(t, string(want), out.String())
}

func TestExitCodes(t *testing.T) {
	for code, want := range map[string]int{
		`try { process.exit(3) } finally { console.log("on") }`: 3,
		`setTimeout(() => { process.exitCode = 4 })`:            4,
		`process.exitCode = 5; await null; process.exit()`:      5,
		`setInterval(() => {}); process.exit(0)`:                0,
		`process.exit(256)`:                                     1,
		`process.exit("failed")`:                                1,
	} {
		output, err := run(t, files{"main.js": code})
		assert.Equal(t, &runtime.ExitError{Code: want}, err, code)
		assert.Empty(t, output, code)
	}
}

func TestCancellingStopsAScriptAndKeepsTheRuntime(t *testing.T) {
	var out strings.Builder
	rt := newRuntime(t, runtime.Options{Stdout: &out})
	for _, code := range []string{
		`cancel(); for (;;) try { for (;;); } catch {}`,
		`await null; cancel(); for (;;);`,
		`await (async () => { cancel(); for (;;); })()`,
		`await new Promise(done => { const t = setTimeout(done, 1e9); globalThis.left = t; cancel() })`,
	} {
		ctx, cancel := context.WithCancelCause(t.Context())
		cause := errors.New("enough")
		require.NoError(t, rt.Set("cancel", func() { cancel(cause) }))
		require.ErrorIs(t, rt.RunCode(ctx, "loop", code), cause, code)

		out.Reset()
		require.NoError(t, rt.RunCode(t.Context(), "next", `clearTimeout(globalThis.left); console.log(await 1)`), code)
		assert.Equal(t, "1\n", out.String())
	}
}

func TestRuntimesAreIndependent(t *testing.T) {
	require.NoError(t, newRuntime(t, runtime.Options{}).RunCode(t.Context(), "a", `globalThis.shared = TextEncoder.shared = 1`))
	require.NoError(t, newRuntime(t, runtime.Options{}).RunCode(t.Context(), "b", `if (globalThis.shared || TextEncoder.shared) throw 1`))
}

func BenchmarkStart(b *testing.B) {
	for b.Loop() {
		rt, err := runtime.New(runtime.Options{})
		require.NoError(b, err)
		require.NoError(b, rt.RunCode(b.Context(), "start", `console.log(1)`))
		require.NoError(b, rt.Close())
	}
}
