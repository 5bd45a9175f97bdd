package files

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"

	"pfrun/dataframe"
	"pfrun/dataframe/connector"
)

// sieve is a scan that reads each JSON record as text, so that one which does not convert can be set aside whole.
type sieve struct {
	*scan
	record *dataframe.Term
	faults []fault
}

// fault is a way in which a record can be unreadable.
type fault struct{ found, reason *dataframe.Term }

// sift returns a frame of a reader's rows, and one of its unreadable records. Both come from one scan.
func (s *source) sift(ctx context.Context) (rows, rejects *dataframe.Frame, err error) {
	if s.Embedded {
		return nil, nil, needsFlink("a reader with rejects")
	}
	if s.table.Reading.OnlyRejects {
		s.table.Reading.OnlyRejects = false
		if s.frame, err = dataframe.Read(s.frame.Step, s.table); err == nil {
			_, rejects, err = s.sift(ctx)
		}
		return rejects, rejects, err
	}
	if err := cmp.Or(checkFormatOptions(s.table), s.find(ctx), s.checkRejectsPath(ctx)); err != nil {
		return nil, nil, err
	}
	s.Offline = true // so that a line with two records is rejected, rather than the whole file refused
	batches, err := s.jsonBatches(ctx)
	if err != nil {
		return nil, nil, err
	}
	v := s.newSieve(batches[0])
	origin := v.origin()
	v.convertAll(batches[0].misspellings)
	readable, reason := v.verdict()
	v.conditions = []*dataframe.Term{readable}
	v.converter.lenient = true
	if v.markEventTime(); v.err != nil {
		return nil, nil, v.err
	}
	if rows, err = v.frames(); err != nil {
		return nil, nil, err
	}
	raw := dataframe.Walk(rows)[0]
	unreadable := v.call("and", v.call("read_has_content", v.record), v.call("read_unless", readable))
	if rejects, err = s.over(dataframe.Filter{Condition: unreadable}, raw.Schema, raw); err == nil {
		rejects, err = s.over(dataframe.Project{Terms: []*dataframe.Term{v.record, reason, origin}}, s.table.Reading.Rejects.Columns, rejects)
	}
	return rows, rejects, cmp.Or(v.err, err)
}

func (s *source) checkRejectsPath(ctx context.Context) error {
	sink := *s.table.Reading.Rejects
	if !connector.IsFiles(sink) || s.root == "" {
		return nil
	}
	path, _, err := s.locate(ctx, sink.Options[pathOption])
	if err == nil && strings.HasPrefix(path+"/", strings.TrimRight(s.root, "/")+"/") {
		return dataframe.ValueErrorf("rejects is inside %s, so the reader would read its own rejects; choose a directory beside it", s.root)
	}
	return err
}

func (s *source) newSieve(b batch) *sieve {
	name := s.unusedName("pf_record")
	c := &scan{
		source: s, batch: batch{FileSet: b.FileSet, raw: textColumns([]string{name})},
		converter: converter{standard: s.formatOption(standardOption), epochUnit: s.table.Reading.EpochUnit},
	}
	c.declare()
	prefix := s.formatKey("")
	maps.DeleteFunc(c.table.Options, func(key, _ string) bool { return strings.HasPrefix(key, prefix) })
	c.table.Format, c.table.Options[strings.TrimSuffix(prefix, "json.")+"format"] = "", "raw"
	v := &sieve{scan: c, record: c.rawColumn(name)}
	if connector.IsFiles(c.table) {
		v.record = c.call("read_unmarked", v.record)
	}
	return v
}

// convertAll gives every column its value, and notes each way in which that can fail.
func (v *sieve) convertAll(misspellings map[string][]string) {
	v.reject(v.call("read_unless", v.call("read_is_object", v.record)), text(dataframe.NotAnObject))
	inRecord := v.dataFields()
	for _, field := range v.source.table.Columns {
		var term *dataframe.Term
		if inRecord.Index(field.Name) < 0 {
			term = v.column(field)
		} else {
			term = v.field(member("$", field.Name), field.Name, inRecord[inRecord.Index(field.Name)].Type)
		}
		for _, other := range misspellings[field.Name] {
			v.reject(v.call("and", v.call("is_null", term), v.call("is_not_null", v.anything(member("$", other)))),
				text(fmt.Sprintf("the schema declares %q, but the record has %q", field.Name, other)))
		}
		if field.Type.NotNull {
			v.reject(v.call("is_null", term), text(fmt.Sprintf("a value is missing in column %q", field.Name)))
		}
		v.values = append(v.values, term)
	}
	v.compute()
	if w := v.source.table.Watermark; w != nil {
		v.reject(v.call("is_null", v.values[v.frame.Schema.Index(w.Column)]), text(fmt.Sprintf("the event time is missing in column %q", w.Column)))
	}
}

func member(path, name string) string {
	return path + "['" + strings.NewReplacer(`\`, `\\`, `'`, `\'`).Replace(name) + "']"
}

func (v *sieve) at(function, path string) *dataframe.Term {
	return v.call(function, v.record, text("lax "+path))
}

// anything is the text of whatever is at a path.
func (v *sieve) anything(path string) *dataframe.Term {
	scalar := v.at("read_json_scalar", path)
	return v.call("read_if", scalar, v.call("is_not_null", scalar), v.at("read_json_nested", path))
}

// field converts the value at a path, or gives NULL.
func (v *sieve) field(path, name string, to dataframe.Type) *dataframe.Term {
	if to.Is(dataframe.String) {
		return v.anything(path)
	}
	opens := func(bracket string) *dataframe.Term {
		return v.call("starts_with", v.at("read_json_nested", path), text(bracket))
	}
	lenient := converter{lenient: true, standard: v.standard, epochUnit: v.epochUnit}
	var term *dataframe.Term
	switch {
	case to.Is(dataframe.Row):
		args := []*dataframe.Term{v.call("read_if", text(""), opens("{"), null(dataframe.String.Type())), null(to)}
		for _, field := range to.Fields {
			args = append(args, v.field(member(path, field.Name), name+"."+field.Name, field.Type))
		}
		v.rejectMisfit(args[0], path, name, to)
		return v.call("read_struct", args...)
	case to.Is(dataframe.Array) && to.Elem.Is(dataframe.String|dataframe.Numbers|dataframe.Bool):
		items := v.at("read_json_items", path)
		term = lenient.convert(plain(v.call("read_if", items, opens("["), null(items.Type)), name), to)
	case to.Is(dataframe.Nested):
		return v.keep(nil, dataframe.ValueErrorf("with rejects, a list can hold only strings, numbers or booleans, and there can be no map, "+
			"but column %q is %s; declare it as a string, which gets its JSON text", name, to))
	default:
		term = lenient.convert(plain(v.at("read_json_scalar", path), name), to)
	}
	v.rejectMisfit(term, path, name, to)
	return v.keep(term, lenient.err)
}

func (v *sieve) rejectMisfit(converted *dataframe.Term, path, name string, to dataframe.Type) {
	v.reject(v.call("and", v.call("is_null", converted), v.call("is_not_null", v.anything(path))),
		v.call("read_quoted", v.anything(path), text(fmt.Sprintf(" is not a valid %s in column %q", to, name))))
}

func (v *sieve) reject(found, reason *dataframe.Term) {
	v.faults = append(v.faults, fault{found, reason})
}

// verdict returns whether a record has no fault, and else the reason for its first.
func (v *sieve) verdict() (readable, reason *dataframe.Term) {
	reason = null(dataframe.String.Type())
	found := make([]*dataframe.Term, len(v.faults))
	for i, f := range slices.Backward(v.faults) {
		found[i], reason = f.found, v.call("read_if", f.reason, f.found, reason)
	}
	return v.call("read_unless", v.call("or", found...)), reason
}

// origin is a record's file, or its topic, partition and offset.
func (v *sieve) origin() *dataframe.Term {
	if connector.IsFiles(v.table) {
		return v.filePath()
	}
	origin := v.metadata("topic", dataframe.String)
	for _, part := range []*dataframe.Term{v.metadata("partition", dataframe.Int32), v.metadata("offset", dataframe.Int64)} {
		origin = v.call("add", v.call("add", origin, text("/")), v.cast(part, dataframe.String.Type()))
	}
	return origin
}

// metadata declares a key unless the script has, as Flink takes each only once.
func (v *sieve) metadata(key string, kind dataframe.Kind) *dataframe.Term {
	for name, declared := range v.table.Metadata {
		if declared == key {
			return v.rawColumn(name)
		}
	}
	return v.addMetadata(v.unusedName("pf_"+key), kind.Type(), key)
}
