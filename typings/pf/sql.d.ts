declare namespace pf {
  // # SQL and catalogs

  /**
   * A frame from a Flink SQL query, with frames as the tables that it names. As a template's tag, it takes
   * a frame as a table and any other value as a literal. In TypeScript, a type argument gives its schema.
   * @example pf.sql`SELECT name FROM ${df} WHERE qty > ${1}`
   */
  function sql<S = any>(query: string, bindings?: { readonly [name: string]: SqlBinding }): DataFrame<S>;
  function sql<S = any>(query: TemplateStringsArray, ...values: (SqlBinding | AnyLiteral)[]): DataFrame<S>;

  type SqlBinding = Frame | UserFunction | TableFunction;

  /**
   * Runs any statement, such as DDL or an INSERT, in the current environment.
   * @example pf.execute_sql("CREATE TEMPORARY VIEW answer AS SELECT 42 AS n")
   */
  function execute_sql(stmt: string): TableResult;

  /**
   * Adds a catalog, without switching to it.
   * @example pf.create_catalog("scratch", { type: "generic_in_memory" })
   */
  function create_catalog(name: string, options: StringMap): void;
  /**
   * A catalog, or null if there is none of that name.
   * @example pf.get_catalog("default_catalog")
   */
  function get_catalog(name: string): Catalog | null;
  /**
   * Makes a catalog, and its default database, the current one.
   * @example pf.use_catalog("default_catalog")
   */
  function use_catalog(name: string): void;
  /**
   * Makes a database of the current catalog the current one.
   * @example pf.use_database("default_database")
   */
  function use_database(name: string): void;
  /**
   * The name of the current catalog.
   * @example pf.get_current_catalog()
   */
  function get_current_catalog(): string | null;
  /**
   * The name of the current database.
   * @example pf.get_current_database()
   */
  function get_current_database(): string | null;
  /**
   * The names of all catalogs.
   * @example pf.list_catalogs()
   */
  function list_catalogs(): string[];
  /**
   * The names of the current catalog's databases.
   * @example pf.list_databases()
   */
  function list_databases(): string[];

  interface Catalog {
    /**
     * The names of its databases.
     * @example pf.get_catalog("default_catalog")?.list_databases()
     */
    list_databases(): string[];
    /**
     * The database that `use_catalog()` moves to.
     * @example pf.get_catalog("default_catalog")?.get_default_database()
     */
    get_default_database(): string | null;
    /**
     * The names of a database's tables and views.
     * @example pf.get_catalog("default_catalog")?.list_tables("default_database")
     */
    list_tables(database_name: string): string[];
  }

  // # Configuration

  /**
   * The settings of the current environment.
   * @example pf.config.set("parallelism.default", "1").get("parallelism.default")
   */
  namespace config {
    /**
     * Sets a Flink option for later actions.
     * @example pf.config.set("table.local-time-zone", "UTC")
     */
    function set(key: string, value: string): typeof config;
    /**
     * The value that the script or the command line gave an option, or else the default.
     * @example pf.config.get("pipeline.name", "none")
     */
    function get<D extends string | null = null>(key: string, default_value?: D | { default?: D }): string | D;
  }

  /** The settings of one environment. */
  interface TableConfig {
    /**
     * Sets a Flink option for the environment's later actions.
     * @example pf.get_table_environment().get_config().set("pipeline.name", "orders")
     */
    set(key: string, value: string): TableConfig;
    /**
     * The value that an option was given, or else the default.
     * @example pf.get_table_environment().get_config().get("pipeline.name")
     */
    get<D extends string | null = null>(key: string, default_value?: D | { default?: D }): string | D;
  }

  interface EnvironmentOptions {
    /** The URL of a SQL Gateway. */
    gateway?: string | null;
    /** Where actions run. */
    engine?: "auto" | "embedded" | "flink" | null;
    /** Flink options. */
    config?: StringMap | null;
  }

  /**
   * Where frames run, with its own settings and catalogs. A frame stays with the environment that made it.
   * @example pf.get_table_environment() instanceof pf.TableEnvironment
   */
  class TableEnvironment {
    private constructor();
    /**
     * Makes an environment, for `set_table_environment()`.
     * @example pf.TableEnvironment.create({ engine: "flink", config: { "parallelism.default": "2" } })
     */
    static create(options?: EnvironmentOptions): TableEnvironment;
    /**
     * Its settings.
     * @example pf.get_table_environment().get_config()
     */
    get_config(): TableConfig;
    /**
     * Runs any statement, such as DDL or an INSERT.
     * @example pf.get_table_environment().execute_sql("SHOW TABLES").print()
     */
    execute_sql(stmt: string): TableResult;
  }

  /**
   * The environment that new frames belong to.
   * @example pf.get_table_environment()
   */
  function get_table_environment(): TableEnvironment;
  /**
   * The same as `get_table_environment()`, as there always is one.
   * @example pf.get_or_create_table_environment()
   */
  function get_or_create_table_environment(): TableEnvironment;
  /**
   * Makes new frames belong to an environment. With null, they get a fresh one that has the same settings.
   * @example pf.set_table_environment(pf.get_table_environment())
   */
  function set_table_environment(t_env: TableEnvironment | null): void;

  // # Errors

  /**
   * Thrown for a catalog or database that does not exist, or that exists already.
   * @example try { pf.use_catalog("missing") } catch (e) { if (!(e instanceof pf.CatalogException)) throw e }
   */
  class CatalogException extends Error {}
}
