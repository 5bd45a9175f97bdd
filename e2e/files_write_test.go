package e2e

import (
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestWritingFiles(t *testing.T) {
	t.Parallel()
	const one = `const df = pf.from_records([{v: 1, k: "a"}]); `
	old := map[string]string{"out/part-0": `{"v": 0, "k": "old"}`}
	runFileCases(t, []fileCase{
		{name: "an empty write", code: one + `df.filter({v: 2}).write_parquet(at("out")); return pf.read_parquet(at("out"), {schema: df.schema})`},
		{name: "a failed overwrite", files: old, rows: []string{"0|old"}, code: one + `
			try { df.with_column("v", col("k").cast(T.int64())).write_json(at("out"), {mode: "overwrite"}) } catch {}
			return pf.read_json(at("out"))`},
		{name: "an overwrite of what is read", files: old, rows: []string{"1|old"}, code: `
			pf.read_json(at("out")).with_column("v", col("v").add(1)).write_json(at("out"), {mode: "overwrite"}); return pf.read_json(at("out"))`},
		{name: "the current directory", code: one + `df.write_json(".", {mode: "overwrite"})`, fails: []string{"refusing to overwrite"}},
		{name: "a folder of scripts", files: map[string]string{"out/job.js": ""}, code: one + `df.write_json(at("out"), {mode: "overwrite"})`, fails: []string{"refusing to overwrite", "job.js"}},
		{name: "a folder of inputs", files: map[string]string{"out/orders.json": ""}, code: one + `df.write_json(at("out"), {mode: "overwrite"})`, fails: []string{"orders.json"}},
		{name: "an overwrite of another write", fails: []string{"would delete what write_json()"}, code: one + `
			const statement_set = pf.create_statement_set();
			df.write_json(at("out/inner"), {statement_set});
			df.write_json(at("out"), {mode: "overwrite", statement_set});
			statement_set.execute().wait()`},
		{name: "a file", files: map[string]string{"out": ""}, code: one + `df.write_json(at("out"))`, fails: []string{"is a file"}},
		{name: "other partitions", files: old, code: one + `df.write_json(at("out"), {mode: "overwrite", partition_by: "k"})`, fails: []string{"use the same partition_by"}},
		{name: "another format", files: old, code: one + `df.write_parquet(at("out"))`, fails: []string{"is not a parquet file"}},
		{name: "a misspelt option", only: "flink", code: one + `df.write_parquet(at("out"), {format_options: {compresion: "zstd"}})`, fails: []string{`did you mean "compression"?`}},
		{name: "a misspelt codec", code: one + `df.write_parquet(at("out"), {compression: "snapy"})`, fails: []string{`did you mean "SNAPPY"?`}},
	})
}

func TestEachEngineReadsAndReplacesTheOthersPartitions(t *testing.T) {
	t.Parallel()
	const frames = `const schema = {v: T.int64(), day: T.date(), k: T.string()}, partition_by = ["day", "k"];
		const rows = v => [{v, day: "2025-03-04", k: "a/b=%é +:"}, {v, day: null, k: ""}, {v, day: "1955-03-04", k: null}];
		const write = rows => pf.from_records(rows, {schema}).write_parquet("out", {mode: "overwrite", partition_by});
		const read = () => pf.read_parquet("out", {schema, partition_by});`
	dir := t.TempDir()
	script(t, dir, "embedded", frames+`write([...rows(1), {v: 0, day: "2000-01-01", k: "kept"}])`).ok(t)
	const all = `dump(read().sort("day").collect());`
	const rest = `{"v":2,"day":"1955-03-04","k":null},{"v":0,"day":"2000-01-01","k":"kept"},{"v":2,"day":"2025-03-04","k":"a/b=%é +:"},{"v":2,"day":null,"k":""}`
	onFlink := script(t, dir, "flink", frames+`write(rows(2)); `+all+`dump(read().filter({day: "2025-03-04"}).select("v").collect())`).ok(t)
	assert.Equal(t, []string{"[" + rest + "]", `[{"v":2}]`}, outputLines(onFlink))
	assert.JSONEq(t, "["+rest+"]", script(t, dir, "embedded", frames+all).ok(t))
}
