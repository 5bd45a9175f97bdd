package e2e

import (
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestPromptTakesPastesAndBrokenLines(t *testing.T) {
	t.Parallel()
	p := openPrompt(t, t.TempDir(), "PFRUN_HOME="+t.TempDir())
	chain := "const words: string[] = ['日本', 'é']\n\t.map(w => w + '!')\n\t.reverse()\nwords"
	p.enter(pasted(chain), `\[ 'é!', '日本!' \]`)
	p.enter("[2, 1]\r  .sort()\r  .join('+')", `\n'1\+2'`) // a paste that the terminal does not mark
	p.enter(".length", `\n3`)

	p.clear()
	p.press("Math.max(4,\r", `Math.max\(4,$`)
	p.press("5)\x1b\r", `5\)$`)
	p.press(".toFixed(1)\r", `\n'5.0'\npf>$`)

	p.clear()
	p.press("'ab'\x1b[D\x1b[D日本", `^pf> 'a日本b'$`)
	p.press("\x03", `\npf>$`)
	p.press("\x1b[A", `pf> Math.max\(4,\n +5\)\n +.toFixed\(1\)$`)
	p.press("\x03", `\npf>$`)

	// The same on the screen's last row.
	p.enter(`console.log("x\n".repeat(40) + "end")`, `\nend`)
	p.press("[1,\r", `end\npf> \[1,$`)
	p.press(strings.Repeat("2,", 40), `end\npf> \[1,\n +[2,]+\n[2,]+$`)
	p.press("].length\r", `end\npf> \[1,\n +[2,]+\n[2,]+\].length\n41\npf>$`)
	p.press("Math.lo\t", `41\npf> Math.log\nlog +log10 +log1p +log2$`)
	p.press("2(8)\r", `41\npf> Math.log2\(8\)\n3\npf>$`)
	_, raw := p.text()
	assert.Contains(t, raw, "\x1b[35mconst\x1b[0m", "keywords are highlighted")
	p.leave()
}

func TestPromptCompletesWithoutStartingFlink(t *testing.T) {
	t.Parallel()
	dir, home := t.TempDir(), t.TempDir()
	writeFile(t, dir, "größen.jsonl", `{"a": 1}`)
	p := openPrompt(t, dir, "PFRUN_HOME="+home, "PFRUN_ENGINE=flink")
	p.enter(`const orders = pf.from_records([{ amount: 1, amends: 2 }])`, `\]\)`)
	p.press("ord\t.sel\t(\"a\t", `orders.select\("am\namends +amount$`)
	p.press("o\t).sort(t => t.a\t, { de\t", `"amount"\).sort\(t => t.amount, { descending:$`)
	p.press("\x03", `\npf>$`)
	p.press("orders.collect().\tx;pf.read_json('grö\t).group\t", `x;pf.read_json\('größen.jsonl'\).group_by$`)
	p.press("\x03", `\npf>$`)
	p.leave()
	entries, err := os.ReadDir(home)
	require.NoError(t, err)
	require.Len(t, entries, 1)
	assert.Equal(t, "history", entries[0].Name())
}

func TestPromptRecoversFromErrorsAndInterrupts(t *testing.T) {
	t.Parallel()
	p := openPrompt(t, t.TempDir(), "PFRUN_HOME="+t.TempDir(), "NO_COLOR=1")
	p.enter(`const df = pf.from_records([{ amount: 1 }])`, `\]\)`)
	p.enter(`df.select("amout")`, `did you mean "amount"\?\n.*\n  1 \| df.select\("amout"\)\n    \|    \^{6}`)
	p.press("await 1; console.log('a' + 'b'); for (;;);\r", `\nab$`)
	p.press("\x03", `Stopped.\npf>$`)
	p.enter("void setTimeout(() => { console.log('from a timer'); for (;;); }, 200)", `\nfrom a timer`)
	p.press("\x03", `to leave.\npf>$`)
	p.enter("void process.stdout.write('no line ' + 'break')", `\nno line break`)
	p.enter("df.columns", `\[ 'amount' \]`)
	p.enter(".help df.group_by", `(?s)DataFrame.group_by\(.*Example: .*`)
	_, raw := p.text()
	assert.NotRegexp(t, `\x1b\[(1;)?(3[0-8]|9[0-7])[;m]`, raw, "NO_COLOR is set")

	require.NoError(t, p.cmd.Process.Signal(syscall.SIGTERM))
	require.Error(t, p.cmd.Wait())
	assert.Equal(t, 130, p.cmd.ProcessState.ExitCode())
}

func TestPromptKeepsHistoryWithoutSecrets(t *testing.T) {
	t.Parallel()
	home := t.TempDir()
	p := openPrompt(t, t.TempDir(), "PFRUN_HOME="+home)
	p.enter(`const a = { password: "first-secret" }, b = "second-secret"`, `secret"`)
	p.enter(`pf.config.set("s3.secret-key", b); 6 * 7`, `42`)
	p.leave()
	history, err := os.ReadFile(filepath.Join(home, "history"))
	require.NoError(t, err)
	assert.NotContains(t, string(history), "-secret")

	p = openPrompt(t, t.TempDir(), "PFRUN_HOME="+home)
	p.press("\x1b[A\x1b[A", `pf> const a = { password: "\*+" }, b = "\*+"$`)
}
