package sqlgen

import (
	"fmt"
	"strings"
	"time"

	"pfrun/dataframe"
)

// DuckDB is the dialect of the embedded engine. What it compiles is what that engine may run:
// anything else is an UnsupportedError. One value writes one session's statements.
//
// DuckDB ignores the case of names, so columns get generated ones, and a ROW's fields are f1, f2 and so on.
type DuckDB struct {
	// Session sets its functions' names apart from those of the database's other sessions.
	Session int64

	programs    programs
	scriptCalls []ScriptCall

	zone   *time.Location
	tables []MemoryTable
	names  map[*dataframe.Frame]string
}

// MemoryTable is a temporary table that must be created and filled before the statements run.
type MemoryTable struct {
	Name, Create string
	Rows         [][]dataframe.Value
}

// NewDuckDB returns the dialect for a session in that time zone.
func NewDuckDB(zone *time.Location) *DuckDB {
	return &DuckDB{zone: zone, names: map[*dataframe.Frame]string{}}
}

// Query compiles a frame.
func (d *DuckDB) Query(f *dataframe.Frame) (string, error) {
	if err := checkColumnTypes(f); err != nil {
		return "", err
	}
	return compile(d, withoutUnused(f))
}

// Tables lists the in-memory rows that the statements so far refer to.
func (d *DuckDB) Tables() []MemoryTable { return d.tables }

// Zone is the time zone that the statements run in.
func (d *DuckDB) Zone() *time.Location { return d.zone }

// TypeName spells a type.
func (d *DuckDB) TypeName(t dataframe.Type) string {
	switch t.Kind {
	case dataframe.String:
		return "VARCHAR"
	case dataframe.Bytes:
		return "BLOB"
	case dataframe.Null:
		return "INT"
	case dataframe.Time:
		return "TIME"
	case dataframe.Timestamp, dataframe.TimestampLTZ:
		return timestampName(t)
	case dataframe.DayInterval, dataframe.MonthInterval:
		return "INTERVAL"
	case dataframe.Array:
		return d.TypeName(*t.Elem) + "[]"
	case dataframe.Map:
		return fmt.Sprintf("MAP(%s, %s)", d.TypeName(*t.Key), d.TypeName(*t.Elem))
	case dataframe.Row:
		return "STRUCT(" + commas(t.Fields, func(i int, f dataframe.Field) string { return fieldName(i) + " " + d.TypeName(f.Type) }) + ")"
	}
	return t.Nullable().String()
}

func timestampName(t dataframe.Type) string {
	name := "TIMESTAMP"
	if t.Is(dataframe.TimestampLTZ) {
		name += "TZ"
	}
	if inNanos(t) {
		name += "_NS"
	}
	return name
}

func fieldName(i int) string { return fmt.Sprintf("f%d", i+1) }

// Require raises its message with error(), which passes NULL through.
func (*DuckDB) Require(ok, message, value string, _ dataframe.Type) dataframe.SQL {
	return atom("CASE WHEN %s THEN %s ELSE error(%s) END", ok, value, message)
}

// spelling gives each call exactly the type that pf promised, which DuckDB's own rules often would not.
func (d *DuckDB) spelling(overload *dataframe.Overload) dataframe.Spelling {
	if overload.DuckDB == nil {
		return nil
	}
	return func(c *dataframe.Call) (dataframe.SQL, error) {
		if anyPart(c.Term.Type, flinkOnly) || admitNanos(c) != nil {
			return dataframe.SQL{}, dataframe.ErrUnsupported
		}
		sql, err := overload.DuckDB(c)
		t := c.Term.Type
		isCast := sql.Precedence == dataframe.Atom && strings.HasPrefix(sql.Text, "CAST(") &&
			strings.HasSuffix(sql.Text, " AS "+d.TypeName(t)+")")
		if err != nil || isCast || t.Is(dataframe.Bool|dataframe.String) {
			return sql, err
		}
		return d.cast(sql.Text, t), nil
	}
}

// columnName keeps names that differ in case apart. The $ keeps them from the names that templates use.
func (*DuckDB) columnName(name string) string {
	identifier := []byte(`"$`)
	for _, b := range []byte(name) {
		switch {
		case 'a' <= b && b <= 'z' || '0' <= b && b <= '9' || b == '_':
			identifier = append(identifier, b)
		case 'A' <= b && b <= 'Z':
			identifier = append(identifier, '^', b)
		default:
			identifier = fmt.Appendf(identifier, "%%%02x", b)
		}
	}
	return string(identifier) + `"`
}

func (d *DuckDB) columnNames(schema dataframe.Schema) []string {
	names := make([]string, len(schema))
	for i, f := range schema {
		names[i] = d.columnName(f.Name)
	}
	return names
}

// constantColumn keeps a constant from being read as a name in GROUP BY.
func (d *DuckDB) constantColumn(constant dataframe.SQL, t dataframe.Type) dataframe.SQL {
	if strings.HasPrefix(constant.Text, "CAST(") {
		return constant
	}
	return d.cast(constant.Text, t)
}

func (*DuckDB) sortKeys(key dataframe.SQL, _ dataframe.Type) []string { return []string{key.Text} }

func (d *DuckDB) source(f *dataframe.Frame) (block, error) {
	switch node := f.Node.(type) {
	case dataframe.Records:
		return d.records(f, node.Rows)
	case usedScan:
		return d.scan(node.Table, node.used)
	}
	return block{}, &UnsupportedError{What: "this source"}
}

func (d *DuckDB) records(f *dataframe.Frame, rows [][]dataframe.Value) (block, error) {
	columns := d.columnNames(f.Schema)
	if name, known := d.names[f]; known {
		return tableBlock(name, columns), nil
	}
	for i, field := range f.Schema {
		if !field.Type.Contains(dataframe.Map) && !hasNanos(field.Type) {
			continue
		}
		for _, row := range rows {
			if !storable(row[i], field.Type) {
				return block{}, &UnsupportedError{What: "the value " + dataframe.Brief(row[i])}
			}
		}
	}
	name := fmt.Sprintf("pf_rows_%d", len(d.tables)+1)
	definitions := commas(f.Schema, func(i int, field dataframe.Field) string { return columns[i] + " " + d.TypeName(field.Type) })
	d.names[f] = name
	d.tables = append(d.tables, MemoryTable{Name: name, Create: fmt.Sprintf("CREATE TEMP TABLE %s (%s)", name, definitions), Rows: rows})
	return tableBlock(name, columns), nil
}

// flinkOnly reports a type whose rules only Flink knows: it pads CHAR(n) and BINARY(n).
func flinkOnly(t dataframe.Type) bool {
	return t.Is(dataframe.Multiset) || t.Is(dataframe.String|dataframe.Bytes) && t.Precision > 0
}

func checkColumnTypes(root *dataframe.Frame) error {
	for _, f := range dataframe.Walk(root) {
		for _, field := range f.Schema {
			if anyPart(field.Type, flinkOnly) {
				return &UnsupportedError{Step: f.Step, What: "the type " + field.Type.String()}
			}
		}
	}
	return nil
}

// anyPart reports whether the type, or any type nested in it, passes the test.
func anyPart(t dataframe.Type, test func(dataframe.Type) bool) bool {
	for _, f := range t.Fields {
		if anyPart(f.Type, test) {
			return true
		}
	}
	return test(t) || t.Key != nil && anyPart(*t.Key, test) || t.Elem != nil && anyPart(*t.Elem, test)
}

func commas[T any](items []T, spell func(int, T) string) string {
	texts := make([]string, len(items))
	for i, item := range items {
		texts[i] = spell(i, item)
	}
	return strings.Join(texts, ", ")
}

func (*DuckDB) groupKey(key column, _ dataframe.Type) (string, column) { return key.Text, key }
