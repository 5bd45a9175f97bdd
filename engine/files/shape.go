package files

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/tidwall/gjson"

	"pfrun/dataframe"
)

// shape is what a column's values have shown.
type shape struct {
	// kinds holds every kind seen.
	kinds dataframe.Kind
	// nanos means that a time had more than six fraction digits, and iso that one had a T.
	nanos, iso bool
	item       *shape
	names      []string
	fields     map[string]*shape
	// lastTimes has the latest time of each length. One that differs only in its digits needs no second look.
	lastTimes map[int]string
}

const (
	// More keys than mostFields are data, not field names.
	mostFields = 200
	// mostKeptFields bounds memory. It is more than a frame can have.
	mostKeptFields = 10_000
)

// merge adds what other values have shown.
func (s *shape) merge(others ...*shape) {
	for _, other := range others {
		s.kinds, s.nanos, s.iso = s.kinds|other.kinds, s.nanos || other.nanos, s.iso || other.iso
		if other.item != nil {
			s.item = cmp.Or(s.item, &shape{})
			s.item.merge(other.item)
		}
		for _, name := range other.names {
			s.field(name).merge(other.fields[name])
		}
	}
}

// field returns the shape of an object's field, adding it if it is new.
func (s *shape) field(name string) *shape {
	field := s.fields[name]
	if field != nil {
		return field
	}
	if field = (&shape{}); len(s.names) == mostKeptFields {
		return field
	}
	if s.fields == nil {
		s.fields = map[string]*shape{}
	}
	name = strings.Clone(name) // or it keeps all the text around it in memory
	s.fields[name], s.names = field, append(s.names, name)
	return field
}

// sampler adds values to shapes.
type sampler struct{ timestamp *regexp.Regexp }

func newSampler() sampler { return sampler{regexp.MustCompile(dataframe.TimestampShape)} }

func (m sampler) addJSON(s *shape, v gjson.Result) {
	switch {
	case v.Type == gjson.String:
		m.addText(s, v.Str)
	case v.Type == gjson.Number:
		s.kinds |= numberKind(v.Raw)
	case v.IsBool():
		s.kinds |= dataframe.Bool
	case v.IsArray():
		if s.kinds |= dataframe.Array; s.item == nil {
			s.item = &shape{}
		}
		v.ForEach(func(_, item gjson.Result) bool { m.addJSON(s.item, item); return true })
	case v.IsObject():
		s.kinds |= dataframe.Row
		v.ForEach(func(key, field gjson.Result) bool { m.addJSON(s.field(key.Str), field); return true })
	}
}

// addCell adds text that could be anything. Digits with a leading zero or plus are a code, not a number.
func (m sampler) addCell(s *shape, cell string) {
	trimmed := strings.Trim(cell, " ")
	switch {
	case cell == "" || cell == " " || s.kinds&dataframe.String != 0:
	case strings.EqualFold(trimmed, "true") || strings.EqualFold(trimmed, "false"):
		s.kinds |= dataframe.Bool
	case trimmed != "" && strings.Trim(trimmed, "0123456789+-.eE") == "" && gjson.Valid(trimmed):
		s.kinds |= numberKind(trimmed)
	case slices.Contains([]string{"NaN", "inf", "-inf", "Infinity", "-Infinity"}, trimmed):
		s.kinds |= dataframe.Float64
	default:
		m.addText(s, trimmed)
	}
}

func numberKind(digits string) dataframe.Kind {
	if strings.ContainsAny(digits, ".eEnN") {
		return dataframe.Float64
	}
	if _, err := strconv.ParseInt(digits, 10, 64); err == nil {
		return dataframe.Int64
	}
	if len(digits) <= dataframe.MaxPrecision {
		return dataframe.Decimal
	}
	return dataframe.String
}

func (m sampler) addText(s *shape, text string) {
	if s.kinds&dataframe.String != 0 {
		return
	}
	if last, ok := s.lastTimes[len(text)]; ok && spelledAlike(last, text) && startsWithDate(text) {
		return
	}
	parts := m.timestamp.FindStringSubmatch(text)
	if parts == nil {
		s.kinds |= dataframe.String
		return
	}
	clock, zone := parts[m.timestamp.SubexpIndex("clock")], parts[m.timestamp.SubexpIndex("zone")]
	switch {
	case !startsWithDate(text):
		s.kinds |= dataframe.String
	case clock == "":
		s.kinds |= dataframe.Date
	case zone == "":
		s.kinds |= dataframe.Timestamp
	default:
		s.kinds |= dataframe.TimestampLTZ
	}
	s.iso = s.iso || strings.HasPrefix(clock, "T")
	const microsLength = len("T00:00:00.") + microDigits
	clock = strings.TrimSuffix(clock, zone)
	if s.nanos = s.nanos || len(strings.TrimRight(clock, "0")) > microsLength; s.nanos || len(clock) <= microsLength {
		if s.lastTimes == nil {
			s.lastTimes = map[int]string{}
		}
		s.lastTimes[len(text)] = strings.Clone(text)
	}
}

func startsWithDate(text string) bool {
	_, err := time.Parse(time.DateOnly, text[:len(time.DateOnly)])
	return err == nil
}

// spelledAlike reports whether two texts of one length differ only in their digits.
func spelledAlike(a, b string) bool {
	for i := range len(a) {
		if a[i] != b[i] && (a[i]-'0' > 9 || b[i]-'0' > 9) {
			return false
		}
	}
	return true
}

// inferred returns the type that holds every value seen. Text holds any mixture.
func (s *shape) inferred() dataframe.Type {
	only := func(kinds dataframe.Kind) bool { return s.kinds != 0 && s.kinds&^kinds == 0 }
	switch {
	case only(dataframe.Bool), only(dataframe.Int64), only(dataframe.Date):
		return s.kinds.Type()
	case only(dataframe.Int64 | dataframe.Decimal):
		return dataframe.DecimalOf(dataframe.MaxPrecision, 0)
	case only(dataframe.Numbers):
		return dataframe.Float64.Type()
	case only(dataframe.Date|dataframe.Timestamps) && s.nanos:
		return slices.Max(s.kinds.Each()).WithPrecision(nanoDigits)
	case only(dataframe.Date | dataframe.Timestamps):
		return slices.Max(s.kinds.Each()).WithPrecision(microDigits)
	case only(dataframe.Array):
		return dataframe.ArrayOf(s.item.inferred())
	case only(dataframe.Row) && len(s.names) > mostFields:
		return dataframe.MapOf(dataframe.String.Type(), dataframe.String.Type())
	case only(dataframe.Row) && len(s.names) > 0:
		return dataframe.RowOf(s.schema())
	}
	return dataframe.String.Type()
}

func (s *shape) schema() dataframe.Schema {
	schema := make(dataframe.Schema, len(s.names))
	for i, name := range s.names {
		schema[i] = dataframe.Field{Name: name, Type: s.fields[name].inferred()}
	}
	return schema
}

// checkCase refuses a declared name that the data spells only in another case, as it would read as NULL.
func checkCase(declared, data dataframe.Schema, path string) error {
	for _, field := range declared {
		if i := data.Index(field.Name); i >= 0 {
			if err := checkCase(innermostFields(field.Type), innermostFields(data[i].Type), path); err != nil {
				return fmt.Errorf("in %q: %w", field.Name, err)
			}
			continue
		}
		for _, other := range data {
			if strings.EqualFold(other.Name, field.Name) && declared.Index(other.Name) < 0 {
				return dataframe.ValueErrorf("the schema declares %q, but %s has %q; did you mean that?", field.Name, path, other.Name)
			}
		}
	}
	return nil
}

func innermostFields(t dataframe.Type) dataframe.Schema {
	for t.Elem != nil {
		t = *t.Elem
	}
	return t.Fields
}
