// From one topic of clicks, in one job: each visit to a topic, and each ten minutes' two top pages to files.
//
// With no broker at hand, `go run ./scripts/kafka` starts a throwaway one. Then:
//   pfrun scripts/examples/clickstream.js [servers] [clicks topic] [visits topic]
// A click looks like {"visitor": "a", "page": "/home", "at": "2025-03-04T10:00:00Z"}.
import pf, { col } from "pf";

const T = pf.DataType;
const [servers = "localhost:9092", input = "clicks", output = "visits"] = process.argv.slice(2);

const clicks = pf.read_kafka(servers, {
  topic: input,
  group_id: "clickstream",
  schema: { visitor: T.string(), page: T.string(), at: T.timestamp_ltz(3) },
  watermark: ["at", "at - INTERVAL '5' SECOND"],
});

const visits = clicks
  .session({ on: "at", gap: "5 min", partition_by: "visitor" })
  .group_by("visitor", "window_start", "window_end")
  .agg({ clicks: col("page").count(), pages: col("page").count_distinct() });

const topPages = clicks
  .tumble({ on: "at", size: "10 min" })
  .group_by("window_start", "window_end", "page")
  .agg({ views: col("page").count() })
  .top_n(2, { partition_by: ["window_start", "window_end"], order_by: [col("views").desc(), "page"], rank_column: "place" });

const statement_set = pf.create_statement_set();
visits.write_kafka(servers, { topic: output, statement_set });
topPages.write_json("out/top_pages", { statement_set });
statement_set.execute();
