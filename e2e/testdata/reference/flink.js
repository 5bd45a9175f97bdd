const [brokers, topic] = process.argv.slice(2);
pf.execute_sql("CREATE TABLE numbers (id BIGINT) WITH ('connector' = 'datagen', 'number-of-rows' = '5')");
pf.execute_sql("CREATE TABLE ticks (id BIGINT) WITH ('connector' = 'datagen', 'rows-per-second' = '5')");
pf.execute_sql("CREATE TABLE sink (id BIGINT) WITH ('connector' = 'blackhole')");
const staged = pf.create_statement_set().add_insert_sql("INSERT INTO sink VALUES (1)");
const job = /** @type {pf.JobClient} */ (pf.execute_sql("INSERT INTO sink SELECT id FROM ticks").get_job_client());
