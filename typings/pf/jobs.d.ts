declare namespace pf {
  // # Statement sets and jobs

  /**
   * Makes a set in which writes are staged, to run as one job.
   * @example const set = pf.create_statement_set(); df.write_json("out/staged", { statement_set: set }); set.execute().wait()
   */
  function create_statement_set(): StatementSet;

  interface StatementSet {
    /**
     * Starts the staged writes as one job and empties the set. It does not wait, but the process does before it exits.
     * @example pf.create_statement_set().add_insert_sql("INSERT INTO sink VALUES (1)").execute()
     */
    execute(): TableResult;
    /**
     * Flink's plan for the staged writes, which stay in the set.
     * @example staged.explain(pf.ExplainDetail.CHANGELOG_MODE)
     */
    explain(...details: (typeof ExplainDetail)[keyof typeof ExplainDetail][]): string;
    /**
     * Stages an INSERT statement.
     * @example staged.add_insert_sql("INSERT INTO sink SELECT id FROM numbers")
     */
    add_insert_sql(stmt: string): StatementSet;
  }

  /**
   * What `explain()` of a statement set can add to the plan.
   * @example Object.keys(pf.ExplainDetail)
   */
  namespace ExplainDetail {
    /**
     * The planner's estimate of each step's cost.
     * @example staged.explain(pf.ExplainDetail.ESTIMATED_COST)
     */
    const ESTIMATED_COST: "ESTIMATED_COST";
    /**
     * The kinds of change that each step makes.
     * @example staged.explain(pf.ExplainDetail.CHANGELOG_MODE)
     */
    const CHANGELOG_MODE: "CHANGELOG_MODE";
    /**
     * The job's graph, as JSON.
     * @example staged.explain(pf.ExplainDetail.JSON_EXECUTION_PLAN)
     */
    const JSON_EXECUTION_PLAN: "JSON_EXECUTION_PLAN";
    /**
     * The planner's warnings and advice, for an endless job only.
     * @example const set = pf.create_statement_set().add_insert_sql("INSERT INTO sink SELECT id FROM ticks"); set.explain(pf.ExplainDetail.PLAN_ADVICE); set.execute().get_job_client()?.cancel()
     */
    const PLAN_ADVICE: "PLAN_ADVICE";
  }

  /** The outcome of a statement. */
  interface TableResult {
    /**
     * Waits for the job to end, and throws if it fails. A timeout throws too, and leaves the job running.
     * @example pf.execute_sql("INSERT INTO sink VALUES (1)").wait(60_000)
     */
    wait(timeout_ms?: number | { timeout_ms?: number | null } | null): void;
    /**
     * The job that the statement started, or null if there is none.
     * @example pf.execute_sql("SHOW TABLES").get_job_client()
     */
    get_job_client(): JobClient | null;
    /**
     * Whether the statement has rows to give.
     * @example pf.execute_sql("SHOW TABLES").get_result_kind()
     */
    get_result_kind(): "SUCCESS" | "SUCCESS_WITH_CONTENT";
    /**
     * The columns of its rows.
     * @example pf.execute_sql("DESCRIBE numbers").get_resolved_schema()
     */
    get_resolved_schema(): TableSchema;
    /**
     * The same as `get_resolved_schema()`.
     * @example pf.execute_sql("DESCRIBE numbers").get_table_schema()
     */
    get_table_schema(): TableSchema;
    /**
     * Gives its rows.
     * @example [...pf.execute_sql("SHOW TABLES").collect()]
     */
    collect(): CloseableIterator<Row<any>>;
    /**
     * Prints its rows as a table.
     * @example pf.execute_sql("DESCRIBE numbers").print()
     */
    print(): void;
  }

  interface StopOptions {
    advance_to_end_of_event_time?: boolean;
    savepoint_directory?: string | null;
  }

  /** A job that has been started. */
  interface JobClient {
    /**
     * The id that Flink knows it by.
     * @example job.get_job_id()
     */
    get_job_id(): string;
    /**
     * Its state, such as "RUNNING" or "FINISHED".
     * @example job.get_job_status().result()
     */
    get_job_status(): CompletableFuture<string>;
    /**
     * Its end, to wait for.
     * @example pf.execute_sql("INSERT INTO sink VALUES (1)").get_job_client()?.get_job_execution_result().result()
     */
    get_job_execution_result(): CompletableFuture<void>;
    /**
     * Takes a savepoint, gives its path, and leaves the job running. On a cluster it needs `--jobmanager`.
     * @example job.trigger_savepoint().result()
     */
    trigger_savepoint(savepoint_directory?: string | { savepoint_directory?: string | null } | null): CompletableFuture<string>;
    /**
     * Stops it with a savepoint, and gives the savepoint's path. Advancing time first publishes unfinished windows as final.
     * @example job.stop_with_savepoint(false).result()
     */
    stop_with_savepoint(
      advance_to_end_of_event_time?: boolean | StopOptions,
      savepoint_directory?: string | StopOptions | null,
    ): CompletableFuture<string>;
    /**
     * Ends it without a savepoint.
     * @example pf.execute_sql("INSERT INTO sink SELECT id FROM ticks").get_job_client()?.cancel()
     */
    cancel(): CompletableFuture<void>;
  }

  /** What a job's methods return. */
  interface CompletableFuture<T> {
    /**
     * Waits for the value.
     * @example job.get_job_status().result()
     */
    result(): T;
    /**
     * Whether `result()` would return at once.
     * @example job.get_job_execution_result().done()
     */
    done(): boolean;
  }
}
