package flink

import (
	"cmp"
	"context"
	"errors"
	"slices"

	"pfrun/dataframe"
	"pfrun/dataframe/sqltext"
	"pfrun/engine/backend"
	"pfrun/gateway"
)

// exec runs a statement in the session that the engine keeps for catalogs and types.
// That session streams, as only then does Flink say which column is the event time.
func (e *Engine) exec(ctx context.Context, sql string) (*gateway.Table, error) {
	settings := Settings(backend.Action{Config: e.options.Config(), Streaming: true})
	for reopened := false; ; reopened = true {
		if e.kept == nil {
			session, err := e.session(ctx, settings, e.journal.current)
			if err != nil {
				return nil, err
			}
			e.kept = session
		}
		e.options.Trace(sql)
		table, err := e.kept.Exec(ctx, sql, settings)
		if err == nil || remote(err) != nil && !gateway.IsSessionGone(err) {
			return table, err
		}
		// Its state is gone or unknown, and the journal can rebuild it.
		_ = e.kept.Close()
		if e.kept = nil; reopened || ctx.Err() != nil || !gateway.IsSessionGone(err) && !e.options.Local {
			return nil, err
		}
	}
}

// Column returns the first column of a statement such as SHOW CATALOGS.
func (e *Engine) Column(ctx context.Context, sql string) ([]string, error) {
	table, err := e.exec(ctx, sql)
	if err != nil {
		return nil, e.failure(err, sql)
	}
	cells := make([]string, len(table.Rows))
	for i, row := range table.Strings() {
		cells[i] = row[0]
	}
	return cells, nil
}

// Current returns the names of the current catalog and database.
func (e *Engine) Current(ctx context.Context) (dataframe.Namespace, error) {
	var err error
	if e.journal.initial == (dataframe.Namespace{}) {
		e.journal.initial, err = e.askNamespace(ctx)
	}
	return cmp.Or(e.journal.current, e.journal.initial), err
}

func (e *Engine) askNamespace(ctx context.Context) (dataframe.Namespace, error) {
	var names [2]string
	for i, sql := range []string{"SHOW CURRENT CATALOG", "SHOW CURRENT DATABASE"} {
		cells, err := e.Column(ctx, sql)
		if err != nil {
			return dataframe.Namespace{}, err
		}
		names[i] = cmp.Or(cells...)
	}
	return dataframe.Namespace{Catalog: names[0], Database: names[1]}, nil
}

// LivesInSession reports whether all that a statement changes is lost with its session.
func (e *Engine) LivesInSession(ctx context.Context, statement sqltext.Statement) (bool, error) {
	if statement.Role != sqltext.CatalogChange {
		return statement.Role == sqltext.SessionChange, nil
	}
	current, err := e.Current(ctx)
	if err != nil {
		return false, err
	}
	sql := "DESCRIBE CATALOG " + dataframe.QuoteName(cmp.Or(statement.Catalog(), current.Catalog))
	description, err := e.exec(ctx, sql)
	if err != nil && remote(err) == nil {
		return false, e.failure(err, sql)
	}
	// Flink has no description of the catalog that it builds in, which is in memory too.
	return err != nil || slices.ContainsFunc(description.Strings(), func(row []string) bool {
		return row[0] == "type" && row[1] == "generic_in_memory"
	}), nil
}

// Execute runs a statement that starts no job, and journals what a later session would miss.
func (e *Engine) Execute(ctx context.Context, statement sqltext.Statement) (dataframe.Schema, [][]dataframe.Value, error) {
	journalled, err := e.LivesInSession(ctx, statement)
	if err == nil && statement.Role == sqltext.Use {
		_, err = e.Current(ctx) // the last chance to learn where sessions start
	}
	if err != nil {
		return nil, nil, err
	}
	table, err := e.exec(ctx, statement.Text)
	if err != nil {
		return nil, nil, e.textFailure(err, statement.Text)
	}
	if journalled {
		e.journal.record(statement)
	}
	if statement.Role == sqltext.Use {
		if err := e.noteNamespace(ctx); err != nil {
			return nil, nil, err
		}
	}
	return decodeTable(table)
}

func (e *Engine) noteNamespace(ctx context.Context) error {
	now, err := e.askNamespace(ctx)
	if err != nil {
		return err
	}
	if now == e.journal.initial {
		now = dataframe.Namespace{}
	}
	e.journal.current = now
	return nil
}

// FillTable runs a CREATE TABLE ... AS in a catalog that lives in the session, and journals the table without its job.
func (e *Engine) FillTable(ctx context.Context, action backend.Action, statement sqltext.Statement) (err error) {
	started, err := e.start(ctx, action)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, started.Stop(ctx)) }()
	if err := started.Wait(ctx); err != nil {
		return err
	}
	name := dataframe.QuotePath(statement.Path...)
	definition, err := started.session.Exec(ctx, "SHOW CREATE TABLE "+name, nil)
	if err != nil {
		return e.failure(err, statement.Text)
	}
	for _, sql := range []string{"DROP TABLE IF EXISTS " + name, definition.Strings()[0][0]} {
		if _, _, err := e.Execute(ctx, sqltext.Parse(sql)); err != nil {
			return err
		}
	}
	return nil
}

// decodeTable reads the result of a statement. A column that is neither a flag nor an integer comes as text.
func decodeTable(table *gateway.Table) (dataframe.Schema, [][]dataframe.Value, error) {
	kinds := map[string]dataframe.Kind{"BOOLEAN": dataframe.Bool, "INTEGER": dataframe.Int32, "BIGINT": dataframe.Int64}
	schema := make(dataframe.Schema, len(table.Columns))
	for c, column := range table.Columns {
		schema[c] = dataframe.Field{Name: column.Name, Type: cmp.Or(kinds[column.Type.Type], dataframe.String).Type()}
	}
	rows := make([][]dataframe.Value, len(table.Rows))
	for i, row := range table.Rows {
		rows[i] = make([]dataframe.Value, len(schema))
		if err := (decoder{}).fields(rows[i], row, schema); err != nil {
			return nil, nil, err
		}
	}
	return schema, rows, nil
}

// DefaultDatabase returns the database that using a catalog leads to. SQL tells it in no other way.
func (e *Engine) DefaultDatabase(ctx context.Context, catalog string) (_ string, err error) {
	// A session that is in the catalog already would stay in its database.
	session, err := e.session(ctx, nil, dataframe.Namespace{})
	if err != nil {
		return "", err
	}
	defer func() { err = errors.Join(err, session.Close()) }()
	if err := e.run(ctx, session, e.Use(dataframe.Namespace{}, dataframe.Namespace{Catalog: catalog})...); err != nil {
		return "", err
	}
	table, err := session.Exec(ctx, "SHOW CURRENT DATABASE", nil)
	if err != nil {
		return "", e.failure(err, "")
	}
	return table.Strings()[0][0], nil
}
