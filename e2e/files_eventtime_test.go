package e2e

import "testing"

const (
	inStreaming = `pf.config.set("execution.runtime-mode", "streaming"); `
	withDelay   = `watermark: ["at", "at - INTERVAL '5' SECOND"]`
)

func TestEventTimeAndComputedColumns(t *testing.T) {
	t.Parallel()
	clicks := map[string]string{
		"in/a": `{"n": 10, "at": "2025-03-04T07:00:00+02:00", "r": {"m": 9}}` + "\n" + `{"n": 9, "at": "2025-03-04 05:06:07"}`,
		"in/b": `{"n": 8, "at": "1955-03-04T05:06:07.089Z"}`,
	}
	read := func(options string) string {
		return `const df = pf.read_json(at("in"), {schema: {n: T.int32(), at: T.timestamp(3), r: T.struct({m: T.int32()})}, ` + options + `}); `
	}
	hourly := func(column string) string {
		return "return pf.sql('SELECT window_start, COUNT(*) FROM TABLE(TUMBLE(TABLE df, DESCRIPTOR(`" + column + "`), INTERVAL \\'1\\' HOUR)) GROUP BY window_start, window_end', {df})"
	}
	counts := []string{"2025-03-04 05:00:00|2", "1955-03-04 05:00:00|1"}
	runFileCases(t, []fileCase{
		{name: "an ordinary watermark", files: clicks, code: read(withDelay) + `return df.agg(col("at").max())`, rows: []string{"2025-03-04 05:06:07"}},
		{name: "a missing event time", files: jsonLines(`{"n": 1}`), code: read(withDelay) + "return df", fails: []string{`the event time is missing in column "at"`}},
		{name: "a missing event time, streaming", only: "flink", files: jsonLines(`{"n": 1}`), code: inStreaming + read(withDelay) + hourly("at"),
			fails: []string{`the event time is missing in column "at"`}},
		{name: "errors ignored", files: jsonLines(`{"n": 1, "at": "soon"}`, `{"n": 2, "at": "2025-03-04"}`),
			code: read(withDelay+", ignore_parse_errors: true") + `return df.select("n")`, rows: []string{"2"}},
		{name: "no row of fixed files is late", only: "flink", files: clicks, code: inStreaming + read(withDelay) + hourly("at"), rows: counts},
		{name: "computed columns see converted values", only: "flink", files: clicks, rows: []string{"true|true", "false|", "false|"},
			code: read(`computed_columns: {big: "n > 9", more: "n > r.m"}`) + `return df.select("big", "more")`},
		{name: "a computed event time", only: "flink", files: clicks, rows: counts, code: inStreaming +
			read("computed_columns: {next: '`at` + INTERVAL \\'1\\' SECOND'}, watermark: ['next', 'TIMESTAMPADD(SECOND, -n, `next`)']") + hourly("next")},
		{name: "a CSV header has no event time", only: "flink", files: map[string]string{"in": "at,n\n2025-03-04T05:06:07Z,1\n,\n"}, rows: []string{"2025-03-04 05:00:00|1"},
			code: inStreaming + `const df = pf.read_csv(at("in"), {` + withDelay + `}); ` + hourly("at")},
		{name: "monitored files", only: "flink", files: map[string]string{"in/k=a%2Fb/f": `{"n": 1, "at": "2025-03-04T07:00:00+02:00"}`}, rows: []string{"1 2025-03-04T05:00:00.000Z a/b"}, code: `
			const [row] = pf.read_json(at("in"), {schema: {n: T.int32(), at: T.timestamp_ltz(3), k: T.string()}, partition_by: "k", monitor_interval: "1s",
				watermark: ["at", "TIMESTAMPADD(SECOND, -n, ` + "`at`" + `)"]}).take(1);
			return [row.n, row.at.toISOString(), row.k].join(" ")`},
	})
}

func TestLateRowsFromMonitoredFiles(t *testing.T) {
	t.Parallel()
	// Each file arrives once the one before it has closed a window.
	windows := func(options, arrivals string) string {
		return `const arrive = (name, ...times) => pf.from_records(times.map(t => ({at: "2025-03-04 " + t}))).to_csv(at("in/" + name));
			const later = ` + arrivals + `, counts = [];
			const hourly = pf.read_csv(at("in"), {schema: {at: T.timestamp(3)}, monitor_interval: "100ms", watermark: ["at", "at"], ` + options + `})
				.tumble({on: "at", size: "1 h"}).group_by("window_start", "window_end").agg({n: col("*").count()});
			for (const row of hourly.iter_rows()) {
				if (counts.push(row.n) > later.length) break;
				arrive(counts.length, ...later[counts.length - 1]);
			}
			return counts.join(" ")`
	}
	first := map[string]string{"in/0": "at\n2025-03-04 10:00\n2025-03-04 11:30\n"}
	runFileCases(t, []fileCase{
		{name: "behind the watermark in an open window", only: "flink", files: first, code: windows("", `[["11:00", "12:00"]]`), rows: []string{"1 2"}},
		{name: "in a closed window", only: "flink", files: first, code: windows("", `[["10:59", "12:00"]]`), fails: []string{"2025-03-04 10:59:00", "late_rows"}},
		{name: "a later file with another header", only: "flink", files: map[string]string{"in/0": "a,b\n1,2\n"}, fails: []string{"in order: a, b"}, code: `
			for (const row of pf.read_csv(at("in"), {schema: {a: T.string(), b: T.string()}, monitor_interval: "100ms"}).iter_rows()) {
				if (row.a !== "1") return "swapped";
				pf.from_records([{b: "x", a: "y"}]).to_csv(at("in/1"));
			}`},
		{name: "dropped on request", only: "flink", files: first, code: windows(`late_rows: "drop"`, `[["10:59", "12:00"]]`), rows: []string{"1 1"}},
	})
}
