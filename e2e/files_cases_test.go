package e2e

import (
	"encoding/json"
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// fileCase is one reading or writing of files in a directory of its own.
type fileCase struct {
	name string
	// files maps names to contents.
	files map[string]string
	// code is a function body that returns a frame or text. In it, at("x") is the path of the case's file x.
	code string
	// rows are the frame's rows as CSV, in any order.
	rows []string
	// fails lists parts of the expected error.
	fails []string
	// only names the one engine that the case is for.
	only string
}

func jsonLines(records ...string) map[string]string {
	return map[string]string{"in": strings.Join(records, "\n") + "\n"}
}

const fileCaseRunner = `
const run = (dir, body) => {
  const zone = "table.local-time-zone", mode = "execution.runtime-mode";
  try {
    const result = body(name => dir + "/" + name);
    dump({ text: typeof result === "string" ? result + "\n" : result.to_csv({ header: false, delimiter: "|" }) });
  } catch (e) { dump({ error: e.message }) }
  pf.config.set(zone, "UTC").set(mode, "automatic");
};
const types = df => Object.entries(df.schema.toJSON()).map(pair => pair.join(" ")).join(", ");
`

// runFileCases runs all the cases in one script on each engine.
func runFileCases(t *testing.T, cases []fileCase) {
	t.Helper()
	onBothEngines(t, func(t *testing.T, engine string) {
		dir, code := t.TempDir(), fileCaseRunner
		cases := slices.DeleteFunc(slices.Clone(cases), func(c fileCase) bool { return c.only != "" && c.only != engine })
		for i, c := range cases {
			own := fmt.Sprintf("case%d", i)
			for name, content := range c.files {
				writeFile(t, filepath.Join(dir, own), name, content)
			}
			code += fmt.Sprintf("run(%q, at => { %s });\n", own, c.code)
		}
		results := json.NewDecoder(strings.NewReader(script(t, dir, engine, code).ok(t)))
		for _, c := range cases {
			var result struct{ Text, Error string }
			require.NoError(t, results.Decode(&result))
			c.check(t, result.Text, result.Error)
		}
	})
}

func (c fileCase) check(t *testing.T, text, failure string) {
	t.Helper()
	for _, part := range c.fails {
		assert.Contains(t, failure, part, "%s gave %q", c.name, text)
	}
	if c.fails != nil || !assert.Empty(t, failure, c.name) {
		return
	}
	var rows []string
	for line := range strings.Lines(text) {
		rows = append(rows, strings.TrimSuffix(line, "\n"))
	}
	assert.Equal(t, slices.Sorted(slices.Values(c.rows)), slices.Sorted(slices.Values(rows)), c.name)
}
