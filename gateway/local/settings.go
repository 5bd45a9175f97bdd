package local

import (
	"fmt"
	"runtime"
	"strings"
)

const loopback = "127.0.0.1"

func flinkArtifacts() []string {
	artifacts := []string{
		"org.apache.flink:flink-sql-connector-kafka:5.0.0-2.2",
		// Parquet needs Hadoop, even for local files.
		"org.apache.hadoop:hadoop-client-api:3.4.2",
		"org.apache.hadoop:hadoop-client-runtime:3.4.2",
		"org.slf4j:slf4j-simple:1.7.36",
	}
	var modules []string
	for _, module := range []string{
		"sql-gateway", "clients", "table-api-java-bridge", "table-runtime", "table-planner-loader",
		"json", "csv", "parquet", "connector-files", "connector-base", "connector-datagen",
	} {
		modules = append(modules, "org.apache.flink:flink-"+module+":"+FlinkVersion)
	}
	return append(modules, artifacts...)
}

// defaultSettings is the Flink configuration that the user's config.yaml may change.
func defaultSettings() string {
	const concurrentJobs = 24
	cores := runtime.NumCPU()
	slots := max(64, concurrentJobs*cores)
	return properties(
		"parallelism.default=1",
		fmt.Sprintf("taskmanager.numberOfTaskSlots=%d", slots),
		// Managed memory is divided evenly between slots, and only allocated when used.
		fmt.Sprintf("taskmanager.memory.managed.size=%dm", slots*256),
		fmt.Sprintf("taskmanager.memory.network.min=%dm", min(max(64*cores, 256), 1024)),
		fmt.Sprintf("taskmanager.memory.network.max=%dm", min(max(64*cores, 256), 1024)),
		// With the default of 512, a few batch tasks would use up the network buffers.
		"taskmanager.network.sort-shuffle.min-buffers=64",
		"slot.request.timeout=60 s",
		// Live progress would be up to ten seconds old.
		"metrics.fetcher.update-interval=1 s",
		"web.refresh-interval=500 ms",
		"collect-sink.batch-size.max=16 mb",
		// Hadoop keeps hold of the class loader of the first job that uses it.
		"classloader.check-leaked-classloader=false",
		// Hadoop's token provider makes start-up hang on Java 25.
		"security.delegation.tokens.enabled=false",
	)
}

// enforcedSettings keeps every port on loopback and behind mutual TLS. Without TLS, any local user
// or web page could run code through them.
func enforcedSettings(password string) string {
	settings := []string{
		"rest.address=" + loopback,
		"rest.bind-address=" + loopback,
		"rest.bind-port=0",
		"jobmanager.bind-host=" + loopback,
		"jobmanager.rpc.address=" + loopback,
		"taskmanager.bind-host=" + loopback,
		"taskmanager.host=" + loopback,
		"web.submit.enable=false",
		"security.ssl.rest.authentication-enabled=true",
		"security.ssl.protocol=TLSv1.3",
		"security.ssl.algorithms=TLS_AES_128_GCM_SHA256",
	}
	for _, prefix := range []string{"security.ssl.rest.", "security.ssl.internal."} {
		settings = append(settings,
			prefix+"enabled=true",
			prefix+"keystore="+keyStoreFile,
			prefix+"truststore="+keyStoreFile,
			prefix+"keystore-password="+password,
			prefix+"truststore-password="+password,
			prefix+"key-password="+password,
		)
	}
	return properties(settings...)
}

func properties(settings ...string) string { return strings.Join(settings, "\n") + "\n" }

// JavaOptions are the options that a JVM needs to run Flink's jars.
func JavaOptions() []string {
	options := []string{
		"-Dorg.slf4j.simpleLogger.defaultLogLevel=error",
		"-Dorg.slf4j.simpleLogger.showDateTime=true",
		"-Dorg.slf4j.simpleLogger.dateTimeFormat=yyyy-MM-dd'T'HH:mm:ssXXX",
		// A failed statement is reported to its client; logged too, it could leave secrets on disk.
		"-Dorg.slf4j.simpleLogger.log.org.apache.flink.table.gateway=off",
		"-Dorg.slf4j.simpleLogger.log.org.apache.flink.client=off",
		"-Dorg.slf4j.simpleLogger.log.org.apache.flink.runtime.rest.handler=off",
		// So is a job that a connector fails, and Kafka's errors can quote a JAAS entry.
		"-Dorg.slf4j.simpleLogger.log.org.apache.flink.runtime.source.coordinator=off",
		"-Dorg.slf4j.simpleLogger.log.org.apache.flink.runtime.operators.coordination=off",
		"-Dorg.slf4j.simpleLogger.log.org.apache.flink.connector=off",
		"-Dorg.slf4j.simpleLogger.log.org.apache.flink.kafka=off",
	}
	for _, name := range []string{
		"java.io", "java.lang", "java.lang.reflect", "java.net", "java.nio", "java.text", "java.time", "java.util",
		"java.util.concurrent", "java.util.concurrent.atomic", "java.util.concurrent.locks", "sun.nio.ch",
	} {
		options = append(options, "--add-opens=java.base/"+name+"=ALL-UNNAMED")
	}
	return options
}

func launcherOptions() []string {
	return append(JavaOptions(),
		"-XX:+UseParallelGC",
		"-XX:MaxRAMPercentage=50",
		// Threads that die of it leave queries hanging; a new instance is the cure.
		"-XX:+ExitOnOutOfMemoryError",
		// Results must not depend on who happened to start the shared instance.
		"-Duser.timezone=UTC", "-Duser.language=en", "-Duser.country=US", "-Dfile.encoding=UTF-8",
	)
}
