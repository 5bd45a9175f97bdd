// Each task prints its answer as JSON.
import pf, { col } from "pf";

const T = pf.DataType;
const [task, input, output] = process.argv.slice(2);
const schema = { id: T.int64(), country: T.string(), name: T.string(), amount: T.float64() };
const withTime = { ...schema, at: T.timestamp(3) };

/** @type {Record<string, () => unknown>} */
const tasks = {
  group: () =>
    (input.endsWith(".parquet") ? pf.read_parquet(input, { schema }) : pf.read_json(input, { schema }))
      .filter(t => t.amount.gt(0))
      .group_by("country")
      .agg({ n: col("id").count(), total: col("amount").sum() })
      .sort("country")
      .collect()
      .map(row => [row.country, row.n, row.total]),

  collect() {
    const rows = pf.read_json(input, { schema: { ...schema, at: T.string() } }).collect();
    return [rows.length, Object.keys(rows[0]).length];
  },

  udf() {
    const score = pf.udf(
      (/** @type {string} */ name, /** @type {number} */ amount) => name.trim().toLowerCase().length * 2 + amount,
      { return_dtype: T.float64() },
    );
    return pf.read_json(input, { schema }).agg({ total: score(col("name"), col("amount")).sum() }).collect()[0].total;
  },

  copy: () => pf.read_json(input, { schema: withTime }).write_parquet(output),

  summarize: () =>
    pf
      .read_parquet(input, { schema: withTime })
      .agg({ n: col("name").count(), ids: col("id").sum(), total: col("amount").sum(), last: col("at").max() })
      .collect(),
};

console.log(JSON.stringify(tasks[task]()));
