// Keeps each account's balance in a topic keyed by account, where a later record replaces an earlier one.
//
// With no broker at hand, `go run ./scripts/kafka` starts a throwaway one. Then:
//   pfrun scripts/examples/running_totals.js [servers] [transfers topic] [balances topic]
// A transfer looks like {"account": "a", "amount": -12.50}.
import pf, { col } from "pf";

const T = pf.DataType;
const [servers = "localhost:9092", input = "transfers", output = "balances"] = process.argv.slice(2);

pf.read_kafka(servers, { topic: input, group_id: "running-totals", schema: { account: T.string(), amount: T.decimal(12, 2) } })
  .drop_null()
  .group_by("account")
  .agg({ balance: col("amount").sum(), transfers: col("amount").count() })
  .write_kafka(servers, { topic: output, primary_key: "account" });
