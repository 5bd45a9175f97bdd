// The files of this directory are compiled, never run. A line under @ts-expect-error must fail with the text given there.
const T = pf.DataType;

export const orders = pf.read_json("orders.jsonl", {
  schema: {
    id: T.int64().not_null(), country: T.string(), qty: T.int32(), amount: T.float64(), price: T.decimal(8, 2),
    day: T.date(), at: T.timestamp(3), tags: T.list(T.string()), stock: T.map(T.string(), T.int32()),
    address: T.struct({ city: T.string() }),
  },
});
export const people = pf.from_records([{ id: 1, name: "Ada" }]);
export const scores = pf.from_records([{ id: 1, score: 0.5 }]);
export const inferred = pf.read_json("orders.jsonl");

type Same<A, B> = (<X>() => X extends A ? 1 : 2) extends <X>() => X extends B ? 1 : 2 ? true : false;

/** rows(frame).are<R>() compiles only if collect() gives exactly R. */
export declare function rows<Actual>(frame: { collect(): Actual[] }): {
  are<Expected>(this: Same<Actual, Expected> extends true ? unknown : { actual: Actual }): void;
};

/** value(x).is<T>() compiles only if x has exactly the type T. */
export declare function value<Actual>(value: Actual): {
  is<Expected>(this: Same<Actual, Expected> extends true ? unknown : { actual: Actual }): void;
};
