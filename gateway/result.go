package gateway

import (
	"context"
	"errors"
	"io"
	"time"
)

// Result is the running job of a SELECT. One goroutine at a time may call Next.
type Result struct {
	job     jobControl
	op      *operation
	columns []Column
	cancel  context.CancelFunc

	pages chan []Row
	err   error // why pages was closed

	ended    chan struct{}
	closeErr error
}

// Query starts a SELECT and returns once its columns are known. If ctx ends first, so does the job.
// The config applies to this statement only.
func (s *Session) Query(ctx context.Context, sql string, config map[string]string) (*Result, error) {
	ctx, leave, err := s.takeTurn(ctx)
	if err != nil {
		return nil, err
	}
	defer leave()
	for sent := 1; ; sent++ {
		result, err := s.query(ctx, sql, config)
		if err != nil && ctx.Err() != nil {
			return nil, ctx.Err()
		}
		if !errors.Is(err, ErrReplyLost) || sent == maxSubmissions {
			return result, err
		}
	}
}

func (s *Session) query(ctx context.Context, sql string, config map[string]string) (*Result, error) {
	job := s.controlOf(newJobID(), config)
	op, err := s.client.gateway.post(ctx, s.path, s.statement(sql, s.queryDefaults(), config, map[string]string{JobIDKey: job.id}))
	if err != nil {
		if errors.Is(err, ErrReplyLost) {
			_ = job.withdraw(nil, sinkGrace)
		}
		return nil, err
	}
	first, err := op.fetch(ctx)
	if err != nil {
		return nil, job.failQuery(op, err)
	}
	life, cancel := context.WithCancel(s.life)
	result := &Result{
		job: job, op: op, columns: first.Results.Columns, cancel: cancel,
		pages: make(chan []Row, 1), ended: make(chan struct{}),
	}
	s.workers.Go(func() { result.run(life, first) })
	return result, nil
}

// queryDefaults lets rows through at once on a cluster that checkpoints, where they would wait for
// a checkpoint. A restart would then repeat rows, so there is none.
func (s *Session) queryDefaults() map[string]string {
	defaults := map[string]string{"execution.checkpointing.mode": "AT_LEAST_ONCE", "restart-strategy.type": "none"}
	if _, chosen := s.properties["execution.checkpointing.mode"]; chosen {
		return nil
	}
	return defaults
}

// failQuery cleans up after a SELECT whose first page did not come.
func (c jobControl) failQuery(op *operation, err error) error {
	unmappable := mentions(err, "Could not map response to JSON")
	if fromFlink(err) && !unmappable {
		op.close()
		return err
	}
	_ = c.withdraw(op, sinkGrace)
	if failure, ok := errors.AsType[*Error](err); ok {
		failure.Message = "the gateway cannot send a column of this result: VARIANT, RAW, structured types, " +
			"and maps or multisets whose keys are not strings must be converted first, with CAST or MAP_ENTRIES"
	}
	return err
}

// Columns describes the result's columns.
func (r *Result) Columns() []Column { return r.columns }

// JobID is the id of the job that computes the result.
func (r *Result) JobID() string { return r.job.id }

// Next returns the next rows, at least one, or io.EOF after the last. The following page is fetched
// meanwhile. If ctx ends, only the waiting does.
func (r *Result) Next(ctx context.Context) ([]Row, error) {
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	select {
	case rows, ok := <-r.pages:
		if !ok {
			return nil, r.err
		}
		return rows, nil
	case <-ctx.Done():
		return nil, ctx.Err()
	}
}

// Close ends the job, if it is still running, and waits until it is over.
func (r *Result) Close() error {
	r.cancel()
	<-r.ended
	return r.closeErr
}

// run owns the operation from its first page to its end.
func (r *Result) run(life context.Context, first *page) {
	defer close(r.ended)
	defer r.cancel()
	graceEnds := time.Now().Add(sinkGrace)
	sinkStarted, err := r.pump(life, first)
	if r.err = err; life.Err() != nil {
		r.err = ErrClosed
	}
	close(r.pages)
	defer r.op.close()
	if errors.Is(err, io.EOF) {
		return
	}
	if !sinkStarted && life.Err() != nil {
		grace, cancel := context.WithDeadline(context.Background(), graceEnds)
		_, _ = r.op.fetchRows(grace)
		cancel()
	}
	ctx, cancel := cleanupContext()
	defer cancel()
	_, err = r.job.stop(ctx)
	r.closeErr = r.job.session.noteLeftover(r.job.id, err)
}

// pump hands pages to Next until they end, fail or are no longer wanted.
func (r *Result) pump(life context.Context, current *page) (sawRows bool, err error) {
	for {
		if rows := current.Results.Data; len(rows) > 0 {
			sawRows = true
			select {
			case r.pages <- rows:
			case <-life.Done():
				return sawRows, life.Err()
			}
		}
		if current.last() {
			return sawRows, io.EOF
		}
		if current, err = r.op.fetchRows(life); err != nil {
			return sawRows, err
		}
	}
}
