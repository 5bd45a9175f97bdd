declare namespace pf {
  // # Joins and set operations

  type JoinKind = "inner" | "left" | "right" | "full" | "outer" | "semi" | "anti" | "cross";

  /** Names that both sides have, or conditions. A callback gets the columns of both sides, and then the right ones. */
  type JoinKeys<S, R, K> = OneOrMore<JoinKey<S, R, K>> | ((t: Columns<Both<S, R>>, right: Columns<R>) => OneOrMore<JoinKey<S, R, K>>);
  type JoinKey<S, R, K> = (Name<S> & Name<R>) | Name<{}, K> | ExpressionOf<Both<S, R>>;
  type Both<S, R> = S & Omit<R, keyof S>;

  interface JoinOptions<S, R, K, How> {
    /** The keys that both sides have, or a whole condition. */
    on?: JoinKeys<S, R, K> | null;
    /** The kind of join. The default is "inner"; "outer" is "full". */
    how?: How | JoinKind;
    /** The keys of this frame, where the two sides name them differently. */
    left_on?: Keys<S, K> | null;
    /** The keys of the other frame. */
    right_on?: Keys<R, K> | null;
  }

  interface AsOfOptions<S, R, K, How> {
    /** This frame's time column, or `pf.proctime()` for a lookup. */
    on: Name<S, K> | OrCallback<S, ExpressionOf<S>>;
    /** The keys that both sides have, or conditions. */
    by?: JoinKeys<S, R, K> | null;
    /** Whether a row without a match is dropped or kept. The default is "inner". */
    how?: How | "inner" | "left";
    /** The keys of this frame, where the two sides name them differently. */
    left_by?: Keys<S, K> | null;
    /** The keys of the other frame. */
    right_by?: Keys<R, K> | null;
    /** The other frame's column that says when a version began. The default is its event time, or the namesake of `on`. */
    right_on?: Name<R, K> | OrCallback<R, ExpressionOf<R>> | null;
  }

  // A name on both sides can only be a key, which appears once.
  type Only<S, Other> = Except<Entries<S>, keyof Spelt<Other>>;
  type Joined<S, R, How> =
    [How] extends ["semi" | "anti"] ? Entries<S>
    : [How] extends ["inner" | "cross"] ? Entries<S> | Only<R, S>
    : [How] extends ["inner" | "left"] ? Entries<S> | Nullable<Only<R, S>>
    : [How] extends ["right"] ? Nullable<Only<S, R>> | Entries<R>
    : Nullable<Only<S, R> | Only<R, S>> | Either<Entries<S>, R>;
  type Either<E, R> = E extends [infer K extends keyof Spelt<R>, infer T] ? Entry<K, T | Spelt<R>[K]> : never;

  // Columns meet by position, which types do not have. So one with no namesake on the other side may gain NULL.
  type United<E, R> = E extends [infer K, infer T] ? Entry<K, K extends keyof Spelt<R> ? Derived<"widest", T | Spelt<R>[K]> : T | null> : never;

  interface ExplodeOptions<Out> {
    /** The name of the elements' column, or for a map those of the key and the value. */
    output_column?: Out | null;
    /** Drops a row whose collection is empty or NULL, which otherwise gives one row with NULL. */
    ignore_empty_and_null?: boolean;
  }

  /** The entries after the collections in C have been taken apart. */
  type Exploded<S, C extends [any, any], Out> =
    | Except<Entries<S>, NameOf<C>>
    | ([Out] extends [never] ? (C extends unknown ? Output<S, C[0], Element<C[1]>> : never)
      : Out extends string ? Output<S, Out, Element<C[1]>>
      : [Out, Has<C[1], Map<any, any>>] extends [readonly [infer Key, infer Item], true]
        ? Output<S, Key, Derived<"key", C[1]> | null> | Output<S, Item, Element<C[1]>>
      : Out extends readonly (infer N)[] ? Output<S, N, any> : never);
  type Element<T> = Derived<"item", T> | null;

  interface DataFrameMethods<S> {
    /**
     * Joins two frames. Keys of the same name appear once, and any other name on both sides is an error.
     * @example df.join(products, { on: "name", how: "left" })
     */
    join<R, K extends string = never, How extends JoinKind = "inner">(
      other: Frame<R>,
      options: JoinOptions<S, NoInfer<R>, K, How>,
    ): FrameOf<Joined<S, R, How>>;
    /**
     * Joins each row to the latest row of its key in the other frame, at or before its own time.
     * @example df.join_asof(df.select("name", "at", { rate: col("amount") }), { on: "at", by: "name" })
     */
    join_asof<R, K extends string = never, How extends "inner" | "left" = "inner">(
      other: Frame<R>,
      options: AsOfOptions<S, NoInfer<R>, K, How>,
    ): FrameOf<Joined<S, R, How>>;
    /**
     * The rows of both frames. Columns meet by position, and keep this frame's names.
     * @example df.union_all(df)
     */
    union_all<R>(other: Frame<R>): FrameOf<United<Entries<S>, R>>;
    /**
     * The rows of both frames, each once.
     * @example df.select("name").union(products.select("name"))
     */
    union<R>(other: Frame<R>): FrameOf<United<Entries<S>, R>>;
    /**
     * The rows that both frames have, each once.
     * @example df.select("name").intersect(products.select("name"))
     */
    intersect(other: Frame): DataFrame<S>;
    /**
     * The rows that both frames have, as often as the one with fewer has them.
     * @example df.select("name").intersect_all(products.select("name"))
     */
    intersect_all(other: Frame): DataFrame<S>;
    /**
     * The rows that the other frame lacks, each once.
     * @example df.select("name").minus(products.select("name"))
     */
    minus(other: Frame): DataFrame<S>;
    /**
     * The rows that are left after each row of the other frame has removed one equal row.
     * @example df.select("name").minus_all(products.select("name"))
     */
    minus_all(other: Frame): DataFrame<S>;
    /**
     * Makes a row of each element of an array or map. Several arrays are taken apart side by side.
     * @example df.explode("tags", { output_column: "tag" })
     */
    explode<const C extends Selection<S, string>, const Out extends string | readonly string[] = never>(
      column: Checked<S, C>,
      options?: ExplodeOptions<Out>,
    ): FrameOf<Exploded<S, Outputs<S, C>, Out>>;
  }
}
