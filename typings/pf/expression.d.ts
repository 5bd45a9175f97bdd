// The parts of expressions that are not in the function table.
declare namespace pf {
  // # Expressions

  /**
   * A computation on columns, made by `col()`, `lit()` or a frame's own columns. JavaScript's operators
   * do not work on it: write `a.gt(1)` for `a > 1`.
   * @example col("qty").mul(2).gt(5)
   */
  const Expression: { readonly prototype: Expression; [Symbol.hasInstance](value: unknown): value is Expression };

  /** A computation on columns. T is the type of its values, Alias the name of its column, and Reads the names given to `col()`. */
  // @ts-ignore "out" says that a narrower type can stand in for a wider one, which the compiler cannot prove.
  interface Expression<out T = any, Alias = any, Reads = any> extends ExpressionMethods<T, Alias, Reads>, ExpressionFacts<T, Reads> {}

  // "| {}" lets a verb check the names, without their mattering when one expression is assigned to another.
  type ExpressionFacts<T, Reads> = Tag<{ type: T; reads: { column: Reads } | {} }>;

  interface ExpressionMethods<T, Alias, Reads> {
    [Symbol.toPrimitive](hint: "string"): string;
    /**
     * Names the column that the expression makes.
     * @example col("qty").mul(2).alias("double")
     */
    alias<N extends string>(name: N): Expression<T, N, Reads>;
    /**
     * Makes the aggregate before it look at each different value once.
     * @example col("name").count().distinct()
     */
    distinct(): Expression<T, Alias, Reads>;
  }

  /**
   * A column of whichever frame the expression is used on. "*" stands for all of them.
   * @example col("name")
   */
  function col<N extends string>(name: N): Expression<Pending<"column", N>, N, Exact<N>>;

  /**
   * A constant, of the given type if there is one. A plain value beside an expression needs no `lit()`.
   * @example lit("2024-01-31", T.date())
   */
  function lit<V extends AnyLiteral>(value: V): Expression<TypeOf<V>, any, never>;
  function lit<T, V extends Literal<T> | null>(
    value: V,
    data_type: DataType<T> | { data_type?: DataType<T> },
  ): Expression<Exclude<T, null> | Extract<V, null>, any, never>;

  /** An expression of a type, or a plain value that can stand for one. */
  type Operand<T = any> = Tag<{ type: T | null | Pending }> | Literal<T> | null;

  /** An operand that can be compared or combined with a type. */
  type Peer<T> = Operand<Family<T>>;
  type Family<T> =
    [T] extends [null] ? any
    : T extends Numeric ? Numeric
    : T extends SqlDate | Date ? SqlDate | Date
    : T extends string ? string
    : T extends boolean ? boolean
    : T extends Scalar | null ? T
    : any;

  /** Lets a method be called only on some types, and otherwise gives the reason as the error. */
  type On<T, Kinds, Reason> = [T] extends [Kinds | null | Pending] ? unknown : IsAny<T> extends true ? unknown : Reason;

  type TypeOf<X> =
    IsAny<X> extends true ? any
    : X extends Expression<infer T, any, any> ? T
    : X extends number ? (`${X}` extends `${bigint}` ? Int : Fraction)
    : Inferred<X>;

  type ReadsOf<X> = IsAny<X> extends true ? never : X extends Expression<any, any, infer Reads> ? Reads : never;
}
