package flink

import (
	"context"
	"slices"
	"strings"

	"pfrun/dataframe"
	"pfrun/dataframe/sqlgen"
	"pfrun/engine/backend"
	"pfrun/gateway"
)

// Statements lists all that a new session runs for an action: the journal, the action's tables, then the action.
func (e *Engine) Statements(action backend.Action) ([]string, error) {
	script, err := Compile(action)
	if err != nil {
		return nil, err
	}
	namespace, err := e.NamespaceOf(action)
	var statements []string
	var at dataframe.Namespace
	for _, entry := range e.journal.entries {
		statements = append(append(statements, e.Use(at, entry.in)...), strings.TrimSpace(entry.Text))
		at = entry.in
	}
	return slices.Concat(statements, e.Use(at, namespace), sqlgen.Shadows(action.Shadows), script.Setup, []string{script.Statement}), err
}

// Submission is a job that is ready to start, and that will outlive this process.
type Submission struct {
	session   *gateway.Session
	statement string
	// Explain words a failure of the job.
	Explain func(error) error
}

// Submission declares an action's tables. The caller closes it.
func (e *Engine) Submission(ctx context.Context, action backend.Action) (*Submission, error) {
	session, statement, err := e.openForJob(ctx, action)
	if err != nil {
		return nil, err
	}
	return &Submission{session, statement, func(err error) error { return e.actionFailure(err, statement, action) }}, nil
}

// Check has Flink plan the job, without starting it.
func (s *Submission) Check(ctx context.Context) error {
	_, err := s.session.Exec(ctx, "EXPLAIN "+strings.TrimPrefix(s.statement, "EXECUTE "), nil)
	return s.Explain(err)
}

// Start returns once Flink has accepted the job. Its error is the gateway's own, for Explain to word.
func (s *Submission) Start(ctx context.Context, config map[string]string) (*gateway.Job, error) {
	return s.session.InsertDetached(ctx, s.statement, config)
}

// Close leaves a started job running.
func (s *Submission) Close() error { return s.session.Close() }

// Cause words the failure of a job whose action is not at hand.
func Cause(failure error) string { return new(Engine).failure(failure, "").Error() }
