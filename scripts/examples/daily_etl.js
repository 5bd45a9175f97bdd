// A daily load: the latest state of each order, with its customer, into Parquet partitioned by day.
// Running it again replaces those days and leaves all others.
import pf, { col } from "pf";

const T = pf.DataType;

const changes = pf.read_json(`${import.meta.dirname}/data/order_changes.jsonl`, {
  schema: { order_id: T.int64(), customer_id: T.int64(), status: T.string(), total: T.decimal(10, 2), changed_at: T.timestamp_ltz(3) },
});
const customers = pf.read_csv(`${import.meta.dirname}/data/customers.csv`, {
  schema: { customer_id: T.int64(), name: T.string(), country: T.string() },
});

const orders = changes
  .drop_duplicates("order_id", { order_by: "changed_at", keep: "last" })
  .filter(t => t.status.ne("cancelled"))
  .join(customers, { on: "customer_id", how: "left" })
  .fill_null({ country: "unknown" })
  .with_column("day", t => t.changed_at.cast(T.date()));

orders.write_parquet("out/orders", { mode: "overwrite", partition_by: "day" });

pf.read_parquet("out/orders", { schema: orders.schema, partition_by: "day" })
  .group_by("day", "country")
  .agg({ orders: col("order_id").count(), total: col("total").sum() })
  .sort(["day", "country"])
  .show();
