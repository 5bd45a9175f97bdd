package local_test

import (
	"archive/zip"
	"context"
	"crypto/tls"
	"crypto/x509"
	"io"
	"net/http"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"sync"
	"testing"
	"testing/fstest"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"pfrun/gateway"
	"pfrun/gateway/local"
	"pfrun/gateway/local/jvm"
	"pfrun/internal/testenv"
)

// Starting a JVM is slow, so the steps share one home, each going on from where the last left off.
func TestLifeCycle(t *testing.T) {
	testenv.Require(t)
	options := local.Options{
		Home: filepath.Join(t.TempDir(), "it's a hôme"),
		Env:  append(os.Environ(), "JAVA_TOOL_OPTIONS=-XX:TieredStopAtLevel=1"), // less work for a short-lived JVM
	}
	t.Cleanup(func() {
		_, err := local.Stop(context.Background(), options, true)
		assert.NoError(t, err)
	})
	for _, step := range []struct {
		name string
		run  func(*testing.T, local.Options)
	}{
		{"an interrupted download", interruptDownload},
		{"several starts at once", startTogether},
		{"only its owner gets in", refuseStrangers},
		{"bad additions", refuseBadAdditions},
		{"an addition while a job runs", addWhileBusy},
		{"a dead TaskManager", killTaskManager},
		{"a killed JVM, then idleness", killThenIdle},
	} {
		if !t.Run(step.name, func(t *testing.T) { step.run(t, options) }) {
			return
		}
	}
}

type writerFunc func(text string)

func (f writerFunc) Write(text []byte) (int, error) {
	f(string(text))
	return len(text), nil
}

func status(t *testing.T, options local.Options) local.State {
	t.Helper()
	state, err := local.Status(t.Context(), options)
	require.NoError(t, err)
	return state
}

func connect(t *testing.T, options local.Options) *gateway.Client {
	t.Helper()
	client, err := local.Connect(t.Context(), options)
	require.NoError(t, err)
	return client
}

func open(t *testing.T, client *gateway.Client, statements ...string) *gateway.Session {
	t.Helper()
	session, err := client.Open(t.Context(), nil)
	require.NoError(t, err)
	t.Cleanup(func() { assert.NoError(t, session.Close()) })
	for _, sql := range statements {
		_, err := session.Exec(t.Context(), sql, nil)
		require.NoError(t, err)
	}
	return session
}

func firstValue(t *testing.T, session *gateway.Session, sql string) (string, error) {
	t.Helper()
	result, err := session.Query(t.Context(), sql, nil)
	require.NoError(t, err)
	defer func() { assert.NoError(t, result.Close()) }()
	rows, err := result.Next(t.Context())
	if err != nil {
		return "", err
	}
	return string(rows[0].Fields[0]), nil
}

func interruptDownload(t *testing.T, options local.Options) {
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	options.Progress = writerFunc(func(string) { time.AfterFunc(300*time.Millisecond, cancel) })
	_, err := local.Connect(ctx, options)
	require.ErrorIs(t, err, context.Canceled)
	assert.False(t, status(t, options).Running)
}

func startTogether(t *testing.T, options local.Options) {
	progress := make(chan string, 1000)
	options.Progress = writerFunc(func(text string) { progress <- text })
	urls := make([]string, 4)
	var starts sync.WaitGroup
	for i := range urls {
		starts.Go(func() {
			if client, err := local.Connect(t.Context(), options); assert.NoError(t, err) {
				urls[i] = client.URL()
			}
		})
	}
	starts.Wait()
	close(progress)
	var said strings.Builder
	for text := range progress {
		said.WriteString(text)
	}
	assert.Equal(t, 1, strings.Count(said.String(), "Fetching Flink"))
	assert.Equal(t, 1, strings.Count(said.String(), "Starting"))
	state := status(t, options)
	for _, url := range urls {
		assert.Equal(t, state.GatewayURL, url)
	}
}

func refuseStrangers(t *testing.T, options local.Options) {
	state := status(t, options)
	if info, err := os.Stat(state.KeyFile); assert.NoError(t, err) && runtime.GOOS != "windows" {
		assert.Equal(t, os.FileMode(0o600), info.Mode())
	}
	pem, err := os.ReadFile(state.KeyFile)
	require.NoError(t, err)
	trusted := x509.NewCertPool()
	require.True(t, trusted.AppendCertsFromPEM(pem))
	own, err := tls.X509KeyPair(pem, pem)
	require.NoError(t, err)
	answers := func(url string, certificates ...tls.Certificate) bool {
		web := http.Client{Transport: &http.Transport{
			DisableKeepAlives: true, TLSClientConfig: &tls.Config{RootCAs: trusted, Certificates: certificates},
		}}
		response, err := web.Get(url)
		if err != nil {
			return false
		}
		defer response.Body.Close()
		return response.StatusCode == http.StatusOK
	}
	for _, url := range []string{state.GatewayURL + "/v2/info", state.JobManagerURL + "/overview"} {
		assert.True(t, strings.HasPrefix(url, "https://127.0.0.1:"), url)
		assert.True(t, answers(url, own), url)
		assert.False(t, answers(url), url)
		assert.False(t, answers(strings.Replace(url, "https", "http", 1)), url)
	}
}

func refuseBadAdditions(t *testing.T, options local.Options) {
	broken, err := os.Create(filepath.Join(t.TempDir(), "broken.jar"))
	require.NoError(t, err)
	jar := zip.NewWriter(broken)
	require.NoError(t, jar.AddFS(fstest.MapFS{
		"META-INF/services/org.apache.flink.table.factories.Factory": {Data: []byte("com.example.Absent")},
	}))
	require.NoError(t, jar.Close())
	require.NoError(t, broken.Close())

	before := status(t, options)
	for source, complaint := range map[string]string{
		broken.Name():       "com.example.Absent not found",
		"lifecycle_test.go": "neither a jar nor",
		"com.example:thing": "not of the form group:artifact:version",
		"a:b:1</version>":   "not of the form group:artifact:version",
	} {
		_, err := local.Add(t.Context(), options, source)
		assert.ErrorContains(t, err, complaint)
	}
	assert.ErrorContains(t, local.Remove(t.Context(), options, "broken.jar"), "was not added")
	connect(t, options)
	assert.Equal(t, before, status(t, options))
}

const createSaboteur = "CREATE TEMPORARY FUNCTION saboteur AS 'Saboteur'"

func addWhileBusy(t *testing.T, options local.Options) {
	ctx := t.Context()
	busy := open(t, connect(t, options),
		"CREATE TEMPORARY TABLE endless (n INT) WITH ('connector' = 'datagen', 'rows-per-second' = '1')",
		"CREATE TEMPORARY TABLE discard (n INT) WITH ('connector' = 'blackhole')")
	job, err := busy.InsertDetached(ctx, "INSERT INTO discard SELECT n FROM endless", map[string]string{"pipeline.name": "precious"})
	require.NoError(t, err)
	require.NoError(t, busy.Close())
	before := status(t, options)
	_, err = local.Stop(ctx, options, false)
	require.ErrorContains(t, err, `still running "precious"`)

	tools, err := local.Toolchain(options)
	require.NoError(t, err)
	flinkJars, err := local.FlinkJars(ctx, options)
	require.NoError(t, err)
	jar, err := tools.Compile(ctx, "saboteur", os.DirFS("testdata/saboteur"), flinkJars)
	require.NoError(t, err)
	_, err = local.Add(ctx, options, jar)
	require.NoError(t, err)
	require.NoError(t, os.Remove(jar), "the home keeps a copy")

	session := open(t, connect(t, options), createSaboteur)
	value, err := firstValue(t, session, "SELECT saboteur(FALSE)")
	require.NoError(t, err)
	assert.Equal(t, "false", value)
	assert.Equal(t, before.PID, status(t, options).PID)

	job, err = session.Attach(ctx, job.ID())
	require.NoError(t, err)
	require.NoError(t, job.Cancel(ctx))
	require.NoError(t, session.Close())
	connect(t, options)
	assert.NotEqual(t, before.PID, status(t, options).PID, "once unused, it is replaced")
}

func killTaskManager(t *testing.T, options local.Options) {
	session := open(t, connect(t, options), createSaboteur)
	_, err := firstValue(t, session, "SELECT saboteur(TRUE)")
	require.Error(t, err)
	require.NotErrorIs(t, err, io.EOF)
	value, err := firstValue(t, session, "SELECT 42")
	require.NoError(t, err)
	assert.Equal(t, "42", value)
}

func killThenIdle(t *testing.T, options local.Options) {
	options.IdleTimeout = time.Second
	client := connect(t, options)
	killed := status(t, options).PID
	process, err := os.FindProcess(killed)
	require.NoError(t, err)
	require.NoError(t, process.Kill())

	session := open(t, client)
	time.Sleep(2 * options.IdleTimeout)
	state := status(t, options)
	require.True(t, state.Running, "an open session is not idleness")
	assert.NotEqual(t, killed, state.PID)

	require.NoError(t, session.Close())
	assert.Eventually(t, func() bool {
		state, err := local.Status(t.Context(), options)
		return err == nil && !state.Running
	}, time.Minute, 200*time.Millisecond)
}

func TestMissingToolsAreNamed(t *testing.T) {
	options := local.Options{Home: t.TempDir(), Env: []string{"PATH=" + t.TempDir()}}
	_, err := local.Connect(t.Context(), options)
	assert.ErrorContains(t, err, "needs JDK 17 or later, and none was found: install one")

	testenv.Require(t)
	jdk, err := jvm.Toolchain{}.JDK(t.Context())
	require.NoError(t, err)
	options.Env = append(options.Env, "JAVA_HOME="+filepath.Dir(filepath.Dir(jdk.Java)))
	_, err = local.Connect(t.Context(), options)
	assert.ErrorIs(t, err, jvm.ErrMissingTool)
	assert.ErrorContains(t, err, "mvn is not on PATH: install it")
}
