// Each task prints its answer as JSON. Scans are lazy, so polars reads only the columns it needs.
const pl = require("nodejs-polars");

const [task, input, output] = process.argv.slice(2);
const scan = () => (input.endsWith(".parquet") ? pl.scanParquet(input) : pl.scanJson(input));

/** @type {Record<string, () => unknown>} */
const tasks = {
  group: () =>
    scan()
      .filter(pl.col("amount").gt(0))
      .groupBy("country")
      .agg(pl.col("id").count().alias("n"), pl.col("amount").sum().alias("total"))
      .sort("country")
      .collectSync()
      .rows(),

  collect() {
    const rows = scan().collectSync().toRecords();
    return [rows.length, Object.keys(rows[0]).length];
  },

  copy: () => scan().collectSync().writeParquet(output, { compression: "snappy" }),
};

console.log(JSON.stringify(tasks[task]()));
