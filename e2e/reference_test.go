package e2e

import (
	"encoding/json"
	"fmt"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"pfrun/typings"
)

func referenceExamples() []string {
	var examples []string
	for _, entry := range typings.All() {
		if !slices.Contains(examples, entry.Example) {
			examples = append(examples, entry.Example)
		}
	}
	return examples
}

// referenceScript puts the examples, as functions, after the named files.
func referenceScript(t *testing.T, examples []string, preludes ...string) string {
	t.Helper()
	var code strings.Builder
	for _, name := range preludes {
		code.WriteString(testFile(t, "reference", name))
	}
	code.WriteString("const examples = {\n")
	statement := regexp.MustCompile(`^(const|for|try) `)
	for _, example := range examples {
		body := example
		if statement.MatchString(example) {
			body = "{ " + example + " }"
		}
		fmt.Fprintf(&code, "  %q: () => %s,\n", example, body)
	}
	return code.String() + "};\n"
}

func TestReferenceExamplesRun(t *testing.T) {
	t.Parallel()
	dir, runner := t.TempDir(), testFile(t, "reference", "run.js")
	writeFile(t, dir, "orders.jsonl", `{"id": 1, "name": "tea"}`)
	writeFile(t, dir, "orders.csv", "id,name\n1,tea\n")
	usesFlinkPrelude := regexp.MustCompile(`\b(brokers|numbers|ticks|sink|staged\.|job\.)`).MatchString
	writeFile(t, dir, "embedded.js", referenceScript(t, slices.DeleteFunc(referenceExamples(), usesFlinkPrelude), "prelude.js")+runner+
		`df.select("id", "day").write_parquet("orders", { partition_by: "day" }); runEmbedded();`)
	lines := strings.Split(strings.TrimSpace(pfrun(t, dir, "--engine", "embedded", "embedded.js").ok(t)), "\n")
	var refused []string
	require.NoError(t, json.Unmarshal([]byte(lines[len(lines)-1]), &refused))
	rest := slices.DeleteFunc(referenceExamples(), func(example string) bool { return !usesFlinkPrelude(example) && !slices.Contains(refused, example) })
	t.Logf("%d of %d examples need Flink", len(rest), len(referenceExamples()))

	topic := newTopic(t, 1)
	writeFile(t, dir, "flink.js", referenceScript(t, rest, "prelude.js", "flink.js")+runner+"runOnFlink();")
	pfrun(t, dir, "flink.js", topic.Servers, topic.Name).ok(t)
}

func TestAllExamplesPassTheStrictCheck(t *testing.T) {
	t.Parallel()
	dir := newProject(t)
	require.NoError(t, os.CopyFS(dir+"/examples", os.DirFS("../scripts/examples")))
	writeFile(t, dir, "reference.js", referenceScript(t, referenceExamples(), "prelude.js", "flink.js"))
	for _, compiler := range compilers() {
		assert.Equal(t, outcome{}, tsc(t, compiler, dir), compiler)
	}
}
