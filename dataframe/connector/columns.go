package connector

import (
	"maps"
	"slices"

	"pfrun/dataframe"
)

func schemaParam() Param {
	return Param{Name: "schema", Kind: Columns, Required: true, Doc: "The columns and their types, in order."}
}

func eventTimeParams() []Param {
	return []Param{
		{Name: "computed_columns", Kind: ColumnTexts, Doc: "Further columns, each an SQL expression over those of the schema."},
		{Name: "watermark", Kind: Watermark, NonEmpty: true, Doc: "The event-time column, and the SQL expression for how far time has surely come."},
	}
}

func keyAndMetadataParams() []Param {
	return []Param{
		{Name: "primary_key", Kind: Names, NonEmpty: true, Doc: "The columns that identify a row, so that a later row replaces an earlier one."},
		{Name: "metadata", Kind: ColumnTexts, Doc: `Columns that are the connector's metadata, with their keys: {sent_at: "timestamp"}.`},
	}
}

func epochUnitParam() Param {
	return Param{Name: "epoch_unit", Choices: []string{"s", "ms", "us", "ns"}, Doc: "The unit of numbers in timestamp columns, counted from 1970."}
}

func statementSetParam() Param {
	return Param{Name: "statement_set", Kind: StatementSet, Doc: "Stages the write in this set instead of running it."}
}

// describeColumns fills in the parts of the table that are not options.
func (b *builder) describeColumns() {
	t := &b.Table
	if b.has("schema") {
		t.Columns = argument[dataframe.Schema](b, "schema")
	}
	t.Reading.EpochUnit, t.Reading.DropLateRows = b.text("epoch_unit"), b.text("late_rows") == "drop"
	t.PartitionBy = argument[[]string](b, "partition_by")
	t.PrimaryKey = argument[[]string](b, "primary_key")
	for _, e := range argument[[]entry](b, "computed_columns") {
		t.Computed = append(t.Computed, dataframe.ComputedColumn{Field: dataframe.Field{Name: e.key}, SQL: e.value})
	}
	for _, e := range argument[[]entry](b, "metadata") {
		if t.Metadata == nil {
			t.Metadata = map[string]string{}
		}
		t.Metadata[e.key] = e.value
	}
	if pair := argument[[]string](b, "watermark"); pair != nil {
		t.Watermark = &dataframe.Watermark{Column: pair[0], SQL: pair[1]}
	}
}

// CheckColumns checks every name that a table mentions against its columns.
// Call it again once columns have been inferred, or computed ones typed.
func CheckColumns(t dataframe.Table) error {
	all := slices.Clone(t.Columns)
	for _, computed := range t.Computed {
		if all.Index(computed.Name) >= 0 {
			return dataframe.ValueErrorf("computed_columns repeats the column %q; give it another name", computed.Name)
		}
		all = append(all, computed.Field)
	}
	for _, err := range []error{
		all.Check(),
		checkNames("partition_by", t.PartitionBy, t.Columns),
		checkNames("primary_key", t.PrimaryKey, t.Columns),
		checkNames("metadata", slices.Sorted(maps.Keys(t.Metadata)), t.Columns),
		checkWatermark(t.Watermark, all),
	} {
		if err != nil {
			return err
		}
	}
	return nil
}

func checkNames(param string, names []string, columns dataframe.Schema) error {
	for i, name := range names {
		if _, err := columns.Find(name); err != nil {
			return dataframe.ValueErrorf("%s names an %v", param, err)
		}
		if slices.Contains(names[:i], name) {
			return dataframe.ValueErrorf("%s names the column %q twice", param, name)
		}
	}
	return nil
}

func checkWatermark(w *dataframe.Watermark, columns dataframe.Schema) error {
	if w == nil {
		return nil
	}
	if err := checkNames("watermark", []string{w.Column}, columns); err != nil {
		return err
	}
	const milliseconds = 3
	t := columns[columns.Index(w.Column)].Type
	if typed := t.Kind != 0; typed && (!t.Is(dataframe.Timestamps) || t.Precision > milliseconds) {
		return dataframe.ValueErrorf("the watermark column %q is %s; it must be a timestamp of precision 0 to 3, such as pf.DataType.timestamp(3)", w.Column, t)
	}
	return nil
}
