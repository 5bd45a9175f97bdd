// Gives the engines one way to call each kind of script function.

/**
 * @typedef {object} Settings
 * @property {"value" | "values" | "rows" | "row" | "columns" | "fold" | "group"} shape what the script's function gives
 * @property {string[]} fields of a row
 * @property {boolean} bare a row's one field is the whole item, as the return_dtype is not a struct
 * @property {boolean} padded
 * @property {boolean} numbered
 * @property {number} maxRows
 * @property {number} arity of a function of whole columns
 */

/**
 * @param {any} func
 * @param {Settings} settings
 */
(func, { shape, fields, bare, padded, numbered, maxRows, arity }) => {
  /** @type {(value: any, next: (value: any) => unknown) => unknown} */
  const after = (value, next) => (value instanceof Promise ? value.then(next) : next(value));

  /**
   * Takes the declared fields of an object, and no others.
   * @param {any} object
   */
  function pick(object) {
    if (typeof object !== "object" || object === null || Array.isArray(object)) {
      const found = Array.isArray(object) ? "an array" : object === null ? "null" : typeof object;
      throw new TypeError(`expected an object with ${fields.join(", ")}, not ${found}`);
    }
    const values = [];
    for (let i = 0; i < fields.length; i++) {
      if (!(fields[i] in object)) throw new TypeError(`the result has no field "${fields[i]}"; for NULL, set it to null`);
      values[i] = object[fields[i]];
    }
    return values;
  }

  /** @param {any} item */
  function rowOf(item) {
    if (bare) return [item];
    if (Array.isArray(item)) return numbered ? [...item] : item;
    return fields.length === 1 && !(fields[0] in Object(item)) && item?.constructor !== Object ? [item] : pick(item);
  }

  /** @param {unknown[][]} rows */
  function finished(rows) {
    if (padded && rows.length === 0) rows.push(fields.map(() => null));
    if (numbered) rows.forEach((row, i) => row.push(i));
    return rows;
  }

  /** @param {any} result */
  function rowsOf(result) {
    if (result === null || result === undefined) return finished([]);
    const many = Array.isArray(result) || result instanceof Set || typeof result.next === "function";
    const rows = [];
    for (const item of many ? result : [result]) {
      if (rows.push(rowOf(item)) > maxRows) throw new RangeError(`one call may give at most ${maxRows} rows`);
    }
    return finished(rows);
  }

  /**
   * @param {any} column
   * @param {number} length
   */
  function checkedColumn(column, length) {
    if (!Array.isArray(column) && !ArrayBuffer.isView(column)) throw new TypeError("expected an array with a value for each row");
    const values = Array.from(/** @type {unknown[]} */ (column));
    if (values.length !== length) throw new RangeError(`expected a value for each of ${length} rows, not ${values.length}`);
    return values;
  }

  /** @param {Record<string, unknown>[]} rows */
  const columnsOf = rows => Object.fromEntries(Object.keys(rows[0]).map(name => [name, rows.map(row => row[name])]));

  /**
   * An engine without batches sends batches of one.
   * @param {(length: number, ...columns: any[][]) => unknown} batch
   */
  const batched = batch => ({
    batch,
    call: (/** @type {unknown[]} */ ...args) => after(batch(1, ...args.map(arg => [arg])), results => results[0]),
  });

  function folding() {
    const methods = typeof func === "function" ? new func() : func;
    /**
     * A method may change an object in place, whatever it then returns, or else return the new accumulator.
     * @param {string} name
     */
    const step = name => (/** @type {unknown} */ accumulator, /** @type {unknown[]} */ ...args) => {
      if (!methods[name]) throw new TypeError(`here the aggregate needs a ${name} method`);
      const next = methods[name](accumulator, ...args);
      if (typeof accumulator === "object" && accumulator !== null && isContainer(accumulator)) return isContainer(next) ? next : accumulator;
      if (next === undefined) throw new TypeError(`${name} must return the new accumulator, as it cannot change this one in place`);
      return next;
    };
    /** @param {unknown} value */
    const isContainer = value => Array.isArray(value) || value instanceof Map || Object.prototype.toString.call(value) === "[object Object]" && !(value instanceof pf.Decimal);
    return {
      create: () => methods.create_accumulator(),
      accumulate: step("accumulate"),
      retract: step("retract"),
      merge: step("merge"),
      finish: (/** @type {unknown} */ accumulator) => methods.get_value(accumulator),
    };
  }

  switch (shape) {
    case "value":
      return { call: func };
    case "values":
      return batched((length, ...columns) => after(func(...columns), results => checkedColumn(results, length)));
    case "rows":
      return { call: (/** @type {unknown[]} */ ...args) => after(func(...args), rowsOf) };
    case "row": {
      const only = (/** @type {unknown} */ result) => finished([pick(result)]);
      return { call: (/** @type {unknown} */ row) => after(func(row), only) };
    }
    case "columns":
      return batched((length, rows) =>
        after(func(columnsOf(rows)), result => {
          const columns = pick(result).map(column => checkedColumn(column, length));
          return rows.map((_, i) => finished([columns.map(column => column[i])]));
        }),
      );
    case "group":
      return {
        call: (/** @type {Record<string, unknown>[] | null} */ rows) =>
          func(...(rows?.length ? Object.values(columnsOf(rows)) : Array.from({ length: Math.max(1, arity) }, () => []))),
      };
    case "fold":
      return folding();
  }
};
