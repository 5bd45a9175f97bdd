package flink

import (
	"context"
	"errors"
	"fmt"
	"io"
	"maps"
	"regexp"
	"slices"
	"strings"

	"pfrun/dataframe/sqlgen"
	"pfrun/engine/backend"
	"pfrun/gateway"
)

// Finding is the outcome of trying one connector or format.
type Finding struct {
	Name   string
	Works  bool
	Detail string
	// Needed means that one of pf's own readers or writers uses it.
	Needed bool
}

// trial is a tiny job that writes one row to a table.
type trial struct {
	name    string
	needed  bool
	options map[string]string
}

// unusableBroker has no port, so Kafka's client refuses it without contacting anything.
const unusableBroker = "none"

func trials(scratch string) []trial {
	files := func(format string, needed bool) trial {
		return trial{format, needed, map[string]string{"connector": "filesystem", "format": format, "path": scratch + "/" + format}}
	}
	kafka := map[string]string{"connector": "kafka", "topic": "none", "properties.bootstrap.servers": unusableBroker, "value.format": "json"}
	upsert := maps.Clone(kafka)
	upsert["connector"], upsert["key.format"] = "upsert-kafka", "json"
	return []trial{
		files("json", true), files("csv", true), files("parquet", true), files("raw", true),
		{"kafka", true, kafka}, {"upsert-kafka", true, upsert},
		files("avro", false), files("orc", false),
	}
}

// Examine tries each connector and format with a tiny job, which writes under scratch, and reports as it goes.
// It returns the further connectors and formats that the gateway lists.
func (e *Engine) Examine(ctx context.Context, scratch string, report func(Finding)) (untried []string, err error) {
	// A streaming sink commits where it wrote, so that the cluster's machines need not share the directory.
	session, err := e.session(ctx, Settings(backend.Action{Config: e.options.Config(), Streaming: true}), e.journal.current)
	if err != nil {
		return nil, err
	}
	defer func() { err = errors.Join(err, session.Close()) }()
	if _, err := firstCell(ctx, session, "SELECT 'works'"); err != nil {
		return nil, fmt.Errorf("the cluster cannot run the smallest job: %w", e.failure(err, ""))
	}
	report(Finding{Name: "jobs", Works: true, Needed: true, Detail: "ran a query and got its row"})
	tried := trials(scratch)
	for i, t := range tried {
		finding := Finding{Name: t.name, Needed: t.needed, Works: true}
		finding.Detail, err = t.run(ctx, session, fmt.Sprintf("trial_%d", i))
		if failure := remote(err); failure != nil {
			finding.Works, finding.Detail = false, e.diagnose(failure, t)
		} else if err != nil {
			return nil, e.failure(err, "")
		}
		report(finding)
	}
	listed, err := listFactories(ctx, session)
	return slices.DeleteFunc(listed, func(name string) bool {
		return name == "filesystem" || slices.ContainsFunc(tried, func(t trial) bool { return t.name == name })
	}), e.failure(err, "")
}

func (t trial) run(ctx context.Context, session *gateway.Session, table string) (proof string, err error) {
	column := "word STRING"
	if t.name == "upsert-kafka" {
		column += " PRIMARY KEY NOT ENFORCED"
	}
	if _, err := session.Exec(ctx, fmt.Sprintf("CREATE TEMPORARY TABLE %s (%s) %s", table, column, sqlgen.WithClause(t.options)), nil); err != nil {
		return "", err
	}
	job, err := session.Insert(ctx, "INSERT INTO "+table+" VALUES ('works')", nil)
	if err == nil {
		err = job.Wait(ctx)
	}
	if failure := remote(err); failure != nil && strings.Contains(failure.Trace, "Invalid url in bootstrap.servers: "+unusableBroker) {
		return "a job loaded Kafka's client; no broker was contacted", nil
	} else if err != nil {
		return "", err
	}
	word, err := firstCell(ctx, session, "SELECT word FROM "+table)
	switch failure := remote(err); {
	case failure != nil && strings.Contains(failure.Trace, "FileNotFoundException"):
		return "wrote a file, which the cluster's other machines cannot see", nil
	case err == nil && word != "works":
		err = &gateway.Error{Message: fmt.Sprintf(`wrote "works", but read back %q`, word)}
	}
	return "wrote a file and read it back", err
}

func firstCell(ctx context.Context, session *gateway.Session, query string) (string, error) {
	result, err := session.Query(ctx, query, nil)
	if err != nil {
		return "", err
	}
	rows, err := result.Next(ctx)
	if errors.Is(err, io.EOF) {
		return "", result.Close()
	} else if err != nil {
		return "", errors.Join(err, result.Close())
	}
	return (&gateway.Table{Rows: rows}).Strings()[0][0], result.Close()
}

// diagnose names the jar that a failed trial lacks, if that is why it failed.
func (e *Engine) diagnose(failure *gateway.Error, t trial) string {
	if missing := e.missingJar(failure.Trace); missing != "" {
		return regexp.MustCompile(` \(it has .*?\)`).ReplaceAllString(missing, "")
	}
	if strings.Contains(failure.Trace, "ClassNotFoundException: org.apache.hadoop") {
		return e.missingJar("NoClassDefFoundError: org/apache/hadoop")
	}
	// The last is how Java reports a missing class behind a lambda.
	if regexp.MustCompile(`ClassNotFoundException|NoClassDefFoundError|cannot assign instance of java.lang.invoke.SerializedLambda`).MatchString(failure.Trace) {
		return "the gateway has it, but the cluster lacks its classes; " + e.howToAdd(jarOf(t.name))
	}
	return failure.Message
}

// listFactories asks for a connector and a format that do not exist, to which Flink replies with those that do.
func listFactories(ctx context.Context, session *gateway.Session) (names []string, err error) {
	for i, options := range []string{`'connector' = 'none'`, `'connector' = 'kafka', 'format' = 'none'`} {
		table := fmt.Sprintf("listing_%d", i)
		if _, err := session.Exec(ctx, "CREATE TEMPORARY TABLE "+table+" (word STRING) WITH ("+options+")", nil); err != nil {
			return nil, err
		}
		_, err := session.Exec(ctx, "EXPLAIN SELECT * FROM "+table, nil)
		if remote(err) == nil {
			return nil, err
		}
		if _, list, found := strings.Cut(remote(err).Message, "Available factory identifiers are:"); found {
			names = append(names, strings.Fields(list)...)
		}
	}
	slices.Sort(names)
	return slices.Compact(names), nil
}
