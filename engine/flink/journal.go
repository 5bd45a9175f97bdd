package flink

import (
	"cmp"
	"context"
	"errors"
	"regexp"

	"pfrun/dataframe"
	"pfrun/dataframe/sqltext"
	"pfrun/gateway"
)

// journal records what lives only in a gateway session, so that every new session can start in the same state.
// Wherever it holds a namespace, the zero value is the one that sessions start in.
type journal struct {
	entries []entry
	current dataframe.Namespace
	// initial is the real name of the zero namespace, once a script has asked for it or left it.
	initial dataframe.Namespace
}

// entry is a statement, and the namespace that completes its names.
type entry struct {
	sqltext.Statement
	in dataframe.Namespace
}

func (j *journal) record(statement sqltext.Statement) {
	if statement.Object == "CATALOG" {
		// A gateway with a catalog store still has the catalog in its next session.
		plain := regexp.MustCompile(`(?is)^CREATE\s+CATALOG\s+(IF\s+NOT\s+EXISTS\s+)?`)
		statement.Text = plain.ReplaceAllString(statement.Text[statement.Tokens[0].Start:], "CREATE CATALOG IF NOT EXISTS ")
	}
	j.entries = append(j.entries, entry{statement, j.current})
}

// Use returns the statement that leads from one namespace to another, or none if they are the same.
func (e *Engine) Use(from, to dataframe.Namespace) []string {
	if from == to {
		return nil
	}
	if to = cmp.Or(to, e.journal.initial); to.Database == "" {
		return []string{"USE CATALOG " + dataframe.QuoteName(to.Catalog)}
	}
	return []string{"USE " + dataframe.QuotePath(to.Catalog, to.Database)}
}

// Namespace is the one that SQL text written now refers to. It stays zero until the script changes it.
func (e *Engine) Namespace() dataframe.Namespace { return e.journal.current }

// session opens a session in the journal's state, and in the given namespace.
func (e *Engine) session(ctx context.Context, settings map[string]string, in dataframe.Namespace) (*gateway.Session, error) {
	client, err := e.Client(ctx)
	if err != nil {
		return nil, err
	}
	session, err := client.Open(ctx, settings)
	if err != nil {
		return nil, e.failure(err, "")
	}
	if err := e.replay(ctx, session, in); err != nil {
		return nil, errors.Join(err, session.Close())
	}
	return session, nil
}

func (e *Engine) replay(ctx context.Context, session *gateway.Session, last dataframe.Namespace) error {
	var at dataframe.Namespace
	for _, entry := range e.journal.entries {
		if err := e.run(ctx, session, e.Use(at, entry.in)...); err != nil {
			return err
		}
		at = entry.in
		// A view whose table has since left its catalog must fail only the actions that use it.
		if _, err := session.Exec(ctx, entry.Text, nil); err != nil && (entry.Object != "VIEW" || remote(err) == nil) {
			return e.failure(err, entry.Text)
		}
	}
	return e.run(ctx, session, e.Use(at, last)...)
}

// run sends statements that have no result.
func (e *Engine) run(ctx context.Context, session *gateway.Session, statements ...string) error {
	for _, statement := range statements {
		e.options.Trace(statement)
		if _, err := session.Exec(ctx, statement, nil); err != nil {
			return e.failure(err, statement)
		}
	}
	return nil
}
