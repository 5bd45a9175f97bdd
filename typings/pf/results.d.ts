declare namespace pf {
  // # Results

  interface TimeoutOptions {
    /** How many seconds to wait for rows. Then the job ends, and what has arrived is the result. */
    timeout?: number | null;
  }

  interface ShowOptions extends TimeoutOptions {
    n?: number;
  }

  interface ChangeOptions<Include, Field> {
    /** Adds what each row does to the result: "+I", "-U", "+U" or "-D". */
    include_row_kind?: Include;
    /** The name of that field. The default is "__row_kind__". */
    row_kind_field?: Field;
  }

  interface TakeOptions<Include, Field> extends ChangeOptions<Include, Field>, TimeoutOptions {}

  interface BatchOptions<Include, Field> extends ChangeOptions<Include, Field> {
    /** How many rows a batch has. The default is 1000. */
    batch_size?: number;
  }

  type RowKind = "+I" | "-U" | "+U" | "-D";
  type Change<S, Include, Field extends string> = true extends Include ? { [K in keyof S | Field]: K extends Field ? RowKind : Value<S[K & keyof S]> } : Row<S>;
  /** Rows as an object of column names to arrays. */
  type Batch<R> = { [K in keyof R]: R[K][] } & {};

  interface PlotOptions<S, K> {
    /** The kind of chart. It follows from the columns' types if left out. */
    kind?: "bar" | "line" | "hist";
    /** The column of labels, or of the horizontal axis. */
    x?: Name<S, K>;
    /** The columns of values. */
    y?: Names<S, K>;
    /** How many bars a histogram has. */
    bins?: number;
  }

  interface DataFrameMethods<S> {
    /**
     * Runs the query and returns all its rows, as they are in the end. It refuses an endless stream.
     * @example df.collect()[0].name
     */
    collect(): Row<S>[];
    /**
     * Prints the first rows as a table: 20 unless told.
     * @example df.show(5)
     */
    show(n?: number | ShowOptions, options?: TimeoutOptions): void;
    /**
     * Runs the query and counts its rows.
     * @example df.count()
     */
    count(): number;
    /**
     * Runs the query and returns an array for each column.
     * @example df.to_columns().name
     */
    to_columns(): Batch<Row<S>>;
    /**
     * Gives rows as they arrive, with every change of a result that updates. Leaving the loop ends the job.
     * @example for (const row of df.iter_rows()) console.log(row.name)
     */
    iter_rows<Include extends boolean = false, Field extends string = "__row_kind__">(
      options?: ChangeOptions<Include, Field>,
    ): CloseableIterator<Change<S, Include, Field>>;
    /**
     * Gives rows in batches, each an object of column names to arrays.
     * @example for (const batch of df.iter_batches({ batch_size: 100 })) console.log(batch.qty)
     */
    iter_batches<Include extends boolean = false, Field extends string = "__row_kind__">(
      options?: BatchOptions<Include, Field>,
    ): CloseableIterator<Batch<Change<S, Include, Field>>>;
    /**
     * Returns the first n rows to arrive, and ends the job.
     * @example df.take(1, { timeout: 60 })
     */
    take<Include extends boolean = false, Field extends string = "__row_kind__">(
      n: number,
      options?: TakeOptions<Include, Field>,
    ): Change<S, Include, Field>[];
    /**
     * Returns the first n rows to arrive as one batch, and ends the job.
     * @example df.take_batch(2).name
     */
    take_batch<Include extends boolean = false, Field extends string = "__row_kind__">(
      n: number,
      options?: TakeOptions<Include, Field>,
    ): Batch<Change<S, Include, Field>>;
    /**
     * Draws a chart in the terminal.
     * @example df.plot("bar", { x: "name", y: "amount" })
     */
    plot<K extends string = never>(kind?: "bar" | "line" | "hist" | PlotOptions<S, K>, options?: PlotOptions<S, K>): void;
    /**
     * The Flink SQL of the query, with secrets masked. It starts no job.
     * @example df.filter({ paid: true }).to_sql()
     */
    to_sql(): string;
    /**
     * Says which engine would run the query, why, and with what plan. It starts no job.
     * @example df.filter({ paid: true }).explain()
     */
    explain(): string;
  }

  /** The rows of a running query. */
  interface CloseableIterator<R> extends IteratorObject<R, undefined> {
    /**
     * Waits for the next row.
     * @example df.iter_rows().next().value
     */
    next(): IteratorResult<R, undefined>;
    /**
     * Ends the job. A loop calls this when it is left.
     * @example df.iter_rows().return()
     */
    return(): IteratorResult<R, undefined>;
    /**
     * Ends the job, if it is still running.
     * @example df.iter_rows().close()
     */
    close(): void;
  }
}
