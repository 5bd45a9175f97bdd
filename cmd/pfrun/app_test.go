package main

import (
	"io"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"pfrun/gateway"
)

// testApp is the whole command, run in process.
type testApp struct {
	app
	out, errOut strings.Builder
	interrupt   chan os.Signal
}

func newTestApp(t *testing.T, args ...string) *testApp {
	t.Helper()
	a := &testApp{interrupt: make(chan os.Signal, 2)}
	a.app = app{
		args: args, env: []string{"PFRUN_HOME=" + t.TempDir()}, dir: t.TempDir(),
		stdin: strings.NewReader(""), stdout: &a.out, stderr: &a.errOut,
		signals: a.interrupt, exit: func(code int) { t.Errorf("left at once with code %d", code) },
	}
	return a
}

type writerFunc func(data []byte) (int, error)

func (f writerFunc) Write(data []byte) (int, error) { return f(data) }

func TestCommandLines(t *testing.T) {
	for _, test := range []struct {
		args           []string
		code           int
		stdout, stderr string
	}{
		{args: []string{"args.js", "--verbose", "-e", "x"}, stdout: "--verbose -e x\n"},
		{args: []string{"-e", "console.log(process.argv[2] as string)", "a"}, stdout: "a\n"},
		{args: []string{"-", "a"}, stdout: "piped a\n"},
		{args: []string{"-e", "process.exit(7)"}, code: 7},
		{args: []string{"-e", "1;\n  nope()"}, code: 1, stderr: "ReferenceError: nope is not defined\n  at [eval]:2:3\n  2 |   nope()\n    |   ^^^^\n"},
		{args: []string{"absent.js"}, code: 1, stderr: "Error: cannot read script absent.js: no such file or directory\n"},
		{args: []string{"--nope"}, code: 2, stderr: "Error: unknown flag: --nope\nhint: pfrun --help lists the commands and flags.\n"},
		{args: []string{"--version"}, stdout: "pfrun version " + version() + "\n"},
	} {
		t.Run(strings.Join(test.args, " "), func(t *testing.T) {
			a := newTestApp(t, test.args...)
			a.stdin = strings.NewReader("console.log('piped', process.argv[2])")
			require.NoError(t, os.WriteFile(filepath.Join(a.dir, "args.js"), []byte("console.log(...process.argv.slice(2))"), 0o600))
			assert.Equal(t, test.code, a.main())
			assert.Equal(t, test.stdout, a.out.String())
			assert.Equal(t, test.stderr, a.errOut.String())
		})
	}
}

func TestFirstInterruptStopsTheScript(t *testing.T) {
	a := newTestApp(t, "-e", "console.log(); for (;;);")
	a.stdout = writerFunc(func(data []byte) (int, error) {
		a.interrupt <- os.Interrupt
		return len(data), nil
	})
	assert.Equal(t, exitInterrupted, a.main())
	assert.Empty(t, a.errOut.String())
}

func TestSecondInterruptLeavesAtOnce(t *testing.T) {
	a := newTestApp(t, "-e", "console.log()")
	left, code := make(chan int), 0
	a.exit = func(code int) { left <- code }
	a.stdout = writerFunc(func(data []byte) (int, error) {
		a.interrupt <- os.Interrupt
		a.interrupt <- os.Interrupt
		code = <-left // a call that no context can cancel
		return len(data), nil
	})
	a.main()
	assert.Equal(t, exitInterrupted, code)
}

func TestClosedPipeEndsQuietly(t *testing.T) {
	reader, writer, err := os.Pipe()
	require.NoError(t, err)
	defer func() { assert.NoError(t, writer.Close()) }()
	require.NoError(t, reader.Close())
	a := newTestApp(t, "-e", "for (;;) try { console.log(1) } catch {}")
	a.stdout = writer
	assert.Equal(t, exitOutputClosed, a.main())
	assert.Empty(t, a.errOut.String())
}

func TestOutputThatCannotBeWrittenFailsTheRun(t *testing.T) {
	a := newTestApp(t, "-e", "console.log(1)")
	a.stdout = writerFunc(func([]byte) (int, error) { return 0, io.ErrShortWrite })
	assert.Equal(t, exitFailure, a.main())
	assert.Equal(t, "Error: cannot write the output: short write\n", a.errOut.String())
}

func TestCompilePrintsOnlyTheSQLOfAScriptThatEndsWell(t *testing.T) {
	const write = `console.log("note"); const df = pf.from_records([{ a: 1 }])
		df.write_generic("jdbc", { options: { password: "open sesame" } })`
	a := newTestApp(t, "compile", "-D", "parallelism.default=3", "-e", write)
	require.Zero(t, a.main(), a.errOut.String())
	assert.Regexp(t, `(?s)'parallelism.default' = '3'.*'password' = '\*+'.*INSERT INTO`, a.out.String())
	assert.Equal(t, "note\n", a.errOut.String())

	a = newTestApp(t, "compile", "--show-secrets", "-e", write)
	require.Zero(t, a.main(), a.errOut.String())
	assert.Contains(t, a.out.String(), "open sesame")

	a = newTestApp(t, "compile", "-e", write+"\ndf.show()")
	assert.Equal(t, exitFailure, a.main())
	assert.Empty(t, a.out.String())
	assert.Contains(t, a.errOut.String(), "3 | df.show()")
}

func TestFlagsWinOverTheEnvironment(t *testing.T) {
	a := newTestApp(t)
	a.env = []string{"PFRUN_GATEWAY=https://one.test", "PFRUN_CA_CERT=ca.pem", "PFRUN_ENGINE=flink", "PFRUN_HEADER=A: 1\r\nB: x: y"}
	require.NoError(t, a.rootCommand().ParseFlags([]string{"--gateway", "https://two.test", "-H", "a:2,3", "-Dk=v=w,x"}))
	options, err := a.engineOptions()
	require.NoError(t, err)
	assert.Equal(t, gateway.Config{URL: "https://two.test", CAFile: "ca.pem", Headers: http.Header{"A": {"2,3"}, "B": {"x: y"}}}, options.Gateway)
	assert.Equal(t, "flink", options.Engine)
	assert.Equal(t, map[string]string{"k": "v=w,x"}, options.Config)
}

func TestWrongFlagsAreUsageErrors(t *testing.T) {
	for _, args := range [][]string{
		{"--engine", "duck", "-e", "1"}, {"-D", "key", "-e", "1"}, {"--gateway", "", "-e", "1"}, {"-H", "Bearer sesame", "-e", "1"}, {"compile"}, {"complie", "a.js"},
	} {
		a := newTestApp(t, args...)
		assert.Equal(t, exitUsage, a.main(), args)
		assert.NotContains(t, a.errOut.String(), "sesame")
	}
}
