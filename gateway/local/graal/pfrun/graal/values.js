// Flink's values as a script function sees them, which is as collect() gives them.
"use strict";

/** @import { Convert, Exact, SqlType, Values } from "./types.d.ts" */

/** @returns {Values} */
() => {
  const DAY = 86400000;
  const DIGITS = Symbol("digits");
  const NANOS = Symbol("nanos");

  /** @param {string} text */
  function parseExact(text) {
    const [, sign, whole, fraction = "", exponent = "0"] = /^([+-]?)(\d*)(?:\.(\d*))?(?:e([+-]?\d+))?$/i.exec(text) ?? [];
    const scale = fraction.length - Number(exponent);
    if (!whole && !fraction || Math.abs(scale) > 1000) return null;
    return { negative: sign === "-", digits: BigInt(whole + fraction), scale };
  }

  /**
   * Rounds a half away from zero.
   * @param {Exact} exact
   * @param {number} places
   */
  function fixed({ negative, digits, scale }, places) {
    const unit = 10n ** BigInt(Math.abs(scale - places));
    const scaled = scale <= places ? digits * unit : (digits + unit / 2n) / unit;
    const text = String(scaled).padStart(places + 1, "0");
    return (negative && scaled ? "-" : "") + (places ? `${text.slice(0, -places)}.${text.slice(-places)}` : text);
  }

  /** @param {string} text */
  const decimal = text => Object.create(Decimal.prototype, { [DIGITS]: { value: text } });

  class Decimal {
    /** @param {unknown} value */
    constructor(value) {
      const exact = parseExact(String(value));
      if (!exact) throw Object.assign(new Error(`${brief(String(value))} is not a decimal number`), { name: "ValueError" });
      return decimal(fixed(exact, Math.max(0, exact.scale)));
    }
    /** @returns {string} */
    toString() {
      return Reflect.get(/** @type {object} */ (this), DIGITS);
    }
    toJSON() {
      return this.toString();
    }
    valueOf() {
      return Number(this.toString());
    }
    toFixed(places = 0) {
      if (places < 0 || places > 100) throw new TypeError("toFixed() takes 0 to 100 digits");
      return fixed(/** @type {Exact} */ (parseExact(this.toString())), Math.trunc(places));
    }
  }

  /** @param {Date} date */
  const nanosOf = date => Reflect.get(date, NANOS) ?? 0;

  const preciseDate = Object.create(Date.prototype, {
    toISOString: {
      /** @this {Date} */
      value() {
        return `${Date.prototype.toISOString.call(this).slice(0, -1)}${String(nanosOf(this)).padStart(6, "0").replace(/000$/, "")}Z`;
      },
    },
  });

  /** @type {Values["date"]} */
  function date(millis, nanos) {
    const at = new Date(millis);
    return nanos ? Object.defineProperty(Object.setPrototypeOf(at, preciseDate), NANOS, { value: nanos }) : at;
  }

  /**
   * @param {any} value
   * @returns {string}
   */
  function display(value, depth = 0) {
    /** @param {unknown} part */
    const inner = part => (depth > 8 ? "…" : display(part, depth + 1));
    if (typeof value === "string") return JSON.stringify(value);
    if (typeof value !== "object" || value === null || value instanceof Decimal) return String(value ?? null);
    if (value instanceof Date) return value.toJSON()?.replace("T", " ").replace(/\.?0*Z$/, "") ?? "Invalid Date";
    if (value instanceof Uint8Array) return "0x" + Array.from(value.slice(0, 80), byte => byte.toString(16).padStart(2, "0")).join("");
    if (Array.isArray(value)) return `[${value.slice(0, 80).map(inner).join(", ")}]`;
    if (value instanceof Map) return `{${Array.from(value, ([key, item]) => `${inner(key)}: ${inner(item)}`).join(", ")}}`;
    return `{${Object.entries(value).map(([name, item]) => `${name}: ${inner(item)}`).join(", ")}}`;
  }

  /** @param {unknown} value */
  function brief(value) {
    const characters = [...display(value)];
    return characters.slice(0, 80).join("") + (characters.length > 80 ? "…" : "");
  }

  /**
   * A FLOAT as it was written: 0.1, not 0.10000000149011612.
   * @param {number} value
   */
  function shortFloat(value) {
    for (let digits = 1; digits <= 9 && value; digits++) {
      const short = Number(value.toPrecision(digits));
      if (Math.fround(short) === value) return short;
    }
    return value;
  }

  /**
   * Orders a map's keys: integers by value, all else by the code points of its text, and null last.
   * @param {SqlType} type
   * @returns {(a: [any, any], b: [any, any]) => number}
   */
  function byKey(type) {
    /** @param {any} key */
    const text = key => (typeof key === "string" ? key : display(key)).replace(/[\ud800-\uffff]/g, unit => (unit < "\ue000" ? "\uffff" : "\ud800") + unit);
    /** @type {Convert} */
    const rank = /INT/.test(type.root) ? key => key : text;
    return ([a], [b]) => (a === null || b === null ? Number(a === null) - Number(b === null) : rank(a) < rank(b) ? -1 : 1);
  }

  /**
   * @param {SqlType} type
   * @returns {Convert | null}
   */
  function reviverOfValue(type) {
    const parts = type.parts.map(part => reviver(part) ?? /** @type {Convert} */ (value => value));
    switch (type.root) {
      case "FLOAT":
        return shortFloat;
      case "DECIMAL":
        return decimal;
      case "BINARY":
      case "VARBINARY":
        return text => Uint8Array.from(/** @type {string} */ (text), unit => unit.charCodeAt(0));
      case "DATE":
        return days => new Date(days * DAY).toISOString().split("T")[0];
      case "TIME_WITHOUT_TIME_ZONE":
        return millis => new Date(millis).toISOString().slice(11).replace(/\.?0*Z$/, "");
      case "TIMESTAMP_WITHOUT_TIME_ZONE":
      case "TIMESTAMP_WITH_LOCAL_TIME_ZONE":
        return time => date(time[0], time[1]);
      case "INTERVAL_DAY_TIME":
        return millis => `${millis} ms`;
      case "INTERVAL_YEAR_MONTH":
        return months => (months ? `${months} months` : "0 ms");
      case "ARRAY":
        return items => Array.from(items, item => parts[0](item));
      case "MAP":
      case "MULTISET": {
        const order = byKey(type.parts[0]);
        return map => new Map(Array.from(map[0], (key, i) => /** @type {[any, any]} */ ([parts[0](key), parts[1](map[1][i])])).sort(order));
      }
      case "ROW":
        return rowReviver(type.names, parts);
    }
    return null;
  }

  /**
   * @param {string[]} names
   * @param {Convert[]} fields
   * @returns {Convert}
   */
  function rowReviver(names, fields) {
    if (names.includes("__proto__")) return values => Object.fromEntries(names.map((name, i) => [name, fields[i](values[i])]));
    return values => {
      /** @type {Record<string, unknown>} */
      const row = {};
      for (let i = 0; i < names.length; i++) row[names[i]] = fields[i](values[i]);
      return row;
    };
  }

  /** @type {Values["reviver"]} */
  function reviver(type) {
    const revive = reviverOfValue(type);
    return revive && (value => (value === null ? null : revive(value)));
  }

  return { Decimal, date, nanosOf, parseExact, fixed, brief, reviver };
};
