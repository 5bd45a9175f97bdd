// Each type goes into a function and comes back, and the function describes what it saw.
const samples = {
  flag: [T.bool(), true], tiny: [T.int8(), -128], small: [T.int16(), 32767], int: [T.int32(), -2147483648],
  safe: [T.int64(), 2 ** 53 - 1], big: [T.int64(), -(2n ** 63n)], float: [T.float32(), 0.1], double: [T.float64(), 1e300],
  nan: [T.float64(), NaN], price: [T.decimal(10, 2), "-0.50"], wide: [T.decimal(38, 10), "1234567890123456789012345678.0123456789"],
  text: [T.string(), "tea's \"é\" 😀\n"], bytes: [T.binary(), new Uint8Array([0, 128, 255])], day: [T.date(), "1969-12-31"],
  time: [T.time(), "23:59:50"], at: [T.timestamp(6), "1969-12-31 23:59:59.999001"], instant: [T.timestamp_ltz(3), "2024-01-31T10:00:00.5+02:00"],
  nanos: [T.timestamp(9), "2024-01-31 10:00:00.123456789"], list: [T.list(T.decimal(3, 1)), ["1.5", null]],
  map: [T.map(T.int32(), T.list(T.string())), new Map([[10, ["a"]], [9, null]])],
  row: [T.struct({ A: T.date(), a: T.struct({ n: T.int64() }) }), { A: "2024-02-29", a: { n: 2n ** 60n } }],
};
const each = make => Object.fromEntries(Object.entries(samples).map(([name, [type, value]]) => [name, make(name, type, value)]));
const df = pf.from_records([each((name, type, value) => value), each(() => null)], { schema: each((name, type) => type) });

const plain = (_, x) => (x instanceof Map || x instanceof Uint8Array ? [...x] : x);
const describe = v => `${v === null ? "null" : v instanceof pf.Decimal ? "Decimal" : Object.prototype.toString.call(v)} ${JSON.stringify(v, plain)}`;
const seen = pf.udf(describe, { return_dtype: T.string() });
const described = rows => rows.map(row => each(name => describe(row[name])));

const expected = described(df.collect());
const both = df.select(each((name, type) => pf.udf(v => v, { return_dtype: type })(col(name))), Object.fromEntries(Object.keys(samples).map(name => [`seen_${name}`, seen(col(name))]))).collect();
dump(expected);
dump(described(both));
dump(both.map(row => each(name => row[`seen_${name}`])));
dump(described(df.map(row => row, { return_dtype: T.struct(each((name, type) => type)) }).collect()));
