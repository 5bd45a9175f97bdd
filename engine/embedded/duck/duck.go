//go:build cgo

package duck

import (
	"context"
	"errors"
	"fmt"
	"io"
	"time"

	capi "github.com/duckdb/duckdb-go-bindings"

	"pfrun/dataframe"
)

// DB is an in-memory database.
type DB struct{ handle capi.Database }

// Open starts a database that loads no extension beyond those linked in.
func Open() (*DB, error) {
	var config capi.Config
	defer capi.DestroyConfig(&config)
	if capi.CreateConfig(&config) == capi.StateError {
		return nil, errors.New("cannot configure DuckDB")
	}
	for name, value := range map[string]string{
		"autoinstall_known_extensions": "false",
		"autoload_known_extensions":    "false",
		"allow_persistent_secrets":     "false",
		// The cache would grow with the input, and the system already caches local files.
		"enable_external_file_cache": "false",
		// The default spills into the working directory.
		"temp_directory": "",
	} {
		if capi.SetConfig(config, name, value) == capi.StateError {
			return nil, fmt.Errorf("DuckDB has no setting %s", name)
		}
	}
	db := &DB{}
	var message string
	if capi.OpenExt("", &db.handle, config, &message) == capi.StateError {
		return nil, fmt.Errorf("cannot start DuckDB: %s", message)
	}
	return db, nil
}

// Close frees the database once its last connection is closed.
func (db *DB) Close() { capi.Close(&db.handle) }

// Conn is a session with its own settings and temporary tables. It runs one statement at a time.
type Conn struct {
	handle    capi.Connection
	functions functions
}

// Connect opens a session.
func (db *DB) Connect() (*Conn, error) {
	c := &Conn{}
	if capi.Connect(db.handle, &c.handle) == capi.StateError {
		return nil, errors.New("cannot connect to DuckDB")
	}
	return c, nil
}

// Close ends the session. It may be repeated.
func (c *Conn) Close() {
	c.StopFunctions()
	capi.Disconnect(&c.handle)
	c.functions.release()
}

// Progress returns how much of the running statement is done, in percent, or a negative number if that is unknown.
// Unlike the other methods, it may be called while a statement runs.
func (c *Conn) Progress() float64 {
	progress := capi.QueryProgress(c.handle)
	percent, _, _ := capi.QueryProgressTypeMembers(&progress)
	return percent
}

// Exec runs statements and drops their results.
func (c *Conn) Exec(ctx context.Context, sql string) error {
	return c.interruptible(ctx, func() error {
		var result capi.Result
		defer capi.DestroyResult(&result)
		capi.Query(c.handle, sql, &result)
		return failure(&result)
	})
}

// All returns every row of a statement. Structs keep DuckDB's field names.
func (c *Conn) All(ctx context.Context, sql string) ([][]dataframe.Value, error) {
	result, err := c.start(ctx, nil, sql)
	if err != nil {
		return nil, err
	}
	defer result.Close()
	var all [][]dataframe.Value
	for {
		rows, err := result.Next(ctx)
		if errors.Is(err, io.EOF) {
			return all, nil
		}
		if err != nil {
			return nil, err
		}
		all = append(all, rows...)
	}
}

// Result is a running query, which computes only a little more than has been read.
type Result struct {
	conn      *Conn
	statement capi.PreparedStatement
	handle    capi.Result
	schema    dataframe.Schema
}

// Query starts a SELECT. The schema, if given, names the fields of its structs.
func (c *Conn) Query(ctx context.Context, sql string, schema dataframe.Schema) (*Result, error) {
	// Only a prepared statement streams, and one that reads files is planned again when it runs.
	// As a parameter, the query is planned just then.
	return c.start(ctx, schema, "FROM query($1)", sql)
}

func (c *Conn) start(ctx context.Context, schema dataframe.Schema, sql string, parameters ...string) (*Result, error) {
	r := &Result{conn: c, schema: schema}
	err := c.interruptible(ctx, func() error {
		if capi.Prepare(c.handle, sql, &r.statement) == capi.StateError {
			return errors.New(capi.PrepareError(r.statement))
		}
		for i, parameter := range parameters {
			capi.BindVarchar(r.statement, capi.IdxT(i+1), parameter) // running it reports one that is missing
		}
		capi.ExecutePreparedStreaming(r.statement, &r.handle)
		return failure(&r.handle)
	})
	if err != nil {
		r.Close()
		return nil, err
	}
	return r, nil
}

// Next returns at least one row, or io.EOF at the end.
func (r *Result) Next(ctx context.Context) ([][]dataframe.Value, error) {
	var chunk capi.DataChunk
	defer capi.DestroyDataChunk(&chunk)
	err := r.conn.interruptible(ctx, func() error {
		chunk = capi.FetchChunk(r.handle)
		return failure(&r.handle)
	})
	if err != nil {
		return nil, err
	}
	if chunk.Ptr == nil || capi.DataChunkGetSize(chunk) == 0 {
		return nil, io.EOF
	}
	return decodeChunk(chunk, r.schema)
}

// Close ends the query.
func (r *Result) Close() {
	capi.DestroyResult(&r.handle)
	capi.DestroyPrepare(&r.statement)
}

func failure(result *capi.Result) error {
	if message := capi.ResultError(result); message != "" {
		return errors.New(message)
	}
	return nil
}

// interruptible makes a blocking call that ends early when ctx does.
func (c *Conn) interruptible(ctx context.Context, call func() error) error {
	if ctx.Err() != nil {
		return context.Cause(ctx)
	}
	returned, quiet := make(chan struct{}), make(chan struct{})
	stop := context.AfterFunc(ctx, func() {
		defer close(quiet)
		c.StopFunctions()
		for { // DuckDB forgets an interrupt that comes just before a statement starts
			capi.Interrupt(c.handle)
			select {
			case <-returned:
				return
			case <-time.After(10 * time.Millisecond):
			}
		}
	})
	err := call()
	close(returned)
	if !stop() {
		<-quiet
		return context.Cause(ctx)
	}
	return err
}
