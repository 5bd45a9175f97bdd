package dataframe

// NotAnObject is the reason for rejecting a record that is not JSON at all.
const NotAnObject = "the record is not a JSON object"

// recordFunctions take apart a JSON record that Flink has read as text, and never fail.
func recordFunctions() []*Function {
	onFlink := func(t Type, spelling string) Overload {
		return Overload{Accepts: []Kind{String}, Type: returns(t), Flink: template(spelling)}
	}
	return []*Function{
		internal("read_unmarked", "A line without its byte order mark.", "line", onFlink(String.Type(), `LTRIM({0}, U&'\FEFF')`)),
		internal("read_has_content", "Whether a record has more than white space.", "record", onFlink(Bool.Type(), `REGEXP({0}, '\S')`)),
		// Flink looks only at the first value of a text, so a second shows only once the record is inside another.
		internal("read_is_object", "Whether a record is one JSON object.", "record",
			onFlink(Bool.Type(), "({0} IS JSON OBJECT AND ('[' || {0} || ']') IS JSON ARRAY AND JSON_EXISTS('[' || {0} || ']', 'lax $[1]') IS NOT TRUE)")),
		internal("read_json_scalar", "The text of the scalar at a path.", "record path", onFlink(String.Type(), "JSON_VALUE({0}, {1})")),
		internal("read_json_nested", "The text of the object or array at a path.", "record path", onFlink(String.Type(), "JSON_QUERY({0}, {1})")),
		internal("read_json_items", "The text of each element of the array at a path.", "record path",
			onFlink(ArrayOf(String.Type()), "JSON_QUERY({0}, {1} RETURNING ARRAY<STRING>)")),
	}
}
