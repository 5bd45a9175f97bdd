// The ways to read Parquet: whole, some columns, some files, watched, and with an event time.
import pf from "pf";

const T = pf.DataType;
const dir = `${process.cwd()}/out/people`;
pf.from_records([
  { id: 1, name: "Ada", value: 0.5, ts_millis: 1704067200000, dt: "2024-01-01" },
  { id: 2, name: "Bo", value: 1.5, ts_millis: 1704412800000, dt: "2024-01-05" },
]).write_parquet(dir, { mode: "overwrite", partition_by: "dt" });

const schema = { id: T.int64(), name: T.string() };
/** @type {(title: string, rows: { id: number | null }[]) => void} */
const print = (title, rows) => console.log(title, JSON.stringify(rows.sort((a, b) => Number(a.id) - Number(b.id))));

print("all:", pf.read_parquet(dir, { schema }).collect());

print("two columns:", pf.read_parquet(dir, { schema: { ...schema, value: T.float64() } }).select("id", "name").collect());

// A monitored directory never ends, so take some rows instead of collecting them all.
print("monitored:", pf.read_parquet(dir, { schema, monitor_interval: "10s" }).take(2));

// A pattern must match a file's whole absolute path.
print("part files:", pf.read_parquet(dir, { schema, path_regex_pattern: ".*/part-[^/]*" }).collect());
print("first days:", pf.read_parquet(dir, { schema, path_regex_pattern: ".*/dt=2024-01-0[1-3]/.*" }).collect());

const events = pf.read_parquet(dir, {
  schema: { id: T.int64(), ts_millis: T.int64() },
  computed_columns: { event_time: "TO_TIMESTAMP_LTZ(ts_millis, 3)" },
  watermark: ["event_time", "event_time - INTERVAL '5' SECOND"],
});
print("event time:", events.select("id", "event_time").collect());
