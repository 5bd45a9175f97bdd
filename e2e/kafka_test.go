package e2e

import (
	"fmt"
	"net"
	"path/filepath"
	"regexp"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// kafkaPrelude names the broker and a topic, for scripts that take them as arguments.
const kafkaPrelude = prelude + `const [servers, topic, ...topics] = process.argv.slice(2); `

func TestKafkaIsReadFromItsStartWithoutAbortedRecords(t *testing.T) {
	t.Parallel()
	topic, dir := newTopic(t, 2), t.TempDir()
	topic.Produce(0, `{"id": 1, "at": "2025-03-04T07:00:00+02:00"}`)
	topic.Produce(0, `{"id": 2, "at": "2025-03-04 05:06:07"}`)
	topic.Produce(1, `{"id": 3}`)
	topic.ProduceAborted(1, `{"id": 666}`)
	gone, err := net.Listen("tcp", "127.0.0.1:0")
	require.NoError(t, err)
	require.NoError(t, gone.Close())

	writeFile(t, dir, "script.js", kafkaPrelude+`
		const schema = { id: T.int64(), at: T.timestamp_ltz(3), part: T.int32(), place: T.int64() };
		const read = options => pf.read_kafka(servers, { schema, topic, metadata: { part: "partition", place: "offset" }, ...options });
		dump(read({ bounded_mode: "latest-offset" }).sort("id").collect());

		pf.config.set("execution.checkpointing.interval", "100 ms");
		const eager = { group_id: "job", properties: { "enable.auto.commit": "true", "auto.commit.interval.ms": "10" } };
		dump(read(eager).take(3).map(row => row.id).sort());
		dump(read({ startup_mode: "specific-offsets", startup_specific_offsets: { 0: 1, 1: 1 } }).select("id").take(1));
		attempt(() => read({}).collect());
		attempt(() => read({ topic: "missing" }).take(1));
		attempt(() => pf.read_kafka(topics[0], { schema, topic }).take(1));
		attempt(() => read({ options: { "scan.paralelism": "1" } }).take(1));
		attempt(() => read({ schema: { id: T.bool() }, metadata: null }).take(1));`)
	lines := pfrun(t, dir, "script.js", topic.Servers, topic.Name, gone.Addr().String()).lines(t)

	assert.JSONEq(t, `[
		{"id": 1, "at": "2025-03-04T05:00:00.000Z", "part": 0, "place": 0},
		{"id": 2, "at": "2025-03-04T05:06:07.000Z", "part": 0, "place": 1},
		{"id": 3, "at": null, "part": 1, "place": 0}]`, lines[0])
	assert.Equal(t, []string{`[1,2,3]`, `[{"id":2}]`}, lines[1:3])
	assert.Contains(t, lines[3], "ValueError: the source of read_kafka() at script.js:3 never ends")
	assert.Equal(t, "FlinkError: Kafka at "+topic.Servers+" has no topic missing", lines[4])
	assert.Contains(t, lines[5], "FlinkError: no Kafka broker answers at "+gone.Addr().String())
	assert.Equal(t, `FlinkError: kafka has no option "scan.paralelism"; did you mean "scan.parallelism"?`, lines[6])
	assert.Regexp(t, `^FlinkError: "\d" is not a valid BOOLEAN in column "id"$`, lines[7])
	assert.Zero(t, topic.Committed("job"), "a preview moved the group's offsets")
}

func TestKafkaKeysAndUpserts(t *testing.T) {
	t.Parallel()
	keyed, totals, dir := newTopic(t, 1), newTopic(t, 1), t.TempDir()
	writeFile(t, dir, "script.js", kafkaPrelude+`
		pf.config.set("execution.runtime-mode", "streaming");
		const sales = pf.from_records([["ann", 1], ["bob", 2], ["ann", 4]], ["name", "n"]);
		const totals = sales.group_by("name").agg({ total: col("n").sum() });
		attempt(() => totals.write_kafka(servers, { topic }));

		const set = pf.create_statement_set();
		sales.with_column("sent", lit(new Date(1e12))).write_kafka(servers, {
			topic, key_format: "raw", key_fields: ["name"], value_fields_include: "EXCEPT_KEY", metadata: { sent: "timestamp" }, statement_set: set,
		});
		totals.write_kafka(servers, { topic: topics[0], primary_key: "name", statement_set: set });
		set.execute().wait();

		pf.config.set("execution.runtime-mode", "automatic");
		const latest = pf.read_kafka(servers, { topic: topics[0], schema: totals.schema, primary_key: "name", bounded_mode: "latest-offset" });
		dump(latest.collect().map(Object.values).sort());`)
	lines := pfrun(t, dir, "script.js", keyed.Servers, keyed.Name, totals.Name).lines(t)

	assert.Contains(t, lines[0], "ValueError: agg() at script.js:4 updates rows")
	assert.Contains(t, lines[2], "primary_key")
	assert.Equal(t, `[["ann",5],["bob",2]]`, lines[len(lines)-1])
	first := keyed.Records(3)[0]
	assert.Equal(t, []any{"ann", `{"n":1}`, int64(1e12)}, []any{string(first.Key), string(first.Value), first.Timestamp.UnixMilli()})
}

func numbered(from, to int) (records []string) {
	for id := from; id < to; id++ {
		records = append(records, fmt.Sprintf(`{"id":%d}`, id))
	}
	return records
}

func TestKafkaStreamPublishesEachRowOnce(t *testing.T) {
	t.Parallel()
	input, seen, output, dir := newTopic(t, 1), newTopic(t, 1), newTopic(t, 1), t.TempDir()
	writeFile(t, dir, "script.js", kafkaPrelude+`
		const rows = pf.read_kafka(servers, { topic, group_id: "copy", schema: { id: T.int64() } });
		const statement_set = pf.create_statement_set();
		rows.write_json("json", { statement_set });
		rows.write_json("rolled", { rolling_policy_rollover_interval: "1 h", auto_compaction: false, statement_set });
		rows.write_parquet("parquet", { statement_set });
		rows.write_kafka(servers, { topic: topics[0], statement_set });
		rows.write_kafka(servers, { topic: topics[1], delivery_guarantee: "exactly-once", transactional_id_prefix: topic, statement_set });
		statement_set.execute();`)
	args := []string{"script.js", input.Servers, input.Name, seen.Name, output.Name}
	json := func() []string { return publishedLines(t, filepath.Join(dir, "json")) }

	// With no checkpoint in sight, only Ctrl-C can publish.
	input.Produce(0, numbered(0, 100)...)
	first := startStream(t, dir, slices.Concat([]string{"-D", "execution.checkpointing.interval=1000 d"}, args)...)
	seen.Records(100)
	resume := regexp.MustCompile(`execution.state-recovery.path=\S+`).FindString(first.interrupt().stderr)
	assert.ElementsMatch(t, numbered(0, 100), json())
	assert.ElementsMatch(t, numbered(0, 100), publishedLines(t, filepath.Join(dir, "rolled")))
	assert.ElementsMatch(t, numbered(0, 100), output.Values(100))

	// With the default settings, rows appear and the group moves while the job runs.
	input.Produce(0, numbered(100, 200)...)
	second := startStream(t, dir, slices.Concat([]string{"-D", resume}, args)...)
	second.await("the rows appeared", func() bool { return len(json()) >= 200 })
	assert.ElementsMatch(t, numbered(0, 200), output.Values(200))
	second.await("the offsets were committed", func() bool { return input.Committed("copy") == 200 })
	second.interrupt()
	assert.ElementsMatch(t, numbered(0, 200), json())
	parquet := script(t, dir, "auto", `dump(pf.read_parquet("parquet", { schema: { id: T.int64() } }).agg({ n: col("id").count(), sum: col("id").sum() }).collect())`)
	assert.JSONEq(t, `[{"n": 200, "sum": 19900}]`, parquet.ok(t))
}

func TestEmptyKafkaPartitionDoesNotStallWindows(t *testing.T) {
	t.Parallel()
	topic, dir := newTopic(t, 2), t.TempDir()
	topic.Produce(0, `{"ts": "2025-03-04T05:00:01Z"}`, `{"ts": "2025-03-04 05:00:59"}`, `{"ts": "2025-03-04T07:05:00+02:00"}`)
	writeFile(t, dir, "script.js", kafkaPrelude+`
		const clicks = pf.read_kafka(servers, { topic, schema: { ts: T.timestamp(3) }, watermark: ["ts", "ts - INTERVAL '5' SECOND"] });
		const counts = pf.sql("SELECT window_start, COUNT(*) AS n FROM TUMBLE(TABLE clicks, DESCRIPTOR(ts), INTERVAL '1' MINUTE) GROUP BY window_start, window_end", { clicks });
		dump(counts.take(1, { timeout: 180 }));`)

	assert.JSONEq(t, `[{"window_start": "2025-03-04T05:00:00.000Z", "n": 2}]`, pfrun(t, dir, "script.js", topic.Servers, topic.Name).ok(t))
}
