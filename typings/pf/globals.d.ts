// What a script has besides pf and the language itself. There is no fetch, URL or Buffer, and no module of Node's.

/** Writes to standard output, or for `warn`, `error`, `trace` and `assert` to standard error. */
declare var console: Console;
interface Console {
  log(...values: unknown[]): void;
  info(...values: unknown[]): void;
  debug(...values: unknown[]): void;
  warn(...values: unknown[]): void;
  error(...values: unknown[]): void;
  trace(...values: unknown[]): void;
  assert(condition: unknown, ...values: unknown[]): void;
  /** Prints one value, to a depth of nesting. null is no limit. */
  dir(value: unknown, options?: { depth?: number | null }): void;
  /** Prints an array or object of rows as a table. */
  table(rows: unknown, columns?: readonly string[]): void;
  group(...label: unknown[]): void;
  groupCollapsed(...label: unknown[]): void;
  groupEnd(): void;
  count(label?: string): void;
  countReset(label?: string): void;
  time(label?: string): void;
  timeLog(label?: string, ...values: unknown[]): void;
  timeEnd(label?: string): void;
}

declare var process: {
  /** "pfrun", the script's path, and then its arguments. */
  argv: string[];
  env: Record<string, string | undefined>;
  /** Such as "linux", "darwin" or "win32". */
  platform: string;
  /** The exit code for when the script ends. */
  exitCode: number | undefined;
  stdout: { write(data: string | Uint8Array): boolean };
  stderr: { write(data: string | Uint8Array): boolean };
  /** The directory that relative paths start from. */
  cwd(): string;
  /** Stops the script at once. */
  exit(code?: number): never;
  nextTick<Args extends unknown[]>(callback: (...args: Args) => void, ...args: Args): void;
};

interface ImportMeta {
  /** The directory of this file. */
  dirname: string;
  /** The path of this file. */
  filename: string;
  /** This file as a file: URL. */
  url: string;
}
/** The same as `import.meta.dirname`. */
declare var __dirname: string;
/** The same as `import.meta.filename`. */
declare var __filename: string;

/** A timer. The script waits for it, unless `unref()` is called. */
interface Timeout {
  ref(): Timeout;
  unref(): Timeout;
}
declare function setTimeout<Args extends unknown[]>(callback: (...args: Args) => void, milliseconds?: number, ...args: Args): Timeout;
// For new Promise(resolve => setTimeout(resolve, 100)).
declare function setTimeout(callback: (value: undefined) => void, milliseconds?: number): Timeout;
declare function setInterval<Args extends unknown[]>(callback: (...args: Args) => void, milliseconds?: number, ...args: Args): Timeout;
declare function setImmediate<Args extends unknown[]>(callback: (...args: Args) => void, ...args: Args): Timeout;
declare function setImmediate(callback: (value: undefined) => void): Timeout;
declare function clearTimeout(timer: Timeout | number | undefined): void;
declare function clearInterval(timer: Timeout | number | undefined): void;
declare function clearImmediate(timer: Timeout | number | undefined): void;
declare function queueMicrotask(callback: () => void): void;

/** Copies a value and everything in it. */
declare function structuredClone<T>(value: T): T;
/** Decodes Base64 to a string of bytes. */
declare function atob(encoded: string): string;
/** Encodes a string of bytes as Base64. */
declare function btoa(text: string): string;

/** Turns text into UTF-8. */
declare class TextEncoder {
  readonly encoding: "utf-8";
  encode(text?: string): Uint8Array<ArrayBuffer>;
}

/** Turns UTF-8, and no other encoding, into text. */
declare class TextDecoder {
  constructor(label?: string, options?: { fatal?: boolean; ignoreBOM?: boolean });
  readonly encoding: "utf-8";
  readonly fatal: boolean;
  readonly ignoreBOM: boolean;
  decode(input?: ArrayBuffer | ArrayBufferView): string;
}

declare var crypto: {
  getRandomValues<T extends ArrayBufferView>(array: T): T;
  randomUUID(): string;
};

declare var performance: {
  /** The milliseconds since the script started. */
  now(): number;
  /** When the script started, in milliseconds since 1970. */
  readonly timeOrigin: number;
};

declare var global: typeof globalThis;
declare var self: typeof globalThis;
