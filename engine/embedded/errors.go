//go:build cgo

package embedded

import (
	"context"
	"errors"
	"fmt"
	"regexp"
	"strings"

	"pfrun/dataframe"
	"pfrun/dataframe/sqlgen"
	"pfrun/engine/backend"
)

// explain words DuckDB's failure for a script, and blames the reader of any file that it names.
func (s *session) explain(ctx context.Context, err error, sql string) error {
	if ctx.Err() != nil {
		return context.Cause(ctx)
	}
	if thrown, ok := errors.AsType[*dataframe.ScriptFailure](s.FunctionFailure()); ok {
		return &backend.Error{Class: "EngineError", Message: thrown.Message, SQL: sql, Trace: thrown.Message, Step: &thrown.Step}
	}
	trace := err.Error()
	failure := &backend.Error{Class: "EngineError", Message: plainMessage(trace), SQL: sql, Trace: trace}
	reader, file := readerNamed(s.action, trace)
	if reader == nil {
		return failure
	}
	failure.Step = &reader.Step
	if strings.HasPrefix(failure.Message, "Malformed JSON") {
		failure.Message = s.engine.brokenLine(ctx, file, failure.Message)
	}
	if strings.HasPrefix(failure.Message, "The CSV Parser state machine") {
		failure.Message = "its lines end in both CRLF and LF, or a quoted cell goes on after its closing quote"
	}
	if !strings.Contains(failure.Message, file.Paths[0]) {
		failure.Message = file.Paths[0] + ": " + failure.Message
	}
	return failure
}

// plainMessage drops the class of DuckDB's error, and its advice on SQL that the user never wrote.
func plainMessage(message string) string {
	if raised, ok := strings.CutPrefix(message, "Invalid Input Error: "+dataframe.RaisedPrefix); ok {
		return raised
	}
	if _, rest, ok := strings.Cut(message, " Error: "); ok {
		message = rest
	}
	for _, advice := range []string{"\n\n", "\nPossible ", "\nTry ", " when casting from source column", " Use TRY("} {
		message, _, _ = strings.Cut(message, advice)
	}
	message = strings.ReplaceAll(strings.TrimSpace(message), "\n", "; ")
	for _, wording := range [][2]string{
		{`^Type INT128 with value (\S+) can't be cast .* INT64$`, "the result $1 is out of range for BIGINT; cast() to a DECIMAL or DOUBLE first"},
		{`(?s)^CSV Error on Line: (\d+);.*Expected Number of Columns: (\d+) .*`, "line $1 does not have the file's $2 cells; mend it, or skip such rows with ignore_parse_errors"},
	} {
		message = regexp.MustCompile(wording[0]).ReplaceAllString(message, wording[1])
	}
	return message
}

// readerNamed finds the scan of a file that the text mentions, and returns its files narrowed to that one.
func readerNamed(action backend.Action, text string) (reader *dataframe.Frame, file dataframe.FileSet) {
	for _, f := range dataframe.Walk(action.Frames()...) {
		scan, _ := f.Node.(dataframe.Scan)
		if scan.Table.Files == nil {
			continue
		}
		for _, path := range scan.Table.Files.Paths {
			// The longest wins, as part-1 is also found in part-10.
			if strings.Contains(text, path) && (reader == nil || len(path) > len(file.Paths[0])) {
				reader, file = f, *scan.Table.Files
				file.Paths = []string{path}
			}
		}
	}
	return reader, file
}

// brokenLine quotes the first line that is not JSON. DuckDB shows no text, and miscounts the lines.
func (e *Engine) brokenLine(ctx context.Context, file dataframe.FileSet, otherwise string) string {
	if file.Layout != dataframe.JSONLines {
		return otherwise
	}
	found, err := e.Ask(ctx, "SELECT * FROM (SELECT row_number() OVER (), json FROM "+sqlgen.JSONLines(&file)+
		") WHERE json <> '' AND NOT json_valid(json) LIMIT 1")
	if err != nil || len(found) == 0 {
		return otherwise
	}
	return fmt.Sprintf("line %d of %s is not valid JSON: %s", found[0][0], file.Paths[0], dataframe.Brief(found[0][1]))
}
