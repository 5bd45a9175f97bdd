// console.txt holds what Node prints for this file.
const range = (n, f = i => i) => Array.from({ length: n }, (_, i) => f(i));
console.log("text", 1, -0, 1e21, NaN, 12n, true, null, undefined, Symbol("s"));
console.log([], {}, [[]], [1, "a", null], { a: 1, "b-c": "it's", 3: `"'`, [Symbol("k")]: "\n\x1b\\" });
console.log({ a: { b: { c: { d: 1 } } }, list: [[[[1]]]] }, { a: { b: { c: {} } } });
console.log(new Map([["a", { x: 1 }], [{ k: 1 }, [2]]]), new Set([1, "b"]), new Map(), new Set(), new WeakMap());
console.log(new Date(0), [new Date(NaN)], /a+/gi, new Uint8Array([1, 2, 3]), new BigInt64Array(1), new Float64Array(0));
const loop = { name: "loop", list: [] };
loop.list.push(loop);
loop.self = loop;
console.log(loop);
class Point { x = 1; y = 2; get length() { return 3; } }
class Pixel extends Point { static kind = "p"; }
console.log(new Point(), new Pixel(), Point, Pixel, function named() {}, () => {}, async function later() {}, range);
console.log(Object.create(null), Object.assign(Object.create(null), { a: 1 }), { get a() { return 1; }, set b(v) {}, get c() { return 1; }, set c(v) {} });
console.log([1, , , 4], new Array(5), Object.assign([1], { extra: true }), new Number(1), new String("s"), new Boolean(false));
console.log(Promise.resolve(4), new Promise(() => {}), { [Symbol.toStringTag]: "Tag" }, new Proxy({ a: 1 }, {}), new Proxy([1], {}));
console.log(range(7), range(30, i => i * 37), range(120), range(28, i => "s".repeat(i % 9)), range(8, i => "word number " + i));
console.log(range(3, i => ({ id: i, country: "Norway", amount: i * 1.5, at: new Date(i), tags: ["a", "b"] })));
console.log(range(8, i => ({ id: i })), range(9, i => [i, i]), range(10, i => "日本" + i), range(101, i => ({ i })).slice(94));
for (let n = 58; n < 66; n++) console.log({ key: "x".repeat(n) }, [1, "y".repeat(n)], { in: { k: "z".repeat(n) } });
console.log({ long: "first line of a text that is long enough to be split\nand the second line of it\nthird" });
console.log({ shown: { [Symbol.for("nodejs.util.inspect.custom")]: () => "two\nlines" } }, { [Symbol.for("nodejs.util.inspect.custom")]: () => ({ a: 1 }) });
console.log("%s|%d|%i|%f|%j|%O|%c|%%|%x|%s", "s", "4.5", 4.5, "1.5e1x", { a: [1] }, { b: 2 }, "css", 5n, "rest", { c: 1 });
console.log("%s %s %s %d %d %s", { a: { b: 1 } }, [1, [2]], { toString: () => "own" }, {}, 7n, -0);
console.log("100%", "sure");
console.log("%s and %s", "one");
console.log("%%");
console.log();
console.dir({ a: { b: { c: { d: { e: 1 } } } } }, { depth: null });
console.dir({ a: { b: 1 } }, { depth: 0 });
console.group("group");
console.log("a\nb", { a: 1 });
console.groupEnd();
console.count();
console.count();
console.count("x");
console.table([{ a: 1, b: "日本" }, { a: 22, c: { d: [1] } }, 5]);
console.table({ x: { a: 1, b: 2 }, y: { a: 3 } }, ["a"]);
console.table([[1, 2], [3]]);
console.table(new Map([["k", 1]]));
console.table(new Set(["v"]));
console.table("plain");

console.log(structuredClone({ d: new Date(0), m: new Map([[1, new Set([2])]]), b: new Uint8Array(2), loop }));
console.log(new TextEncoder().encode("é😀"), new TextDecoder().decode(new Uint8Array([0xef, 0xbb, 0xbf, 0xc3, 0xa9, 0xff])), btoa("hé"), atob("aOk="));
console.log((1234567.8915).toLocaleString("en-US"), (-1234.5).toLocaleString("de-DE", { minimumFractionDigits: 2 }), (2.5).toLocaleString("en-US", { maximumFractionDigits: 0 }), 9007199254740993n.toLocaleString("en-US"));
console.log(["a10", "a2", "B1"].sort((a, b) => a.localeCompare(b, "en", { numeric: true })), "a".localeCompare("Á", "en", { sensitivity: "base" }), "ä".localeCompare("z", "sv"));
async function* pages() { yield 1; yield await Promise.resolve(2); }
for await (const page of pages()) console.log(page);
