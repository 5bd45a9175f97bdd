package progress

import (
	"fmt"
	"time"
)

const (
	slotPatience = 3 * time.Second
	// windowPatience is longer than a quiet Kafka partition can hold the watermark back.
	windowPatience = 20 * time.Second
)

// Warnings follows a job's snapshots. The zero value is ready for use.
type Warnings struct {
	slots, windows lasting
	// advanced is the snapshot in which the watermark last moved.
	advanced       Snapshot
	failure        error
	late, rejected int64
}

// lasting notices a condition that has held for a while.
type lasting struct {
	since time.Time
	told  bool
}

func (l *lasting) reached(holds bool, now time.Time, patience time.Duration) bool {
	switch {
	case !holds:
		l.since = time.Time{}
	case l.since.IsZero():
		l.since = now
	case !l.told && now.Sub(l.since) >= patience:
		l.told = true
		return true
	}
	return false
}

// After returns what a new snapshot gives cause to say. A count is told again each time that it has grown tenfold.
func (w *Warnings) After(s Snapshot) (warnings []string) {
	warn := func(format string, args ...any) {
		warnings = append(warnings, "Warning: "+fmt.Sprintf(format, args...))
	}
	if w.slots.reached(s.Unplaced, s.At, slotPatience) {
		warn("the job is waiting for slots. Lower parallelism.default, end another job or add a TaskManager.")
	}
	if !s.Watermark.Equal(w.advanced.Watermark) {
		w.advanced = s
	}
	// Long windows take long to close, so after the first only rows that leave the watermark still are suspect.
	stuck := s.WindowsIn > 0 && s.WindowsOut == 0 || s.WindowsIn-s.Late > w.advanced.WindowsIn-w.advanced.Late
	if w.windows.reached(stuck, s.At, windowPatience) {
		warn("%d rows have gone into windows, but none is closing: %s. A window closes when the watermark passes its end, which takes a later event from every active partition.",
			s.WindowsIn, describeWatermark(s.Watermark))
	}
	if s.Late > 0 && s.Late >= 10*w.late {
		w.late = s.Late
		warn("late rows dropped so far: %d. Their windows had closed; a longer delay in the watermark would keep them.", s.Late)
	}
	if s.Rejected > 0 && s.Rejected >= 10*w.rejected {
		w.rejected = s.Rejected
		warn("unreadable records sent to rejects so far: %d.", s.Rejected)
	}
	if s.Failure != nil && (w.failure == nil || w.failure.Error() != s.Failure.Error()) {
		warn("the job failed, and restarts from its last checkpoint: %v", s.Failure)
	}
	w.failure = s.Failure
	return warnings
}

func describeWatermark(at time.Time) string {
	if at.IsZero() {
		return "there is no watermark yet"
	}
	return "the watermark is at " + at.Format(time.DateTime)
}
