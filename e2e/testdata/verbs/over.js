import { at, col, ordered, refuses, rows, streaming, T } from "./harness.js";

const timed = records =>
  pf.from_records(records.map(([time, ...rest]) => [at(time), ...rest]), { at: T.timestamp(3), id: T.int32(), k: T.string(), n: T.int32() }, ["at", "at"]);
const events = timed([["00:07", 4, "a", 8], ["00:01", 1, "a", 1], ["00:02", 2, "a", null], ["00:03", 3, "a", 1], ["00:02", 5, "b", 16]]);
const w = { partition_by: "k", order_by: "at" };
const sum = frame => col("n").sum().over({ ...w, ...frame });

rows("frames up to the current row", () => events.select("id", {
  all: sum({}), rows: sum({ rows: 1 }), own: sum({ rows: pf.CURRENT_ROW }), range: sum({ range: "2 min" }), months: sum({ range: "100 days" }),
  kinds: col("n").count().distinct().over(w), recent: col("n").count().distinct().over({ ...w, rows: 1 }),
}), [[1, 1, 1, 1, 1, 1, 1, 1], [2, 1, 1, null, 1, 1, 1, 1], [3, 2, 1, 1, 2, 2, 1, 1], [4, 10, 9, 8, 8, 10, 2, 2], [5, 16, 16, 16, 16, 16, 1, 1]]);
rows("a default of lag leaves NULL alone", () => events.select("id", { before: col("n").lag(1, 0).over(w), id2: pf.lag(col("id"), 2).over(w) }), [
  [1, 0, null], [2, 1, null], [3, null, 1], [4, 1, 2], [5, 0, null],
]);
rows("lag of an instant", () => events.select("id", { before: col("at").cast(T.timestamp_ltz(3)).lag().over(w) }), [
  [1, null], [2, "00:01:00"], [3, "00:02:00"], [4, "00:03:00"], [5, null],
]);

const ties = timed([["00:01", 1, "a", 1], ["00:02", 2, "a", 2], ["00:02", 2, "a", 2], ["00:03", 3, "a", 4]]);
rows("ties", () => ties.select({
  row: pf.row_number().over(w), before: col("id").lag().over(w), rank: pf.rank().over(w), dense: pf.dense_rank().over(w), sum: sum({}),
}), [[1, null, 1, 1, 1], [2, 1, 2, 2, 5], [3, 2, 2, 2, 5], [4, 2, 4, 3, 9]]);
rows("a window in a filter", () => events.filter(sum({ rows: pf.UNBOUNDED_ROW }).gt(1)).filter(col("id").ne(4)).select("id"), [[3], [5]]);

const early = timed([["1969-12-31 23:00", 1, "a", 1], ["1969-12-31 23:30", 2, "a", 2]]);
if (streaming) {
  refuses("before 1970", () => early.select({ s: sum({ range: "1 hour" }) }).collect(), /cannot hold a time before 1970/);
  rows("in order of arrival", () => ties.select({ row: pf.row_number().over({ order_by: pf.proctime() }) }), [[1], [2], [3], [4]]);
} else {
  rows("before 1970", () => early.select({ s: sum({ range: "1 hour" }) }), [[1], [3]]);
  rows("frames that look ahead", () => events.filter({ k: "a" }).select("id", {
    around: sum({ rows: [pf.preceding(1), pf.following(1)] }), rest: sum({ range: [pf.CURRENT_RANGE, pf.UNBOUNDED_RANGE] }),
    later: sum({ range: [pf.following("1 min"), pf.following("4 min")] }), earlier: sum({ rows: [pf.preceding(2), pf.preceding(1)] }),
    next: col("n").lead(1, -7).over(w), share: col("n").div(col("n").sum().over({})), near: sum({ order_by: "id", descending: true, range: 1 }),
  }), [[1, 1, 10, 1, null, null, 0.1, 1], [2, 2, 9, 1, 1, 1, null, 1], [3, 9, 9, 8, 1, 8, 0.1, 9], [4, 9, 8, null, 1, -7, 0.8, 8]]);
  ordered("the order of a sort", () => events.sort(col("id").desc()).select("id", { row: pf.row_number().over({ partition_by: "k" }) }), [
    [5, 1], [4, 1], [3, 2], [2, 3], [1, 4],
  ]);
  const fine = pf.from_records([[at("00:00:00.000500"), 1], [at("00:00:01.000499"), 2], [at("00:00:01.000501"), 4], [null, 8]], { at: T.timestamp(6), n: T.int32() });
  rows("microseconds, and no time", () => fine.select({ s: col("n").sum().over({ order_by: "at", range: "1 s" }) }), [[1], [3], [6], [8]]);
  rows("ranks of floats", () => pf.from_dict({ x: [NaN, 0.5, -0, 0, null, NaN] }).select("x", { rank: pf.rank().over({ order_by: "x" }) }), [
    [0, 1], [0, 1], [0.5, 3], [NaN, 4], [NaN, 4], [null, 6],
  ]);
}
