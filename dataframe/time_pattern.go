package dataframe

import (
	"regexp"
	"strings"
)

// timePattern is a format in the syntax of Java's DateTimeFormatter.
type timePattern struct {
	// fields are its runs of one letter, such as "yyyy".
	fields []string
	// strftime is the same format for DuckDB, and shape a regular expression of what it writes. Both hold only if portable.
	strftime, shape string
	portable        bool
}

// portableField returns how DuckDB writes a field, and what the field's text looks like.
func portableField(field string) (strftime, shape string) {
	const two, few, word = `\d\d`, `\d\d?`, `[A-Za-z]+`
	known := map[string][2]string{
		"yyyy": {"%Y", two + two}, "uuuu": {"%Y", two + two}, "yy": {"%y", two},
		"M": {"%-m", few}, "MM": {"%m", two}, "MMM": {"%b", word}, "MMMM": {"%B", word},
		"d": {"%-d", few}, "dd": {"%d", two}, "DDD": {"%j", two + `\d`},
		"E": {"%a", word}, "EE": {"%a", word}, "EEE": {"%a", word}, "EEEE": {"%A", word},
		"H": {"%-H", few}, "HH": {"%H", two}, "h": {"%-I", few}, "hh": {"%I", two}, "a": {"%p", "[AP]M"},
		"m": {"%-M", few}, "mm": {"%M", two}, "s": {"%-S", few}, "ss": {"%S", two},
		"SSS": {"%g", two + `\d`}, "SSSSSS": {"%f", two + two + two},
	}[field]
	return known[0], known[1]
}

func parseTimePattern(format string) (timePattern, error) {
	if regexp.MustCompile(`%[YymdHMS]`).MatchString(format) {
		return timePattern{}, ValueErrorf(`%s is in strftime's syntax; write Java's, as in "yyyy-MM-dd HH:mm:ss"`, Brief(format))
	}
	p := timePattern{portable: format != ""}
	for rest, quoted := format, false; rest != "" || quoted; {
		switch length := 1; {
		case rest == "":
			return p, ValueErrorf("the format %s has a quote that is not closed", Brief(format))
		case strings.HasPrefix(rest, "''"):
			p.addText("'")
			rest = rest[2:]
		case rest[0] == '\'':
			quoted, rest = !quoted, rest[1:]
		case !quoted && 'a' <= rest[0]|' ' && rest[0]|' ' <= 'z':
			length = len(rest) - len(strings.TrimLeft(rest, rest[:1]))
			p.addField(rest[:length])
			rest = rest[length:]
		default:
			p.portable = p.portable && (quoted || !strings.ContainsAny(rest[:length], "[]{}#"))
			p.addText(rest[:length])
			rest = rest[length:]
		}
	}
	return p, p.check(format)
}

func (p *timePattern) addText(text string) {
	p.strftime += strings.ReplaceAll(text, "%", "%%")
	p.shape += regexp.QuoteMeta(text)
}

func (p *timePattern) addField(field string) {
	strftime, shape := portableField(field)
	p.fields, p.portable = append(p.fields, field), p.portable && strftime != ""
	p.strftime, p.shape = p.strftime+strftime, p.shape+shape
}

// field returns the first field of one of the letters, or is empty.
func (p *timePattern) field(letters string) string {
	for _, field := range p.fields {
		if strings.Contains(letters, field[:1]) {
			return field
		}
	}
	return ""
}

// check refuses what Flink cannot do, and the slips that give a wrong date on only some days.
func (p *timePattern) check(format string) error {
	switch unknown := p.field("bCfIiJjloPRrTtU"); {
	case unknown != "":
		return ValueErrorf("the format %s has the unknown letter %s; put plain text in single quotes, as in 'T'", Brief(format), unknown[:1])
	case p.field("VvzOXxZ") != "":
		return ValueErrorf("the format %s has a zone, which Flink would ignore; cast() reads ISO times with their offset", Brief(format))
	case p.field("Y") != "" && p.field("w") == "":
		return ValueErrorf("in the format %s, Y is the year of the week, which differs around New Year; write yyyy", Brief(format))
	case p.field("D") != "" && p.field("M") != "":
		return ValueErrorf("in the format %s, D is the day of the year; write dd", Brief(format))
	}
	return nil
}
