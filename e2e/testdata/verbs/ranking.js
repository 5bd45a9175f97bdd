import { col, ordered, refuses, rows, streaming } from "./harness.js";

const scores = pf.from_records([[1, "a", 5], [2, "a", null], [3, "a", 9], [4, "b", 7], [5, "b", 1], [6, null, 3]], ["id", "team", "score"]);
const byId = scores.sort("id", { descending: true });

rows("top_n", () => scores.top_n(2, { partition_by: "team", order_by: "score", descending: true, rank_column: "place" }).select("id", "place"), [
  [3, 1], [1, 2], [4, 1], [5, 2], [6, 1],
]);
ordered("top_n of all rows is sorted", () => scores.top_n(3, { order_by: col("score").neg() }).select("id"), [[3], [4], [1]]);
rows("latest", () => scores.drop_duplicates("team", { order_by: "score", keep: "last" }).select("id"), [[3], [4], [6]]);
ordered("duplicates follow a sort", () => byId.drop_duplicates("team").select("id"), [[6], [5], [3]]);
ordered("distinct keeps a sort", () => byId.select("team").distinct(), [[null], ["b"], ["a"]]);
rows("distinct floats", () => pf.from_dict({ x: [0, -0, NaN, NaN, null, null, 0.5] }).distinct(), [[0], [NaN], [null], [0.5]]);
ordered("a page", () => scores.sort("score").offset(1).limit(4).offset(1).select("id"), [[1], [4], [3]]);
ordered("a later sort keeps ties in order", () => byId.sort("team").select("id"), [[3], [2], [1], [5], [4], [6]]);

const teams = pf.from_dict({ team: ["a", "b"], city: ["Oslo", "Rome"] });
ordered("a sort outlasts later steps", () =>
  byId.limit(5).drop("id").join(teams, { on: "team", how: "left" }).drop_null("score").top_n(1, { partition_by: "city", order_by: "score" }).select("score"), [
  [3], [1], [9],
]);

if (streaming) {
  refuses("offset alone", () => byId.offset(4).collect(), /offset\(\) needs a limit/);
  refuses("a sort for a changelog", () => byId.take(1), /a stream cannot be sorted/);
  refuses("an aggregate of sorted rows", () => byId.agg({ first: col("id").first_value() }).collect(), /cannot follow sort\(\)/);
} else {
  ordered("offset alone", () => byId.offset(4).select("id"), [[2], [1]]);
  rows("offset unsorted", () => scores.offset(4).agg({ n: col("id").count() }), [[2]]);
  rows("keep any", () => scores.drop_duplicates("team", { keep: "any" }).select("id"), [[1], [4], [6]]);
  const floats = pf.from_records([1, NaN, 3, NaN, 1, -0, 0].map((x, id) => ({ x, id, s: "a" })));
  rows("NaN is a partition of its own", () => floats.top_n(1, { partition_by: "x", order_by: "id" }).select("id"), [[0], [1], [2], [5]]);
  rows("NaN is one group", () => floats.group_by("s", "x").agg({ last: col("id").cast(pf.DataType.string()).max() }).select("x", "last"),
    [[1, "4"], [NaN, "3"], [3, "2"], [0, "6"]]);
  refuses("no first row", () => scores.drop_duplicates("team").collect(), /none is the first; give drop_duplicates\(\) an order_by/);
  const inOrder = { first: col("score").first_value(), ids: col("id").array_agg(), n: col("team").count().distinct() };
  rows("an aggregate of sorted rows", () => byId.group_by("team").agg(inOrder), [["a", 9, [3, 2, 1], 1], ["b", 1, [5, 4], 1], [null, 3, [6], 0]]);
  rows("an aggregate of no sorted rows", () => byId.filter(col("id").gt(6)).agg(inOrder), [[null, null, 0]]);
}
