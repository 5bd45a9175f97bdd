// Prints a row of the support table for each kind of step, by running it with the embedded engine forced.
const df = pf.from_records([{ k: 1, at: "2024-01-01 00:00:00", tags: ["a"] }], {
  schema: { k: T.int64(), at: T.timestamp(3), tags: T.list(T.string()) },
});
const keys = df.select("k");
const schema = { k: T.int64(), at: T.timestamp(3) };
const watermark = ["at", "at - INTERVAL '5' SECOND"];
df.select("k", "at").write_json("json");
df.select("k", "at").write_parquet("parquet");
keys.to_csv("keys.csv");
const timed = () => pf.read_json("json", { schema, watermark });

const steps = {
  "`from_records`, `from_dict`, `range`": () => [df, pf.from_dict({ k: [1] }), pf.range(3)],
  "`read_json`, `read_parquet`, `read_csv` on local files": () => [pf.read_json("json"), pf.read_parquet("parquet"), pf.read_csv("keys.csv")],
  "A reader's `watermark`": () => [timed()],
  "A reader's `computed_columns`": () => [pf.read_json("json", { schema, computed_columns: { n: "k + 1" } })],
  "A reader's `monitor_interval`": () => [pf.read_json("json", { schema, monitor_interval: "1 s" })],
  "`read_kafka`": () => [pf.read_kafka("kafka.invalid:9092", { schema, topic: "t" })],
  "`read_generic`": () => [pf.read_generic("datagen", { schema, options: {} })],
  "Selecting, deriving and renaming columns, `filter`": () => [df.with_column("n", col("k").add(1)).filter({ k: 1 })],
  "`agg`, `group_by`, `describe`, `value_counts`": () => [df.group_by("k").agg(col("at").max()), keys.describe(), keys.value_counts("k")],
  "`sort`, `limit`, `offset`, `top_n`, `drop_duplicates`": () => [keys.sort("k").offset(1).limit(1), df.top_n(1, { order_by: "k" }), keys.drop_duplicates()],
  "`join` of every kind": () => ["inner", "left", "right", "full", "semi", "anti"].map(how => df.join(keys, { on: "k", how })),
  "`join_asof`": () => [timed().join_asof(timed().rename_columns({ at: "since" }), { on: "at", by: "k" })],
  "`union`, `intersect`, `minus` and their `_all` forms": () =>
    ["union", "intersect", "minus"].flatMap(name => [keys[name](keys), keys[`${name}_all`](keys)]),
  "`explode`": () => [df.explode("tags")],
  "`over`": () => [df.select(col("k").sum().over({ order_by: "at" }))],
  "`tumble`, `hop`, `cumulate`, `session`": () => [
    timed().tumble({ on: "at", size: "1 h" }), timed().hop({ on: "at", size: "2 h", slide: "1 h" }),
    timed().cumulate({ on: "at", size: "2 h", step: "1 h" }), timed().session({ on: "at", gap: "1 h", partition_by: "k" }),
  ],
  "`pf.sql`, a filter as SQL text, catalog tables": () => [pf.sql("SELECT 1")],
  "`write_json`, `write_parquet` to local files": () => {
    df.write_json("json-out", { partition_by: "k" });
    df.write_parquet("parquet-out", { mode: "overwrite" });
  },
  "`write_kafka`": () => keys.write_kafka("kafka.invalid:9092", { topic: "t" }),
  "`write_generic`": () => keys.write_generic("blackhole", { options: {} }),
};

for (const [name, step] of Object.entries(steps)) {
  let embedded = "yes";
  try {
    for (const frame of step() ?? []) frame.collect();
  } catch (error) {
    if (!/--engine auto or flink/.test(error.message)) throw error;
    embedded = "no";
  }
  console.log(`| ${name} | yes | ${embedded} |`);
}
