// How arguments name columns, and how a schema follows from them.
declare namespace pf {
  /** A column's name. A string that is only known when the script runs is taken on trust. */
  type Name<S, K = never> = (keyof S & string) | (string extends K ? K : never);

  /** The names that are spelt out. */
  type Exact<K> = string extends K ? never : K;

  /** One name, or an array of them. */
  type Names<S, K = never> = Name<S, K> | readonly Name<S, K>[];

  /** What a callback receives: each column as an expression. */
  type Columns<S> = { readonly [K in keyof S]: Expression<S[K], K & string, never> };

  /** An expression that names no column outside the schema. */
  interface ExpressionOf<S, T = any> extends Tag<{ type: T | null | Pending; reads: { column?: keyof S | "*" } }> {
    // A member in common makes the compiler explain why an expression does not fit.
    readonly [Symbol.toPrimitive]: unknown;
  }

  /** The thing itself, or a callback that makes it from the frame's columns. */
  type OrCallback<S, X> = X | ((t: Columns<S>) => X);

  /** What stands for columns: a name, an expression, an object that names expressions, or an array of these. */
  type Selection<S, N = Name<S>> = OneOrMore<Selected<S, N>> | ((t: Columns<S>) => OneOrMore<Selected<S, Name<S>>>);
  type Selected<S, N> = N | ExpressionOf<S> | { readonly [name: string]: OrCallback<S, ExpressionOf<S>> | undefined };

  // The empty tuple makes the compiler remember each item of an array literal.
  type OneOrMore<X> = X | readonly X[] | readonly [];

  /** What rows are ordered or partitioned by. */
  type Keys<S, K = never> = OrCallback<S, Name<S, K> | ExpressionOf<S> | readonly (Name<S, K> | ExpressionOf<S>)[]>;

  /** The arguments as given, unless one spells out a name that the schema lacks. */
  type Checked<S, Args> = [Misspelt<S, Args>] extends [never] ? Args : Corrected<S, Args>;
  type Corrected<S, X> =
    X extends readonly unknown[] ? { [I in keyof X]: Corrected<S, X[I]> }
    : [Misspelt<S, X>] extends [never] ? X
    : keyof S;
  type Misspelt<S, X> =
    X extends string ? (string extends X ? never : Exclude<X, keyof S | "*">)
    : IsAny<X> extends true ? never
    : X extends readonly (infer Item)[] ? Misspelt<S, Item>
    : never;

  /** Columns and their types, as a reader takes them. */
  type Declaration = { readonly [name: string]: DataType } | readonly (readonly [string, DataType])[] | TableSchema;

  /** The schema that a declaration describes. */
  type Declared<D> =
    IsAny<D> extends true ? any
    : D extends TableSchema<infer S> ? S
    : D extends readonly (readonly [string, DataType])[] ? { [Pair in D[number] as Pair[0]]: TypeIn<Pair[1]> }
    : { -readonly [K in keyof D]: TypeIn<D[K]> };
  type TypeIn<D> = D extends DataType<infer T> ? T : any;

  // A verb takes its schema apart into a union of entries and builds a new one from that.
  // The new schema then holds no trace of the old, so a chain of any length stays cheap to check.
  type Entry<K, T> = [K, T];

  /** Stands for columns whose names are not known until the script runs. */
  type Unknown = Entry<string, any>;

  type Entries<S> = (string extends keyof S ? Unknown : never) | NamedEntries<Spelt<S>>;
  type NamedEntries<S> = { [K in keyof S]-?: Entry<KeyText<K>, S[K]> }[keyof S];
  type KeyText<K> = K extends number ? `${K}` : K;
  type Spelt<S> = string extends keyof S ? { [K in keyof S as Exact<K>]: S[K] } : S;

  /** The frame that has these entries. */
  type FrameOf<E> =
    [E] extends [infer All extends [any, any]]
      ? [string extends All[0] ? NameOf<All> : "some"] extends [never] ? DataFrame : FrameWith<{ [P in All as P[0]]: P[1] }>
      : never;
  // The compiler works out the keys of a mapped type with "as" anew at each use, and those of this copy once.
  type FrameWith<S> = S extends unknown ? DataFrame<{ [K in keyof S]: S[K] }> : never;

  type NameOf<E> = E extends [infer K, any] ? Exact<K> : never;
  type Nullable<E> = E extends [infer K, infer T] ? Entry<K, T | null> : never;
  type Replacing<S, E> = Except<Entries<S>, NameOf<E>> | E;
  type Except<E, Dropped> = E extends [Dropped, any] ? never : E;

  /** The entries that a selection makes. */
  type Outputs<S, X> =
    IsAny<X> extends true ? Unknown
    : X extends string ? Output<S, X, X extends keyof S ? S[X] : any>
    : X extends Expression<infer T, infer N, any> ? Output<S, N, Settled<Resolved<T, S>>>
    : X extends (t: never) => infer Made ? Outputs<S, Made>
    : X extends readonly (infer Item)[] ? Outputs<S, Item> | (number extends X["length"] ? Unknown : never)
    : string extends keyof X ? Unknown
    : { [K in keyof X]-?: Entry<KeyText<K>, OutputType<S, X[K]>> }[keyof X];
  type Output<S, N, T> = string extends N ? Unknown : N extends "*" ? Entries<S> : N extends string ? Entry<N, T> : Unknown;
  type OutputType<S, X> =
    IsAny<X> extends true ? any
    : X extends Expression<infer T, any, any> ? Settled<Resolved<T, S>>
    : X extends (t: never) => infer Made ? OutputType<S, Made>
    : never;
  type Settled<T> = T extends Fraction ? number : T;
}
