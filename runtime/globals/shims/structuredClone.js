() => {
  /**
   * Returns a copy that lacks only the values nested in it.
   * @param {any} value
   */
  function shell(value) {
    if (Array.isArray(value)) return new Array(value.length);
    if (value instanceof Map) return new Map();
    if (value instanceof Set) return new Set();
    if (value instanceof Date) return new Date(value.getTime());
    if (value instanceof RegExp) return new RegExp(value);
    if (value instanceof Error) return Object.setPrototypeOf(new Error(value.message), Object.getPrototypeOf(value));
    if (value instanceof ArrayBuffer) return value.slice(0);
    if (value instanceof DataView) return new DataView(value.buffer.slice(0), value.byteOffset, value.byteLength);
    if (ArrayBuffer.isView(value)) return /** @type {Uint8Array} */ (value).slice();
    const prototype = Object.getPrototypeOf(value);
    if (prototype === null || prototype === Object.prototype) return {};
    // An instance such as a Decimal keeps its state out of sight, and would come out empty.
    if (Object.keys(value).length === 0) throw new TypeError(`structuredClone cannot copy a ${value.constructor?.name}`);
    return {};
  }

  /**
   * @param {any} value
   * @param {Map<object, object>} copies
   * @returns {any}
   */
  function clone(value, copies) {
    if (typeof value === "function" || typeof value === "symbol") throw new TypeError(`structuredClone cannot copy a ${typeof value}`);
    if (typeof value !== "object" || value === null) return value;
    if (copies.has(value)) return copies.get(value);
    const copy = shell(value);
    copies.set(value, copy);
    if (value instanceof Map) value.forEach((item, key) => copy.set(clone(key, copies), clone(item, copies)));
    if (value instanceof Set) value.forEach(item => copy.add(clone(item, copies)));
    for (const key of ArrayBuffer.isView(value) ? [] : Object.keys(value)) {
      Object.defineProperty(copy, key, { value: clone(value[key], copies), writable: true, enumerable: true, configurable: true });
    }
    return copy;
  }

  /** @param {unknown} value */
  return function structuredClone(value) {
    return clone(value, new Map());
  };
};
