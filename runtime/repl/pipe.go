package repl

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"strings"
	"time"
	"unicode/utf8"

	"pfrun/runtime"
	"pfrun/runtime/repl/syntax"
)

func (s *session) readPipe(ctx context.Context) error {
	if err := s.submitLines(ctx); err != nil && !errors.Is(err, errLeave) {
		return err
	}
	if err := s.runtime.Finish(ctx); err != nil || !s.failed {
		return err
	}
	return &runtime.ExitError{Code: 1}
}

// submitLines runs each entry once the next line shows that it has ended, so a chain may span lines.
func (s *session) submitLines(ctx context.Context) error {
	lines := bufio.NewReader(s.Stdin)
	var entry string
	for ended := false; !ended; {
		line, err := s.await(ctx, ctx, func() (string, error) { return lines.ReadString('\n') }, nil)
		if ended = errors.Is(err, io.EOF); err != nil && !ended {
			return err
		}
		if !utf8.ValidString(line) {
			return errors.New("the input is not UTF-8 text")
		}
		line = strings.TrimPrefix(strings.TrimRight(line, "\r\n"), "\ufeff") + "\n"
		if !joins(entry, line) {
			if err := s.submit(ctx, entry); err != nil {
				return err
			}
			entry = ""
		}
		entry += line
	}
	return s.submit(ctx, entry)
}

// joins reports whether a line belongs to the entry before it.
func joins(entry, line string) bool {
	if strings.TrimSpace(entry) == "" || isCommand(entry) {
		return false
	}
	isRemark := len(syntax.Tokens(line)) == 0
	return isRemark || syntax.Continues(line) && !isCommand(line) || syntax.Unfinished(entry)
}

// await calls read on another goroutine. Meanwhile it fires timers, under timerCtx, and serves requests.
func (s *session) await(ctx, timerCtx context.Context, read func() (string, error), requests <-chan func()) (string, error) {
	var text string
	done := make(chan error, 1)
	go func() {
		var err error
		text, err = read()
		done <- err
	}()
	for {
		var timer <-chan time.Time
		if due, ok := s.runtime.NextTimer(); ok && timerCtx.Err() == nil {
			timer = time.After(time.Until(due))
		}
		select {
		case <-ctx.Done():
			return "", context.Cause(ctx)
		case err := <-done:
			if err != nil {
				return text, fmt.Errorf("reading the input: %w", err)
			}
			return text, nil
		case request := <-requests:
			request()
		case <-timer:
			if err := s.handle(timerCtx, s.runtime.FireTimer(timerCtx)); err != nil && timerCtx.Err() == nil {
				return "", err
			}
		}
	}
}
