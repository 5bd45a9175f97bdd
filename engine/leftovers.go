package engine

import (
	"context"
	"strings"

	"pfrun/gateway"
)

// NoteLeftovers warns of the jobs that an interrupted call could not end, since that call's error is never shown.
func (e *Environment) NoteLeftovers(ctx context.Context, err error) {
	if err == nil || ctx.Err() == nil {
		return
	}
	for line := range strings.SplitSeq(err.Error(), "\n") {
		if strings.Contains(line, gateway.MayStillRun) {
			e.notef("Warning: %s", line)
		}
	}
}
