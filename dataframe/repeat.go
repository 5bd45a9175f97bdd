package dataframe

import (
	"fmt"
	"slices"
	"strings"
)

// SQL has no variables, so a check names its operand several times, and nested checks would multiply.
// DuckDB can bind an operand with a lambda. For Flink, only the first mention keeps the operand's own checks.

// uncheckedSQL has the value of the text it is of, wherever that does not fail the job.
type uncheckedSQL struct {
	SQL
	of string
}

func (s SQL) withoutChecks() SQL {
	if s.unchecked != nil && s.unchecked.of == s.Text {
		return s.unchecked.SQL
	}
	return s
}

func (c *Call) withoutChecks() *Call {
	plain := *c
	plain.Args = make([]SQL, len(c.Args))
	for i, arg := range c.Args {
		plain.Args[i] = arg.withoutChecks()
	}
	return &plain
}

// guarded is Checked for a value that is NULL wherever the message is. The condition must evaluate each operand it names.
func (c *Call) guarded(ok, message, value string) SQL {
	plain, checks := c.withoutChecks(), *c
	checks.Args = slices.Clone(c.Args)
	checks.onceChecked = true
	condition := checks.Format(ok).Text
	sql := c.Require(condition, plain.Format("'"+RaisedPrefix+"' || "+message).Text, checks.Format(value).Text, c.Term.Type)
	sql.unchecked = &uncheckedSQL{SQL: plain.Format(value), of: sql.Text}
	return sql
}

// formatOnce is Format for a template that always evaluates the first mention of each operand.
func (c *Call) formatOnce(template string) SQL {
	once := *c
	once.Args, once.onceChecked = slices.Clone(c.Args), true
	return once.Format(template)
}

// once is the spelling of such a template.
func once(text string) Spelling { return func(c *Call) (SQL, error) { return c.formatOnce(text), nil } }

// limitRepeats wraps a scalar function's spellings.
func (o *Overload) limitRepeats() {
	if o.Flink != nil {
		o.Flink = alsoUnchecked(o.Flink)
	}
	if o.DuckDB != nil {
		o.DuckDB = boundIfRepeated(o.DuckDB)
	}
}

func alsoUnchecked(spell Spelling) Spelling {
	return func(c *Call) (SQL, error) {
		if !slices.ContainsFunc(c.Args, func(arg SQL) bool { return arg.unchecked != nil }) {
			return spell(c)
		}
		plain, err := spell(c.withoutChecks())
		if err != nil {
			return plain, err
		}
		sql, err := spell(c)
		sql.unchecked = &uncheckedSQL{SQL: plain.withoutChecks(), of: sql.Text}
		return sql, err
	}
}

func boundIfRepeated(spell Spelling) Spelling {
	const longestRepeated = 600 // a lambda costs more than evaluating a short operand again
	return func(c *Call) (SQL, error) {
		args := slices.Clone(c.Args)
		sql, err := spell(c)
		for i, arg := range args {
			term := c.Term.Args[i]
			costly := len(arg.Text) > longestRepeated && term.Kind != ConstantTerm || term.Any(isRandom)
			if err == nil && costly && strings.Count(sql.Text, arg.Text) > 1 {
				c.Args = args
				return bound(spell)(c)
			}
		}
		return sql, err
	}
}

// bound makes DuckDB evaluate each operand once, outside any lambda of the spelling.
func bound(spell Spelling) Spelling {
	return func(c *Call) (SQL, error) {
		inner := *c
		inner.Args = slices.Clone(c.Args)
		var fields []string
		for i, arg := range c.Args {
			if c.Term.Args[i].Kind != ConstantTerm {
				fields = append(fields, fmt.Sprintf("a%d := %s", i, arg.Text))
				inner.Args[i] = SQL{Text: fmt.Sprintf("pf_args['a%d']", i), Precedence: Atom}
			}
		}
		sql, err := spell(&inner)
		if err != nil || fields == nil {
			return sql, err
		}
		text := fmt.Sprintf("list_transform([struct_pack(%s)], lambda pf_args: %s)[1]", strings.Join(fields, ", "), sql.Text)
		return SQL{Text: text, Precedence: Atom}, nil
	}
}

// isRandom leaves out clocks, whose two readings are too close to matter.
func isRandom(t *Term) bool {
	if isScriptCall(t) {
		return !t.Function.Script.Deterministic
	}
	return t.Kind == CallTerm && t.Function.Volatile && !t.Type.Is(Temporal)
}

// ofRepeatable is a rule that also refuses random operands.
func ofRepeatable(rule TypeRule) TypeRule {
	return func(args []*Term) (Type, error) {
		if err := refuseRandom(args...); err != nil {
			return Type{}, err
		}
		return rule(args)
	}
}

// refuseRandom is for calls that would be wrong if two mentions of an operand differed.
func refuseRandom(args ...*Term) error {
	if slices.ContainsFunc(args, func(arg *Term) bool { return arg.Any(isRandom) }) {
		return ValueErrorf("a random value would be drawn more than once here; name it with with_column() first")
	}
	return nil
}
