// The pf namespace of the files beside this one is both a global and the module "pf".
declare module "pf" {
  export = pf;
}

// This module exists only in types.
declare module "pf:internal" {
  /** Carries facts for the compiler in a private field, which stays out of completions. */
  export class Tag<out Facts> {
    private readonly facts: Facts;
  }

  // @ts-ignore "out" says that a frame can stand in for one with fewer columns, which the compiler cannot prove.
  export type DataFrame<out S> = { readonly [K in keyof pf.Members<S>]: pf.Members<S>[K] };
}
