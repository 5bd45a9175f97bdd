//go:build cgo

package e2e

import (
	"flag"
	"slices"
	"strings"
	"testing"

	"pfrun/dataframe"
	"pfrun/internal/crosscheck"
)

var (
	onlyFunctions = flag.String("functions", "", "the functions to compare, with commas between; by default all")
	exhaustive    = flag.Bool("exhaustive", false, "compare every pair of types, and see each failure in a real Flink job")
)

func TestEnginesAgreeOnEveryFunction(t *testing.T) {
	checker := crosscheck.Checker{Exhaustive: *exhaustive}
	for _, family := range dataframe.Families() {
		functions := slices.DeleteFunc(slices.Clone(family.Functions), func(f *dataframe.Function) bool {
			// The parts of a reader make sense only together, so the tests of files compare them.
			isPart := f.Form == 0 && strings.HasPrefix(f.Name, "read_")
			return isPart || *onlyFunctions != "" && !slices.Contains(strings.Split(*onlyFunctions, ","), f.Name)
		})
		if len(functions) > 0 {
			t.Run(family.Name, func(t *testing.T) { checker.Check(t, functions) })
		}
	}
}
