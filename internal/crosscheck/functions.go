package crosscheck

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	df "pfrun/dataframe"
	"pfrun/engine"
)

// mostBroken ends the search for culprits, which takes a dozen jobs for each.
const mostBroken = 2

// sqlPerJob, in bytes, is about where Flink's time to compile a job starts to grow faster than the job.
const sqlPerJob = 12_000

// Check fails the test for each call of the functions that gives different results, or fails on only one engine.
// An exhaustive check tries every pair of types, and runs a Flink job to see each call fail that should.
func Check(t *testing.T, functions []*df.Function, exhaustive bool) {
	var calls, zoned []call
	for _, f := range functions {
		found := enumerate(f, exhaustive, func(o *df.Overload) bool { return o.DuckDB != nil || o.Rewrite != nil })
		assert.Empty(t, found.unreached, "no sample arguments reach these overloads of %s; give its parameters Samples", f.Name)
		calls = append(calls, found.calls...)
	}
	for _, call := range calls {
		if !call.term.Type.Is(df.Nested) && call.term.Any(func(t *df.Term) bool { return t.Type.Is(df.TimestampLTZ) }) {
			zoned = append(zoned, call)
		}
	}
	for zone, calls := range map[string][]call{"UTC": calls, "America/New_York": zoned} {
		if len(calls) > 0 {
			r := &run{Pair: NewPair(t, zone), t: t, ctx: t.Context(), zone: zone, exhaustive: exhaustive, confirmed: map[string]bool{}}
			r.check(calls)
		}
	}
}

func (r *run) check(calls []call) {
	admitted, seen := map[bool][]*trial{}, map[string]bool{}
	for _, call := range calls {
		flink, duckDB, refusal := call.spell(r.Embedded.Zone())
		// A rewrite and its target, for one, come to the same SQL.
		key := flink + duckDB + join(call.columns(), func(a argument) string { return df.Display(a.values) })
		if refusal == nil && call.term.Kind == df.CallTerm && !seen[key] {
			grouped := call.term.Any((*df.Term).IsAggregate)
			seen[key] = true
			admitted[grouped] = append(admitted[grouped], &trial{call: call, size: len(flink), failing: make([]bool, newSheet(grouped).units())})
		}
	}
	for grouped, trials := range admitted {
		r.grouped = grouped
		var batch []*trial
		size := 0
		for _, next := range r.findFailures(trials) {
			if slices.Contains(next.failing, true) {
				next.size *= 2
			}
			if size += next.size; size > sqlPerJob {
				r.compare(batch)
				batch, size = nil, next.size
			}
			batch = append(batch, next)
		}
		r.compare(batch)
	}
	r.t.Logf("%s: compared %d calls, and %d failures in jobs of their own", r.zone, len(seen), len(r.confirmed))
}

// trial is a call, and the units in which it fails on the embedded engine.
type trial struct {
	call
	size    int
	failing []bool
}

type run struct {
	Pair
	t                   *testing.T
	ctx                 context.Context
	zone                string
	exhaustive, grouped bool
	// confirmed has the spellings that were seen to fail a real Flink job.
	confirmed map[string]bool
	// broken counts the calls that were found to fail a job.
	broken int
}

func (r *run) report(t *trial, format string, args ...any) {
	r.t.Errorf("%s in %s: %s", t.call, r.zone, fmt.Sprintf(format, args...))
}

// results returns each unit's row, without its number.
func (r *run) results(env *engine.Environment, f *df.Frame) (map[int][]df.Value, error) {
	rows, err := env.Collect(r.ctx, f)
	byUnit := map[int][]df.Value{}
	for _, row := range rows {
		byUnit[int(row[0].(int64))] = row[1:]
	}
	return byUnit, err
}

// findFailures fills in where each call fails on the embedded engine, and drops those that always do.
func (r *run) findFailures(trials []*trial) []*trial {
	return slices.DeleteFunc(trials, func(t *trial) bool {
		s := newSheet(r.grouped)
		term := s.place(t.call)
		var units []int
		for unit := range t.failing {
			units = append(units, unit)
		}
		if !r.grouped {
			probed, _ := r.results(r.Embedded, s.frame([]*df.Term{failsEmbedded(term)})) // search finds what this does not
			for unit, row := range probed {
				t.failing[unit] = row[0] == true
			}
			if units = slices.DeleteFunc(units, func(unit int) bool { return t.failing[unit] }); len(probed) > 0 && !slices.Contains(t.failing, true) {
				return false
			}
		}
		r.search(t, s, term, units)
		if !slices.Contains(t.failing, false) {
			r.confirm(t, 0)
			return true
		}
		return false
	})
}

// search halves the units until it has flagged each one that fails.
func (r *run) search(t *trial, s *sheet, term *df.Term, units []int) (found bool) {
	others := slices.Repeat([]bool{true}, s.units())
	for _, unit := range units {
		others[unit] = false
	}
	if _, err := r.results(r.Embedded, s.frame([]*df.Term{s.without(term, others)})); err == nil {
		return false
	}
	if half := len(units) / 2; half > 0 {
		if first, second := r.search(t, s, term, units[:half]), r.search(t, s, term, units[half:]); first || second {
			return true
		}
	}
	// Several units fail only together where DuckDB skips the operand beside a lone NULL.
	for _, unit := range units {
		t.failing[unit] = true
	}
	return true
}

// compare runs the calls in one job on each engine. If that fails, it halves them to find the culprits.
func (r *run) compare(trials []*trial) {
	if len(trials) == 0 {
		return
	}
	s := newSheet(r.grouped)
	terms, raisesAt := make([]*df.Term, len(trials)), map[int]int{}
	for i, t := range trials {
		term := s.place(t.call)
		terms[i] = s.without(term, t.failing)
		if !r.grouped && slices.Contains(t.failing, true) {
			raisesAt[i], terms = len(terms), append(terms, only(raisesOnFlink(term), t.failing, true))
		}
	}
	ours, err := r.results(r.Embedded, s.frame(terms))
	culprit, theirs := "the embedded engine", ours
	if err == nil {
		culprit = "Flink"
		theirs, err = r.results(r.Flink, s.frame(terms))
	}
	switch {
	case err != nil && len(trials) == 1:
		r.broken++
		r.report(trials[0], "%s fails: %.600s", culprit, err)
	case err != nil && r.broken >= mostBroken:
		r.t.Errorf("%s fails on one of %s: %.600s", culprit, join(trials, (*trial).String), err)
	case err != nil:
		r.compare(trials[:len(trials)/2])
		r.compare(trials[len(trials)/2:])
	case assert.Len(r.t, ours, s.units()) && assert.Len(r.t, theirs, s.units()):
		for i, t := range trials {
			r.judge(s, t, func(unit int) (a, b df.Value, raises bool) {
				at, probed := raisesAt[i]
				return ours[unit][i], theirs[unit][i], probed && theirs[unit][at] == true
			})
		}
	}
}

func (r *run) judge(s *sheet, t *trial, at func(unit int) (ours, theirs df.Value, raises bool)) {
	var differences []string
	var doubtful []int
	volatile := t.term.Any(func(t *df.Term) bool { return t.Kind == df.CallTerm && t.Function.Volatile })
	for unit, fails := range t.failing {
		switch ours, theirs, raises := at(unit); {
		case fails && !raises:
			doubtful = append(doubtful, unit)
		case t.function.SeesOrder && unit >= slots: // only a group of one row has a certain order
		case r.grouped && ours == 0.0 && theirs == 0.0: // the sign of a zero depends on the order of the rows
		case !fails && !volatile && !same(ours, theirs):
			difference := fmt.Sprintf("\n  %s: embedded %s, Flink %s", s.describe(t.call, unit), df.Display(ours), df.Display(theirs))
			if !slices.Contains(differences, difference) {
				differences = append(differences, difference)
			}
		}
	}
	if differences != nil {
		const shown = 4
		r.report(t, "%d results differ%s", len(differences), strings.Join(differences[:min(shown, len(differences))], ""))
	}
	// Flink may fail by itself where no check of pf's does, which only a job can show.
	switch spelling := fmt.Sprintf("%p", t.term.Overload); {
	case doubtful != nil && (r.exhaustive || !r.confirmed[spelling]):
		r.confirmed[spelling] = true
		r.confirm(t, doubtful[len(doubtful)/2])
	case r.exhaustive && slices.Contains(t.failing, true):
		r.confirm(t, slices.Index(t.failing, true))
	}
}

// confirm runs one unit of a call as it is.
func (r *run) confirm(t *trial, unit int) {
	s := newSheet(r.grouped)
	if err := r.Compare(r.ctx, s.frame([]*df.Term{s.place(t.call)}, unit), true); err != nil {
		r.report(t, "for %s\n%s", s.describe(t.call, unit), err)
	}
}
