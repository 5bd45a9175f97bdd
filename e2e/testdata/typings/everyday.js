// Ordinary ways to write a script, none of which may be flagged.
import pf, { col, lit } from "pf";
import { inferred, orders, people } from "./fixtures.ts";

const keys = ["country", "day"];
orders.select(...keys).sort(keys).drop_duplicates(keys).write_json("out", { partition_by: keys });
orders.group_by(...keys).agg({ n: col("*").count() }).collect()[0].country;
orders.select(orders.columns.filter(name => name !== "id")).select("qty");
orders.with_columns(Object.fromEntries(keys.map(key => [`${key}_missing`, col(key).is_null()]))).select("day_missing");
orders.with_column(process.argv[2], lit(1)).select("id", "whatever");
orders.select(keys.map(key => col(key).alias(key.toUpperCase()))).select("DAY");

const schema = { at: pf.DataType.timestamp(3) };
const watermark = ["at", "at - INTERVAL '1' SECOND"];
pf.read_json("a", { schema, watermark }).tumble({ on: t => t.at, size: "1 min" });
pf.read_json("a", { watermark: ["at", "at"], partition_by: "day" }).tumble({ on: "at", size: "1 min" });

let condition = col("qty").gt(1);
condition = condition.and(col("country").eq("NO"));
const conditions = [col("qty").gt(1)];
conditions.push(col("amount").lt(2));
orders.filter(condition, ...conditions, "qty > 1", { country: null }, t => t.day.ge("2024-01-31"), t => t.at.lt(new Date()));

let sum = col("qty");
for (const name of ["amount", "price"]) sum = sum.add(col(name));
orders.select({ sum, both: t => [t.qty, t.qty.add(1)].reduce((a, b) => a.add(b)) });

orders.filter(pf.and(conditions), pf.or(...conditions), t => t.country.is_in(keys).and(t.qty.is_in(1, 2), t.country.regexp(/^n/i)));
orders.select(t => ({ year: t.at.extract("YEAR"), slot: t.at.floor("15 min"), when: t.day.between("2024-01-01", t.at), all: pf.concat(keys.map(col)) }));
let label = pf.when(col("qty").gt(9), "many");
for (const n of [5, 1]) label = label.when(col("amount").gt(n), `over ${n}`);
orders.with_column("label", label.otherwise("none"));
orders.select({
  polynomial: col("qty").mul(2).add(1).mul(2).add(1).mul(2).add(1).mul(2).add(1).mul(2).add(1).mul(2).add(1).mul(2).add(1).mul(2).add(1).mul(2).add(1)
    .mul(2).add(1).mul(2).add(1).mul(2).add(1).mul(2).add(1).mul(2).add(1).mul(2).add(1).mul(2).add(1).mul(2).add(1).mul(2).add(1).gt(0),
}).collect()[0].polynomial?.valueOf();

orders.filter(t => t.day.gt(lit("2024-01-31")), t => lit(process.argv[2]).between(t.day, t.at), t => t.price.gt(lit("9.99", pf.DataType.decimal(3, 2))));
pf.from_records([{ count: 1, "a b": "x", 2024: 4 }]).filter(t => t.count.gt(1)).select("a b", "2024").count();
[people, people].reduce((a, b) => a.union_all(b)).select(t => ({ ...t, copy: t.id })).select("name", "copy");

let frame = orders;
if (process.env.ONLY_NORWAY) frame = frame.filter({ country: "NO" }).with_column("flag", lit(true));

/** @param {pf.DataFrame} any */
const anyFrame = any => any.filter(any.amount.gt(0)).select("a");
/** @param {pf.DataFrame<{ id: number }>} withID */
const needsID = withID => withID.filter(t => t.id.gt(0));
/** @param {pf.Expression} e */
const double = e => e.mul(2);
/** @param {pf.Expression<number | null>} e */
const half = e => e.div(2);
orders.pipe(anyFrame).show();
[orders, people, inferred].forEach(each => needsID(each));
orders.select(t => ({ a: double(t.qty), b: half(t.qty), c: half(t.amount) }));

/** @type {pf.DataFrame} */
let growing = orders;
for (const key of keys) growing = growing.with_column(`${key}_2`, col(key));
/** @type {pf.DataFrame<{ n: number }>} */
const counted = pf.sql`SELECT COUNT(*) AS n FROM ${orders} WHERE qty > ${1}`;
counted.collect()[0].n.toFixed();
pf.from_records(JSON.parse("[]")).select("x");

/** @typedef {pf.DataFrame<{ id: number }>} Keyed */
/** @typedef {pf.DataFrame} Loose */
/** @type {[Keyed, Keyed, Loose, Loose]} */
const [keyed] = [orders, people, orders, inferred.select("a")];
keyed.join(people, { on: "id" }).select("name");
let step = inferred;
step = step.select("a");
step = step.with_column("b", lit(1));

/** @type {<S>(frame: pf.DataFrame<S>) => pf.DataFrame<S>} */
const firstTen = frame => frame.limit(10);
firstTen(people).pipe(firstTen).select("name");

const set = pf.create_statement_set();
orders.write_kafka("localhost:9092", { topic: "t", primary_key: "id", statement_set: set });
if (orders instanceof pf.DataFrame) console.log(import.meta.dirname, pf.config.get("a", "b").length);
await new Promise(resolve => setTimeout(resolve, 10));
