package e2e

import (
	"context"
	"errors"
	"io"
	"testing"

	"github.com/stretchr/testify/require"

	"pfrun/gateway"
)

const (
	endlessWrite = "INSERT INTO discard SELECT n FROM endless"
	failingRead  = "SELECT CAST('x' || CAST(n AS STRING) AS INT) FROM numbers WHERE n = 7"
)

// gatewayProbe is a session with a few tables. Its jobs are named after the test, to tell them from
// those of other tests on the same Flink.
type gatewayProbe struct {
	*gateway.Session
	t *testing.T
}

func openGatewayProbe(t *testing.T, client *gateway.Client) gatewayProbe {
	t.Helper()
	session, err := client.Open(t.Context(), map[string]string{"pipeline.name": t.Name()})
	require.NoError(t, err)
	t.Cleanup(func() { require.NoError(t, session.Close()) })
	p := gatewayProbe{session, t}
	p.exec(`CREATE TEMPORARY TABLE discard (n INT) WITH ('connector' = 'blackhole')`)
	p.exec(`CREATE TEMPORARY TABLE endless (n INT) WITH ('connector' = 'datagen', 'rows-per-second' = '20')`)
	p.exec(`CREATE TEMPORARY TABLE numbers (n INT) WITH ('connector' = 'datagen', 'rows-per-second' = '1000000',
		'fields.n.kind' = 'sequence', 'fields.n.start' = '1', 'fields.n.end' = '30000')`)
	return p
}

func (p gatewayProbe) exec(sql string) [][]string {
	p.t.Helper()
	table, err := p.Exec(p.t.Context(), sql, nil)
	require.NoError(p.t, err)
	return table.Strings()
}

func (p gatewayProbe) insert(sql string) *gateway.Job {
	p.t.Helper()
	job, err := p.Insert(p.t.Context(), sql, nil)
	require.NoError(p.t, err)
	return job
}

func (p gatewayProbe) collect(sql string, config map[string]string) (*gateway.Table, error) {
	result, err := p.Query(p.t.Context(), sql, config)
	if err != nil {
		return nil, err
	}
	return drainResult(p.t.Context(), result)
}

func drainResult(ctx context.Context, result *gateway.Result) (*gateway.Table, error) {
	table := &gateway.Table{Columns: result.Columns()}
	for {
		rows, err := result.Next(ctx)
		if errors.Is(err, io.EOF) {
			return table, result.Close()
		}
		if err != nil {
			return nil, errors.Join(err, result.Close())
		}
		table.Rows = append(table.Rows, rows...)
	}
}

// jobStates lists the states of the jobs that the test has started.
func (p gatewayProbe) jobStates() (states []string) {
	for _, job := range p.exec("SHOW JOBS") {
		if job[1] == p.t.Name() {
			states = append(states, job[2])
		}
	}
	return states
}

func (p gatewayProbe) requireNoLiveJob() {
	p.t.Helper()
	for _, state := range p.jobStates() {
		require.True(p.t, gateway.IsTerminal(state), "a job is %s", state)
	}
}
