package e2e

import (
	"io"
	"os"
	"os/exec"
	"regexp"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/charmbracelet/x/vt"
	"github.com/creack/pty"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

const (
	terminalColumns, terminalRows = 70, 24
	terminalPatience              = 3 * time.Minute
)

// terminal is pfrun's prompt on a pseudo-terminal, with an emulator that keeps the screen.
type terminal struct {
	t      *testing.T
	cmd    *exec.Cmd
	device *os.File
	mu     sync.Mutex
	screen *vt.Emulator
	raw    strings.Builder
}

// openPrompt starts pfrun with no script, and waits for its prompt.
func openPrompt(t *testing.T, dir string, env ...string) *terminal {
	t.Helper()
	cmd := command(t, dir)
	cmd.Env = append(append(os.Environ(), "TERM=xterm-256color", "NO_COLOR=", "INPUTRC="+os.DevNull), env...)
	p := openTerminal(t, cmd, terminalColumns)
	p.waitFor(`pf>$`)
	return p
}

// openTerminal starts a command on a terminal.
func openTerminal(t *testing.T, cmd *exec.Cmd, columns uint16) *terminal {
	t.Helper()
	p := &terminal{t: t, cmd: cmd, screen: vt.NewEmulator(int(columns), terminalRows)}
	var err error
	p.device, err = pty.StartWithSize(p.cmd, &pty.Winsize{Cols: columns, Rows: terminalRows})
	require.NoError(t, err)
	t.Cleanup(func() {
		_ = p.cmd.Wait() // the test's context has killed it, if it had not left
		assert.NoError(t, p.device.Close())
	})
	go func() { _, _ = io.Copy(p, p.device) }()
	go func() { _, _ = io.Copy(p.device, p.screen) }() // the terminal's answers
	return p
}

func (p *terminal) Write(data []byte) (int, error) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.raw.Write(data)
	return p.screen.Write(data)
}

// text returns the screen without trailing blanks, and all that was ever sent to it.
func (p *terminal) text() (screen, raw string) {
	p.mu.Lock()
	defer p.mu.Unlock()
	return strings.TrimSpace(regexp.MustCompile(` +\n`).ReplaceAllString(p.screen.String(), "\n")), p.raw.String()
}

// waitFor returns the screen, once it matches a pattern.
func (p *terminal) waitFor(pattern string) (screen string) {
	p.t.Helper()
	expected := regexp.MustCompile(pattern)
	require.EventuallyWithT(p.t, func(t *assert.CollectT) {
		screen, _ = p.text()
		assert.True(t, expected.MatchString(screen), "no %s on the screen:\n%s", pattern, screen)
	}, terminalPatience, 10*time.Millisecond)
	return screen
}

// press sends keys, and waits for their effect.
func (p *terminal) press(keys, pattern string) string {
	p.t.Helper()
	_, err := io.WriteString(p.device, keys)
	require.NoError(p.t, err)
	return p.waitFor(pattern)
}

// enter clears the screen, runs an entry, and waits for output that ends as given and for the next prompt.
func (p *terminal) enter(entry, ending string) string {
	p.t.Helper()
	p.clear()
	return p.press(entry+"\r", ending+`\npf>$`)
}

func (p *terminal) clear() {
	p.t.Helper()
	p.press("\f", `^pf>$`)
}

// leave presses Ctrl-D, and expects a clean exit.
func (p *terminal) leave() {
	p.t.Helper()
	p.press("\x04", ``)
	require.NoError(p.t, p.cmd.Wait())
}

func pasted(text string) string {
	return "\x1b[200~" + strings.ReplaceAll(text, "\n", "\r") + "\x1b[201~"
}
