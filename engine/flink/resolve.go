package flink

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"pfrun/dataframe"
	"pfrun/dataframe/sqlgen"
	"pfrun/dataframe/sqltext"
)

// checkName is that of the temporary objects whose description gives the types of SQL text.
const checkName = "pf_check"

// Column is a column of a table as Flink describes it.
type Column struct {
	dataframe.Field
	// Computed columns, and metadata that is VIRTUAL, take no value in a write.
	ReadOnly, Metadata bool
	// Watermark is the expression that a table declares for its event time.
	Watermark string
	// Derivation is the METADATA or AS clause of a column that is not stored.
	Derivation string
}

// Fields drops what only a write needs to know.
func Fields(columns []Column) dataframe.Schema {
	schema := make(dataframe.Schema, len(columns))
	for i, column := range columns {
		schema[i] = column.Field
	}
	return schema
}

// Derived returns the definitions of the metadata columns, then those of the computed ones, which may use them.
func Derived(columns []Column) []string {
	var metadata, computed []string
	for _, c := range columns {
		if name := dataframe.QuoteName(c.Name); c.Metadata {
			metadata = append(metadata, name+" "+c.Type.String()+" "+c.Derivation)
		} else if c.Derivation != "" {
			computed = append(computed, name+" "+c.Derivation)
		}
	}
	return append(metadata, computed...)
}

// Describe returns the columns of a table or view, given its quoted name.
func (e *Engine) Describe(ctx context.Context, name string) ([]Column, error) {
	sql := "DESCRIBE " + name
	table, err := e.exec(ctx, sql)
	if err != nil {
		return nil, e.failure(err, sql)
	}
	columns := make([]Column, len(table.Rows))
	for i, row := range table.Strings() {
		name, typeName, extras := row[0], row[1], row[4]
		t, err := dataframe.ParseType(typeName)
		if err != nil {
			return nil, dataframe.ValueErrorf("column %q: %v; CAST it to one that it has", name, err)
		}
		columns[i] = Column{
			Field:    dataframe.Field{Name: name, Type: t, EventTime: strings.HasSuffix(typeName, "*ROWTIME*"), Role: roleOf(name, typeName)},
			ReadOnly: strings.HasPrefix(extras, "AS ") || strings.HasSuffix(extras, " VIRTUAL"),
			Metadata: strings.HasPrefix(extras, "METADATA"), Watermark: row[5], Derivation: extras,
		}
	}
	return columns, nil
}

// roleOf goes by a window's names for its bounds, as their types do not tell.
func roleOf(name, typeName string) dataframe.Role {
	switch {
	case strings.HasSuffix(typeName, "*PROCTIME*"):
		return dataframe.ProcessingTime
	case name == "window_start":
		return dataframe.WindowStart
	case name == "window_end":
		return dataframe.WindowEnd
	}
	return dataframe.NoRole
}

// describeTemporary creates temporary objects, describes the one named checkName, and drops them again.
func (e *Engine) describeTemporary(ctx context.Context, definitions ...string) (dataframe.Schema, error) {
	var created []sqltext.Statement
	defer func() {
		for _, object := range slices.Backward(created) {
			// If this fails the session is gone, and the object with it.
			_, _ = e.exec(context.WithoutCancel(ctx), "DROP TEMPORARY "+object.Object+" IF EXISTS "+dataframe.QuotePath(object.Path...))
		}
	}()
	for _, sql := range definitions {
		if _, err := e.exec(ctx, sql); err != nil {
			return nil, e.textFailure(err, sql)
		}
		created = append(created, sqltext.Parse(sql))
	}
	columns, err := e.Describe(ctx, checkName)
	return Fields(columns), err
}

// ExpressionTypes types SQL expressions over some columns.
func (e *Engine) ExpressionTypes(ctx context.Context, columns dataframe.Schema, expressions []string) ([]dataframe.Type, error) {
	computed := make([]dataframe.ComputedColumn, len(expressions))
	for i, text := range expressions {
		// On a line of its own, an error can quote it.
		computed[i] = dataframe.ComputedColumn{Field: dataframe.Field{Name: fmt.Sprintf("__pf_%d", i)}, SQL: "(\n" + text + "\n)"}
	}
	// Plain, as one computed column cannot name another.
	schema, err := e.describeTemporary(ctx, sqlgen.StandIn(checkName, columns.Plain(), computed))
	if err != nil {
		return nil, err
	}
	var types []dataframe.Type
	for _, field := range schema[len(columns):] {
		types = append(types, field.Type)
	}
	return types, nil
}

// QuerySchema returns the columns of a query over the given frames, without reading them.
func (e *Engine) QuerySchema(ctx context.Context, query dataframe.SQLQuery, inputs []*dataframe.Frame) (dataframe.Schema, error) {
	script := sqlgen.OverStandIns(checkName, query, inputs)
	return e.describeTemporary(ctx, append(script.Setup, "CREATE TEMPORARY VIEW "+checkName+" AS\n"+script.Statement)...)
}

// CopySchema returns the columns of a catalog's table with the script's computed columns and watermark.
func (e *Engine) CopySchema(ctx context.Context, table dataframe.Table) (dataframe.Schema, error) {
	return e.describeTemporary(ctx, sqlgen.CopyOfCatalogTable(checkName, table))
}
