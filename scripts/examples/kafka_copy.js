// Copies JSON records from one Kafka topic to another, until Ctrl-C.
//
// With no broker at hand, `go run ./scripts/kafka` starts a throwaway one (it needs Java and Maven). Then:
//   pfrun scripts/examples/kafka_copy.js [servers] [input topic] [output topic]
import pf from "pf";

const T = pf.DataType;
const [servers = "localhost:9092", input = "input-events", output = "output-events"] = process.argv.slice(2);

// Something to copy. On a new broker, this also creates the topic.
pf.from_records([{ id: 1, event: "login" }, { id: 2, event: "logout" }]).write_kafka(servers, { topic: input });

const events = pf.read_kafka(servers, {
  schema: { id: T.int64(), event: T.string() },
  topic: input,
  group_id: "dataframe-events",
  startup_mode: "earliest-offset",
});

events.show(2);
events.write_kafka(servers, { topic: output });
