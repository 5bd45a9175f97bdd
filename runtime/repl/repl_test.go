package repl

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"pfrun/runtime"
)

// pipe runs a session on piped input, and returns its results and messages together.
func pipe(t *testing.T, dir, input string) (string, error) {
	t.Helper()
	var out strings.Builder
	err := Run(t.Context(), Options{Runtime: runtime.Options{Stdout: &out, Stderr: &out, Dir: dir}, Stdin: strings.NewReader(input)})
	return out.String(), err
}

func write(t *testing.T, dir, name, text string) {
	t.Helper()
	require.NoError(t, os.MkdirAll(filepath.Dir(filepath.Join(dir, name)), 0o700))
	require.NoError(t, os.WriteFile(filepath.Join(dir, name), []byte(text), 0o600))
}

func TestEntries(t *testing.T) {
	dir := t.TempDir()
	write(t, dir, "m.ts", "export const n: number = 100; export default 'main'")
	write(t, dir, "lib/load.ts", "#!/usr/bin/env pfrun\nimport { n as m } from '../m'\nexport const k = twice(m)\nfunction twice(x: number) { return 2 * x }")
	for name, test := range map[string]struct{ input, want string }{
		"a constant declared again":   {"const n = 1\nfunction f() { return n }\nconst n = n + 1\nf()", "2\n"},
		"a class and block variables": {"class A { x = 1 }\nclass A { x = 2 }\nfor (var i = 0; i < 2; i++) { var k = i }; [new A(), k]", "[ A { x: 2 }, 1 ]\n"},
		"TypeScript and await":        {"interface P { a: number }\nconst p: P = await new Promise(r => setTimeout(r, 1, { a: 1 }))\np", "{ a: 1 }\n"},
		"a promise is not awaited":    {"Promise.resolve(1)\nawait _", "Promise { 1 }\n1\n"},
		"imports":                     {"const n = 1\nimport m, { n as k } from './m'; k + n\nimport { col } from 'pf'\nm + col('a')?.constructor.name", "101\n'mainExpression'\n"},
		"a module keeps its names":    {"const n = 1\nconst { default: d, n: k } = await import('./m')\n[n, d, k]", "[ 1, 'main', 100 ]\n"},
		"a chain over lines":          {"const a = [3, 1]\n  // why\n\n  .sort()\n  .join()\na", "'1,3'\n"},
		"brackets, templates, else":   {"{a: 1,\n b: `x\n.help`}\nif (false) console.log(1)\nelse console.log(2)", "{ a: 1, b: 'x\\n.help' }\n2\n"},
		"the last result":             {"'a'\nconsole.log(_)\n_ + 'b'\nconst _ = 'mine'\n1\n_", "'a'\na\n'ab'\n1\n'mine'\n"},
		"constants":                   {"-1\n!true\n1 === 1\n'a' + 'b'\n[0]; typeof 1;\nNaN", "-1\nfalse\ntrue\n'ab'\n'number'\nNaN\n"},
		"arithmetic over lines":       {"const n = 9\n  - 4\n  / 2\nn\n-n", "7\n-7\n"},
		"as Windows saves it":         {"\ufeff1 +\r\n2\r\n", "3\n"},
		"timers outlast the input":    {"void setTimeout(() => console.log('late'), 1)", "late\n"},
		".load":                       {".load lib/load.ts\ntwice(k)", "400\n"},
		".exit":                       {"1\n.exit\n2", "1\n"},
		".sql":                        {"const df = pf.from_records([{ a: 1 }])\n.sql df.select({ b: df.a })", " AS `b`"},
		".timer":                      {".timer on\n1", "The timer is on.\n1\ntook "},
		".help":                       {".help", ".load file"},
	} {
		t.Run(name, func(t *testing.T) {
			output, err := pipe(t, dir, test.input)
			require.NoError(t, err, output)
			if strings.HasSuffix(test.want, "\n") {
				assert.Equal(t, test.want, output)
			} else {
				assert.Contains(t, output, test.want)
			}
		})
	}
}

func TestAFailedEntryKeepsTheSessionAndFailsTheRun(t *testing.T) {
	output, err := pipe(t, "", "const a = 1\nconst a = nope\n[a, _error.name]\nconst f = () => [f()]; await f()\nawait a\n.timer off\n.hlep\nf(")
	assert.Equal(t, &runtime.ExitError{Code: 1}, err)
	assert.Contains(t, output, "ReferenceError: nope is not defined\n  at [entry 2]:1:11\n  1 | const a = nope\n    |           ^^^^\n[ 1, 'ReferenceError' ]\n")
	assert.Regexp(t, `(?s)Maximum call stack size exceeded.*\n1\n.*did you mean ".help".*Unexpected end of file`, output)
}

func TestSaveWritesAScriptThatRuns(t *testing.T) {
	dir := t.TempDir()
	write(t, dir, "mine.js", "precious")
	output, _ := pipe(t, dir, `import { col } from "pf"
		const n = 1
		broken(
		)
		import { col } from "pf"
		const n = n + 1, options = { password: "open sesame" }
		[n, 3]
		.save a.js
		.concat(4)
		console.log(_, col.name)
		.save a.js
		.save mine.js`)
	assert.Contains(t, output, "mine.js exists already")
	mine, err := os.ReadFile(filepath.Join(dir, "mine.js"))
	require.NoError(t, err)
	assert.Equal(t, "precious", string(mine))
	saved, err := os.ReadFile(filepath.Join(dir, "a.js"))
	require.NoError(t, err)
	assert.NotContains(t, string(saved), "sesame")

	var out strings.Builder
	rt, err := runtime.New(runtime.Options{Stdout: &out, Dir: dir})
	require.NoError(t, err)
	require.NoError(t, rt.RunFile(t.Context(), "a.js"))
	require.NoError(t, rt.Close())
	assert.Equal(t, "[ 2, 3, 4 ] col\n", out.String())
}

func TestHistoryIsSharedAndMaskedAfresh(t *testing.T) {
	path := filepath.Join(t.TempDir(), "home", "history")
	first, second := openHistory(path), openHistory(path)
	add := func(h *history, entry string, mask func(string) string) {
		_, err := h.Write(entry)
		require.NoError(t, err)
		require.NoError(t, h.store(mask))
	}
	add(first, "const p = 'sesame'", strings.Clone)
	add(second, "two\nlines", strings.Clone)
	add(first, "use(p)", strings.NewReplacer("sesame", "***").Replace)
	assert.Equal(t, []string{"const p = '***'", "two\nlines", "use(p)"}, openHistory(path).entries)
	info, err := os.Stat(path)
	require.NoError(t, err)
	assert.Equal(t, os.FileMode(0o600), info.Mode())
}
