package sqlgen

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"

	"pfrun/dataframe"
	"pfrun/dataframe/sqltext"
)

// wholeText returns a query that is all there is to run, with the script's text as it was written.
func (c *compiler) wholeText(f *dataframe.Frame, node dataframe.SQLQuery) (string, error) {
	inputs, err := c.inputs(f)
	if err != nil {
		return "", err
	}
	bindings, text, err := c.bindings(node, inputs)
	return withTables(slices.Concat(c.ctes, bindings), text), blame(f.Step, err)
}

// sqlQuery makes the script's text a CTE. The names that it gives its inputs are visible only inside.
func (c *compiler) sqlQuery(f *dataframe.Frame, node dataframe.SQLQuery, inputs []block) (block, error) {
	bindings, text, err := c.bindings(node, inputs)
	if err != nil {
		return block{}, err
	}
	name := fmt.Sprintf("pf_step_%d", len(c.ctes)+1)
	c.ctes = append(c.ctes, name+" AS (\n"+withTables(bindings, text)+"\n)")
	return c.sort(tableBlock(name, quoteNames(f.Schema.Names())), dataframe.Sort{Keys: node.Order})
}

// bindings returns the named queries that stand for the inputs, and the text with its script functions.
func (c *compiler) bindings(node dataframe.SQLQuery, inputs []block) (bindings []string, text string, err error) {
	if err := c.needFlink(); err != nil {
		return nil, "", err
	}
	bindings = make([]string, len(inputs))
	for i, input := range inputs {
		query, _ := c.render(input, input.limited)
		bindings[i] = dataframe.QuoteName(node.Names[i]) + " AS (\n" + query.String("  ") + "\n)"
	}
	text, err = c.dialect.(*Flink).withScriptCalls(node)
	return bindings, text, err
}

// withTables puts named queries in front of a query, which may have some of its own.
func withTables(tables []string, query string) string {
	if len(tables) == 0 {
		return query
	}
	prefix := "WITH " + strings.Join(tables, ",\n")
	if first := sqltext.Split(query).At(0); first.Is("WITH") {
		return prefix + "," + query[first.End():]
	}
	return prefix + "\n" + query
}

// sqlFilter needs a FROM clause in which the columns have the names that the script knows.
func (c *compiler) sqlFilter(b block, node dataframe.SQLFilter) (block, error) {
	if b.grouped || b.limited || !b.selectsAll() || !slices.Equal(b.fromColumns, quoteNames(b.names)) {
		b = c.cut(b)
	}
	b.where = append(slices.Clip(b.where), dataframe.SQL{Text: node.Text})
	return b, c.needFlink()
}

func (c *compiler) needFlink() error {
	if _, ok := c.dialect.(*Flink); !ok {
		return &UnsupportedError{What: "SQL text"}
	}
	return nil
}

// checkOrderKept refuses a step that would silently lose the order of SQL text.
func checkOrderKept(f *dataframe.Frame) error {
	switch f.Node.(type) {
	case dataframe.Sort, dataframe.Aggregate, dataframe.SQLQuery:
		return nil
	}
	if len(f.Inputs) != 1 {
		return nil
	}
	if query, ok := f.Inputs[0].Node.(dataframe.SQLQuery); ok && query.HiddenOrder {
		return f.Step.Errorf("%s() would lose the ORDER BY of %s; order by the names of selected columns there, or call sort() after it",
			f.Step.Name, f.Inputs[0].Step)
	}
	return nil
}

// tableName returns what a statement calls a table, declaring it under the given name unless a catalog has it as it is.
func (d *Flink) tableName(name string, table dataframe.Table) string {
	if table.Path == nil {
		return d.declare(name, table)
	}
	if table.Computed == nil && table.Watermark == nil {
		return dataframe.QuotePath(table.Path...)
	}
	d.setup = append(d.setup, CopyOfCatalogTable(name, table))
	return name
}

// CopyOfCatalogTable declares a temporary table like a catalog's, with further computed columns or another watermark.
func CopyOfCatalogTable(name string, table dataframe.Table) string {
	// Of the columns that LIKE copies, the additions would see only the stored ones. So the others are declared again, in place.
	additions := slices.Concat(table.Derived, tableElements(dataframe.Table{Computed: table.Computed, Watermark: table.Watermark}))
	merging := "OVERWRITING GENERATED OVERWRITING METADATA"
	if table.Watermark != nil {
		merging += " EXCLUDING WATERMARKS"
	}
	return fmt.Sprintf("CREATE TEMPORARY TABLE %s (\n  %s\n) LIKE %s (%s)", name, strings.Join(additions, ",\n  "), dataframe.QuotePath(table.Path...), merging)
}

// Shadows hides each catalog table behind an altered copy of the same name, for the rest of a session.
func Shadows(tables []dataframe.Table) (statements []string) {
	const copied = "pf_shadow"
	for _, table := range tables {
		// The table may be temporary itself, and then has to make way.
		name := dataframe.QuotePath(table.Path...)
		statements = append(statements, CopyOfCatalogTable(copied, table), "DROP TEMPORARY TABLE IF EXISTS "+name,
			"CREATE TEMPORARY TABLE "+name+" LIKE "+copied, "DROP TEMPORARY TABLE "+copied)
	}
	return statements
}

// StandIn declares a bounded table with these columns that reads nothing real, for Flink to check SQL text against.
func StandIn(name string, columns dataframe.Schema, computed []dataframe.ComputedColumn) string {
	var elements []string
	for _, field := range columns {
		column := dataframe.Table{Columns: dataframe.Schema{field}}
		if text := unstorable(field); text != "" {
			column = dataframe.Table{Computed: []dataframe.ComputedColumn{{Field: field, SQL: text}}}
		}
		elements = append(elements, tableElements(column)...)
	}
	rest := dataframe.Table{Computed: computed}
	if i := slices.IndexFunc(columns, func(f dataframe.Field) bool { return f.EventTime }); i >= 0 {
		rest.Watermark = &dataframe.Watermark{Column: columns[i].Name, SQL: dataframe.QuoteName(columns[i].Name)}
	}
	return fmt.Sprintf("CREATE TEMPORARY TABLE %s (\n  %s\n) %s", name, strings.Join(append(elements, tableElements(rest)...), ",\n  "),
		WithClause(map[string]string{"connector": "datagen", "number-of-rows": "1"}))
}

// unstorable returns an expression for a column that no table can store, or "" for any other.
func unstorable(field dataframe.Field) string {
	switch {
	case field.Type.Is(dataframe.Intervals):
		return interval(dataframe.IntervalValue{}, field.Type).Text
	case field.Role == dataframe.ProcessingTime:
		return "PROCTIME()"
	}
	return ""
}

// OverStandIns returns a script's query with stand-ins, whose names start alike, in place of its inputs.
func OverStandIns(stem string, query dataframe.SQLQuery, inputs []*dataframe.Frame) Script {
	setup, bindings := make([]string, len(inputs)), make([]string, len(inputs))
	for i, input := range inputs {
		table := fmt.Sprintf("%s_%d", stem, i)
		setup[i], bindings[i] = StandIn(table, input.Schema, nil), dataframe.QuoteName(query.Names[i])+" AS (SELECT * FROM "+table+")"
	}
	d := &Flink{typesOnly: true}
	text, _ := d.withScriptCalls(query) // only capturing a function can fail
	return Script{Setup: append(setup, d.setup...), Statement: withTables(bindings, text)}
}

// ScriptLiteral spells a value for a script's own SQL. Whole numbers stay bare, as LIMIT needs them.
func ScriptLiteral(v dataframe.Value, zone *time.Location) (string, error) {
	if v == nil {
		return "NULL", nil
	}
	if t, ok := v.(dataframe.Type); ok {
		return t.String(), nil
	}
	t, err := dataframe.Infer([]dataframe.Value{v})
	if err != nil {
		return "", err
	}
	if t.Contains(dataframe.Null) {
		return "", dataframe.TypeErrorf("the type of %s is unknown, so it has no SQL literal", dataframe.Brief(v))
	}
	if v, err = dataframe.Fit(v, t); err != nil {
		return "", err
	}
	literal := NewFlink(zone).Literal(v, t)
	return cmp.Or(literal.Untyped, literal.Text), nil
}
