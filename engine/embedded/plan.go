// Package embedded runs bounded work on local files and in-memory rows inside the process, on DuckDB.
package embedded

import (
	"maps"
	"slices"
	"strings"

	"pfrun/dataframe"
	"pfrun/dataframe/sqlgen"
	"pfrun/engine/backend"
)

// Options configure an Engine.
type Options struct {
	// Status, if set, shows a line about long work. The empty text removes it.
	Status func(text string)
}

// plan is an action in DuckDB's SQL.
type plan struct {
	tables []sqlgen.MemoryTable
	query  string
	copies []sqlgen.Copy
	calls  []sqlgen.ScriptCall
}

func compile(action backend.Action, session int64) (p plan, err error) {
	dialect := sqlgen.NewDuckDB(action.Zone)
	dialect.Session = session
	if action.Query != nil {
		p.query, err = dialect.Query(action.Query)
	}
	p.copies = make([]sqlgen.Copy, len(action.Writes))
	for i := 0; i < len(p.copies) && err == nil; i++ {
		p.copies[i], err = dialect.Copy(action.Writes[i])
	}
	p.tables, p.calls = dialect.Tables(), dialect.ScriptCalls()
	return p, err
}

// Admit refuses, with an sqlgen.UnsupportedError, an action whose settings, sources or sinks need Flink.
// It looks at no file, so it comes before they are listed.
func Admit(action backend.Action) error {
	for _, f := range dataframe.Walk(action.Frames()...) {
		if scan, ok := f.Node.(dataframe.Scan); ok {
			if what := flinkTable(scan.Table); what != "" {
				return &sqlgen.UnsupportedError{Step: f.Step, What: what}
			}
		}
	}
	for _, write := range action.Writes {
		what := flinkTable(write.Table)
		if what == "" && write.Table.Format == "csv" {
			what = "writing CSV"
		}
		if what != "" {
			return &sqlgen.UnsupportedError{Step: write.Step, What: what}
		}
	}
	if what := flinkSetting(action); what != "" {
		return &sqlgen.UnsupportedError{What: what}
	}
	return nil
}

// Check refuses, with an sqlgen.UnsupportedError, a prepared action that has a step or function that needs Flink.
func Check(action backend.Action) error {
	_, err := compile(action, 0)
	return err
}

// flinkSetting names a setting that would change the answer. Others only tune Flink.
func flinkSetting(action backend.Action) string {
	if action.Streaming {
		return "streaming mode"
	}
	for _, key := range slices.Sorted(maps.Keys(action.Config)) {
		if key == "table.exec.legacy-cast-behaviour" || strings.HasPrefix(key, "table.exec.sink.") {
			return "the setting " + key
		}
	}
	if zone := action.Zone.String(); strings.Contains(zone, ":") {
		return "the time zone " + zone // DuckDB knows only named ones
	}
	return ""
}

func flinkTable(table dataframe.Table) string {
	path := table.Options["path"]
	switch connector := table.Options["connector"]; {
	case table.Path != nil:
		return "a catalog table"
	case connector != "filesystem":
		return "the " + connector + " connector"
	case table.Format == "":
		return "a table given by its options"
	case strings.Contains(path, "://") && !strings.HasPrefix(path, "file://"):
		return "a path that is not local"
	case table.Options["source.monitor-interval"] != "":
		return "a monitored directory"
	}
	for _, key := range slices.Sorted(maps.Keys(table.Options)) {
		if !honours(key, table.Options[key]) {
			return "the option " + key
		}
	}
	return ""
}

const (
	commitPolicyOption = "sink.partition-commit.policy.kind"
	successNameOption  = "sink.partition-commit.success-file.name"
)

// honours reports whether the engine does what a table's option asks, or the option means nothing in a batch job.
func honours(key, value string) bool {
	switch key {
	case "connector", "path", "format", "source.path.regex-pattern", "source.report-statistics", "partition.default-name",
		"json.ignore-parse-errors", "json.fail-on-missing-field", "json.encode.ignore-null-fields", "parquet.compression",
		"parquet.batch-size", "sink.parallelism", "sink.shuffle-by-partition.enable", "auto-compaction", "compaction.file-size",
		"sink.partition-commit.trigger", "sink.partition-commit.delay":
		return true
	case "json.timestamp-format.standard":
		return value == "SQL" || value == "ISO-8601"
	case "json.encode.decimal-as-plain-number", "parquet.utc-timezone":
		return strings.EqualFold(value, "true")
	case commitPolicyOption:
		return value == "success-file"
	case successNameOption:
		return strings.HasPrefix(value, "_") && !strings.ContainsAny(value, `/\`)
	case "csv.field-delimiter", "csv.quote-character", "csv.escape-character", "csv.ignore-parse-errors":
		return true
	}
	return strings.HasPrefix(key, "sink.rolling-policy.")
}
