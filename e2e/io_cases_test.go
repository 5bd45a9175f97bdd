package e2e

import (
	"encoding/json"
	"os"
	"strings"
	"testing"

	"github.com/dop251/goja"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"pfrun/bindings"
	"pfrun/dataframe"
	"pfrun/dataframe/sqlgen"
	"pfrun/engine"
	"pfrun/internal/testenv"
	"pfrun/runtime"
)

// ioCase is a call of pyflink.dataframe, and what it must compile to or throw.
type ioCase struct {
	Name, Call      string
	Options         map[string]string
	PartitionBy     []string `json:"partition_by"`
	Overwrite       bool
	Error, Mentions string
}

// overriddenErrors lists the cases in which pf differs on purpose, with what it throws.
var overriddenErrors = map[string]ioCase{
	// The schema of local files is inferred, so the fault is that there are none to infer it from.
	"read_json: schema must be given": {Error: "ValueError", Mentions: "/pf-cases/stock does not exist"},
}

func TestCallsYieldTheOptionsOfPyFlink(t *testing.T) {
	t.Parallel()
	content, err := os.ReadFile("testdata/io-cases.json")
	require.NoError(t, err)
	var cases []json.RawMessage
	require.NoError(t, json.Unmarshal(content, &cases))
	require.Len(t, cases, 120)
	home := testenv.FlinkHome(t)

	for _, text := range cases {
		var want ioCase
		require.NoError(t, json.Unmarshal(text, &want))
		if override, ok := overriddenErrors[want.Name]; ok {
			want.Error, want.Mentions = override.Error, override.Mentions
		}
		t.Run(want.Name, func(t *testing.T) {
			got, compiled := runIOCase(t, home, string(text))
			require.Equal(t, want.Error, got.Error, got.Mentions)
			assert.Contains(t, got.Mentions, want.Mentions)
			if want.Call == "create_catalog" {
				assert.Contains(t, compiled, sqlgen.WithClause(want.Options))
				return
			}
			assert.Equal(t, want.Options, got.Options)
			assert.Equal(t, want.PartitionBy, got.PartitionBy)
			assert.Equal(t, want.Overwrite, got.Overwrite)
		})
	}
}

// runIOCase makes a case's call from JavaScript as `pfrun compile` would, so that no job can start.
func runIOCase(t *testing.T, home, text string) (got ioCase, compiled string) {
	t.Helper()
	var sql strings.Builder
	rt, err := runtime.New(runtime.Options{Args: []string{text}, Engine: engine.Options{Home: home, Compile: &sql}})
	require.NoError(t, err)
	defer func() { assert.NoError(t, rt.Close()) }()

	require.NoError(t, rt.Set("threw", func(class, message string) { got.Error, got.Mentions = class, message }))
	require.NoError(t, rt.Set("returned", func(v goja.Value) {
		var table dataframe.Table
		if frame, _, ok := bindings.FrameOf(v); ok {
			table = frame.Node.(dataframe.Scan).Table
		} else if set, ok := bindings.StatementSetOf(v); ok {
			table, got.Overwrite = set.Writes()[0].Table, set.Writes()[0].Overwrite
		}
		got.Options, got.PartitionBy = table.Options, table.PartitionBy
	}))
	if err := rt.RunFile(t.Context(), "testdata/io-case.js"); err != nil {
		require.ErrorContains(t, err, "statement set that was never executed")
	}
	return got, sql.String()
}
