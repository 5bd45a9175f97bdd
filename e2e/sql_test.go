package e2e

import (
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"pfrun/dataframe/sqltext"
	"pfrun/internal/testenv"
)

func TestSQLText(t *testing.T) {
	t.Parallel()
	lines := script(t, t.TempDir(), "flink", strings.ReplaceAll(`
		const t = pf.from_records([[1, "a"], [2, "it's"], [3, "a"]], ["id", "tag"]);
		dump(pf.sql("SELECT 7 / 2 AS half, COUNT(*) AS n FROM ´order´ -- as written", { order: t.filter("id > 1") }).collect());
		const inner = pf.sql´WITH kept AS (SELECT * FROM ${t} WHERE tag <> ${"it's"}) SELECT id FROM kept ORDER BY 1 DESC´;
		dump(inner.with_column("next", col("id").add(1)).filter("´next´ > 0").collect());
		dump(pf.sql("SELECT id FROM t ORDER BY id LIMIT 1", { t: pf.sql("SELECT id * 10 AS id FROM t", { t }) }).collect());
		dump(pf.sql´SELECT REGEXP('a1', '^\w\d$') AS \´a b\´, ${new Date(0)} AS t, ${-1}-${-2} AS n LIMIT ${1}´.collect());
		attempt(() => pf.sql´SELECT id FROM ${t} ORDER BY -id´.select("id").to_sql());
		attempt(() => pf.sql´SELECT '${"a"}'´);
		attempt(() => pf.sql("SELECT 1; SELECT 2"));
		attempt(() => t.filter("id + 1"));
		attempt(() => pf.sql("SELECT id,\n nope FROM t", { t }));
		pf.config.set("execution.runtime-mode", "streaming");
		dump(pf.sql´SELECT id FROM ${t} ORDER BY id DESC LIMIT 3´.collect());`, "´", "`")).lines(t)

	assert.Equal(t, []string{
		`[{"half":3,"n":2}]`,
		`[{"id":3,"next":4},{"id":1,"next":2}]`,
		`[{"id":10}]`,
		`[{"a b":true,"t":"1970-01-01T00:00:00.000Z","n":1}]`,
		"ValueError: select() would lose the ORDER BY of sql() at script.js:8; order by the names of selected columns there, or call sort() after it",
		"ValueError: ${..} cannot stand inside quotes or a comment; it becomes a whole value, with quotes of its own",
		"FlinkError: the SQL text holds several statements; give one at a time",
		`TypeError: filter() needs a BOOLEAN condition, but "id + 1" is BIGINT`,
		"FlinkError: Column 'nope' not found in any table",
		"  in: nope FROM t",
		`[{"id":3},{"id":2},{"id":1}]`,
	}, lines)
}

func TestCatalogsOutliveTheirSessions(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	lines := script(t, dir, "flink", `
		const files = name => "WITH ('connector' = 'filesystem', 'format' = 'json', 'path' = '" + process.cwd() + "/" + name + "')";
		pf.create_catalog("lake", { type: "generic_in_memory", "default-database": "web" });
		pf.use_catalog("lake");
		pf.execute_sql("CREATE TABLE pairs (b INT, ts AS TO_TIMESTAMP_LTZ(a, 0), size BIGINT METADATA FROM 'file.size' VIRTUAL, a INT, WATERMARK FOR ts AS ts) " + files("pairs"));
		const write = row => pf.from_records([row]).write_catalog_table("pairs");
		write({ a: 1, b: 2 });
		pf.execute_sql("CREATE TABLE sums " + files("sums") + " AS SELECT a + b AS total FROM pairs");
		const pairs = pf.read_catalog_table("pairs", { computed_columns: { later: "TO_TIMESTAMP_LTZ(b * SIGN(size), 0)" }, watermark: ["later", "later"] });
		const sums = pf.sql("SELECT * FROM sums");
		attempt(() => write({ a: 1 }));
		attempt(() => write({ a: 1, B: 2 }));
		attempt(() => write({ a: 1.5, b: 2 }));
		attempt(() => write({ a: 2 ** 40, b: 2 }));

		pf.use_catalog("default_catalog");
		dump([pairs.select("a", "b", "later").collect(), sums.collect()]);
		const lake = pf.get_catalog("lake");
		dump([pf.get_current_database(), pf.list_catalogs(), lake.get_default_database(), lake.list_tables("web"), pf.get_catalog("pond")]);
		attempt(() => pf.read_catalog_table("lake.web.pair"));
		attempt(() => pf.use_database("nowhere"));
		attempt(() => pf.create_catalog("lake", { type: "generic_in_memory" }));
		attempt(() => pf.create_catalog("sea", { type: "salty" }));

		pf.config.set("execution.runtime-mode", "streaming");
		const timed = pf.read_catalog_table("lake.web.pairs");
		dump([timed.to_sql().match(/WATERMARK FOR .*/)[0], timed.collect()]);`).lines(t)

	assert.Equal(t, []string{`{"b":2,"a":1}`}, publishedLines(t, filepath.Join(dir, "pairs")))
	assert.Contains(t, lines[0], `ValueError: cannot write to `+"`lake`.`web`.`pairs`"+`: the frame lacks its column "b"`)
	assert.Contains(t, lines[1], `has no column "B" to write to; did you mean "b"?`)
	assert.Contains(t, lines[2], `its column "a" is INT, but the frame's is DOUBLE`)
	assert.Contains(t, lines[3], "1099511627776")
	assert.Equal(t, []string{
		`[[{"a":1,"b":2,"later":"1970-01-01T00:00:02.000Z"}],[{"total":3}]]`,
		`["default_database",["default_catalog","lake"],"web",["pairs","sums"],null]`,
		"ValueError: there is no table `lake`.`web`.`pair`; did you mean \"pairs\"?",
		`CatalogException: unknown database "nowhere"; expected one of "default_database"`,
		`CatalogException: there already is a catalog "lake"`,
	}, lines[4:9])
	assert.Contains(t, lines[9], `ValueError: this Flink has no catalog "salty"`)
	assert.Regexp(t, `AS .*(TO_TIMESTAMP_LTZ\(-?\d|TIMESTAMP ').*{"b":2,"ts":"1970-01-01T00:00:01.000Z","size":14,"a":1}`, lines[10], "a bounded table's watermark must be constant")
}

func TestBoundedTablesHaveNoLateRowsInSQLText(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	// One row is far ahead of all that follow, and watermarks are sent every millisecond.
	writeFile(t, dir, "times.csv", "9000\n"+strings.Repeat("1\n", 20_000))
	lines := script(t, dir, "flink", `
		pf.config.set("pipeline.auto-watermark-interval", "1 ms");
		const table = " (s INT, ts AS TO_TIMESTAMP_LTZ(s, 0), WATERMARK FOR ts AS ts) WITH ('connector' = 'filesystem', 'format' = 'csv', 'path' = '" + process.cwd() + "/times.csv')";
		pf.execute_sql("CREATE TABLE kept" + table);
		pf.execute_sql("CREATE TEMPORARY TABLE passing" + table);
		const sessions = name => "SELECT COUNT(*) AS n FROM SESSION(TABLE " + name + ", DESCRIPTOR(ts), INTERVAL '1' MINUTE) GROUP BY window_start, window_end";
		pf.execute_sql("CREATE VIEW visits AS " + sessions("kept"));
		dump(pf.read_catalog_table("visits").union_all(pf.sql(sessions("passing"))).collect().map(row => row.n).sort());`).lines(t)

	assert.Equal(t, []string{"[1,1,20000,20000]"}, lines)
}

func TestEnvironmentsAreApart(t *testing.T) {
	t.Parallel()
	lines := script(t, t.TempDir(), "flink", `
		const first = pf.get_table_environment(), before = pf.from_records([{ a: 1 }]);
		first.execute_sql("SET 'pipeline.name' = 'first'");
		first.execute_sql("CREATE TEMPORARY VIEW v AS SELECT 1 AS n");
		const second = pf.TableEnvironment.create({ config: { "table.local-time-zone": "Asia/Tokyo" } });
		pf.set_table_environment(second);
		dump([pf.get_table_environment() === second, pf.config.get("pipeline.name"), first.get_config().get("pipeline.name")]);
		dump([first, second].map(env => [...env.execute_sql("SHOW VIEWS").collect()].length));
		dump([...second.execute_sql("SELECT CAST(TO_TIMESTAMP_LTZ(0, 0) AS STRING) AS t").collect()]);
		attempt(() => before.write_json("out", { statement_set: pf.create_statement_set() }));
		attempt(() => pf.sql("SELECT 1", { before, after: pf.from_records([{ a: 1 }]) }));`).lines(t)

	assert.Equal(t, []string{
		`[true,null,"first"]`,
		`[1,0]`,
		`[{"t":"1970-01-01 09:00:00.000"}]`,
		"ValueError: the statement_set and the frame belong to different environments",
		"ValueError: the frames of one query must belong to one environment",
	}, lines)
}

func TestCompiledSQLRunsByItself(t *testing.T) {
	t.Parallel()
	dir, client := t.TempDir(), testenv.Flink(t)
	writeFile(t, dir, "script.js", prelude+`
		pf.execute_sql("CREATE DATABASE sales");
		pf.use_database("sales");
		pf.execute_sql("CREATE TABLE kept (n BIGINT) WITH ('connector' = 'filesystem', 'format' = 'json', 'path' = '" + process.cwd() + "/kept')");
		const statement_set = pf.create_statement_set();
		pf.from_records([{ n: 1 }]).write_catalog_table("kept", { statement_set });
		statement_set.add_insert_sql("INSERT INTO kept VALUES (2);").execute().wait();
		pf.sql("SELECT SUM(n) AS n FROM kept").write_json("sum");`)
	compiled := pfrun(t, dir, "compile", "script.js").ok(t)
	assert.NoDirExists(t, filepath.Join(dir, "kept"))
	assert.Equal(t, compiled, pfrun(t, dir, "compile", "script.js").ok(t))

	session, err := client.Open(t.Context(), nil)
	require.NoError(t, err)
	defer func() { assert.NoError(t, session.Close()) }()
	for block := range strings.SplitSeq(strings.TrimSpace(compiled), "\n\n") {
		statements := []string{block}
		if sqltext.Parse(block).Several() {
			statements = strings.Split(block, "\n")
		}
		for _, statement := range statements {
			_, err := session.Exec(t.Context(), statement, nil)
			require.NoError(t, err, statement)
		}
	}
	assert.Equal(t, []string{`{"n":3}`}, publishedLines(t, filepath.Join(dir, "sum")))
}

func TestSecretsAreMasked(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	run := script(t, dir, "flink", `
		pf.config.set("s3.secret-key", "secret-one");
		const options = { url: "jdbc:postgresql://db.invalid/x?password=secret-two", password: "secret-three" };
		const table = pf.read_generic("unheard-of", { schema: { n: T.int32() }, options });
		console.log(table.to_sql());
		try { table.collect() } catch (e) { console.log(e.message, e.sql, e.trace) }
		pf.execute_sql("CREATE TABLE t (n INT) WITH ('connector' = 'datagen', 'api-key' = 'secret-four')");
		pf.execute_sql("SHOW CREATE TABLE t").print();
		pf.execute_sql("SET").print();
		attempt(() => pf.execute_sql("CREATE TABLE u (n INT) WITH ('password' = 'secret-five' 'oops' = 'x')"));
		table.write_kafka("broker.invalid:9092", { properties: { "sasl.jaas.config": 'Plain required password="secret-six";' } });`, "--verbose")

	assert.Contains(t, run.failed(t), "write_kafka() needs topic")
	assert.Contains(t, run.stdout, `'url' = 'jdbc:postgresql://db.invalid/x?password=******'`)
	assert.Contains(t, run.stdout, `this Flink has no connector "unheard-of"`)
	assert.NotRegexp(t, `secret-(one|two|three|four|five|six)`, run.stdout+run.stderr)

	code := `pf.from_records([{ n: 1 }]).write_generic("jdbc", { options: { password: "secret-one" } })`
	assert.NotContains(t, pfrun(t, dir, "compile", "-e", code).ok(t), "secret-one")
	assert.Contains(t, pfrun(t, dir, "compile", "--show-secrets", "-e", code).ok(t), "secret-one")
}
