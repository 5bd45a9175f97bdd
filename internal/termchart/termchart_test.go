package termchart

import (
	"math"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/jedib0t/go-pretty/v6/text"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestBarsAreToScale(t *testing.T) {
	assert.Equal(t, `t
a   ██│ -2
b     │████████ 8
é語   │█▌ 1.5`, Bars("t", []Bar{{"a", "-2", -2}, {"b", "8", 8}, {"é語", "1.5", 1.5}}, 21))
}

func TestResampleKeepsUnevenSteps(t *testing.T) {
	series, averaged := resample([]Point{{0, 0}, {1, 8}, {5, 0}}, 6)
	assert.Equal(t, []float64{0, 8, 6, 4, 2, 0}, series)
	assert.False(t, averaged)
}

func TestChartsFitAtAnyScale(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	for range 500 {
		width, scale := 40+random.IntN(60), math.Pow10(random.IntN(60)-30)*float64(random.IntN(3))
		var bars []Bar
		var points []Point
		for i := range 1 + random.IntN(5) {
			value := random.NormFloat64() * scale
			bars, points = append(bars, Bar{strings.Repeat("語", random.IntN(40)), "123", value}), append(points, Point{float64(i), value})
		}
		for line := range strings.Lines(Bars("", bars, width) + "\n" + Line("", points, "a", "b", width)) {
			require.LessOrEqual(t, text.StringWidth(strings.TrimSuffix(line, "\n")), width, line)
		}
	}
}
