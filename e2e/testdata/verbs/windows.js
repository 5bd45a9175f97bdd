import { at, col, refuses, rows, streaming, T } from "./harness.js";

const timed = (type, records) =>
  pf.from_records(records.map(([time, ...rest]) => [at(time), ...rest]), { at: type, user: T.string(), n: T.int32() }, ["at", "at - INTERVAL '1' SECOND"]);
const clicks = timed(T.timestamp(3), [["00:12", "a", 8], ["00:01", "a", 1], ["00:05", "b", 4], ["00:06", "a", 2]]);
const totals = (frame, ...keys) => frame.group_by("window_start", "window_end", ...keys).agg({ total: col("n").sum() });

rows("tumble", () => clicks.tumble({ on: "at", size: "5 min" }).drop("at", "user"), [
  [1, "00:00:00", "00:05:00", "00:04:59.999"], [4, "00:05:00", "00:10:00", "00:09:59.999"],
  [2, "00:05:00", "00:10:00", "00:09:59.999"], [8, "00:10:00", "00:15:00", "00:14:59.999"],
]);
rows("hop", () => totals(clicks.hop({ on: "at", size: "10 min", slide: "5 min" })), [
  ["2023-12-31T23:55:00", "00:05:00", 1], ["00:00:00", "00:10:00", 7], ["00:05:00", "00:15:00", 14], ["00:10:00", "00:20:00", 8],
]);
rows("cumulate", () => totals(clicks.cumulate({ on: "at", size: "10 min", step: "5 min" })), [
  ["00:00:00", "00:05:00", 1], ["00:00:00", "00:10:00", 7], ["00:10:00", "00:15:00", 8], ["00:10:00", "00:20:00", 8],
]);
rows("sessions one gap apart merge", () => totals(clicks.session({ on: "at", gap: "5 min", partition_by: "user" }), "user"), [
  ["00:01:00", "00:11:00", "a", 3], ["00:12:00", "00:17:00", "a", 8], ["00:05:00", "00:10:00", "b", 4],
]);
rows("the top of each window of windows", () =>
  totals(
    totals(clicks.tumble({ on: "at", size: "1 min" }), "window_time", "user")
      .select("user", { minute: col("window_time"), n: col("total") })
      .tumble({ on: "minute", size: "10 min" }),
    "user",
  ).top_n(1, { partition_by: ["window_start", "window_end"], order_by: "total", descending: true }).drop("window_end"), [
  ["00:00:00", "b", 4], ["00:10:00", "a", 8],
]);
rows("weeks before 1970", () => totals(timed(T.timestamp(3), [["1969-12-31 10:00", "a", 1]]).tumble({ on: "at", size: "1 week" })), [
  ["1969-12-25T00:00:00", "1970-01-01T00:00:00", 1],
]);

if (streaming) {
  refuses("an uneven hop", () => clicks.hop({ on: "at", size: "7 min", slide: "5 min" }).collect(), /whole number of slides/);
} else {
  rows("a hop with gaps", () => totals(clicks.hop({ on: "at", size: "2 min", slide: "5 min" })), [["00:00:00", "00:02:00", 1], ["00:05:00", "00:07:00", 6]]);
  const fine = pf.from_records([["1969-12-31 23:59:59.999999", 1], [null, 2]], { at: T.timestamp(6), n: T.int32() });
  rows("microseconds", () => totals(fine.drop_null().tumble({ on: "at", size: "1 s" })), [["1969-12-31T23:59:59", "1970-01-01T00:00:00", 1]]);
  refuses("a row without a time", () => fine.tumble({ on: "at", size: "1 s" }).collect(), /tumble\(\) at .*a row has no time/);
}

pf.config.set("table.local-time-zone", "America/New_York");
const fallBack = timed(T.timestamp_ltz(3), [["2024-11-03T05:30:00Z", "a", 1], ["2024-11-03T06:30:00Z", "a", 2], ["2024-11-03T07:30:00Z", "a", 4]]);
rows("an hour that clocks repeat", () => totals(fallBack.tumble({ on: "at", size: "1 hour" }), "window_time").drop("window_end"), [
  ["2024-11-03T01:00:00", "2024-11-03T05:59:59.999", 3], ["2024-11-03T02:00:00", "2024-11-03T07:59:59.999", 4],
]);
rows("a range in real time", () => fallBack.select("n", { recent: col("n").sum().over({ order_by: "at", range: "1 hour" }) }), [[1, 1], [2, 3], [4, 6]]);
