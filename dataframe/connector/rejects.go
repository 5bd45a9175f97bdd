package connector

import (
	"slices"
	"strings"

	"pfrun/dataframe"
)

func rejectsParam() Param {
	return Param{Name: "rejects", NonEmpty: true, Doc: "A directory that gets each unreadable JSON record, with the reason, while the job goes on."}
}

func rejectsTopicParam() Param {
	return Param{Name: "rejects_topic", NonEmpty: true, Doc: "The same, but a topic on the same brokers."}
}

// describeRejects gives a reader the table for its unreadable records, if it asks for one.
func (b *builder) describeRejects() error {
	directory, topic, options := b.text("rejects"), b.text("rejects_topic"), b.Table.Options
	switch {
	case directory == "" && topic == "":
		return nil
	case directory != "" && topic != "":
		return dataframe.ValueErrorf("give rejects or rejects_topic, not both")
	case b.Table.Format != "json":
		return dataframe.ValueErrorf("only a reader of plain JSON takes rejects")
	case options["key.format"] != "" || b.has("primary_key"):
		return dataframe.ValueErrorf("rejects cannot go with a key or a primary_key, which Flink reads before pf can check them")
	case topic != "" && slices.Contains(strings.Split(options["topic"], ";"), topic):
		return dataframe.ValueErrorf("rejects_topic is a topic that this call reads, so each reject would come round again")
	}
	for key, value := range options {
		if (strings.HasSuffix(key, "json.ignore-parse-errors") || strings.HasSuffix(key, "json.fail-on-missing-field")) && strings.EqualFold(value, "true") {
			return dataframe.ValueErrorf("rejects already says what becomes of a bad record, so leave out %s; a NOT NULL column rejects those that lack it", b.setBy[key])
		}
	}
	sink := map[string]string{"connector": "filesystem", "format": "json", "path": directory}
	if topic != "" {
		sink = map[string]string{"connector": "kafka", "value.format": "json", "topic": topic}
		for key, value := range options {
			if strings.HasPrefix(key, "properties.") && key != groupIDOption {
				sink[key] = value
			}
		}
	}
	text := dataframe.String.Type()
	b.Table.Reading.Rejects = &dataframe.Table{
		Format: "json", Options: sink,
		Columns: dataframe.Schema{{Name: "record", Type: text}, {Name: "reason", Type: text}, {Name: "origin", Type: text}},
	}
	return nil
}
