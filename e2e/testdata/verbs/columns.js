import { col, lit, ordered, refuses, rows, streaming, T, value } from "./harness.js";

const gaps = pf.from_dict({ id: [1, 2, 3], n: [null, 5, 6], x: [NaN, null, 1.5], s: ["a", null, null] });

rows("fill", () => gaps.fill_null(0).fill_nan(-1).fill_null({ s: "?" }).rename(name => name.toUpperCase()).drop("ID"), [
  [0, -1, "a"], [5, 0, "?"], [6, 1.5, "?"],
]);
rows("drop missing", () => gaps.drop_nan().union_all(gaps.drop_null(["n", "x"])).union_all(gaps.fill_nan(null).drop_null("s")).select("id", "x"), [
  [2, null], [3, 1.5], [3, 1.5], [1, null],
]);
rows("renames are simultaneous", () => gaps.rename("id", "n", "n", "id").pipe((f, least) => f.filter(col("id").gt(least)), 5).select("n"), [[3]]);
rows("range", () => pf.range(3).union_all(pf.range(10, 3, -3)).union_all(pf.range(5, 5)).union_all(pf.range(-(2n ** 63n), 2n ** 63n - 1n, 2n ** 63n - 1n)), [
  [0], [1], [2], [10], [7], [4], [-(2n ** 63n)], [-1], [2n ** 63n - 2n],
]);
rows("a range of several pages", () => pf.range(25_001).agg({ n: col("id").count(), last: col("id").max() }), [[25_001, 25_000]]);
value("count of nothing", () => gaps.filter(col("id").gt(9)).count(), 0);

const nested = pf.from_records([[1, [{ k: 1 }, null], new Map([["a", 1], ["b", 2]]), [7, 8]], [2, [], null, null], [3, [{ k: 3 }], new Map(), [9]]], {
  id: T.int32(), items: T.list(T.struct({ k: T.int32() })), tags: T.map(T.string(), T.int32()), sizes: T.list(T.int32()),
});
ordered("explode keeps NULL rows and the order", () => nested.drop("tags").sort("id", { descending: true }).explode(["items", "sizes"]), [
  [3, { k: 3 }, 9], [2, null, null], [1, { k: 1 }, 7], [1, null, 8],
]);
rows("explode a map, then an array", () =>
  nested.select("tags", "sizes").explode("tags", { output_column: ["key", "value"], ignore_empty_and_null: true }).explode("sizes"), [
  ["a", 1, 7], ["a", 1, 8], ["b", 2, 7], ["b", 2, 8],
]);
refuses("unequal arrays", () => nested.with_column("one", lit([1])).explode(["sizes", "one"]).collect(), /explode\(\) at .*differ in length/);

const words = pf.from_dict({ word: ["b", "a", "b", null, "c", "a", "b"], n: [1, 2, 3, 4, 5, 6, 7] });
ordered("value_counts", () => words.value_counts("word"), [["b", 3], ["a", 2], ["c", 1]]);
if (!streaming) {
  ordered("proportions", () => words.filter(col("n").le(4)).value_counts("word", { normalize: true, dropna: false }), [["b", 0.5], ["a", 0.25], [null, 0.25]]);
  ordered("describe", () => pf.from_dict({ big: [1e9 + 1, 1e9 + 2, 1e9 + 3, null], x: [2, 4, NaN, 6], s: ["", "", "", ""] }).describe(), [
    ["count", 3, 3], ["mean", 1e9 + 2, 4], ["std", 1, 2], ["min", 1e9 + 1, 2], ["25%", 1e9 + 1.5, 3], ["50%", 1e9 + 2, 4], ["75%", 1e9 + 2.5, 5], ["max", 1e9 + 3, 6],
  ]);
  value("batches", () => [...pf.range(5).sort("id").iter_batches({ batch_size: 2 })], [{ id: [0, 1] }, { id: [2, 3] }, { id: [4] }]);
  value("take_batch", () => words.sort("n").take_batch(2, { include_row_kind: true }), { word: ["b", "a"], n: [1, 2], __row_kind__: ["+I", "+I"] });
}
value("to_columns", () => gaps.sort("id").select("id", "s").to_columns(), { id: [1, 2, 3], s: ["a", null, null] });

// Flink's planner can rewrite a condition for ever if it repeats an inequality.
const points = pf.from_records([[1, [1, 2], 1, 5], [2, [], -1, 1], [3, [-4], 3, null], [4, null, null, 9]], ["id", "list", "x", "y"]);
const [px, py] = [col("x"), col("y")];
const inRange = points.with_column("z", pf.if_then_else(px.ge(0).and(px.le(py)), py, px));
const repeating = [
  points.explode("list").filter(col("list").gt(px).or(col("list").gt(0)).or(py.gt(0)).and(py.gt(1))),
  points.filter(px.ge(0).and(py.ge(7)).or(col("id").eq(2)).or(px.ge(0).and(px.le(py)))),
  points.filter(px.le(py)).filter(px.le(py).and(py.ge(2)).or(col("id").eq(4))),
  inRange.union_all(inRange).filter(col("z").gt(4).or(col("z").lt(0)).or(col("id").eq(3))),
  points.join(pf.range(2).rename({ id: "n" }), { on: (l, r) => l.x.ge(r.n).and(l.y.ge(7)).or(l.id.eq(2)).or(l.x.ge(r.n).and(l.x.le(l.y))) }),
];
rows("conditions that repeat an inequality",
  () => repeating.map((frame, i) => frame.select({ n: lit(i), id: col("id") })).reduce((all, frame) => all.union_all(frame)),
  [[1, 1, 4], [1, 2], [1], [1, 1, 2, 2, 3, 3], [1, 1, 2, 2]].flatMap((ids, i) => ids.map(id => [i, id])));
