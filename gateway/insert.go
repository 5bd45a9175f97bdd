package gateway

import (
	"cmp"
	"context"
	"errors"
	"strconv"
	"time"
)

// lostJobPatience is how long a job gets to appear after a lost reply, when it cannot be sent again.
const lostJobPatience = 15 * time.Second

// Insert starts an INSERT or a statement set, and returns once Flink has accepted its job. If ctx
// ends first, no job is left. The job occupies the session, and ends when the session is closed.
func (s *Session) Insert(ctx context.Context, sql string, config map[string]string) (*Job, error) {
	return s.startJob(ctx, sql, config, true)
}

// InsertDetached is Insert for a job that outlives the session. Should it fail, only a client that
// knows the JobManager can say why.
func (s *Session) InsertDetached(ctx context.Context, sql string, config map[string]string) (*Job, error) {
	return s.startJob(ctx, sql, config, false)
}

// Attach follows a job that was started elsewhere. Closing the session leaves it running.
func (s *Session) Attach(ctx context.Context, id string) (*Job, error) {
	ctx, leave, err := s.enter(ctx)
	if err != nil {
		return nil, err
	}
	defer leave()
	job := newJob(s.controlOf(id, nil), false)
	if _, err := job.control.status(ctx); err != nil {
		return nil, err
	}
	job.accept()
	job.follow(s.life, nil)
	return job, nil
}

func (s *Session) startJob(ctx context.Context, sql string, config map[string]string, owned bool) (*Job, error) {
	ctx, leave, err := s.takeTurn(ctx)
	if err != nil {
		return nil, err
	}
	defer leave()
	job := newJob(s.controlOf(cmp.Or(config[JobIDKey], newJobID()), config), owned)
	// Only under dml-sync does the gateway wait for the job and give the cause of its failure.
	request := s.statement(sql, config, map[string]string{JobIDKey: job.id, dmlSyncKey: strconv.FormatBool(owned)})
	op, err := s.submit(ctx, job.control, request)
	if err != nil {
		return nil, err
	}
	life, abandon := context.WithCancel(s.life)
	job.follow(life, op)
	context.AfterFunc(job.outcome, abandon)
	if err := job.awaitAcceptance(ctx, op != nil); err != nil {
		job.owned.Store(true)
		abandon()
		<-job.released
		return nil, err
	}
	if owned {
		s.inserted = job
	}
	return job, nil
}

// submit sends a statement that starts a job. After a lost reply it sends it again, which the
// preset id makes safe, but from a fresh session, as the first attempt may be blocking this one.
// Where that is not possible there is neither operation nor error: the job may yet appear.
func (s *Session) submit(ctx context.Context, job jobControl, request statement) (*operation, error) {
	op, err := s.client.gateway.post(ctx, s.path, request)
	if !errors.Is(err, ErrReplyLost) {
		return op, err
	}
	for sent := 1; errors.Is(err, ErrReplyLost); sent++ {
		if !s.whole || sent == maxSubmissions {
			return nil, nil
		}
		if err = s.rebuild(ctx); err == nil {
			op, err = s.client.gateway.post(ctx, s.path, request)
		}
	}
	if err != nil {
		_ = job.withdraw(nil, 0)
	}
	return op, err
}

func (j *Job) awaitAcceptance(ctx context.Context, hasOperation bool) error {
	var lost <-chan time.Time
	if !hasOperation {
		lost = time.After(lostJobPatience)
	}
	select {
	case <-j.accepted.Done():
	case <-j.Done():
	case <-lost:
		return ErrReplyLost
	case <-ctx.Done():
	}
	switch {
	case ctx.Err() != nil:
		return ctx.Err()
	case j.accepted.Err() == nil:
		return j.err
	}
	return nil
}
