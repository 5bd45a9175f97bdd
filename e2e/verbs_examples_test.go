package e2e

import (
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"pfrun/internal/testenv"
)

func pipelineExample(t *testing.T, name string) string {
	t.Helper()
	path, err := filepath.Abs(filepath.Join("../scripts/examples", name))
	require.NoError(t, err)
	return path
}

const dailyTotals = `┌────────────┬─────────┬────────┬────────────────┐
│ day        │ country │ orders │          total │
│ DATE       │ STRING  │ BIGINT │ DECIMAL(38, 2) │
├────────────┼─────────┼────────┼────────────────┤
│ 2025-03-01 │ BR      │      1 │         120.00 │
│ 2025-03-01 │ NO      │      1 │          24.40 │
│ 2025-03-02 │ NO      │      1 │           4.50 │
│ 2025-03-02 │ unknown │      1 │          55.10 │
└────────────┴─────────┴────────┴────────────────┘
4 rows
`

func TestDailyLoadCanBeRunAgain(t *testing.T) {
	t.Parallel()
	testenv.FlinkHome(t)
	dir := t.TempDir()
	for _, engine := range []string{"embedded", "flink"} {
		assert.Equal(t, dailyTotals, pfrun(t, dir, "--engine", engine, pipelineExample(t, "daily_etl.js")).ok(t), engine)
		assert.DirExists(t, filepath.Join(dir, "out/orders/day=2025-03-02"))
	}
}

const convertedPayments = `┌────────┬──────────┬────────────────┬─────────────────────┬───────────────┬────────────────┐
│     id │ currency │         amount │ at                  │          rate │            usd │
│ BIGINT │ STRING   │ DECIMAL(10, 2) │ TIMESTAMP(3)        │ DECIMAL(8, 4) │ DECIMAL(12, 2) │
├────────┼──────────┼────────────────┼─────────────────────┼───────────────┼────────────────┤
│      1 │ EUR      │         100.00 │ 2025-03-03 09:30:00 │        1.0410 │         104.10 │
│      2 │ EUR      │         100.00 │ 2025-03-03 12:00:00 │        1.0490 │         104.90 │
│      3 │ NOK      │        2500.00 │ 2025-03-03 08:00:00 │          NULL │           NULL │
│      4 │ NOK      │        2500.00 │ 2025-03-03 15:45:00 │        0.0891 │         222.75 │
└────────┴──────────┴────────────────┴─────────────────────┴───────────────┴────────────────┘
4 rows
`

func TestTemporalJoinGivesTheSameAsAStream(t *testing.T) {
	t.Parallel()
	testenv.FlinkHome(t)
	for _, flag := range []string{"--engine=embedded", "-Dexecution.runtime-mode=streaming"} {
		assert.Equal(t, convertedPayments, pfrun(t, t.TempDir(), flag, pipelineExample(t, "temporal_join.js")).ok(t), flag)
	}
}

func TestClickstreamGivesVisitsAndTopPages(t *testing.T) {
	t.Parallel()
	clicks, visits, dir := newTopic(t, 1), newTopic(t, 1), t.TempDir()
	click := func(visitor, page, time string) string {
		return `{"visitor": "` + visitor + `", "page": "` + page + `", "at": "2025-03-04T` + time + `Z"}`
	}
	clicks.Produce(0,
		click("a", "/home", "10:00:00"), click("b", "/home", "10:01:02"), click("a", "/tea", "10:01:00"), click("a", "/home", "10:02:00"),
		click("b", "/cart", "10:09:00"), click("b", "/tea", "10:11:00"),
		click("c", "/closes-the-earlier-windows", "11:00:00"))
	job := startStream(t, dir, "-D", "execution.checkpointing.interval=500 ms", pipelineExample(t, "clickstream.js"), clicks.Servers, clicks.Name, visits.Name)
	topPages := func() []string { return publishedLines(t, filepath.Join(dir, "out/top_pages")) }
	job.await("the top pages appeared", func() bool { return len(topPages()) >= 3 })

	assert.ElementsMatch(t, []string{
		`{"visitor":"a","window_start":"2025-03-04 10:00:00","window_end":"2025-03-04 10:07:00","clicks":3,"pages":2}`,
		`{"visitor":"b","window_start":"2025-03-04 10:01:02","window_end":"2025-03-04 10:06:02","clicks":1,"pages":1}`,
		`{"visitor":"b","window_start":"2025-03-04 10:09:00","window_end":"2025-03-04 10:16:00","clicks":2,"pages":2}`,
	}, visits.Values(3))
	job.interrupt()
	assert.ElementsMatch(t, []string{
		`{"window_start":"2025-03-04 10:00:00","window_end":"2025-03-04 10:10:00","page":"/home","views":3,"place":1}`,
		`{"window_start":"2025-03-04 10:00:00","window_end":"2025-03-04 10:10:00","page":"/cart","views":1,"place":2}`,
		`{"window_start":"2025-03-04 10:10:00","window_end":"2025-03-04 10:20:00","page":"/tea","views":1,"place":1}`,
	}, topPages())
}

func TestRunningTotalsReplaceEarlierOnes(t *testing.T) {
	t.Parallel()
	transfers, balances := newTopic(t, 1), newTopic(t, 1)
	transfers.Produce(0, `{"account": "a", "amount": 100}`, `{"account": "b", "amount": 0.10}`, `{"amount": 5}`, `{"account": "a", "amount": -12.50}`)
	job := startStream(t, t.TempDir(), pipelineExample(t, "running_totals.js"), transfers.Servers, transfers.Name, balances.Name)
	latest := map[string]string{}
	job.await("the last balance appeared", func() bool {
		for _, record := range balances.Records(2) {
			latest[string(record.Key)] = string(record.Value)
		}
		return strings.Contains(latest[`{"account":"a"}`], `"transfers":2`)
	})
	job.interrupt()

	assert.Len(t, latest, 2)
	assert.JSONEq(t, `{"account": "a", "balance": 87.5, "transfers": 2}`, latest[`{"account":"a"}`])
	assert.JSONEq(t, `{"account": "b", "balance": 0.1, "transfers": 1}`, latest[`{"account":"b"}`])
}
