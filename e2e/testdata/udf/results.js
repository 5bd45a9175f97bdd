// Results that are not written as collect() would give them, yet fit.
pf.config.set("table.local-time-zone", "Europe/Oslo");
const results = {
  whole: [T.int64(), () => new pf.Decimal("12.00")], small: [T.int8(), () => 5n], price: [T.decimal(5, 2), () => 0.1], digits: [T.decimal(5, 2), () => "1e2"],
  rounded: [T.decimal(5, 2), () => new pf.Decimal("1.005").toFixed(2)], real: [T.float64(), () => 3n], missing: [T.string(), () => undefined],
  day: [T.date(), () => new Date(2024, 1, 29)], wall: [T.timestamp_ltz(3), () => "2024-07-01 12:00"], offset: [T.timestamp(3), () => "2024-07-01T12:00:00+02"],
  time: [T.time(), () => "9:05"], map: [T.map(T.string(), T.int32()), () => ({ b: 1, a: 2 })], tuple: [T.struct({ a: T.int32(), b: T.string() }), () => [1, "x"]],
  hour: [T.int32(), () => new Date("2024-01-31T10:00:00").getHours() + new Date("2024-01-31T10:00:00Z").getHours()],
  later: [T.int32(), async () => (await Promise.resolve(1)) + 1],
  syntax: [T.string(), () => {
    class Box { #n = 1; static of = () => new Box(); get n() { return this.#n; } }
    const getters = [];
    for (let i = 0; i < 3; i++) getters.push(() => i);
    const { a = 4, ...rest } = { b: 5 };
    return `${getters.map(get => get())} ${Box.of().n} ${a} ${rest?.b ?? 0} ${2n ** 64n} ${/(?<y>\d+)/.exec("in 2024").groups.y} ${[3, 1].toSorted().at(-1)}`;
  }],
  globals: [T.string(), () => [btoa("é"), atob("6Q=="), new TextDecoder().decode(new TextEncoder().encode("😀")), structuredClone([1]), (1234.5).toLocaleString()].join()],
  reach: [T.string(), () => Function("return [typeof Java, typeof Packages, typeof load, typeof read, typeof Polyglot, typeof process, typeof require].join()")()],
};
const call = ([name, [return_dtype, func]]) => [name, pf.udf(func, { return_dtype })()];
dump(pf.range(1).select(Object.fromEntries(Object.entries(results).map(call))).collect()[0]);
