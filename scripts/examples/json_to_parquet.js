// JSON with a broken line, to Parquet: once partitioned, once with raw connector and format options.
import pf from "pf";

const T = pf.DataType;
const schema = { id: T.int64(), event: T.string() };

pf.config.set("execution.runtime-mode", "batch");
const events = pf.read_json(`${import.meta.dirname}/data/events.jsonl`, { schema, ignore_parse_errors: true });

events.write_parquet("out/events-parquet", { compression: "GZIP", partition_by: "event" });

events.write_parquet("out/events-gzip", {
  mode: "append",
  format_options: { compression: "GZIP" },
  connector_options: { "sink.parallelism": "2" },
});

// A partition's column is in its directory's name, so the reader names it twice.
pf.read_parquet("out/events-parquet", { schema, partition_by: "event" }).sort("id").show();
