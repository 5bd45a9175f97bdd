package e2e

import (
	"context"
	"errors"
	"path/filepath"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"pfrun/gateway"
	"pfrun/internal/testenv"
)

// The two differ in how the gateway reaches the cluster, and in whether the client can.
func TestGatewayClient(t *testing.T) {
	t.Parallel()
	t.Run("local", func(t *testing.T) { checkGatewayClient(t, testenv.Flink(t)) })
	t.Run("stock", func(t *testing.T) {
		url := testenv.PlainGateway(t, "Asia/Kolkata")
		client, err := gateway.New(gateway.Config{URL: url})
		require.NoError(t, err)
		checkGatewayClient(t, client)
		checkGatewayFaults(t, url)
	})
}

func checkGatewayClient(t *testing.T, client *gateway.Client) {
	for _, check := range []struct {
		name string
		run  func(*testing.T, *gateway.Client)
	}{
		{"values", checkGatewayValues},
		{"errors", checkGatewayErrors},
		{"jobs", checkGatewayJobs},
		{"endless results", checkGatewayEndlessResults},
		{"interruptions", checkGatewayInterruptions},
	} {
		t.Run(check.name, func(t *testing.T) { check.run(t, client) })
	}
}

func checkGatewayValues(t *testing.T, client *gateway.Client) {
	p := openGatewayProbe(t, client)
	const instant = "TO_TIMESTAMP_LTZ(0, 3)"
	p.exec("SET 'table.local-time-zone' = 'Asia/Tokyo'")
	table, err := p.collect("SELECT 9007199254740993 AS `big 🙂`, ARRAY[CAST(1.5 AS DECIMAL(7, 2))] AS list, "+
		instant+" AS instant, CAST("+instant+" AS STRING) AS wall, CAST(NULL AS INT) AS nothing, 'a\"\\<' AS text", nil)
	require.NoError(t, err)
	assert.Equal(t, [][]string{{"9007199254740993", "[1.5]", "1970-01-01T00:00:00Z", "1970-01-01 09:00:00.000", "", `a"\<`}}, table.Strings())
	assert.Equal(t, gateway.KindInsert, table.Rows[0].Kind)
	assert.Equal(t, "big 🙂", table.Columns[0].Name)
	assert.Equal(t, &gateway.LogicalType{Type: "DECIMAL", Precision: 7, Scale: 2}, table.Columns[1].Type.ElementType)

	p.exec("RESET")
	properties, err := p.Properties(t.Context())
	require.NoError(t, err)
	assert.Equal(t, "UTC", properties["table.local-time-zone"])
}

func checkGatewayErrors(t *testing.T, client *gateway.Client) {
	p := openGatewayProbe(t, client)
	flinkError := func(err error) gateway.Error {
		failure, ok := errors.AsType[*gateway.Error](err)
		require.True(t, ok, "%v", err)
		assert.Contains(t, failure.Trace, "Exception")
		return gateway.Error{Message: failure.Message, Line: failure.Line, Column: failure.Column}
	}
	_, err := p.collect("SELECT n,\n  nope FROM numbers", nil)
	assert.Equal(t, gateway.Error{Message: "Column 'nope' not found in any table", Line: 2, Column: 3}, flinkError(err))
	_, err = p.Insert(t.Context(), "INSERT INTO discard SELECT 1 +", nil)
	assert.Equal(t, gateway.Error{Message: `Encountered "+ <EOF>" at line 1, column 30.`, Line: 1, Column: 30}, flinkError(err))

	cause := gateway.Error{Message: "For input string: 'x7'. Invalid character found."}
	_, err = p.collect(failingRead, nil)
	assert.Equal(t, cause, flinkError(err))
	assert.Equal(t, cause, flinkError(p.insert("INSERT INTO discard "+failingRead).Wait(t.Context())))

	_, err = p.Insert(t.Context(), endlessWrite, map[string]string{"execution.state-recovery.path": filepath.Join(t.TempDir(), "absent")})
	assert.Contains(t, flinkError(err).Message, "Cannot find checkpoint or savepoint")
	assert.NotContains(t, err.Error(), "\tat ")

	_, err = p.collect("SELECT MAP[n, n] FROM endless", nil)
	assert.ErrorContains(t, err, "MAP_ENTRIES")
	p.requireNoLiveJob()
}

func checkGatewayJobs(t *testing.T, client *gateway.Client) {
	ctx := t.Context()
	p, observer := openGatewayProbe(t, client), openGatewayProbe(t, client)
	assertState := func(want string, job *gateway.Job) {
		t.Helper()
		state, err := job.Status(ctx)
		require.NoError(t, err)
		assert.Equal(t, want, state)
	}

	job := p.insert(endlessWrite)
	_, err := p.Exec(ctx, "SHOW TABLES", nil)
	assert.ErrorContains(t, err, "busy with job "+job.ID())
	impatient, cancel := context.WithCancel(ctx)
	cancel()
	assert.ErrorIs(t, job.Wait(impatient), context.Canceled)
	savepoint, err := job.StopWithSavepoint(ctx, t.TempDir(), false)
	require.NoError(t, err)
	assert.NoError(t, job.Wait(ctx))
	assertState(gateway.StatusFinished, job)

	job, err = p.InsertDetached(ctx, endlessWrite, map[string]string{"execution.state-recovery.path": savepoint})
	require.NoError(t, err)
	owned := p.insert(endlessWrite)
	require.NoError(t, p.Close())
	assert.ErrorIs(t, owned.Wait(ctx), gateway.ErrJobCanceled)
	_, err = p.Exec(ctx, "SHOW TABLES", nil)
	assert.ErrorIs(t, err, gateway.ErrClosed)

	job, err = observer.Attach(ctx, job.ID())
	require.NoError(t, err)
	assertState(gateway.StatusRunning, job)
	require.NoError(t, job.Cancel(ctx))
	assert.ErrorIs(t, job.Wait(ctx), gateway.ErrJobCanceled)
	assert.ElementsMatch(t, []string{"FINISHED", "CANCELED", "CANCELED"}, observer.jobStates())

	_, err = observer.Attach(ctx, "0123456789abcdef0123456789abcdef")
	assert.ErrorIs(t, err, gateway.ErrJobUnknown)
}

func checkGatewayEndlessResults(t *testing.T, client *gateway.Client) {
	ctx := t.Context()
	p := openGatewayProbe(t, client)
	start := func() *gateway.Result {
		result, err := p.Query(ctx, "SELECT n FROM endless", map[string]string{"execution.checkpointing.interval": "1 h"})
		require.NoError(t, err)
		return result
	}
	result := start()
	require.NoError(t, result.Close())
	p.requireNoLiveJob()

	result = start()
	rows, err := result.Next(ctx)
	require.NoError(t, err)
	assert.NotEmpty(t, rows, "rows must not wait for a checkpoint")
	p.exec("STOP JOB '" + result.JobID() + "'")
	_, err = drainResult(ctx, result)
	assert.ErrorContains(t, err, "cancelled", "a result that was cut short must not look complete")
}

// Wherever an interruption lands, before, during or after submission, the outcome is the same.
func checkGatewayInterruptions(t *testing.T, client *gateway.Client) {
	observer := openGatewayProbe(t, client)
	for i, millis := range []int{2, 10, 30, 60, 120, 250} {
		delay := time.Duration(millis) * time.Millisecond
		p := openGatewayProbe(t, client)
		ctx, cancel := context.WithTimeout(t.Context(), delay)
		var err error
		if i%3 == 1 {
			_, err = p.Query(ctx, "SELECT n FROM endless", nil)
		} else {
			_, err = p.Insert(ctx, endlessWrite, nil)
		}
		cancel()
		if err != nil {
			require.ErrorIs(t, err, context.DeadlineExceeded)
			observer.requireNoLiveJob()
		}
		require.NoError(t, p.Close())
	}
	// This needs a live TaskManager, and gives a stray submission time to show.
	require.NoError(t, observer.insert("INSERT INTO discard VALUES (1)").Wait(t.Context()))
	observer.requireNoLiveJob()
}
