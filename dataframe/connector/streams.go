package connector

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"pfrun/dataframe"
)

// RestartAttemptsKey is the setting that bounds how often in a row a job restarts.
const RestartAttemptsKey = "restart-strategy.exponential-delay.attempts-before-reset-backoff"

// KeepsFilesOpen reports whether a streaming sink can leave a file open, and so hidden, across checkpoints. Columnar ones cannot.
func KeepsFilesOpen(t dataframe.Table) bool {
	return IsFiles(t) && !slices.Contains([]string{"parquet", "orc"}, formatOf(t))
}

// RollsByTime reports whether a file sink was told when to close its files.
func RollsByTime(t dataframe.Table) bool {
	return t.Options["sink.rolling-policy.rollover-interval"] != "" || t.Options["sink.rolling-policy.inactivity-interval"] != ""
}

// DescribeStart says what a source reads in a job that has no state to resume from.
func DescribeStart(t dataframe.Table) string {
	switch {
	case IsFiles(t):
		return "every file in " + t.Options["path"] + " again"
	case t.Path != nil:
		return "the table " + strings.Join(t.Path, ".") + " from where its options say"
	case !IsKafka(t):
		return "its " + t.Options["connector"] + " source from where its options say"
	}
	topic := "the topic " + cmp.Or(t.Options["topic"], t.Options["topic-pattern"])
	switch mode := t.Options[startupModeOption]; {
	case mode == "earliest-offset" || t.Options["connector"] == "upsert-kafka":
		return topic + " again from its start"
	case mode == "latest-offset":
		return topic + " from its end, which skips whatever the old job had not read"
	case mode == "timestamp" || mode == "specific-offsets":
		return topic + " again from the " + strings.ReplaceAll(mode, "-", " ") + " in the script"
	}
	return fmt.Sprintf("%s from the offsets of the group %s, which can be behind the old job, or else again from its start", topic, t.Options[groupIDOption])
}
