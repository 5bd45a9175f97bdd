package connector

import (
	"maps"
	"slices"
	"strings"

	"pfrun/dataframe"
)

// Use is the part that a table plays in an action.
type Use struct {
	Table dataframe.Table
	// Sink is false for a source.
	Sink bool
	// Preview means that the action returns rows to the script and writes nothing.
	Preview bool
	// Endless means that the action's job never ends by itself.
	Endless bool
	// Settings holds the Flink settings of the script and the cluster.
	Settings map[string]string
}

// FillIn is an option that pf sets because Flink's default loses or misreads data.
type FillIn struct {
	// Where and Why are the cells of the table in docs/defaults.md.
	Where, Why string
	Key, Value string
	Applies    func(Use) bool
	// Replaces means that the value wins even over one that the table has.
	Replaces bool
}

// FillIns lists every option that pf fills in, in the order in which they are tried.
func FillIns() []FillIn {
	return slices.Concat(kafkaFillIns(), streamingFileFillIns(), formatFillIns())
}

// Filled returns the table with the options that its use calls for and the script left open.
func Filled(use Use) dataframe.Table {
	filled := use.Table
	filled.Options = maps.Clone(filled.Options)
	for _, f := range FillIns() {
		if _, set := filled.Options[f.Key]; (!set || f.Replaces) && f.Applies(use) {
			filled.Options[f.Key] = f.Value
		}
	}
	return filled
}

// JobFillIn is a setting that an endless write gets unless the script or the cluster has it, or one of Unless.
type JobFillIn struct {
	Key, Value, Why string
	Unless          []string
}

// JobFillIns lists the settings of an endless write.
func JobFillIns() []JobFillIn {
	const delay = "restart-strategy.exponential-delay."
	strategy := []string{"restart-strategy.type", "restart-strategy"}
	return []JobFillIn{
		{Key: "execution.checkpointing.interval", Value: "5 s", Why: "Files and transactions are only committed at checkpoints."},
		{Key: "restart-strategy.type", Value: "exponential-delay", Unless: strategy, Why: "A passing fault should not end the job."},
		{Key: RestartAttemptsKey, Value: "4", Unless: strategy, Why: "A lasting one would restart it for ever, and never be reported."},
		{Key: delay + "reset-backoff-threshold", Value: "5 min", Unless: strategy, Why: "Faults that are far apart should not add up."},
		{Key: "table.optimizer.agg-phase-strategy", Value: "ONE_PHASE", Why: "In two phases, a window drops late rows without counting them."},
	}
}

func (u Use) option(key string) string { return u.Table.Options[key] }

func kafkaFillIns() []FillIn {
	source := func(u Use) bool { return IsKafka(u.Table) && !u.Sink }
	grouped := func(u Use) bool { return source(u) && u.option(groupIDOption) != "" }
	fromGroup := func(u Use) bool {
		mode := u.option(startupModeOption)
		return !u.Sink && u.option("connector") == "kafka" && (mode == "" || mode == "group-offsets")
	}
	return []FillIn{
		{Where: "Kafka source without a group", Key: startupModeOption, Value: "earliest-offset", Replaces: true,
			Why:     "Flink's default start needs a group.",
			Applies: func(u Use) bool { return fromGroup(u) && !grouped(u) }},
		{Where: "Kafka source with a group", Key: "properties.auto.offset.reset", Value: "earliest",
			Why:     "A group that has committed nothing would fail.",
			Applies: func(u Use) bool { return fromGroup(u) && grouped(u) }},
		{Where: "Kafka source", Key: "properties.isolation.level", Value: "read_committed",
			Why: "Aborted transactions would be read.", Applies: source},
		{Where: "Kafka source with a watermark", Key: "scan.watermark.idle-timeout", Value: "10 s",
			Why: "One empty partition would hold back every window.",
			Applies: func(u Use) bool {
				endless, _ := Endless(u.Table)
				return source(u) && endless && u.Table.Watermark != nil && u.Settings["table.exec.source.idle-timeout"] == ""
			}},
		{Where: "Kafka source with a group, outside a write", Key: "properties.commit.offsets.on.checkpoint", Value: "false", Replaces: true,
			Why:     "A preview would use up the rows of the group's job.",
			Applies: func(u Use) bool { return grouped(u) && u.Preview }},
		{Where: "Kafka source that commits by itself, outside a write", Key: "properties.enable.auto.commit", Value: "false", Replaces: true,
			Why:     "The same.",
			Applies: func(u Use) bool { return source(u) && u.Preview && u.option("properties.enable.auto.commit") != "" }},
		{Where: "Exactly-once Kafka sink", Key: "properties.transaction.timeout.ms", Value: "600000",
			Why:     "A stock broker refuses Flink's one hour.",
			Applies: func(u Use) bool { return IsKafka(u.Table) && u.Sink && u.option(guaranteeOption) == "exactly-once" }},
	}
}

func streamingFileFillIns() []FillIn {
	keptOpen := func(u Use) bool { return KeepsFilesOpen(u.Table) && u.Sink && u.Endless }
	timed := func(u Use) bool { return RollsByTime(u.Table) }
	return []FillIn{
		{Where: "Endless write of JSON or other row files", Key: "auto-compaction", Value: "true", Replaces: true,
			Why:     "Only this closes files at each checkpoint. Rows would stay hidden for 30 minutes, and for good after a stop.",
			Applies: keptOpen},
		{Where: "The same, with compaction turned off", Key: "compaction.file-size", Value: "1 b", Replaces: true,
			Why:     "No files are then merged.",
			Applies: func(u Use) bool { return keptOpen(u) && strings.EqualFold(u.option("auto-compaction"), "false") }},
		{Where: "The same, with a rollover or inactivity interval", Key: "sink.rolling-policy.check-interval", Value: "1 s",
			Why:     "The interval would be checked only once a minute.",
			Applies: func(u Use) bool { return keptOpen(u) && timed(u) }},
	}
}
