package typegen

import (
	"cmp"
	"slices"
	"strings"

	df "pfrun/dataframe"
)

// To the planner every call can be NULL. Scripts are easier to write if the typings know better for the
// commonest ones; a function that is listed nowhere here is typed as nullable, which is never wrong.
const (
	addNoNull = "if_then_else count count_distinct row_number rank dense_rank is_null is_not_null is_true is_false is_not_true is_not_false " +
		"uuid pi e rand current_date current_time current_timestamp local_time local_timestamp array"
	nullOnlyFromNull = "add sub mul div floordiv mod pow neg abs sign round floor ceil truncate eq ne lt le gt ge and or not " +
		"between not_between upper_case lower_case trim char_length starts_with ends_with like contains extract cast " +
		"concat replace timestamp_diff"
)

func listed(names string, f *df.Function) bool { return slices.Contains(strings.Fields(names), f.Name) }

// result gives the type of a function's values, with null if it can be.
func result(f *df.Function, argTypes []string) string {
	found := cmp.Or(resultType(f, argTypes), "any")
	operands := slices.Clone(argTypes)
	for i, p := range slices.Backward(f.Params) {
		if p.IsType {
			found = "Exclude<" + argTypes[i] + ", null>"
		}
		if p.IsType || p.Constant || p.Choices != nil {
			operands = slices.Delete(operands, i, i+1)
		}
	}
	all := strings.Join(operands, " | ")
	switch {
	case found == "any" || listed(addNoNull, f):
		return found
	case !listed(nullOnlyFromNull, f):
		return found + " | null"
	case found == all || found == `Derived<"widest", `+all+">":
		return found
	}
	return found + ` | Derived<"null_of", ` + all + ">"
}
