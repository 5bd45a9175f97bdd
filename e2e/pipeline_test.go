package e2e

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"pfrun/internal/testenv"
)

const revenueTable = `┌─────────┬────────┬────────────────┬─────────────────────┐
│ country │ orders │        revenue │ latest              │
│ STRING  │ BIGINT │ DECIMAL(38, 2) │ TIMESTAMP(3)        │
├─────────┼────────┼────────────────┼─────────────────────┤
│ DE      │     54 │        1899.50 │ 2025-03-04 17:56:08 │
│ NO      │     43 │        1242.75 │ 2025-03-04 16:56:20 │
│ FR      │     38 │         843.00 │ 2025-03-04 13:57:44 │
│ BR      │     22 │         387.50 │ 2025-03-04 13:33:58 │
│ JP      │     16 │         379.25 │ 2025-03-04 16:23:53 │
└─────────┴────────┴────────────────┴─────────────────────┘
5 rows
`

const readRevenue = `
	const schema = { country: T.string(), orders: T.int64(), revenue: T.decimal(38, 2), latest: T.timestamp(3) };
	pf.read_parquet("out/revenue", { schema }).sort("revenue", { descending: true }).show();
`

func revenueExample(t *testing.T) string {
	t.Helper()
	path, err := filepath.Abs("../scripts/examples/revenue.js")
	require.NoError(t, err)
	return path
}

func TestRevenueExampleOnTheLocalFlink(t *testing.T) {
	t.Parallel()
	testenv.FlinkHome(t)
	dir := t.TempDir()
	assert.Equal(t, revenueTable, pfrun(t, dir, "--engine", "flink", revenueExample(t)).ok(t))
	assert.Equal(t, revenueTable, script(t, dir, "flink", readRevenue).ok(t))
}

func TestAGatewayInAnotherTimeZoneGivesTheSameRows(t *testing.T) {
	t.Parallel()
	url, dir := testenv.PlainGateway(t, "Pacific/Auckland"), t.TempDir()
	assert.Equal(t, revenueTable, pfrun(t, dir, "--gateway", url, revenueExample(t)).ok(t))
	assert.Equal(t, revenueTable, script(t, dir, "flink", readRevenue).ok(t), "what it wrote, read by the local Flink")
	output := script(t, dir, "auto", everyType+`pf.from_records(rows, { schema }).collect().forEach(dump);`, "--gateway", url).ok(t)
	assert.Equal(t, []string{awkwardRow, nullRow, emptyRow}, outputLines(output))
}

func TestReadmeShowsTheExampleAsItIs(t *testing.T) {
	t.Parallel()
	readme, err := os.ReadFile("../README.md")
	require.NoError(t, err)
	example, err := os.ReadFile(revenueExample(t))
	require.NoError(t, err)
	_, pipeline, found := strings.Cut(string(example), "const revenue")
	require.True(t, found)
	assert.Contains(t, string(readme), pipeline)
}

func TestStepsKeepTheirMeaningWhenMerged(t *testing.T) {
	t.Parallel()
	onBothEngines(t, func(t *testing.T, engine string) {
		output := script(t, t.TempDir(), engine, `
			const df = pf.from_records([[1, 30], [2, null], [3, 10], [4, NaN], [5, 20]], ["id", "x"]);
			const ids = frame => dump(frame.collect().map(row => row.id));
			ids(df.sort("x"));
			ids(df.sort("x", { descending: true, nulls_first: false }).limit(3).filter(t => t.id.gt(1)));
			ids(df.sort("x").select({ id: col("id"), x: col("id").neg() }).limit(2));
			ids(df.filter(t => t.x.lt(25).not()).sort("id"));
			ids(df.agg({ n: col("x").count() }).select({ id: lit(7) }));
		`).ok(t)
		assert.Equal(t, []string{"[3,5,1,4,2]", "[4,5]", "[3,5]", "[1,4]", "[7]"}, outputLines(output))
	})
}

func TestAnUpdatingResultGivesItsFinalRows(t *testing.T) {
	t.Parallel()
	output := script(t, t.TempDir(), "flink", `
		pf.config.set("execution.runtime-mode", "streaming");
		const counts = pf.from_records([..."abacab"].map(k => ({ k }))).group_by("k").agg({ n: col("*").count() });
		dump(counts.collect().map(row => row.k + row.n).sort());
	`).ok(t)
	assert.JSONEq(t, `["a3", "b2", "c1"]`, output)
}
