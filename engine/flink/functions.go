package flink

import (
	"context"
	"encoding/base64"
	"fmt"
	"regexp"
	"strings"

	"pfrun/dataframe"
	"pfrun/dataframe/sqlgen"
	"pfrun/engine/backend"
)

const jobParametersKey = "pipeline.global-job-parameters"

// withPrograms hands the job its script functions as parameters. As literals they could be at most
// 64 KB, would show in Flink's plans, and would be shuffled with each row of an aggregate.
func withPrograms(script sqlgen.Script, action backend.Action) sqlgen.Script {
	if len(script.Programs) == 0 {
		return script
	}
	own := strings.TrimSpace(action.Config[jobParametersKey])
	// Flink takes a map in YAML's form or in its older one.
	open, colon, end := "", ":", ""
	if strings.HasPrefix(own, "{") {
		open, colon, end, own = "{", ": ", "}", strings.Trim(own, "{} ")
	}
	var parameters []string
	if own != "" {
		parameters = append(parameters, own)
	}
	add := func(name, value string) {
		parameters = append(parameters, name+colon+base64.RawURLEncoding.EncodeToString([]byte(value)))
	}
	add("pfrun.zone", action.Zone.String())
	added := map[string]bool{}
	for _, program := range script.Programs {
		if key := program.Key(); !added[key] {
			added[key] = true
			add("pfrun.secret."+key, program.Text)
		}
	}
	script.Setup = append(script.Setup, fmt.Sprintf("SET '%s' = %s", jobParametersKey, dataframe.QuoteText(open+strings.Join(parameters, ",")+end)))
	return script
}

// enablePrograms readies the local Flink for a job's script functions, and keeps them to explain its failure.
func (e *Engine) enablePrograms(ctx context.Context, programs []*dataframe.ScriptProgram) error {
	for _, program := range programs {
		e.programs.Store(program.Key(), program)
	}
	if len(programs) == 0 || !e.options.Local {
		return nil
	}
	return e.options.EnableFunctions(ctx)
}

// scriptFailure reads the failure of a script function from a trace. It is nil for any other.
func (e *Engine) scriptFailure(trace, sql string) error {
	if regexp.MustCompile(`(class|ClassNotFoundException:|NoClassDefFoundError:) '?(pfrun[./](functions|graal)|org[./]graalvm)`).MatchString(trace) {
		message := "this Flink lacks the jars that run script functions; write them with `pfrun flink jars DIR`, " +
			"put them in the lib/ directory of the gateway, the JobManager and every TaskManager, and restart those"
		if e.options.Local {
			message = "the running local Flink is from an older pfrun and cannot run script functions; end it with `pfrun flink stop`"
		}
		return &backend.Error{Class: "FlinkError", Message: message, SQL: sql, Trace: trace}
	}
	found := regexp.MustCompile(`script function (\w+) failed\n  input: (.*)\n  cause: ((?s).*?)\n  places:([\d: ]*)\.`).FindStringSubmatch(trace)
	if found == nil {
		return nil
	}
	program, known := e.programs.Load(found[1])
	if !known {
		return nil
	}
	var places [][2]int
	for field := range strings.FieldsSeq(found[4]) {
		var place [2]int
		if _, err := fmt.Sscanf(field, "%d:%d", &place[0], &place[1]); err == nil {
			places = append(places, place)
		}
	}
	failure := program.(*dataframe.ScriptProgram).Failure(found[2], found[3], places)
	trace = strings.ReplaceAll(trace, found[0], failure.Message)
	return &backend.Error{Class: "FlinkError", Message: failure.Message, SQL: sql, Trace: trace, Step: &failure.Step}
}
