package flink

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"regexp"
	"strings"

	"pfrun/dataframe"
	"pfrun/engine/backend"
	"pfrun/gateway"
)

// remote returns the error if Flink reported it, and nil if it arose on the way there.
func remote(err error) *gateway.Error {
	reported, _ := errors.AsType[*gateway.Error](err)
	return reported
}

// failure words a gateway's error for a script.
func (e *Engine) failure(err error, sql string) error {
	return e.actionFailure(err, sql, backend.Action{})
}

// actionFailure is failure, with what the action can add to Flink's message.
func (e *Engine) actionFailure(err error, sql string, action backend.Action) error {
	_, worded := errors.AsType[*backend.Error](err)
	if err == nil || worded || errors.Is(err, context.Canceled) || errors.Is(err, context.DeadlineExceeded) {
		return err
	}
	failed := &backend.Error{Class: "FlinkError", Message: err.Error(), SQL: sql}
	if reported := remote(err); reported != nil {
		if failure := e.scriptFailure(reported.Trace, sql); failure != nil {
			return failure
		}
		failed.Trace = reported.Trace
		failed.Message = cmp.Or(
			e.missingJar(reported.Trace), kafkaCause(reported.Trace, action), refusedUpdates(reported.Message),
			unsupportedOption(reported.Message), unreadableRecord(reported), plainCause(reported.Message))
	}
	return failed
}

// textFailure is failure for a script's own SQL. It quotes the line at fault, as Flink's position counts pf's wrapping too.
func (e *Engine) textFailure(err error, sql string) error {
	worded := e.failure(err, sql)
	failed, ok := errors.AsType[*backend.Error](worded)
	reported, lines := remote(err), strings.Split(sql, "\n")
	if ok && reported != nil && reported.Line > 0 && reported.Line <= len(lines) && strings.TrimSpace(lines[reported.Line-1]) != ")" {
		message := regexp.MustCompile(`,? [aA]t line \d+, column \d+\.?`).ReplaceAllString(failed.Message, "")
		if regexp.MustCompile(`^(Encountered "|Incorrect syntax near the keyword ')\w+["']`).MatchString(message) {
			message += "; if that is a name, put backticks round it"
		}
		failed.Message = fmt.Sprintf("%s\n  in: %s", message, strings.TrimSpace(lines[reported.Line-1]))
	}
	return worded
}

// at blames a failure on a step.
func at(step dataframe.Step, err error) error {
	if failed, ok := errors.AsType[*backend.Error](err); ok && failed.Step == nil {
		failed.Step = &step
	}
	return err
}

// Refused reports whether Flink turned a statement down as it was written, rather than failing to run it.
func Refused(err error) bool {
	failed, ok := errors.AsType[*backend.Error](err)
	return ok && !strings.Contains(failed.Trace, "Job execution failed") &&
		regexp.MustCompile(`\.(Validation|SqlParser|SqlParserEOF|SqlValidator|Catalog)Exception`).MatchString(failed.Trace)
}

// refusedUpdates explains a sink's refusal that pf could not foresee, as the sink or the query is Flink's alone.
func refusedUpdates(message string) string {
	found := regexp.MustCompile(`^Table sink .* doesn't support consuming .* produced by node (\w+)`).FindStringSubmatch(message)
	if found == nil {
		return ""
	}
	return backend.UpdatesRefused("the query's " + found[1])
}

// unsupportedOption trades Flink's list of every option for the nearest one.
func unsupportedOption(message string) string {
	found := regexp.MustCompile(`(?s)^Unsupported options found for '(.*?)'.*?Unsupported options:\s+(\S+).*Supported options:(.*)`).FindStringSubmatch(message)
	if found == nil {
		return ""
	}
	return fmt.Sprintf("%s has no option %q; %s", found[1], found[2], dataframe.Suggest(found[2], strings.Fields(found[3])))
}

// plainCause takes what one of pf's own checks raised out of the failed cast that carried it.
func plainCause(message string) string {
	if _, raised, found := strings.Cut(message, dataframe.RaisedPrefix); found {
		if end := strings.LastIndexAny(raised, `'"`); end >= 0 {
			return raised[:end]
		}
		return raised
	}
	if quoted, found := strings.CutSuffix(message, "'. Overflow."); found {
		return strings.TrimPrefix(quoted, "For input string: '") + " overflows its integer type"
	}
	return message
}
