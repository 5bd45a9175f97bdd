package e2e

import (
	"encoding/json"
	"maps"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

type reject struct{ Record, Reason, Origin string }

func decodeRejects(t *testing.T, lines []string) (reasons map[string]string, origin string) {
	reasons = map[string]string{}
	for _, line := range lines {
		var r reject
		require.NoError(t, json.Unmarshal([]byte(line), &r))
		reasons[r.Record], origin = r.Reason, r.Origin
	}
	require.Len(t, reasons, len(lines))
	return reasons, origin
}

func TestUnreadableRecordsGoToRejects(t *testing.T) {
	t.Parallel()
	good := []string{
		`{"id": 9007199254740993, "price": 12345678901234567.89, "at": "2025-03-04T07:00:00+02:00", "it's": {"a": 1}, "to": {"zip": "7"}, "tags": [1, null]}`,
		`{"id": "2", "price": null, "it's": 1.50, "to": null, "tags": []}`,
	}
	bad := map[string]string{
		`{"id": 3`:                       "the record is not a JSON object",
		`{"id": 11}{"id": 12}`:           "the record is not a JSON object",
		`{"id": 13}, {"id": 14}`:         "the record is not a JSON object",
		`[1]`:                            "the record is not a JSON object",
		`null`:                           "the record is not a JSON object",
		`{"id": 1.9}`:                    `"1.9" is not a valid BIGINT in column "id"`,
		`{"id": {"n": 4}}`:               `"{"n":4}" is not a valid BIGINT in column "id"`,
		`{"price": 5}`:                   `a value is missing in column "id"`,
		`{"id": 6, "at": "2025-02-30"}`:  `"2025-02-30" is not a valid TIMESTAMP(3) in column "at"`,
		`{"id": 7, "to": {"zip": "x"}}`:  `"x" is not a valid INT in column "to.zip"`,
		`{"id": 8, "to": 1}`:             "\"1\" is not a valid ROW<`zip` INT> in column \"to\"",
		`{"id": 9, "tags": [1.5]}`:       `"[1.5]" is not a valid ARRAY<INT> in column "tags"`,
		`{"id": 10, "tags": {"one": 1}}`: `"{"one":1}" is not a valid ARRAY<INT> in column "tags"`,
	}
	dir := t.TempDir()
	writeFile(t, dir, "good.json", strings.Join(good, "\n"))
	writeFile(t, dir, "mixed.json", "\ufeff"+strings.Join(slices.Concat(good, []string{"", "  "}, slices.Collect(maps.Keys(bad))), "\r\n"))
	run := script(t, dir, "flink", `
		const schema = { id: T.int64().not_null(), price: T.decimal(19, 2), at: T.timestamp(3), "it's": T.string(), to: T.struct({ zip: T.int32() }), tags: T.list(T.int32()) };
		pf.read_json("good.json", { schema }).write_json("expected");
		pf.read_json("mixed.json", { schema, rejects: "bad" }).write_json("out");
		attempt(() => pf.read_json(".", { schema, rejects: "bad" }).count());
		attempt(() => pf.read_json("mixed.json", { schema, rejects: "bad", ignore_parse_errors: true }));
		attempt(() => pf.read_json("mixed.json", { schema: { m: T.map(T.string(), T.int32()) }, rejects: "bad" }).count());`)

	assert.Regexp(t, `^ValueError: rejects is inside .*\nValueError: rejects already says .*\nValueError: with rejects, .* no map`, run.ok(t))
	assert.Contains(t, run.stderr, "Warning: read_json() at script.js:4 leaves out 13 unreadable records. This job sends rejects to bad")
	assert.ElementsMatch(t, publishedLines(t, filepath.Join(dir, "expected")), publishedLines(t, filepath.Join(dir, "out")))
	reasons, origin := decodeRejects(t, publishedLines(t, filepath.Join(dir, "bad")))
	assert.Equal(t, bad, reasons)
	assert.Equal(t, filepath.Join(dir, "mixed.json"), origin)
}

func TestKafkaRejectsAreCountedWhileWindowsGoOn(t *testing.T) {
	t.Parallel()
	m, input, rejects := onSharedFlink(t), newTopic(t, 1), newTopic(t, 1)
	input.Produce(0, `{"ts": "2025-03-04 05:00:01"}`, `oops`, `{}`, `{"TS": "2025-03-04 05:00:02"}`, `{"ts": "2025-03-04 05:09:00"}`)
	writeFile(t, m.dir, "script.js", kafkaPrelude+`
		const schema = { ts: T.timestamp(3), place: T.int64() };
		pf.read_kafka(servers, { topic, schema, metadata: { place: "offset" }, watermark: ["ts", "ts"], rejects_topic: topics[0] })
			.tumble({ on: "ts", size: "1 min" }).group_by("window_start", "window_end").agg({ n: col("place").count() }).select("n").write_json("counts");`)
	screen := openTerminal(t, m.command("-D", "execution.checkpointing.interval=1 s", "script.js", input.Servers, input.Name, rejects.Name), 300)
	screen.waitFor(`(?s)Warning: unreadable records sent to rejects so far.*\n5 rows read, 3 unreadable, `)
	screen.press("\x03", `state-recovery.path=\S+$`)

	assert.Equal(t, []string{`{"n":1}`}, publishedLines(t, filepath.Join(m.dir, "counts")))
	reasons, origin := decodeRejects(t, rejects.Values(3))
	assert.Equal(t, map[string]string{
		`oops`: "the record is not a JSON object", `{}`: `the event time is missing in column "ts"`,
		`{"TS": "2025-03-04 05:00:02"}`: `the schema declares "ts", but the record has "TS"`,
	}, reasons)
	assert.Equal(t, input.Name+"/0/3", origin)
}
