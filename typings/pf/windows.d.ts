declare namespace pf {
  // # Windows

  /** A length of time: text such as "5 min", or an interval such as `lit(5).minutes()`. */
  type Duration = string | Tag<{ type: Interval | null }>;

  /** The names of the columns that can be timestamps. */
  type Times<S> = { [K in keyof S as [S[K]] extends [Date | null] ? K : never]: S[K] };

  type Windowed<S> = Replacing<S, Entry<"window_start", Date> | Entry<"window_end", Date> | Entry<"window_time", Date>>;

  interface WindowOptions<S, K> {
    /** The timestamp column. In a stream it needs a watermark. */
    on: Name<Times<S>, K> | OrCallback<S, ExpressionOf<S, Date>>;
  }

  interface TumbleOptions<S, K> extends WindowOptions<S, K> {
    /** How long a window is. */
    size: Duration;
  }

  interface HopOptions<S, K> extends TumbleOptions<S, K> {
    /** How far apart windows start. */
    slide: Duration;
  }

  interface CumulateOptions<S, K> extends TumbleOptions<S, K> {
    /** How much each window is longer than the one before. The size is a multiple of it. */
    step: Duration;
  }

  interface SessionOptions<S, K> extends WindowOptions<S, K> {
    /** How long a pause ends a session. */
    gap: Duration;
    /** The columns whose values each have their own sessions. */
    partition_by?: Keys<S, K> | null;
  }

  interface DataFrameMethods<S> {
    /**
     * Puts each row in one window of a fixed length, adding `window_start`, `window_end` and `window_time`.
     * @example df.tumble({ on: "at", size: "1 h" }).group_by("window_start", "window_end").agg({ n: col("id").count() })
     */
    tumble<K extends string = never>(options: TumbleOptions<S, K>): FrameOf<Windowed<S>>;
    /**
     * Puts each row in every overlapping window that covers it.
     * @example df.hop({ on: "at", size: "1 h", slide: "15 min" })
     */
    hop<K extends string = never>(options: HopOptions<S, K>): FrameOf<Windowed<S>>;
    /**
     * Puts each row in windows that share a start and grow by a step, as for totals of the day so far.
     * @example df.cumulate({ on: "at", size: "1 d", step: "6 h" })
     */
    cumulate<K extends string = never>(options: CumulateOptions<S, K>): FrameOf<Windowed<S>>;
    /**
     * Puts rows in one window until there is a pause.
     * @example df.session({ on: "at", gap: "30 min", partition_by: "name" })
     */
    session<K extends string = never>(options: SessionOptions<S, K>): FrameOf<Windowed<S>>;
  }

  /** One end of the rows that `over()` looks at. */
  interface FrameBound extends Tag<"bound"> {}
  type Extent<Length> = Length | FrameBound | readonly [lower: Length | FrameBound, upper: Length | FrameBound];
  type OverKeys<K> = K | Tag<{ type: unknown }> | readonly (K | Tag<{ type: unknown }>)[];

  interface OverOptions<K> extends SortOptions {
    /** What orders the rows of a group. */
    order_by?: OverKeys<K> | null;
    /** What makes the groups. Without it the whole frame is one. */
    partition_by?: OverKeys<K> | null;
    /** How many rows before this one to take in as well, or a pair of bounds. */
    rows?: Extent<number> | null;
    /** How far back in the order to look, or a pair of bounds. */
    range?: Extent<Duration | number> | null;
  }

  interface ExpressionMethods<T, Alias, Reads> {
    /**
     * Computes an aggregate for each row over its neighbours: unless told, the group's rows up to this one.
     * @example col("amount").sum().over({ partition_by: "name", order_by: "at", rows: 6 })
     */
    over<K extends string = never>(options?: OverOptions<K>): Expression<T, any, Reads | NoInfer<Exact<K>>>;
  }

  /**
   * A bound that lies a number of rows, or a length of time, before the current row.
   * @example col("qty").sum().over({ order_by: "at", range: [pf.preceding("1 h"), pf.CURRENT_RANGE] })
   */
  function preceding(value: number | Duration | FrameBound): FrameBound;
  /**
   * A bound that lies after the current row.
   * @example col("qty").avg().over({ order_by: "at", rows: [pf.preceding(1), pf.following(1)] })
   */
  function following(value: number | Duration | FrameBound): FrameBound;
  /**
   * The first or last row of the group, as a bound of `rows`.
   * @example col("qty").sum().over({ order_by: "at", rows: pf.UNBOUNDED_ROW })
   */
  const UNBOUNDED_ROW: FrameBound;
  /**
   * The first or last row of the group, as a bound of `range`.
   * @example col("qty").sum().over({ order_by: "at", range: pf.UNBOUNDED_RANGE })
   */
  const UNBOUNDED_RANGE: FrameBound;
  /**
   * The current row, as a bound of `rows`.
   * @example col("qty").sum().over({ order_by: "at", rows: [pf.preceding(2), pf.CURRENT_ROW] })
   */
  const CURRENT_ROW: FrameBound;
  /**
   * The current row and its ties, as a bound of `range`.
   * @example col("qty").sum().over({ order_by: "at", range: [pf.UNBOUNDED_RANGE, pf.CURRENT_RANGE] })
   */
  const CURRENT_RANGE: FrameBound;
}
