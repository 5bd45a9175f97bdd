package connector

import (
	"slices"
	"strings"

	"pfrun/dataframe"
)

func readJSON() Call {
	return fileReader("json", "Reads files that hold one JSON object a line.",
		Param{Name: "ignore_parse_errors", Kind: Flag, Option: "json.ignore-parse-errors", Doc: "Skips broken lines, and reads a value that does not fit its column as null."},
		Param{Name: "fail_on_missing_field", Kind: Flag, Option: "json.fail-on-missing-field", Doc: "Fails on a record that lacks a column, instead of reading null."},
		timestampFormatParam(), rejectsParam(),
	)
}

func readCSV() Call {
	call := fileReader("csv", "Reads CSV files, matching the schema's columns to the header by name.",
		Param{Name: "delimiter", Option: "csv.field-delimiter", Doc: "The character between cells. Found from local files if left out."},
		Param{Name: "header", Kind: Flag, Doc: "Whether a row names the columns. If false, they go by position."},
		Param{Name: "null_values", Kind: Names, Doc: `What a cell holds in place of a value, such as "NA". An empty cell is always null.`},
		Param{Name: "ignore_parse_errors", Kind: Flag, Option: "csv.ignore-parse-errors", Doc: "Skips rows with the wrong number of cells, and reads a value that does not fit its column as null."},
	)
	call.finish = finishCSV
	return call
}

func finishCSV(b *builder) error {
	b.Table.Reading.NullValues = argument[[]string](b, "null_values")
	if b.has("header") {
		b.Table.Reading.Header = map[bool]dataframe.HeaderChoice{true: dataframe.GivenHeader, false: dataframe.NoHeader}[argument[bool](b, "header")]
	}
	for _, field := range argument[dataframe.Schema](b, "schema") {
		if field.Type.Is(dataframe.Nested) {
			return dataframe.ValueErrorf("column %q is %s, but a CSV cell holds one value; declare it as a string", field.Name, field.Type)
		}
	}
	if err := finishFiles(b, "csv"); err != nil {
		return err
	}
	for _, e := range argument[[]entry](b, "format_options") {
		if name := strings.TrimPrefix(e.key, "csv."); name != "field-delimiter" && name != "ignore-parse-errors" {
			return dataframe.ValueErrorf("read_csv() reads standard CSV, and takes no format option %q; read_generic() takes all of Flink's", e.key)
		}
	}
	if delimiter, given := b.Table.Options["csv.field-delimiter"]; given {
		return dataframe.CheckDelimiter(delimiter)
	}
	return nil
}

func readParquet() Call { return fileReader("parquet", "Reads Parquet files.", utcTimezoneParam()) }

func writeJSON() Call {
	return fileWriter("json", "Writes a directory of files that hold one JSON object a line.",
		timestampFormatParam(),
		Param{Name: "ignore_null_fields", Kind: Flag, Option: "json.encode.ignore-null-fields", Doc: "Leaves null fields out of each object."},
		Param{Name: "decimal_as_plain_number", Kind: Flag, Option: "json.encode.decimal-as-plain-number", Doc: "Writes decimals without an exponent."},
	)
}

func writeParquet() Call {
	return fileWriter("parquet", "Writes a directory of Parquet files.",
		Param{Name: "compression", Option: "parquet.compression", Doc: `The codec, such as "SNAPPY", "GZIP" or "ZSTD".`},
		utcTimezoneParam(),
	)
}

func timestampFormatParam() Param {
	return Param{Name: "timestamp_format", Option: "json.timestamp-format.standard", Doc: `How times are spelt: "SQL" or "ISO-8601".`}
}

func utcTimezoneParam() Param {
	return Param{Name: "utc_timezone", Kind: Flag, Option: "parquet.utc-timezone", Doc: "Whether stored times are in UTC, rather than in the zone of Flink's JVM."}
}

func fileReader(format, doc string, formatParams ...Param) Call {
	return fileCall("read_"+format, format, doc, slices.Concat(
		[]Param{
			{Name: "schema", Kind: Columns, NotNull: true, Doc: "The columns and their types, in order. Inferred from local files if left out."},
			{Name: "monitor_interval", Option: "source.monitor-interval", Doc: `Keeps looking for new files this often, such as "10s". The source then never ends.`},
			{Name: "path_regex_pattern", Option: "source.path.regex-pattern", Doc: "Reads only the files whose whole absolute path matches."},
			{Name: "late_rows", Choices: []string{"fail", "drop"}, Default: "fail", Doc: "What a row of a monitored file does if its window has closed."},
			epochUnitParam(),
		},
		formatParams, eventTimeParams(),
	))
}

func fileWriter(format, doc string, formatParams ...Param) Call {
	return fileCall("write_"+format, format, doc, slices.Concat(
		[]Param{{Name: "mode", Choices: []string{"append", "overwrite"}, Default: "append", Doc: "Whether to add files, or replace those that are there."}},
		formatParams,
		[]Param{
			{Name: "sink_parallelism", Kind: Integer, Option: "sink.parallelism", Doc: "How many tasks write."},
			{Name: "sink_shuffle_by_partition", Kind: Flag, Option: "sink.shuffle-by-partition.enable", Doc: "Sends each partition's rows to one task, for fewer files."},
			{Name: "auto_compaction", Kind: Flag, Option: "auto-compaction", Doc: "Merges a stream's files at each checkpoint."},
			{Name: "compaction_file_size", Option: "compaction.file-size", Doc: `The size to merge files up to, such as "64mb".`},
			{Name: "rolling_policy_file_size", Option: "sink.rolling-policy.file-size", Doc: "Starts a new file once a stream's file is this large."},
			{Name: "rolling_policy_rollover_interval", Option: "sink.rolling-policy.rollover-interval", Doc: "Starts a new file once a stream's file is this old."},
			{Name: "rolling_policy_inactivity_interval", Option: "sink.rolling-policy.inactivity-interval", Doc: "Closes a stream's file after this long without a row."},
			{Name: "rolling_policy_check_interval", Option: "sink.rolling-policy.check-interval", Doc: "How often the two intervals are checked."},
			{Name: "partition_commit_trigger", Option: "sink.partition-commit.trigger", Doc: `What commits a partition: "process-time" or "partition-time".`},
			{Name: "partition_commit_delay", Option: "sink.partition-commit.delay", Doc: "How long after its time a partition is committed."},
			{Name: "partition_commit_policy_kind", Option: "sink.partition-commit.policy.kind", Doc: `What a commit does, such as "success-file".`},
			statementSetParam(),
		},
	))
}

func fileCall(name, format, doc string, params []Param) Call {
	return Call{
		Name: name, Doc: doc,
		Params: slices.Concat(
			[]Param{{Name: "path", Required: true, NonEmpty: true, Option: "path", Doc: "A local path, or the URI of any file system that Flink has."}},
			params,
			[]Param{
				{Name: "partition_by", Kind: Names, NonEmpty: true, Doc: "The columns held in directory names, as in day=2026-01-01/."},
				{Name: "connector_options", Kind: Options, Doc: "Further options of the filesystem connector."},
				{Name: "format_options", Kind: Options, Doc: "Further options of the format, with or without its prefix."},
			},
		),
		finish: func(b *builder) error { return finishFiles(b, format) },
	}
}

func finishFiles(b *builder, format string) error {
	prefix := format + "."
	for _, e := range argument[[]entry](b, "connector_options") {
		if e.key == "path" || e.key == "format" {
			return dataframe.ValueErrorf("connector_options cannot hold the key %q, which the call sets itself", e.key)
		}
		if strings.HasPrefix(e.key, prefix) {
			return dataframe.ValueErrorf("%q belongs in format_options, not in connector_options", e.key)
		}
	}
	formatOptions := argument[[]entry](b, "format_options")
	for _, e := range formatOptions {
		if slices.ContainsFunc(formatOptions, func(other entry) bool { return other.key == prefix+e.key }) {
			return dataframe.ValueErrorf("format_options holds both %q and %q, which are one option", e.key, prefix+e.key)
		}
	}
	b.Table.Options["connector"], b.Table.Options["format"] = "filesystem", format
	b.Table.Format, b.Overwrite = format, b.text("mode") == "overwrite"
	if err := b.merge("connector_options", unchanged); err != nil {
		return err
	}
	return b.merge("format_options", prefixed(prefix))
}

// prefixed completes a key that may lack the start of its prefix: under "value.json.", x, json.x and value.json.x are one key.
func prefixed(parts ...string) func(string) string {
	return func(key string) string {
		for i := range parts {
			if strings.HasPrefix(key, strings.Join(parts[i:], "")) {
				return strings.Join(parts[:i], "") + key
			}
		}
		return strings.Join(parts, "") + key
	}
}
