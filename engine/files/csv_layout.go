package files

import (
	"bytes"
	"cmp"
	"context"
	"encoding/csv"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
	"unicode/utf8"

	"pfrun/dataframe"
)

const (
	delimiterOption = "field-delimiter"
	// mostTitleRows is how far down a header is looked for.
	mostTitleRows = 30
	csvHeadBytes  = 256 << 10
)

// csvLayout is what the start of a CSV file shows.
type csvLayout struct {
	dataframe.CSVDialect
	// names has one distinct name for each column. It is nil for a file with no rows.
	names []string
	// headings are the title rows, then the header.
	headings [][]string
}

// csvRow is a record, and how many rows and blank lines come before it.
type csvRow struct {
	cells    []string
	position int
}

func newCSVReader(r io.Reader, delimiter string) *csv.Reader {
	reader := csv.NewReader(r)
	reader.Comma, _ = utf8.DecodeRuneInString(delimiter)
	reader.FieldsPerRecord = -1
	return reader
}

// parseRows leaves out a last row that the sample's end may have cut. The engine reports any that is broken.
func parseRows(start []byte, whole bool, delimiter string, limit int) []csvRow {
	reader := newCSVReader(bytes.NewReader(start), delimiter)
	reader.LazyQuotes = true
	var rows []csvRow
	for quotedBreaks := 0; len(rows) < limit; {
		cells, err := reader.Read()
		if err != nil || !whole && reader.InputOffset() == int64(len(start)) {
			break
		}
		line, _ := reader.FieldPos(0)
		rows = append(rows, csvRow{cells, line - 1 - quotedBreaks})
		for _, cell := range cells {
			quotedBreaks += strings.Count(cell, "\n")
		}
	}
	return rows
}

func isBlank(cells []string) bool {
	return !slices.ContainsFunc(cells, func(cell string) bool { return cell != "" })
}

// declaredIn counts the declared columns that a row names, in any case.
func (s *source) declaredIn(cells []string) int {
	named := make(map[string]bool, len(cells))
	for _, cell := range cells {
		named[strings.ToLower(strings.TrimSpace(cell))] = true
	}
	count := 0
	for _, field := range s.dataFields() {
		if named[strings.ToLower(field.Name)] {
			count++
		}
	}
	return count
}

// delimiter asks DuckDB, unless the script gave one or the header shows that the likely one is right.
func (s *source) delimiter(ctx context.Context, path string, start []byte, likely string) (string, error) {
	if given := s.formatOption(delimiterOption); given != "" {
		return given, nil
	}
	first := parseRows(start, true, likely, 1)
	namesAll := len(first) == 1 && len(first[0].cells) > 1 && s.table.Columns != nil && s.declaredIn(first[0].cells) == len(s.dataFields())
	if compression := compressionOf(path); namesAll || len(first) == 0 || s.DuckDB == nil || !slices.Contains([]string{"", "gzip", "zstd"}, compression) {
		return likely, nil
	}
	pattern := strings.NewReplacer("[", "[[]", "*", "[*]", "?", "[?]").Replace(path)
	rows, err := s.DuckDB.Ask(ctx, fmt.Sprintf(`SELECT Delimiter FROM sniff_csv(%s, compression = '%s', quote = '"', escape = '"', comment = '', `+
		`all_varchar = true, null_padding = true, strict_mode = false, ignore_errors = true, sample_size = 200)`,
		dataframe.QuoteText(pattern), cmp.Or(compressionOf(path), "none")))
	if errors.Is(err, dataframe.ErrUnsupported) {
		return likely, nil
	}
	if err != nil {
		return "", dataframe.ValueErrorf("cannot tell how the cells of %s are separated; give read_csv() a delimiter (%v)", path, err)
	}
	delimiter, _ := rows[0][0].(string)
	return delimiter, nil
}

// readLayouts returns the layout of each file.
func (s *source) readLayouts(ctx context.Context) ([]csvLayout, error) {
	var layouts []csvLayout
	likely := ","
	for _, path := range s.paths {
		layout, err := s.readLayout(ctx, path, likely)
		if err != nil {
			return nil, err
		}
		layouts, likely = append(layouts, layout), layout.Delimiter
	}
	return layouts, nil
}

// readLayout finds a file's delimiter and header.
func (s *source) readLayout(ctx context.Context, path, likely string) (csvLayout, error) {
	const rowLimit = 2 * mostTitleRows
	start, whole, err := head(path, csvHeadBytes)
	if err != nil {
		return csvLayout{}, err
	}
	if err := checkUTF8(path, start, whole); err != nil {
		return csvLayout{}, err
	}
	layout := csvLayout{CSVDialect: dataframe.CSVDialect{Quote: `"`, Escape: `"`, Header: s.table.Reading.Header != dataframe.NoHeader}}
	if layout.Delimiter, err = s.delimiter(ctx, path, start, likely); err != nil {
		return csvLayout{}, err
	}
	if !bytes.Contains(start, []byte("\n")) && bytes.Count(start, []byte("\r")) > 1 {
		return csvLayout{}, dataframe.ValueErrorf("%s ends its lines with a bare carriage return; save it with line feeds", path)
	}
	rows := parseRows(start, whole, layout.Delimiter, rowLimit)
	if !slices.ContainsFunc(rows, func(row csvRow) bool { return !isBlank(row.cells) }) {
		if !whole || len(rows) == rowLimit {
			err = dataframe.ValueErrorf("%s starts with only empty rows, or with a row of more than %d KB", path, csvHeadBytes>>10)
		}
		return layout, err
	}
	if layout.Header {
		at := s.headerIndex(rows)
		for _, row := range rows[:at+1] {
			layout.headings = append(layout.headings, row.cells)
		}
		layout.TitleRows, layout.names = rows[at].position, columnNames(rows[at].cells)
	} else {
		layout.names = columnNames(make([]string, len(rows[0].cells)))
	}
	return layout, nil
}

func checkUTF8(path string, start []byte, whole bool) error {
	line := 0
	for text := range bytes.Lines(start) {
		if line++; !utf8.Valid(text) && (whole || bytes.HasSuffix(text, []byte("\n"))) {
			return notUTF8(path, line)
		}
	}
	return nil
}

func notUTF8(path string, line int) error {
	return dataframe.ValueErrorf("line %d of %s is not UTF-8; save the file as UTF-8", line, path)
}

// headerIndex picks the row that names the most declared columns, or else the first that is not a title.
// A title is narrower than the rows, or has nothing after its first cell.
func (s *source) headerIndex(rows []csvRow) int {
	widths, width := map[int]int{}, 0
	for _, row := range rows {
		n := len(row.cells)
		if widths[n]++; widths[n] >= widths[width] && (n > 1 || width <= 1) || width <= 1 && n > 1 {
			width = n
		}
	}
	rows = rows[:min(len(rows), mostTitleRows)]
	best, most := 0, 0
	for i, row := range rows {
		if count := s.declaredIn(row.cells); count > most {
			best, most = i, count
		}
	}
	if most > 0 {
		return best
	}
	return max(0, slices.IndexFunc(rows, func(row csvRow) bool { return len(row.cells) >= width && !isBlank(row.cells[min(1, width-1):]) }))
}

// columnNames names a column that has no usable name of its own by its position.
func columnNames(header []string) []string {
	names := make([]string, len(header))
	for i, cell := range header {
		names[i] = strings.Join(strings.FieldsFunc(strings.TrimSpace(cell), func(r rune) bool { return r == '\n' || r == '\r' }), " ")
		if dataframe.CheckName(names[i]) != nil || slices.Contains(names[:i], names[i]) {
			names[i] = positionalName(i)
		}
	}
	return names
}

func positionalName(i int) string { return fmt.Sprintf("column_%d", i+1) }
