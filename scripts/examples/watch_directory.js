// Follows a directory as JSON files arrive in it, with an event time computed from epoch milliseconds.
import pf from "pf";

const T = pf.DataType;
/** @type {(id: number, ts_millis: number) => void} */
const arrive = (id, ts_millis) => pf.from_records([{ id, ts_millis }]).write_json("out/incoming");
arrive(1, 1767323045000);

pf.config.set("execution.runtime-mode", "streaming");
const incoming = pf.read_json("out/incoming", {
  schema: { id: T.int64(), ts_millis: T.int64() },
  monitor_interval: "1s",
  computed_columns: { event_time: "TO_TIMESTAMP_LTZ(ts_millis, 3)" },
  watermark: ["event_time", "event_time - INTERVAL '5' SECOND"],
});

for (const { id, event_time } of incoming.iter_rows()) {
  console.log(id, event_time);
  if (id === 2) break; // ends the job
  arrive(2, 1767323046000);
}
