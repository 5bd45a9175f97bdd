package files

import (
	"bytes"
	"cmp"
	"context"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/tidwall/gjson"

	"pfrun/dataframe"
)

// A check of a declared schema looks at the start of a few files.
const (
	sampledFiles = 32
	checkedBytes = 16 << 10
)

// jsonSample is the start of a JSON file.
type jsonSample struct {
	text   string
	layout dataframe.JSONLayout
	// spansLines means that the first value goes on past its line, which Flink cannot read.
	spansLines bool
}

func sampleJSON(path string, limit int) (jsonSample, error) {
	start, _, err := head(path, limit)
	start = bytes.TrimSpace(start)
	line, _, more := bytes.Cut(start, []byte("\n"))
	line = bytes.TrimSpace(line)
	sample := jsonSample{text: string(start)}
	if rest, opens := bytes.CutPrefix(start, []byte("[")); opens && bytes.IndexAny(bytes.TrimSpace(rest), "{]") == 0 {
		sample.layout, sample.spansLines = dataframe.JSONArray, more && !bytes.HasSuffix(line, []byte("]"))
	} else if string(line) == "{" {
		sample.layout, sample.spansLines = dataframe.JSONSpread, true
	}
	return sample, err
}

// addTo adds the sample's whole objects to a shape. Broken ones are left for the engine to report.
func (j jsonSample) addTo(record *shape, m sampler) {
	add := func(v gjson.Result) bool {
		if v.IsObject() && gjson.Valid(v.Raw) {
			m.addJSON(record, v)
		}
		return true
	}
	switch j.layout {
	case dataframe.JSONArray:
		gjson.Parse(j.text).ForEach(func(_, v gjson.Result) bool { return add(v) })
	case dataframe.JSONSpread:
		gjson.ForEachLine(j.text, add)
	default:
		for line := range strings.Lines(j.text) {
			add(gjson.Parse(line))
		}
	}
}

func (s *source) jsonBatches(ctx context.Context) ([]batch, error) {
	sampled := spread(s.paths, sampledFiles)
	samples, err := inspectEach(ctx, sampled, func(path string) (jsonSample, error) { return sampleJSON(path, checkedBytes) })
	if err != nil {
		return nil, err
	}
	seen, m := &shape{}, newSampler()
	layouts, usual := map[string]dataframe.JSONLayout{}, dataframe.JSONLines
	for i, sample := range samples {
		if sample.spansLines && !s.Embedded {
			return nil, dataframe.ValueErrorf("%s spreads its JSON over several lines, but Flink reads one object a line; convert it first, as write_json() does", sampled[i])
		}
		own := &shape{}
		sample.addTo(own, m)
		if err := checkCase(s.dataFields(), own.schema(), sampled[i]); err != nil {
			return nil, err
		}
		if len(own.names) > 0 && slices.ContainsFunc(own.names, func(name string) bool { return seen.fields[name] == nil }) {
			sample.addTo(seen, m)
		}
		layouts[sampled[i]], usual = sample.layout, cmp.Or(usual, sample.layout)
	}
	s.adoptPartitions(func(name string) bool { return seen.fields[name] != nil })
	if s.endless {
		seen = &shape{} // the SQL of a job that outlives these files must not depend on them
	}
	template := s.jsonBatch(seen)
	if !s.Embedded {
		template.Paths = s.paths
		if s.Offline {
			return []batch{template}, nil
		}
		return []batch{template}, refuseJoinedRecords(ctx, s.paths)
	}
	var batches []batch
	for _, path := range s.paths {
		layout, sampled := layouts[path]
		if !sampled {
			layout = usual
		}
		template.FileSet = dataframe.FileSet{Paths: []string{path}, Compression: compressionOf(path), Layout: layout}
		batches = gather(batches, template)
	}
	return batches, nil
}

// jsonBatch declares as text every value that an engine would misread.
func (s *source) jsonBatch(seen *shape) batch {
	b := batch{options: map[string]string{}, misspellings: map[string][]string{}}
	for _, field := range s.dataFields() {
		if !s.readAsDeclared(field.Name) {
			field.Type = s.rawJSON(field.Type, cmp.Or(seen.fields[field.Name], &shape{}), false, b.options)
		}
		b.raw = append(b.raw, dataframe.Field{Name: field.Name, Type: field.Type})
	}
	// A name that no sample vouches for is checked in each row, against its likely other spellings.
	for _, field := range s.dataFields() {
		if seen.fields[field.Name] != nil || s.readAsDeclared(field.Name) || s.flag("fail-on-missing-field") || s.lenient() {
			continue
		}
		for _, other := range otherCases(field.Name) {
			if s.table.Columns.Index(other) < 0 && b.raw.Index(other) < 0 && !s.isComputed(other) {
				b.raw = append(b.raw, dataframe.Field{Name: other, Type: dataframe.String.Type()})
				b.misspellings[field.Name] = append(b.misspellings[field.Name], other)
			}
		}
	}
	if len(b.raw) == 0 {
		b.raw = dataframe.Schema{{Name: s.unusedName("pf_none"), Type: dataframe.String.Type()}}
	}
	b.held = b.raw
	return b
}

func otherCases(name string) []string {
	first, size := utf8.DecodeRuneInString(name)
	return []string{string(unicode.ToUpper(first)) + name[size:], string(unicode.ToLower(first)) + name[size:], strings.ToUpper(name), strings.ToLower(name)}
}

// rawJSON returns the type to read a declared one as, and adds any option that Flink needs for that.
func (s *source) rawJSON(t dataframe.Type, seen *shape, inCollection bool, options map[string]string) dataframe.Type {
	switch t = t.Nullable(); {
	case t.Is(dataframe.Row):
		t.Fields = slices.Clone(t.Fields)
		for i, field := range t.Fields {
			t.Fields[i].Type = s.rawJSON(field.Type, cmp.Or(seen.fields[field.Name], &shape{}), inCollection, options)
		}
		return t
	case t.Is(dataframe.Array):
		return dataframe.ArrayOf(s.rawJSON(*t.Elem, cmp.Or(seen.item, &shape{}), true, options))
	case t.Is(dataframe.Map):
		return dataframe.MapOf(dataframe.String.Type(), s.rawJSON(*t.Elem, &shape{}, true, options))
	case s.Embedded && t.Is(dataframe.Ordered):
		return dataframe.String.Type()
	case t.Is(dataframe.Timestamps) && inCollection:
		// Here Flink's own parser must do, which takes one spelling: that of the sample.
		if seen.iso && s.formatOption(standardOption) == "" {
			options[s.formatKey(standardOption)] = "ISO-8601"
		}
		if sampled := seen.inferred(); sampled.Is(dataframe.Timestamps) {
			t.Kind = sampled.Kind
		}
		// In SQL's spelling it takes 30 February. So does a cast, but that can be checked.
		if t.Is(dataframe.Timestamp) && !seen.iso && s.formatOption(standardOption) == "" && !s.lenient() {
			return dataframe.String.Type()
		}
		return t.Kind.WithPrecision(nanoDigits)
	case t.Is(checkedInCollections), !inCollection && t.Is(dataframe.Temporal|dataframe.Float32):
		return dataframe.String.Type()
	}
	return t
}

const standardOption = "timestamp-format.standard"
