const t = rowOf({
  id: [T.int32(), 2], ints: [T.list(T.int32()), [3, null, 1, 3]], floats: [T.list(T.float64()), [2.5, 0.5]], words: [T.list(T.string()), ["b", null, "a"]],
  stock: [T.map(T.string(), T.int64()), new Map([["tea", 1]])], key: [T.string(), "tea"],
  address: [T.struct({ city: T.string(), geo: T.struct({ lat: T.float64() }) }), { city: "Oslo", geo: { lat: 59.9 } }], nowhere: [T.struct({ city: T.string() }), null],
});
const INTS = "ARRAY<INT>", FLOATS = "ARRAY<DOUBLE>", STOCK = "MAP<STRING, BIGINT>";

selects(t, [
  [t.ints.at(1), "INT", 3],
  [t.ints.at(t.id.neg()), "INT", null],
  [t.ints.at(2n ** 32n + 1n), "INT", null],
  [lit([7, 8]).at(t.id.add(1)), "BIGINT", null],
  [lit([7, 8]).at(3), "BIGINT", null],
  [lit([7, 8]).array_slice(t.id.add(1)).element(), "BIGINT", null],
  [lit(new Map([["rum", 7]])).at(t.key), "BIGINT", null],
  [lit(new Map([["rum", 7]])).at("gin"), "BIGINT", null],
  [t.ints.cardinality(), "INT", 4],
  [t.ints.array_contains(null), "BOOLEAN", true],
  [t.ints.array_position(7), "INT", 0],
  [t.ints.array_append(0.5), FLOATS, [3, null, 1, 3, 0.5]],
  [t.ints.array_remove(3), INTS, [null, 1]],
  [t.ints.array_distinct(), INTS, [3, null, 1]],
  [t.ints.array_sort(false), INTS, [3, 3, 1, null]],
  [t.ints.array_slice(-2), INTS, [1, 3]],
  [t.ints.array_slice(1, 0), INTS, []],
  [t.ints.array_except([1]), INTS, [3, null]],
  [t.ints.array_intersect([1, 3]), INTS, [3, 1]],
  [t.ints.array_union([t.id]), INTS, [3, null, 1, 2]],
  [t.ints.array_join("-"), "STRING", "3-1-3"],
  [t.words.array_join("", "?"), "STRING", "b?a"],
  [pf.array(t.id, null, 1), INTS, [2, null, 1]],
  [pf.array(t.id).element(), "INT", 2],
  [t.stock.at(t.key), "BIGINT", 1],
  [t.stock.map_union(pf.map("tea", t.id, "rum", 0)), STOCK, [["rum", 0], ["tea", 2]]],
  [t.stock.map_entries().at(1).get("key"), "STRING", "tea"],
  [t.address.get("geo").get(0), "DOUBLE", 59.9],
  [t.nowhere.get("city"), "STRING", null],
  [t.address.object_update("city", "Bergen").get("city"), "STRING", "Bergen"],
  [t.nowhere.object_update("city", "Bergen"), "ROW<`city` STRING>", null],
  [pf.row(t.id, "a"), "ROW<`f0` INT, `f1` STRING>", { f0: 2, f1: "a" }],
  [pf.row({ id: t.id, inner: { key: t.key } }).get("inner").get("key"), "STRING", "tea"],
  [pf.concat_ws("+", pf.with_columns("key", "key")), "STRING", "tea+tea"],
  ...flinkOnly([
    [t.ints.array_contains(1.5), "BOOLEAN", false],
    [t.floats.array_sort(), FLOATS, [0.5, 2.5]],
    [t.floats.array_max(), "DOUBLE", 2.5],
    [pf.array(t.ints, t.ints).array_distinct().cardinality(), "INT", 1],
    [pf.map(t.key, 1, "tea", 2), STOCK, [["tea", 2]]],
  ]),
]);

fails(e => t.select({ e }).collect(), [
  [() => t.ints.element(), "element() got an array of 4 elements"],
  [() => pf.map_from_arrays([t.key, t.key], t.floats), "a map needs a different key"],
]);

const names = (...columns) => t.select(...columns).columns.join(" ");
for (const [got, want] of [
  [names("id", t.address.flatten()), "id address$city address$geo"],
  [names(t.address.get("geo").flatten(), t.address.get("city")), "address$geo$lat address$city"],
  [names(pf.with_columns("key", pf.range_(1, "ints"))), "key id ints"],
  [names(pf.without_columns(pf.range_("ints", "address"))), "id nowhere"],
  [t.drop(pf.with_columns(pf.range_(2, 7))).with_columns(t.nowhere.flatten()).columns.join(" "), "id nowhere nowhere$city"],
  [names(pf.with_all_columns()), t.columns.join(" ")],
]) if (got !== want) complain(want, "came out as " + got);
