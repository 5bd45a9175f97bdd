// Runs cases of the form [expression, type, value] on one engine, and prints those that are wrong.
const onFlink = process.argv.at(-1) === "flink";
const text = value => JSON.stringify(value, (_, x) =>
  x instanceof Map ? [...x].sort() : x instanceof Uint8Array ? [...x] : typeof x === "number" && !Number.isFinite(x) ? String(x) : x);
const plain = type => String(type).replace(/ NOT NULL/g, "").replace(/(VAR)?CHAR\(\d+\)/g, "STRING");
const complain = (what, problem) => console.log(`${what}: ${problem}`);
const flinkOnly = cases => (onFlink ? cases : []);

/** Repeats a row, so that Flink cannot fold its values into constants. */
function rowOf(columns) {
  const each = pick => Object.fromEntries(Object.entries(columns).map(([name, column]) => [name, column[pick]]));
  return pf.from_records([each(1), each(1)], { schema: each(0) });
}

/** Computes all cases in one job. If that fails, it halves them to name the culprits. */
function check(compute, cases) {
  try {
    const frame = compute(Object.fromEntries(cases.map(([expression], i) => ["c" + i, expression])));
    const row = frame.collect().at(-1);
    const schemas = onFlink ? [frame.schema, pf.sql(frame.to_sql()).schema] : [frame.schema];
    cases.forEach(([expression, type, want], i) => {
      const got = row["c" + i];
      const close = type === "DOUBLE" && typeof got === "number" && Math.abs(got - want) <= 1e-13 * Math.abs(want);
      if (!close && text(got) !== text(want)) complain(expression, `is ${text(got)}, not ${text(want)}`);
      for (const schema of schemas) {
        const found = plain(schema.get_field_data_type("c" + i));
        if (found !== type) complain(expression, `has the type ${found}, not ${type}`);
      }
    });
  } catch (error) {
    if (cases.length === 1) return complain(cases[0][0], error.message.slice(0, 400));
    check(compute, cases.slice(0, cases.length >> 1));
    check(compute, cases.slice(cases.length >> 1));
  }
}

function selects(frame, cases) {
  const perJob = 70;
  for (let i = 0; i < cases.length; i += perJob) check(columns => frame.select(columns), cases.slice(i, i + perJob));
}

/** Each expression must throw, at the call or in its job, with these words. */
function fails(run, cases) {
  for (const [make, words] of cases) {
    try {
      complain(make, "gives " + text(run(make())));
    } catch (error) {
      if (!error.message.includes(words)) complain(make, `says "${error.message.slice(0, 400)}", without "${words}"`);
    }
  }
}
