import { col, refuses, rows, value } from "./harness.js";

const repeat = (times, first, step) => Array.from({ length: times }).reduce((frame, _, i) => step(frame, i), first);
const numbers = pf.range(3);

const wide = width => {
  const names = Array.from({ length: width }, (_, i) => `c${i}`);
  return numbers.select(Object.fromEntries(names.map((name, i) => [name, col("id").add(i)]))).fill_null(0).rename(name => name.toUpperCase());
};
const steps = [
  frame => frame.with_column("n", col("n").add(col("id"))),
  (frame, i) => frame.filter(col("n").ne(-i - 1)),
  frame => frame.rename({ n: "m" }),
  frame => frame.select("id", { n: col("m").add(1) }),
];
const chain = length => repeat(length, numbers.with_column("n", col("id")), (frame, i) => steps[i % steps.length](frame, i));
const doubled = times => repeat(times, numbers, frame => frame.union_all(frame).filter(col("id").gt(0)));

const thousand = Array.from({ length: 1000 }, (_, i) => i);
rows("1,000 columns", () =>
  pf.from_records([thousand, thousand.map(i => -i)], thousand.map(i => `c${i}`)).rename(name => name.toUpperCase()).filter(col("C999").gt(0)), [thousand]);
rows("100 steps", () => chain(100), [[0, 25], [1, 51], [2, 77]]);
rows("500 steps", () => chain(500), [[0, 125], [1, 251], [2, 377]]);
value("a frame used twice", () => doubled(5).count(), 64);

const growth = (build, size) => Math.round(build(2 * size).to_sql().length / build(size).to_sql().length);
value("SQL grows with the plan", () => [growth(wide, 500), growth(chain, 500), growth(doubled, 4) <= 2], [2, 2, true]);

refuses("too wide", () => wide(4001), /at most 4000 columns/);
refuses("too long", () => chain(2004), /at most 2000 steps long/);
refuses("reused too often", () => doubled(30), /counting those of a reused frame at each use/);
