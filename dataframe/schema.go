package dataframe

import (
	"slices"
	"strings"
	"unicode/utf16"
)

// Field is a column of a frame or a field of a ROW.
type Field struct {
	Name string
	Type Type
	// EventTime marks a column that carries a watermark.
	EventTime bool
	Role      Role
}

// Role is what else a stream knows about a column of times.
type Role uint8

// The roles.
const (
	NoRole Role = iota
	ProcessingTime
	WindowStart
	WindowEnd
)

// Schema is an ordered list of fields with distinct names.
type Schema []Field

// Names lists the fields' names in order.
func (s Schema) Names() []string {
	names := make([]string, len(s))
	for i, f := range s {
		names[i] = f.Name
	}
	return names
}

// Plain returns the names and types alone, for use in another frame.
func (s Schema) Plain() Schema {
	plain := make(Schema, len(s))
	for i, f := range s {
		plain[i] = Field{Name: f.Name, Type: f.Type}
	}
	return plain
}

// Index returns the position of a name, or -1.
func (s Schema) Index(name string) int {
	return slices.IndexFunc(s, func(f Field) bool { return f.Name == name })
}

// Find returns the position of a name, or an error that suggests the nearest.
func (s Schema) Find(name string) (int, error) {
	if i := s.Index(name); i >= 0 {
		return i, nil
	}
	return 0, ValueErrorf("unknown column %q; %s", name, Suggest(name, s.Names()))
}

// Check refuses repeated names and those that Flink cannot parse.
func (s Schema) Check() error {
	seen := make(map[string]bool, len(s))
	for _, f := range s {
		if err := CheckName(f.Name); err != nil {
			return err
		}
		if seen[f.Name] {
			return ValueErrorf("two columns are named %q; give one another name", f.Name)
		}
		seen[f.Name] = true
	}
	return nil
}

const maxNameLength = 256

// CheckName refuses the few column names that Flink cannot parse.
func CheckName(name string) error {
	switch {
	case strings.TrimSpace(name) == "":
		return ValueErrorf("a column name cannot be empty or only white space")
	case name == "*":
		return ValueErrorf(`a column cannot be named "*", which stands for all columns`)
	case strings.ContainsAny(name, "\r\n"):
		return ValueErrorf("column name %q has a line break, which Flink cannot parse", name)
	case len(name) > maxNameLength && len(utf16.Encode([]rune(name))) > maxNameLength:
		return ValueErrorf("column name %.20q… is longer than the %d characters that Flink allows", name, maxNameLength)
	}
	return nil
}

// QuoteName writes a name as a Flink identifier.
func QuoteName(name string) string { return "`" + strings.ReplaceAll(name, "`", "``") + "`" }

// QuoteText writes text as an SQL string literal.
func QuoteText(text string) string { return "'" + strings.ReplaceAll(text, "'", "''") + "'" }
