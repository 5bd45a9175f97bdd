package runtime_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestErrorsPointAtTheUsersLine(t *testing.T) {
	for name, test := range map[string]struct {
		sources files
		want    string
	}{
		"syntax": {files{"main.js": "\ufefflet é = 1 2\r\n"}, `
SyntaxError: Expected ";" but found "2"
  at main.js:1:11
  1 | let é = 1 2
    |           ^`},
		"a chain in TypeScript, after wide text": {files{"main.ts": "type A = string\r\nconst a: A = '日本'\r\n\t.replace(/語😀語語語語語語/, '語').repeat(-1)\r\n\t.trim().trim()"}, `
RangeError: Invalid count value
  at main.ts:3:29
  3 |     .replace(/語😀語語語語語語/, '語').repeat(-1)
    |                                        ^^^^^^`},
		"an imported async function": {files{
			"main.js":  "import { load } from './lib/é.js'\nawait load()",
			"lib/é.js": "class Gone extends Error { constructor() { super('no more') } }\nexport async function load() {\n  await new Promise(done => setTimeout(done))\n  throw new Gone()\n}",
		}, `
Gone: no more
  at lib/é.js:4:9
  4 |   throw new Gone()
    |         ^^^
  called from main.js:2:7`},
		"an unhandled rejection": {files{"main.js": "setTimeout(async () => { missing })\nsetTimeout(() => {}, 1e9)"}, `
ReferenceError: missing is not defined
  at main.js:1:26
  1 | setTimeout(async () => { missing })
    |                          ^^^^^^^`},
		"a misspelt method in a chain": {files{"main.js": "pf.from_records([{ a: 1 }])\n  .select('a')\n  .fliter('a')\n  .show()"}, `
TypeError: this DataFrame has no column or method "fliter"; did you mean "filter"?
  at main.js:3:4
  3 |   .fliter('a')
    |    ^^^^^^`},
		"a secret on the line": {files{"main.js": "const options = { password: 'correct horse' }; oops()"}, `
ReferenceError: oops is not defined
  at main.js:1:41
  1 | const options = { password: '******' }; oops()
    |                                         ^^^^`},
		"a script in a CommonJS project": {files{"main.ts": "import { col } from 'pf'\noops(col)", "package.json": `{"type": "commonjs"}`}, `
ReferenceError: oops is not defined
  at main.ts:2:1
  2 | oops(col)
    | ^^^^`},
		"a thrown string": {files{"main.js": "\nthrow 'oops'"}, `
Uncaught exception: 'oops'
  at main.js:2:1
  2 | throw 'oops'
    | ^^^^^`},
		"a throw inside a package": {files{"main.js": "import f from 'p'\nf()", "node_modules/p/index.js": "module.exports = () => null.x"}, `
TypeError: Cannot read property 'x' of undefined
  at main.js:2:1
  2 | f()
    | ^`},
		"a constant used too early": {files{"main.js": "console.log(rate)\nexport const rate = 2"}, `
ReferenceError: Cannot access a variable before initialization
  at main.js:1:13
  1 | console.log(rate)
    |             ^^^^`},
		"runaway recursion": {files{"main.js": "const f = n => [f(n + 1)]\nawait f(1)"}, `
RangeError: Maximum call stack size exceeded
  at main.js:1:17
  1 | const f = n => [f(n + 1)]
    |                 ^
  called from main.js:2:7`},
		"control characters, a hint and a cause": {files{"main.js": "const cause = new TypeError('low')\nthrow Object.assign(Error('\x1b[2J\\r', { cause }), { hint: 'try', sql: 'hidden' })"}, `
Error: \x1b[2J\r
  at main.js:2:21
  2 | throw Object.assign(Error('\x1b[2J\r', { cause }), { hint: 'try', sql: 'hidden' })
    |                     ^^^^^
hint: try
caused by TypeError: low
  at main.js:1:15
  1 | const cause = new TypeError('low')
    |               ^^^`},
		"a minified line": {files{"main.js": strings.Repeat("Date();", 1000) + "oops();" + strings.Repeat("Date();", 1000)}, `
ReferenceError: oops is not defined
  at main.js:1:7001
  1 | …;Date();Date();Date();Date();Date();Date();Date();oops();Date();Date();Date();Date();Date();Date();…
    |                                                    ^^^^`},
		"a bad regular expression": {files{"main.js": "\n'a'.match(/a{2,1}/)"}, `  at main.js:2:11`},
		"a module of Node's": {files{"main.js": `import fs from "node:fs"`}, `
Error: "node:fs" is a Node.js module, and pfrun has none of those
  at main.js:1:16`},
		"a required module of Node's": {files{"main.js": `const fs = require("fs")`}, `
Error: "fs" is a Node.js module, and pfrun has none of those
  at main.js:1:12`},
		"a missing package":      {files{"main.js": `import "nope"`}, "Error: cannot find module \"nope\"\n  at main.js:1:8"},
		"a file in Latin-1":      {files{"main.js": "console.log('\xe9')"}, "main.js is not UTF-8 text"},
		"an await without end":   {files{"main.js": "await new Promise(() => {})"}, "nothing is left to settle"},
		"a hostile thrown value": {files{"main.js": "throw Object.defineProperty(new Error(), 'message', { get() { throw 1 } })"}, "at main.js:1:29"},
		"an ignored locale":      {files{"main.js": "new Date().toLocaleDateString('de')"}, "takes no locale or options"},
	} {
		t.Run(name, func(t *testing.T) {
			_, err := run(t, test.sources)
			require.Error(t, err)
			want := strings.TrimPrefix(test.want, "\n")
			if strings.Contains(want, "^") {
				assert.Equal(t, want, err.Error())
			} else {
				assert.Contains(t, err.Error(), want)
			}
		})
	}
}
