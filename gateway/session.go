package gateway

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"slices"
	"sync"
	"time"
)

const (
	heartbeatInterval = 20 * time.Second
	// maxSubmissions bounds how often a statement is sent when its replies keep getting lost.
	maxSubmissions = 8
)

// Session is a gateway session. It is safe for concurrent use, but runs one statement at a time,
// and none while a job from Insert is running. Open results do not hold it up.
type Session struct {
	client     *Client
	properties map[string]string

	life    context.Context // ends when Close begins
	end     context.CancelFunc
	workers sync.WaitGroup // calls in flight, and the goroutines that own results and jobs
	closed  func() error

	// turn is held from sending a statement until it has run. The gateway would make a second
	// statement wait on one of its I/O threads, freezing other clients too.
	turn chan struct{}
	// These belong to whoever holds the turn.
	path     string
	zone     string
	journal  []statement // rebuilds the session's state elsewhere, while it is whole
	whole    bool
	inserted *Job // the latest job to occupy the session

	mu       sync.Mutex
	paths    []string // every server-side session behind this one
	leftover error    // jobs that could not be ended

	controlMu sync.Mutex
	control   *Session // opened on demand for job statements
}

// Open starts a session, which keeps itself alive until Close.
//
// The gateway labels timestamps as UTC after shifting them to the session's zone, so the session
// stays in UTC. A zone given here, or by SET, goes with each statement instead.
func (c *Client) Open(ctx context.Context, properties map[string]string) (*Session, error) {
	client := c.current()
	session, err := client.open(ctx, properties, client.setup)
	if err == nil || c.reconnect == nil || ctx.Err() != nil {
		return session, err
	}
	if client, err = c.reconnect(ctx); err != nil {
		return nil, err
	}
	c.successor.Store(client)
	return client.open(ctx, properties, client.setup)
}

func (c *Client) open(ctx context.Context, properties map[string]string, setup []string) (*Session, error) {
	s := &Session{
		client:     c,
		properties: merged(properties, map[string]string{timeZoneKey: "UTC"}),
		zone:       properties[timeZoneKey],
		turn:       make(chan struct{}, 1),
		whole:      true,
	}
	for _, sql := range setup {
		s.journal = append(s.journal, statement{SQL: sql})
	}
	s.life, s.end = context.WithCancel(context.Background())
	s.closed = sync.OnceValue(s.close)
	if err := s.rebuild(ctx); err != nil {
		_ = s.Close()
		return nil, err
	}
	s.workers.Go(s.heartbeat)
	return s, nil
}

// rebuild moves to a new server-side session in the state that the journal describes. That is the
// way on after a lost reply, when the old session is in an unknown state and may be blocked.
func (s *Session) rebuild(ctx context.Context) error {
	var err error
	for range maxSubmissions {
		if err = s.replay(ctx); !errors.Is(err, ErrReplyLost) {
			break
		}
	}
	return err
}

func (s *Session) replay(ctx context.Context) error {
	var reply struct {
		Handle string `json:"sessionHandle"`
	}
	gateway := s.client.gateway
	request := map[string]any{"sessionName": "pfrun", "properties": s.properties}
	if err := gateway.call(ctx, http.MethodPost, "/v2/sessions", request, &reply); err != nil {
		return err
	}
	if reply.Handle == "" {
		return gateway.impostor()
	}
	path := "/v2/sessions/" + reply.Handle
	s.mu.Lock()
	s.paths = append(s.paths, path)
	s.mu.Unlock()
	for _, entry := range s.journal {
		if _, err := gateway.run(ctx, path, entry); err != nil {
			return err
		}
	}
	s.path = path
	return nil
}

func (s *Session) serverSessions() []string {
	s.mu.Lock()
	defer s.mu.Unlock()
	return slices.Clone(s.paths)
}

func (s *Session) heartbeat() {
	for sleep(s.life, heartbeatInterval) == nil {
		for _, path := range s.serverSessions() {
			// A failure that lasts is reported by the next statement.
			_ = s.client.gateway.call(s.life, http.MethodPost, path+"/heartbeat", struct{}{}, nil)
		}
	}
}

// enter registers a call, so that Close interrupts it and waits for its cleanup.
func (s *Session) enter(ctx context.Context) (_ context.Context, leave func(), _ error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.life.Err() != nil {
		return nil, nil, ErrClosed
	}
	s.workers.Add(1)
	ctx, cancel := context.WithCancel(ctx)
	unlink := context.AfterFunc(s.life, cancel)
	return ctx, func() { unlink(); cancel(); s.workers.Done() }, nil
}

// takeTurn is enter for a call that runs a statement.
func (s *Session) takeTurn(ctx context.Context) (_ context.Context, leave func(), _ error) {
	ctx, exit, err := s.enter(ctx)
	if err != nil {
		return nil, nil, err
	}
	select {
	case s.turn <- struct{}{}:
	case <-ctx.Done():
		exit()
		return nil, nil, ctx.Err()
	}
	leave = func() { <-s.turn; exit() }
	if job := s.inserted; job != nil && !job.over() {
		leave()
		return nil, nil, fmt.Errorf("the gateway session is busy with job %s: wait for it, or open another", job.id)
	}
	return ctx, leave, nil
}

// Properties returns the session's whole configuration, the gateway's own included. It holds
// passwords in clear: never print it.
func (s *Session) Properties(ctx context.Context) (map[string]string, error) {
	var reply struct{ Properties map[string]string }
	paths := s.serverSessions()
	err := s.client.gateway.call(ctx, http.MethodGet, paths[len(paths)-1], nil, &reply)
	return reply.Properties, err
}

func (s *Session) statement(sql string, config ...map[string]string) statement {
	zone := map[string]string{}
	if s.zone != "" {
		zone[timeZoneKey] = s.zone
	}
	return statement{SQL: sql, Config: merged(zone, merged(config...))}
}

// Exec runs a statement that starts no job, such as DDL, SHOW, DESCRIBE or EXPLAIN, and returns its
// whole result. The config applies to this statement only.
func (s *Session) Exec(ctx context.Context, sql string, config map[string]string) (*Table, error) {
	ctx, leave, err := s.takeTurn(ctx)
	if err != nil {
		return nil, err
	}
	defer leave()
	table, err := s.exec(ctx, s.statement(sql, config))
	if err != nil || effectOf(sql) != changesSession {
		return table, err
	}
	if zone, ok := zoneSetBy(sql); ok {
		s.zone = zone
		_, err = s.exec(ctx, statement{SQL: "SET " + quote(timeZoneKey) + " = 'UTC'"})
	}
	return table, err
}

func (s *Session) exec(ctx context.Context, request statement) (*Table, error) {
	effect := effectOf(request.SQL)
	table, err := s.client.gateway.run(ctx, s.path, request)
	for sent := 1; errors.Is(err, ErrReplyLost) && sent < maxSubmissions; sent++ {
		if effect == changesWorld || effect == changesSession && !s.whole {
			break
		}
		if effect == changesSession {
			if err := s.rebuild(ctx); err != nil {
				return nil, err
			}
		}
		table, err = s.client.gateway.run(ctx, s.path, request)
	}
	switch {
	case effect == changesWorld:
		// It may have made a table in the session's own catalog, yet it must not run again.
		s.whole = false
	case effect == changesSession && err == nil:
		s.journal = append(s.journal, request)
	}
	return table, err
}

// run sends a statement once and returns its whole result.
func (e *endpoint) run(ctx context.Context, path string, request statement) (*Table, error) {
	op, err := e.post(ctx, path, request)
	if err != nil {
		return nil, err
	}
	defer op.close()
	return op.fetchAll(ctx)
}

// Close ends the session with its results and the jobs from Insert, and waits until they are over.
// It reports a job that may still be running.
func (s *Session) Close() error { return s.closed() }

func (s *Session) close() error {
	s.mu.Lock()
	s.end()
	s.mu.Unlock()
	s.workers.Wait()
	ctx, cancel := cleanupContext()
	defer cancel()
	for _, path := range s.serverSessions() {
		// With its jobs ended, a session that cannot be deleted harms nobody, and expires.
		if err := s.client.gateway.call(ctx, http.MethodDelete, path, nil, nil); err != nil && !fromFlink(err) {
			break
		}
	}
	if s.control != nil {
		_ = s.control.Close()
	}
	return s.leftover
}

// MayStillRun is in the message about each job that could not be ended.
const MayStillRun = "may still be running"

// noteLeftover records for Close that a job could not be ended, and returns the same error.
func (s *Session) noteLeftover(id string, err error) error {
	if err == nil {
		return nil
	}
	err = fmt.Errorf("job %s %s: %w", id, MayStillRun, err)
	s.mu.Lock()
	defer s.mu.Unlock()
	s.leftover = errors.Join(s.leftover, err)
	return err
}
