package e2e

import (
	"os"
	"regexp"
	"strings"
	"testing"

	"github.com/rivo/uniseg"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"pfrun/gateway/local"
	"pfrun/internal/testenv"
)

func TestPromptPreviewFitsTheTerminal(t *testing.T) {
	t.Parallel()
	p := openPrompt(t, t.TempDir(), "PFRUN_HOME="+t.TempDir(), "PFRUN_ENGINE=embedded")
	screen := p.enter(`pf.from_records(Array.from({ length: 50 }, (_, n) => ({ n, wide: "日本語".repeat(30), odd: "\x1b[2J\n" })))`, `first 10 rows`)
	table := regexp.MustCompile(`(?m)^[┌│├└].*$`).FindAllString(screen, -1)
	require.Len(t, table, 15, screen)
	for _, line := range table {
		assert.Equal(t, uniseg.StringWidth(table[0]), uniseg.StringWidth(line), screen)
	}
	assert.Regexp(t, `BIGINT │ STRING +│ STRING`, screen)
	assert.Regexp(t, `0 │ 日本語.*… *│ \\x1b\[2J\\n │`, screen)
	p.enter(`.filter(t => t.n.eq(7)).select("n")`, `│ +7 │\n└─+┘\n1 row`)
	p.enter(`.sql`, "(?s)WHERE `n` = 7.*")
	p.leave()
}

// This test stops the shared Flink, so it must not run in parallel with others.
func TestPromptFollowsAnEndlessFrameAndOutlivesFlink(t *testing.T) {
	flink := local.Options{Home: testenv.FlinkHome(t)}
	jobs := func() []local.Job {
		state, err := local.Status(t.Context(), flink)
		require.NoError(t, err)
		return state.Jobs
	}
	before := jobs()
	p := openPrompt(t, t.TempDir(), "PFRUN_ENGINE=flink")
	p.enter(`const ticks = pf.read_generic("datagen", { schema: { k: pf.DataType.int32() },
		options: { "rows-per-second": "40", "fields.k.min": "1", "fields.k.max": "2" } }); 0`, `\n0`)

	p.clear()
	screen := p.press(`ticks.group_by("k").agg({ n: ticks.k.count() })`+"\r", `│ +[12] │ +\d\d+ │\n│ +[12] │ +\d\d+ │\n└─.*\n2 rows; live`)
	first := regexp.MustCompile(`│ +([12]) │ +(\d+) │`).FindStringSubmatch(screen)
	grown := `([^` + first[2][:1] + `\D]\d+|\d{3,})`
	screen = p.waitFor(`┤\n│ +` + first[1] + ` │ +` + grown + ` │\n.*\n.*\n2 rows; live`)
	assert.Equal(t, 1, strings.Count(screen, "┌"), "the table is redrawn in place:\n%s", screen)
	assert.Len(t, jobs(), len(before)+1)
	p.press("\x03", `2 rows\nStopped.\npf>$`)
	assert.Equal(t, before, jobs())

	_, err := local.Stop(t.Context(), flink, true)
	require.NoError(t, err)
	p.clear()
	p.press("ticks\r", `newest \d+ of \d+ rows; live`)
	p.press("\x03", `Stopped.\npf>$`)
	assert.Empty(t, jobs())
	p.leave()
}

// A transcript is a block that starts with "$ pfrun". Its entries follow a prompt, and their further lines four spaces.
func TestPromptTranscriptsAreTrue(t *testing.T) {
	t.Parallel()
	for _, page := range []string{"../README.md", "../docs/repl.md"} {
		text, err := os.ReadFile(page)
		require.NoError(t, err)
		transcript := regexp.MustCompile("(?s)\n\\$ pfrun\n(.*?)```").FindStringSubmatch(string(text))
		require.NotNil(t, transcript, "%s has no transcript", page)
		entries := regexp.MustCompile(`(?m)^pf> (.*\n(?:    .*\n)*)`)
		var input string
		for _, entry := range entries.FindAllStringSubmatch(transcript[1], -1) {
			input += entry[1]
		}
		cmd := command(t, "..")
		cmd.Stdin = strings.NewReader(input)
		assert.Equal(t, entries.ReplaceAllString(transcript[1], ""), finish(t, cmd).ok(t), page)
	}
}
