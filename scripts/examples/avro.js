// A format that is not bundled. Add it once:
//   pfrun flink add org.apache.flink:flink-avro:2.2.1
import pf from "pf";

const options = { path: "out/people-avro", format: "avro" };
const people = pf.from_records([{ id: 1, name: "Ada" }, { id: 2, name: "Bo" }]);

people.write_generic("filesystem", { options });
pf.read_generic("filesystem", { schema: people.schema, options }).sort("id").show();
