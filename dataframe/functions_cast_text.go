package dataframe

import (
	"fmt"
	"strings"
)

// The shapes of text that convert, in the syntax that Java, DuckDB and Go share. Spaces may surround each.
const (
	integerShape = `[+-]?\d+(\.0*)?`
	numberShape  = `[+-]?(\d+\.?\d*|\.\d+)([eE][+-]?\d+)?`
	base64Shape  = `[A-Za-z0-9+/]*=?=?`
)

// textParams are those of a cast, then what a reader adds: where the text stands, and how it spells times.
var textParams = []Param{
	{Name: "value"}, {Name: "data_type", IsType: true},
	{Name: "place", Optional: true},
	{Name: "standard", Optional: true, Choices: []string{"", "SQL", "ISO-8601"}},
	{Name: "epoch_unit", Optional: true, Choices: []string{"", "s", "ms", "us", "ns"}},
}

func textCastFunctions() []*Function {
	return append([]*Function{
		{Name: "convert_text", Params: textParams, Doc: "A cast from text.", Overloads: textConversions(false)},
		{Name: "try_convert_text", Params: textParams, Doc: "A try_cast from text.", Overloads: textConversions(true)},
	}, readingFunctions()...)
}

// textConversions accept only shapes that both engines read alike. Left alone, Flink reads "1.9" as 1.
func textConversions(lenient bool) []Overload {
	overload := func(to Kind, branches func(textCast) []branch) Overload {
		spell := func(duckDB bool) Spelling {
			return func(c *Call) (SQL, error) {
				t := textCast{Call: c, text: c.Args[0].AtLeast(Atom), duckDB: duckDB, lenient: lenient}
				if duckDB && c.Term.Type.Is(Temporal) && c.Term.Type.Precision > microDigits {
					return SQL{}, ErrUnsupported // DuckDB has nanoseconds only from 1677 to 2262
				}
				return t.join(branches(t)), nil
			}
		}
		return Overload{Accepts: []Kind{String, to, String}, Type: likeSecond, Flink: spell(false), DuckDB: spell(true)}
	}
	return []Overload{
		overload(Integers, textCast.integer),
		overload(Decimal, textCast.decimal),
		overload(Floats, textCast.float),
		overload(Bool, textCast.boolean),
		overload(Date, textCast.date),
		overload(Time, textCast.clock),
		overload(Timestamps, textCast.timestamp),
		overload(Bytes, textCast.base64),
	}
}

// textCast spells the conversion of one text.
type textCast struct {
	*Call
	text            string
	duckDB, lenient bool
}

// branch converts text of one shape. The cheapest and commonest comes first.
type branch struct {
	// when may be empty.
	when, value string
	// mayBeNull means that the value is NULL for some text of the shape, such as a number out of range.
	mayBeNull bool
}

// join tries each branch, and fails on text that none converts.
func (t textCast) join(branches []branch) SQL {
	if t.duckDB {
		return t.joinOnDuckDB(branches)
	}
	last := branches[len(branches)-1]
	if !t.lenient && len(branches) == 1 {
		return t.Require(last.guard(), t.complaint(), last.value, t.Term.Type)
	}
	parts := make([]string, len(branches))
	for i, b := range branches {
		parts[i] = "WHEN " + b.guard() + " THEN " + b.value
	}
	if !t.lenient {
		parts[len(parts)-1] = "ELSE " + t.Require(last.guard(), t.complaint(), last.value, t.Term.Type).Text
	}
	return SQL{Text: "CASE " + strings.Join(parts, " ") + " END", Precedence: Atom}
}

// joinOnDuckDB converts only once, as its COALESCE is lazy where Flink's is not.
func (t textCast) joinOnDuckDB(branches []branch) SQL {
	parts := make([]string, len(branches))
	for i, b := range branches {
		if parts[i] = b.value; b.when != "" {
			parts[i] = "CASE WHEN " + b.when + " THEN " + b.value + " END"
		}
	}
	if !t.lenient {
		parts = append(parts, t.cast("error("+t.complaint()+")"))
	}
	return SQL{Text: "COALESCE(" + strings.Join(parts, ", ") + ")", Precedence: Atom}
}

func (b branch) guard() string {
	switch {
	case b.when == "":
		return b.value + " IS NOT NULL"
	case b.mayBeNull:
		return b.when + " AND " + b.value + " IS NOT NULL"
	}
	return b.when
}

// complaint is NULL, and so raises nothing, where the text is.
func (t textCast) complaint() string {
	const longestQuoted = 80
	message := fmt.Sprintf(`'%s"' || LEFT(%s, %d) || '" is not a valid %s'`, RaisedPrefix, t.text, longestQuoted, t.Term.Type)
	if len(t.Args) > 2 {
		message += " || " + t.Args[2].AtLeast(Atom)
	}
	if hint := t.timeHint(); hint != "" {
		message += " || " + QuoteText(hint)
	}
	return message
}

// choice returns a constant argument that a cast leaves out.
func (t textCast) choice(i int) string {
	if i >= len(t.Term.Args) {
		return ""
	}
	text, _ := t.Term.Args[i].Value.(string)
	return text
}

func (t textCast) cast(value string) string {
	return "CAST(" + value + " AS " + t.TypeName(t.Term.Type) + ")"
}

func (t textCast) tryCast(value string) string { return "TRY_" + t.cast(value) }

func (t textCast) trimmed() string {
	if t.duckDB {
		return "trim(" + t.text + ", ' ')"
	}
	return "TRIM(" + t.text + ")"
}

// is tests the whole text against a shape.
func (t textCast) is(shape string) string {
	if t.duckDB {
		return "regexp_full_match(" + t.text + ", '" + shape + "')"
	}
	return "REGEXP(" + t.text + ", '^(?:" + shape + `)\z')`
}

func (t textCast) isPadded(shape string) string { return t.is(" *(?:" + shape + ") *") }

func (t textCast) integer() []branch {
	if t.duckDB {
		value := t.tryCast(t.text)
		return []branch{{when: "CAST(" + value + " AS VARCHAR) = " + t.text, value: value}, {when: t.isPadded(integerShape), value: value}}
	}
	text := t.text
	if t.Term.Args[0].Kind == CallTerm || len(t.Args) == 2 {
		text = t.trimmed() // keeps Flink from fusing this cast with one to text, which would wrap
	}
	// Flink's own cast is strict about all but a fraction.
	when := fmt.Sprintf("(POSITION('.' IN %s) = 0 OR %s)", t.text, t.isPadded(integerShape))
	return []branch{{when: when, value: t.tryCast(text), mayBeNull: true}}
}

// decimal casts at once only digits that surely fit. Both engines can count a leading zero, so that 0.10
// overflows DECIMAL(2, 2), and Flink gives a NULL that no test sees where rounding overflows.
func (t textCast) decimal() []branch {
	to := t.Term.Type
	wide := "TRY_CAST(" + t.trimmed() + " AS " + t.TypeName(DecimalOf(MaxPrecision, to.Scale)) + ")"
	fits := "ABS(" + wide + ") >= 0"
	if to.Precision < MaxPrecision {
		fits = fmt.Sprintf("ABS(%s) < CAST('%s' AS %s)", wide, powerOfTen(to.wholeDigits()), t.TypeName(DecimalOf(MaxPrecision, to.Scale)))
	}
	general := branch{when: t.isPadded(numberShape) + " AND " + fits, value: t.cast(wide)}
	if to.wholeDigits() == 0 {
		return []branch{general}
	}
	return []branch{{when: t.is(fmt.Sprintf(`-?\d{1,%d}(?:\.\d{0,%d})?`, to.wholeDigits(), to.Scale)), value: t.tryCast(t.trimmedForFlink())}, general}
}

func (t textCast) trimmedForFlink() string {
	if t.duckDB {
		return t.text
	}
	return t.trimmed()
}

func (t textCast) float() []branch {
	value := t.tryCast(t.trimmedForFlink())
	finite := t.is(`\s*`+numberShape+`\s*`) + " AND ABS(" + value + ") <= 1.7976931348623157E308"
	if t.duckDB {
		// Beyond the shape, DuckDB takes only 1_000 and more spellings of what is not finite.
		finite = fmt.Sprintf("isfinite(%s) AND NOT contains(%s, '_')", value, t.text)
	}
	return []branch{
		{when: finite, value: value},
		{when: t.isPadded(`NaN|[+-]?(Infinity|inf)`), value: t.tryCast("REPLACE(" + t.text + ", 'inf', 'Infinity')")},
	}
}

func (t textCast) boolean() []branch {
	if t.duckDB {
		return []branch{{value: t.tryCast(t.text)}, {value: t.tryCast(t.trimmed())}}
	}
	return []branch{{value: t.tryCast(t.trimmed())}}
}

// base64 is how JSON and CSV hold bytes.
func (t textCast) base64() []branch {
	when := t.is(base64Shape) + " AND MOD(CHAR_LENGTH(" + t.text + "), 4) = 0"
	if t.duckDB {
		return []branch{{when: when, value: "from_base64(" + t.text + ")"}}
	}
	return []branch{{when: when, value: t.cast("FROM_BASE64(" + t.text + ")")}}
}
