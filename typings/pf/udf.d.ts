declare namespace pf {
  // # JavaScript functions

  /** What a function may give for a type. A result that does not fit it is an error. */
  type Result<T> = IsAny<T> extends true ? any : Literal<NonNullable<T>> | (null extends T ? null | undefined : never);
  type Awaitable<X> = X | Promise<X>;

  /** One row of a table function: an object or a tuple for a struct, and otherwise the value itself. */
  type Emitted<T> = Result<T> | ([NonNullable<T>] extends [Scalar] ? never : Result<NonNullable<T>[keyof NonNullable<T>]> | readonly unknown[]);
  type Emission<T> = Awaitable<Emitted<T> | readonly Emitted<T>[] | ReadonlySet<Emitted<T>> | Iterator<Emitted<T>> | null | undefined | void>;

  /** The entries of the rows that have a type. */
  type EntriesOfRows<T> =
    IsAny<T> extends true ? Unknown
    : [NonNullable<T>] extends [Scalar | readonly unknown[] | Map<any, any>] ? Entry<"f0", T>
    : Entries<NonNullable<T>>;

  interface FunctionOptions<T> {
    /** The type of the result. */
    return_dtype: DataType<T>;
    /** The default is true. Pass false if equal arguments can give different results, or the function changes an object outside it. */
    deterministic?: boolean;
  }

  interface DeclarationOptions<T> extends FunctionOptions<T> {
    /** What errors call the function. */
    name?: string | null;
  }

  interface UdfOptions<T> extends DeclarationOptions<T> {
    /** With "arrow" or "pandas", the function takes an array for each argument and gives an array. The default is "general". */
    func_type?: "general" | "arrow" | "pandas" | null;
    /** The most rows in one such array. */
    batch_size?: number | null;
    /** The most copies of the function that the embedded engine runs at once. */
    concurrency?: number | null;
  }

  interface UdafOptions<T, A> extends DeclarationOptions<T> {
    /** The type of the accumulator, in which checkpoints hold it. */
    accumulator_type?: DataType<A>;
    /** "arrow" and "pandas" mean a function of whole columns. The default follows from what is given. */
    func_type?: "general" | "arrow" | "pandas" | null;
  }

  interface NamedFunctionOptions {
    /** The function, if it is not given by position. */
    func: object;
  }

  interface MapBatchesOptions<T> extends FunctionOptions<T> {
    /** Either way, a batch is an object of arrays. */
    batch_format?: "arrow" | "pandas";
    /** The most rows in one batch. */
    batch_size?: number | null;
  }

  /** A function for use in expressions. Inside another JavaScript function of a query, it takes and gives plain values. */
  interface UserFunction<T = any> extends Tag<{ gives: T }> {
    <A extends Operand[]>(...args: A): Expression<T, string, ReadsOf<A[number]>>;
  }

  /** A function for use in `join_lateral()`. */
  interface TableFunction<T = any> extends Tag<{ emits: T }> {
    (...args: Operand[]): TableFunctionCall<EntriesOfRows<T>>;
  }

  /** A call of a table function, whose columns are the entries E. */
  interface TableFunctionCall<E = Unknown> extends Tag<{ entries: E }> {
    /**
     * Names the function's columns, in order.
     * @example df.join_lateral(pf.udtf(name => [...name], { return_dtype: T.string() })(col("name")).alias("letter"))
     */
    alias<N extends string[]>(...names: N): TableFunctionCall<Entry<N[number], N extends [string] ? (E extends [any, infer T] ? T : any) : any>>;
  }

  /** The methods of an aggregate. One that changes an object, an array or a map in place need not return it. */
  type Aggregator<T, A> = {
    create_accumulator(): Result<A>;
    accumulate(accumulator: Accumulator<A>, ...args: any[]): unknown;
    get_value(accumulator: Accumulator<A>): Result<T>;
    /** Takes a row back. A stream needs it after a step that revises rows. */
    retract?(accumulator: Accumulator<A>, ...args: any[]): unknown;
    /** Joins two accumulators. A stream needs it for hopping and session windows. */
    merge?(accumulator: Accumulator<A>, other: Accumulator<A>): unknown;
  };
  // An accumulator holds only what its methods put there, so its type's NULLs would be in the way.
  type Accumulator<A> =
    IsAny<A> extends true ? any
    : A extends null ? never
    : A extends Scalar ? Value<A>
    : A extends readonly (infer Item)[] ? Accumulator<Item>[]
    : A extends Map<infer Key, infer Item> ? Map<Accumulator<Key>, Accumulator<Item>>
    : { [K in keyof A]: Accumulator<A[K]> };

  /**
   * Declares a JavaScript function that gives a value for each row, and runs where the data is. It gets `null` for NULL.
   * Given only the options, it returns a function that takes the JavaScript function.
   * @example df.select({ loud: pf.udf(name => name.toUpperCase(), { return_dtype: T.string() })(col("name")) })
   */
  function udf<T>(func: (...args: any[]) => Awaitable<NoInfer<Result<T>>>, options: UdfOptions<T> & { func_type?: "general" | null }): UserFunction<T>;
  function udf<T>(func: (...columns: any[][]) => Awaitable<ArrayLike<NoInfer<Result<T>>>>, options: UdfOptions<T> & { func_type: "arrow" | "pandas" }): UserFunction<T>;
  function udf<T>(options: UdfOptions<T> & NamedFunctionOptions): UserFunction<T>;
  function udf<T>(options: UdfOptions<T>): (func: (...args: any[]) => unknown) => UserFunction<T>;

  /**
   * Declares a JavaScript function that gives rows for each row: none for `null`, and one for each item of an array or a generator.
   * @example df.join_lateral(pf.udtf(tags => tags, { return_dtype: T.struct({ tag: T.string() }) })(col("tags")))
   */
  function udtf<T>(func: (...args: any[]) => NoInfer<Emission<T>>, options: DeclarationOptions<T>): TableFunction<T>;
  function udtf<T>(options: DeclarationOptions<T> & NamedFunctionOptions): TableFunction<T>;
  function udtf<T>(options: DeclarationOptions<T>): (func: (...args: any[]) => Emission<T>) => TableFunction<T>;

  /**
   * Declares an aggregate: a JavaScript function of a group's whole columns, or an object or class whose methods keep an accumulator.
   * @example df.agg({ names: pf.udaf(names => names.sort().join(), { return_dtype: T.string() })(col("name")) })
   */
  function udaf<T, A>(
    func: ((...columns: any[][]) => NoInfer<Result<T>>) | NoInfer<Aggregator<T, A>> | (new () => NoInfer<Aggregator<T, A>>),
    options: UdafOptions<T, A>,
  ): UserFunction<T>;
  function udaf<T, A>(options: UdafOptions<T, A> & NamedFunctionOptions): UserFunction<T>;
  function udaf<T, A>(options: UdafOptions<T, A>): (func: object) => UserFunction<T>;

  interface LateralOptions<S> {
    /** Keeps only the joined rows that meet a condition. */
    on?: OrCallback<S, ExpressionOf<S, boolean>> | true | null;
    /** Whether a row for which the function gives none is dropped. Otherwise it stays, with NULLs. The default is true. */
    ignore_empty?: boolean;
  }

  interface DataFrameMethods<S> {
    /**
     * Puts beside each row the rows that a table function gives for it.
     * @example df.join_lateral(pf.udtf(qty => (qty > 1 ? [1, 2] : null), { return_dtype: T.int32() })(col("qty")).alias("box"), { ignore_empty: false })
     */
    join_lateral<E>(table_function_call: TableFunctionCall<E>, options?: LateralOptions<any>): FrameOf<Entries<S> | Nullable<E>>;
    /**
     * Replaces each row with the object that a JavaScript function makes of it. The struct's fields become the columns.
     * @example df.map(row => ({ label: `${row.qty} ${row.name}` }), { return_dtype: T.struct({ label: T.string() }) })
     */
    map<T>(func: (row: Row<S>) => NoInfer<Awaitable<Result<NonNullable<T>>>>, options: FunctionOptions<T>): FrameOf<EntriesOfRows<T>>;
    map<T>(func: UserFunction<T>): FrameOf<EntriesOfRows<T>>;
    /**
     * Replaces each row with any number of rows. If their type is not a struct, the one column is `f0`.
     * @example df.flat_map(row => row.tags, { return_dtype: T.string() })
     */
    flat_map<T>(func: (row: Row<S>) => NoInfer<Emission<T>>, options: FunctionOptions<T>): FrameOf<EntriesOfRows<T>>;
    flat_map<T>(func: TableFunction<T>): FrameOf<EntriesOfRows<T>>;
    /**
     * Like `map()`, for an object of arrays that holds some of the rows. The result has arrays of the same length.
     * @example df.map_batches(batch => ({ size: batch.name.map(name => name?.length) }), { return_dtype: T.struct({ size: T.int32() }) })
     */
    map_batches<T>(
      func: (batch: { [K in keyof S]: Value<S[K]>[] }) => NoInfer<Awaitable<{ [K in keyof NonNullable<T>]: ArrayLike<Result<NonNullable<T>[K]>> }>>,
      options: MapBatchesOptions<T>,
    ): FrameOf<EntriesOfRows<T>>;
    map_batches<T>(func: UserFunction<T>, options?: Pick<MapBatchesOptions<T>, "batch_format">): FrameOf<EntriesOfRows<T>>;
  }
}
