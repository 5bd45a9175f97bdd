// Options that only a format has: how Parquet stores times, and what JSON does with nulls.
import pf from "pf";

const timestamps = pf.sql("SELECT TIMESTAMP '2026-01-02 03:04:05.123456' AS ts");
timestamps.write_parquet("out/timestamps", {
  utc_timezone: true,
  format_options: { "write.int64.timestamp": "true", "timestamp.time.unit": "micros" },
});
pf.read_parquet("out/timestamps", { schema: timestamps.schema }).show();

const records = pf.sql(`
  SELECT CAST(NULL AS STRING) AS name,
         MAP[CAST(NULL AS STRING), 1, 'known', 2] AS attributes`);
records.write_json("out/records", {
  ignore_null_fields: true,
  format_options: { "map-null-key.mode": "LITERAL", "map-null-key.literal": "missing" },
});
