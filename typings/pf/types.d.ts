declare namespace pf {
  // # Data types

  /**
   * The SQL type of a column. Every type allows NULL until `not_null()` is called.
   * @example pf.DataType.list(pf.DataType.string())
   */
  class DataType<out T = any> {
    private constructor();
    private readonly type: T;

    /**
     * BOOLEAN.
     * @example T.bool()
     */
    static bool(): DataType<boolean | null>;
    /**
     * TINYINT: an integer from -128 to 127.
     * @example T.int8()
     */
    static int8(): DataType<Int | null>;
    /**
     * SMALLINT: a 16-bit integer.
     * @example T.int16()
     */
    static int16(): DataType<Int | null>;
    /**
     * INT: a 32-bit integer.
     * @example T.int32()
     */
    static int32(): DataType<Int | null>;
    /**
     * BIGINT: a 64-bit integer. A value arrives as a number, or as a bigint if it is past 2^53.
     * @example T.int64()
     */
    static int64(): DataType<Int | null>;
    /**
     * FLOAT: a 32-bit floating-point number.
     * @example T.float32()
     */
    static float32(): DataType<Float | null>;
    /**
     * DOUBLE: a floating-point number, as JavaScript has.
     * @example T.float64()
     */
    static float64(): DataType<Float | null>;
    /**
     * DECIMAL: an exact number of up to 38 digits, `scale` of them after the point.
     * @example T.decimal(10, 2)
     */
    static decimal(precision: number, scale: number): DataType<Decimal | null>;
    /**
     * STRING: text of any length.
     * @example T.string()
     */
    static string(): DataType<string | null>;
    /**
     * CHAR: text of a fixed length.
     * @example T.fixed_size_string(2)
     */
    static fixed_size_string(length: number): DataType<string | null>;
    /**
     * BYTES: bytes of any length, which arrive as a Uint8Array.
     * @example T.binary()
     */
    static binary(): DataType<Uint8Array | null>;
    /**
     * BINARY: bytes of a fixed length.
     * @example T.fixed_size_binary(16)
     */
    static fixed_size_binary(length: number): DataType<Uint8Array | null>;
    /**
     * DATE: a day, which arrives as text such as "2024-01-31".
     * @example T.date()
     */
    static date(): DataType<SqlDate | null>;
    /**
     * TIME: a time of day, which arrives as text such as "12:34:56". It has no digits below a second unless told.
     * @example T.time(3)
     */
    static time(precision?: number | { precision?: number }): DataType<SqlTime | null>;
    /**
     * TIMESTAMP: a wall-clock time, which arrives in the UTC fields of a Date. It has 6 digits below a second unless told.
     * @example T.timestamp(3)
     */
    static timestamp(precision?: number | { precision?: number }): DataType<Date | null>;
    /**
     * TIMESTAMP_LTZ: an instant, which arrives as a Date. It has 6 digits below a second unless told.
     * @example T.timestamp_ltz(3)
     */
    static timestamp_ltz(precision?: number | { precision?: number }): DataType<Date | null>;
    /**
     * ARRAY: a list of values of one type.
     * @example T.list(T.string())
     */
    static list<Item>(dtype: DataType<Item>): DataType<Item[] | null>;
    /**
     * MAP: keys with a value each, which arrive as a Map.
     * @example T.map(T.string(), T.int64())
     */
    static map<Key, Item>(key_type: DataType<Key>, value_type: DataType<Item>): DataType<Map<Key, Item> | null>;
    /**
     * ROW: named fields, which arrive as a plain object. It takes an object, or [name, type] pairs.
     * @example T.struct({ city: T.string(), zip: T.string() })
     */
    static struct<const D extends Declaration>(fields: D): DataType<Declared<D> | null>;
    /**
     * The type of a NULL that has no other.
     * @example T.null()
     */
    static null(): DataType<null>;

    /**
     * The same type, refusing NULL.
     * @example T.int64().not_null()
     */
    not_null(): DataType<Exclude<T, null>>;
    /**
     * The same type, allowing NULL.
     * @example T.int64().not_null().nullable()
     */
    nullable(): DataType<T | null>;
    /**
     * Whether two types are the same.
     * @example T.int64().equals(T.int32())
     */
    equals(other: DataType): boolean;
  }

  /** The names and types of a frame's columns. A reader takes it as its schema. */
  interface TableSchema<S = any> extends Tag<{ schema: S }> {
    /**
     * How many columns there are.
     * @example df.schema.get_field_count()
     */
    get_field_count(): number;
    /**
     * The columns' names, in order.
     * @example df.schema.get_field_names()
     */
    get_field_names(): string[];
    /**
     * The columns' types, in order.
     * @example df.schema.get_field_data_types()
     */
    get_field_data_types(): DataType[];
    /**
     * The type of a column, by its name or its position from 0.
     * @example df.schema.get_field_data_type("price")
     */
    get_field_data_type<K extends string = never>(field: Name<S, K> | number): DataType;
  }

  /**
   * The value of a DECIMAL: exact as text and in JSON, and a plain number through `Number()`.
   * @example new pf.Decimal("19.99")
   */
  class Decimal {
    constructor(value: string | number | bigint | Decimal);
    private readonly digits: string;
    /**
     * Writes the number with that many digits after the point, rounding exactly.
     * @example new pf.Decimal("2.675").toFixed(2)
     */
    toFixed(digits?: number): string;
    /**
     * Writes every digit.
     * @example new pf.Decimal("19.90").toString()
     */
    toString(): string;
    /**
     * The nearest JavaScript number.
     * @example new pf.Decimal("19.99").valueOf() * 2
     */
    valueOf(): number;
  }

  // # Errors

  /**
   * Thrown for a bad value or an unknown column. An argument of the wrong kind throws a TypeError.
   * @example try { df.limit(-1) } catch (e) { if (!(e instanceof pf.ValueError)) throw e }
   */
  class ValueError extends Error {}

  /**
   * Thrown when Flink refuses a statement, or a job fails. It has the `sql` and the whole Java `trace`.
   * @example try { df.count() } catch (e) { if (e instanceof pf.FlinkError) console.error(e.trace) }
   */
  class FlinkError extends Error { readonly sql: string; readonly trace: string }

  /**
   * Thrown when a query fails on the embedded engine. It has the `sql` and the engine's own message as `trace`.
   * @example try { df.count() } catch (e) { if (e instanceof pf.EngineError) console.error(e.sql) }
   */
  class EngineError extends Error { readonly sql: string; readonly trace: string }
}
