package sqlgen

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"pfrun/dataframe"
)

// declare adds a table to the setup, and returns its name.
func (d *Flink) declare(name string, table dataframe.Table) string {
	ddl := fmt.Sprintf("CREATE TEMPORARY TABLE %s (\n  %s\n)", name, strings.Join(tableElements(table), ",\n  "))
	if len(table.PartitionBy) > 0 {
		ddl += " PARTITIONED BY (" + strings.Join(quoteNames(table.PartitionBy), ", ") + ")"
	}
	d.setup = append(d.setup, ddl+" "+WithClause(table.Options))
	return name
}

// Expression spells a term over a table's physical columns, for a computed column.
func (d *Flink) Expression(term *dataframe.Term, columns dataframe.Schema) (string, error) {
	spelt, err := (&compiler{dialect: d}).term(term, tableBlock("", quoteNames(columns.Names())).columns)
	return spelt.Text, err
}

func tableElements(table dataframe.Table) []string {
	var elements []string
	for _, field := range table.Columns {
		element := dataframe.QuoteName(field.Name) + " " + field.Type.String()
		if key, ok := table.Metadata[field.Name]; ok {
			element += " METADATA FROM " + dataframe.QuoteText(key)
		}
		elements = append(elements, element)
	}
	for _, computed := range table.Computed {
		elements = append(elements, dataframe.QuoteName(computed.Name)+" AS "+computed.SQL)
	}
	if w := table.Watermark; w != nil {
		elements = append(elements, "WATERMARK FOR "+dataframe.QuoteName(w.Column)+" AS "+w.Quoted().SQL)
	}
	if len(table.PrimaryKey) > 0 {
		elements = append(elements, "PRIMARY KEY ("+strings.Join(quoteNames(table.PrimaryKey), ", ")+") NOT ENFORCED")
	}
	return elements
}

// WithClause writes options in a fixed order, so that one script always gives the same SQL.
func WithClause(options map[string]string) string {
	var entries []string
	for _, key := range slices.Sorted(maps.Keys(options)) {
		entries = append(entries, dataframe.QuoteText(key)+" = "+dataframe.QuoteText(options[key]))
	}
	return "WITH (\n  " + strings.Join(entries, ",\n  ") + "\n)"
}
