declare namespace pf {
  // # Missing values

  /** The entries once the named columns hold no NULL, if they are of the given kinds. */
  type Filled<E, K, Kinds = any> =
    E extends [infer Own, infer T] ? (Own extends K ? ([T] extends [Kinds | null] ? Entry<Own, Exclude<T, null>> : E) : E) : never;

  /** The entries after `fill_null()`. Without a subset, the value's type says which columns it is meant for. */
  type FilledWith<E, V, K> =
    null extends V ? E
    : [K] extends [never] ? (V extends Scalar | bigint ? Filled<E, string, Fills<V>> : Filled<E, Exact<keyof V>>)
    : Filled<E, Exact<K>>;
  type Fills<V> = V extends Decimal ? Decimal : TypeOf<V> extends Int ? Numeric : V extends number ? Float | Decimal : Inferred<V>;

  /** A name as given, so that a result can depend on it. */
  type Chosen<S, K> = K extends keyof S ? K : Name<S, K>;
  type Subset<S, K> = Chosen<S, K> | readonly Chosen<S, K>[] | null;

  interface SubsetOptions<S, K> {
    subset?: Subset<S, K>;
  }

  interface DataFrameMethods<S> {
    /**
     * Drops the rows that have NULL in any column, or in any of the subset.
     * @example df.drop_null(["name", "qty"])
     */
    drop_null<K extends string = never>(
      subset?: Subset<S, K> | SubsetOptions<S, K>,
    ): FrameOf<Filled<Entries<S>, [K] extends [never] ? string : Exact<K>>>;
    /**
     * Drops the rows that have NaN in any floating-point column, or in any of the subset. NULL stays.
     * @example df.drop_nan("amount")
     */
    drop_nan<K extends string = never>(subset?: Subset<S, K> | SubsetOptions<S, K>): DataFrame<S>;
    /**
     * Replaces NULL in the subset, or else in every column of the value's kind. An object gives each column its own value.
     * @example df.fill_null({ qty: 0, name: "unknown" })
     */
    fill_null<V extends AnyLiteral, K extends string = never>(
      value: [K] extends [never] ? CheckedKeys<S, V> : V,
      subset?: Subset<S, K> | SubsetOptions<S, K>,
    ): FrameOf<FilledWith<Entries<S>, V, K>>;
    /**
     * Replaces NaN in floating-point columns. With `null` it becomes NULL.
     * @example df.fill_nan(0)
     */
    fill_nan<K extends string = never>(
      value: number | null | { readonly [Column in keyof S]?: number | null },
      subset?: Subset<S, K> | SubsetOptions<S, K>,
    ): DataFrame<S>;
  }

  type CheckedKeys<S, V> = V extends Scalar | bigint | null ? V : [Misspelt<S, keyof V>] extends [never] ? V : { [K in keyof S]?: Literal<S[K]> };

  // # Grouping and ordering

  interface NullOrderOptions {
    /** Whether NULL comes first: one flag, or one for each key. */
    nulls_first?: boolean | readonly boolean[] | null;
  }

  interface SortOptions extends NullOrderOptions {
    /** Whether the greatest comes first: one flag, or one for each key. */
    descending?: boolean | readonly boolean[];
  }

  interface TopOptions<S, K, Rank> extends SortOptions {
    /** What ranks the rows. */
    order_by: Keys<S, K>;
    /** What makes the groups. Without it the whole frame is one. */
    partition_by?: Keys<S, K> | null;
    /** The name of a column to add, with each row's place in its group from 1. */
    rank_column?: Rank | null;
  }

  interface CountOptions<Counted, Normalize> {
    /** The columns whose values are counted. The default is all of them. */
    subset?: Counted | null;
    /** Gives each count as a share of all rows, in a column `proportion` in place of `count`. */
    normalize?: Normalize;
    /** Whether to order the result by its counts. The default is true. */
    sort?: boolean;
    /** Puts the rarest first. */
    ascending?: boolean;
    /** Whether rows with NULL are left out. The default is true. */
    dropna?: boolean;
  }

  type Counts<Normalize> = Normalize extends true ? Entry<"proportion", Float> : Entry<"count", Int>;

  type Retyped<E, Kinds, To> = E extends [infer K, infer T] ? ([T] extends [Kinds | null] ? (string extends K ? E : Entry<K, To>) : never) : never;
  type Described<E> = [Retyped<E, Numeric, Float>] extends [never] ? Retyped<E, Scalar, Int> : Retyped<E, Numeric, Float | null>;

  interface DuplicatesOptions<S, K> extends NullOrderOptions {
    /** The columns that make rows duplicates of each other. The default is all of them. */
    subset?: Keys<S, K> | null;
    /** Which row of each key stays. The default is "first". */
    keep?: "first" | "last" | "any";
    /** What makes a row the first or the last. */
    order_by?: Keys<S, K> | null;
  }

  interface DataFrameMethods<S> {
    /**
     * Groups the rows by columns or expressions, for `agg()`.
     * @example df.group_by("name").agg({ sold: col("qty").sum() })
     */
    group_by<const A extends Selection<S, string>[]>(...columns: Checked<S, A>): GroupedDataFrame<S, Outputs<S, A>>;
    /**
     * Folds all rows into one.
     * @example df.agg({ orders: col("id").count(), latest: t => t.at.max() })
     */
    agg<const A extends Selection<S, never>[]>(...aggs: A): FrameOf<Outputs<S, A>>;
    /**
     * Orders the rows. NULL comes last, or first when descending.
     * @example df.sort(["day", "amount"], { descending: [false, true] })
     */
    sort<K extends string = never>(by: Keys<S, K>, options?: SortOptions): DataFrame<S>;
    /**
     * Keeps at most n rows. Unless the frame is sorted, they can be any.
     * @example df.sort("id").limit(1)
     */
    limit(n: number): DataFrame<S>;
    /**
     * Keeps at most n rows, as `limit()` does.
     * @example df.head(5)
     */
    head(n: number): DataFrame<S>;
    /**
     * Skips the first n rows.
     * @example df.sort("id").offset(1).limit(10)
     */
    offset(n: number): DataFrame<S>;
    /**
     * Keeps one of each set of equal rows, or one whole row for each value of the subset.
     * @example df.drop_duplicates("name", { order_by: "at", keep: "last" })
     */
    drop_duplicates<K extends string = never, L extends string = never>(
      subset?: Keys<S, K> | DuplicatesOptions<S, K> | null,
      options?: DuplicatesOptions<S, L>,
    ): DataFrame<S>;
    /**
     * Drops duplicates, as `drop_duplicates()` does.
     * @example df.select("name").distinct()
     */
    distinct<K extends string = never, L extends string = never>(
      subset?: Keys<S, K> | DuplicatesOptions<S, K> | null,
      options?: DuplicatesOptions<S, L>,
    ): DataFrame<S>;
    /**
     * Drops duplicates, as `drop_duplicates()` does.
     * @example df.unique("name", { order_by: "id" })
     */
    unique<K extends string = never, L extends string = never>(
      subset?: Keys<S, K> | DuplicatesOptions<S, K> | null,
      options?: DuplicatesOptions<S, L>,
    ): DataFrame<S>;
    /**
     * Keeps n rows of each group: the smallest, or the greatest when descending.
     * @example df.top_n(3, { partition_by: "day", order_by: "amount", descending: true })
     */
    top_n<K extends string = never, Rank extends string = never>(
      n: number,
      options: TopOptions<S, K, Rank>,
    ): FrameOf<Entries<S> | ([Rank] extends [never] ? never : Output<S, Rank, Int>)>;
    /**
     * Counts how often each value, or each combination of values, occurs. The commonest comes first.
     * @example df.value_counts("name")
     */
    value_counts<const C extends Selection<S, string>, Normalize extends boolean = false>(
      subset: Checked<S, C>,
      options?: CountOptions<never, Normalize>,
    ): FrameOf<Outputs<S, C> | Counts<Normalize>>;
    value_counts<K extends string = "*", Normalize extends boolean = false>(
      options?: CountOptions<Subset<S, K>, Normalize>,
    ): FrameOf<Outputs<S, K> | Counts<Normalize>>;
    /**
     * The count, mean, deviation, extremes and quartiles of each numeric column. If there is none, it counts the others' values.
     * @example df.describe()
     */
    describe(): FrameOf<Entry<"statistic", string> | Described<Entries<S>>>;
  }

  interface ExpressionMethods<T, Alias, Reads> {
    /**
     * As a key to order by, puts the least first.
     * @example df.sort(col("name").asc())
     */
    asc(): Expression<T, Alias, Reads>;
    /**
     * As a key to order by, puts the greatest first.
     * @example df.sort(t => [t.day.desc(), t.name])
     */
    desc(): Expression<T, Alias, Reads>;
  }

  /** A frame after `group_by()`, with the entries of its keys. */
  interface GroupedDataFrame<S = any, Groups = Unknown> {
    /**
     * Folds each group into a row: its keys, then the aggregates.
     * @example df.group_by("day").agg(t => ({ revenue: t.price.mul(t.qty).sum() }))
     */
    agg<const A extends Selection<S, never>[]>(...aggs: A): FrameOf<Groups | Outputs<S, A>>;
  }
}
