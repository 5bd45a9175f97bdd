declare namespace pf {
  // # Reading

  type StringMap = { readonly [key: string]: string } | ReadonlyMap<string, string>;

  /** A reader's entries: those declared, or unknown ones if they are inferred, and the computed columns. */
  type Read<D, C> = ([D] extends [never] ? Unknown : Entries<Declared<D>>) | (C extends string ? Entry<C, any> : never);
  type Source<D, C> = NoInfer<Record<Read<D, C>[0], unknown>>;
  type ReaderSchema = { readonly [name: string]: DataType } | TableSchema;

  /**
   * Reads a file or directory of JSON objects, one a line. A local one needs no schema.
   * @example pf.read_json("orders.jsonl", { schema: { id: T.int64(), name: T.string() } })
   */
  function read_json<D extends ReaderSchema = never, C extends string = never, K extends string = never>(
    path: string,
    options?: ReadJsonOptions<D, C, K>,
  ): FrameOf<Read<D, C>>;

  /**
   * Reads a file or directory of CSV, matching the schema's columns to the header by name. A local one needs no schema.
   * @example pf.read_csv("orders.csv", { schema: { id: T.int64(), name: T.string() } })
   */
  function read_csv<D extends ReaderSchema = never, C extends string = never, K extends string = never>(
    path: string,
    options?: ReadCsvOptions<D, C, K>,
  ): FrameOf<Read<D, C>>;

  /**
   * Reads a file or directory of Parquet. A local one needs no schema.
   * @example pf.read_parquet("orders", { schema: { id: T.int64(), day: T.date() }, partition_by: "day" })
   */
  function read_parquet<D extends ReaderSchema = never, C extends string = never, K extends string = never>(
    path: string,
    options?: ReadParquetOptions<D, C, K>,
  ): FrameOf<Read<D, C>>;

  /**
   * Reads Kafka topics, without end unless `bounded_mode` is set.
   * @example pf.read_kafka(brokers, { topic, schema: { id: T.int64() }, bounded_mode: "latest-offset" })
   */
  function read_kafka<D extends ReaderSchema, C extends string = never, K extends string = never>(
    bootstrap_servers: string,
    options: ReadKafkaOptions<D, C, K>,
  ): FrameOf<Read<D, C>>;

  /**
   * Reads through any Flink connector, as Flink reads it.
   * @example pf.read_generic("datagen", { schema: { id: T.int64() }, options: { "number-of-rows": "5" } })
   */
  function read_generic<D extends ReaderSchema, C extends string = never, K extends string = never>(
    connector: string,
    options: ReadGenericOptions<D, C, K>,
  ): FrameOf<Read<D, C>>;

  /**
   * Reads a table or view of a catalog. In TypeScript, a type argument gives its schema.
   * @example pf.read_catalog_table("numbers")
   */
  function read_catalog_table<S = any>(path: string, options?: ReadCatalogTableOptions<never, string, string>): DataFrame<S>;

  // # Writing

  interface CsvOptions {
    /** The character between cells. The default is a comma. */
    delimiter?: string;
    /** Whether the first line names the columns. The default is true. */
    header?: boolean;
  }

  interface DataFrameMethods<S> {
    /**
     * Runs the query and saves its rows as one CSV file on this machine. Without a path, it returns the text.
     * @example df.select("id", "name").to_csv("names.csv")
     */
    to_csv(path: string, options?: CsvOptions): void;
    to_csv(options?: CsvOptions): string;
    to_csv(options: CsvOptions | { path?: string }): void;
    /**
     * Writes a directory of files that hold one JSON object a line, and waits for the job.
     * @example df.write_json("out/orders", { mode: "overwrite" })
     */
    write_json<K extends string = never>(path: string, options?: WriteJsonOptions<S, K>): void;
    /**
     * Writes a directory of Parquet files, and waits for the job.
     * @example df.write_parquet("out/by_day", { partition_by: "day", compression: "ZSTD" })
     */
    write_parquet<K extends string = never>(path: string, options?: WriteParquetOptions<S, K>): void;
    /**
     * Writes to a Kafka topic, and waits for the job. With a `primary_key`, it takes a result that updates.
     * @example df.select("id", "name").write_kafka(brokers, { topic })
     */
    write_kafka<K extends string = never>(bootstrap_servers: string, options: WriteKafkaOptions<S, K>): void;
    /**
     * Writes through any Flink connector, and waits for the job.
     * @example df.write_generic("blackhole", { options: {} })
     */
    write_generic<K extends string = never>(connector: string, options: WriteGenericOptions<S, K>): void;
    /**
     * Writes to a table of a catalog, matching columns by name, and waits for the job.
     * @example df.select("id").write_catalog_table("sink")
     */
    write_catalog_table(path: string, options?: WriteCatalogTableOptions<S, never>): void;
  }
}
