package engine

import (
	"context"
	"errors"
	"io"

	"pfrun/dataframe"
	"pfrun/engine/files"
)

// CSVOptions say how rows are written.
type CSVOptions struct {
	Delimiter string
	Header    bool
}

// WriteCSV writes a frame's final rows, without holding them all unless later ones may change them.
func (e *Environment) WriteCSV(ctx context.Context, frame *dataframe.Frame, out io.Writer, options CSVOptions) error {
	writer, err := files.NewCSVWriter(out, frame.Schema, options.Delimiter, options.Header)
	if err != nil {
		return err
	}
	rows, err := e.query(ctx, frame, lastRows)
	if err != nil {
		return err
	}
	return errors.Join(eachFinalRow(ctx, rows, writer.Write), rows.Close(), writer.Flush())
}

// SaveCSV replaces a file on this machine, whichever engine computes the rows.
func (e *Environment) SaveCSV(ctx context.Context, frame *dataframe.Frame, path string, options CSVOptions) error {
	return files.Replace(ctx, e.options.Dir, path, func(out io.Writer) error { return e.WriteCSV(ctx, frame, out, options) })
}

func eachFinalRow(ctx context.Context, rows *Rows, visit func([]dataframe.Value) error) error {
	if rows.mayUpdate || rows.order != nil {
		final, err := finalRows(ctx, rows)
		final = rows.sorted(final)
		for i := 0; err == nil && i < len(final); i++ {
			err = visit(final[i])
		}
		return err
	}
	for {
		changes, err := rows.Next(ctx)
		for i := 0; err == nil && i < len(changes); i++ {
			err = visit(changes[i].Row)
		}
		if errors.Is(err, io.EOF) {
			return nil
		}
		if err != nil {
			return err
		}
	}
}
