package e2e

import (
	"net"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// assertPointsAt checks that an error shows a line of the script with a caret under it, and no Java trace.
func assertPointsAt(t *testing.T, stderr, place, source string) {
	t.Helper()
	assert.Contains(t, stderr, place)
	_, after, found := strings.Cut(stderr, source+"\n")
	require.True(t, found, stderr)
	caret, _, _ := strings.Cut(after, "\n")
	assert.Contains(t, caret, "^")
	assert.NotContains(t, stderr, "org.apache.flink")
}

func TestMistakesPointAtTheirLine(t *testing.T) {
	t.Parallel()
	for source, message := range map[string]string{
		`df.select("a";`:                  `SyntaxError`,
		`df.limit("ten")`:                 `TypeError: limit(): n must be an integer, not a string`,
		`df.select("amout")`:              `ValueError: unknown column "amout"; did you mean "amount"?`,
		`df.filter(t => t.amount > 1)`:    `.gt(1)`,
		`df.sort("amount", { desc: 1 })`:  `sort() has no option "desc"`,
		`df.groupBy("amount")`:            `did you mean "group_by"?`,
		`df.with_column("a\nb", lit(1))`:  `has a line break`,
		`df.filter(col("amount").eq(""))`: `cannot combine BIGINT with STRING`,
	} {
		t.Run(source, func(t *testing.T) {
			stderr := script(t, t.TempDir(), "auto", "const df = pf.from_records([{ amount: 1 }]);\n"+source).failed(t)
			assert.Contains(t, stderr, message)
			assertPointsAt(t, stderr, "script.js:2:", source)
		})
	}
}

func TestAWriterThrowsItsJobsOwnCause(t *testing.T) {
	t.Parallel()
	const write = `df.select({ n: col("n").mul(4) }).write_json("out");`
	stderr := script(t, t.TempDir(), "flink", "const df = pf.from_records([{ n: 2n ** 62n }]);\n"+write).failed(t)
	assert.Contains(t, stderr, "FlinkError: 4611686018427387904 * 4 overflows BIGINT")
	assertPointsAt(t, stderr, "script.js:2:", write)
}

func TestAFlinkErrorCarriesItsSQLAndTrace(t *testing.T) {
	t.Parallel()
	output := script(t, t.TempDir(), "flink", `
		try {
			pf.from_records([{ n: 0 }]).select(lit(1).mod(col("n"))).collect();
		} catch (e) {
			console.log(e instanceof pf.FlinkError, e.message, e.sql.includes("MOD("), e.trace.includes("org.apache.flink"));
		}
	`).ok(t)
	assert.Equal(t, "true cannot divide 1 by 0 true true\n", output)
}

func TestAnUnreachableGatewayIsNamed(t *testing.T) {
	t.Parallel()
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	require.NoError(t, err)
	url := "http://" + listener.Addr().String()
	require.NoError(t, listener.Close())
	stderr := script(t, t.TempDir(), "auto", "\npf.from_records([{ a: 1 }]).show();", "--gateway", url).failed(t)
	assert.Contains(t, stderr, url)
	assertPointsAt(t, stderr, "script.js:2:", ".show();")
}

func TestCompileRefusesAScriptThatNeedsRows(t *testing.T) {
	t.Parallel()
	stderr := pfrun(t, t.TempDir(), "compile", "-e", "pf.from_records([{ a: 1 }]).collect()").failed(t)
	assert.Contains(t, stderr, "needs rows back")
}
