// Prints a line for each seed in a range: a random plan's code, then its rows.
// Every step keeps the same column names, so any step can follow any other, and names are often redefined.
// Values stay small and floats stay exact, so that no plan fails or depends on the order of its rows.
const { col, lit, DataType: T } = pf;
const money = T.decimal(14, 2);
const schema = { a: T.int64(), A: T.int64(), x: T.float64(), s: T.string(), d: money };
const names = Object.keys(schema);
const json = JSON.stringify;

let state;
const below = n => (state = (state * 48271) % 2147483647) % n;
const pick = (...options) => options[below(options.length)];
const any = (...makers) => pick(...makers)();
const shuffled = list => list.map(v => [below(1000), v]).sort((p, q) => p[0] - q[0]).map(p => p[1]);

const table = () => pf.from_records(Array.from({ length: 25 }, () => [
  pick(null, -2, 0, 1, 2, 3), pick(null, 1, 2, 7), pick(null, NaN, 0, 0.5, -1.25, 3),
  pick(null, "", "a", "A", "😀", "\uffee"), pick(null, 0, 0.1, -2.55, 10),
]), { schema });

const expression = {
  a: () => any(() => `col("A")`, () => `col("a").${pick("add", "sub")}(col("A"))`, () => `col("a").mul(col("A")).mod(5)`,
    () => `col("d").cast(T.int64())`, () => `lit(2, T.int64())`),
  A: () => any(() => `col("a")`, () => `col("A").floordiv(2)`, () => `${condition()}.cast(T.int64())`),
  x: () => any(() => `col("x").add(col("a"))`, () => `col("A").div(4)`, () => `col("x").mul(0.5)`),
  s: () => any(() => `col("s").add("a")`, () => `col("a").cast(T.string())`, () => `col("d").cast(T.string())`),
  d: () => any(() => `col("d").add(col("a"))`, () => `col("d").mul(0.5)`, () => `col("A")`) + ".cast(money)",
};

const condition = () => any(
  () => `col("${pick("a", "x", "d")}").${pick("lt", "le", "gt", "ge", "ne")}(${pick(`col("A")`, 1)})`,
  () => `col("s").${pick("ge", "lt", "ne")}(${json(pick("a", "\uffee"))})`,
  () => `col("${pick(...names)}").is_not_null()`,
  () => `${condition()}.not()`,
  () => `${condition()}.${pick("or", "or", "and")}(col("${pick("a", "x")}").gt(0))`,
);

const fold = name => `col("${name}").${name === "s" ? pick("min", "max") : pick("min", "max", "sum")}()`;
const object = (keys, value) => `{${keys.map(key => `${key}: ${value(key)}`).join(", ")}}`;
const flags = () => json(names.map(() => pick(true, false)));
const totalOrder = () => `${json(shuffled(names))}, {descending: ${flags()}, nulls_first: ${flags()}}`;
const restore = `.with_column("d", col("d").cast(money)).select(...names)`;

function grouping() {
  const keys = shuffled(names).slice(0, below(3));
  const group = keys.length ? `.group_by(...${json(keys)})` : "";
  return `${group}.agg(${object(names.filter(name => !keys.includes(name)), fold)})${restore}`;
}

function joining(depth) {
  const key = pick("a", "A", "s", "x"), taken = pick(...names.filter(name => name !== key));
  const how = pick("inner", "left", "right", "full", "semi", "anti");
  const other = `${plan(depth - 1).code}.select("${key}", {other: col("${taken}")})`;
  const joined = `.join(${other}, {on: "${key}", how: "${how}"})`;
  return how === "semi" || how === "anti" ? joined : `${joined}.with_column("${taken}", col("other")).select(...names)`;
}

// Rows that tie on every column are alike, so a window in a total order has one result.
function windowing() {
  const key = pick(...names), total = `partition_by: "${key}", order_by: ${json(shuffled(names))}, descending: ${flags()}`;
  return `.with_column("a", ${any(
    () => `pf.${pick("row_number", "rank", "dense_rank")}().over({${total}})`,
    () => `col("A").${pick("lag", "lead")}(${pick("", "2", "1, 0")}).over({${total}})`,
    () => `${fold("A")}.over({${total}, rows: ${pick("1", "[1, 2]", "[pf.following(1), pf.UNBOUNDED_ROW]")}})`,
    () => `${fold("a")}.over({order_by: "A", range: ${pick("1", "[0, 5]", "pf.UNBOUNDED_RANGE")}})`,
    () => `col("${pick(...names)}").count_distinct().over({partition_by: "${key}"})`,
  )})`;
}

function timing() {
  const at = `col("a").cast(T.int32()).seconds().add(lit("1970-01-01 00:00:00", T.timestamp(3)))`;
  const window = pick(`tumble({size: "2 s"`, `hop({size: "3 s", slide: "2 s"`, `cumulate({size: "4 s", step: "2 s"`, `session({gap: "1 s", partition_by: "s"`);
  const second = bound => `col("window_${bound}").extract("second").cast(T.int64())`;
  return `.drop_null("a").${window}, on: ${at}}).with_columns({a: ${second("start")}, A: ${second("end")}}).select(...names)`;
}

function joiningAsOf(depth) {
  const versions = `${plan(depth - 1).code}.group_by("s", "A").agg({other: col("x").max()})`;
  return `.join_asof(${versions}, {on: "A", by: "s", how: "${pick("inner", "left")}"}).with_column("x", col("other")).select(...names)`;
}

function step(depth, ordered) {
  const keepingOrder = [
    () => `.filter(${condition()})`,
    () => `.with_columns(${object(shuffled(names).slice(0, 1 + below(3)), name => expression[name]())})`,
    () => pick(`.fill_null(1, ["a", "d"])`, `.fill_nan(0.5)`, `.drop_nan()`, `.drop_null("s")`),
    () => `.with_column("a", pf.array(col("a"), col("A"))).explode("a")`,
    () => ordered ? `.limit(${5 + below(15)})` : "",
  ];
  const sorting = [() => `.sort(${totalOrder()})`, () => `.sort(${totalOrder()}).offset(${below(3)}).limit(${5 + below(15)})`];
  const losingOrder = [
    grouping,
    windowing,
    timing,
    () => `.drop_duplicates()`,
    () => `.top_n(2, {partition_by: "${pick(...names)}", order_by: ${json(shuffled(names))}, descending: ${flags()}})`,
  ];
  if (depth > 0) {
    losingOrder.push(() => joining(depth), () => joiningAsOf(depth), () =>
      `.${pick("union_all", "union", "intersect", "intersect_all", "minus", "minus_all")}(${plan(depth - 1).code})`);
  }
  const kind = pick(keepingOrder, keepingOrder, sorting, losingOrder, losingOrder);
  return { code: any(...kind), ordered: kind === sorting || (ordered && kind === keepingOrder) };
}

function plan(depth) {
  let code = pick("left", "right"), ordered = false;
  for (let steps = 1 + 3 * depth + below(3); steps > 0; steps--) {
    const next = step(depth, ordered);
    [code, ordered] = [code + next.code, next.ordered];
  }
  return { code, ordered };
}

const [first, count] = process.argv.slice(2).map(Number);
for (let seed = first; seed < first + count; seed++) {
  state = (seed * 104729 + 12345) % 2147483647;
  const left = table(), right = table();
  const { code, ordered } = plan(1);
  let rows;
  try {
    const build = new Function("col", "lit", "T", "money", "names", "left", "right", `return ${code}`);
    rows = build(col, lit, T, money, names, left, right).collect()
      .map(row => json(Object.values(row).map(v => Number.isNaN(v) ? "NaN" : v)));
  } catch (error) {
    rows = [`failed: ${json(error.message)}`];
  }
  console.log(`seed ${seed}: ${code} => ${(ordered ? rows : rows.sort()).join(" ")}`);
}
