const t = rowOf({
  two: [T.int32(), 2], tiny: [T.int8(), 127], big: [T.int64(), 2n ** 63n - 1n], least: [T.int64(), -(2n ** 63n)], none: [T.int32(), null],
  x: [T.float64(), 2.675], nan: [T.float64(), NaN], low: [T.float64(), -Infinity], zero: [T.float64(), -0], cut: [T.float64(), 0.29],
  price: [T.decimal(10, 3), "-1.005"], full: [T.decimal(38, 2), "9".repeat(36)], wide: [T.decimal(38, 2), "1.25"], s: [T.string(), "tea"], day: [T.date(), "2024-01-31"],
});
const chain = (n, start, step) => Array.from({ length: n }).reduce(step, start);

selects(t, [
  [t.two.is_in(2.5, 9), "BOOLEAN", false],
  [t.two.is_in(4294967298, 9), "BOOLEAN", false],
  [t.two.is_in([1, 2]), "BOOLEAN", true],
  [t.two.is_in([]), "BOOLEAN", false],
  [t.none.is_in(2.5), "BOOLEAN", null],
  [t.zero.is_in(0, 1.5), "BOOLEAN", true],
  [t.nan.is_in(NaN, 1), "BOOLEAN", false],
  [t.s.is_in("te", "tea "), "BOOLEAN", false],
  [t.day.is_in("2024-01-31"), "BOOLEAN", true],
  [t.day.between("2024-01-01", "2024-01-31"), "BOOLEAN", true],
  [t.nan.between(0, 1), "BOOLEAN", false],
  [t.nan.not_between(0, 1), "BOOLEAN", true],
  [t.nan.is_nan(), "BOOLEAN", true],
  [t.nan.lt(1).is_not_true(), "BOOLEAN", true],
  [pf.when(t.nan.lt(1), false).otherwise(true), "BOOLEAN", true],
  [pf.when(t.two.gt(5), "big").when(t.two.gt(1), "medium").otherwise("small"), "STRING", "medium"],
  [pf.when(t.two.gt(5), 1), "BIGINT", null],
  [pf.when(t.two.gt(5), null).otherwise(t.two), "INT", 2],
  [pf.when(t.two.gt(1), 0.5).otherwise(t.price), "DECIMAL(10, 3)", "0.500"],
  [pf.when(t.two.gt(5), t.big.add(1)).otherwise(0), "BIGINT", 0],
  [pf.coalesce(t.none, t.two, t.big.add(1)), "BIGINT", 2],
  [t.two.null_if(2), "INT", null],
  [pf.greatest(t.two, t.none), "INT", null],
  [pf.least(t.x, t.nan), "DOUBLE", NaN],
  [t.x.round(2), "DOUBLE", 2.68],
  [t.nan.round(2), "DOUBLE", NaN],
  [t.tiny.round(-1), "BIGINT", 130],
  [t.price.round(2), "DECIMAL(10, 2)", "-1.01"],
  [t.price.truncate(2), "DECIMAL(10, 2)", "-1.00"],
  [t.price.floor(), "DECIMAL(10, 0)", "-2"],
  [t.price.sign(), "INT", -1],
  [t.big.floor(), "BIGINT", 2n ** 63n - 1n],
  [t.low.sqrt(), "DOUBLE", NaN],
  [t.two.pow(3).log(2), "DOUBLE", 3],
  [t.two.mul(4).log(t.two), "DOUBLE", 3],
  [t.two.neg().hex(), "STRING", "FFFFFFFFFFFFFFFE"],
  [pf.rand().lt(1), "BOOLEAN", true],
  [pf.rand_integer(1), "INT", 0],
  [pf.uuid().char_length(), "INT", 36],
  [t.wide.add(t.none.cast(T.decimal(38, 2))).add(t.wide), "DECIMAL(38, 2)", null],
  [chain(12, t.wide, sum => sum.add(t.wide)), "DECIMAL(38, 2)", "16.25"],
  [chain(12, t.two, sum => sum.add(t.two)), "BIGINT", 26],
  [chain(4, t.two, n => n.add(1).cast(T.int32())), "INT", 6],
  [chain(8, t.none, first => first.if_null(t.two.add(1))), "BIGINT", 3],
  [chain(2, t.x, x => x.mul(2).round(2)), "DOUBLE", 10.7],
  [chain(8, lit(0), (rest, _, i) => pf.if_then_else(t.x.gt(i), i, rest)), "BIGINT", 2],
  ...flinkOnly([
    [t.cut.truncate(2), "DOUBLE", 0.29],
    [pf.rand(7).lt(1), "BOOLEAN", true],
    [pf.rand_integer(1, 7), "INT", 0],
    [pf.current_database(), "STRING", "default_database"],
    [pf.call("SUBSTR", t.s.upper(), 2), "STRING", "EA"],
    [pf.call("TYPEOF", t.x.add(1)).starts_with("DOUBLE"), "BOOLEAN", true],
    [pf.call_sql("two / 4 + EXTRACT(day FROM `day`) -- as SQL has it").add(1), "BIGINT", 32],
  ]),
]);

fails(e => t.select({ e }).collect(), [
  [() => t.least.abs(), "verflow"],
  [() => t.big.round(-1), "does not fit BIGINT"],
  [() => t.full.add(t.full).sub(t.wide), "verflow"],
  // The inner check must survive, though the outer one names its operand again without it.
  [() => t.big.add(1).cast(T.int32()).abs(), "verflow"],
]);

// Each of these would double its SQL, or worse, at every level.
for (const [start, step] of [
  [t.wide, sum => sum.add(t.wide)],
  [t.two, sum => sum.add(t.two)],
  [t.none, first => first.if_null(t.two.add(1))],
  [t.x, most => most.greatest(t.cut)],
  [t.s, s => s.trim().lower().replace("a", "b").substring(2)],
  [t.day, day => day.add("1 month").floor("month")],
]) {
  const [short, long] = [20, 40].map(n => t.select(chain(n, start, step)));
  if (onFlink && long.to_sql().length > 2.2 * short.to_sql().length) complain(step, "grows faster than its steps");
  if (!onFlink && short.collect().length !== 2) complain(step, "loses rows");
}
