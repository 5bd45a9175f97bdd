// Makes a snapshot's values again. A value is JSON's own, [] for undefined, {} for an array's hole, or [n] for the n-th node.

/** @typedef {[key: unknown, value: unknown, flags?: number, setter?: unknown]} Property */
/** @typedef {[kind: string, args: unknown[], prototype: unknown, entries: unknown[], properties: Property[]]} Node */

/**
 * @param {{ date(millis: number, nanos: number): Date }} realm
 * @param {{ setters: ((value: unknown) => void)[], functions: ((parent: unknown) => Function)[] }} code
 * @param {[root: unknown, variables: unknown[], nodes: Node[], readOnly: boolean]} graph
 */
(realm, { setters, functions }, [root, variables, nodes, readOnly]) => {
  /** @type {any} */
  const globals = globalThis;
  /** @type {any[]} */
  const made = [];

  /** @type {(escape: string, hex: string, plain: string) => string} */
  const unescaped = (_, hex, plain) => plain ?? String.fromCharCode(parseInt(hex, 16));

  /** @type {Record<string, (...args: any[]) => unknown>} */
  const makers = {
    Number, BigInt, Symbol, RegExp, Error, Object, Array,
    boxed: Object,
    escapedText: quoted => quoted.slice(1, -1).replace(/\\(?:u(....)|(.))/g, unescaped),
    Date: millis => new Date(millis),
    Map: () => new Map(),
    Set: () => new Set(),
    WeakMap: () => new WeakMap(),
    WeakSet: () => new WeakSet(),
    bytes: hex => Uint8Array.from(hex.match(/../g) ?? [], byte => parseInt(String(byte), 16)).buffer,
    view: (name, buffer, offset, bytes) => new globals[name](buffer, offset, bytes / (globals[name].BYTES_PER_ELEMENT ?? 1)),
    Decimal: text => new globals.pf.Decimal(text),
    preciseDate: realm.date,
    registeredSymbol: Symbol.for,
    global: name => globals[name],
    prototypeOf: Object.getPrototypeOf,
    member: (holder, key, slot) => Reflect.get(Object.getOwnPropertyDescriptor(holder, key) ?? { value: holder[key] }, slot),
    bound: (target, ...args) => target.bind(...args),
    same: value => value,
    function(index, parent, ...early) {
      for (const variable of early) setters[variable](valueOf(variables[variable]));
      return functions[index](parent === Function.prototype ? null : parent);
    },
    absent(message) {
      const fail = () => {
        throw new Error(message);
      };
      return new Proxy(function () {}, { apply: fail, construct: fail, get: fail, set: fail, has: fail, ownKeys: fail });
    },
  };

  /**
   * @param {unknown} encoded
   * @returns {any}
   */
  function valueOf(encoded) {
    if (!Array.isArray(encoded)) return encoded;
    const number = encoded[0];
    if (number !== undefined && !(number in made)) made[number] = makers[nodes[number][0]](...nodes[number][1].map(valueOf));
    return made[number];
  }

  /**
   * @param {object} object
   * @param {Property} property
   */
  function define(object, [key, value, flags = 7, setter]) {
    const shared = { enumerable: Boolean(flags & 2), configurable: Boolean(flags & 4) };
    const content = setter ? { get: valueOf(value), set: valueOf(setter) } : { value: valueOf(value), writable: Boolean(flags & 1) };
    Reflect.defineProperty(object, valueOf(key), Object.assign(shared, content));
  }

  /**
   * Freezing does not reach what a Map, a Set or a Date holds, so their methods that change it are hidden.
   * @param {object} object
   * @param {string} kind
   */
  function lock(object, kind) {
    // A frozen prototype would stop its heirs from setting properties of their own.
    if (!["Object", "Array", "Map", "Set", "Date"].includes(kind) || Object.hasOwn(object, "constructor")) return;
    const value = () => {
      throw new TypeError(`Cannot change a read only ${kind}`);
    };
    for (const name of kind === "Object" || kind === "Array" ? [] : Object.getOwnPropertyNames(globals[kind].prototype)) {
      if (/^(set|add|delete|clear)/.test(name)) Reflect.defineProperty(object, name, { value });
    }
    Object.freeze(object);
  }

  // Every object exists before any is filled, so they may refer to each other in any way.
  nodes.forEach((_, number) => valueOf([number]));
  nodes.forEach(([kind, , prototype, entries, properties], number) => {
    const object = made[number];
    for (let i = 0; i < entries.length; i++) {
      if (kind.endsWith("Set")) object.add(valueOf(entries[i]));
      else if (kind !== "Array") object.set(valueOf(entries[i]), valueOf(entries[++i]));
      else if (entries[i]?.constructor === Object) object.length = i + 1;
      else object[i] = valueOf(entries[i]);
    }
    for (const property of properties) define(object, property);
    if (prototype !== 0) Object.setPrototypeOf(object, valueOf(prototype));
  });
  if (readOnly) nodes.forEach(([kind], number) => lock(made[number], kind));
  variables.forEach((value, i) => setters[i](valueOf(value)));
  return valueOf(root);
};
