package engine

import (
	"context"

	"pfrun/dataframe"
	"pfrun/engine/backend"
)

// Endless reports whether a frame's rows never end. It may ask Flink's planner, but starts no job.
func (e *Environment) Endless(ctx context.Context, frame *dataframe.Frame) (bool, error) {
	action, err := e.withMode(ctx, e.configured(backend.Action{Query: frame}), e.options.Engine != "embedded")
	return action.Endless, err
}
