// Package crosscheck tests that the two engines give the same answers. Its cases come from the function
// table, so a DuckDB spelling is tested as soon as it exists.
package crosscheck

import (
	"context"
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	df "pfrun/dataframe"
	"pfrun/engine"
	"pfrun/internal/testenv"
)

// Pair is an environment for each engine, in one time zone.
type Pair struct{ Embedded, Flink *engine.Environment }

// NewPair returns environments that last as long as the test. Flink is the one that the package's tests share.
func NewPair(t testing.TB, zone string) Pair {
	t.Helper()
	open := func(name string) *engine.Environment {
		env, err := engine.New(engine.Options{Engine: name, Home: testenv.FlinkHome(t), Config: map[string]string{
			"table.local-time-zone": zone,
			// Splitting generated code into short methods would take Flink most of the test's time.
			"table.generated-code.max-length": "40000",
		}})
		require.NoError(t, err)
		t.Cleanup(func() { require.NoError(t, env.Close()) })
		return env
	}
	return Pair{Embedded: open("embedded"), Flink: open("flink")}
}

// Compare runs a frame on both engines. It returns nil if both give the same rows, or if both fail.
func (p Pair) Compare(ctx context.Context, f *df.Frame, ordered bool) error {
	ours, ourErr := p.Embedded.Collect(ctx, f)
	theirs, theirErr := p.Flink.Collect(ctx, f)
	if ourErr != nil && theirErr != nil {
		return nil
	}
	if !ordered {
		sortRows(ours)
		sortRows(theirs)
	}
	if ourErr == nil && theirErr == nil && slices.EqualFunc(ours, theirs, func(a, b []df.Value) bool { return same(a, b) }) {
		return nil
	}
	return fmt.Errorf("embedded gives %s\nFlink gives    %s", outcome(ours, ourErr), outcome(theirs, theirErr))
}

func sortRows(rows [][]df.Value) {
	slices.SortFunc(rows, func(a, b []df.Value) int { return strings.Compare(df.Display(a), df.Display(b)) })
}

func outcome(rows [][]df.Value, err error) string {
	if err != nil {
		return fmt.Sprintf("an error: %.400s", err)
	}
	return fmt.Sprintf("%.1500s", join(rows, func(row []df.Value) string { return df.Display(row) }))
}

// same allows floats to differ in their last digits, and nothing else.
func same(a, b df.Value) bool {
	switch a := a.(type) {
	case float64:
		const lastDigits = 1e-13
		if b, ok := b.(float64); ok && math.Abs(a-b) < lastDigits*math.Abs(a) {
			return true
		}
	case []df.Value:
		b, ok := b.([]df.Value)
		return ok && slices.EqualFunc(a, b, same)
	}
	return df.Display(a) == df.Display(b) && fmt.Sprintf("%T", a) == fmt.Sprintf("%T", b)
}
