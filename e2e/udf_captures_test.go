package e2e

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

const runOnOneRow = `const run = (f, options) => pf.range(1).select({ v: pf.udf(f, { return_dtype: T.string(), ...options })(col("id")) }).collect()[0].v;`

func TestPolyfillsAndOddValuesTravel(t *testing.T) {
	onBothEngines(t, func(t *testing.T, engine string) {
		lines := script(t, t.TempDir(), engine, runOnOneRow+`
			Math.TAU = 6.28;
			String.prototype.shout = function () { return this.padded() + "!" };
			Object.defineProperty(String.prototype, "padded", { value() { return "_" + this } });
			Array.prototype.unused = function () { return pf.from_records(this) };
			BigInt.prototype.toJSON = function () { return "big" };
			const half = "\"\\\ud83d", high = new RegExp("[\ud800-\udbff]"), sparse = [1, , 3, ,];
			console.log(run(() => [
				Math.TAU, "a".shout?.(), JSON.stringify(1n), half.length, half.charCodeAt(2), high.test("😀"), Object.keys(sparse), sparse.length,
			].join(" ")));`).lines(t)

		assert.Equal(t, []string{`6.28 _a! "big" 3 55357 true 0,2 4`}, lines)
	})
}

func TestAnIndirectChangeToACapturedObjectFails(t *testing.T) {
	lines := script(t, t.TempDir(), "embedded", runOnOneRow+`
		const ids = new (class { n = 0; next() { return String(++this.n) } })();
		const state = { seen: new Set(), list: [], day: new Date(0) }, mark = object => (object.marked = "yes");
		for (const f of [() => ids.next(), n => state.seen.add(n), n => state.list.push(n), () => state.day.setUTCDate(2), () => mark(state)]) {
			attempt(() => run(f));
		}
		console.log(run(() => ids.next(), { deterministic: false }), run(() => mark({ ...state }) + new Set(state.seen).add(1).size));`).lines(t)

	require.Len(t, lines, 6)
	for _, line := range lines[:5] {
		assert.Contains(t, line, "an object from outside the function is read-only")
	}
	assert.Equal(t, "1 yes1", lines[5])
}
