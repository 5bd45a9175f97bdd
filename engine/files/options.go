package files

import (
	"maps"
	"slices"
	"strings"

	"pfrun/dataframe"
	"pfrun/dataframe/connector"
)

// formatOptions lists a format's options, each with the values that it takes if there are few.
func formatOptions(format string) map[string][]string {
	flag := []string{"true", "false"}
	return map[string]map[string][]string{
		"json": {
			"fail-on-missing-field": flag, "ignore-parse-errors": flag, "decode.json-parser.enabled": flag,
			"encode.decimal-as-plain-number": flag, "encode.ignore-null-fields": flag,
			standardOption: {"SQL", "ISO-8601"}, "map-null-key.mode": {"FAIL", "DROP", "LITERAL"}, "map-null-key.literal": nil,
		},
		"csv": {
			delimiterOption: nil, "quote-character": nil, "escape-character": nil, "array-element-delimiter": nil, "null-literal": nil,
			"disable-quote-character": flag, "allow-comments": flag, "ignore-parse-errors": flag, "write-bigdecimal-in-scientific-notation": flag,
		},
		"parquet": {
			"compression": {"UNCOMPRESSED", "SNAPPY", "GZIP", "ZSTD", "LZ4", "LZ4_RAW"}, "timestamp.time.unit": {"millis", "micros", "nanos"},
			"utc-timezone": flag, "write.int64.timestamp": flag, "enable.dictionary": flag, "validation": flag, "page.write-checksum.enabled": flag,
			"batch-size": nil, "block.size": nil, "page.size": nil, "dictionary.page.size": nil, "page.row.count.limit": nil,
			"writer.version": nil, "writer.max-padding": nil, "compression.codec.zstd.level": nil, "compression.codec.zstd.workers": nil,
		},
	}[format]
}

// checkFormatOptions refuses what the filesystem connector would ignore, or notice only at the first row.
func checkFormatOptions(table dataframe.Table) error {
	format := table.Options["format"]
	known := formatOptions(format)
	if !connector.IsFiles(table) || known == nil {
		return nil
	}
	for _, key := range slices.Sorted(maps.Keys(table.Options)) {
		name, isFormats := strings.CutPrefix(key, format+".")
		if !isFormats {
			continue
		}
		choices, isKnown := known[name]
		if !isKnown {
			return dataframe.ValueErrorf("the %s format has no option %q; %s", format, name, dataframe.Suggest(name, slices.Sorted(maps.Keys(known))))
		}
		value := table.Options[key]
		anyCase := name != standardOption && name != "timestamp.time.unit"
		if choices != nil && !slices.ContainsFunc(choices, func(choice string) bool { return choice == value || anyCase && strings.EqualFold(choice, value) }) {
			return dataframe.ValueErrorf("the option %q cannot be %q; %s", key, value, dataframe.Suggest(value, choices))
		}
	}
	if format == "json" && table.Options["json.fail-on-missing-field"] == "true" && table.Options["json.ignore-parse-errors"] == "true" {
		return dataframe.ValueErrorf("fail_on_missing_field and ignore_parse_errors cannot both be true")
	}
	return nil
}
