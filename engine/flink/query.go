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
	session, statement, err := e.openForJob(ctx, action)
	if err != nil {
		return nil, err
	}
	explain := func(err error) error { return e.actionFailure(err, statement, action) }
	result, err := session.Query(ctx, statement, queryConfig(action))
	if err != nil {
		return nil, errors.Join(explain(err), session.Close())
	}
	return &rows{session: session, result: result, explain: explain, schema: schema, decoder: decoder{action.Zone}}, nil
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
	session *gateway.Session
	result  *gateway.Result
	explain func(error) error
	schema  dataframe.Schema
	decoder decoder
}

func (r *rows) Next(ctx context.Context) ([]backend.Change, error) {
	page, err := r.result.Next(ctx)
	if errors.Is(err, io.EOF) {
		return nil, io.EOF
	} else if err != nil {
		return nil, r.explain(err)
	}
	width := len(r.schema)
	changes, cells := make([]backend.Change, len(page)), make([]dataframe.Value, len(page)*width)
	for i, row := range page {
		changes[i] = backend.Change{Kind: changeKind(row.Kind), Row: cells[i*width : (i+1)*width : (i+1)*width]}
		if err := r.decoder.fields(changes[i].Row, row, r.schema); err != nil {
			return nil, r.explain(err)
		}
	}
	return changes, nil
}

// fields decodes one row of a result into cells.
func (d decoder) fields(cells []dataframe.Value, row gateway.Row, schema dataframe.Schema) (err error) {
	if len(row.Fields) != len(schema) {
		return fmt.Errorf("the gateway sent %d values for %d columns", len(row.Fields), len(schema))
	}
	for c, raw := range row.Fields {
		if cells[c], err = d.value(raw, &schema[c].Type); err != nil {
			return fmt.Errorf("cannot read column %q of the result: %w", schema[c].Name, err)
		}
	}
	return nil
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
