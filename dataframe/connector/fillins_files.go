package connector

import (
	"slices"

	"pfrun/dataframe"
)

func formatFillIns() []FillIn {
	parquet := func(u Use) bool { return u.Table.Format == "parquet" }
	anyColumn := func(u Use, test func(dataframe.Type) bool) bool {
		return slices.ContainsFunc(u.Table.Columns, func(f dataframe.Field) bool { return test(f.Type) })
	}
	// Flink cannot read its own INT64 timestamps inside a struct, list or map.
	flatTimes := func(u Use) bool {
		return parquet(u) && u.Sink && u.option("parquet.write.int64.timestamp") != "false" &&
			!anyColumn(u, func(t dataframe.Type) bool { return t.Is(dataframe.Nested) && t.Contains(dataframe.Timestamps) })
	}
	const microDigits = 6
	hasNanos := func(t dataframe.Type) bool { return t.Is(dataframe.Timestamps) && t.Precision > microDigits }
	writes := func(format string, kafka bool) func(Use) bool {
		return func(u Use) bool {
			return u.Sink && u.Table.Format == format && (u.option("value.format") != "") == kafka
		}
	}
	readsCSV := func(kafka bool) func(Use) bool {
		return func(u Use) bool {
			return !u.Sink && u.Table.Format == "csv" && (u.option("value.format") != "") == kafka
		}
	}
	return []FillIn{
		{Where: "Parquet", Key: "parquet.utc-timezone", Value: "true", Why: "Times would shift by the zone of Flink's JVM.", Applies: parquet},
		{Where: "Parquet sink without nested timestamps", Key: "parquet.write.int64.timestamp", Value: "true",
			Why: "Flink cannot read back an INT96 time before 1970 that has a fraction.", Applies: flatTimes},
		{Where: "The same, with a timestamp of more than 6 digits", Key: "parquet.timestamp.time.unit", Value: "nanos",
			Why: "Microseconds would cut it.", Applies: func(u Use) bool { return flatTimes(u) && anyColumn(u, hasNanos) }},
		{Where: "JSON file sink", Key: "json.encode.decimal-as-plain-number", Value: "true", Why: "100.00 would be written 1E+2.", Applies: writes("json", false)},
		{Where: "Kafka sink of JSON", Key: "value.json.encode.decimal-as-plain-number", Value: "true", Why: "The same.", Applies: writes("json", true)},
		{Where: "CSV files", Key: "csv.null-literal", Value: "", Why: "An empty cell would be empty text, which no number takes.", Applies: readsCSV(false)},
		{Where: "Kafka source of CSV", Key: "value.csv.null-literal", Value: "", Why: "The same.", Applies: readsCSV(true)},
	}
}
