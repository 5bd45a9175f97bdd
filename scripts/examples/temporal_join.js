// Converts each payment at the rate that held when it was made.
// The watermarks let the same code run as a stream: try -D execution.runtime-mode=streaming.
import pf from "pf";

const T = pf.DataType;

const payments = pf.read_json(`${import.meta.dirname}/data/payments.jsonl`, {
  schema: { id: T.int64(), currency: T.string(), amount: T.decimal(10, 2), at: T.timestamp(3) },
  watermark: ["at", "at - INTERVAL '5' SECOND"],
});
const rates = pf.read_json(`${import.meta.dirname}/data/rates.jsonl`, {
  schema: { currency: T.string(), rate: T.decimal(8, 4), at: T.timestamp(3) },
  watermark: ["at", "at - INTERVAL '5' SECOND"],
});

payments
  .join_asof(rates, { on: "at", by: "currency", how: "left" })
  .with_column("usd", t => t.amount.mul(t.rate).cast(T.decimal(12, 2)))
  .sort("id")
  .show();
