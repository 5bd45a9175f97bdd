// The copy as a person would write it in Flink SQL, with none of pf's checks, on the same local Flink.
import pf from "pf";

const [, input, output] = process.argv.slice(2);
/** @param {string} text */
const quoted = text => `'${text.replaceAll("'", "''")}'`;
const columns = "(id BIGINT, country STRING, name STRING, amount DOUBLE, `at` TIMESTAMP(3))";

pf.config.set("execution.runtime-mode", "batch").set("pipeline.object-reuse", "true");
pf.execute_sql(`CREATE TEMPORARY TABLE orders ${columns} WITH ('connector' = 'filesystem', 'path' = ${quoted(input)}, 'format' = 'json')`);
pf.execute_sql(`CREATE TEMPORARY TABLE copied ${columns} WITH ('connector' = 'filesystem', 'path' = ${quoted(output)}, 'format' = 'parquet',
  'parquet.utc-timezone' = 'true', 'parquet.write.int64.timestamp' = 'true')`);
pf.execute_sql("INSERT INTO copied SELECT * FROM orders").wait();
