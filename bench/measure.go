package main

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"log"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"time"
)

// sample is one process's cost.
type sample struct {
	elapsed   time.Duration
	peakBytes int64
}

type result struct {
	work
	medians map[contestant]sample
}

// measure times each contestant, and fails if any answer differs from the first.
func (s *site) measure(ctx context.Context, w work, runs int) (result, error) {
	input, err := s.input(ctx, w)
	if err != nil {
		return result{}, err
	}
	measured := result{work: w, medians: map[contestant]sample{}}
	var expected any
	for _, c := range slices.Concat(w.ours, w.peers) {
		var samples []sample
		for run := range warmUps(c, w) + repeats(c, w, runs) {
			cost, answer, err := s.runOnce(ctx, c, w.task, input)
			if err != nil {
				return result{}, fmt.Errorf("%s: %w", c, err)
			}
			if expected == nil {
				expected = answer
			} else if !reflect.DeepEqual(expected, answer) {
				return result{}, fmt.Errorf("%s answered %v, and %s answered %v", w.ours[0], expected, c, answer)
			}
			if run >= warmUps(c, w) {
				samples = append(samples, cost)
			}
		}
		slices.SortFunc(samples, func(a, b sample) int { return int(a.elapsed - b.elapsed) })
		measured.medians[c] = samples[len(samples)/2]
		log.Printf("%s, %s: %v", w.key, c, measured.medians[c].elapsed.Round(time.Millisecond))
	}
	return measured, nil
}

const smallInput = 10_000

// warmUps are untimed runs. Ours go first, which fills the file cache for the peers; a Flink that stays up also warms its JIT.
func warmUps(c contestant, w work) int {
	switch {
	case w.rows <= smallInput && c == flink:
		return 20
	case w.rows > smallInput && c == pyflink:
		return 0
	}
	return 1
}

// repeats steadies the median of runs that take milliseconds.
func repeats(c contestant, w work, runs int) int {
	if w.rows <= smallInput && c != pyflink {
		return 7 * runs
	}
	return runs
}

func (s *site) runOnce(ctx context.Context, c contestant, task, input string) (sample, any, error) {
	output := filepath.Join(s.scratch, "output")
	if err := os.RemoveAll(output); err != nil {
		return sample{}, nil, err
	}
	cost, printed, err := s.timed(ctx, c, task, input, output)
	if err == nil && task == "copy" {
		_, printed, err = s.timed(ctx, embedded, "summarize", output)
	}
	if err != nil {
		return sample{}, nil, err
	}
	var answer any
	if err := json.Unmarshal(printed, &answer); err != nil {
		return sample{}, nil, fmt.Errorf("the answer %q: %w", printed, err)
	}
	return cost, answer, nil
}

func (s *site) timed(ctx context.Context, c contestant, args ...string) (sample, []byte, error) {
	cmd, err := s.command(ctx, c, args...)
	if err != nil {
		return sample{}, nil, err
	}
	var stdout, stderr bytes.Buffer
	cmd.Stdout, cmd.Stderr = &stdout, &stderr
	start := time.Now()
	if err := cmd.Run(); err != nil {
		return sample{}, nil, fmt.Errorf("%w\n%s", err, &stderr)
	}
	return sample{elapsed: time.Since(start), peakBytes: peakMemory(cmd.ProcessState)}, stdout.Bytes(), nil
}
