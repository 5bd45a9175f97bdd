package dataframe

import (
	"regexp"
	"regexp/syntax"
	"slices"
	"strings"
)

func patternFunctions() []*Function { return slices.Concat(likeFunctions(), regexFunctions()) }

func regexFunctions() []*Function {
	regex := Param{Name: "regex", Samples: []Value{`(?i)(a)|\d+`, `^(.)\s*\b\w*$`, `([^a-z])`}}
	index := Param{Name: "extract_index", Optional: true, Constant: true, Samples: []Value{int64(0), int64(1)}}
	text, params := String.Type(), []Param{subject, regex}
	return []*Function{
		{
			Name: "regexp", Form: Method, Params: params,
			Doc: "Whether the regular expression matches anywhere in the string.", Example: `col("name").regexp("^t.a$")`,
			Overloads: []Overload{regexCall{flink: "REGEXP({0}, {1})", duckDB: "regexp_matches({0}, {1})"}.giving(Bool.Type())},
		},
		{
			Name: "regexp_count", Form: Method, Params: params, Doc: "The number of matches.", Example: `col("name").regexp_count("[aeiou]")`,
			Overloads: []Overload{regexCall{flink: "REGEXP_COUNT({0}, {1})", duckDB: "len(regexp_extract_all({0}, {1}))", global: true}.giving(Int32.Type())},
		},
		{
			Name: "regexp_instr", Form: Method, Params: params,
			Doc: "Where the first match starts, from 1; 0 if there is none.", Example: `col("name").regexp_instr("[aeiou]")`,
			Overloads: []Overload{defined(regexPosition, String)},
		},
		{
			Name: "regexp_substr", Form: Method, Params: params, Doc: "The first match, or NULL.", Example: `col("name").regexp_substr("[a-z]+")`,
			Overloads: []Overload{defined(func(b *termBuilder, args []*Term) *Term { return b.call("regexp_extract", args...) }, String)},
		},
		{
			Name: "regexp_extract", Form: Method, Params: []Param{subject, regex, {Name: index.Name, Optional: true, Constant: true, Default: int64(0), Samples: index.Samples}},
			Doc: "A group of the first match, by default the whole of it; NULL if there is none.", Example: `col("name").regexp_extract("^(.)(.)", 2)`,
			Overloads: []Overload{regexCall{flink: "REGEXP_EXTRACT({*})", duckDB: "regexp_extract_all({*})[1]"}.giving(text)},
		},
		{
			Name: "regexp_extract_all", Form: Method, Params: []Param{subject, regex, index},
			Doc: "A group of every match: by default the first group, or the whole match if there is none.", Example: `col("name").regexp_extract_all("[aeiou]")`,
			Overloads: []Overload{regexCall{flink: "REGEXP_EXTRACT_ALL({*})", duckDB: "regexp_extract_all({*})", global: true, firstGroup: true}.giving(ArrayOf(text))},
		},
		{
			Name: "regexp_replace", Form: Method, Params: []Param{subject, regex, {Name: "replacement", Samples: []Value{"", `<\1$>`}}},
			Doc: "Replaces every match with plain text. Flink cannot insert groups, so $1 is refused; $$ is a dollar sign.", Example: `col("name").regexp_replace("[aeiou]", "_")`,
			Overloads: []Overload{replacing(regexCall{flink: "REGEXP_REPLACE({*})", duckDB: `regexp_replace({0}, {1}, replace({2}, '\', '\\'), 'g')`, global: true})},
		},
		{
			Name: "str_to_map", Form: Method,
			Params: []Param{subject, {Name: "list_delimiter", Optional: true, Constant: true, Default: ","}, {Name: "key_value_delimiter", Optional: true, Constant: true, Default: "="}},
			Doc:    `Reads text such as "a=1,b=2" as a map. The delimiters are regular expressions.`, Example: `pf.lit("name=").concat(col("name")).str_to_map()`,
			Overloads: []Overload{flinkOnly(delimitersRule, "STR_TO_MAP({*})", String)},
		},
	}
}

// regexCall is a function of a string, a pattern and perhaps the number of a group.
type regexCall struct {
	flink, duckDB string
	// global functions look at every match.
	global bool
	// firstGroup is the default group, where the pattern has one.
	firstGroup bool
}

// regexOf returns the tree of a constant pattern that both engines can run, or nil.
func regexOf(pattern *Term) (*syntax.Regexp, error) {
	if pattern.Value == nil {
		return nil, nil
	}
	return parseRegex(pattern.text())
}

func hasGroupIndex(args []*Term) bool { return len(args) > 2 && args[2].Type.Is(Integers) }

func (r regexCall) giving(t Type) Overload {
	return perDialect(func(args []*Term) (Type, error) {
		tree, err := regexOf(args[1])
		if err != nil {
			return t, err
		}
		if hasGroupIndex(args) && (!args[2].atLeast(0) || tree != nil && args[2].atLeast(int64(tree.MaxCap()+1))) {
			return t, ValueErrorf("the regular expression has no group %d", args[2].Value)
		}
		return withInts(t)(args)
	}, r.spell, String, String, Integers)
}

func (r regexCall) spell(c *Call, duckDB bool) (SQL, error) {
	tree, _ := regexOf(c.Term.Args[1]) // the type rule has checked it
	group := "0"
	if r.firstGroup && len(c.Args) == 2 {
		group = ifElse(tree != nil && tree.MaxCap() == 0, "0", "1")
		c.Args = append(slices.Clip(c.Args), SQL{Text: group, Precedence: Atom})
	} else if hasGroupIndex(c.Term.Args) {
		group = "{2}"
	}
	switch {
	case duckDB && (tree == nil || loopsOverNothing(tree) || r.global && canMatchNothing(tree)):
		return SQL{}, ErrUnsupported
	case tree == nil:
		// Flink gives NULL or false for a pattern that Java refuses.
		return c.guarded("REGEXP_EXTRACT_ALL('', {1}, "+group+") IS NOT NULL",
			`'"' || {1} || '" is not a regular expression`+ifElse(group == "0", "'", ", or has too few groups'"), r.flink), nil
	}
	c.Args[1] = c.Literal(regexText(tree, duckDB), String.Type())
	return c.Format(pick(duckDB, r.flink, r.duckDB)), nil
}

func replacing(r regexCall) Overload {
	overload := r.giving(String.Type())
	rule := overload.Type
	overload.Accepts, overload.Type = []Kind{String}, func(args []*Term) (Type, error) {
		if args[2].Value == nil {
			return rule(args)
		}
		pieces := strings.Split(args[2].text(), "$$")
		if slices.ContainsFunc(pieces, regexp.MustCompile(`\$[\d&{<]`).MatchString) {
			return Type{}, ValueErrorf("Flink cannot insert a group into %s; join the groups of regexp_extract(), or write $$ for a dollar sign", Brief(args[2].Value))
		}
		args[2] = textTerm(strings.Join(pieces, "$"))
		return rule(args)
	}
	return overload
}

// regexPosition measures what follows the start of the match, as Flink's own function counts UTF-16 units.
func regexPosition(b *termBuilder, args []*Term) *Term {
	b.repeatable(args...)
	matches, pattern := b.call("regexp", args...), textTerm("(?:"+args[1].text()+")(?s:.*)")
	if args[1].Value == nil {
		pattern = b.call("concat", textTerm("(?:"), args[1], textTerm(")(?s:.*)"))
	}
	before := b.call("sub", b.call("char_length", args[0]), b.call("char_length", b.call("regexp_extract", args[0], pattern)))
	return b.call("case", b.call("not", matches), intTerm(0), b.cast(b.call("add", before, intTerm(1)), Int32.Type()))
}

func delimitersRule(args []*Term) (Type, error) {
	for _, delimiter := range args[1:] {
		tree, err := regexOf(delimiter)
		if err != nil {
			return Type{}, err
		}
		if tree != nil && (canMatchNothing(tree) || tree.Op == syntax.OpAnyCharNotNL) {
			return Type{}, ValueErrorf("a delimiter is a regular expression, and %s would match everywhere; write %s",
				Brief(delimiter.Value), Brief(regexp.QuoteMeta(delimiter.text())))
		}
	}
	return MapOf(String.Type(), String.Type()), nil
}

func likeFunctions() []*Function {
	pattern := Param{Name: "pattern", Samples: []Value{"", "%", "a%", "%a_", "_", `%\%`, "%!%%"}}
	return []*Function{
		{
			Name: "like", Form: Method, Params: []Param{subject, pattern, {Name: "escape", Optional: true, Constant: true, Samples: []Value{"!"}}},
			Doc: "Whether the whole string fits a pattern, in which % is any text and _ any one character.", Example: `col("name").like("t_a%")`,
			Overloads: []Overload{perDialect(likeRule, spellLike, String)},
		},
		{
			Name: "similar", Form: Method, Params: []Param{subject, {Name: "pattern"}},
			Doc: "Whether the whole string fits a pattern of SQL's SIMILAR TO.", Example: `col("name").similar("(tea|coffee)%")`,
			Overloads: []Overload{flinkOnly(returns(Bool.Type()), "{0} SIMILAR TO {1}", String)},
		},
	}
}

func likeRule(args []*Term) (Type, error) {
	if len(args) < 3 {
		return Bool.Type(), nil
	}
	if len([]rune(args[2].text())) != 1 {
		return Type{}, ValueErrorf("escape must be one character, not %s", Brief(args[2].Value))
	}
	if args[1].Value == nil {
		return Type{}, TypeErrorf("with an escape, the pattern must be a plain value")
	}
	_, err := likeAsRegex(args)
	return Bool.Type(), err
}

func likeAsRegex(args []*Term) (string, error) {
	escape, escaped := "", false
	if len(args) > 2 {
		escape = args[2].text()
	}
	var w regexWriter
	for _, r := range args[1].text() {
		switch wasEscaped := escaped; {
		case !wasEscaped && string(r) == escape:
			escaped = true
		case !wasEscaped && r == '%':
			w.WriteString(".*")
		case !wasEscaped && r == '_':
			w.WriteString(".")
		default:
			w.escaped(r)
			escaped = false
		}
	}
	if escaped {
		return "", ValueErrorf("the pattern %s ends with its escape", Brief(args[1].Value))
	}
	return `(?s)^` + w.String() + `\z`, nil
}

// spellLike gives Flink a regular expression, as its _ does not match a line break.
func spellLike(c *Call, duckDB bool) (SQL, error) {
	switch args := c.Term.Args; {
	case len(args) == 2 && (duckDB || args[1].Value != nil && !strings.ContainsAny(args[1].text(), `_\`)):
		return operator(CompareLevel, "{0} LIKE {1}")(c)
	case args[1].Value == nil:
		const quoted = `REPLACE(REPLACE(REPLACE({1}, '\', '\E\\\Q'), '%', '\E.*\Q'), '_', '\E.\Q')`
		return c.Format(`REGEXP({0}, '(?s)^\Q' || ` + quoted + ` || '\E\z')`), nil
	}
	pattern, err := likeAsRegex(c.Term.Args)
	c.Args[1] = c.Literal(pattern, String.Type())
	return c.Format(pick(duckDB, "REGEXP", "regexp_matches") + "({0}, {1})"), err
}
