package dataframe

import (
	"strconv"
	"strings"

	"pfrun/dataframe/sqltext"
)

// Namespace is the catalog and database that complete a partial table name.
type Namespace struct{ Catalog, Database string }

// QuotePath writes a dotted name as a Flink identifier.
func QuotePath(parts ...string) string {
	quoted := make([]string, len(parts))
	for i, part := range parts {
		quoted[i] = QuoteName(part)
	}
	return strings.Join(quoted, ".")
}

type (
	// SQLQuery is a query as the script wrote it.
	SQLQuery struct {
		Text string
		// Names are what the text calls the frame's inputs.
		Names []string
		// Functions are the script functions that the text calls, by their names in lower case.
		Functions map[string]*ScriptFunction
		// Namespace was current when the script wrote the text.
		Namespace Namespace
		// Order repeats the text's ORDER BY for later steps, since Flink ignores it in a subquery.
		Order []SortKey
		// HiddenOrder means that the text orders by something other than its columns, which cannot be repeated.
		HiddenOrder bool
	}
	// SQLFilter keeps the rows for which an SQL expression over the input's column names is true.
	SQLFilter struct{ Text string }
)

// FromSQL returns the frame of a query whose columns Flink has given.
func FromSQL(step Step, query SQLQuery, schema Schema, inputs ...*Frame) (*Frame, error) {
	keys, limited := sqltext.Parse(query.Text).Order()
	for _, key := range keys {
		column := schema.Index(key.Column.Value())
		if position, err := strconv.Atoi(key.Column.Text); err == nil {
			column = position - 1
		}
		if column < 0 || column >= len(schema) {
			query.Order, query.HiddenOrder = nil, !limited // with a limit, Flink sorts a subquery too
			break
		}
		query.Order = append(query.Order, SortKey{Term: schema.Column(column), Descending: key.Descending, NullsFirst: key.NullsFirst})
	}
	return NewFrame(step, query, schema, inputs...)
}

// FilterSQL keeps the rows that meet a condition written in SQL.
func (f *Frame) FilterSQL(step Step, condition string, resolver Resolver) (*Frame, error) {
	text := sqltext.Parse(condition).Text
	if text == "" {
		return nil, ValueErrorf("%s() needs a condition, not an empty string", step.Name)
	}
	types, err := resolver.ExpressionTypes(f.Schema, []string{text})
	if err != nil {
		return nil, err
	}
	if !types[0].Is(Bool) {
		return nil, TypeErrorf("%s() needs a BOOLEAN condition, but %q is %s", step.Name, condition, types[0].Nullable())
	}
	return NewFrame(step, SQLFilter{text}, f.Schema, f)
}
