package e2e

import (
	"regexp"
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestPlotsAreTheSameOnBothEngines(t *testing.T) {
	t.Parallel()
	onBothEngines(t, func(t *testing.T, engine string) {
		output := script(t, t.TempDir(), engine, `
			const df = pf.from_records([["日本", -10, 0.3], ["\x1b", 30, 0.1], [null, null, 0.29], ["b", 5, null]], ["k", "n", "x"])
			df.sort("n").plot({ y: "n" })
			df.plot({ x: "x", bins: 2 })`).ok(t)
		bars := regexp.MustCompile(`█{4,}[▏▎▍▌▋▊▉]?`)
		assert.Equal(t, `n by k
日本 #│ -10
b                     │# 5
\x1b                  │# 30
NULL                  │ NULL
rows by x (1 without a value)
[0.1, 0.2) │# 1
[0.2, 0.3) │# 1
[0.3, 0.4) │# 1
`, bars.ReplaceAllString(output, "#"))
	})
}

func TestPlotChoosesItsKindOrRefuses(t *testing.T) {
	t.Parallel()
	output := script(t, t.TempDir(), "embedded", `
		const df = pf.from_records(Array.from({ length: 300 }, (_, n) => ({ at: new Date((299 - n) * 1000), n, k: "a" })))
		df.plot()
		df.select("n").filter(t => t.n.lt(0)).plot()
		attempt(() => df.plot("bar"))
		attempt(() => df.plot("lien"))
		attempt(() => df.plot({ y: "k" }))
		attempt(() => df.plot({ x: "att" }))
		attempt(() => df.select("k").plot())
		attempt(() => pf.from_records([{ x: Infinity }]).plot())
		attempt(() => pf.read_generic("datagen", { schema: { n: T.int32() }, options: {} }).plot())`).ok(t)
	assert.Regexp(t, `^n by at .*\n +29\d ┼─`, output, "the line starts at the top, as rows are put in order of x")
	assert.Regexp(t, `1970-01-01 00:00:00Z +1970-01-01 00:04:59Z
n: nothing to plot.*
ValueError: a bar chart takes 200 rows at most.*
ValueError: .*did you mean "line"\?
TypeError: plot\(\) needs numbers in column "k", which is STRING.*
ValueError: .*did you mean "at"\?
ValueError: plot\(\) needs a column of numbers.*
ValueError: .*NaN or infinite.*
ValueError: plot\(\) needs a frame that ends.*
$`, output)
}
