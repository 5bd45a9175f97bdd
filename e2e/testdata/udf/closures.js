import { slug, settings, once } from "textkit";

const RATES = new Map([["NO", new pf.Decimal("0.25")]]), since = new Date(0), tags = new Set(["a"]), pattern = /^n/i;
const loop = { name: "loop", bytes: new Uint16Array([1, 2]), get loud() { return this.name.toUpperCase(); }, odd: [-0, NaN, undefined, 7n, "\ud800"] };
loop.self = loop;
function isEven(n) { return n === 0 || isOdd(n - 1); }
function isOdd(n) { return n !== 0 && isEven(n - 1); }

class Shape {
  static unit = "m";
  constructor(size) { this.size = size; }
  describe() { return `${this.area()}${Shape.unit}`; }
}
class Square extends Shape {
  label = () => super.constructor.name;
  area() { return this.size ** 2; }
  *[Symbol.iterator]() { yield this.size; }
}
class Scaler {
  constructor(factor) { this.factor = factor; }
  scale(n) { return n * this.factor; }
  asArrow() { return n => this.scale(n); }
}
Shape.unit = "cm";
const adder = step => n => n + Object.values({ step })[0];
const [addOne, addTwo] = [1, 2].map(adder);
const scaler = new Scaler(3), bound = scaler.scale.bind(scaler), arrow = scaler.asArrow();
const [first, second] = [once(() => "first"), once(() => "second")];
const { floor } = Math, notes = new WeakMap([[loop, "kept"]]);
const shout = pf.udf(text => text + "!", { return_dtype: T.string() });
settings.separator = "_";

let suffix = "early";
const all = pf.udf(n => [
  RATES.get("NO") * 4, since.toISOString(), tags.has("a"), pattern.test("No"), loop.self.loud, loop.bytes[1], 1 / loop.odd[0], loop.odd[3] + 1n,
  loop.odd[4].length, isEven(4), new Square(n).describe(), [...new Square(n)], addOne(n), addTwo(n), bound(n), arrow(n), first(), second(),
  floor(1.5), notes.get(loop), shout("hi"), slug("Hello World"), addOne.name, isEven.name, suffix,
].join(" "), { return_dtype: T.string() });
const frame = pf.range(2, 3).select({ text: all(col("id")) });
suffix = process.argv.length > 0 ? "late" : "";
console.log(frame.collect()[0].text);
suffix = "later";
console.log(frame.collect()[0].text.split(" ").at(-1));
