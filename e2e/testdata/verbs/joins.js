import { at, col, ordered, rows, streaming, T } from "./harness.js";

const left = pf.from_records([[1, "a"], [2, "b"], [null, "c"]], { k: T.int32(), l: T.string() });
const right = pf.from_records([[2, "x"], [2, "y"], [3, "z"], [null, "w"]], { k: T.int64(), r: T.string() });
const matched = [[2, "b", "x"], [2, "b", "y"]];
const leftOnly = [[1, "a", null], [null, "c", null]];
const rightOnly = [[3, null, "z"], [null, null, "w"]];
const expected = {
  inner: matched, left: [...matched, ...leftOnly], right: [...matched, ...rightOnly], outer: [...matched, ...leftOnly, ...rightOnly],
  semi: [[2, "b"]], anti: [[1, "a"], [null, "c"]],
};
for (const [how, want] of Object.entries(expected)) rows(`${how} join`, () => left.join(right, { on: "k", how }), want);

const other = right.rename({ k: "j" });
rows("cross join", () => left.select("l").join(pf.range(2), { how: "cross" }), [["a", 0], ["a", 1], ["b", 0], ["b", 1], ["c", 0], ["c", 1]]);
rows("computed keys", () => left.join(other, { left_on: col("k").add(2), right_on: "j" }), [[1, "a", 3, "z"]]);
rows("a condition", () => left.join(other, { on: (l, r) => l.k.lt(r.j).and(r.r.ne("x")), how: "left" }).select("l", "r"), [
  ["a", "y"], ["a", "z"], ["b", "z"], ["c", null],
]);
rows("anti join on a condition", () => left.join(other, { on: t => t.k.add(1).eq(t.j).and(t.r.ne("z")), how: "anti" }).select("l"), [["b"], ["c"]]);
rows("float keys", () => pf.from_dict({ x: [-0, NaN, 0.5], id: [1, 2, 3] }).join(pf.from_dict({ x: [0, NaN, 0.5] }), { on: "x" }).select("id"), [[1], [3]]);

const many = pf.from_dict({ n: [1, 1, 1, 2, null, null] });
const few = pf.from_dict({ m: [1, 1, 3.5, null] });
const sets = { union: [1, 2, 3.5, null], intersect: [1, null], intersect_all: [1, 1, null], minus: [2], minus_all: [1, 2, null] };
for (const [name, want] of Object.entries(sets)) rows(name, () => many[name](few), want.map(n => [n]));

const timed = (names, records) =>
  pf.from_records(records.map(([time, ...rest]) => [at(time), ...rest]), { at: T.timestamp(3), ...names }, ["at", "at"]);
const orders = timed({ id: T.int32(), currency: T.string() }, [
  ["10:30", 3, "EUR"], ["08:00", 1, "EUR"], ["09:00", 2, "EUR"], ["12:00", 4, "EUR"], ["12:00", 5, "NOK"], ["12:00", 6, null],
]);
const rates = timed({ currency: T.string(), rate: T.int32() }, [["11:00", "EUR", 30], ["09:00", "EUR", 10], ["10:00", "EUR", 20], ["13:00", "NOK", 1]]);

ordered("as of", () => orders.join_asof(rates, { on: "at", by: "currency", how: "left" }).sort("id").select("id", "rate"), [
  [1, null], [2, 10], [3, 20], [4, 30], [5, null], [6, null],
]);
const versions = rates.drop_duplicates("currency", { order_by: "at", keep: "last" }).rename({ at: "since", currency: "code" });
rows("as of versions, with a further condition", () =>
  orders.join_asof(versions, { on: "at", by: t => [t.currency.eq(t.code), t.rate.ne(20)] }).select("id", "since"), [[2, "09:00:00"], [4, "11:00:00"]]);
if (!streaming) {
  ordered("as of keeps a sort", () => orders.sort("id", { descending: true }).join_asof(rates, { on: "at", by: "currency" }).select("id"), [[4], [3], [2]]);
}

const changes = rates.rename({ at: "since" });
rows("a join within a time keeps the event time", () =>
  orders
    .join(changes, { on: t => ["currency", t.since.ge(t.at.sub("30 min")), t.since.le(t.at)], how: "left" })
    .tumble({ on: "at", size: "4 hours" })
    .group_by("window_start", "window_end")
    .agg({ rates: col("rate").sum(), n: col("id").count() }), [["08:00:00", "12:00:00", 30, 3], ["12:00:00", "16:00:00", null, 3]]);
