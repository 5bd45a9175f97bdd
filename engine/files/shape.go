package files

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/tidwall/gjson"

	"pfrun/dataframe"
)

// shape is what a sample of a column's values has shown.
type shape struct {
	// kinds holds every kind seen.
	kinds dataframe.Kind
	// nanos means that a time had more than six fraction digits, and iso that one had a T.
	nanos, iso bool
	item       *shape
	names      []string
	fields     map[string]*shape
}

// field returns the shape of an object's field, adding it if it is new.
func (s *shape) field(name string) *shape {
	if s.fields == nil {
		s.fields = map[string]*shape{}
	}
	if s.fields[name] == nil {
		s.fields[name], s.names = &shape{}, append(s.names, name)
	}
	return s.fields[name]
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
	parts := m.timestamp.FindStringSubmatch(text)
	if parts == nil {
		s.kinds |= dataframe.String
		return
	}
	clock, zone := parts[m.timestamp.SubexpIndex("clock")], parts[m.timestamp.SubexpIndex("zone")]
	_, err := time.Parse(time.DateOnly, text[:len(time.DateOnly)])
	switch {
	case err != nil:
		s.kinds |= dataframe.String
	case clock == "":
		s.kinds |= dataframe.Date
	case zone == "":
		s.kinds |= dataframe.Timestamp
	default:
		s.kinds |= dataframe.TimestampLTZ
	}
	s.iso = s.iso || strings.HasPrefix(clock, "T")
	s.nanos = s.nanos || len(strings.TrimRight(strings.TrimSuffix(clock, zone), "0")) > len("T00:00:00.")+microDigits
}

// inferred returns the type that holds every value seen. Text holds any mixture.
func (s *shape) inferred() dataframe.Type {
	only := func(kinds dataframe.Kind) bool { return s.kinds != 0 && s.kinds&^kinds == 0 }
	// More keys than this are data, not field names.
	const mostFields = 200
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
