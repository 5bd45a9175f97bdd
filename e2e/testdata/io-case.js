// Makes the call of one case of io-cases.json, and hands what comes of it to the test.
const T = pf.DataType;
const types = {
  STRING: T.string(), INT: T.int32(), BIGINT: T.int64(),
  "TIMESTAMP(3)": T.timestamp(3), "TIMESTAMP(6)": T.timestamp(6), "TIMESTAMP_LTZ(0)": T.timestamp_ltz(0),
};
const { call, args, kwargs } = JSON.parse(process.argv[2]);
for (const [name, type] of Object.entries(kwargs.schema ?? {})) kwargs.schema[name] = types[type] ?? type;

if (call.endsWith("catalog_table")) {
  pf.create_catalog("lake", { type: "generic_in_memory" });
  for (const database of ["web", "lake.web", "lake.`web.eu`"]) pf.execute_sql(`CREATE DATABASE ${database}`);
  for (const table of ["clicks", "web.clicks", "lake.web.clicks", "lake.`web.eu`.`order`"]) {
    pf.execute_sql(`CREATE TABLE ${table} (id BIGINT, event STRING, \`day\` STRING) WITH ('connector' = 'blackhole')`);
  }
}

try {
  if (call.startsWith("write_")) {
    const frame = pf.from_records([[1, "login", "monday"]], ["id", "event", "day"]);
    if (kwargs.statement_set === null && !call.endsWith("catalog_table")) frame[call](...args, kwargs);
    const statement_set = kwargs.statement_set ?? pf.create_statement_set();
    frame[call](...args, { ...kwargs, statement_set });
    returned(statement_set);
  } else {
    const [owner, name] = call.startsWith("config.") ? [pf.config, call.slice("config.".length)] : [pf, call];
    returned(owner[name](...args, ...(Object.keys(kwargs).length ? [kwargs] : [])));
  }
} catch (error) {
  threw(error.name, error.message);
}
