package connector

import (
	"cmp"
	"slices"
	"strings"

	"pfrun/dataframe"
)

// The Kafka options that more than one rule looks at.
const (
	groupIDOption     = "properties.group.id"
	startupModeOption = "scan.startup.mode"
	boundedModeOption = "scan.bounded.mode"
	discoveryOption   = "scan.topic-partition-discovery.interval"
	guaranteeOption   = "sink.delivery-guarantee"
	prefixOption      = "sink.transactional-id-prefix"
	serversOption     = "properties.bootstrap.servers"
)

func readKafka() Call {
	return Call{
		Name: "read_kafka", Doc: "Reads Kafka topics, without end unless bounded_mode is set.",
		Params: kafkaParams([]Param{
			schemaParam(), epochUnitParam(), rejectsParam(), rejectsTopicParam(),
			{Name: "topic", Kind: Names, Option: "topic", Doc: "The topic or topics."},
			{Name: "topic_pattern", Option: "topic-pattern", Doc: "A regular expression for the topics, instead of topic."},
			{Name: "group_id", Option: groupIDOption, Doc: "The consumer group whose offsets a write starts from and commits."},
			{Name: "value_format", Doc: "Takes the place of format."},
			{Name: "key_fields_prefix", Option: "key.fields-prefix", Doc: "A prefix that the key's columns have in the schema, but not in the key."},
			{Name: "startup_mode", Option: startupModeOption, Default: "group-offsets", Doc: "Where to start.",
				Choices: []string{"earliest-offset", "latest-offset", "group-offsets", "timestamp", "specific-offsets"}},
			{Name: "startup_specific_offsets", Kind: Offsets, Doc: "The offset to start at in every partition."},
			{Name: "startup_timestamp_millis", Kind: Integer, Option: "scan.startup.timestamp-millis", Doc: "The time to start at."},
			{Name: "topic_partition_discovery_interval", Option: discoveryOption, Default: "5 min", Doc: "How often to look for new partitions; null for never."},
			{Name: "bounded_mode", Default: "unbounded", Doc: "Where to stop.",
				Choices: []string{"unbounded", "group-offsets", "latest-offset", "timestamp", "specific-offsets"}},
			{Name: "bounded_timestamp_millis", Kind: Integer, Doc: "The time to stop at."},
			{Name: "bounded_specific_offsets", Kind: Offsets, Doc: "The offset to stop before in every partition."},
		}, eventTimeParams()),
		finish: finishKafkaReader,
	}
}

func writeKafka() Call {
	return Call{
		Name: "write_kafka", Doc: "Writes to a Kafka topic.",
		Params: kafkaParams([]Param{
			{Name: "topic", Required: true, NonEmpty: true, Option: "topic", Doc: "The topic."},
			{Name: "value_format", NonEmpty: true, Doc: "Takes the place of format."},
			{Name: "delivery_guarantee", Option: guaranteeOption, Default: "at-least-once", Doc: "What a failure may do to the rows.",
				Choices: []string{"none", "at-least-once", "exactly-once"}},
			{Name: "transactional_id_prefix", NonEmpty: true, Option: prefixOption, Doc: "A name that no other running sink uses; exactly-once needs it."},
			{Name: "partitioner", NonEmpty: true, Option: "sink.partitioner", Doc: `"default", "fixed", "round-robin" or a class name.`},
			{Name: "parallelism", Kind: Integer, Option: "sink.parallelism", Doc: "How many tasks write."},
		}, []Param{statementSetParam()}),
		finish: finishKafkaWriter,
	}
}

func kafkaParams(first, last []Param) []Param {
	return slices.Concat(
		[]Param{{Name: "bootstrap_servers", Required: true, NonEmpty: true, Option: serversOption, Doc: "Brokers as host:port, separated by commas."}},
		first,
		[]Param{
			{Name: "format", NotNull: true, Default: "json", Doc: "The format of the records' values."},
			{Name: "format_options", Kind: Options, Doc: "Options of the value format."},
			{Name: "value_format_options", Kind: Options, Doc: "The same as format_options."},
			{Name: "value_fields_include", Option: "value.fields-include", Choices: []string{"ALL", "EXCEPT_KEY"}, Default: "ALL", Doc: "Whether the value repeats the key's columns."},
			{Name: "key_format", Option: "key.format", Doc: "The format of the records' keys."},
			{Name: "key_format_options", Kind: Options, Doc: "Options of the key format."},
			{Name: "key_fields", Kind: NameList, Option: "key.fields", Doc: "The columns that make up the key."},
			{Name: "properties", Kind: Options, Doc: "Settings of the Kafka client."},
			{Name: "options", Kind: Options, Doc: "Further options of the connector, passed on unchanged."},
		},
		keyAndMetadataParams(), last,
	)
}

func finishKafkaReader(b *builder) error {
	if b.has("topic") == b.has("topic_pattern") {
		return dataframe.ValueErrorf("read_kafka() needs exactly one of topic and topic_pattern")
	}
	if !b.has("topic_partition_discovery_interval") {
		b.Table.Options[discoveryOption], b.setBy[discoveryOption] = "0", "topic_partition_discovery_interval"
	}
	if mode := b.text("bounded_mode"); mode != "unbounded" {
		b.Table.Options[boundedModeOption], b.setBy[boundedModeOption] = mode, "bounded_mode"
		if millis := "bounded_timestamp_millis"; b.has(millis) {
			b.Table.Options["scan.bounded.timestamp-millis"], b.setBy["scan.bounded.timestamp-millis"] = spell(b.values[millis]), millis
		}
	}
	return cmp.Or(b.setPosition("startup"), b.setPosition("bounded"), b.reserveProperty(groupIDOption, "group_id"), finishKafka(b))
}

// setPosition checks that the startup or bounded mode has the position it needs.
func (b *builder) setPosition(end string) error {
	mode := b.text(end + "_mode")
	param := map[string]string{"timestamp": end + "_timestamp_millis", "specific-offsets": end + "_specific_offsets"}[mode]
	if param != "" && !b.has(param) {
		return dataframe.ValueErrorf("%s_mode %q needs %s", end, mode, param)
	}
	if mode != "specific-offsets" {
		return nil
	}
	offsets, err := spellOffsets(param, b.values[param])
	if err != nil {
		return err
	}
	return b.set(param, "scan."+end+".specific-offsets", offsets)
}

func finishKafkaWriter(b *builder) error {
	if err := finishKafka(b); err != nil {
		return err
	}
	if b.Table.Options[guaranteeOption] == "exactly-once" && b.Table.Options[prefixOption] == "" {
		return dataframe.ValueErrorf("exactly-once needs a transactional_id_prefix that no other running sink uses")
	}
	return nil
}

func finishKafka(b *builder) error {
	format := cmp.Or(b.text("value_format"), b.text("format"))
	if format == "" {
		return dataframe.ValueErrorf("format cannot be empty")
	}
	if format == "json" || format == "csv" {
		b.Table.Format = format
	}
	b.Table.Options["connector"] = "kafka"
	b.Table.Options["value.format"], b.setBy["value.format"] = format, "format"
	if b.has("primary_key") && !carriesChanges(format) {
		if err := b.useUpsertKafka(format); err != nil {
			return err
		}
	}
	keyFormat := b.Table.Options["key.format"]
	if keyFormat == "" && len(argument[[]entry](b, "key_format_options")) > 0 {
		return dataframe.ValueErrorf("key_format_options needs key_format")
	}
	return cmp.Or(
		b.reserveProperty(serversOption, "bootstrap_servers"),
		b.merge("format_options", prefixed("value.", format+".")),
		b.merge("value_format_options", prefixed("value.", format+".")),
		b.merge("key_format_options", func(key string) string {
			if strings.HasPrefix(key, "key.") {
				return key
			}
			return prefixed("key.", keyFormat+".")(key)
		}),
		b.merge("properties", prefixed("properties.")),
		b.merge("options", unchanged),
	)
}

// useUpsertKafka switches to the connector that keeps one row for each key. It always reads a topic from its start.
func (b *builder) useUpsertKafka(format string) error {
	if _, given := b.given["startup_mode"]; given && b.text("startup_mode") != "earliest-offset" {
		return dataframe.ValueErrorf("with a primary_key the topic is read from its start; leave out startup_mode")
	}
	for _, param := range []string{"key_fields", "partitioner"} {
		if b.has(param) {
			return dataframe.ValueErrorf("primary_key already decides each record's key and partition; leave out %s", param)
		}
	}
	options := b.Table.Options
	options["connector"], options["key.format"] = "upsert-kafka", cmp.Or(options["key.format"], format)
	delete(options, startupModeOption)
	delete(options, discoveryOption)
	return nil
}

func (b *builder) reserveProperty(option, param string) error {
	for _, e := range argument[[]entry](b, "properties") {
		if prefixed("properties.")(e.key) == option {
			return dataframe.ValueErrorf("properties cannot hold %q; give it as %s", e.key, param)
		}
	}
	return nil
}

// carriesChanges reports whether a format's records can say that a row was updated or deleted.
func carriesChanges(format string) bool {
	family, _, _ := strings.Cut(format, "-")
	return slices.Contains([]string{"debezium", "canal", "maxwell", "ogg"}, family)
}
