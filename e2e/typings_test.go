package e2e

import (
	"encoding/json"
	"fmt"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestInitWritesAScriptThatRuns(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	assert.Contains(t, pfrun(t, dir, "init", "new/jobs").ok(t), "Try it: pfrun new/jobs/first.js")
	assert.Regexp(t, `(?s)NO\W+2\W+13\b.*SE\W+1\W+4\.25`, pfrun(t, dir, "new/jobs/first.js").ok(t))
}

func TestTypingsFlagMistakesAndNothingElse(t *testing.T) {
	t.Parallel()
	const marker = "// @ts-expect-error "
	dir, expected := newProject(t), map[string]string{}
	writeFile(t, dir, "rows.ts", testFile(t, "typings", "rows.ts"))
	writeFile(t, dir, "everyday.js", testFile(t, "typings", "everyday.js"))
	mistakes := testFile(t, "typings", "mistakes.js")
	for _, name := range []string{"mistakes.js", "typed_mistakes.ts"} {
		writeFile(t, dir, name, strings.ReplaceAll(mistakes, marker, "// "))
		for i, line := range strings.Split(mistakes, "\n") {
			if message, found := strings.CutPrefix(line, marker); found {
				expected[fmt.Sprintf("%s:%d", name, i+2)] = message
			}
		}
	}
	for _, compiler := range compilers() {
		t.Run(compiler, func(t *testing.T) {
			found := typeErrors(t, compiler, dir)
			for place, message := range expected {
				assert.Contains(t, found[place], message, place)
				delete(found, place)
			}
			assert.Empty(t, found)
		})
	}
}

// longChain takes a frame through steps that each change its schema, and ends by checking a column from the start.
func longChain(columns, steps int) string {
	var code strings.Builder
	code.WriteString(`import { value } from "./fixtures.ts"; const T = pf.DataType; const last = pf.read_json("wide", { schema: {`)
	for i := range columns {
		fmt.Fprintf(&code, "c%d: T.%s(),\n", i, []string{"float64", "string", "int64", "date"}[i%4])
	}
	code.WriteString("} })\n")
	for i := range steps {
		code.WriteString(strings.ReplaceAll([]string{
			`.with_columns(t => ({ a#: t.c0.mul(t.c2), b#: pf.col("c2").add(#) }))`,
			`.with_column("d#", t => t.c1.eq("x")).filter(t => t.c0.gt(#))`,
			`.select("*", { e#: t => t.c3 }).rename({ e#: "f#" })`,
			`.join(pf.from_records([{ c2: 1, g#: "x", h#: 1 }]), { on: "c2", how: "left" }).drop("h#")`,
			`.sort("c0").drop_null(["c3"])`,
		}[i%5], "#", strconv.Itoa(i)) + "\n")
	}
	return code.String() + "value(last.collect()[0].c1).is<string | null>();\n"
}

// The compiler's count of type instantiations stands for time, as it is the same on every machine.
func TestTypingsScale(t *testing.T) {
	t.Parallel()
	for _, size := range []struct{ columns, steps, mostInstantiations int }{{200, 30, 1_000_000}, {4, 150, 2_000_000}} {
		dir := newProject(t)
		writeFile(t, dir, "chain.ts", longChain(size.columns, size.steps))
		report := tsc(t, "typescript", dir, "--extendedDiagnostics", "--singleThreaded").ok(t)
		count, err := strconv.Atoi(regexp.MustCompile(`Instantiations:\s+(\d+)`).FindStringSubmatch(report)[1])
		require.NoError(t, err)
		t.Log(size, count)
		assert.Less(t, count, size.mostInstantiations)
	}
}

func BenchmarkTypeCheck(b *testing.B) {
	dir := newProject(b)
	writeFile(b, dir, "chain.ts", longChain(200, 30))
	for _, compiler := range compilers() {
		b.Run(compiler, func(b *testing.B) {
			for b.Loop() {
				tsc(b, compiler, dir).ok(b)
			}
		})
	}
}

func TestEditorShowsColumnsAndDocs(t *testing.T) {
	t.Parallel()
	type shown struct {
		Hover, Doc, Example string
		Completions         []string
	}
	columns := []string{"id", "name"}
	cases := []struct {
		code string
		want shown
	}{
		{`const ‸x = people.join(scores, { on: "id", how: "left" }).drop("name")`, shown{Hover: "const x: DataFrame<{ id: number; score: number | null; }>"}},
		{`const ‸x = orders.select({ total: t => t.price.mul(t.qty) })`, shown{Hover: "const x: DataFrame<{ total: pf.Decimal | null; }>"}},
		{`const ‸x = orders.group_by("day").agg({ n: pf.col("id").count() }).collect()`, shown{Hover: "const x: { day: string | null; n: number; }[]"}},
		{`people.lim‸it(1)`, shown{Doc: "Keeps at most n rows.", Example: `df.sort("id").limit(1)`}},
		{`people.id.g‸t(1)`, shown{Doc: "Greater than.", Example: `col("amount").gt(0)`}},
		{`people.write_json("out", { mo‸de: "append" })`, shown{Doc: `The default is "append".`}},
		{`people.filter(t => t.‸)`, shown{Completions: columns}},
		{`people.filter({ ‸ })`, shown{Completions: columns}},
		{`people.select("id", "n‸")`, shown{Completions: columns}},
		{`people.rename({ ‸ })`, shown{Completions: []string{"id", "mapping", "name"}}},
		{`people.rename({ name: "who" }).sort(["‸"])`, shown{Completions: []string{"id", "who"}}},
		{`people.join(scores, { on: "‸" })`, shown{Completions: []string{"id"}}},
		{`orders.tumble({ size: "1 h", on: "‸" })`, shown{Completions: []string{"at"}}},
		{`people.write_json("out", { mode: "‸" })`, shown{Completions: []string{"append", "overwrite"}}},
	}
	var questions []map[string]string
	for _, file := range []string{"a.js", "a.ts"} {
		for _, c := range cases {
			questions = append(questions, map[string]string{"file": file, "text": `import { orders, people, scores } from "./fixtures.ts"; ` + c.code})
		}
	}
	input, err := json.Marshal(questions)
	require.NoError(t, err)
	dir := newProject(t)
	cmd := node(t, dir, "testdata/editor/ask.mjs", dir)
	cmd.Stdin = strings.NewReader(string(input))
	var answers []shown
	require.NoError(t, json.Unmarshal([]byte(finish(t, cmd).ok(t)), &answers))
	require.Len(t, answers, len(questions))
	for i, got := range answers {
		c := cases[i%len(cases)]
		where := questions[i]["file"] + ": " + c.code
		assert.Contains(t, got.Hover, c.want.Hover, where)
		assert.Contains(t, got.Doc, c.want.Doc, where)
		assert.Contains(t, got.Example, c.want.Example, where)
		if c.want.Completions != nil {
			assert.Equal(t, c.want.Completions, got.Completions, where)
		}
	}
}
