package gateway

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"time"
)

const cleanupTimeout = 30 * time.Second

// cleanupContext is for work that must happen even though the caller has given up.
func cleanupContext() (context.Context, context.CancelFunc) {
	return context.WithTimeout(context.Background(), cleanupTimeout)
}

// operation is a statement that the gateway has taken. One goroutine at a time may fetch from it.
type operation struct {
	gateway *endpoint
	path    string
	token   int
}

type page struct {
	ResultType string `json:"resultType"`
	Results    struct {
		Columns []Column `json:"columns"`
		Data    []Row    `json:"data"`
	} `json:"results"`
}

func (p *page) last() bool { return p.ResultType == "EOS" }

// fetch returns the next page, which may be empty, once the statement has run. The token moves only
// after a whole reply, so asking again after a fault gives the same rows.
func (o *operation) fetch(ctx context.Context) (*page, error) {
	pace := pacer{shortest: 2 * time.Millisecond, longest: 200 * time.Millisecond}
	for {
		var reply page
		path := fmt.Sprintf("%s/result/%d?rowFormat=JSON", o.path, o.token)
		if err := o.gateway.call(ctx, http.MethodGet, path, nil, &reply); err != nil {
			return nil, err
		}
		switch reply.ResultType {
		case "PAYLOAD":
			o.token++
			return &reply, nil
		case "EOS":
			return &reply, nil
		case "NOT_READY":
			if err := pace.wait(ctx); err != nil {
				return nil, err
			}
		default:
			return nil, o.gateway.impostor()
		}
	}
}

// fetchRows returns the next page that has rows or is the last.
func (o *operation) fetchRows(ctx context.Context) (*page, error) {
	pace := pacer{shortest: 5 * time.Millisecond, longest: 100 * time.Millisecond}
	for {
		reply, err := o.fetch(ctx)
		if err != nil || reply.last() || len(reply.Results.Data) > 0 {
			return reply, err
		}
		if err := pace.wait(ctx); err != nil {
			return nil, err
		}
	}
}

func (o *operation) fetchAll(ctx context.Context) (*Table, error) {
	table := &Table{}
	for {
		reply, err := o.fetchRows(ctx)
		if err != nil {
			return nil, err
		}
		if table.Columns == nil {
			table.Columns = reply.Results.Columns
		}
		table.Rows = append(table.Rows, reply.Results.Data...)
		if reply.last() {
			return table, nil
		}
	}
}

// close frees the operation's buffers and interrupts it. It makes one attempt and reports nothing,
// because closing the session does the same.
func (o *operation) close() {
	if o == nil {
		return
	}
	ctx, cancel := context.WithTimeout(context.Background(), 6*time.Second)
	defer cancel()
	_ = o.gateway.send(ctx, http.MethodDelete, o.path+"/close", nil, nil)
}

// statement is the body of a request to run SQL.
type statement struct {
	SQL    string            `json:"statement"`
	Config map[string]string `json:"executionConfig,omitempty"`
}

// post sends a statement to the session at path. It fails with ErrReplyLost if it may have arrived.
func (e *endpoint) post(ctx context.Context, path string, body statement) (*operation, error) {
	var reply struct {
		Handle string `json:"operationHandle"`
	}
	// A cancelled caller still needs the handle to end what it started, so the reply gets a moment.
	lingering, cancel := context.WithCancel(context.WithoutCancel(ctx))
	defer cancel()
	defer context.AfterFunc(ctx, func() { time.AfterFunc(2*time.Second, cancel) })()
	err := e.retry(ctx, func() error {
		if err := ctx.Err(); err != nil {
			return err
		}
		err := e.send(lingering, http.MethodPost, path+"/statements", body, &reply)
		if fault, ok := errors.AsType[*networkFault](err); ok && !fault.unsent() || errors.Is(err, context.Canceled) {
			return fmt.Errorf("%w (%s)", ErrReplyLost, err.Error())
		}
		return err
	})
	if err != nil {
		return nil, err
	}
	return &operation{gateway: e, path: path + "/operations/" + reply.Handle}, nil
}
