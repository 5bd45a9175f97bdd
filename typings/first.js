// Run this with: pfrun first.js
import pf, { col } from "pf";

// To read a file instead: pf.read_csv("orders.csv"), pf.read_json(..) or pf.read_parquet(..).
const orders = pf.from_records([
  { country: "NO", item: "tea", quantity: 2, price: 3.5 },
  { country: "SE", item: "jam", quantity: 1, price: 4.25 },
  { country: "NO", item: "bread", quantity: 3, price: 2 },
]);

// Type "t." or a quote in your editor, and it offers the columns.
const revenue = orders
  .with_column("amount", t => t.price.mul(t.quantity))
  .group_by("country")
  .agg({ orders: col("item").count(), revenue: col("amount").sum() })
  .sort("revenue", { descending: true });

revenue.show();
