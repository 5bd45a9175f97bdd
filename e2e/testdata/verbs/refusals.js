import { col, refuses, T, value } from "./harness.js";

const schema = { at: T.timestamp(3), seen: T.timestamp(3), user: T.string(), n: T.int32() };
const read = options => pf.read_json("never-read", { schema, monitor_interval: "1 s", ...options });
const timed = read({ watermark: ["at", "at - INTERVAL '5' SECOND"] });
const minutes = (frame, on = "at") => frame.tumble({ on, size: "1 min" });
const over = (expr, window) => () => timed.with_column("w", expr.over(window));
const small = pf.from_dict({ user: ["a"], n: [1], list: [[1]] });

for (const [name, attempt, pattern] of [
  ["no watermark", () => minutes(read({})), /column "at" has none; declare one where it is read, as in \{ watermark: \["at"/],
  ["another time", () => minutes(timed, "seen"), /use "at", which has one/],
  ["a changed time", () => minutes(timed.with_column("at", col("at").add("1 hour"))), /with_column\(\) at .* left the event time behind/],
  ["after a join", () => minutes(timed.join(small.drop("n"), { on: "user" })), /join\(\) at .* left the event time behind/],
  ["after a window", () => minutes(minutes(timed).group_by("window_start", "window_end").agg(col("n").sum()).select({ at: col("window_end") })), /group by "window_time" too/],
  ["revised rows", () => minutes(timed.drop_duplicates("user", { order_by: "at", keep: "last" })), /drop_duplicates\(\) at .* revises them/],
  ["an endless sort", () => timed.sort("n").select("user").to_sql(), /a stream cannot be sorted.*limit\(n\)/],
  ["lead", over(pf.lead(col("n")), { order_by: "at" }), /rows that are still to come/],
  ["a rank", over(pf.rank(), { order_by: "n" }), /use top_n/],
  ["a whole partition", over(col("n").sum(), { partition_by: "user" }), /cannot wait for a whole partition/],
  ["no window", () => small.select(pf.rank()), /rank\(\) needs a window/],
  ["no order", () => small.select(pf.rank().over({})), /needs an order/],
  ["no aggregate", () => small.select(col("n").over({})), /TypeError: over\(\) follows an aggregate/],
  ["a backward frame", () => col("n").sum().over({ rows: [pf.following(2), pf.following(1)] }), /ends before it starts/],
  ["rows of time", () => col("n").sum().over({ rows: "1 min" }), /TypeError: rows takes a number of rows/],
  ["months", () => timed.tumble({ on: "at", size: "1 month" }), /cannot be in months/],
  ["a bare size", () => timed.tumble({ on: "at", size: 5 }), /TypeError: size must be a duration/],
  ["a window on text", () => minutes(timed, "user"), /TypeError: a window needs a timestamp/],
  ["clashing names", () => small.join(small, { on: "user" }), /both sides have "n", "list"; rename_columns/],
  ["an ambiguous name", () => small.join(small, { on: col("n").gt(0), how: "semi" }), /both sides have a column "n"/],
  ["unlike keys", () => small.join(pf.range(1), { left_on: "user", right_on: "id" }), /TypeError: cannot match col\("user"\)/],
  ["no keys", () => small.join(pf.range(1)), /needs keys/],
  ["an unknown key", () => small.join(pf.range(1), { on: "n" }), /on the right: unknown column "n"/],
  ["swapped columns", () => small.union_all(small.select("n", "user", "list")), /matches columns by position/],
  ["explode text", () => small.explode("user"), /TypeError: explode\(\) takes arrays/],
  ["an unfit filling", () => timed.fill_null(2 ** 40), /cannot fill "n"/],
  ["uneven columns", () => pf.from_dict({ a: [1], b: [] }), /"b" has 0 values, but "a" has 1/],
  ["no event time", () => pf.from_dict({ at: [new Date(0), null] }, { watermark: ["at", "at"] }), /record 1 has no "at"/],
  ["no step", () => pf.range(0, 5, 0), /step cannot be 0/],
  ["an unknown column to drop", () => small.drop("usr"), /did you mean "user"/],
]) {
  refuses(name, attempt, pattern);
}
value("a lenient drop", () => small.drop("usr", "n", { strict: false }).columns, ["user", "list"]);
