package files

import (
	"bufio"
	"context"
	"encoding/csv"
	"errors"
	"io"
	"os"
	"slices"
	"strings"
	"unicode/utf8"

	"pfrun/dataframe"
)

const (
	// comparedCells of a heading tell it from data.
	comparedCells = 4
	// mostCheckedBytes bounds the files that pfrun reads through before Flink does.
	mostCheckedBytes = 256 << 20
)

// skipHeadings drops the rows of a CSV file that are not data. It returns the test that a row is not a heading, if one is needed.
func (c *scan) skipHeadings() *dataframe.Term {
	if c.table.Format != "csv" || c.root == "" {
		return nil
	}
	if c.converter.lenient && !c.Embedded {
		// Flink pads a short row with NULL, which it must then not give for an empty cell.
		c.table.Options[c.formatKey("null-literal")], c.keepsEmptyCells = "pfrun: no cell is null", true
		c.conditions = append(c.conditions, c.call("is_not_null", c.table.Columns.Column(len(c.raw)-1)))
	}
	cells, filled := make([]*dataframe.Term, len(c.raw)), make([]*dataframe.Term, len(c.raw))
	for i, field := range c.raw {
		cells[i] = c.rawColumn(field.Name)
		filled[i] = c.call("is_not_null", cells[i])
	}
	c.conditions = append(c.conditions, c.call("or", filled...))
	var isHeading []*dataframe.Term
	for _, heading := range c.headings {
		if !isBlank(heading) {
			isHeading = append(isHeading, c.startsAs(cells, heading))
		}
	}
	if isHeading == nil {
		return nil
	}
	notHeading := c.call("read_unless", c.call("or", isHeading...))
	if c.conditions = append(c.conditions, notHeading); c.unseenHeader {
		c.conditions = append(c.conditions, c.headerInOrder(cells))
	}
	return notHeading
}

func (c *scan) startsAs(cells []*dataframe.Term, heading []string) *dataframe.Term {
	var same []*dataframe.Term
	for i, cell := range cells[:min(len(cells), comparedCells)] {
		if i < len(heading) && heading[i] != "" {
			same = append(same, c.call("eq", cell, text(heading[i])))
		} else {
			same = append(same, c.call("is_null", cell))
		}
	}
	return c.call("and", same...)
}

// headerInOrder fails on a row of the header's names in another order or case.
func (c *scan) headerInOrder(cells []*dataframe.Term) *dataframe.Term {
	names := c.headings[len(c.headings)-1]
	folded := make([]*dataframe.Term, len(names))
	for i, name := range names {
		folded[i] = text(strings.ToLower(strings.TrimSpace(name)))
	}
	var isName, inPlace []*dataframe.Term
	for i, cell := range cells {
		if names[i] == "" {
			continue
		}
		isName = append(isName, c.call("read_is_name", append([]*dataframe.Term{cell}, folded...)...))
		inPlace = append(inPlace, c.call("eq", cell, text(names[i])))
	}
	ok := c.call("or", c.call("read_unless", c.call("and", isName[:min(len(isName), comparedCells)]...)), c.call("and", inPlace...))
	message := "a file has another header; where pfrun cannot look at each file first, the columns must be, in order: " + strings.Join(names, ", ")
	return c.call("read_checked", ok, ok, text(message))
}

// allowUntidyRows lets Flink pass titles and blank lines. Its only way is to ignore every broken row,
// so the files are first read through here.
func (s *source) allowUntidyRows(ctx context.Context, batches []batch) error {
	if s.Embedded || s.lenient() {
		return nil
	}
	checkable := !s.endless && totalSize(s.paths) <= mostCheckedBytes
	for _, b := range batches {
		if !checkable && len(b.headings) > 1 {
			return dataframe.ValueErrorf("%s has a title above its header, which Flink can skip only in unmonitored files of up to %d MB in all; remove it",
				b.Paths[0], mostCheckedBytes>>20)
		}
		if !checkable {
			continue
		}
		untidy, err := inspectEach(ctx, b.Paths, func(path string) (bool, error) {
			check := &rowCheck{batch: b, path: path}
			err := withUnmarkedText(path, check.readAll)
			return check.untidy, err
		})
		if err != nil {
			return err
		}
		if slices.Contains(untidy, true) {
			b.options[s.formatKey("ignore-parse-errors")] = "true"
		}
	}
	return nil
}

func totalSize(paths []string) (size int64) {
	for _, path := range paths {
		if info, err := os.Stat(path); err == nil {
			size += info.Size()
		}
	}
	return size
}

// rowCheck reads through one CSV file.
type rowCheck struct {
	batch
	path string
	// untidy means that the file has a title or a blank line.
	untidy bool
	// looseQuote is a line with a quote inside an unquoted cell, which the engines take and this check cannot judge.
	looseQuote int
}

func (k *rowCheck) readAll(r *bufio.Reader) error {
	reader := newCSVReader(r, k.CSV.Delimiter)
	reader.ReuseRecord = true
	for row, nextLine := 0, 1; ; row++ {
		offset := reader.InputOffset()
		cells, err := reader.Read()
		broken, isBroken := errors.AsType[*csv.ParseError](err)
		switch {
		case errors.Is(err, io.EOF):
			if k.untidy = k.untidy || reader.InputOffset() > offset; k.untidy && k.looseQuote > 0 {
				return dataframe.ValueErrorf("line %d of %s has a quote inside a cell that is not quoted; quote the cell, and double that quote", k.looseQuote, k.path)
			}
			return nil
		case errors.Is(err, csv.ErrBareQuote):
			k.looseQuote, nextLine = broken.Line, broken.Line+1
			continue
		case isBroken:
			return dataframe.ValueErrorf("line %d of %s has a quoted cell that does not end where it should; a quote inside one is written twice", broken.StartLine, k.path)
		case err != nil:
			return dataframe.ValueErrorf("cannot read %s: %v", k.path, err)
		}
		line, _ := reader.FieldPos(0)
		if k.untidy = k.untidy || line > nextLine || row+1 < len(k.headings); row >= len(k.headings) {
			if err := k.checkData(cells, line); err != nil {
				return err
			}
		}
		lastLine, _ := reader.FieldPos(len(cells) - 1)
		nextLine = lastLine + strings.Count(cells[len(cells)-1], "\n") + 1
	}
}

func (k *rowCheck) checkData(cells []string, line int) error {
	if len(cells) != len(k.raw) {
		return dataframe.ValueErrorf("line %d of %s has %d cells, but the file has %d columns", line, k.path, len(cells), len(k.raw))
	}
	if slices.ContainsFunc(cells, func(cell string) bool { return !utf8.ValidString(cell) }) {
		return notUTF8(k.path, line)
	}
	compared := cells[:min(len(cells), comparedCells)]
	for _, heading := range k.headings {
		shared := min(len(heading), len(compared))
		if slices.Equal(heading[:shared], compared[:shared]) && isBlank(compared[shared:]) && !isBlank(heading) {
			return dataframe.ValueErrorf("line %d of %s repeats the header or title, so Flink could not tell it from data; remove it", line, k.path)
		}
	}
	return nil
}
