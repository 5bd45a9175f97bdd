package typegen

// irregularity is what the table cannot say about a function, and trying it out does not show.
type irregularity struct {
	// param replaces the type of each parameter after the first, and result that of the values.
	// In result, {0} and {1} stand for the types of the first two arguments.
	param, result string
	// whole replaces the declaration after the name.
	whole string
}

func irregularities() map[string]irregularity {
	sum := irregularity{param: "Addend<T>", result: `Derived<"sum", {0} | {1}>`}
	rounding := irregularity{param: `"second" | "minute" | "hour" | "day" | "week" | "month" | "quarter" | "year" | ` + "`${number}${string}`"}
	table := map[string]irregularity{
		"add": sum, "sub": sum, "floor": rounding, "ceil": rounding,
		"between":       {param: "Peer<T>"},
		"not_between":   {param: "Peer<T>"},
		"if_null":       {result: `Derived<"widest", Derived<"not_null", {0}> | {1}>`},
		"coalesce":      {result: `Derived<"widest", Derived<"not_null", {0} | {1}> | TypeOf<Last<{rest}>>>`},
		"sum0":          {result: `Derived<"not_null", {0}>`},
		"convert_tz":    {result: "{0} | null"},
		"array_append":  {result: `(Derived<"item", {0}> | null)[] | null`},
		"array_prepend": {result: `(Derived<"item", {0}> | null)[] | null`},
		"array_remove":  {result: "{0} | null"},
		"object_update": {result: "{0} | null"},
		"collect":       {result: "Map<{0}, Int> | null"},
		"map_entries":   {result: `{ key: Derived<"key", {0}>; value: Derived<"item", {0}> }[] | null`},
		"row": {whole: "<A extends Operand[]>(...values: A): " +
			"Expression<A extends [infer Fields extends Record<string, Operand>] ? Inferred<Fields> : any, any, ReadsOf<A[number]>>"},
		"get": {whole: `<K extends FieldName<T> | number>(this: On<T, Record<string, unknown>, "get() works on structs only">, name_or_index: K): ` +
			"Expression<Field<T, K> | null, any, Reads>"},
		"percentile": {whole: "<P extends number | readonly number[], A extends Operand<number> = never>" +
			`(this: On<T, Numeric, "percentile() works on numbers only">, percentage: P, frequency?: A): ` +
			"Expression<(P extends number ? Float : (Float | null)[]) | null, any, Reads | ReadsOf<A>>"},
	}
	for _, unit := range []string{"year", "quarter", "month", "week", "day", "hour", "minute", "second", "milli"} {
		table[unit] = irregularity{result: `Derived<"part", {0}> | null`}
	}
	return table
}
