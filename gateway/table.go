package gateway

import "encoding/json"

// The kinds of row in a changelog.
const (
	KindInsert       = "INSERT"
	KindUpdateBefore = "UPDATE_BEFORE"
	KindUpdateAfter  = "UPDATE_AFTER"
	KindDelete       = "DELETE"
)

// Row is one row of a result. Its fields stay raw, since only their column's type says how to
// read them without losing digits.
type Row struct {
	Kind   string            `json:"kind"`
	Fields []json.RawMessage `json:"fields"`
}

// Column describes one column of a result.
type Column struct {
	Name string      `json:"name"`
	Type LogicalType `json:"logicalType"`
}

// LogicalType is a Flink type. Type is the name of its root, such as INTEGER or ARRAY.
type LogicalType struct {
	Type        string       `json:"type"`
	Nullable    bool         `json:"nullable"`
	Length      int          `json:"length"`
	Precision   int          `json:"precision"`
	Scale       int          `json:"scale"`
	ElementType *LogicalType `json:"elementType"`
	KeyType     *LogicalType `json:"keyType"`
	ValueType   *LogicalType `json:"valueType"`
	Fields      []Field      `json:"fields"`
}

// Field is one field of a ROW type.
type Field struct {
	Name      string      `json:"name"`
	FieldType LogicalType `json:"fieldType"`
}

// Table is the whole result of a statement.
type Table struct {
	Columns []Column
	Rows    []Row
}

// Strings gives every cell as text: a string's content, "" for NULL, and JSON for the rest.
func (t *Table) Strings() [][]string {
	rows := make([][]string, len(t.Rows))
	for i, row := range t.Rows {
		rows[i] = make([]string, len(row.Fields))
		for j, field := range row.Fields {
			if json.Unmarshal(field, &rows[i][j]) != nil {
				rows[i][j] = string(field)
			}
		}
	}
	return rows
}
