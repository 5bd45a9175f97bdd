package dataframe

import "slices"

// Table describes an external table by its connector's options.
type Table struct {
	// Path is the catalog, database and name of an existing table. Such a table has no Options,
	// its Columns are all that it has, and Computed and Watermark are the script's additions.
	Path []string
	// Derived holds the SQL definitions of such a table's own metadata and computed columns.
	Derived []string
	// Columns are the physical columns.
	Columns Schema
	// Options is the whole WITH map, "connector" included.
	Options     map[string]string
	PartitionBy []string
	PrimaryKey  []string
	// Metadata maps those of Columns that come from the connector's metadata to their keys.
	Metadata  map[string]string
	Computed  []ComputedColumn
	Watermark *Watermark
	// Format is "json", "csv" or "parquet" where pf converts the values, and empty where Flink alone does.
	Format string
	// Reading holds the reader's choices that are not connector options.
	Reading Reading
	// Files is set once an action has listed them for the embedded engine.
	Files *FileSet
}

// ComputedColumn is a column given as SQL text. It follows the physical ones.
type ComputedColumn struct {
	Field
	SQL string
}

// Watermark makes a column the event time.
type Watermark struct{ Column, SQL string }

// Scan is the node that reads a table.
type Scan struct{ Table Table }

// Write sends a frame's rows to a table.
type Write struct {
	Step      Step
	Frame     *Frame
	Table     Table
	Overwrite bool
}

// Read returns a frame of a table's rows.
func Read(step Step, table Table) (*Frame, error) {
	schema := slices.Clone(table.Columns)
	for _, computed := range table.Computed {
		schema = append(schema, computed.Field)
	}
	if w := table.Watermark; w != nil && schema.Index(w.Column) >= 0 {
		schema[schema.Index(w.Column)].EventTime = true
	}
	return NewFrame(step, Scan{Table: table}, schema)
}
