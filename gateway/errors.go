package gateway

import (
	"cmp"
	"errors"
	"regexp"
	"strconv"
	"strings"
)

var (
	// ErrClosed is returned by calls on a session or result that was closed.
	ErrClosed = errors.New("the gateway session is closed")
	// ErrReplyLost marks a statement that may or may not have run, and is not safe to repeat.
	ErrReplyLost = errors.New("the gateway's reply was lost, so the statement may or may not have run")
	// ErrJobCanceled is what Wait gives for a job that someone cancelled.
	ErrJobCanceled = errors.New("the job was cancelled")
	// ErrJobUnknown marks a job that the cluster never had or has forgotten.
	ErrJobUnknown = errors.New("the cluster does not know the job")
	// ErrNoJobManager is returned by Client.JobManager when its address is unknown.
	ErrNoJobManager = errors.New("the JobManager's address is not known")
)

// Error is a failure that Flink reported, reduced to its root cause.
type Error struct {
	Message string
	Class   string // the Java class of the root cause
	Trace   string // the whole Java trace
	// Line and Column are a position in the statement, from 1, or 0 if Flink gave none.
	Line, Column int
}

func (e *Error) Error() string { return e.Message }

// IsSessionGone reports whether the session expired or the gateway restarted.
func IsSessionGone(err error) bool {
	failure, ok := errors.AsType[*Error](err)
	return ok && strings.HasPrefix(failure.Message, "Session '") && strings.Contains(failure.Message, "' does not exist")
}

func fromFlink(err error) bool {
	_, ok := errors.AsType[*Error](err)
	return ok
}

// mentions reports whether err is Flink's, with text anywhere in its trace.
func mentions(err error, text string) bool {
	failure, ok := errors.AsType[*Error](err)
	return ok && strings.Contains(failure.Trace, text)
}

func parseError(trace string) *Error {
	const serverSide = "<Exception on server side:\n"
	failure := &Error{Trace: trace}
	// What the JobManager threw is nested as text in the gateway's exception.
	text := strings.ReplaceAll(trace, "\r\n", "\n")
	text = strings.ReplaceAll(strings.TrimPrefix(text, serverSide), serverSide, "\nCaused by: ")
	position := regexp.MustCompile(`(?:^From|^At|\bat) line (\d+), column (\d+)`)
	for part := range strings.SplitSeq(text, "\nCaused by: ") {
		class, message := parseCause(part)
		if strings.Contains(class, "Calcite") || strings.Contains(class, "Parse") && strings.Contains(class, "ql") {
			if match := position.FindStringSubmatch(message); match != nil {
				failure.Line, _ = strconv.Atoi(match[1])
				failure.Column, _ = strconv.Atoi(match[2])
			}
		}
		// A bare exception explains more than the wrappers that merely say what step failed.
		if message == "" && (failure.Message == "" || strings.HasPrefix(failure.Message, "Failed to ")) {
			message = class
		}
		if message != "" {
			failure.Class, failure.Message = class, message
		}
	}
	// The parser goes on to list hundreds of tokens.
	failure.Message, _, _ = strings.Cut(failure.Message, "\nWas expecting")
	failure.Message = cmp.Or(strings.TrimSpace(failure.Message), "Flink failed without giving a reason")
	return failure
}

// parseCause splits one exception of a trace into its class and message, dropping the frames.
func parseCause(part string) (class, message string) {
	for _, end := range []string{"\n\tat ", "\n\t... ", "\n\tSuppressed: ", "\nEnd of exception on server side>"} {
		part, _, _ = strings.Cut(part, end)
	}
	message = strings.TrimSpace(part)
	// An exception that crossed a process is wrapped, which repeats the pattern.
	named := regexp.MustCompile(`^\[?((?:[a-z][\w$]*\.)+[A-Z][\w$]*)(?::\s+|:?$)`)
	for {
		match := named.FindStringSubmatch(message)
		if match == nil || (class != "" && !strings.HasSuffix(match[1], "Exception") && !strings.HasSuffix(match[1], "Error")) {
			return class, message
		}
		class, message = match[1], message[len(match[0]):]
	}
}
