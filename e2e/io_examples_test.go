package e2e

import (
	"bytes"
	"os"
	"path/filepath"
	"testing"

	"github.com/parquet-go/parquet-go"
	"github.com/parquet-go/parquet-go/format"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"pfrun/internal/testenv"
)

// onFlink returns the arguments that run an example on Flink, from any directory.
func onFlink(t *testing.T, example string, args ...string) []string {
	t.Helper()
	testenv.FlinkHome(t)
	path, err := filepath.Abs(filepath.Join("../scripts/examples", example))
	require.NoError(t, err)
	return append([]string{"--engine", "flink", path}, args...)
}

func TestStatementSetExample(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	assert.Regexp(t, `(?s)Optimized Execution Plan.*pf_sink_1.*pf_sink_2`, pfrun(t, dir, onFlink(t, "statement_set.js")...).ok(t))
	assert.Equal(t, []string{`{"id":1,"event":"login"}`}, publishedLines(t, filepath.Join(dir, "out/events-json")))
	assert.Equal(t, []string{`1,login`}, publishedLines(t, filepath.Join(dir, "out/events-csv")))
}

func TestKafkaCopyExample(t *testing.T) {
	t.Parallel()
	output := newTopic(t, 1)
	run := startStream(t, t.TempDir(), onFlink(t, "kafka_copy.js", output.Servers, output.Name+"-input", output.Name)...)
	assert.Equal(t, []string{`{"id":1,"event":"login"}`, `{"id":2,"event":"logout"}`}, output.Values(2))
	ended := run.interrupt()
	assert.Contains(t, ended.stdout, "logout")
	assert.Contains(t, ended.stderr, "create_statement_set")
}

func TestJSONToParquetExample(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	shown := pfrun(t, dir, onFlink(t, "json_to_parquet.js")...).ok(t)
	assert.Regexp(t, `(?s)1 │ login.*2 │ search.*4 │ login.*3 rows`, shown)
	for out, want := range map[string]int64{"out/events-parquet/event=login": 2, "out/events-gzip": 3} {
		var rows int64
		for _, path := range publishedFiles(filepath.Join(dir, out)) {
			for _, group := range parquetFooter(t, path).RowGroups {
				rows += group.NumRows
				assert.Equal(t, format.Gzip, group.Columns[0].MetaData.Codec)
			}
		}
		assert.Equal(t, want, rows, out)
	}
}

func parquetFooter(t *testing.T, path string) *format.FileMetaData {
	t.Helper()
	content, err := os.ReadFile(path)
	require.NoError(t, err)
	file, err := parquet.OpenFile(bytes.NewReader(content), int64(len(content)))
	require.NoError(t, err)
	return file.Metadata()
}

func TestFormatOptionsExample(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	assert.Contains(t, pfrun(t, dir, onFlink(t, "format_options.js")...).ok(t), "2026-01-02 03:04:05.123456")
	stored := parquetFooter(t, publishedFiles(filepath.Join(dir, "out/timestamps"))[0])
	assert.Equal(t, format.Int64, stored.RowGroups[0].Columns[0].MetaData.Type)
	assert.JSONEq(t, `{"attributes": {"missing": 1, "known": 2}}`, publishedLines(t, filepath.Join(dir, "out/records"))[0])
}

func TestWatchDirectoryExample(t *testing.T) {
	t.Parallel()
	assert.Equal(t, []string{"1 2026-01-02T03:04:05.000Z", "2 2026-01-02T03:04:06.000Z"},
		pfrun(t, t.TempDir(), onFlink(t, "watch_directory.js")...).lines(t))
}

func TestReadParquetExample(t *testing.T) {
	t.Parallel()
	const both = ` [{"id":1,"name":"Ada"},{"id":2,"name":"Bo"}]`
	assert.Equal(t, []string{
		"all:" + both, "two columns:" + both, "monitored:" + both, "part files:" + both,
		`first days: [{"id":1,"name":"Ada"}]`,
		`event time: [{"id":1,"event_time":"2024-01-01T00:00:00.000Z"},{"id":2,"event_time":"2024-01-05T00:00:00.000Z"}]`,
	}, pfrun(t, t.TempDir(), onFlink(t, "read_parquet.js")...).lines(t))
}

func TestAvroExample(t *testing.T) {
	dir := t.TempDir()
	missing := script(t, dir, "flink", `pf.from_records([{ n: 1 }]).write_generic("filesystem", { options: { path: "out", format: "orc" } })`)
	assert.Contains(t, missing.failed(t), `this Flink has no format "orc"; add it with: pfrun flink add org.apache.flink:flink-orc:2.2.1`)

	pfrun(t, dir, "flink", "add", "org.apache.flink:flink-avro:2.2.1").ok(t)
	assert.Regexp(t, `(?s)1 │ Ada.*2 │ Bo`, pfrun(t, dir, onFlink(t, "avro.js")...).ok(t))
}
