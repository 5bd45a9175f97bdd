// JavaScript functions inside a query. They run where the data is, with the constants and helpers that they use.
import pf, { col } from "pf";
const T = pf.DataType;

const orders = pf.read_json(`${import.meta.dirname}/data/orders.jsonl`, {
  schema: { id: T.int64(), country: T.string(), price: T.float64() },
});

const VAT = new Map([["NO", 0.25], ["DE", 0.19]]);
/** @param {number} amount */
const toCents = amount => Math.round(amount * 100) / 100;

const gross = pf.udf((amount, country) => toCents(amount * (1 + (VAT.get(country) ?? 0))), { return_dtype: T.float64() });
const median = pf.udaf(amounts => amounts.toSorted((a, b) => a - b)[amounts.length >> 1], { return_dtype: T.float64() });

orders
  .drop_null(["price"])
  .with_column("gross", gross(col("price"), col("country")))
  .group_by("country")
  .agg({ median: median(col("gross")) })
  .sort("country")
  .show();
