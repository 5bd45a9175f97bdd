// Revenue per country: read JSON, filter, group, sort, show the result and write it as Parquet.
import pf, { col } from "pf";

const T = pf.DataType;

const orders = pf.read_json(`${import.meta.dirname}/data/orders.jsonl`, {
  schema: {
    id: T.int64(),
    country: T.string(),
    quantity: T.int32(),
    price: T.decimal(8, 2),
    status: T.string(),
    at: T.timestamp(3),
  },
});

const revenue = orders
  .filter({ status: "paid" })
  .with_column("amount", t => t.price.mul(t.quantity))
  .group_by("country")
  .agg({ orders: col("id").count(), revenue: col("amount").sum(), latest: col("at").max() })
  .sort("revenue", { descending: true });

revenue.show();
revenue.write_parquet("out/revenue", { mode: "overwrite" });
