declare namespace pf {
  // # Frames from values

  /** A table that is computed when an action asks for it. S is its schema; without one, any column name is allowed. */
  // The detour keeps frames comparing by their schemas alone, also under a type alias of the script's own.
  type DataFrame<S = any> = [S] extends [never] ? never : import("pf:internal").DataFrame<S>;
  type Members<S> = DataFrameMethods<S> & {
    [K in keyof S as Exclude<K, keyof DataFrameMethods<any>>]: Expression<S[K], K & string, never>;
  };

  /** Another frame, as an argument. */
  type Frame<S = any> = { readonly schema: TableSchema<S>; readonly columns: string[] };

  /**
   * A table that is computed when an action asks for it. Each method returns a new frame, and `df.name` is a column.
   * @example df instanceof pf.DataFrame
   */
  const DataFrame: { readonly prototype: DataFrame; [Symbol.hasInstance](value: unknown): value is DataFrame };

  /** The event-time column, and the SQL expression for how far time has surely come. */
  type Watermark<S, K> = readonly [column: Name<S, K>, sql: string] | (string extends K ? readonly K[] : never);

  interface ValuesOptions<D> {
    /** The columns to take, in order: their names, or an object of names to types. */
    schema?: D | null;
    /** The event-time column, and the SQL expression for how far time has surely come. */
    watermark?: readonly string[] | null;
  }

  /** The entries of in-memory rows, whose values have the types in Found. */
  type Given<Found, D> =
    [D] extends [never] ? Entries<Found>
    : D extends readonly string[] ? Outputs<Found, D>
    : Entries<Declared<D>>;
  type Fields<R> = [R] extends [readonly unknown[]] ? any : object extends R ? any : Inferred<Merged<R>>;
  type Merged<R> = { [K in R extends unknown ? keyof R : never]: R extends unknown ? R[K & keyof R] : never };

  /**
   * A frame of objects, or of arrays whose columns the schema names. Types that it does not give are inferred.
   * @example pf.from_records([{ id: 1, name: "tea" }, { id: 2, name: "jam" }])
   */
  function from_records<R extends object, const D extends Declaration | readonly string[] = never>(
    data: readonly R[],
    schema?: D | ValuesOptions<D> | null,
    watermark?: readonly string[] | { watermark?: readonly string[] } | null,
  ): FrameOf<Given<Fields<R>, D>>;

  /**
   * A frame of columns, each an array of the same length.
   * @example pf.from_dict({ id: [1, 2], name: ["tea", "jam"] })
   */
  function from_dict<R extends { [K in keyof R]: readonly unknown[] }, const D extends Declaration | readonly string[] = never>(
    data: R,
    schema?: D | ValuesOptions<D> | null,
    watermark?: readonly string[] | { watermark?: readonly string[] } | null,
  ): FrameOf<Given<{ [K in keyof R]: Inferred<R[K][number]> }, D>>;

  interface RangeOptions {
    end?: number | bigint | null;
    step?: number | bigint;
  }

  /**
   * A frame with one column `id` that counts up to, and not including, the end. With one argument it starts at 0.
   * @example pf.range(1, 10, 2)
   */
  function range(
    start_or_end: number | bigint,
    end?: number | bigint | RangeOptions | null,
    step?: number | bigint | { step?: number | bigint },
  ): DataFrame<{ id: Int }>;

  // # Columns and rows

  /** What `filter()` takes: a condition, SQL text, or an object of columns and the values that they must equal. */
  type Condition<S> = string | OrCallback<S, ExpressionOf<S, boolean> | Equalities<S>>;
  // The symbol keeps out expressions, whose methods such as day() could pass for columns.
  type Equalities<S> = { readonly [K in keyof S]?: OrCallback<S, Peer<S[K]>> } & { [Symbol.toPrimitive]?: never };

  interface DropOptions {
    /** Whether an unknown name is an error. The default is true. */
    strict?: boolean;
  }

  type CheckedDrop<S, A> = A extends [...unknown[], { strict: false }] ? A : Checked<S, A>;
  type Dropping<S, A> = Except<Entries<S>, NameOf<Outputs<S, A extends [...infer Columns, { strict: boolean }] ? Columns : A>>>;

  type Mapping<S> = { readonly [K in keyof S]?: string } | ((name: string) => string);
  type Renaming<S> = Mapping<S> | { mapping: Mapping<S> } | string;
  type CheckedRenaming<S, M> = [Misspelt<S, M | keyof NewNames<[M]>>] extends [never] ? M : Mapping<S> | Name<S>;

  /** The old and new names in rename's arguments. */
  type NewNames<A> =
    A extends [] ? {}
    : A extends [infer Old extends string, infer New, ...infer Rest] ? Record<Old, New> & NewNames<Rest>
    : A extends [{ mapping: infer M extends object }] ? NewNames<[M]>
    : A extends [infer M extends { readonly [old: string]: string }] ? M
    : Record<string, string>;
  type Renamed<E, M> =
    string extends keyof M ? Unknown
    : E extends [infer K, infer T] ? (K extends keyof M ? (string extends M[K] ? Unknown : Entry<M[K], T>) : E)
    : never;

  interface DataFrameMethods<S> {
    /**
     * The columns' names, in order.
     * @example df.columns
     */
    readonly columns: string[];
    /**
     * The columns' names and types.
     * @example String(df.schema)
     */
    readonly schema: TableSchema<S>;
    /**
     * A column, also one whose name is that of a method.
     * @example df.col("name")
     */
    col<K extends string>(name: K extends keyof S ? K : Name<S, K>): Expression<K extends keyof S ? S[K] : any, K, never>;
    /**
     * Keeps or computes columns, from names, expressions and objects that name expressions.
     * @example df.select("name", t => ({ total: t.price.mul(t.qty) }))
     */
    select<const A extends Selection<S, string>[]>(...columns: Checked<S, A>): FrameOf<Outputs<S, A>>;
    /**
     * Adds a column, or replaces the one of that name in its place.
     * @example df.with_column("total", t => t.price.mul(t.qty))
     */
    with_column<N extends string, E extends ExpressionOf<S>>(name: N, expr: OrCallback<S, E>): FrameOf<Replacing<S, Output<S, N, OutputType<S, E>>>>;
    /**
     * Adds or replaces several columns. Each is computed from the input, so none sees another.
     * @example df.with_columns({ double: col("qty").mul(2), big: t => t.amount.gt(5) })
     */
    with_columns<const A extends Selection<S, never>[]>(...columns: A): FrameOf<Replacing<S, Outputs<S, A>>>;
    /**
     * Removes columns.
     * @example df.drop_columns("tags", "stock")
     */
    drop_columns<const A extends (Selection<S, string> | DropOptions)[]>(...columns: CheckedDrop<S, A>): FrameOf<Dropping<S, A>>;
    /**
     * Removes columns, as `drop_columns()` does.
     * @example df.drop("tags", "nothing", { strict: false })
     */
    drop<const A extends (Selection<S, string> | DropOptions)[]>(...columns: CheckedDrop<S, A>): FrameOf<Dropping<S, A>>;
    /**
     * Renames columns, by an object of old names to new ones, a function of the name, or old and new names in turn.
     * @example df.rename_columns(name => name.toUpperCase())
     */
    rename_columns<const M extends Renaming<S>, const Rest extends string[]>(
      mapping: CheckedRenaming<S, M>,
      ...names: Rest
    ): FrameOf<Renamed<Entries<S>, NewNames<[M, ...Rest]>>>;
    /**
     * Renames columns, as `rename_columns()` does.
     * @example df.rename({ qty: "quantity" })
     */
    rename<const M extends Renaming<S>, const Rest extends string[]>(
      mapping: CheckedRenaming<S, M>,
      ...names: Rest
    ): FrameOf<Renamed<Entries<S>, NewNames<[M, ...Rest]>>>;
    /**
     * Keeps the rows that meet every condition: an expression, SQL text, or an object of values that columns must equal.
     * @example df.filter(t => t.amount.gt(1), { name: "tea" })
     */
    filter(...conditions: Condition<S>[]): DataFrame<S>;
    /**
     * Keeps the rows that meet every condition, as `filter()` does.
     * @example df.where("qty > 1 AND name LIKE 't%'")
     */
    where(...conditions: Condition<S>[]): DataFrame<S>;
    /**
     * Calls a function with the frame and any further arguments, so that steps of your own fit in a chain.
     * @example df.pipe((frame, n) => frame.limit(n), 1)
     */
    pipe<Args extends unknown[], Result>(func: (frame: DataFrame<S>, ...args: Args) => Result, ...args: Args): Result;
  }
}
