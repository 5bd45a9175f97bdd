// Starts a program, and gives GraalRealm its methods with their values converted.
"use strict";

/** @import { Convert, Realm, Results, SqlType, Values } from "./types.d.ts" */

/**
 * @param {Values} values
 * @param {Results} results
 * @param {(realm: Realm) => Record<string, (...args: any[]) => any>} start
 * @param {any} described the types of the result, the accumulator and each argument
 */
({ Decimal, date, brief, reviver }, { Misfit, fitter }, start, described) => {
  /**
   * @param {any} description
   * @returns {SqlType}
   */
  function typeOf([root, text, nullable, size, scale, names, parts]) {
    return { root, text, nullable, size, scale, names: Array.from(names), parts: Array.from(parts, typeOf) };
  }

  /**
   * Reads UTF-8, with U+FFFD for what is not, and reports whether all was valid.
   * @param {Uint8Array} bytes
   * @returns {[string, boolean]}
   */
  function decode(bytes) {
    let valid = true;
    const characters = /[\xc2-\xdf][\x80-\xbf]|[\xe0-\xef][\x80-\xbf]{1,2}|[\xf0-\xf4][\x80-\xbf]{1,3}|[\x80-\xff]/g;
    const text = Array.from(bytes, byte => String.fromCharCode(byte)).join("").replace(characters, character => {
      try {
        return decodeURIComponent(escape(character));
      } catch {
        valid = false;
        return "\ufffd";
      }
    });
    return [text, valid];
  }

  /** @param {string} text */
  const encode = text => Uint8Array.from(unescape(encodeURIComponent(text.toWellFormed())), unit => unit.charCodeAt(0)).buffer;

  Object.assign(globalThis, { pf: { Decimal }, global: globalThis, self: globalThis });
  Object.defineProperty(BigInt.prototype, "toJSON", {
    configurable: true,
    value() {
      return Reflect.get(JSON, "rawJSON")(this.toString());
    },
  });
  const program = start({ date, encode, decode });

  /** @type {SqlType[]} */
  const [result, state, ...parameters] = Array.from(described, type => type && typeOf(type));
  /** @type {Record<string, SqlType[]>} */
  const inputs = {
    call: parameters, create: [], accumulate: [state, ...parameters], retract: [state, ...parameters], merge: [state, state], finish: [state],
  };

  /**
   * @param {SqlType} type
   * @param {string} option
   * @returns {Convert}
   */
  function checker(type, option) {
    const fit = fitter(type);
    /** @type {Convert} */
    const check = value => {
      if (value instanceof Promise) return whenSettled(value, check);
      try {
        return fit(value);
      } catch (error) {
        throw error instanceof Misfit ? new Misfit(`its result does not match ${option}: ${error.message}`) : error;
      }
    };
    // The commonest results pass in one call, as GraalJS only interprets on a stock JDK.
    switch (type.root) {
      case "VARCHAR":
        return value => (typeof value === "string" && value.isWellFormed() ? value : check(value));
      case "DOUBLE":
        return value => (typeof value === "number" ? value : check(value));
      case "INTEGER":
      case "BIGINT":
        return value => (typeof value === "number" && (value | 0) === value ? value : check(value));
    }
    return check;
  }

  /**
   * @param {Promise<unknown>} promise
   * @param {Convert} check
   * @returns {() => unknown}
   */
  function whenSettled(promise, check) {
    /** @type {() => unknown} */
    let outcome = () => {
      throw new Misfit("its promise never settles");
    };
    promise.then(
      value => (outcome = () => check(value)),
      error => (outcome = () => { throw error; }),
    );
    return () => outcome();
  }

  /**
   * @param {string} name
   * @param {Convert} check
   * @returns {(...args: any[]) => unknown}
   */
  function method(name, check) {
    const [run, revivers] = [program[name], inputs[name].map(reviver)];
    if (revivers.some(Boolean)) return (...args) => check(run(...args.map((arg, i) => (revivers[i] ? revivers[i](arg) : arg))));
    // Spreading arguments costs more than most functions do.
    switch (revivers.length) {
      case 1:
        return a => check(run(a));
      case 2:
        return (a, b) => check(run(a, b));
      case 3:
        return (a, b, c) => check(run(a, b, c));
    }
    return (...args) => check(run(...args));
  }

  const checkResult = checker(result, "return_dtype");
  const methods = state
    ? Object.fromEntries(["create", "accumulate", "retract", "merge"].map(name => [name, method(name, checker(state, "accumulator_type"))]))
    : { call: method("call", checkResult) };

  return {
    ...methods,
    finish: state && method("finish", checkResult),

    /**
     * @param {string} name
     * @param {any} args
     */
    input(name, args) {
      const shown = inputs[name].map((type, i) => brief((reviver(type) ?? (value => value))(args[i])));
      return (name === "accumulate" || name === "retract" ? shown.slice(1) : shown).join(", ");
    },

    /** @param {unknown} thrown */
    cause: thrown => (thrown instanceof Misfit ? thrown.message : String(thrown)),
  };
};
