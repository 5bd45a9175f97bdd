const df = pf.from_records([{ id: 1, team: "a", text: "z y" }, { id: 2, team: "a", text: null }, { id: 3, team: "b", text: "x" }]);
const rows = frame => dump(frame.collect().map(Object.values));

const words = pf.udtf(function* (text) { yield* text?.split(" ") ?? []; }, { return_dtype: T.string() });
const letters = pf.udtf(text => text && { first: text[0], size: text.length }, { return_dtype: T.struct({ first: T.string(), size: T.int32() }) });
rows(df.sort("id", { descending: true }).join_lateral(words(col("text")).alias("word"), { ignore_empty: false }).select("id", "word"));
rows(df.join_lateral(letters(col("text")), { on: col("size").gt(1) }).select("id", "first"));

const doubled = pf.udf(ids => ids.map(id => id * 2), { return_dtype: T.int64(), func_type: "arrow", batch_size: 2 });
rows(df
  .map(row => ({ ...row, n: row.id + 1 }), { return_dtype: T.struct({ n: T.int64() }) })
  .flat_map(({ n }) => (n === 3 ? null : [n, n * 10]), { return_dtype: T.int64() })
  .map_batches(({ f0 }) => ({ m: f0.map(n => n + 1) }), { return_dtype: T.struct({ m: T.int64() }) })
  .select({ m: doubled(col("m")) }).sort("m"));

const mean = pf.udaf({
  create_accumulator: () => ({ sum: 0, count: 0 }),
  accumulate(acc, n) { acc.sum += n; acc.count++; },
  merge: (a, b) => ({ sum: a.sum + b.sum, count: a.count + b.count }),
  get_value: acc => (acc.count ? acc.sum / acc.count : -1),
}, { return_dtype: T.float64(), accumulator_type: T.struct({ sum: T.int64(), count: T.int64() }) });
const joined = pf.udaf(class {
  create_accumulator() { return []; }
  accumulate(acc, id, text) { return acc.push(`${id}:${text}`); }
  get_value(acc) { return acc.sort().join(); }
}, { return_dtype: T.string(), accumulator_type: T.list(T.string()) });
const spread = pf.udaf(ids => (ids.length ? Math.max(...ids) - Math.min(...ids) : -1), { return_dtype: T.int64() });
const upper = pf.udf(text => text.toUpperCase(), { return_dtype: T.string() });
const folds = { mean: mean(col("id")), joined: joined(col("id"), col("text")), spread: spread(col("id")) };
rows(df.group_by(upper(col("team")).alias("key")).agg(folds).sort("key"));
rows(df.filter(col("id").gt(9)).agg(folds));
rows(df.select("id", { running: mean(col("id")).over({ order_by: "id" }) }).sort("id"));

// A function sees each row once, and only the rows that reach it.
const calls = new Map();
const counted = pf.udf(id => calls.set(id, (calls.get(id) ?? 0) + 1).get(id), { return_dtype: T.int64(), deterministic: false });
const known = col("text").is_not_null();
rows(df
  .with_columns({ guarded: known.and(upper(col("text")).eq("X")), chosen: pf.when(known, upper(col("text"))).otherwise("-") })
  .filter(known).filter(upper(col("text")).ne(""))
  .with_column("n", counted(col("id"))).filter(col("n").gt(0))
  .select("id", "guarded", "chosen", { n: col("n").add(col("n")) }).sort("id"));
