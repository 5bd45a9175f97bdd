// The queries of analytics.py, over the files that it wrote.
import { col, lit } from "./harness.js";

const [nations, customers, suppliers, orders, items] = ["nations", "customers", "suppliers", "orders", "items"].map(name => pf.read_parquet(`${name}.parquet`));
const revenue = col("price").mul(lit(1).sub(col("discount"))).sum();
const slowOrders = orders.join(items, { on: ["order_id", col("shipped").gt(col("ordered").add("500 days"))], how: "semi" });

for (const query of [
  customers
    .filter({ segment: "trade" })
    .join(orders, { on: "customer_id" })
    .join(items, { on: "order_id" })
    .filter(col("ordered").lt("2024-03-15"), col("shipped").gt("2024-03-15"))
    .group_by("order_id", "ordered")
    .agg({ revenue })
    .top_n(10, { order_by: [col("revenue").desc(), "order_id"] }),
  customers
    .join(orders, { on: "customer_id" })
    .join(items, { on: "order_id" })
    .join(suppliers, { on: ["supplier_id", "nation_id"] })
    .join(nations.filter({ region: "east" }), { on: "nation_id" })
    .group_by("nation", { year: col("ordered").extract("year") })
    .agg({ revenue, buyers: col("customer_id").count_distinct() })
    .sort(["nation", "year"]),
  customers
    .join(customers.agg({ least: col("balance").min().add(500) }), { on: t => t.balance.gt(t.least) })
    .join(slowOrders, { on: "customer_id", how: "anti" })
    .join(nations, { on: "nation_id" })
    .group_by("nation")
    .agg({ n: col("*").count(), balance: col("balance").sum() })
    .sort("nation"),
  customers
    .join(orders, { on: "customer_id", how: "left" })
    .join(items, { on: "order_id", how: "left" })
    .group_by("segment", { month: col("ordered").floor("month") })
    .agg({ spent: col("price").sum() })
    .sort(["segment", "month"])
    .with_column("so_far", col("spent").sum().over({ partition_by: "segment", order_by: "month" })),
]) {
  console.log(JSON.stringify(query.collect().map(Object.values)));
}
