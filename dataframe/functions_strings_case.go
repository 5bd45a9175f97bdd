package dataframe

import (
	"strings"
	"sync"
	"unicode/utf8"

	"golang.org/x/text/cases"
	"golang.org/x/text/language"
)

func caseFunctions() []*Function {
	text := returns(String.Type())
	const plainASCII = "CASE WHEN strlen({0}) = length({0}) THEN "
	const finalSigma = `regexp_replace({0}, '(\pL\pM*)Σ(\pM*(?:[^\pL\pM]|$))', '\1ς\2', 'g')`
	upper, lower := ofText("upper_case", `The string in capitals: "ß" becomes "SS".`, Overload{
		Accepts: []Kind{String}, Type: text, Flink: template("UPPER({0})"),
		DuckDB: func(c *Call) (SQL, error) {
			each := "list_transform(string_split({0}, ''), lambda pf_letter: " + longCapitals() + ")"
			return c.Format(plainASCII + "upper({0}) ELSE array_to_string(" + each + ", '') END"), nil
		},
	}), ofText("lower_case", "The string in small letters.",
		apart(text, "LOWER({0})", plainASCII+"lower({0}) ELSE lower(replace("+finalSigma+", 'İ', 'i' || chr(775))) END", String))
	upper.Aliases, lower.Aliases = []string{"upper"}, []string{"lower"}
	return []*Function{
		upper, lower,
		ofText("init_cap", "Each word with a capital, then small letters. A word is a run of ASCII letters and digits.", flinkOnly(text, "INITCAP({0})", String)),
	}
}

// longCapitals is DuckDB's SQL for the capital of pf_letter. Its own upper() never gives more than one character.
var longCapitals = sync.OnceValue(func() string {
	var letters, capitals []string
	upper := cases.Upper(language.Und)
	for _, block := range [][2]rune{{0xDF, 0x587}, {0x1E96, 0x1FFC}, {0xFB00, 0xFB17}} {
		for r := block[0]; r <= block[1]; r++ {
			if capital := upper.String(string(r)); utf8.RuneCountInString(capital) > 1 {
				letters, capitals = append(letters, string(r)), append(capitals, capital)
			}
		}
	}
	return "COALESCE(string_split('" + strings.Join(capitals, " ") + "', ' ')[instr('" + strings.Join(letters, "") + "', pf_letter)], upper(pf_letter))"
})
