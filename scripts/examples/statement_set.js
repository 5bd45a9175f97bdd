// Two sinks, one job: stage the writes in a statement set, look at the plan, then run it.
import pf from "pf";

pf.config.set("execution.runtime-mode", "batch");
const events = pf.from_records([[1, "login"]], { schema: ["id", "event"] });

const statement_set = pf.create_statement_set();
events.write_json("out/events-json", { statement_set });
events.write_generic("filesystem", {
  options: { path: "out/events-csv", format: "csv" },
  statement_set,
});

console.log(statement_set.explain());
statement_set.execute().wait();
