package flink

import (
	"context"
	"errors"
	"fmt"
	"io"

	"pfrun/dataframe"
	"pfrun/engine/backend"
	"pfrun/gateway"
)

// Query starts a job that sends its rows back.
func (e *Engine) Query(ctx context.Context, action backend.Action) (backend.Rows, error) {
	schema := action.Query.Schema
	var err error
	if action.Query, err = forTransport(action.Query); err != nil {
		return nil, err
	}
	session, statement, err := e.open(ctx, action)
	if err != nil {
		return nil, err
	}
	result, err := session.Query(ctx, statement, queryConfig(action))
	if err != nil {
		return nil, errors.Join(failure(err, statement), session.Close())
	}
	return &rows{session: session, result: result, statement: statement, schema: schema, decoder: decoder{action.Zone}}, nil
}

func queryConfig(action backend.Action) map[string]string {
	config := map[string]string{
		// The default fails the job on a row over 2 MB. A distributed cluster's messages end at 10 MB.
		"collect-sink.batch-size.max": "8 mb",
	}
	for key := range action.Config {
		delete(config, key)
	}
	return config
}

// forTransport reshapes maps, as the gateway sends only string keys and confuses a NULL key with "null".
func forTransport(f *dataframe.Frame) (*dataframe.Frame, error) {
	terms, schema, reshaped := f.Schema.Columns(), make(dataframe.Schema, len(f.Schema)), false
	for i, term := range terms {
		var err error
		if term.Type.Is(dataframe.Map) {
			term, err = dataframe.Apply("as_entries", term)
		}
		if err == nil && !dataframe.WithTextKeys(term.Type).Equal(term.Type) {
			term, err = dataframe.Apply("with_text_keys", term)
		}
		if err != nil {
			return nil, err
		}
		reshaped = reshaped || term != terms[i]
		terms[i], schema[i] = term, dataframe.Field{Name: f.Schema[i].Name, Type: term.Type}
	}
	if !reshaped {
		return f, nil
	}
	return dataframe.NewFrame(f.Step, dataframe.Project{Terms: terms}, schema, f)
}

type rows struct {
	session   *gateway.Session
	result    *gateway.Result
	statement string
	schema    dataframe.Schema
	decoder   decoder
}

func (r *rows) Next(ctx context.Context) ([]backend.Change, error) {
	page, err := r.result.Next(ctx)
	if errors.Is(err, io.EOF) {
		return nil, io.EOF
	} else if err != nil {
		return nil, failure(err, r.statement)
	}
	width := len(r.schema)
	changes, cells := make([]backend.Change, len(page)), make([]dataframe.Value, len(page)*width)
	for i, row := range page {
		if len(row.Fields) != width {
			return nil, failure(fmt.Errorf("the gateway sent %d values for %d columns", len(row.Fields), width), r.statement)
		}
		changes[i] = backend.Change{Kind: changeKind(row.Kind), Row: cells[i*width : (i+1)*width : (i+1)*width]}
		for c, raw := range row.Fields {
			if changes[i].Row[c], err = r.decoder.value(raw, &r.schema[c].Type); err != nil {
				return nil, failure(fmt.Errorf("cannot read column %q of the result: %w", r.schema[c].Name, err), r.statement)
			}
		}
	}
	return changes, nil
}

func (r *rows) Close() error { return r.session.Close() }

func changeKind(kind string) backend.ChangeKind {
	switch kind {
	case gateway.KindUpdateBefore:
		return backend.UpdateBefore
	case gateway.KindUpdateAfter:
		return backend.UpdateAfter
	case gateway.KindDelete:
		return backend.Delete
	}
	return backend.Insert
}
