import { col } from "pf";
import { orders, people, scores } from "./fixtures.ts";

// @ts-expect-error '"amout"' is not assignable to parameter of type '"
orders.select("id", "amout");
// @ts-expect-error "amout"
orders.select(["id", "amout"]);
// @ts-expect-error Property 'amout' does not exist on type
orders.filter(t => t.amout.gt(0));
// @ts-expect-error Did you mean 'amount'?
orders.amout;
// @ts-expect-error Did you mean '"amount"'?
orders.filter(col("amout").gt(0));
// @ts-expect-error "amout"
orders.group_by("country").agg({ total: col("qty").mul(col("amout")).sum() });
// @ts-expect-error "contry"
orders.group_by("contry");
// @ts-expect-error 'contry' does not exist
orders.filter({ contry: "NO" });
// @ts-expect-error 'contry' does not exist
orders.rename({ id: "key", contry: "land" });
// @ts-expect-error "contry"
orders.drop("contry");
// @ts-expect-error "amout"
orders.sort(["id", "amout"]);
// @ts-expect-error "amout"
orders.drop_null(["amout"]);
// @ts-expect-error 'amout' does not exist
orders.fill_null({ qty: 0, amout: 0 });
// @ts-expect-error "contry"
orders.value_counts("contry", { normalize: true });
// @ts-expect-error "tgs"
orders.explode("tgs");
// @ts-expect-error "amout"
orders.top_n(1, { order_by: "amout" });
// @ts-expect-error "contry"
orders.select({ n: col("id").count().over({ partition_by: "contry" }) });
// @ts-expect-error "name"
people.join(scores, { on: "name" });
// @ts-expect-error "dy"
orders.write_parquet("out", { partition_by: "dy" });
// @ts-expect-error "ta"
pf.read_json("a", { schema: { at: pf.DataType.timestamp(3) }, watermark: ["ta", "at"] });

// A column that an earlier step took away.
// @ts-expect-error "amount"
orders.select("id").sort("amount");
// @ts-expect-error Property 'name' does not exist
people.rename({ name: "who" }).collect()[0].name;
// @ts-expect-error Property 'qty' does not exist
orders.group_by("country").agg({ n: col("id").count() }).filter(t => t.qty.gt(1));

// Wrong types.
// @ts-expect-error upper_case() works on strings only
orders.select(t => t.amount.upper_case());
// @ts-expect-error starts_with() works on strings only
orders.filter(t => t.day.starts_with("2024"));
// @ts-expect-error is not assignable
orders.select(t => t.at.add(5));
// @ts-expect-error "town"
orders.select(t => t.address.get("town"));
// @ts-expect-error sum() works on numbers only
orders.agg(t => ({ total: t.country.sum() }));
// @ts-expect-error is not assignable to parameter of type 'Peer<Float | null>'
orders.filter(t => t.amount.gt("10"));
// @ts-expect-error is not assignable
orders.filter(t => t.qty.eq(t.country));
// @ts-expect-error is not assignable
orders.filter(t => t.qty);
// @ts-expect-error Operator '>' cannot be applied
orders.qty > 1;
// @ts-expect-error 'number' is not assignable
orders.with_columns({ one: 1 });
// @ts-expect-error "country"
orders.tumble({ on: "country", size: "1 h" });
// @ts-expect-error is possibly 'null'
people.join(scores, { on: "id", how: "left" }).collect()[0].score.toFixed();

// @ts-expect-error is not assignable
pf.udf(() => "text", { return_dtype: pf.DataType.int32() });

// Options.
// @ts-expect-error "yaer"
orders.at.extract("yaer");
// @ts-expect-error "huor"
orders.at.floor("huor");
// @ts-expect-error Did you mean to write 'descending'?
orders.sort("id", { decending: true });
// @ts-expect-error Did you mean to write 'schema'?
pf.read_json("a", { shema: {} });
// @ts-expect-error Did you mean '"overwrite"'?
orders.write_json("out", { mode: "overwite" });
// @ts-expect-error "lft"
people.join(scores, { on: "id", how: "lft" });
// @ts-expect-error Property 'topic' is missing
orders.write_kafka("localhost:9092", {});
// @ts-expect-error is not assignable
pf.read_json("a", { schema: { id: "BIGINT" } });

// What a script does not have.
// @ts-expect-error Cannot find name 'fetch'
fetch("data.json");
