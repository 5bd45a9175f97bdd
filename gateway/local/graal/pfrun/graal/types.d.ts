export interface SqlType {
  /** Flink's name for the kind of type. */
  root: string;
  text: string;
  nullable: boolean;
  /** A fixed length, or a precision. */
  size: number;
  scale: number;
  /** A ROW's fields. */
  names: string[];
  parts: SqlType[];
}

export type Convert = (value: any) => any;

/** The number digits / 10 ** scale. */
export interface Exact {
  negative: boolean;
  digits: bigint;
  scale: number;
}

export interface Values {
  Decimal: new (value: unknown) => { toString(): string };
  date(millis: number, nanos: number): Date;
  nanosOf(date: Date): number;
  parseExact(text: string): Exact | null;
  fixed(exact: Exact, places: number): string;
  brief(value: unknown): string;
  /** It is null where a value needs no conversion. */
  reviver(type: SqlType): Convert | null;
}

export interface Results {
  Misfit: new (message: string) => Error;
  fitter(type: SqlType): Convert;
}

/** What a program needs from the runtime that it starts in. */
export interface Realm {
  date: Values["date"];
  encode(text: string): ArrayBuffer;
  decode(bytes: Uint8Array): [text: string, valid: boolean];
}
