//go:build cgo

package e2e

import (
	"flag"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"pfrun/dataframe"
	"pfrun/internal/crosscheck"
	"pfrun/internal/testenv"
)

var (
	onlyFunctions = flag.String("functions", "", "the functions to compare, with commas between; by default all")
	exhaustive    = flag.Bool("exhaustive", false, "compare every pair of types, and see each failure in a real Flink job")
	planCount     = flag.Int("plans", 8, "how many random plans to compare")
	firstSeed     = flag.Int("seed", 1, "the seed of the first random plan")
)

func TestEnginesAgreeOnEveryFunction(t *testing.T) {
	long(t)
	t.Parallel()
	for _, family := range dataframe.Families() {
		functions := slices.DeleteFunc(slices.Clone(family.Functions), func(f *dataframe.Function) bool {
			// The parts of a reader make sense only together, so the tests of files compare them.
			isPart := f.Form == 0 && strings.HasPrefix(f.Name, "read_")
			return isPart || *onlyFunctions != "" && !slices.Contains(strings.Split(*onlyFunctions, ","), f.Name)
		})
		if len(functions) > 0 {
			t.Run(family.Name, func(t *testing.T) {
				t.Parallel() // Flink compiles a job on one core
				crosscheck.Check(t, functions, *exhaustive)
			})
		}
	}
}

func TestEnginesAgreeOnRandomPlans(t *testing.T) {
	t.Parallel()
	testenv.FlinkHome(t)
	results := func(engine string) []string {
		output := pfrun(t, "testdata", "--engine", engine, "random_plans.js", strconv.Itoa(*firstSeed), strconv.Itoa(*planCount)).ok(t)
		return slices.Collect(strings.Lines(output))
	}
	embedded, flink := results("embedded"), results("flink")
	require.Len(t, embedded, *planCount)
	require.Len(t, flink, *planCount)
	for i := range flink {
		_, rows, _ := strings.Cut(flink[i], " => ")
		if embedded[i] != flink[i] || strings.HasPrefix(rows, "failed") {
			t.Errorf("on the embedded engine, %son Flink: %s", embedded[i], rows)
		}
	}
}

func TestFileExamplesGiveTheSameOnBothEngines(t *testing.T) {
	t.Parallel()
	testenv.FlinkHome(t)
	dir, err := filepath.Abs("../scripts/examples")
	require.NoError(t, err)
	examples, err := filepath.Glob(filepath.Join(dir, "*.[jt]s"))
	require.NoError(t, err)
	var compared []string
	for _, example := range examples {
		embeddedDir, flinkDir := t.TempDir(), t.TempDir()
		embedded := pfrun(t, embeddedDir, "--engine", "embedded", example)
		if strings.Contains(embedded.stderr, "use --engine auto or flink") {
			continue // it streams, or has SQL text
		}
		compared = append(compared, filepath.Base(example))
		t.Run(filepath.Base(example), func(t *testing.T) {
			assert.Equal(t, pfrun(t, flinkDir, "--engine", "flink", example).ok(t), embedded.ok(t))
			assert.Equal(t, directoriesWithData(t, flinkDir), directoriesWithData(t, embeddedDir))
		})
	}
	assert.Contains(t, compared, "revenue.js")
}

func directoriesWithData(t *testing.T, root string) map[string]bool {
	dirs := map[string]bool{}
	require.NoError(t, fs.WalkDir(os.DirFS(root), ".", func(path string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() && !strings.ContainsAny(entry.Name()[:1], "._") {
			dirs[filepath.Dir(path)] = true
		}
		return err
	}))
	return dirs
}
