package dataframe

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
)

func jsonFunctions() []*Function { return slices.Concat(jsonReadFunctions(), jsonWriteFunctions()) }

// keyword is the SQL of an argument that has Choices.
func (c *Call) keyword(i int) string {
	return strings.ToUpper(strings.ReplaceAll(c.Term.Args[i].text(), "_", " "))
}

func option(name string, choices ...string) Param {
	return Param{Name: name, Optional: true, Choices: choices, Default: choices[0]}
}

func jsonReadFunctions() []*Function {
	path := Param{Name: "path", Constant: true, Samples: []Value{"$.a", "$[0]"}}
	onFlink := func(rule TypeRule, spell func(c *Call) string, accepts ...Kind) []Overload {
		return []Overload{{Accepts: accepts, Type: rule, Flink: func(c *Call) (SQL, error) { return c.Format(spell(c)), nil }}}
	}
	fallbacks := []Param{
		option("on_empty", "null", "error", "default"), {Name: "default_on_empty", Optional: true},
		option("on_error", "null", "error", "default"), {Name: "default_on_error", Optional: true},
	}
	return []*Function{
		{
			Name: "is_json", Form: Method, Params: []Param{subject, option("json_type", "value", "scalar", "array", "object")},
			Doc: "Whether the text starts with valid JSON of that sort.", Example: `col("name").is_json()`,
			Overloads: onFlink(returns(Bool.Type()), func(c *Call) string { return "{0} IS JSON " + c.keyword(1) }, String),
		},
		{
			Name: "json_exists", Form: Method, Params: []Param{subject, path, option("on_error", "false", "true", "unknown", "error")},
			Doc: "Whether JSON text has a value other than null at a path.", Example: `pf.json_string(col("address")).json_exists("$.city")`,
			Overloads: onFlink(atPath(Bool.Type()), func(c *Call) string { return "JSON_EXISTS({0}, {1} " + c.keyword(2) + " ON ERROR)" }, String),
		},
		{
			Name: "json_value", Form: Method, Params: slices.Concat([]Param{subject, path, {Name: "returning_type", Optional: true, IsType: true}}, fallbacks),
			Doc:       "The scalar at a path of JSON text, as STRING or cast to a type. By default NULL where there is none.",
			Example:   `pf.json_string(col("address")).json_value("$.city")`,
			Overloads: []Overload{defined(jsonValue, String, String, Ordered|Null, String, Ordered|Null, String, Ordered|Null)},
		},
		{
			Name: "json_text", Params: []Param{subject, path, fallbacks[0], fallbacks[1], fallbacks[2], fallbacks[3]}, Doc: "The text of the scalar at a path.",
			Overloads: onFlink(atPath(String.Type()), spellJSONText, String),
		},
		{
			Name: "json_query", Form: Method,
			Params: []Param{
				subject, path, option("wrapping_behavior", "without_array", "conditional_array", "unconditional_array"),
				option("on_empty", "null", "empty_array", "empty_object", "error"), option("on_error", "null", "empty_array", "empty_object", "error"),
			},
			Doc: "The object or array at a path of JSON text, as JSON text.", Example: `pf.json_string(col("tags")).json_query("$")`,
			Overloads: onFlink(atPath(String.Type()), func(c *Call) string {
				with := ifElse(c.keyword(2) == "WITHOUT ARRAY", "", "WITH ")
				return fmt.Sprintf("JSON_QUERY({0}, {1} %s%s WRAPPER %s ON EMPTY %s ON ERROR)", with, c.keyword(2), c.keyword(3), c.keyword(4))
			}, String),
		},
		ofText("json_unquote", "The string that a quoted JSON string holds. Other text stays as it is.", flinkOnly(returns(String.Type()), "JSON_UNQUOTE({0})", String)),
	}
}

// atPath checks a path's shape, as Flink gives NULL for one that it cannot read.
func atPath(t Type) TypeRule {
	return func(args []*Term) (Type, error) {
		const shape = `^((?i:lax|strict) +)?\$(\.\.?[^.\[\] ]+|\.{0,2}\[('[^']*'|"[^"]*"|[\d:, *-]+|\?\(.*\))(, *'[^']*')*\])*$`
		if !regexp.MustCompile(shape).MatchString(args[1].text()) {
			return t, ValueErrorf(`%s is not a JSON path such as "$.items[0].name" or "$['unit price']"`, Brief(args[1].Value))
		}
		return t, nil
	}
}

// jsonValue casts the scalar's text, as Flink's RETURNING DOUBLE fails on a whole number.
func jsonValue(b *termBuilder, args []*Term) *Term {
	absent := Constant(nil, String.Type())
	inner := []*Term{args[0], args[1], textTerm("null"), absent, textTerm("null"), absent}
	for i := 3; i < len(args); i++ {
		inner[i-1] = b.cast(args[i], String.Type())
	}
	text := b.call("json_text", inner...)
	if len(args) < 3 || args[2].Type.Is(Null) {
		return text
	}
	return b.cast(text, args[2].Type)
}

func spellJSONText(c *Call) string {
	text := "JSON_VALUE({0}, {1}"
	for i, event := range []string{"EMPTY", "ERROR"} {
		switch at := 2 + 2*i; {
		case at >= len(c.Args) || c.keyword(at) == "NULL":
		case c.keyword(at) == "ERROR":
			text += " ERROR ON " + event
		case at+1 < len(c.Args):
			text += fmt.Sprintf(" DEFAULT {%d} ON %s", at+1, event)
		}
	}
	return text + ")"
}

var onNull = Param{Name: "on_null", Choices: []string{"null", "absent"}}

func jsonWriteFunctions() []*Function {
	text := returns(String.Type())
	return []*Function{
		{
			Name: "json_string", Form: Method | Free, Params: onlyValue, Doc: "A value as JSON text.", Example: `pf.json_string({ item: col("name"), tags: col("tags") })`,
			Overloads: []Overload{flinkOnly(text, "JSON_STRING({0})", storable)},
		},
		// Flink's JSON_QUOTE garbles characters past U+FFFF.
		ofText("json_quote", "The string in quotes, escaped as JSON.", flinkOnly(text, "JSON_STRING({0})", String)),
		{
			Name: "json_object", Form: Free, Params: []Param{onNull, {Name: "keys_and_values", Variadic: true, Optional: true}},
			Doc: `A JSON object of keys that alternate with their values. on_null says whether a NULL is written or left out.`, Example: `pf.json_object("null", "item", col("name"))`,
			Overloads: []Overload{{Accepts: []Kind{String, storable}, Type: jsonObjectRule, Flink: func(c *Call) (SQL, error) {
				members := joinEach(len(c.Args)/2, func(i int) string { return fmt.Sprintf("KEY {%d} VALUE {%d}", 2*i+1, 2*i+2) })
				return c.Format("JSON_OBJECT(" + members + " " + c.keyword(0) + " ON NULL)"), nil
			}}},
		},
		{
			Name: "json_array", Form: Free, Params: []Param{onNull, {Name: "values", Variadic: true, Optional: true}},
			Doc: "A JSON array of the values. on_null says whether a NULL is written or left out.", Example: `pf.json_array("absent", col("id"), col("name"))`,
			Overloads: []Overload{{Accepts: []Kind{String, storable}, Type: text, Flink: func(c *Call) (SQL, error) {
				items := joinEach(len(c.Args)-1, func(i int) string { return fmt.Sprintf("{%d}", i+1) })
				return c.Format("JSON_ARRAY(" + items + " " + c.keyword(0) + " ON NULL)"), nil
			}}},
		},
		{
			Name: "json", Form: Free, Params: []Param{{Name: "text"}},
			Doc: "JSON text that json_object() or json_array() inserts as it is, not as a string.", Example: `pf.json_array("null", pf.json("[1, 2]"), col("id"))`,
			Overloads: []Overload{flinkOnly(text, "JSON({0})", String)},
		},
		{
			Name: "json_object_agg", Form: Free, Class: Aggregating, NoDistinct: true, Params: []Param{onNull, {Name: "key"}, subject},
			Doc: "A JSON object with a member for each row. A key that repeats is an error.", Example: `pf.json_object_agg("null", col("id").cast(pf.DataType.string()), col("name"))`,
			Overloads: []Overload{{Accepts: []Kind{String, String, storable}, Type: text, Flink: jsonAggregate("JSON_OBJECTAGG(KEY {1} VALUE {2}")}},
		},
		{
			Name: "json_array_agg", Form: Free, Class: Aggregating, NoDistinct: true, SeesOrder: true, Params: []Param{onNull, subject},
			Doc: "A JSON array with an element for each row.", Example: `pf.json_array_agg("absent", col("name"))`,
			Overloads: []Overload{{Accepts: []Kind{String, storable}, Type: text, Flink: jsonAggregate("JSON_ARRAYAGG({1}")}},
		},
	}
}

func jsonObjectRule(args []*Term) (Type, error) {
	if len(args)%2 == 0 {
		return Type{}, TypeErrorf("the last key has no value")
	}
	for pair := range slices.Chunk(args[1:], 2) {
		if !pair[0].Type.Is(String) {
			return Type{}, TypeErrorf("a key must be STRING, not %s", pair[0].Type.Nullable())
		}
	}
	return String.Type(), nil
}

func jsonAggregate(start string) Spelling {
	return func(c *Call) (SQL, error) {
		if c.Over != "" {
			return SQL{}, ValueErrorf("Flink cannot run %s() with over(); use array_agg() and json_string()", c.Term.Function.Name)
		}
		return c.Format(start + " " + c.keyword(0) + " ON NULL)"), nil
	}
}
