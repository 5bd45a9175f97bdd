package flink

import (
	"cmp"
	"context"
	"fmt"
	"net"
	"slices"
	"strings"
	"time"

	"pfrun/dataframe"
	"pfrun/dataframe/connector"
	"pfrun/engine/backend"
)

// kafkaTable is a topic that an action reads or writes.
type kafkaTable struct {
	step           dataframe.Step
	servers, topic string
}

func kafkaTables(action backend.Action) []kafkaTable {
	var tables []kafkaTable
	add := func(step dataframe.Step, t dataframe.Table) {
		if connector.IsKafka(t) {
			tables = append(tables, kafkaTable{step, t.Options["properties.bootstrap.servers"], cmp.Or(t.Options["topic"], t.Options["topic-pattern"])})
		}
	}
	for _, f := range dataframe.Walk(action.Frames()...) {
		if scan, ok := f.Node.(dataframe.Scan); ok {
			add(f.Step, scan.Table)
		}
	}
	for _, write := range action.Writes {
		add(write.Step, write.Table)
	}
	return tables
}

// checkBrokers fails at once where Kafka's client would try for minutes.
// Only for the local Flink is what this process can reach the same as what the job can.
func (e *Engine) checkBrokers(ctx context.Context, action backend.Action) error {
	if !e.options.Local {
		return nil
	}
	for _, table := range kafkaTables(action) {
		if err := dialAny(ctx, table.servers); err != nil && ctx.Err() == nil {
			return &backend.Error{
				Class: "FlinkError", Step: &table.step,
				Message: fmt.Sprintf("no Kafka broker answers at %s: %v", table.servers, err),
			}
		}
	}
	return ctx.Err()
}

func dialAny(ctx context.Context, servers string) (err error) {
	dialer := net.Dialer{Timeout: 5 * time.Second}
	for _, server := range strings.FieldsFunc(servers, func(r rune) bool { return r == ',' || r == ' ' }) {
		if _, address, hasScheme := strings.Cut(server, "://"); hasScheme {
			server = address
		}
		var connection net.Conn
		if connection, err = dialer.DialContext(ctx, "tcp", server); err == nil {
			return connection.Close()
		}
	}
	return err
}

// kafkaCause names the topics or brokers that Kafka's own messages leave out. It is empty for any other failure.
func kafkaCause(trace string, action backend.Action) string {
	var topics, servers []string
	for _, table := range kafkaTables(action) {
		if !slices.Contains(servers, table.servers) {
			servers = append(servers, table.servers)
		}
		if strings.HasPrefix(table.step.Name, "read") {
			topics = append(topics, strings.Split(table.topic, ";")...)
		}
	}
	switch {
	case len(topics) > 0 && strings.Contains(trace, "UnknownTopicOrPartitionException"):
		return fmt.Sprintf("Kafka at %s has no topic %s", strings.Join(servers, " or "), strings.Join(topics, ", or no topic "))
	case len(topics) > 0 && strings.Contains(trace, "Unexpected size of key set"):
		return "specific offsets must list every partition of the topic, and no other"
	case len(servers) > 0 && strings.Contains(trace, "Timed out waiting for a node assignment"):
		return fmt.Sprintf("Flink got no answer from Kafka at %s; check the address as Flink's machines see it, "+
			"the broker's advertised.listeners, and security.protocol", strings.Join(servers, " or "))
	}
	return ""
}
