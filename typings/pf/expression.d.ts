// The parts of expressions that are not in the function table.
declare namespace pf {
  // # Expressions

  /**
   * A computation on columns, made by `col()`, `lit()` or a frame's own columns. JavaScript's operators
   * do not work on it: write `a.gt(1)` for `a > 1`.
   * @example col("qty").gt(5) instanceof pf.Expression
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
    /**
     * Adds a branch to `pf.when()`. The first whose condition is true gives the value.
     * @example pf.when(col("qty").gt(9), "many").when(col("qty").gt(1), "some")
     */
    when<C extends Operand<boolean>, V extends Operand>(
      condition: C,
      value: V,
    ): Choice<BranchesOf<Alias> | TypeOf<V>, Reads | ReadsOf<C> | ReadsOf<V>>;
    /**
     * Ends `pf.when()` with the value for when no condition is true.
     * @example pf.when(col("paid"), col("price")).otherwise(0)
     */
    otherwise<V extends Operand>(value: V): Expression<Derived<"widest", BranchesOf<Alias> | TypeOf<V>>, any, Reads | ReadsOf<V>>;
    /**
     * Makes a column of each field of a struct, named like `address$city`.
     * @example df.select(col("address").flatten())
     */
    flatten(this: On<T, Record<string, unknown>, "flatten() works on structs only">): Expression<any, any, Reads>;
    /**
     * Passes the expression by name to a parameter of the function in `pf.call()`.
     * @example String(pf.call("my_function", col("qty").as_argument("size")))
     */
    as_argument(name: string): Expression<T, any, Reads>;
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
  function lit<V extends AnyLiteral>(value: V): Expression<Constant<V>, any, never>;
  function lit<T, V extends Literal<T> | (T extends Decimal ? string : never) | null>(
    value: V,
    data_type: DataType<T> | { data_type?: DataType<T> },
  ): Expression<Exclude<T, null> | Extract<V, null>, any, never>;

  /** Text that may spell a time stays open, as it becomes one beside a time. */
  type Constant<V> =
    IsAny<V> extends true ? any
    : V extends string ? (Exact<V> extends `${number}${string}` ? Pending<"widest", string> : string)
    : TypeOf<V>;

  /**
   * Chooses a value by conditions. Without `otherwise()`, it is NULL where none is true.
   * @example pf.when(col("qty").gt(1), "several").otherwise("one")
   */
  function when<C extends Operand<boolean>, V extends Operand>(condition: C, value: V): Choice<TypeOf<V>, ReadsOf<C> | ReadsOf<V>>;

  // An unfinished choice has no name, so it keeps its branches' types in that place.
  type Choice<Branches, Reads> = Expression<Derived<"widest", Branches> | null, [branches: Branches], Reads>;
  type BranchesOf<Alias> = IsAny<Alias> extends true ? any : Alias extends [infer Branches] ? Branches : never;

  /**
   * Calls any function that Flink has, by its name in SQL. A type argument gives the type of its values.
   * @example pf.call("UPPER", col("name"))
   */
  function call<T = any>(name: string, ...args: Operand[]): Expression<T, any, never>;
  /**
   * An expression written in Flink SQL. A type argument gives the type of its values.
   * @example pf.call_sql("qty * 2")
   */
  function call_sql<T = any>(text: string): Expression<T, any, never>;

  /** Columns by name, by position from 1, or as a range. */
  type Picks = OneOrMore<string | number | Tag<{ type: unknown }>>;

  /**
   * Stands for all columns, in a step that takes several.
   * @example df.select(pf.with_all_columns())
   */
  function with_all_columns(): Expression<any, "*", never>;
  /**
   * Stands for some columns: by name, by position from 1, or as a range.
   * @example df.select(pf.with_columns("name", 1))
   */
  function with_columns(...columns: Picks[]): Expression<any, any, never>;
  /**
   * Stands for all columns but these.
   * @example df.select(pf.without_columns("tags", "stock"))
   */
  function without_columns(...columns: Picks[]): Expression<any, any, never>;
  /**
   * Stands for the columns from one to another, both included, by name or by position from 1.
   * @example df.select(pf.with_columns(pf.range_("qty", "price")))
   */
  function range_(start: string | number, end: string | number): Expression<any, any, never>;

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

  /** An operand that can be added to a type. */
  type Addend<T> =
    IsAny<T> extends true ? Operand
    : Has<T, SqlDate | SqlTime | Date> extends true ? Operand<Interval>
    : Has<T, Interval> extends true ? Operand<SqlDate | SqlTime | Date>
    : Peer<T>;

  type AnyCase<Word extends string> = Word | Lowercase<Word> | Uppercase<Word>;
  type Each<X> = X extends readonly (infer Item)[] ? Item : X;
  type Last<Args> = Args extends [...unknown[], infer X] ? X : null;

  /** Lets a method be called only on some types, and otherwise gives the reason as the error. */
  type On<T, Kinds, Reason> = [T] extends [Kinds | null | Pending] ? unknown : IsAny<T> extends true ? unknown : Reason;

  type TypeOf<X> =
    IsAny<X> extends true ? any
    : X extends Expression<infer T, any, any> ? T
    : X extends number ? (`${X}` extends `${bigint}` ? Int : Fraction)
    : Inferred<X>;

  type ReadsOf<X> = IsAny<X> extends true ? never : X extends Expression<any, any, infer Reads> ? Reads : never;
}
