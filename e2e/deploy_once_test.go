package e2e

import (
	"fmt"
	"os"
	"path/filepath"
	"sync"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"pfrun/gateway/local"
)

const kafkaPassword = "tr0ub4dor-and-3"

func TestOwnLocalFlink(t *testing.T) {
	long(t)
	m := withOwnFlink(t)
	t.Run("twenty at once share it", func(t *testing.T) {
		checkTwentyAtOnce(t, m)
		client, err := local.Connect(t.Context(), local.Options{Home: m.home})
		require.NoError(t, err)
		assert.Len(t, statesOf(t, client, "crowd"), 20)
	})
	t.Run("each record once", func(t *testing.T) {
		m.t = t
		checkEachRecordOnce(t, m, func(string) {
			state, err := local.Status(t.Context(), local.Options{Home: m.home})
			require.NoError(t, err)
			process, err := os.FindProcess(state.PID)
			require.NoError(t, err)
			require.NoError(t, process.Kill())
			eventually(t, "Flink is gone", func() bool {
				state, err = local.Status(t.Context(), local.Options{Home: m.home})
				return err == nil && !state.Running
			})
			lost := m.job("copy")
			assert.Equal(t, "LOST", lost.State)
			assert.Contains(t, m.run("jobs").ok(t), "deploy it again to resume")
			require.Contains(t, lost.Checkpoint, lost.JobID+"/chk-")
		})
	})
}

func checkTwentyAtOnce(t *testing.T, m machine) {
	m.t = t
	var crowd sync.WaitGroup
	for i := range 20 {
		cmd := m.command("--engine", "flink", "-D", "pipeline.name=crowd", "-e", fmt.Sprintf(`console.log(pf.from_records([{ n: %d }]).collect()[0].n)`, i))
		crowd.Go(func() {
			output, err := cmd.CombinedOutput()
			assert.NoError(t, err, "%s", output)
			assert.Regexp(t, fmt.Sprintf(`(^|\n)%d\n$`, i), string(output))
		})
	}
	crowd.Wait()
}

// checkEachRecordOnce copies numbered records through a stop, a crash and a broker restart, with records under way at each.
func checkEachRecordOnce(t *testing.T, m machine, crash func(jobID string)) {
	input, output := newTopic(t, 2), newTopic(t, 1)
	code := fmt.Sprintf(`const [servers, topic, copy] = [%q, %q, %q];
		const rows = pf.read_kafka(servers, { topic, schema: { id: T.int64() }, properties: { "ssl.key.password": %q } });
		rows.write_json("json", { rolling_policy_rollover_interval: "1 h" });
		rows.write_parquet("parquet");
		rows.write_kafka(servers, { topic: copy, delivery_guarantee: "exactly-once", transactional_id_prefix: copy });`,
		input.Servers, input.Name, output.Name, kafkaPassword)
	sent := 0
	send := func() {
		for partition := range int32(2) {
			input.Produce(partition, numbered(sent, sent+250)...)
			sent += 250
		}
	}
	json := func() []string { return publishedLines(t, filepath.Join(m.dir, "json")) }
	catchUp := func() {
		eventually(t, fmt.Sprint(sent, " rows are in the files"), func() bool { return len(json()) >= sent })
	}

	send()
	assert.Contains(t, m.deploy("copy", code).ok(t), "Deployed copy")
	catchUp()
	send()
	assert.Contains(t, m.run("stop", "copy").ok(t), "savepoint-")
	assert.Equal(t, "STOPPED", m.job("copy").State)
	assert.ElementsMatch(t, json(), output.Values(len(json())), "a stop publishes the same rows everywhere")

	send()
	assert.Regexp(t, `Resumed copy .* from \S+/savepoint-`, m.deploy("copy", code).ok(t))
	catchUp()
	send()
	crash(m.job("copy").JobID)
	send()
	if m.job("copy").State == "LOST" {
		assert.Regexp(t, `Resumed copy .* from \S+/chk-\d+`, m.deploy("copy", code).ok(t))
	}
	catchUp()

	send()
	require.NoError(t, broker.Broker(t).Restart(t.Context()))
	send()
	catchUp()
	m.run("stop", "copy").ok(t)

	assert.ElementsMatch(t, numbered(0, sent), json())
	assert.ElementsMatch(t, numbered(0, sent), output.Values(sent))
	parquet := script(t, m.dir, "auto", `dump(pf.read_parquet("parquet").sort("id").collect().map(row => row.id).every((id, i, all) => id === i && all.length === `+fmt.Sprint(sent)+`))`)
	assert.Equal(t, "true\n", parquet.ok(t))
	assert.Empty(t, filesHolding(t, m.home, kafkaPassword))
}
