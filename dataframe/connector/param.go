package connector

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"pfrun/dataframe"
)

// Kind is the sort of value that a parameter takes.
type Kind uint8

// The kinds of parameter.
const (
	Text         Kind = iota // a string
	Flag                     // true or false
	Integer                  // a whole number
	Names                    // one string, or an array of them
	NameList                 // an array of strings
	Options                  // an object of option keys to strings
	Columns                  // an object of column names to data types
	ColumnTexts              // an object of column names to strings
	Watermark                // [column, SQL text]
	Offsets                  // the connector's string, or an object of partitions to offsets
	StatementSet             // a set to stage the write in
)

// Param is one parameter of a reader or writer.
type Param struct {
	Name     string
	Kind     Kind
	Required bool
	// NotNull refuses null for an optional parameter.
	NotNull  bool
	NonEmpty bool
	// Choices, if there are any, are the only strings allowed.
	Choices []string
	Default dataframe.Value
	// Option is the connector option that the value becomes, where it does so unconditionally.
	Option string
	Doc    string
}

// Nullable reports whether the parameter takes null.
func (p Param) Nullable() bool { return !p.Required && !p.NotNull && p.Choices == nil }

// entry is an item of an object of strings.
type entry struct{ key, value string }

func (p Param) expected() string {
	if p.Choices != nil {
		return `one of "` + strings.Join(p.Choices, `", "`) + `"`
	}
	return [...]string{
		Text: "a string", Flag: "true or false", Integer: "an integer",
		Names: "a string or an array of strings", NameList: "an array of strings",
		Options: "an object of strings", Columns: "an object such as {id: pf.DataType.int64()}",
		ColumnTexts: "an object of strings", Watermark: "a pair of strings, [column, SQL expression]",
		Offsets: "a string, or an object of partition numbers to offsets", StatementSet: "a statement set",
	}[p.Kind]
}

func (p Param) mismatch(value dataframe.Value) error {
	return dataframe.TypeErrorf("%s must be %s, not %s", p.Name, p.expected(), describe(value))
}

// describe names a wrong value without quoting what might be a secret.
func describe(value dataframe.Value) string {
	switch value := value.(type) {
	case nil, bool:
		return dataframe.Display(value)
	case string:
		return "a string"
	case int64:
		return "a number"
	case float64:
		if _, whole := integerOf(value); !whole {
			return dataframe.Display(value)
		}
		return "a number"
	case []dataframe.Value:
		return fmt.Sprintf("an array of length %d", len(value))
	case dataframe.Type:
		return "a data type"
	}
	return "an object"
}

// check returns an argument in the Go type of the parameter's kind.
func (p Param) check(value dataframe.Value) (any, error) {
	switch p.Kind {
	case Text:
		return p.checkText(value)
	case Flag:
		if _, ok := value.(bool); !ok {
			return nil, p.mismatch(value)
		}
	case Integer:
		n, ok := integerOf(value)
		if !ok {
			return nil, p.mismatch(value)
		}
		return n, nil
	case Names, NameList, Watermark:
		return p.checkTexts(value)
	case Options, ColumnTexts:
		return p.checkEntries(value)
	case Columns:
		return p.checkColumns(value)
	case Offsets, StatementSet: // checked where they are used
	}
	return value, nil
}

func (p Param) checkText(value dataframe.Value) (string, error) {
	text, ok := value.(string)
	switch {
	case !ok:
		return "", p.mismatch(value)
	case p.NonEmpty && text == "":
		return "", dataframe.ValueErrorf("%s cannot be empty", p.Name)
	case p.Choices != nil && !slices.Contains(p.Choices, text):
		return "", dataframe.ValueErrorf("%s must be %s, not %q", p.Name, p.expected(), text)
	}
	return text, nil
}

func (p Param) checkTexts(value dataframe.Value) ([]string, error) {
	items, ok := value.([]dataframe.Value)
	if _, single := value.(string); single && p.Kind == Names {
		items, ok = []dataframe.Value{value}, true
	}
	if !ok || p.Kind == Watermark && len(items) != 2 {
		return nil, p.mismatch(value)
	}
	if len(items) == 0 {
		return nil, dataframe.ValueErrorf("%s cannot be an empty array", p.Name)
	}
	texts := make([]string, len(items))
	for i, item := range items {
		var err error
		itemParam := Param{Name: fmt.Sprintf("%s[%d]", p.Name, i), NonEmpty: p.NonEmpty}
		if texts[i], err = itemParam.checkText(item); err != nil {
			return nil, err
		}
	}
	return texts, nil
}

func (p Param) checkEntries(value dataframe.Value) ([]entry, error) {
	var entries []entry
	err := p.eachEntry(value, func(key string, item dataframe.Value) error {
		if key == "connector" && p.Kind == Options {
			return dataframe.ValueErrorf(`%s cannot hold the key "connector", which the call sets itself`, p.Name)
		}
		text, err := Param{Name: fmt.Sprintf("%s[%q]", p.Name, key), NonEmpty: p.Kind == ColumnTexts}.checkText(item)
		entries = append(entries, entry{key, text})
		return err
	})
	return entries, err
}

func (p Param) checkColumns(value dataframe.Value) (dataframe.Schema, error) {
	var schema dataframe.Schema
	err := p.eachEntry(value, func(name string, item dataframe.Value) error {
		columnType, ok := item.(dataframe.Type)
		if !ok {
			return dataframe.TypeErrorf("%s[%q] must be a data type such as pf.DataType.string(), not %s", p.Name, name, describe(item))
		}
		schema = append(schema, dataframe.Field{Name: name, Type: columnType})
		return nil
	})
	if err == nil && len(schema) == 0 {
		err = dataframe.ValueErrorf("%s needs at least one column", p.Name)
	}
	return schema, err
}

// eachEntry visits an object whose keys must be strings with something in them.
func (p Param) eachEntry(value dataframe.Value, visit func(key string, item dataframe.Value) error) error {
	entries, ok := entriesOf(value)
	if !ok {
		return p.mismatch(value)
	}
	for _, e := range entries {
		key, err := Param{Name: "a key of " + p.Name, NonEmpty: true}.checkText(e.Key)
		if err == nil {
			err = visit(key, e.Value)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// StringMap checks an object of strings that is no connector's, such as a catalog's options.
func StringMap(name string, value dataframe.Value) (map[string]string, error) {
	options := map[string]string{}
	return options, Param{Name: name, Kind: Options}.eachEntry(value, func(key string, item dataframe.Value) (err error) {
		options[key], err = Param{Name: fmt.Sprintf("%s[%q]", name, key)}.checkText(item)
		return err
	})
}

func entriesOf(value dataframe.Value) (dataframe.MapValue, bool) {
	row, ok := value.(dataframe.RowValue)
	if !ok {
		entries, ok := value.(dataframe.MapValue)
		return entries, ok
	}
	entries := make(dataframe.MapValue, len(row.Names))
	for i, name := range row.Names {
		entries[i] = dataframe.Entry{Key: name, Value: row.Values[i]}
	}
	return entries, true
}

func integerOf(value dataframe.Value) (int64, bool) {
	const largestExact = 1 << 53
	if f, ok := value.(float64); ok {
		return int64(f), f == math.Trunc(f) && math.Abs(f) <= largestExact
	}
	n, ok := value.(int64)
	return n, ok
}

// spell writes a checked argument as an option's value.
func spell(checked any) string {
	if names, ok := checked.([]string); ok {
		return strings.Join(names, ";")
	}
	return fmt.Sprint(checked)
}

// spellOffsets writes an Offsets argument as the Kafka connector wants it.
func spellOffsets(param string, value dataframe.Value) (string, error) {
	if text, ok := value.(string); ok {
		return text, nil
	}
	entries, ok := entriesOf(value)
	if !ok {
		return "", Param{Name: param, Kind: Offsets}.mismatch(value)
	}
	if len(entries) == 0 {
		return "", dataframe.ValueErrorf("%s needs an offset for every partition", param)
	}
	items := make([]string, len(entries))
	for i, e := range entries {
		partition, err := strconv.ParseUint(fmt.Sprint(e.Key), 10, 31) // an object's keys are always strings
		offset, whole := integerOf(e.Value)
		if err != nil || !whole {
			return "", dataframe.TypeErrorf("%s must map partition numbers to integers, not %s to %s", param, dataframe.Brief(e.Key), dataframe.Brief(e.Value))
		}
		items[i] = fmt.Sprintf("partition:%d,offset:%d", partition, offset)
	}
	return strings.Join(items, ";"), nil
}
