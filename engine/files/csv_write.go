package files

import (
	"context"
	"crypto/rand"
	"encoding/base64"
	"encoding/csv"
	"encoding/json"
	"errors"
	"io"
	"math"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"time"
	"unicode/utf8"

	"pfrun/dataframe"
)

// CSVWriter writes rows as text that read_csv gives back.
type CSVWriter struct {
	out    *csv.Writer
	schema dataframe.Schema
	cells  []string
}

// NewCSVWriter starts with the header, if there is to be one.
func NewCSVWriter(out io.Writer, schema dataframe.Schema, delimiter string, header bool) (*CSVWriter, error) {
	if err := dataframe.CheckDelimiter(delimiter); err != nil {
		return nil, err
	}
	w := &CSVWriter{out: csv.NewWriter(out), schema: schema, cells: make([]string, len(schema))}
	if w.out.Comma, _ = utf8.DecodeRuneInString(delimiter); !header {
		return w, nil
	}
	return w, w.out.Write(schema.Names())
}

// Write adds a row.
func (w *CSVWriter) Write(row []dataframe.Value) error {
	for i, v := range row {
		w.cells[i] = cellText(v, w.schema[i].Type)
	}
	return w.out.Write(w.cells)
}

// Flush ends the writing.
func (w *CSVWriter) Flush() error {
	w.out.Flush()
	return w.out.Error()
}

func cellText(v dataframe.Value, t dataframe.Type) string {
	switch v := v.(type) {
	case nil:
		return ""
	case string:
		return v
	case int64:
		return strconv.FormatInt(v, 10)
	case []byte:
		return base64.StdEncoding.EncodeToString(v)
	case time.Time:
		if t.Is(dataframe.TimestampLTZ) {
			return v.Format(time.RFC3339Nano)
		}
	case []dataframe.Value, dataframe.MapValue, dataframe.RowValue:
		return jsonText(v, t)
	}
	return dataframe.Display(v)
}

// jsonText is how a nested value fills a cell.
func jsonText(v dataframe.Value, t dataframe.Type) string {
	var parts []string
	switch v := v.(type) {
	case nil, bool, int64, dataframe.DecimalValue:
		return dataframe.Display(v)
	case float64:
		if !math.IsNaN(v) && !math.IsInf(v, 0) {
			return dataframe.Display(v)
		}
	case []dataframe.Value:
		for _, item := range v {
			parts = append(parts, jsonText(item, *t.Elem))
		}
		return "[" + strings.Join(parts, ",") + "]"
	case dataframe.MapValue:
		key, value := t.Key, t.Elem
		if key == nil { // a multiset counts its elements
			key, value = t.Elem, new(dataframe.Int32.Type())
		}
		for _, entry := range v {
			parts = append(parts, jsonString(cellText(entry.Key, *key))+":"+jsonText(entry.Value, *value))
		}
		return "{" + strings.Join(parts, ",") + "}"
	case dataframe.RowValue:
		for i, field := range t.Fields {
			parts = append(parts, jsonString(field.Name)+":"+jsonText(v.Values[i], field.Type))
		}
		return "{" + strings.Join(parts, ",") + "}"
	}
	return jsonString(cellText(v, t))
}

func jsonString(s string) string {
	quoted, _ := json.Marshal(s) // a string always encodes
	return string(quoted)
}

// Replace writes one file on this machine. If write fails, any old file stays as it was.
func Replace(ctx context.Context, dir, path string, write func(io.Writer) error) error {
	path, local, err := Target{Dir: dir}.locate(ctx, path)
	if err != nil {
		return err
	}
	if resolved, err := filepath.EvalSymlinks(path); err == nil {
		path = resolved
	}
	old, statErr := os.Stat(path)
	switch {
	case !local:
		return dataframe.ValueErrorf("%s is not a path on this machine", path)
	case statErr == nil && !old.Mode().IsRegular():
		return dataframe.ValueErrorf("%s is not a regular file; give the path of one file", path)
	case compressionOf(path) != "":
		return dataframe.ValueErrorf("%s would not be compressed, as its name says; end it with .csv", path)
	}
	if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
		return err
	}
	draft := filepath.Join(filepath.Dir(path), ".pfrun-"+rand.Text())
	file, err := os.OpenFile(draft, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if err != nil {
		return err
	}
	defer func() { _ = os.Remove(draft) }()
	if statErr == nil {
		err = file.Chmod(old.Mode().Perm())
	}
	if err := errors.Join(err, write(file), file.Close()); err != nil {
		return err
	}
	return os.Rename(draft, path)
}
