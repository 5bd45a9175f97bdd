package connector

import (
	"flag"
	"fmt"
	"os"
	"regexp"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"pfrun/dataframe"
)

var update = flag.Bool("update", false, "rewrite the table in docs/defaults.md")

func TestDocsListEveryFillIn(t *testing.T) {
	table := "| Where | Key | Value | Why |\n|---|---|---|---|\n"
	for _, f := range FillIns() {
		always := map[bool]string{true: ", always"}[f.Replaces]
		table += fmt.Sprintf("| %s | `%s` | `'%s'`%s | %s |\n", f.Where, f.Key, f.Value, always, f.Why)
	}
	for _, f := range JobFillIns() {
		table += fmt.Sprintf("| Job of an endless write | `%s` | `'%s'` | %s |\n", f.Key, f.Value, f.Why)
	}
	const path = "../../docs/defaults.md"
	page, err := os.ReadFile(path)
	require.NoError(t, err)
	want := regexp.MustCompile(`(?m)(^\|.*\n)+`).ReplaceAllLiteralString(string(page), table)
	if *update {
		require.NoError(t, os.WriteFile(path, []byte(want), 0o600))
		return
	}
	assert.Equal(t, want, string(page), "run: go test ./dataframe/connector -update")
}

func TestFillInsGiveWayToTheScript(t *testing.T) {
	filled := func(use Use, options map[string]string) map[string]string {
		use.Table.Options = options
		return Filled(use).Options
	}
	watermarked := Use{Table: dataframe.Table{Watermark: &dataframe.Watermark{}}, Settings: map[string]string{"table.exec.source.idle-timeout": "1 h"}}
	chosen := map[string]string{"connector": "kafka", startupModeOption: "latest-offset", "properties.isolation.level": "read_uncommitted"}
	assert.Equal(t, chosen, filled(watermarked, chosen))

	timed := filled(Use{Sink: true, Endless: true}, map[string]string{"connector": "filesystem", "sink.rolling-policy.rollover-interval": "1 min"})
	assert.Equal(t, "true", timed["auto-compaction"], "a stop would hide the open file")
	assert.Equal(t, "1 s", timed["sink.rolling-policy.check-interval"])
}
