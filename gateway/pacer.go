package gateway

import (
	"context"
	"time"
)

// pacer spaces out polls. Each pause is a fraction of the time waited so far, so a quick answer is
// seen quickly and a slow one costs few requests.
type pacer struct {
	shortest, longest time.Duration
	since             time.Time
}

func (p *pacer) wait(ctx context.Context) error {
	if p.since.IsZero() {
		p.since = time.Now()
	}
	return sleep(ctx, min(max(time.Since(p.since)/10, p.shortest), p.longest))
}

func sleep(ctx context.Context, duration time.Duration) error {
	select {
	case <-time.After(duration):
		return nil
	case <-ctx.Done():
		return ctx.Err()
	}
}
