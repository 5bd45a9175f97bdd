package connector

import (
	"cmp"
	"strings"

	"pfrun/dataframe"
)

// IsKafka reports whether a table is a Kafka topic.
func IsKafka(t dataframe.Table) bool {
	return t.Options["connector"] == "kafka" || t.Options["connector"] == "upsert-kafka"
}

// IsFiles reports whether a table is a file or a directory of them.
func IsFiles(t dataframe.Table) bool { return t.Options["connector"] == "filesystem" }

// Endless reports whether a source never ends, and whether its options alone can tell.
func Endless(t dataframe.Table) (endless, known bool) {
	switch {
	case IsKafka(t):
		return strings.EqualFold(cmp.Or(t.Options[boundedModeOption], "unbounded"), "unbounded"), true
	case IsFiles(t):
		_, monitored := t.Options["source.monitor-interval"]
		return monitored, true
	}
	return false, false
}

// HoldsChanges reports whether a table's records update and delete rows, rather than only add them.
func HoldsChanges(t dataframe.Table) bool {
	return t.Options["connector"] == "upsert-kafka" || carriesChanges(formatOf(t))
}

func formatOf(t dataframe.Table) string {
	return cmp.Or(t.Options["value.format"], t.Options["format"])
}
