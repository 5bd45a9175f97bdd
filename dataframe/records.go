package dataframe

import (
	"fmt"
	"slices"
)

// FromRecords makes a frame of records, which are all objects or all arrays. The schema may be
// nil, to take the first record's keys; a field whose type is unset gets one from its values.
func FromRecords(step Step, records []Value, schema Schema) (*Frame, error) {
	declared := schema != nil
	if !declared {
		if len(records) == 0 {
			return nil, ValueErrorf("with no records, a typed schema is needed, such as { schema: { id: pf.DataType.int64() } }")
		}
		first, ok := records[0].(RowValue)
		if !ok {
			return nil, TypeErrorf(`records must be objects, or arrays with a schema such as { schema: ["id", "name"] }`)
		}
		for _, name := range first.Names {
			schema = append(schema, Field{Name: name})
		}
	}
	names := schema.Names()
	rows := make([][]Value, len(records))
	for i, record := range records {
		var err error
		if rows[i], err = cellsOf(record, names, declared); err != nil {
			return nil, fmt.Errorf("record %d: %w", i, err)
		}
	}
	return FromRows(step, rows, schema)
}

func cellsOf(record Value, names []string, declared bool) ([]Value, error) {
	if cells, ok := record.([]Value); ok && declared {
		if len(cells) != len(names) {
			return nil, ValueErrorf("it has %d values for %d columns", len(cells), len(names))
		}
		return slices.Clone(cells), nil
	}
	object, ok := record.(RowValue)
	if !ok {
		return nil, TypeErrorf("%s is not an object", Brief(record))
	}
	if slices.Equal(object.Names, names) {
		return slices.Clone(object.Values), nil
	}
	cells := make([]Value, len(names))
	for i, name := range names {
		at := slices.Index(object.Names, name)
		if at < 0 {
			return nil, ValueErrorf("it has no key %q; give null for a missing value", name)
		}
		cells[i] = object.Values[at]
	}
	for _, name := range object.Names {
		if !declared && !slices.Contains(names, name) {
			return nil, ValueErrorf("it has the key %q, which the first record lacks", name)
		}
	}
	return cells, nil
}

// FromRows makes a frame of rows, which it takes over. A field whose type is unset gets one from its values.
func FromRows(step Step, rows [][]Value, schema Schema) (*Frame, error) {
	schema = slices.Clone(schema)
	for c := range schema {
		field := &schema[c]
		var err error
		if field.Type.Kind == 0 {
			field.Type, err = inferColumn(rows, c)
		}
		if err == nil && field.Type.Contains(Null|Intervals|Multiset) {
			err = ValueErrorf("its values do not tell a type (%s); declare one, as in { schema: { %s: pf.DataType.string() } }",
				field.Type, field.Name)
		}
		if err != nil {
			return nil, fmt.Errorf("column %q: %w", field.Name, err)
		}
		for r, row := range rows {
			if row[c], err = Fit(row[c], field.Type); err != nil {
				return nil, fmt.Errorf("record %d, column %q: %w", r, field.Name, err)
			}
		}
	}
	return NewFrame(step, Records{rows}, schema)
}

func inferColumn(rows [][]Value, c int) (Type, error) {
	values := make([]Value, len(rows))
	for r, row := range rows {
		values[r] = row[c]
	}
	return Infer(values)
}
