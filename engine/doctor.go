package engine

import (
	"context"
	"crypto/rand"
	"errors"
	"os"
	"path/filepath"

	"pfrun/engine/flink"
)

// Examine tries the connectors and formats of the environment's Flink, and returns those that it only lists.
func (e *Environment) Examine(ctx context.Context, report func(flink.Finding)) (untried []string, err error) {
	temp := os.TempDir()
	if e.options.Gateway.URL != "" {
		temp = "/tmp" // this machine's own may not exist there
	}
	// Flink creates the directory, so that it is its owner.
	scratch := filepath.Join(temp, "pfrun-doctor-"+rand.Text())
	untried, err = e.flink.Examine(ctx, "file://"+filepath.ToSlash(scratch), report)
	if removal := os.RemoveAll(scratch); !errors.Is(removal, os.ErrPermission) {
		err = errors.Join(err, removal)
	}
	return untried, err
}
