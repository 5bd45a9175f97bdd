//go:build cgo

package embedded

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"strings"
	"sync"
	"sync/atomic"

	"pfrun/dataframe"
	"pfrun/engine/backend"
	"pfrun/engine/embedded/duck"
)

// Available says whether this build has the engine.
const Available = true

// Engine is the embedded engine. It starts DuckDB when first needed.
type Engine struct {
	options  Options
	open     func() (*duck.DB, error)
	sessions atomic.Int64

	mutex           sync.Mutex
	started, closed bool
	spillDir        string
}

// New returns an engine.
func New(options Options) *Engine { return &Engine{options: options, open: sync.OnceValues(duck.Open)} }

// Warm starts DuckDB in the background, which takes longer than most small actions.
func (e *Engine) Warm() {
	e.mutex.Lock()
	defer e.mutex.Unlock()
	e.started = true
	go e.open() //nolint:errcheck // the first action reports it
}

func (e *Engine) connect(ctx context.Context) (*duck.Conn, error) {
	e.mutex.Lock()
	defer e.mutex.Unlock()
	if e.closed {
		return nil, errors.New("the embedded engine is closed")
	}
	e.started = true
	db, err := e.open()
	if err != nil {
		return nil, err
	}
	conn, err := db.Connect()
	if err != nil || e.spillDir != "" {
		return conn, err
	}
	// Only its owner can enter it, unlike one that DuckDB would make.
	dir, err := os.MkdirTemp("", "pfrun-spill-")
	if err == nil {
		e.spillDir = dir
		err = conn.Exec(context.WithoutCancel(ctx), "SET temp_directory = "+dataframe.QuoteText(dir))
	}
	if err != nil {
		conn.Close()
		return nil, fmt.Errorf("cannot make a temporary directory: %w", err)
	}
	return conn, nil
}

// Close removes the engine's temporary files.
func (e *Engine) Close() error {
	e.mutex.Lock()
	defer e.mutex.Unlock()
	if e.started && !e.closed {
		go func() { // a process that is about to exit need not wait for memory to be freed
			if db, err := e.open(); err == nil {
				db.Close()
			}
		}()
	}
	e.closed = true
	return os.RemoveAll(e.spillDir)
}

// Ask runs a query in DuckDB's own SQL.
func (e *Engine) Ask(ctx context.Context, sql string) ([][]dataframe.Value, error) {
	conn, err := e.connect(ctx)
	if err != nil {
		return nil, err
	}
	defer conn.Close()
	return conn.All(ctx, sql)
}

// session is a connection that is ready to run one action.
type session struct {
	*duck.Conn
	plan
	engine *Engine
	action backend.Action
}

func (e *Engine) begin(ctx context.Context, action backend.Action) (*session, error) {
	p, err := compile(action, e.sessions.Add(1))
	if err != nil {
		return nil, err
	}
	conn, err := e.connect(ctx)
	if err != nil {
		return nil, err
	}
	s := &session{Conn: conn, plan: p, engine: e, action: action}
	if err := s.setUp(ctx); err != nil {
		conn.Close()
		return nil, s.explain(ctx, err, "")
	}
	return s, nil
}

func (s *session) setUp(ctx context.Context) error {
	for _, call := range s.calls {
		zone := s.action.Zone
		function := duck.Function{Name: call.Name, Params: call.Params, Result: call.Program.Function.Returns(), Zone: zone, Runner: call.Program.Start(zone)}
		if err := s.Register(function); err != nil {
			return err
		}
	}
	statements := []string{
		"SET TimeZone = " + dataframe.QuoteText(s.action.Zone.String()),
		"SET Calendar = 'gregorian'", // the default follows the user's locale
		fmt.Sprintf("SET max_expression_depth = %d", 10*dataframe.MaxSteps),
	}
	if s.engine.options.Status != nil {
		statements = append(statements, "SET enable_progress_bar_print = false", "SET enable_progress_bar = true")
	}
	for _, table := range s.tables {
		statements = append(statements, table.Create)
	}
	if err := s.Exec(ctx, strings.Join(statements, ";\n")); err != nil {
		return err
	}
	for _, table := range s.tables {
		if err := s.Append(ctx, table.Name, table.Rows, s.action.Zone); err != nil {
			return err
		}
	}
	return nil
}

// Explain returns the action's SQL and DuckDB's plan for it.
func (e *Engine) Explain(ctx context.Context, action backend.Action) (string, error) {
	s, err := e.begin(ctx, action)
	if err != nil {
		return "", err
	}
	defer s.Close()
	var statements, parts []string
	if action.Query != nil {
		statements = append(statements, s.query)
	}
	for i, c := range s.copies {
		statements = append(statements, c.To(action.Writes[i].Table.Options["path"]))
	}
	for _, statement := range statements {
		plans, err := s.All(ctx, "EXPLAIN "+statement)
		if err != nil {
			return "", s.explain(ctx, err, statement)
		}
		parts = append(parts, fmt.Sprintf("== Physical Plan ==\n%s", plans[0][1]))
	}
	return strings.Join(parts, "\n"), nil
}

// Query starts a query.
func (e *Engine) Query(ctx context.Context, action backend.Action) (backend.Rows, error) {
	s, err := e.begin(ctx, action)
	if err != nil {
		return nil, err
	}
	done := e.showProgress(s.Progress)
	result, err := s.Query(ctx, s.query, action.Query.Schema)
	done()
	if err != nil {
		s.Close()
		return nil, s.explain(ctx, err, s.query)
	}
	return &rows{session: s, result: result}, nil
}

type rows struct {
	session *session
	// result is nil once the rows are closed.
	result *duck.Result
}

func (r *rows) Next(ctx context.Context) ([]backend.Change, error) {
	if r.result == nil {
		return nil, io.EOF
	}
	done := r.session.engine.showProgress(r.session.Progress)
	batch, err := r.result.Next(ctx)
	done()
	if errors.Is(err, io.EOF) {
		return nil, io.EOF
	}
	if err != nil {
		return nil, r.session.explain(ctx, err, r.session.query)
	}
	changes := make([]backend.Change, len(batch))
	for i, row := range batch {
		changes[i].Row = row
	}
	return changes, nil
}

func (r *rows) Close() error {
	if r.result != nil {
		r.session.StopFunctions()
		r.result.Close()
		r.session.Close()
		r.result = nil
	}
	return nil
}
