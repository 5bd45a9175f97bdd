package engine

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"pfrun/dataframe"
	"pfrun/dataframe/connector"
	"pfrun/dataframe/sqltext"
	"pfrun/engine/backend"
)

// Resolver returns what types SQL text on the environment's Flink.
func (e *Environment) Resolver(ctx context.Context) dataframe.Resolver {
	return resolver(func(columns dataframe.Schema, expressions []string) ([]dataframe.Type, error) {
		if err := e.needFlink("SQL text"); err != nil {
			return nil, err
		}
		types, err := e.flink.ExpressionTypes(ctx, columns, expressions)
		return types, asValueError(err)
	})
}

type resolver func(dataframe.Schema, []string) ([]dataframe.Type, error)

func (r resolver) ExpressionTypes(columns dataframe.Schema, expressions []string) ([]dataframe.Type, error) {
	return r(columns, expressions)
}

func (e *Environment) needFlink(what string) error {
	if e.options.Engine == "embedded" && e.options.Compile == nil {
		return dataframe.ValueErrorf("the embedded engine cannot run %s; use --engine auto or flink", what)
	}
	return nil
}

// written ties SQL text to the catalog and database that are current now.
func (e *Environment) written(text string) dataframe.SQLQuery {
	return dataframe.SQLQuery{Text: text, Namespace: e.flink.Namespace()}
}

func parseOne(text string) (sqltext.Statement, error) {
	statement := sqltext.Parse(text)
	switch {
	case len(statement.Tokens) == 0:
		return statement, &backend.Error{Class: "FlinkError", Message: "the SQL text is empty"}
	case statement.Several():
		return statement, &backend.Error{Class: "FlinkError", Message: "the SQL text holds several statements; give one at a time", SQL: text}
	}
	return statement, nil
}

// FromSQL returns the frame of a query, given its text, its functions and the name of each input.
func (e *Environment) FromSQL(ctx context.Context, step dataframe.Step, query dataframe.SQLQuery, inputs []*dataframe.Frame) (*dataframe.Frame, error) {
	e.secrets.AddSQL(query.Text)
	statement, err := parseOne(query.Text)
	if err != nil {
		return nil, err
	}
	if statement.Role != sqltext.Query && (statement.Role != sqltext.Other || statement.Tokens[0].Is("CALL", "ANALYZE", "TRUNCATE")) {
		return nil, dataframe.ValueErrorf("%s() takes a query; run %s with pf.execute_sql()", step.Name, strings.ToUpper(statement.Tokens[0].Text))
	}
	if err := e.needFlink("SQL text"); err != nil {
		return nil, err
	}
	query.Text, query.Namespace = statement.Text, e.flink.Namespace()
	schema, err := e.flink.QuerySchema(ctx, query, inputs)
	if err != nil {
		return nil, withBindingHint(err)
	}
	return dataframe.FromSQL(step, query, schema, inputs...)
}

func withBindingHint(err error) error {
	if failed, ok := errors.AsType[*backend.Error](err); ok && strings.HasPrefix(failed.Message, "Object '") {
		failed.Message += "\nA frame must be passed in: pf.sql(text, { name: frame }), or pf.sql`SELECT * FROM ${frame}`."
	}
	return err
}

// Result is the outcome of a statement.
type Result struct {
	Schema dataframe.Schema
	// Rows of a write apply once its job has ended. A query has none here.
	Rows [][]dataframe.Value
	// Job is set for a write, except under `pfrun compile`.
	Job *Job
	// Query is set for a query, whose job starts when its rows are read.
	Query *dataframe.Frame
	// HasContent is false for a statement that only succeeds.
	HasContent bool
}

func okResult() *Result {
	return &Result{Schema: dataframe.Schema{{Name: "result", Type: dataframe.String.Type()}}, Rows: [][]dataframe.Value{{"OK"}}}
}

// writeResult has a row count for each sink, which Flink always leaves unknown.
func writeResult(job *Job, sinks int) *Result {
	result := &Result{Job: job, HasContent: true, Rows: make([][]dataframe.Value, 1)}
	for i := range sinks {
		result.Schema = append(result.Schema, dataframe.Field{Name: fmt.Sprintf("sink_%d", i+1), Type: dataframe.Int64.Type()})
		result.Rows[0] = append(result.Rows[0], int64(-1))
	}
	return result
}

// ExecuteSQL runs any one statement. It does not wait for the job of a write.
func (e *Environment) ExecuteSQL(ctx context.Context, step dataframe.Step, text string) (*Result, error) {
	e.secrets.AddSQL(text)
	statement, err := parseOne(text)
	if err == nil && statement.Role != sqltext.Setting {
		err = e.needFlink("SQL text")
	}
	switch {
	case err != nil:
		return nil, err
	case statement.Role == sqltext.Setting:
		return e.executeSetting(statement)
	case statement.Role == sqltext.Query:
		frame, err := e.FromSQL(ctx, step, dataframe.SQLQuery{Text: text}, nil)
		if err != nil {
			return nil, err
		}
		return &Result{Schema: frame.Schema, Query: frame, HasContent: true}, nil
	case statement.Role == sqltext.Write || statement.FillsTable():
		return e.executeWrite(ctx, step, statement)
	}
	return e.executeInSession(ctx, statement)
}

func (e *Environment) executeInSession(ctx context.Context, statement sqltext.Statement) (*Result, error) {
	if e.options.Compile != nil && statement.Role != sqltext.Inspect {
		// Later calls need what lives in the session for their types. Anything else would be a real change.
		harmless, err := e.flink.LivesInSession(ctx, statement)
		e.script.printer.pending = append(e.script.printer.pending, statement.Text)
		if err != nil || !harmless && statement.Role != sqltext.Use {
			return okResult(), err
		}
	}
	schema, rows, err := e.flink.Execute(ctx, statement)
	if statement.Role == sqltext.Inspect {
		e.maskCells(rows)
	}
	return &Result{Schema: schema, Rows: rows, HasContent: statement.Role == sqltext.Inspect || statement.Role == sqltext.Other}, err
}

// maskCells hides the secrets that SHOW CREATE TABLE and the like give back.
func (e *Environment) maskCells(rows [][]dataframe.Value) {
	for _, row := range rows {
		for i, cell := range row {
			if text, ok := cell.(string); ok {
				row[i] = e.visible(text)
			}
		}
	}
}

func (e *Environment) executeWrite(ctx context.Context, step dataframe.Step, statement sqltext.Statement) (*Result, error) {
	if e.options.Deploy != nil && statement.FillsTable() {
		return nil, dataframe.ValueErrorf("CREATE TABLE ... AS can run only once, so it cannot be deployed; use CREATE TABLE, then INSERT INTO")
	}
	var action backend.Action
	for _, text := range statement.Writes() {
		action.SQLWrites = append(action.SQLWrites, e.written(text))
	}
	inSession, err := e.flink.LivesInSession(ctx, statement)
	if err != nil {
		return nil, err
	}
	if !inSession || e.options.Compile != nil {
		job, err := e.start(ctx, step, action)
		return writeResult(job, len(action.SQLWrites)), err
	}
	// The new table is in the job's own session, which can be asked for it only once the job has ended.
	if action, _, err = e.planWrites(ctx, action); err != nil {
		return nil, err
	}
	if action.Endless {
		return nil, dataframe.ValueErrorf("in a catalog that lives in memory, CREATE TABLE ... AS needs a query that ends; use CREATE TABLE, then INSERT INTO")
	}
	return writeResult(nil, 1), e.flink.FillTable(ctx, action, statement)
}

// executeSetting keeps SET and RESET in the environment, since each action has a new session.
func (e *Environment) executeSetting(statement sqltext.Statement) (*Result, error) {
	tokens, isSet := statement.Tokens, statement.Tokens[0].Is("SET")
	key, value := tokens.At(1), tokens.At(3)
	switch {
	case isSet && len(tokens) == 1:
		text := dataframe.String.Type()
		result := &Result{Schema: dataframe.Schema{{Name: "key", Type: text}, {Name: "value", Type: text}}, HasContent: true}
		for _, key := range slices.Sorted(maps.Keys(e.config)) {
			result.Rows = append(result.Rows, []dataframe.Value{key, connector.MaskOption(key, e.config[key])})
		}
		return result, nil
	case len(tokens) == 1:
		e.config = maps.Collect(maps.All(e.options.Config))
	case isSet && len(tokens) == 4 && key.Kind == sqltext.Literal && tokens[2].Is("=") && value.Kind == sqltext.Literal:
		return okResult(), e.Set(key.Value(), value.Value())
	case !isSet && len(tokens) == 2 && key.Kind == sqltext.Literal:
		delete(e.config, key.Value())
	default:
		return nil, dataframe.ValueErrorf("write SET 'key' = 'value' or RESET 'key', with the quotes")
	}
	return okResult(), nil
}
