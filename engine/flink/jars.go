package flink

import (
	"fmt"
	"regexp"
	"strings"

	"pfrun/gateway/local"
)

// jarOf gives the Maven coordinates of the jar that has a connector, format or file system, or "" if pf knows none.
func jarOf(identifier string) string {
	flink := func(artifact string) string { return "org.apache.flink:flink-" + artifact + ":" + local.FlinkVersion }
	// These are released apart from Flink, under versions of their own.
	apart := func(artifact string) string { return "org.apache.flink:flink-" + artifact + ":VERSION" }
	switch identifier {
	case "json", "csv", "parquet", "avro", "orc", "protobuf":
		return flink(identifier)
	case "debezium-json", "canal-json", "maxwell-json", "ogg-json":
		return flink("json")
	case "avro-confluent", "debezium-avro-confluent":
		return flink("sql-avro-confluent-registry")
	case "filesystem":
		return flink("connector-files")
	case "s3", "s3a":
		return flink("s3-fs-hadoop")
	case "gs", "oss":
		return flink(identifier + "-fs-hadoop")
	case "kafka", "upsert-kafka":
		return apart("sql-connector-kafka")
	case "jdbc":
		return apart("connector-jdbc-core")
	case "mongodb", "kinesis", "dynamodb", "pulsar", "mysql-cdc", "postgres-cdc":
		return apart("sql-connector-" + identifier)
	case "elasticsearch-7":
		return apart("sql-connector-elasticsearch7")
	}
	return ""
}

// missingJar says which jar would supply what Flink could not find. It is empty for any other failure.
func (e *Engine) missingJar(trace string) string {
	if strings.Contains(trace, "NoClassDefFoundError: org/apache/hadoop") {
		return "this Flink lacks Hadoop, which Parquet needs even for local files; put org.apache.hadoop:hadoop-client-api " +
			"and hadoop-client-runtime in the lib/ directory of its gateway and cluster, or set HADOOP_CLASSPATH there"
	}
	found := regexp.MustCompile(`Could not find (?:any (format )?factory for identifier|a (file system) implementation for scheme) '([^']*)'` +
		`(?: that implements '[\w.]*?(Format|Catalog)?Factory' in the classpath.\s+Available factory identifiers are:\s+((?:[\w-]+\n)*[\w-]+))?`).FindStringSubmatch(trace)
	if found == nil {
		return ""
	}
	kind, identifier, available := strings.ToLower(strings.TrimSpace(found[1]+found[2]+found[4])), found[3], strings.Fields(found[5])
	if kind == "" {
		kind = "connector"
	}
	message := fmt.Sprintf("this Flink has no %s %q", kind, identifier)
	if len(available) > 0 {
		message += " (it has " + strings.Join(available, ", ") + ")"
	}
	return message + "; " + e.howToAdd(jarOf(identifier))
}

func (e *Engine) howToAdd(jar string) string {
	switch {
	case jar == "" && e.options.Local:
		return "if that is spelt right, add its jar with: pfrun flink add GROUP:ARTIFACT:VERSION"
	case jar == "":
		return "if that is spelt right, put its jar in the lib/ directory of the gateway and the cluster"
	case e.options.Local:
		return "add it with: pfrun flink add " + jar
	}
	artifact := jar[:strings.LastIndex(jar, ":")]
	return "install the jar of " + artifact + " for its version on the gateway and the cluster"
}
