// Makes a Date's local time UTC, as it is on Flink. goja knows only the machine's zone.
() => {
  /** @type {any} */
  const prototype = Date.prototype;
  for (const part of ["FullYear", "Month", "Date", "Day", "Hours", "Minutes", "Seconds", "Milliseconds"]) {
    prototype[`get${part}`] = prototype[`getUTC${part}`];
    if (part !== "Day") prototype[`set${part}`] = prototype[`setUTC${part}`];
  }
  prototype.getTimezoneOffset = () => 0;
  prototype.toDateString = function () {
    return this.toUTCString().replace(/(\w+), (\d+) (\w+) (\S+).*/, "$1 $3 $2 $4");
  };
  prototype.toTimeString = function () {
    return this.toUTCString().replace(/.* (\S+) GMT/, "$1 GMT+0000 (UTC)");
  };
  prototype.toString = function () {
    return Number.isNaN(this.getTime()) ? "Invalid Date" : `${this.toDateString()} ${this.toTimeString()}`;
  };

  const parse = Date.parse;
  Date.parse = text => {
    if (/:\d\d(\.\d+)?\s*[+-]\d|\dZ$|\b(Z|UTC?|GMT|[ECMP][SD]T)\b|^[+-]?\d{4,}(-\d\d){0,2}$/i.test(text)) return parse(text);
    return parse(/\dT\d/.test(text) ? `${text}Z` : `${text} GMT`);
  };
  globalThis.Date = prototype.constructor = new Proxy(Date, {
    construct(target, args, newTarget) {
      if (args.length > 1) args = [Reflect.apply(target.UTC, null, args)];
      return Reflect.construct(target, typeof args[0] === "string" ? [target.parse(args[0])] : args, newTarget);
    },
  });
};
