// Package progress reads a streaming job's measures, and says what they mean.
package progress

import (
	"context"
	"fmt"
	"math"
	"strings"
	"time"

	"pfrun/dataframe"
	"pfrun/gateway"
)

// Snapshot is a job at one moment.
type Snapshot struct {
	At time.Time
	// Unplaced means that the job waits for slots.
	Unplaced bool
	// Failure is the last one, which the job may have got over.
	Failure    error
	Checkpoint time.Time

	Rows, Late, Rejected int64
	// Lag counts the records that Kafka has and the job has yet to read. It is -1 where no source tells.
	Lag int64
	// WindowsIn and WindowsOut count the rows that went into event-time windows, and came out.
	WindowsIn, WindowsOut int64
	// Watermark is zero until there is one.
	Watermark time.Time
}

// The measures that Flink has for each operator.
const (
	rowsIn       = "numRecordsIn"
	rowsOut      = "numRecordsOut"
	pending      = "pendingRecords"
	late         = "numLateRecordsDropped"
	watermarkOut = "currentOutputWatermark"
)

// Take asks the JobManager.
func Take(ctx context.Context, client *gateway.Client, id string) (Snapshot, error) {
	health, err := client.Health(ctx, id)
	s := Snapshot{At: time.Now(), Unplaced: health.Unplaced, Failure: health.Failure, Checkpoint: health.Checkpoint.Time, Lag: -1}
	if err != nil || !health.Working {
		return s, err
	}
	metrics, err := client.Metrics(ctx, id, health, rowsIn, rowsOut, pending, late, watermarkOut,
		"leftNumLateRecordsDropped", "rightNumLateRecordsDropped")
	rejecting := rejectingOperators(health.Plan)
	for _, metric := range metrics {
		if s.add(metric); metric.Name == rowsOut && rejecting[metric.Operator] {
			s.Rejected += int64(metric.Sum)
		}
	}
	return s, err
}

// rejectingOperators names those whose output is unreadable records. Only they give reasons.
func rejectingOperators(plan []string) map[string]bool {
	operators := map[string]bool{}
	for _, line := range plan {
		if strings.Contains(line, dataframe.NotAnObject) {
			_, id, _ := strings.Cut(line, "[")
			id, _, _ = strings.Cut(id, "]")
			operators["Calc["+id+"]"] = true
		}
	}
	return operators
}

func (s *Snapshot) add(m gateway.Metric) {
	count := int64(m.Sum)
	isSource := strings.HasPrefix(m.Operator, "Source")
	// A window table function only labels rows, and a local aggregate only hands them on.
	isWindow := strings.Contains(m.Operator, "Window") && !strings.Contains(m.Operator, "TableFunction") && !strings.HasPrefix(m.Operator, "Local")
	switch {
	case m.Name == rowsOut && isSource:
		s.Rows += count
	case m.Name == rowsOut && isWindow:
		s.WindowsOut += count
	case m.Name == rowsIn && isWindow:
		s.WindowsIn += count
	case m.Name == pending:
		s.Lag = max(s.Lag, 0) + count
	case strings.HasSuffix(m.Name, "LateRecordsDropped"):
		s.Late += count
	case m.Name == watermarkOut && (isSource || strings.HasPrefix(m.Operator, "WatermarkAssigner")):
		// The extremes stand for no watermark yet, and for a source that has ended.
		const farthest = 1e15
		if at := time.UnixMilli(int64(m.Min)).UTC(); math.Abs(m.Min) < farthest && at.Year() > 1 && (s.Watermark.IsZero() || at.Before(s.Watermark)) {
			s.Watermark = at
		}
	}
}

// String is the snapshot in one line.
func (s Snapshot) String() string {
	if s.Unplaced {
		return "waiting for slots"
	}
	parts := []string{fmt.Sprintf("%d rows read", s.Rows)}
	add := func(shown bool, format string, value any) {
		if shown {
			parts = append(parts, fmt.Sprintf(format, value))
		}
	}
	add(s.Rejected > 0, "%d unreadable", s.Rejected)
	add(s.Late > 0, "%d late", s.Late)
	add(s.Lag >= 0, "lag %d", s.Lag)
	add(!s.Watermark.IsZero(), "watermark %s", s.Watermark.Format(time.DateTime))
	add(!s.Checkpoint.IsZero(), "checkpoint %s ago", max(s.At.Sub(s.Checkpoint), 0).Round(time.Second))
	add(s.Checkpoint.IsZero(), "%s", "no checkpoint yet")
	return strings.Join(parts, ", ")
}
