const t = pf.from_dict({
  key: ["k", "k", "k"], n: [1, 2, 2], far: [1e9 + 1, 1e9 + 2, 1e9 + 3], farther: [1e15 + 0.5, 1e15 + 1.5, 1e15 + 2.5], tenth: [0.1, 0.1, 0.1],
  small: [1e-9, 1.000001e-9, 1.000002e-9], edge: [2 ** 30 - 1, 2 ** 30, 2 ** 30 + 1], wide: [-1.5, 0, 4.5], nan: [1, NaN, 3], zeros: [0, -0, 0.5], s: [null, "b", "b"], word: ["x", "y", "z"],
});
const nothing = t.n.null_if(t.n), single = t.n.null_if(2);
const statistics = [
  [t.far.var_samp(), "DOUBLE", 1],
  [t.far.var_pop(), "DOUBLE", 2 / 3],
  [t.farther.neg().stddev_samp(), "DOUBLE", 1],
  [t.edge.var_samp(), "DOUBLE", 1],
  [t.small.stddev_samp().mul(1e15).round(6), "DOUBLE", 1],
  [t.tenth.stddev_pop(), "DOUBLE", 0],
  [t.wide.var_samp(), "DOUBLE", 9.75],
  [t.n.var_pop(), "DOUBLE", 2 / 9],
  [t.nan.var_pop(), "DOUBLE", NaN],
  [single.var_samp(), "DOUBLE", null],
  [nothing.var_pop(), "DOUBLE", null],
];
const others = [
  [t.n.median(), "DOUBLE", 2],
  [t.n.median().distinct(), "DOUBLE", 1.5],
  [t.nan.percentile([0.25, 1]), "ARRAY<DOUBLE>", [1.5, 3]],
  [t.zeros.count_distinct(), "BIGINT", 2],
  [t.nan.count_distinct(), "BIGINT", 3],
  [t.nan.sum().distinct(), "DOUBLE", NaN],
  [t.n.sum().distinct(), "BIGINT", 3],
  [t.n.avg().distinct(), "DOUBLE", 1.5],
  [t.n.sum0().distinct(), "BIGINT", 3],
  [nothing.sum0(), "BIGINT", 0],
  [t.s.first_value(), "STRING", "b"],
  [t.s.list_agg("|"), "STRING", "b|b"],
  [t.s.list_agg().distinct(), "STRING", "b"],
  [t.s.array_agg().array_sort(), "ARRAY<STRING>", [null, "b", "b"]],
  [t.n.array_agg().array_distinct().array_sort().array_join("+"), "STRING", "1+2"],
  ...flinkOnly([
    [t.n.percentile(0.5, t.n.mul(-4).add(9)), "DOUBLE", 1],
    [t.s.collect(), "MULTISET<STRING>", [["b", 2]]],
    [pf.json_object_agg("absent", t.word, t.s), "STRING", '{"y":"b","z":"b"}'],
    [pf.json_array_agg("absent", t.s), "STRING", '["b","b"]'],
  ]),
];
check(columns => t.group_by("key").agg(columns), statistics);
check(columns => t.group_by("key").agg(columns), others);
const over = ([aggregate, ...rest]) => [aggregate.over({ order_by: "far", rows: 2 }), ...rest];
check(columns => t.with_columns(columns).sort("far"), [statistics[0], statistics[5], others[0], [t.s.first_value(), "STRING", "b"]].map(over));

if (onFlink) {
  pf.config.set("execution.runtime-mode", "streaming");
  check(columns => t.group_by("key").agg(columns), [...statistics.slice(0, 7), others[0], others[3]]);
}
