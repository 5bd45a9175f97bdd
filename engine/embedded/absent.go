//go:build !cgo

package embedded

import (
	"context"
	"errors"

	"pfrun/dataframe"
	"pfrun/engine/backend"
)

// Available is false, as DuckDB is a C library.
const Available = false

// Engine runs nothing in a build without cgo.
type Engine struct{ backend.Engine }

// New returns an engine.
func New(Options) *Engine { return &Engine{} }

// Warm does nothing.
func (*Engine) Warm() {}

// Ask fails.
func (*Engine) Ask(context.Context, string) ([][]dataframe.Value, error) {
	return nil, errors.New("this pfrun was built without cgo, so it has no embedded engine")
}

// Close does nothing.
func (*Engine) Close() error { return nil }
