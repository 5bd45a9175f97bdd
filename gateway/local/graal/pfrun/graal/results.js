// Checks a script function's result against its type, by the rules of dataframe.Fit, and puts it in the form that Wire reads.
"use strict";

/** @import { Convert, Results, SqlType, Values } from "./types.d.ts" */

/**
 * @param {Values} values
 * @returns {Results}
 */
({ Decimal, date, nanosOf, parseExact, fixed, brief }) => {
  const DAY = 86400000;
  /** @type {Record<string, number>} */
  const BITS = { TINYINT: 8, SMALLINT: 16, INTEGER: 32, BIGINT: 64 };

  class Misfit extends Error {}

  /** @type {(value: unknown, type: SqlType) => never} */
  const wrongKind = (value, type) => {
    throw new Misfit(`${brief(value)} is not a value of type ${type.text}`);
  };
  /** @type {(value: unknown, type: SqlType) => never} */
  const misfit = (value, type) => {
    throw new Misfit(`${brief(value)} does not fit ${type.text}`);
  };

  /** @param {unknown} value */
  const isNumeric = value => typeof value === "number" || typeof value === "bigint" || value instanceof Decimal;
  /** @param {unknown} value */
  const isRecord = value => Object.prototype.toString.call(value) === "[object Object]" && !(value instanceof Decimal);

  /**
   * Writes a number with that many places, or gives null if that would change it.
   * @param {unknown} value
   * @param {number} places
   */
  function exactly(value, places) {
    if (typeof value === "number" && Math.abs(value) > Number.MAX_SAFE_INTEGER && Math.abs(value) <= 2 ** 64) {
      throw new Misfit(`${brief(value)} is past 2^53, where a JavaScript number loses digits; write it as a bigint (123n)`);
    }
    const exact = parseExact(String(value));
    return exact && exact.digits % 10n ** BigInt(Math.max(0, exact.scale - places)) === 0n ? fixed(exact, places) : null;
  }

  /** @typedef {(type: SqlType) => Convert} Fitter */

  /** @type {Fitter} */
  function integer(type) {
    const bits = BITS[type.root];
    const greatest = Math.min(2 ** (bits - 1) - 1, Number.MAX_SAFE_INTEGER);
    return value => {
      if (Number.isInteger(value) && value <= greatest && value >= -greatest) return value;
      const digits = isNumeric(value) ? exactly(value, 0) : wrongKind(value, type);
      if (digits === null || BigInt.asIntN(bits, BigInt(digits)) !== BigInt(digits)) misfit(value, type);
      return bits === 64 ? digits : Number(digits);
    };
  }

  /** @type {Fitter} */
  function float(type) {
    return value => {
      const number = isNumeric(value) ? Number(value) : wrongKind(value, type);
      if (typeof value !== "number") {
        const [given, held] = [parseExact(String(value)), parseExact(String(number))];
        const places = Math.max(0, given?.scale ?? 0, held?.scale ?? 0);
        if (!given || !held || fixed(given, places) !== fixed(held, places)) misfit(value, type);
      }
      return type.root === "FLOAT" && Number.isFinite(number) && !Number.isFinite(Math.fround(number)) ? misfit(value, type) : number;
    };
  }

  /** @type {Fitter} */
  function decimal(type) {
    return value => {
      if (typeof value === "string" && !parseExact(value)) throw new Misfit(`${brief(value)} is not a decimal number`);
      if (typeof value !== "string" && !(isNumeric(value) && parseExact(String(value)))) wrongKind(value, type);
      const text = exactly(value, type.scale);
      return text === null || text.replace(/^-?0?|\./g, "").length > type.size ? misfit(value, type) : text;
    };
  }

  /** @type {Fitter} */
  function text(type) {
    return value => {
      if (typeof value !== "string") wrongKind(value, type);
      if (!value.isWellFormed()) throw new Misfit(`the string ${brief(value.toWellFormed())} has half of a surrogate pair, which is not Unicode text`);
      if (!type.size) return value;
      const spare = type.size - [...value].length;
      return spare < 0 ? misfit(value, type) : value + " ".repeat(spare);
    };
  }

  /** @type {Fitter} */
  function bytes(type) {
    return value => {
      if (!(value instanceof Uint8Array)) wrongKind(value, type);
      return type.size && type.size !== value.length ? misfit(value, type) : Array.from(value, byte => String.fromCharCode(byte)).join("");
    };
  }

  /** @type {Fitter} */
  function time(type) {
    return value => {
      if (typeof value !== "string") wrongKind(value, type);
      const [, hour, minute, second = "0", fraction = ""] = /^([01]?\d|2[0-3]):([0-5]\d)(?::([0-5]\d)(?:[.,](\d+))?)?$/.exec(value) ?? [];
      if (!hour) throw new Misfit(`${brief(value)} is not a time of day such as "12:34:56"`);
      if (Number(fraction)) throw new Misfit(`${brief(value)} has a fraction of a second, which Flink drops from a TIME`);
      return ((Number(hour) * 60 + Number(minute)) * 60 + Number(second)) * 1000;
    };
  }

  /**
   * Returns the time, and whether it is a wall clock's.
   * @param {string} text
   * @returns {[Date, boolean]}
   */
  function parseTime(text) {
    const shape = /^(\d{4}-\d\d-\d\d)(?:[T ]([01]?\d|2[0-3])(:\d\d)(?:(:\d\d)(?:[.,](\d+))?(?:(Z)|([+-]\d\d)(?::?(\d\d))?)?)?)?$/;
    const [, day, hour = "0", minute = ":00", second = ":00", fraction = "", utc, hours, minutes = "00"] = shape.exec(text) ?? [];
    const millis = Date.parse(`${day}T${hour.padStart(2, "0")}${minute}${second}${hours ? `${hours}:${minutes}` : "Z"}`);
    if (Number.isNaN(millis) || !new Date(day).toISOString().startsWith(day)) {
      throw new Misfit(`${brief(text)} is not a valid date or time, such as "2024-01-31" or "2024-01-31 12:34:56"`);
    }
    const nanos = fraction.padEnd(9, "0");
    return [date(millis + Number(nanos.slice(0, 3)), Number(nanos.slice(3, 9))), !utc && !hours];
  }

  /** @type {Fitter} */
  function instant(type) {
    return value => {
      const [at, wall] = typeof value === "string" ? parseTime(value) : value instanceof Date ? [value, false] : wrongKind(value, type);
      const [millis, nanos, year] = [at.getTime(), nanosOf(at), at.getUTCFullYear()];
      if (Number.isNaN(millis)) throw new Misfit("an Invalid Date has no SQL value");
      if (year < 1 || year > 9999) throw new Misfit(`${brief(at)} is outside the years 1 to 9999`);
      if (type.root === "DATE") return millis % DAY || nanos ? misfit(at, type) : millis / DAY;
      return (at.getUTCMilliseconds() * 1e6 + nanos) % 10 ** (9 - type.size) ? misfit(at, type) : [millis, nanos, wall];
    };
  }

  /**
   * Says where in a nested value a misfit lies.
   * @param {string} what
   * @param {unknown} which
   * @param {Convert} fit
   * @param {unknown} value
   */
  function within(what, which, fit, value) {
    try {
      return fit(value);
    } catch (error) {
      throw error instanceof Misfit ? new Misfit(`${what} ${brief(which)}: ${error.message}`) : error;
    }
  }

  /** @type {Fitter} */
  function array(type) {
    const fit = fitter(type.parts[0]);
    return value => (Array.isArray(value) ? Array.from(value, (item, i) => within("item", i, fit, item)) : wrongKind(value, type));
  }

  /** @type {Fitter} */
  function map(type) {
    const [fitKey, fitItem] = type.parts.map(fitter);
    return value => {
      const entries = value instanceof Map ? [...value] : isRecord(value) ? Object.entries(value) : wrongKind(value, type);
      const fitted = entries.map(([key, item]) => [within("key", key, fitKey, key), within("key", key, fitItem, item)]);
      const keys = new Set(fitted.map(([key]) => (typeof key === "object" ? JSON.stringify(key) : String(key))));
      if (keys.size < fitted.length) throw new Misfit("a map has the same key twice");
      return fitted;
    };
  }

  /** @type {Fitter} */
  function row(type) {
    const [names, fields] = [type.names, type.parts.map(fitter)];
    return value => {
      let items = value;
      if (isRecord(value)) {
        const unknown = Object.keys(value).find(name => !names.includes(name));
        if (unknown !== undefined) throw new Misfit(`unknown field ${brief(unknown)}; expected one of ${names.map(brief).join(", ")}`);
        items = names.map(name => (Object.hasOwn(value, name) ? value[name] : null));
      } else if (!Array.isArray(value) || value.length !== names.length) {
        wrongKind(value, type);
      }
      return fields.map((fit, i) => within("field", names[i], fit, items[i]));
    };
  }

  /** @type {Record<string, Fitter>} */
  const fitters = {
    BOOLEAN: type => value => (typeof value === "boolean" ? value : wrongKind(value, type)),
    TINYINT: integer, SMALLINT: integer, INTEGER: integer, BIGINT: integer, FLOAT: float, DOUBLE: float, DECIMAL: decimal,
    CHAR: text, VARCHAR: text, BINARY: bytes, VARBINARY: bytes, DATE: instant, TIME_WITHOUT_TIME_ZONE: time,
    TIMESTAMP_WITHOUT_TIME_ZONE: instant, TIMESTAMP_WITH_LOCAL_TIME_ZONE: instant, ARRAY: array, MAP: map, ROW: row,
  };

  /** @type {Fitter} */
  function fitter(type) {
    const fit = fitters[type.root](type);
    return value => (value !== null && value !== undefined ? fit(value) : type.nullable ? null : misfit(null, type));
  }

  return { Misfit, fitter };
};
