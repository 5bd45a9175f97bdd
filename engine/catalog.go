package engine

import (
	"context"
	"errors"
	"slices"
	"strings"

	"pfrun/dataframe"
	"pfrun/dataframe/connector"
	"pfrun/dataframe/sqlgen"
	"pfrun/dataframe/sqltext"
	"pfrun/engine/backend"
	"pfrun/engine/flink"
)

// CatalogException is the class of the error for a catalog or database that is missing, or already there.
const CatalogException = "CatalogException"

// CreateCatalog registers a catalog, without making it the current one.
func (e *Environment) CreateCatalog(ctx context.Context, name string, options map[string]string) error {
	e.secrets.AddOptions(options)
	catalogs, err := e.Catalogs(ctx)
	switch {
	case err != nil:
		return err
	case slices.Contains(catalogs, name):
		return &dataframe.Error{Kind: CatalogException, Message: "there already is a catalog " + dataframe.Display(name)}
	case options["type"] == "":
		return dataframe.ValueErrorf(`a catalog's options need a type, such as { type: "generic_in_memory" }`)
	}
	_, err = e.ExecuteSQL(ctx, dataframe.Step{}, "CREATE CATALOG "+dataframe.QuoteName(name)+" "+sqlgen.WithClause(options))
	return asValueError(err)
}

// Catalogs lists the catalogs' names.
func (e *Environment) Catalogs(ctx context.Context) ([]string, error) {
	return e.flink.Column(ctx, "SHOW CATALOGS")
}

// Databases lists the databases of a catalog, or of the current one if the name is empty.
func (e *Environment) Databases(ctx context.Context, catalog string) ([]string, error) {
	if catalog == "" {
		return e.flink.Column(ctx, "SHOW DATABASES")
	}
	return e.flink.Column(ctx, "SHOW DATABASES IN "+dataframe.QuoteName(catalog))
}

// Tables lists the tables and views of a database.
func (e *Environment) Tables(ctx context.Context, in dataframe.Namespace) ([]string, error) {
	tables, err := e.flink.Column(ctx, "SHOW TABLES IN "+dataframe.QuotePath(in.Catalog, in.Database))
	return tables, refusalAs(CatalogException, err)
}

// DefaultDatabase returns the database that using a catalog leads to.
func (e *Environment) DefaultDatabase(ctx context.Context, catalog string) (string, error) {
	return e.flink.DefaultDatabase(ctx, catalog)
}

// Current returns the current catalog and database.
func (e *Environment) Current(ctx context.Context) (dataframe.Namespace, error) {
	return e.flink.Current(ctx)
}

// UseCatalog makes a catalog, and its default database, current.
func (e *Environment) UseCatalog(ctx context.Context, name string) error {
	return e.use(ctx, "catalog", name, "USE CATALOG ", e.Catalogs)
}

// UseDatabase makes a database of the current catalog current.
func (e *Environment) UseDatabase(ctx context.Context, name string) error {
	return e.use(ctx, "database", name, "USE ", func(ctx context.Context) ([]string, error) { return e.Databases(ctx, "") })
}

func (e *Environment) use(ctx context.Context, what, name, verb string, list func(context.Context) ([]string, error)) error {
	_, err := e.ExecuteSQL(ctx, dataframe.Step{}, verb+dataframe.QuoteName(name))
	if !flink.Refused(err) {
		return err
	}
	if names, listErr := list(ctx); listErr == nil && !slices.Contains(names, name) {
		return &dataframe.Error{Kind: CatalogException, Message: "unknown " + what + " " + dataframe.Display(name) + "; " + dataframe.Suggest(name, names)}
	}
	return refusalAs(CatalogException, err)
}

// findTable completes a table's path now, so that a later USE cannot redirect it, and describes the table.
func (e *Environment) findTable(ctx context.Context, text string) ([]string, []flink.Column, error) {
	tokens := sqltext.Split(text)
	parts := tokens.Path()
	if len(parts) == 0 || len(parts) > 3 || len(tokens) > 0 {
		return nil, nil, dataframe.ValueErrorf("the path %q must be table, database.table or catalog.database.table, with backticks round unusual names", text)
	}
	current, err := e.Current(ctx)
	if err != nil {
		return nil, nil, err
	}
	path := slices.Concat([]string{current.Catalog, current.Database}[:3-len(parts)], parts)
	columns, err := e.flink.Describe(ctx, dataframe.QuotePath(path...))
	if failed, ok := errors.AsType[*backend.Error](err); ok && flink.Refused(err) {
		if tables, listErr := e.Tables(ctx, dataframe.Namespace{Catalog: path[0], Database: path[1]}); listErr == nil && !slices.Contains(tables, path[2]) {
			failed.Message = "there is no table " + dataframe.QuotePath(path...) + "; " + dataframe.Suggest(path[2], tables)
		}
	}
	return path, columns, asValueError(err)
}

func (e *Environment) readCatalogTable(ctx context.Context, step dataframe.Step, request connector.Request) (*dataframe.Frame, error) {
	path, columns, err := e.findTable(ctx, request.CatalogPath)
	if err != nil {
		return nil, err
	}
	table, schema := request.Table, flink.Fields(columns)
	table.Path, table.Columns, table.Derived = path, schema, flink.Derived(columns)
	if table.Computed != nil || table.Watermark != nil {
		if err := connector.CheckColumns(table); err != nil {
			return nil, err
		}
		if schema, err = e.flink.CopySchema(ctx, table); err != nil {
			return nil, asValueError(err)
		}
		for i := range table.Computed {
			table.Computed[i].Field = schema[len(columns)+i]
		}
	}
	if table.Watermark == nil {
		if table.Watermark, err = e.ownWatermark(ctx, path, columns); err != nil {
			return nil, err
		}
	}
	return dataframe.NewFrame(step, dataframe.Scan{Table: table}, schema)
}

// ownWatermark returns a table's watermark, so that an action can replace it where a bounded source would have late rows.
// That takes a copy of the table, which only works for one that names its connector.
func (e *Environment) ownWatermark(ctx context.Context, path []string, columns []flink.Column) (*dataframe.Watermark, error) {
	i := slices.IndexFunc(columns, func(c flink.Column) bool { return c.Watermark != "" })
	if i < 0 {
		return nil, nil
	}
	definition, err := e.flink.Column(ctx, "SHOW CREATE TABLE "+dataframe.QuotePath(path...))
	if err != nil || !strings.Contains(definition[0], "'connector' = ") {
		return nil, err
	}
	return &dataframe.Watermark{Column: columns[i].Name, SQL: columns[i].Watermark}, nil
}

// intoCatalogTable puts a write's columns in the order of an existing table's, as Flink matches them by position.
func (e *Environment) intoCatalogTable(ctx context.Context, write dataframe.Write, text string) (dataframe.Write, error) {
	path, columns, err := e.findTable(ctx, text)
	if err != nil {
		return write, err
	}
	columns = slices.DeleteFunc(columns, func(c flink.Column) bool { return c.ReadOnly })
	schema, name := flink.Fields(columns).Plain(), dataframe.QuotePath(path...)
	for _, field := range write.Frame.Schema {
		if schema.Index(field.Name) < 0 {
			return write, dataframe.ValueErrorf("the table %s has no column %q to write to; %s", name, field.Name, dataframe.Suggest(field.Name, schema.Names()))
		}
	}
	terms := make([]*dataframe.Term, len(columns))
	for i, column := range columns {
		if terms[i], err = valueFor(column, write.Frame.Schema); err != nil {
			return write, dataframe.ValueErrorf("cannot write to %s: %v", name, err)
		}
		schema[i].Type = terms[i].Type
	}
	write.Table.Path, write.Table.Columns = path, schema
	if !slices.EqualFunc(schema, write.Frame.Schema, func(a, b dataframe.Field) bool { return a.Name == b.Name && a.Type.Equal(b.Type) }) {
		write.Frame, err = dataframe.NewFrame(write.Step, dataframe.Project{Terms: terms}, schema, write.Frame)
	}
	return write, err
}

// valueFor returns what goes into a table's column. Exact numbers get pf's cast, since Flink's would turn an overflow into NULL.
func valueFor(column flink.Column, from dataframe.Schema) (*dataframe.Term, error) {
	i, to := from.Index(column.Name), column.Type.Nullable()
	if i < 0 && column.Metadata {
		return dataframe.Constant(nil, to), nil
	} else if i < 0 {
		return nil, dataframe.ValueErrorf("the frame lacks its column %q; to leave that empty, add it as pf.lit(null, type)", column.Name)
	}
	term := from.Column(i)
	if term.Type.Is(dataframe.Integers) && to.Is(dataframe.Integers) || term.Type.Is(dataframe.Integers|dataframe.Decimal) && to.Is(dataframe.Decimal) {
		return dataframe.Cast(term, to)
	}
	bothTimes := to.Is(dataframe.Timestamps) && term.Type.Is(dataframe.Timestamps)
	if term.Type.Is(dataframe.Ordered) && term.Type.Kind != to.Kind && !bothTimes {
		if common, ok := dataframe.Common(term.Type, to); !ok || common.Kind != to.Kind {
			return nil, dataframe.ValueErrorf("its column %q is %s, but the frame's is %s; cast() it first", column.Name, to, term.Type.Nullable())
		}
	}
	return term, nil
}
