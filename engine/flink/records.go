package flink

import (
	"fmt"
	"regexp"
	"strings"

	"pfrun/dataframe"
	"pfrun/gateway"
)

// unreadableRecord quotes the JSON that Flink's own parser gave up on, which its root cause leaves out.
func unreadableRecord(reported *gateway.Error) string {
	record := regexp.MustCompile(`Failed to deserialize JSON '(.*)'\.`).FindStringSubmatch(reported.Trace)
	// On Kafka, the failures of later steps pass through the parser too.
	if record == nil || strings.Contains(reported.Message, dataframe.RaisedPrefix) {
		return ""
	}
	if field := regexp.MustCompile(`^Fail to deserialize at field: (.*)\.$`).FindStringSubmatch(reported.Message); field != nil {
		return fmt.Sprintf("the value of column %q does not fit its type in the record %.200s", field[1], record[1])
	}
	cause, _, _ := strings.Cut(reported.Message, "\n")
	return fmt.Sprintf("cannot read the record %.200s as a JSON object: %s", record[1], cause)
}
