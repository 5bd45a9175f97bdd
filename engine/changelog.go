package engine

import (
	"context"
	"errors"
	"io"
	"slices"

	"pfrun/dataframe"
	"pfrun/engine/backend"
)

// Table folds a changelog into its current rows. Equal rows can repeat, so a retraction removes just one.
type Table struct {
	// rows has nil where a row was retracted.
	rows [][]dataframe.Value
	gaps int
	// vacated is one more than the place of the row just retracted, which its update takes, or 0.
	vacated int
	// places finds rows by content. It is built at the first retraction, which batch jobs never send.
	places map[string][]int
}

// Apply folds in some changes.
func (t *Table) Apply(changes []backend.Change) {
	for _, change := range changes {
		if change.Kind.Retracts() {
			t.remove(change.Row)
			continue
		}
		place := len(t.rows)
		if change.Kind == backend.UpdateAfter && t.vacated > 0 {
			place, t.gaps = t.vacated-1, t.gaps-1
			t.rows[place] = change.Row
		} else {
			t.rows = append(t.rows, change.Row)
		}
		if t.vacated = 0; t.places != nil {
			key := dataframe.Display(change.Row)
			t.places[key] = append(t.places[key], place)
		}
	}
}

func (t *Table) remove(row []dataframe.Value) {
	if t.places == nil || t.gaps > len(t.rows)/2 {
		t.index()
	}
	key := dataframe.Display(row)
	if places := t.places[key]; len(places) > 0 {
		last := len(places) - 1
		t.rows[places[last]], t.places[key], t.vacated = nil, places[:last], places[last]+1
		if t.gaps++; last == 0 {
			delete(t.places, key)
		}
	}
}

// index closes the gaps, so that memory follows the current rows and not the whole log.
func (t *Table) index() {
	t.rows, t.gaps, t.vacated, t.places = t.Rows(), 0, 0, map[string][]int{}
	for i, row := range t.rows {
		key := dataframe.Display(row)
		t.places[key] = append(t.places[key], i)
	}
}

// Rows returns the current rows, in the order in which they arrived. An updated row keeps its place.
func (t *Table) Rows() [][]dataframe.Value {
	rows := make([][]dataframe.Value, 0, len(t.rows)-t.gaps)
	for _, row := range t.rows {
		if row != nil {
			rows = append(rows, row)
		}
	}
	return rows
}

// KeepNewest forgets the oldest rows once there are more than twice n, for a view of an endless changelog.
func (t *Table) KeepNewest(n int) {
	if len(t.rows)-t.gaps > 2*n {
		rows := t.Rows()
		*t = Table{rows: slices.Clone(rows[len(rows)-n:])}
	}
}

func finalRows(ctx context.Context, rows backend.Rows) ([][]dataframe.Value, error) {
	var table Table
	for {
		changes, err := rows.Next(ctx)
		if errors.Is(err, io.EOF) {
			return table.Rows(), nil
		} else if err != nil {
			return nil, err
		}
		table.Apply(changes)
	}
}
