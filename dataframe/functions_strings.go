package dataframe

import "slices"

func stringFunctions() []*Function {
	return slices.Concat(caseFunctions(), sliceFunctions(), trimFunctions(), searchFunctions(), composeFunctions())
}

// ofText is a method that takes only its string.
func ofText(name, doc string, overload Overload) *Function {
	return &Function{Name: name, Form: Method, Params: onlyValue, Doc: doc, Example: `col("name").` + name + "()", Overloads: []Overload{overload}}
}

func sliceFunctions() []*Function {
	text := withInts(String.Type())
	length := Param{Name: "length", Samples: smallCounts}
	end := func(name, keyword, doc string) *Function {
		return &Function{
			Name: name, Form: Method, Params: []Param{subject, length}, Doc: doc, Example: `col("name").` + name + "(2)",
			Overloads: []Overload{apart(text, keyword+"({0}, {1})", keyword+"({0}, CASE WHEN {1} < 0 THEN 0 ELSE {1} END)", String, Integers)},
		}
	}
	return []*Function{
		ofText("char_length", "The number of characters (code points).", apart(returns(Int32.Type()), "CHAR_LENGTH({0})", "length({0})", String)),
		{
			Name: "substring", Aliases: []string{"substr"}, Form: Method, Params: []Param{subject, {Name: "begin_index"}, {Name: "length", Optional: true}},
			Doc: "The characters from a position, which counts from 1, or back from the end if negative.", Example: `col("name").substring(2, 3)`,
			Overloads: []Overload{{Accepts: []Kind{String, Integers}, Type: substringRule, Flink: template("SUBSTRING({*})"), DuckDB: substringOnDuckDB}},
		},
		{
			Name: "nearest_int", Params: onlyValue, Doc: "The INT that is nearest to a BIGINT.",
			Overloads: []Overload{both(returns(Int32.Type()),
				once("CASE WHEN {0} > 2147483647 THEN 2147483647 WHEN {0} < -2147483647 THEN -2147483647 ELSE CAST({0} AS INT) END"), Int64)},
		},
		end("left", "LEFT", "The first characters."),
		end("right", "RIGHT", "The last characters."),
		ofText("reverse", "The code points in reverse order.", apart(text, "REVERSE({0})",
			"CASE WHEN strlen({0}) = length({0}) AND NOT contains({0}, chr(13)) THEN reverse({0}) ELSE array_to_string(list_reverse(string_split({0}, '')), '') END", String)),
		{
			Name: "split", Form: Method, Params: []Param{subject, {Name: "delimiter"}},
			Doc: "The parts between delimiters. An empty string has none, and an empty delimiter gives the characters.", Example: `col("name").split(" ")`,
			Overloads: []Overload{perDialect(returns(ArrayOf(String.Type())), spellSplit, String)},
		},
		{
			Name: "split_index", Form: Method, Params: []Param{subject, {Name: "separator"}, {Name: "index", Samples: smallCounts}},
			Doc: "One part of split(), counting from 0; NULL if there is none.", Example: `col("name").split_index(" ", 0)`,
			Overloads: []Overload{defined(func(b *termBuilder, args []*Term) *Term {
				position := b.call("add", args[2], intTerm(1))
				if index, ok := args[2].Value.(int64); ok {
					if position = Constant(index+1, Int64.Type()); index+1 < 1 {
						return b.fail(ValueErrorf("the index counts from 0, and cannot be %d", index))
					}
				}
				return b.call("at", b.call("split", args[:2]...), position)
			}, String, String, Integers)},
		},
	}
}

// substringRule takes any BIGINT, as no string reaches past the greatest INT.
func substringRule(args []*Term) (Type, error) {
	var b termBuilder
	for i, arg := range args {
		if arg.Type.Is(Int64) && arg.Kind != ConstantTerm {
			args[i] = b.call("nearest_int", arg)
		}
	}
	if b.err != nil {
		return Type{}, b.err
	}
	return withInts(String.Type())(args)
}

func substringOnDuckDB(c *Call) (SQL, error) {
	args := c.Term.Args
	if args[1].atLeast(1) && (len(args) == 2 || args[2].atLeast(0)) {
		return c.Format("substring({*})"), nil
	}
	const start = "CASE WHEN {1} = 0 THEN 1 ELSE {1} END"
	if len(args) == 2 {
		return c.Format("CASE WHEN {1} < -length({0}) THEN '' ELSE substring({0}, " + start + ") END"), nil
	}
	return c.Format("CASE WHEN {2} < 0 THEN NULL WHEN {1} < -length({0}) THEN left('', {2}) ELSE substring({0}, " + start + ", {2}) END"), nil
}

func spellSplit(c *Call, duckDB bool) (SQL, error) {
	switch {
	case duckDB:
		return c.Format("CASE WHEN {1} IS NULL THEN NULL WHEN {0} = '' THEN [] ELSE string_split({0}, {1}) END"), nil
	case c.Term.Args[1].text() != "":
		return c.Format("SPLIT({0}, {1})"), nil
	}
	// Flink would split the two halves of an emoji.
	return c.Format("CASE WHEN {1} = '' THEN REGEXP_EXTRACT_ALL({0}, '(?s).', 0) ELSE SPLIT({0}, {1}) END"), nil
}

func trimFunctions() []*Function {
	trim := func(name string, aliases []string, flink, duckDB, doc string) *Function {
		return &Function{
			Name: name, Aliases: aliases, Form: Method, Params: []Param{subject, {Name: "characters", Optional: true, Default: " "}},
			Doc: doc, Example: `col("name").` + name + "()",
			Overloads: []Overload{apart(returns(String.Type()), flink+"({0}, {1})", duckDB+"({0}, {1})", String)},
		}
	}
	// Flink's own padding counts UTF-16 units.
	const filler, kept = "LEFT(REPEAT({2}, {1}), {1} - CHAR_LENGTH({0}))", "LEFT({0}, {1})"
	pad := func(name, flink, doc string) *Function {
		const where = "CASE WHEN {1} >= 0 AND {2} <> '' THEN "
		return &Function{
			Name: name, Form: Method, Params: []Param{subject, {Name: "length", Samples: smallCounts}, {Name: "pad", Optional: true, Default: " "}},
			Doc: doc, Example: `col("name").` + name + `(8, "*")`,
			Overloads: []Overload{{
				Accepts: []Kind{String, Integers, String}, Type: withInts(String.Type()),
				Flink: once(where + flink + " END"), DuckDB: template(where + name + "({*}) END"),
			}},
		}
	}
	return []*Function{
		trim("trim", []string{"btrim"}, "BTRIM", "trim", "Removes any of the characters, by default spaces, from both ends."),
		trim("ltrim", []string{"trim_leading"}, "LTRIM", "ltrim", "Removes any of the characters, by default spaces, from the start."),
		trim("rtrim", []string{"trim_trailing"}, "RTRIM", "rtrim", "Removes any of the characters, by default spaces, from the end."),
		pad("lpad", filler+" || "+kept, "Pads on the left, or cuts, to a length. NULL for a negative length or an empty pad."),
		pad("rpad", kept+" || "+filler, "Pads on the right, or cuts, to a length. NULL for a negative length or an empty pad."),
	}
}

func searchFunctions() []*Function {
	boolean, integer := returns(Bool.Type()), withInts(Int32.Type())
	const start = "CASE WHEN {2} < 1 THEN 1 ELSE {2} END"
	const found = "POSITION({0} IN SUBSTRING({1}, " + start + "))"
	return []*Function{
		{
			Name: "starts_with", Form: Method, Params: []Param{subject, {Name: "prefix"}},
			Doc: "Whether the string starts with the prefix.", Example: `col("name").starts_with("t")`,
			Overloads: []Overload{apart(boolean, "STARTSWITH({0}, {1})", "starts_with({0}, {1})", String)},
		},
		{
			Name: "ends_with", Form: Method, Params: []Param{subject, {Name: "suffix"}},
			Doc: "Whether the string ends with the suffix.", Example: `col("name").ends_with("a")`,
			Overloads: []Overload{apart(boolean, "ENDSWITH({0}, {1})", "ends_with({0}, {1})", String)},
		},
		{
			Name: "contains", Form: Method, Params: []Param{subject, {Name: "part"}},
			Doc: "Whether the string has the part, which is plain text.", Example: `col("name").contains("ea")`,
			Overloads: []Overload{apart(boolean, "POSITION({1} IN {0}) > 0", "contains({0}, {1})", String)},
		},
		{
			Name: "instr", Form: Method, Params: []Param{subject, {Name: "part"}},
			Doc: "Where the part first occurs in the string, from 1; 0 if it does not.", Example: `col("name").instr("e")`,
			Overloads: []Overload{alike(integer, "POSITION({1} IN {0})", String)},
		},
		{
			Name: "position", Aliases: []string{"locate"}, Form: Method,
			Params: []Param{subject, {Name: "haystack"}, {Name: "start", Optional: true, Samples: smallCounts}},
			Doc:    "Where this string first occurs in the haystack, at or after start, from 1; 0 if it does not.", Example: `pf.lit("e").position(col("name"))`,
			Overloads: []Overload{both(integer, func(c *Call) (SQL, error) {
				if len(c.Args) == 2 {
					return c.Format("POSITION({0} IN {1})"), nil
				}
				return c.Format("CASE WHEN " + found + " = 0 THEN 0 ELSE " + found + " + " + start + " - 1 END"), nil
			}, String, String, Integers)},
		},
	}
}

func composeFunctions() []*Function {
	text := withInts(String.Type())
	return []*Function{
		{
			Name: "concat", Form: Method | Free, Params: []Param{subject, {Name: "others", Variadic: true, Optional: true}},
			Doc: "Joins strings. NULL if any is NULL.", Example: `col("name").concat(" in ", col("address").get("city"))`,
			Overloads: []Overload{both(text, infix("||", SumLevel), String)},
		},
		{
			Name: "concat_ws", Form: Free, Params: []Param{{Name: "separator"}, {Name: "values", Variadic: true}},
			Doc: "Joins strings with a separator, leaving out NULLs.", Example: `pf.concat_ws(", ", col("name"), col("address").get("city"))`,
			Overloads: []Overload{alike(text, "CONCAT_WS({*})", String)},
		},
		{
			Name: "repeat", Form: Method, Params: []Param{subject, {Name: "n", Samples: smallCounts}},
			Doc: "The string n times over.", Example: `col("name").repeat(2)`,
			Overloads: []Overload{alike(text, "REPEAT({0}, {1})", String, Integers)},
		},
		{
			Name: "replace", Form: Method, Params: []Param{subject, {Name: "search"}, {Name: "replacement"}},
			Doc: "Replaces every occurrence of plain text. An empty search changes nothing.", Example: `col("name").replace("e", "E")`,
			Overloads: []Overload{{Accepts: []Kind{String}, Type: text, DuckDB: template("replace({*})"), Flink: func(c *Call) (SQL, error) {
				if c.Term.Args[1].text() != "" {
					return c.Format("REPLACE({*})"), nil
				}
				return c.Format("REPLACE({0}, {1}, CASE WHEN {1} = '' THEN LEFT({2}, 0) ELSE {2} END)"), nil
			}}},
		},
		{
			Name: "translate", Form: Method, Params: []Param{subject, {Name: "from_str"}, {Name: "to_str"}},
			Doc: "Replaces each character of from_str with the one at its place in to_str, or removes it.", Example: `col("name").translate("ae", "43")`,
			Overloads: []Overload{apart(text, "TRANSLATE({*})", "translate({0}, COALESCE({1}, ''), COALESCE({2}, ''))", String)},
		},
		{
			Name: "overlay", Form: Method,
			Params: []Param{subject, {Name: "new_string"}, {Name: "starting", Samples: smallCounts}, {Name: "length", Optional: true, Samples: smallCounts}},
			Doc:    "Replaces characters from a position inside the string: by default as many as new_string has.", Example: `col("name").overlay("**", 2)`,
			Overloads: []Overload{defined(overlay, String, String, Integers)},
		},
		{
			Name: "elt", Form: Method, Params: []Param{{Name: "index"}, {Name: "values", Variadic: true}},
			Doc: "The value at this position among the arguments, from 1; NULL if there is none.", Example: `col("qty").elt("one", "two")`,
			Overloads: []Overload{defined(func(b *termBuilder, args []*Term) *Term {
				return b.call("at", b.call("array", args[1:]...), args[0])
			}, Integers, String|Bytes)},
		},
		{
			Name: "printf", Form: Method, Params: []Param{{Name: "format"}, {Name: "values", Variadic: true, Optional: true}},
			Doc: "Formats values by this string, in the syntax of Java's String.format.", Example: `pf.lit("%s: %.1f").printf(col("name"), col("amount"))`,
			Overloads: []Overload{{Accepts: []Kind{String, Bool | Numbers | String}, Type: returns(String.Type()), Flink: func(c *Call) (SQL, error) {
				return c.guarded("PRINTF({*}) IS NOT NULL", `'the format "' || {0} || '" does not suit its values'`, "PRINTF({*})"), nil
			}}},
		},
	}
}

// overlay is made of slices, as Flink's own counts UTF-16 units.
func overlay(b *termBuilder, args []*Term) *Term {
	b.repeatable(args...)
	value, start, length := args[0], b.cast(args[2], Int32.Type()), b.call("char_length", args[1])
	if len(args) > 3 {
		length = b.call("greatest", b.cast(args[3], Int32.Type()), intTerm(0))
	}
	changed := b.call("concat", b.call("left", value, b.call("sub", start, intTerm(1))), args[1], b.call("substring", value, b.call("add", start, length)))
	return b.call("case", b.call("not_between", start, intTerm(1), b.call("char_length", value)), value, changed)
}
