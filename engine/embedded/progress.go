//go:build cgo

package embedded

import (
	"fmt"
	"time"
)

const (
	quietTime    = time.Second
	refreshEvery = 200 * time.Millisecond
)

// showProgress reports on a wait that proves long, until done is called.
func (e *Engine) showProgress(percent func() float64) (done func()) {
	status := e.options.Status
	if status == nil {
		return func() {}
	}
	began := time.Now()
	ended, cleared := make(chan struct{}), make(chan struct{})
	timer := time.AfterFunc(quietTime, func() {
		defer close(cleared)
		defer status("")
		for {
			status(progressText(percent(), time.Since(began)))
			select {
			case <-ended:
				return
			case <-time.After(refreshEvery):
			}
		}
	})
	return func() {
		close(ended)
		if !timer.Stop() {
			<-cleared
		}
	}
}

func progressText(percent float64, elapsed time.Duration) string {
	if percent <= 0 {
		return fmt.Sprintf("Running for %.0f s", elapsed.Seconds())
	}
	return fmt.Sprintf("Running for %.0f s, %.0f%% done", elapsed.Seconds(), percent)
}
