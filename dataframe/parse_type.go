package dataframe

import (
	"strconv"
	"strings"

	"pfrun/dataframe/sqltext"
)

// ParseType reads a type as Flink SQL spells it.
func ParseType(text string) (Type, error) {
	p := typeParser{Tokens: sqltext.Split(text)}
	t := p.parse()
	if p.failed || len(p.Tokens) > 0 {
		return Type{}, ValueErrorf("%q is not a type that pf has", text)
	}
	return t, nil
}

type typeParser struct {
	sqltext.Tokens
	failed bool
}

func (p *typeParser) parse() Type {
	t := p.parseBare(strings.ToUpper(p.Next().Text))
	if t.NotNull = p.Accept("NOT", "NULL"); !t.NotNull {
		p.Accept("NULL")
	}
	_ = p.Accept("*", "ROWTIME", "*") || p.Accept("*", "PROCTIME", "*")
	p.require(t.Check() == nil)
	return t
}

func (p *typeParser) parseBare(name string) Type {
	const microseconds = 6
	switch name {
	case "INTEGER":
		return Int32.Type()
	case "CHAR", "VARCHAR":
		p.arguments(0)
		return String.Type()
	case "BINARY", "VARBINARY":
		p.arguments(0)
		return Bytes.Type()
	case "DECIMAL", "DEC", "NUMERIC":
		digits := p.arguments(10, 0)
		return DecimalOf(digits[0], digits[1])
	case "TIME":
		return Time.WithPrecision(p.arguments(0)[0])
	case "TIMESTAMP", "TIMESTAMP_LTZ":
		precision := p.arguments(microseconds)[0]
		if name == "TIMESTAMP_LTZ" || p.Accept("WITH", "LOCAL", "TIME", "ZONE") {
			return TimestampLTZ.WithPrecision(precision)
		}
		return Timestamp.WithPrecision(precision)
	case "INTERVAL":
		return p.parseInterval()
	case "ARRAY", "MULTISET", "MAP", "ROW":
		return p.parseNested(name)
	}
	for _, kind := range (Anything | Null).Each() {
		if kind.String() == name {
			return kind.Type()
		}
	}
	p.failed = true
	return Type{}
}

func (p *typeParser) parseInterval() Type {
	kind := DayInterval
	if p.At(0).Is("YEAR", "MONTH") {
		kind = MonthInterval
	}
	for more := true; more; more = p.Accept("TO") {
		p.require(p.Next().Is("YEAR", "MONTH", "DAY", "HOUR", "MINUTE", "SECOND"))
		p.arguments(0)
	}
	return kind.Type()
}

func (p *typeParser) parseNested(name string) Type {
	p.require(p.Accept("<"))
	var parts Schema
	for more := true; more && !p.failed; more = p.Accept(",") {
		var part Field
		if name == "ROW" {
			part.Name = p.Next().Value()
		}
		part.Type = p.parse()
		if p.At(0).Kind == sqltext.Literal { // a field's description
			p.Next()
		}
		parts = append(parts, part)
	}
	p.require(p.Accept(">"))
	switch {
	case name == "ROW":
		return RowOf(parts)
	case name == "MAP" && len(parts) == 2:
		return MapOf(parts[0].Type, parts[1].Type)
	case name == "ARRAY" && len(parts) == 1:
		return ArrayOf(parts[0].Type)
	case name == "MULTISET" && len(parts) == 1:
		return Type{Kind: Multiset, Elem: &parts[0].Type}
	}
	p.failed = true
	return Type{}
}

// arguments reads numbers in parentheses, if there are any, over their defaults.
func (p *typeParser) arguments(defaults ...int) []int {
	if !p.Accept("(") {
		return defaults
	}
	for i := 0; i < len(defaults) && (i == 0 || p.Accept(",")); i++ {
		var err error
		defaults[i], err = strconv.Atoi(p.Next().Text)
		p.require(err == nil)
	}
	p.require(p.Accept(")"))
	return defaults
}

func (p *typeParser) require(ok bool) { p.failed = p.failed || !ok }
