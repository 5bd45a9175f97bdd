package e2e

import (
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"pfrun/gateway/local"
	"pfrun/internal/testenv"
)

// ticks is a source that never ends, of which pf knows nothing until it asks Flink.
const ticks = `const ticks = pf.read_generic("datagen", { schema: { n: T.int32() }, options: { "rows-per-second": "50", "fields.n.min": "7", "fields.n.max": "7" } }); `

func TestActionsOnEndlessSource(t *testing.T) {
	t.Parallel()
	output := script(t, t.TempDir(), "flink", ticks+`
		attempt(() => ticks.collect());
		const changes = ticks.agg({ n: col("n").count() }).iter_rows({ include_row_kind: true, row_kind_field: "kind" });
		for (const change of changes) {
			dump(change);
			if (change.kind === "+U") break;
		}
		dump([changes.next().done, ticks.take(0), ticks.filter({ n: 8 }).take(1, { timeout: 0.1 })]);
		attempt(() => pf.sql("SELECT COUNT(*) FROM ticks", { ticks }).write_json("counts"));
		attempt(() => ticks.write_json("out", { mode: "overwrite" }));
		ticks.show(2, { timeout: 180 });`).ok(t)

	assert.Contains(t, output, "ValueError: the source of read_generic() at script.js:1 never ends")
	assert.Contains(t, output, strings.Join([]string{`{"n":1,"kind":"+I"}`, `{"n":1,"kind":"-U"}`, `{"n":2,"kind":"+U"}`, `[true,[],[]]`}, "\n"))
	assert.Contains(t, output, "the query's GroupAggregate updates rows that it has already given")
	assert.Contains(t, output, "ValueError: only a batch job can overwrite")
	assert.Contains(t, output, "2 rows so far; the source never ends")
}

func TestJobClient(t *testing.T) {
	t.Parallel()
	lines := script(t, t.TempDir(), "flink", ticks+`
		const statement_set = pf.create_statement_set();
		const start = () => {
			ticks.write_generic("blackhole", { options: {}, statement_set });
			return statement_set.execute();
		};
		const first = start(), job = first.get_job_client();
		attempt(() => first.wait(50));
		dump([job.get_job_id().length, job.get_job_execution_result().done(), first.get_result_kind()]);
		dump([job.trigger_savepoint().result().includes("/savepoint-"), job.get_job_status().result()]);
		dump([job.stop_with_savepoint(false).result().includes("/savepoint-"), job.get_job_status().result()]);
		first.wait();

		const second = start();
		second.get_job_client().cancel().result();
		dump(second.get_job_client().get_job_status().result());
		attempt(() => second.wait());
		attempt(() => statement_set.execute());`).lines(t)

	assert.Equal(t, []string{
		"FlinkError: the job has not ended within 50ms, and is still running",
		`[32,false,"SUCCESS_WITH_CONTENT"]`,
		`[true,"RUNNING"]`,
		`[true,"FINISHED"]`,
		`"CANCELED"`,
		"FlinkError: the job was cancelled",
		"ValueError: the statement set is empty; stage a write by giving it { statement_set: .. }",
	}, lines)
}

func TestProcessAnswersForItsStatementSets(t *testing.T) {
	t.Parallel()
	const staged = `const statement_set = pf.create_statement_set();
		pf.from_records([{ n: "1" }, { n: "x" }]).select({ n: col("n").cast(T.int32()) }).write_json("out", { statement_set });`
	onBothEngines(t, func(t *testing.T, engine string) {
		dir := t.TempDir()
		assert.Regexp(t, `(?s)never executed.*script.js:2:`, script(t, dir, engine, staged).failed(t))
		assert.Regexp(t, `(?s)\bx\b.*script.js:2:`, script(t, dir, engine, staged+"statement_set.execute()").failed(t))
		assert.Empty(t, publishedLines(t, filepath.Join(dir, "out")))
	})
}

func TestEndlessWriteOnAClusterNeedsAStateDirectory(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	writeFile(t, dir, "script.js", prelude+ticks+`ticks.write_generic("blackhole", { options: {} })`)
	state, err := local.Status(t.Context(), local.Options{Home: testenv.FlinkHome(t)})
	require.NoError(t, err)

	run := pfrun(t, dir, "--gateway", state.GatewayURL, "--ca-cert", state.KeyFile, "--client-cert", state.KeyFile, "script.js")
	assert.Contains(t, run.failed(t), "give --state-dir a URI")
}
