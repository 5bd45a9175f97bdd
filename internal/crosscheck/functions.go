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

// Checker compares the engines on functions of the table.
type Checker struct {
	// Exhaustive tries every pair of types, and runs a Flink job to see each call fail that should.
	Exhaustive bool
	seen       map[string]bool
}

// callsPerJob is where Flink's time to plan and compile a job starts to grow faster than the job.
const callsPerJob = 80

// Check fails the test for each call that gives different results, or that fails on only one engine.
func (c *Checker) Check(t *testing.T, functions []*df.Function) {
	var calls, zoned []call
	for _, f := range functions {
		found, err := callsOf(f, c.Exhaustive)
		assert.NoError(t, err)
		calls = append(calls, slices.DeleteFunc(found, c.repeats)...)
	}
	for _, call := range calls {
		if call.term.Any(func(t *df.Term) bool { return t.Type.Contains(df.TimestampLTZ) }) {
			zoned = append(zoned, call)
		}
	}
	c.checkIn(t, "UTC", calls)
	c.checkIn(t, "America/New_York", zoned)
}

func (c *Checker) repeats(call call) bool {
	if c.seen == nil {
		c.seen = map[string]bool{}
	}
	key := fingerprint(call.term) + join(call.columns(), func(a argument) string { return df.Display(a.values) })
	repeated := c.seen[key]
	c.seen[key] = true
	return repeated || call.term.Kind != df.CallTerm
}

func (c *Checker) checkIn(t *testing.T, zone string, calls []call) {
	if len(calls) == 0 {
		return
	}
	r := &run{Pair: NewPair(t, zone), t: t, ctx: t.Context(), zone: zone, exhaustive: c.Exhaustive, confirmed: map[string]bool{}}
	admitted := map[bool][]*trial{}
	for _, call := range calls {
		grouped := call.term.Any((*df.Term).IsAggregate)
		if s := newSheet(grouped); r.Admits(s.frame([]*df.Term{s.place(call)}, 0)) {
			admitted[grouped] = append(admitted[grouped], &trial{call: call, failing: make([]bool, s.units())})
		}
	}
	for grouped, trials := range admitted {
		for batch := range slices.Chunk(trials, callsPerJob) {
			r.grouped = grouped
			r.compare(r.findFailures(batch))
		}
	}
	t.Logf("%s: compared %d of %d calls; the rest run only on Flink", zone, len(admitted[false])+len(admitted[true]), len(calls))
}

// trial is a call, and the units in which it fails on the embedded engine.
type trial struct {
	call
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
		terms := []*df.Term{s.place(t.call)}
		_, err := r.results(r.Embedded, s.frame(terms))
		if err == nil {
			return false
		}
		if probed, err := r.results(r.Embedded, s.frame([]*df.Term{failsEmbedded(terms[0])})); err == nil && !r.grouped {
			for unit, row := range probed {
				t.failing[unit] = row[0] == true
			}
		} else {
			for unit := range t.failing {
				_, err := r.results(r.Embedded, s.frame(terms, unit))
				t.failing[unit] = err != nil
			}
		}
		if !slices.Contains(t.failing, false) {
			r.confirm(t, 0)
			return true
		}
		return false
	})
}

// compare runs the calls in one job on each engine. If that fails, it halves them to find the culprits.
func (r *run) compare(trials []*trial) {
	if len(trials) == 0 {
		return
	}
	s := newSheet(r.grouped)
	var terms []*df.Term
	for _, t := range trials {
		term, raises := s.place(t.call), df.Constant(false, df.Bool.Type())
		if !r.grouped && slices.Contains(t.failing, true) {
			raises = only(raisesOnFlink(term), t.failing, true)
		}
		terms = append(terms, s.without(term, t.failing), raises)
	}
	ours, err := r.results(r.Embedded, s.frame(terms))
	culprit, theirs := "the embedded engine", ours
	if err == nil {
		culprit = "Flink"
		theirs, err = r.results(r.Flink, s.frame(terms))
	}
	switch {
	case err != nil && len(trials) == 1:
		r.report(trials[0], "%s fails: %.600s", culprit, err)
	case err != nil:
		r.compare(trials[:len(trials)/2])
		r.compare(trials[len(trials)/2:])
	case assert.Len(r.t, ours, s.units()) && assert.Len(r.t, theirs, s.units()):
		for i, t := range trials {
			r.judge(s, t, func(unit int) (a, b df.Value, raises bool) {
				return ours[unit][2*i], theirs[unit][2*i], theirs[unit][2*i+1] == true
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
