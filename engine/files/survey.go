package files

import (
	"bufio"
	"context"
	"errors"
	"io"
	"runtime"
	"slices"
	"strings"
	"unicode"

	"github.com/tidwall/gjson"

	"pfrun/dataframe"
)

// A schema is inferred from every record. A sample would miss a rare key, whose values a copy would then lose.

const (
	// surveyedBytes is how much JSON one core takes at a time.
	surveyedBytes = 1 << 20
	longestRecord = 64 << 20
)

// surveyJSON returns the shape of a file's records, using the cores that other files leave free.
// Broken records are left for the engine to report.
func (s *source) surveyJSON(ctx context.Context, path string, m sampler) (*shape, error) {
	start, err := sampleJSON(path, checkedBytes)
	if err != nil {
		return nil, err
	}
	split := new(objectSplitter).split
	if s.lenient() && start.layout == dataframe.JSONLines {
		split = bufio.ScanLines // a broken line must not swallow the next
	}
	record, cores := &shape{}, max(1, runtime.GOMAXPROCS(0)/len(s.paths))
	err = withUnmarkedText(path, func(r *bufio.Reader) error {
		records := bufio.NewScanner(r)
		records.Split(split)
		records.Buffer(make([]byte, checkedBytes), longestRecord)
		for runs := nextRuns(records, cores); runs != nil; runs = nextRuns(records, cores) {
			shapes, err := inspectEach(ctx, runs, func(run []string) (*shape, error) { return m.shapeOf(run), nil })
			if err != nil {
				return err
			}
			record.merge(shapes...)
		}
		return records.Err()
	})
	if errors.Is(err, bufio.ErrTooLong) {
		return nil, dataframe.ValueErrorf("%s has a record that is not closed, or is longer than %d MB", path, longestRecord>>20)
	}
	return record, unreadable(ctx, path, err)
}

func unreadable(ctx context.Context, path string, err error) error {
	if err == nil || ctx.Err() != nil {
		return err
	}
	return dataframe.ValueErrorf("cannot read %s: %v", path, err)
}

// nextRuns returns up to n runs of records.
func nextRuns(records *bufio.Scanner, n int) (runs [][]string) {
	for range n {
		var run []string
		for size := 0; size < surveyedBytes && records.Scan(); size += len(records.Bytes()) + 1 {
			run = append(run, records.Text())
		}
		if run != nil {
			runs = append(runs, run)
		}
	}
	return runs
}

func (m sampler) shapeOf(records []string) *shape {
	record := &shape{}
	for _, text := range records {
		if !gjson.Valid(text) {
			if text = standardJSON(text); !gjson.Valid(text) {
				continue
			}
		}
		if v := gjson.Parse(text); v.IsObject() {
			m.addJSON(record, v)
		}
	}
	return record
}

// standardJSON respells what an engine takes though JSON does not: NaN, Infinity, a trailing comma, a raw tab.
func standardJSON(text string) string {
	var standard strings.Builder
	for text != "" {
		size := max(1, len(text)-len(strings.TrimLeftFunc(text, unicode.IsLetter)))
		if text[0] == '"' {
			size = max(1, len(gjson.Parse(text).Raw))
		}
		token := text[:size]
		switch text = text[size:]; {
		case strings.EqualFold(token, "nan") || strings.EqualFold(token, "inf") || strings.EqualFold(token, "infinity"):
			token = "0.0"
		case token[0] == '"':
			token = strings.Map(func(r rune) rune { return max(r, ' ') }, token)
		case token == ",":
			if rest := strings.TrimSpace(text); strings.HasPrefix(rest, "}") || strings.HasPrefix(rest, "]") {
				token = ""
			}
		}
		standard.WriteString(token)
	}
	return standard.String()
}

// objectSplitter finds the outermost objects, on lines, indented or in an array. A decoder would stop at NaN.
type objectSplitter struct {
	// scanned is how much of the pending text has been looked at.
	scanned, start, depth int
	inString              bool
}

func (o *objectSplitter) split(text []byte, _ bool) (advance int, object []byte, err error) {
	i := o.scanned
	for ; i < len(text); i++ {
		switch c := text[i]; {
		case o.inString:
			if o.inString = c != '"' && c != '\n'; c == '\\' {
				i++
			}
		case c == '"':
			o.inString = true
		case c == '{':
			if o.depth++; o.depth == 1 {
				o.start = i
			}
		case c == '}' && o.depth > 0:
			if o.depth--; o.depth == 0 {
				o.scanned = 0
				return i + 1, text[o.start : i+1], nil
			}
		}
	}
	o.scanned = i
	return 0, nil, nil
}

// surveyCSV returns the shape of a file's rows.
func (s *source) surveyCSV(ctx context.Context, path string, layout csvLayout, m sampler) (*shape, error) {
	columns, filled := make([]shape, len(layout.names)), make([]bool, len(layout.names))
	err := withUnmarkedText(path, func(r *bufio.Reader) error {
		reader := newCSVReader(r, layout.Delimiter)
		reader.LazyQuotes, reader.ReuseRecord = true, true
		for row := 0; ctx.Err() == nil; row++ {
			cells, err := reader.Read()
			if errors.Is(err, io.EOF) {
				return nil
			} else if err != nil {
				return err
			}
			if row < len(layout.headings) || len(cells) != len(columns) {
				continue
			}
			for i, cell := range cells {
				if filled[i] = filled[i] || cell != ""; !slices.Contains(s.table.Reading.NullValues, strings.TrimLeft(cell, " ")) {
					m.addCell(&columns[i], cell)
				}
			}
		}
		return context.Cause(ctx)
	})
	if err != nil {
		return nil, unreadable(ctx, path, err)
	}
	record := &shape{}
	for i, name := range layout.names {
		// Spreadsheets leave empty columns behind.
		if layout.Header && name == positionalName(i) && !filled[i] {
			continue
		}
		var heading shape
		m.addCell(&heading, name)
		if s.table.Reading.Header == dataframe.AssumedHeader && heading.kinds != dataframe.String && heading.kinds&columns[i].kinds != 0 {
			return nil, dataframe.ValueErrorf("the first row of %s has %q, which looks like data; pass header: false if it is, or header: true if it names a column", path, name)
		}
		record.field(name).merge(&columns[i])
	}
	return record, nil
}
