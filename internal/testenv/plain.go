package testenv

import (
	"bufio"
	"context"
	"embed"
	"io/fs"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"pfrun/gateway/local"
	"pfrun/gateway/local/jvm"
)

//go:embed stock
var stockFiles embed.FS

// PlainGateway starts a Flink with stock settings and 8 slots behind a plain-HTTP gateway on
// loopback, in a JVM with the given time zone, until the test ends. That takes some seconds, so
// share one between subtests.
func PlainGateway(t testing.TB, jvmZone string, extraJars ...string) (url string) {
	t.Helper()
	ctx, dir := t.Context(), t.TempDir()
	tools, err := local.Toolchain(options(t))
	require.NoError(t, err)
	jdk, err := tools.JDK(ctx)
	require.NoError(t, err)
	jars, err := local.FlinkJars(ctx, options(t))
	require.NoError(t, err)
	sources, err := fs.Sub(stockFiles, "stock")
	require.NoError(t, err)
	stock, err := tools.Compile(ctx, "stock-flink", sources, jars)
	require.NoError(t, err)
	arguments, err := jvm.ArgumentFile(filepath.Join(dir, "java.args"), append(local.JavaOptions(),
		"-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC", "-Duser.timezone="+jvmZone, "-Djava.io.tmpdir="+dir,
		"-cp", jvm.ClassPath(slices.Concat(jars, extraJars, []string{stock})), "StockFlink")...)
	require.NoError(t, err)

	// It outlives the test's context, so that other cleanups can still close their sessions.
	command := tools.Command(context.WithoutCancel(ctx), jdk.Java, arguments)
	command.Dir, command.Stderr = dir, t.Output()
	input, err := command.StdinPipe()
	require.NoError(t, err)
	output, err := command.StdoutPipe()
	require.NoError(t, err)
	require.NoError(t, command.Start())
	t.Cleanup(func() {
		_ = input.Close()
		_ = command.Wait()
	})
	port, err := bufio.NewReader(output).ReadString('\n')
	require.NoError(t, err, "the plain gateway did not start")
	return "http://127.0.0.1:" + strings.TrimSpace(port)
}
