package flink

import (
	"context"
	"errors"
	"strings"

	"pfrun/dataframe"
	"pfrun/engine/backend"
	"pfrun/gateway"
)

// failure words a gateway's error for a script.
func failure(err error, sql string) error {
	if err == nil || errors.Is(err, context.Canceled) || errors.Is(err, context.DeadlineExceeded) {
		return err
	}
	failed := &backend.Error{Class: "FlinkError", Message: err.Error(), SQL: sql}
	if remote, ok := errors.AsType[*gateway.Error](err); ok {
		failed.Message, failed.Trace = plainCause(remote.Message), remote.Trace
	}
	return failed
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
