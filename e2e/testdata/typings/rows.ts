// Row types follow the schema through each verb.
import { col, lit, DataType as T, type Decimal } from "pf";
import { inferred, orders, people, rows, scores, value } from "./fixtures.ts";

rows(orders).are<{
  id: number; country: string | null; qty: number | null; amount: number | null; price: Decimal | null; day: string | null;
  at: Date | null; tags: (string | null)[] | null; stock: Map<string | null, number | null> | null; address: { city: string | null } | null;
}>();

// Sources
rows(people).are<{ id: number; name: string }>();
rows(pf.from_records([{ a: 1, b: null }, { a: 2, b: "x" }])).are<{ a: number; b: string | null }>();
rows(pf.from_records([{ a: 1, b: true }], ["b"])).are<{ b: boolean }>();
rows(pf.from_records([[1, "x"]], { schema: ["a", "b"] })).are<{ a: any; b: any }>();
rows(pf.from_records([[1]], { schema: { a: T.date() } })).are<{ a: string | null }>();
rows(pf.from_records([[1]], { a: T.date() })).are<{ a: string | null }>();
rows(pf.from_records([[1]], [["a", T.bool()]])).are<{ a: boolean | null }>();
rows(pf.from_dict({ a: [1, null], b: [new Date()] })).are<{ a: number | null; b: Date }>();
rows(pf.range(3)).are<{ id: number }>();
rows(pf.read_parquet("p", { schema: people.schema })).are<{ id: number; name: string }>();
rows(pf.read_kafka("k", { topic: "t", schema: { ms: T.int64() }, computed_columns: { at: "f(ms)" }, watermark: ["at", "at"] }))
  .are<{ ms: number | null; at: any }>();
rows(pf.sql<{ n: number }>("SELECT 1 AS n")).are<{ n: number }>();

// select
rows(orders.select("id", "country")).are<{ id: number; country: string | null }>();
rows(people.select("*", { one: lit(1) })).are<{ id: number; name: string; one: number }>();
rows(people.select(["id"], col("name"), col("id").alias("key"))).are<{ id: number; name: string; key: number }>();
rows(people.select(t => [t.name, t.id.gt(1).alias("late")])).are<{ name: string; late: boolean }>();
rows(people.select("id", t => ({ twice: t.id.mul(2) }), { who: t => t.name })).are<{ id: number; twice: number; who: string }>();
rows(people.select(people.name, people.col("id"))).are<{ name: string; id: number }>();

// Expressions
rows(people.select({ a: lit("x"), b: lit("2024-01-31"), c: lit(0.5), d: lit([true]) })).are<{ a: string; b: string; c: number; d: boolean[] }>();
rows(orders.select(t => ({ a: t.price.mul(t.qty), b: t.price.mul(0.05), c: t.price.mul(t.amount), d: t.price.div(2), e: t.id.add(1) })))
  .are<{ a: Decimal | null; b: Decimal | null; c: number | null; d: number | null; e: number }>();
rows(orders.select({ a: col("price").mul(col("qty")).add(1), b: col("price").mul(col("amount")), c: col("id").add(0.5), d: col("qty").gt(1) }))
  .are<{ a: Decimal | null; b: number | null; c: number; d: boolean | null }>();
rows(orders.select({ a: col("id").cast(T.string()), b: col("id").try_cast(T.bool()), c: lit(null, T.date()), d: col("country").is_null() }))
  .are<{ a: string; b: boolean | null; c: string | null; d: boolean }>();
rows(orders.select({ a: col("qty").if_null(0), b: pf.coalesce(col("country"), "?"), c: pf.coalesce(col("qty"), col("price")), d: t => t.qty.coalesce(t.id) }))
  .are<{ a: number; b: string; c: Decimal | null; d: number }>();
rows(orders.select({ a: pf.when(col("qty").gt(1), "x"), b: pf.when(true, col("id")).when(false, 1).otherwise(0.5), c: pf.when(true, col("price")).otherwise(0) }))
  .are<{ a: string | null; b: number; c: Decimal | null }>();
rows(orders.select(t => ({ a: t.at.add("1 h"), b: t.at.sub(lit(5).minutes()).hour(), c: t.day.floor("month"), d: t.at.extract("year"), e: t.day.add("1 d") })))
  .are<{ a: Date | null; b: number | null; c: string | null; d: number | null; e: string | Date | null }>();
rows(orders.select(t => ({ a: t.tags.at(1), b: t.stock.at("x"), c: t.address.get("city"), d: t.stock.map_keys(), e: pf.array([t.id, 1]) })))
  .are<{ a: string | null; b: number | null; c: string | null; d: (string | null)[] | null; e: number[] }>();
rows(orders.select({ a: col("tags").at(1), b: col("address").get("city"), c: pf.row({ x: col("id") }), d: col("country").split(",").cardinality() }))
  .are<{ a: string | null; b: string | null; c: { x: number }; d: number | null }>();
rows(orders.agg({ a: col("id").array_agg(), b: col("qty").percentile([0.5]), c: col("qty").sum0(), d: col("country").count_distinct() }))
  .are<{ a: number[] | null; b: (number | null)[] | null; c: number; d: number }>();
rows(orders.select(t => ({ a: t.country.json_value("$.a"), b: t.country.json_value("$.a", T.bool()), c: t.price.lag(1, 0).over({ order_by: t.at }) })))
  .are<{ a: string | null; b: boolean | null; c: Decimal | null }>();

// with_columns, rename, drop
rows(people.with_column("name", t => t.id.gt(1))).are<{ id: number; name: boolean }>();
rows(people.with_columns(col("name").alias("id"), { half: t => t.id.div(2) })).are<{ id: string; name: string; half: number }>();
rows(people.rename({ name: "who" })).are<{ id: number; who: string }>();
rows(people.rename("id", "name", "name", "id")).are<{ name: number; id: string }>();
rows(people.rename_columns({ mapping: { id: "key" } })).are<{ key: number; name: string }>();
rows(people.drop("name")).are<{ id: number }>();
rows(people.drop_columns(col("id"), "nothing", { strict: false })).are<{ name: string }>();

// Missing values
const small = orders.select("country", "qty");
rows(small.drop_null()).are<{ country: string; qty: number }>();
rows(small.drop_null(["qty"])).are<{ country: string | null; qty: number }>();
rows(small.fill_null(0)).are<{ country: string | null; qty: number }>();
rows(small.fill_null(0.5)).are<{ country: string | null; qty: number | null }>();
rows(small.fill_null("?", { subset: "country" })).are<{ country: string; qty: number | null }>();
rows(small.fill_null({ qty: 0 })).are<{ country: string | null; qty: number }>();

// Aggregates
rows(orders.group_by("country").agg({ n: col("id").count(), total: col("price").sum(), last: t => t.at.max(), mean: col("qty").avg() }))
  .are<{ country: string | null; n: number; total: Decimal | null; last: Date | null; mean: number | null }>();
rows(orders.group_by({ big: t => t.id.gt(9) }).agg(col("*").count().alias("n"))).are<{ big: boolean; n: number }>();

rows(people.top_n(1, { order_by: t => t.id.desc(), rank_column: "place" })).are<{ id: number; name: string; place: number }>();
rows(people.top_n(1, { order_by: "id" })).are<{ id: number; name: string }>();
rows(people.value_counts()).are<{ id: number; name: string; count: number }>();
rows(people.value_counts("name", { normalize: true })).are<{ name: string; proportion: number }>();
rows(people.value_counts({ subset: ["id"], sort: false })).are<{ id: number; count: number }>();
rows(people.value_counts({ normalize: true })).are<{ id: number; name: string; proportion: number }>();
rows(people.describe()).are<{ statistic: string; id: number | null }>();

// Joins
rows(people.join(scores, { on: "id" })).are<{ id: number; name: string; score: number }>();
rows(people.join(scores, { on: ["id"], how: "left" })).are<{ id: number; name: string; score: number | null }>();
rows(people.join(scores, { on: "id", how: "right" })).are<{ id: number; name: string | null; score: number }>();
rows(people.join(scores, { on: "id", how: "full" })).are<{ id: number; name: string | null; score: number | null }>();
rows(people.join(scores, { on: "id", how: "anti" })).are<{ id: number; name: string }>();
const keyed = scores.rename({ id: "key" });
rows(people.join(keyed, { left_on: "id", right_on: "key", how: "outer" }))
  .are<{ id: number | null; name: string | null; key: number | null; score: number | null }>();
rows(people.join(keyed, { on: (t, right) => t.id.lt(right.key).and(col("score").gt(0)) })).are<{ id: number; name: string; key: number; score: number }>();
rows(people.join_asof(scores, { on: "id", by: "id", how: "left" })).are<{ id: number; name: string; score: number | null }>();
rows(people.select("id").union_all(orders.select({ id: col("qty") }))).are<{ id: number | null }>();

rows(orders.select("id", "tags").explode("tags")).are<{ id: number; tags: string | null }>();
rows(orders.select("stock").explode("stock", { output_column: ["k", "v"] })).are<{ k: string | null; v: number | null }>();

// Windows
rows(orders.tumble({ on: "at", size: "1 h" }).group_by("window_start").agg({ n: col("id").count() })).are<{ window_start: Date; n: number }>();
rows(orders.select({ running: col("price").sum().over({ order_by: "at", partition_by: ["country"] }) })).are<{ running: Decimal | null }>();

// JavaScript functions
const labelled = T.struct({ label: T.string() });
rows(people.select({ a: pf.udf(n => ({ label: `${n}` }), { return_dtype: labelled })(col("id")) })).are<{ a: { label: string | null } | null }>();
rows(people.map(row => ({ label: row.name }), { return_dtype: labelled })).are<{ label: string | null }>();
rows(people.flat_map(row => [{ label: row.name }], { return_dtype: labelled })).are<{ label: string | null }>();
rows(people.map_batches(batch => ({ label: batch.name }), { return_dtype: labelled })).are<{ label: string | null }>();
rows(people.join_lateral(pf.udtf(n => [n], { return_dtype: T.bool() })(col("id")).alias("b"))).are<{ id: number; name: string; b: boolean | null }>();
const collector = pf.udaf(
  { create_accumulator: () => ({ n: 0 }), accumulate: acc => acc.n++, get_value: acc => acc.n },
  { return_dtype: T.int64(), accumulator_type: T.struct({ n: T.int64() }) },
);
rows(people.agg({ n: collector(col("id")) })).are<{ n: number | null }>();

// Actions
value(people.to_columns()).is<{ id: number[]; name: string[] }>();
value(people.take(1, { include_row_kind: true, row_kind_field: "op" })[0].op).is<"+I" | "-U" | "+U" | "-D">();
for (const row of people.iter_rows()) value(row).is<{ id: number; name: string }>();
for (const batch of people.iter_batches()) value(batch.name).is<string[]>();

// An inferred schema allows any name, and what a step says for certain is known from then on.
value(inferred.filter(t => t.anything.gt(1)).sort("other").collect()[0].whatever).is<any>();
value(inferred.with_column("big", t => t.amount.is_null()).filter({ x: 1 }).drop("y").collect()[0].big).is<boolean>();
rows(inferred.group_by("a").agg({ n: col("b").count() })).are<{ a: any; n: number }>();
value(people.join(inferred, { on: "id" }).collect()[0].name).is<string>();
value(people.rename(name => name.toUpperCase()).collect()[0].NAME).is<any>();
