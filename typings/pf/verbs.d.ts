declare namespace pf {
  // # Missing values

  /** The schema once the named columns hold no NULL, if they are of the given kinds. */
  type Filled<E, K, Kinds = any> =
    E extends [infer Own, infer T] ? (Own extends K ? ([T] extends [Kinds | null] ? Entry<Own, Exclude<T, null>> : E) : E) : never;
  /** The columns of a subset: all of them if there is none, and none for certain if their names are not spelt out. */
  type Subset<K> = [K] extends [never] ? string : Exact<K>;
  /** The kinds of column that a value surely fills. */
  type Fills<V> = V extends bigint ? Numeric : V extends number ? (TypeOf<V> extends Int ? Numeric : Float | Decimal) : V extends null ? never : Inferred<V>;

  interface SubsetOptions<S, K> {
    subset?: readonly Name<S, K>[] | null;
  }
  /** A name as given, so that a result can depend on it. */
  type Chosen<S, K> = K extends keyof S ? K : Name<S, K>;

  interface DataFrameMethods<S> {
    /**
     * Drops the rows that have NULL in any column, or in any of the subset.
     * @example df.drop_null(["name", "qty"])
     */
    drop_null<K extends string = never>(subset?: readonly Chosen<S, K>[] | { subset?: readonly Chosen<S, K>[] | null } | null): FrameOf<Filled<Entries<S>, Subset<K>>>;
    /**
     * Drops the rows that have NaN in any floating-point column, or in any of the subset. NULL stays.
     * @example df.drop_nan(["amount"])
     */
    drop_nan<K extends string = never>(subset?: readonly Name<S, K>[] | SubsetOptions<S, K> | null): DataFrame<S>;
    /**
     * Replaces NULL in the columns whose type can hold the value. The others stay as they are.
     * @example df.fill_null(0, ["qty", "amount"])
     */
    fill_null<V extends AnyLiteral, K extends string = never>(
      value: V,
      subset?: readonly Chosen<S, K>[] | { subset?: readonly Chosen<S, K>[] | null } | null,
    ): FrameOf<Filled<Entries<S>, Subset<K>, Fills<V>>>;
    /**
     * Replaces NaN in floating-point columns. With `null` it becomes NULL.
     * @example df.fill_nan(0)
     */
    fill_nan<K extends string = never>(value: number | null, subset?: readonly Name<S, K>[] | SubsetOptions<S, K> | null): DataFrame<S>;
  }

  // # Grouping and ordering

  interface NullOrderOptions {
    /** Whether NULL comes first: one flag, or one for each key. */
    nulls_first?: boolean | readonly boolean[] | null;
  }

  interface SortOptions extends NullOrderOptions {
    /** Whether the greatest comes first: one flag, or one for each key. */
    descending?: boolean | readonly boolean[];
  }

  interface TopOptions<S, K> extends SortOptions {
    /** What ranks the rows. */
    order_by: Keys<S, K>;
    /** What makes the groups. Without it the whole frame is one. */
    partition_by?: Keys<S, K> | null;
  }

  interface DuplicatesOptions<S, K> extends NullOrderOptions {
    /** The columns that make rows duplicates of each other. The default is all of them. */
    subset?: Names<S, K> | null;
    /** Which row of each key stays. The default is "first". */
    keep?: "first" | "last";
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
    drop_duplicates<K extends string = never, L extends string = never>(subset?: Names<S, K> | DuplicatesOptions<S, K> | null, options?: DuplicatesOptions<S, L>): DataFrame<S>;
    /**
     * Drops duplicates, as `drop_duplicates()` does.
     * @example df.select("name").distinct()
     */
    distinct<K extends string = never, L extends string = never>(subset?: Names<S, K> | DuplicatesOptions<S, K> | null, options?: DuplicatesOptions<S, L>): DataFrame<S>;
    /**
     * Drops duplicates, as `drop_duplicates()` does.
     * @example df.unique("name", { order_by: "id" })
     */
    unique<K extends string = never, L extends string = never>(subset?: Names<S, K> | DuplicatesOptions<S, K> | null, options?: DuplicatesOptions<S, L>): DataFrame<S>;
    /**
     * Keeps n rows of each group: the smallest, or the greatest when descending.
     * @example df.top_n(3, { partition_by: "day", order_by: "amount", descending: true })
     */
    top_n<K extends string = never>(n: number, options: TopOptions<S, K>): DataFrame<S>;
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
