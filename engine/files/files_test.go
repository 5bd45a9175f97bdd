package files

import (
	"context"
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"pfrun/dataframe"
	"pfrun/dataframe/connector"
	"pfrun/dataframe/sqlgen"
	"pfrun/engine/backend"
)

func TestReferencesSkipKeywordsThatAreAlsoColumns(t *testing.T) {
	const sql = "EXTRACT(day FROM `at` + INTERVAL '1' day) + day + r.day + CHAR_LENGTH('day') + CAST(date AS date) + date '2025-01-01'"
	var found []int
	for _, token := range textColumns([]string{"day", "at", "r", "date", "CHAR_LENGTH"}).References(sql) {
		found = append(found, token.Start)
	}
	assert.Equal(t, []int{17, 44, 50, 84}, found)
}

func TestPartitionDirectoriesReadBack(t *testing.T) {
	for _, value := range []string{"a/b", "100%", "x=y", "é +", "\n:*?"} {
		path := filepath.Join("/data", PartitionDirectory("k=1", value), "file")
		found := partitionsOf("/data", path)
		require.Len(t, found, 1)
		assert.Equal(t, []string{"k=1", value}, []string{found[0].key, unescape(found[0].value)})
	}
}

// compiled returns the Flink SQL of a read with one INT column v.
func compiled(t *testing.T, reader string, args connector.Args, target Target) (string, error) {
	t.Helper()
	args["schema"] = dataframe.MapValue{{Key: "v", Value: dataframe.Int32.Type()}}
	request, err := connector.Named(reader).Read(args)
	require.NoError(t, err)
	frame, err := dataframe.Read(dataframe.Step{Name: reader}, request.Table)
	require.NoError(t, err)
	frame.Endless, _ = connector.Endless(request.Table)
	action, err := Prepare(t.Context(), backend.Action{Query: frame, Zone: time.UTC, Streaming: frame.Endless}, target)
	if err != nil {
		return "", err
	}
	script, err := sqlgen.NewFlink(time.UTC).Query(action.Query)
	return script.Setup[0] + script.Statement, err
}

func TestAGatewayWithOtherFiles(t *testing.T) {
	target := Target{Gateway: "https://me:secret@flink.example:8083", SharesFiles: func(context.Context) (bool, error) { return false, nil }}
	_, err := compiled(t, "read_json", connector.Args{"path": "orders"}, target)
	require.ErrorContains(t, err, "the Flink cluster behind flink.example:8083 resolves paths")
	assert.NotContains(t, err.Error(), "secret")

	sql, err := compiled(t, "read_json", connector.Args{"path": "/not/here"}, target)
	require.NoError(t, err)
	assert.Contains(t, sql, "'path' = '/not/here'")
}

func TestMonitoredJSONCompilesAlikeBeforeAndAfterFilesArrive(t *testing.T) {
	dir := t.TempDir()
	args := connector.Args{"path": dir, "monitor_interval": "1s"}
	before, err := compiled(t, "read_json", args, Target{})
	require.NoError(t, err)
	require.NoError(t, os.WriteFile(filepath.Join(dir, "a"), []byte(`{"v": 1}`), 0o600))
	after, err := compiled(t, "read_json", args, Target{})
	require.NoError(t, err)
	assert.Equal(t, before, after)
}

func TestCleanCSVNeedsNoDuckDB(t *testing.T) {
	path := filepath.Join(t.TempDir(), "a.csv")
	require.NoError(t, os.WriteFile(path, []byte("w,v\n1,2\n"), 0o600))
	sql, err := compiled(t, "read_csv", connector.Args{"path": path}, Target{})
	require.NoError(t, err)
	assert.Contains(t, sql, "`w` STRING,\n  `v` STRING")
}
