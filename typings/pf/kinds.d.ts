// What a column can hold. A frame's schema is an object type such as { id: Int; name: string | null }.
// It uses JavaScript's own types, and those below where SQL tells apart what JavaScript does not.
declare namespace pf {
  type Tag<Facts> = import("pf:internal").Tag<Facts>;

  /** An integer column. A plain `number` in a schema may be an integer or not. */
  type Int = number & Tag<"integer">;
  /** A FLOAT or DOUBLE column. */
  type Float = number & Tag<"float">;
  /** A DATE column, whose values arrive as text. */
  interface SqlDate extends Tag<"date"> {}
  /** A TIME column, whose values arrive as text. */
  interface SqlTime extends Tag<"time"> {}
  /** A length of time. */
  interface Interval extends Tag<"interval"> {}

  type Numeric = number | Decimal | Fraction;
  type Scalar = boolean | Numeric | string | Uint8Array | SqlDate | SqlTime | Date | Interval;

  /** The JavaScript value that a column's type arrives as. */
  type Value<T> =
    IsAny<T> extends true ? any
    : T extends number | Fraction ? number
    : T extends SqlDate | SqlTime | Interval ? string
    : T extends Scalar | null ? T
    : T extends readonly (infer Item)[] ? Value<Item>[]
    : T extends Map<infer Key, infer Item> ? Map<Value<Key>, Value<Item>>
    : { [K in keyof T]: Value<T[K]> };

  /** A row as `collect()` gives it. */
  type Row<S> = { [K in keyof S]: Value<S[K]> } & {};

  /** The plain values that can stand for a type. */
  type Literal<T> =
    IsAny<T> extends true ? AnyLiteral
    : T extends Numeric ? number | bigint | Decimal
    : T extends SqlDate | Date ? string | Date
    : T extends SqlTime | Interval | string ? string
    : T extends boolean ? boolean
    : T extends Uint8Array | null ? T
    : T extends readonly (infer Item)[] ? readonly (Literal<Item> | null)[]
    : T extends Map<infer Key, infer Item> ? ReadonlyMap<Literal<Key>, Literal<Item> | null>
    : T extends Pending ? AnyLiteral
    : { readonly [K in keyof T]?: Literal<T[K]> | null };

  type AnyLiteral =
    | boolean | number | bigint | string | null | Decimal | Date | Uint8Array
    | readonly unknown[] | ReadonlyMap<unknown, unknown> | { readonly [field: string]: unknown };

  /** The column type that JavaScript values get when none is declared. */
  type Inferred<V> =
    IsAny<V> extends true ? any
    : V extends null | undefined ? null
    : V extends bigint ? Int
    : V extends number ? number
    : V extends string ? string
    : V extends boolean ? boolean
    : V extends Scalar ? V
    : V extends Tag<{ type: infer T }> ? T
    : V extends readonly (infer Item)[] ? Inferred<Item>[]
    : V extends ReadonlyMap<infer Key, infer Item> ? Map<Inferred<Key>, Inferred<Item>>
    : V extends object ? { -readonly [K in keyof V]-?: Inferred<V[K]> | (undefined extends V[K] ? null : never) }
    : any;

  /** A number written in the script, which becomes whatever kind of number it stands beside. */
  interface Fraction extends Tag<"fraction"> {}

  /** The narrowest type that holds every member of a union, as SQL widens operands. */
  type Widest<T> =
    [T] extends [Int] ? T
    : [T] extends [Numeric]
      ? Has<T, Float> extends true ? Float
        : Has<T, Decimal> extends true ? (number extends T ? number | Decimal : Decimal)
        : number
    : Has<T, Date> extends true ? Date
    : Has<T, SqlDate> extends true ? SqlDate
    : Has<T, SqlTime> extends true ? SqlTime
    : Has<T, Interval> extends true ? Interval
    : T;

  /**
   * A type that waits for a frame. `col("a")` belongs to none, so its type is `Pending<"column", "a">`
   * until a verb looks it up. Any pending type is assignable to any other.
   */
  interface Pending<Rule = any, Of = any> extends Tag<{ pending: [Rule, Of] | {} }> {}

  /** The ways in which a result's type follows from its arguments'. */
  interface Rules<T> {
    widest: Widest<Exclude<T, null>> | Extract<T, null>;
    // A day that moves by hours becomes a timestamp.
    sum: (Has<T, SqlDate> extends true ? SqlDate | Date : Widest<Exclude<T, null>>) | Extract<T, null>;
    // minute() is the minute of a time, or an interval of a number.
    part: T extends Numeric ? Interval : T extends null ? never : Int;
    not_null: Exclude<T, null>;
    null_of: Extract<T, null>;
    item: T extends readonly (infer Item)[] | Map<any, infer Item> ? Item : never;
    key: T extends Map<infer Key, any> ? Key : never;
  }

  type FieldName<T> = IsAny<T> extends true ? string : Has<T, Pending> extends true ? string : keyof NonNullable<T> & string;
  type Field<T, K> = IsAny<T> extends true ? any : Has<T, Pending> extends true ? Pending<"field", [T, K]> : K extends keyof NonNullable<T> ? NonNullable<T>[K] : any;

  /** Applies a rule now, or once the columns are known. */
  type Derived<Rule extends keyof Rules<any>, T> =
    IsAny<T> extends true ? (Rule extends "null_of" ? null : any)
    : Has<T, Pending> extends true ? Pending<Rule, Unnested<Rule, T>>
    : Rules<T>[Rule];

  // Keeps a long chain of calls from nesting as deep as it is long.
  type Unnested<Rule, T> =
    T extends Pending<infer Inner, infer Of>
      ? [Rule, Inner] extends ["widest", "widest"] | ["sum" | "null_of", "widest" | "sum"] | ["null_of", "null_of"] ? Unnested<Rule, Of> : T
      : T;

  /** A type with its pending parts looked up in a schema. */
  type Resolved<T, S> =
    IsAny<T> extends true ? any
    : T extends Scalar | null ? T
    : T extends Pending ? (T extends Pending<infer Rule, infer Of> ? ResolvedRule<Rule, Of, S> : never)
    : T extends Map<infer Key, infer Item> ? Map<Resolved<Key, S>, Resolved<Item, S>>
    : T extends (infer Item)[] ? Resolved<Item, S>[]
    : { [K in keyof T]: Resolved<T[K], S> };

  type ResolvedRule<Rule, Of, S> =
    Rule extends "column" ? (Of extends keyof S ? S[Of] : any)
    : Rule extends "field" ? (Of extends [infer Struct, infer K] ? Field<Resolved<Struct, S>, K> : never)
    : Derived<Rule & keyof Rules<any>, Resolved<Of, S>>;

  type IsAny<T> = 0 extends 1 & T ? true : false;
  type Has<T, Kind> = [Extract<T, Kind>] extends [never] ? false : true;
}
