package gateway

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"net/url"
	"slices"
	"strings"
	"time"
)

// The states of a job that callers act on. Flink has more, such as RESTARTING.
const (
	StatusRunning  = "RUNNING"
	StatusFinished = "FINISHED"
	StatusCanceled = "CANCELED"
	StatusFailed   = "FAILED"

	statusInitializing = "INITIALIZING"
)

// sinkGrace is how long a SELECT gets to start. Cancelling one while its sink task starts kills
// the TaskManager, and every other job on it.
const sinkGrace = 2 * time.Second

// IsTerminal reports whether a job in this state is over for good.
func IsTerminal(status string) bool {
	return status == StatusFinished || status == StatusCanceled || status == StatusFailed
}

// jobControl acts on a job by its id, from a second session, since the job's own may be blocked.
type jobControl struct {
	session *Session
	id      string
	config  map[string]string
}

func (s *Session) controlOf(id string, config map[string]string) jobControl {
	// Only the settings that locate the cluster: the rest, such as a savepoint, are the job's own.
	prefixes := []string{
		"rest.", "jobmanager.rpc.", "security.", "high-availability", "kubernetes.", "yarn.", "client.", "execution.target",
	}
	config = merged(s.properties, config)
	maps.DeleteFunc(config, func(key, _ string) bool {
		return !slices.ContainsFunc(prefixes, func(prefix string) bool { return strings.HasPrefix(key, prefix) })
	})
	impatient := map[string]string{"rest.retry.max-attempts": "3", "rest.retry.delay": "1 s"}
	return jobControl{session: s, id: id, config: merged(impatient, config)}
}

func (s *Session) controlSession(ctx context.Context) (*Session, error) {
	s.controlMu.Lock()
	defer s.controlMu.Unlock()
	if s.control != nil {
		return s.control, nil
	}
	var err error
	s.control, err = s.client.open(ctx, nil, []string{"CREATE TEMPORARY TABLE nowhere (n INT) WITH ('connector' = 'blackhole')"})
	return s.control, err
}

func (c jobControl) exec(ctx context.Context, sql string, config map[string]string) (*Table, error) {
	for reopened := false; ; reopened = true {
		control, err := c.session.controlSession(ctx)
		if err != nil {
			return nil, err
		}
		table, err := control.Exec(ctx, sql, merged(c.config, config))
		if reopened || !IsSessionGone(err) {
			return table, err
		}
		c.session.controlMu.Lock()
		c.session.control = nil
		c.session.controlMu.Unlock()
		_ = control.Close()
	}
}

func (c jobControl) path() string { return "/jobs/" + url.PathEscape(c.id) }

func (c jobControl) status(ctx context.Context) (string, error) {
	var reply struct{ Status string }
	err := c.session.client.JobManager(ctx, c.path()+"/status", &reply)
	if errors.Is(err, ErrNoJobManager) {
		reply.Status, err = c.describe(ctx)
	}
	if mentions(err, "FlinkJobNotFoundException") || mentions(err, "does not exist in the cluster") {
		return "", fmt.Errorf("%w %s", ErrJobUnknown, c.id)
	}
	return reply.Status, err
}

func (c jobControl) describe(ctx context.Context) (string, error) {
	table, err := c.exec(ctx, "DESCRIBE JOB "+quote(c.id), nil)
	if err != nil {
		return "", err
	}
	column := slices.IndexFunc(table.Columns, func(column Column) bool { return column.Name == "status" })
	if column < 0 || len(table.Rows) != 1 {
		return "", fmt.Errorf("the gateway gave no status for job %s", c.id)
	}
	return table.Strings()[0][column], nil
}

// statusPacer polls the JobManager more tightly than the gateway, which works hard for a status.
func (c jobControl) statusPacer() pacer {
	if c.session.client.jobManager != nil {
		return pacer{shortest: 25 * time.Millisecond, longest: time.Second}
	}
	return pacer{shortest: 200 * time.Millisecond, longest: 2 * time.Second}
}

// failure says why a failed job failed, when there is no operation to ask.
func (c jobControl) failure(ctx context.Context) error {
	var reply struct {
		ExceptionHistory struct{ Entries []struct{ Stacktrace string } }
	}
	err := c.session.client.JobManager(ctx, c.path()+"/exceptions", &reply)
	if entries := reply.ExceptionHistory.Entries; err == nil && len(entries) > 0 {
		return parseError(entries[0].Stacktrace)
	}
	return &Error{Message: fmt.Sprintf("job %s failed; the cluster's web interface has the cause", c.id)}
}

// stop cancels the job and returns the state in which it ended, or "" if there is no such job.
func (c jobControl) stop(ctx context.Context) (string, error) {
	pace := pacer{shortest: 20 * time.Millisecond, longest: 500 * time.Millisecond}
	for acknowledged, refusals := false, 0; ; {
		status, err := c.status(ctx)
		if errors.Is(err, ErrJobUnknown) {
			return "", nil
		}
		if err != nil || IsTerminal(status) {
			return status, err
		}
		if !acknowledged {
			// A refusal usually means that the job has just ended, which the next status shows.
			_, err := c.exec(ctx, "STOP JOB "+quote(c.id), nil)
			if acknowledged = err == nil; !acknowledged {
				if refusals++; refusals == maxSubmissions {
					return "", err
				}
			}
		}
		if err := pace.wait(ctx); err != nil {
			return "", err
		}
	}
}

// takeID makes sure that a statement still being planned can never start its job, which closing
// its operation does not. Flink accepts an id only once, so an empty job uses it up.
func (c jobControl) takeID(ctx context.Context) (err error) {
	config := map[string]string{JobIDKey: c.id, dmlSyncKey: "false", "pipeline.name": "pfrun: withdrawn before it started"}
	for range maxSubmissions {
		if _, err = c.exec(ctx, "INSERT INTO nowhere VALUES (0)", config); !errors.Is(err, ErrReplyLost) {
			break
		}
	}
	return err
}

// awaitArrival gives a submission that is under way a few seconds to show.
func (c jobControl) awaitArrival(ctx context.Context) {
	ctx, cancel := context.WithTimeout(ctx, 5*time.Second)
	defer cancel()
	for pace := c.statusPacer(); ; {
		if _, err := c.status(ctx); !errors.Is(err, ErrJobUnknown) || pace.wait(ctx) != nil {
			return
		}
	}
}

// withdraw ends a statement whose job may be running, about to be submitted, or neither. The
// operation is nil if its handle never arrived.
func (c jobControl) withdraw(op *operation, grace time.Duration) error {
	defer op.close()
	ctx, cancel := cleanupContext()
	defer cancel()
	_, err := c.status(ctx)
	switch {
	case err == nil:
	case !errors.Is(err, ErrJobUnknown):
		return c.session.noteLeftover(c.id, err)
	case c.takeID(ctx) == nil:
		grace = 0
	default:
		c.awaitArrival(ctx)
	}
	_ = sleep(ctx, grace)
	_, err = c.stop(ctx)
	return c.session.noteLeftover(c.id, err)
}
