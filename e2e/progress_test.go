package e2e

import (
	"fmt"
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestForegroundStreamShowsItsProgress(t *testing.T) {
	t.Parallel()
	m, topic := onSharedFlink(t), newTopic(t, 1)
	at := func(clock string) string { return fmt.Sprintf(`{"ts": "2025-03-04 %s"}`, clock) }
	topic.Produce(0, at("05:00:01"), at("05:00:30"))
	writeFile(t, m.dir, "script.js", kafkaPrelude+`
		pf.read_kafka(servers, { topic, schema: { ts: T.timestamp(3) }, watermark: ["ts", "ts - INTERVAL '5' SECOND"] })
			.tumble({ on: "ts", size: "1 min" }).group_by("window_start", "window_end").agg({ n: col("ts").count() }).write_json("counts");`)
	screen := openTerminal(t, m.command("-D", "execution.checkpointing.interval=1 s", "script.js", topic.Servers, topic.Name), 300)

	screen.waitFor(`\n2 rows read, lag 0, watermark 2025-03-04 05:00:25, checkpoint \d+s ago$`)
	screen.waitFor(`\nWarning: 2 rows have gone into windows, but none is closing: the watermark is at 2025-03-04 05:00:25`)
	topic.Produce(0, at("05:03:00"))
	screen.waitFor(`3 rows read, lag 0, watermark 2025-03-04 05:02:55`)
	topic.Produce(0, at("05:00:02"), at("05:00:03"))
	screen.waitFor(`\nWarning: late rows dropped so far: .*\n5 rows read, 2 late, .*$`)
	assert.NotContains(t, screen.press("\x03", `state-recovery.path=\S+$`), "rows read", "the status line stays behind")
}

func TestRestartLoopEndsWithItsCause(t *testing.T) {
	t.Parallel()
	m := onSharedFlink(t)
	arrive(t, m.dir, "a.json", `{"id": "seven"}`)
	writeFile(t, m.dir, "script.js", prelude+watching(m.dir, ""))
	stderr := m.run("-D", "restart-strategy.exponential-delay.initial-backoff=10 ms", "script.js").failed(t)
	assert.Contains(t, stderr, `FlinkError: "seven" is not a valid BIGINT in column "id"`)
	assert.NotContains(t, stderr, "\r", "only a terminal gets a status line")
}
