package testenv

import (
	"context"
	"fmt"
	"net"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"pfrun/gateway"
	"pfrun/gateway/local"
	"pfrun/gateway/local/jvm"
)

// Beyond addresses and the memory that Flink's scripts would work out, only the heartbeat differs from a stock cluster's.
const clusterSettings = `jobmanager.rpc.address: 127.0.0.1
jobmanager.bind-host: 127.0.0.1
jobmanager.rpc.port: %d
rest.address: 127.0.0.1
rest.bind-address: 127.0.0.1
rest.port: %d
taskmanager.host: 127.0.0.1
taskmanager.bind-host: 127.0.0.1
taskmanager.numberOfTaskSlots: 2
taskmanager.cpu.cores: 1
taskmanager.memory.task.heap.size: 512m
taskmanager.memory.task.off-heap.size: 0m
taskmanager.memory.framework.heap.size: 128m
taskmanager.memory.framework.off-heap.size: 128m
taskmanager.memory.managed.size: 512m
taskmanager.memory.network.min: 128m
taskmanager.memory.network.max: 128m
taskmanager.memory.jvm-metaspace.size: 256m
taskmanager.memory.jvm-overhead.min: 192m
taskmanager.memory.jvm-overhead.max: 192m
heartbeat.interval: 2 s
classloader.check-leaked-classloader: false
security.delegation.tokens.enabled: false
`

// Cluster is a standalone Flink on loopback: a JobManager, a gateway and TaskManagers of two slots, each a process of its own.
type Cluster struct {
	GatewayURL, JobManagerURL string
	Client                    *gateway.Client

	t            testing.TB
	dir          string
	jars         []string
	taskManagers map[string]*os.Process
}

// StartCluster returns once two TaskManagers have joined. They lack Flink's CSV jar, as a badly installed cluster might.
func StartCluster(t testing.TB) *Cluster {
	t.Helper()
	jars, err := local.FlinkJars(t.Context(), options(t))
	require.NoError(t, err)
	restPort, gatewayPort := freePort(t), freePort(t)
	c := &Cluster{
		GatewayURL: fmt.Sprint("http://127.0.0.1:", gatewayPort), JobManagerURL: fmt.Sprint("http://127.0.0.1:", restPort),
		t: t, dir: t.TempDir(), jars: jars, taskManagers: map[string]*os.Process{},
	}
	require.NoError(t, os.WriteFile(filepath.Join(c.dir, "config.yaml"), fmt.Appendf(nil, clusterSettings, freePort(t), restPort), 0o600))
	c.Client, err = gateway.New(gateway.Config{URL: c.GatewayURL, JobManagerURL: c.JobManagerURL})
	require.NoError(t, err)
	c.java(jars, "org.apache.flink.runtime.entrypoint.StandaloneSessionClusterEntrypoint", "--configDir", c.dir)
	const endpoint = "-Dsql-gateway.endpoint.rest."
	c.java(jars, "org.apache.flink.table.gateway.SqlGateway", endpoint+"address=127.0.0.1", endpoint+"bind-address=127.0.0.1",
		fmt.Sprint(endpoint, "port=", gatewayPort))
	c.addTaskManager("first")
	c.addTaskManager("second")
	require.Eventually(t, func() bool {
		overview, _ := c.Client.Overview(t.Context())
		_, err := c.Client.Info(t.Context())
		return overview.Slots == 4 && err == nil
	}, 5*time.Minute, time.Second, "the cluster did not start")
	return c
}

func (c *Cluster) addTaskManager(name string) {
	jars := slices.DeleteFunc(slices.Clone(c.jars), func(jar string) bool { return strings.Contains(filepath.Base(jar), "flink-csv") })
	c.taskManagers[name] = c.java(jars, "org.apache.flink.runtime.taskexecutor.TaskManagerRunner", "--configDir", c.dir, "-Dtaskmanager.resource-id="+name)
}

// KillTaskManagerOf kills, as a crash would, a TaskManager that is running part of a job.
func (c *Cluster) KillTaskManagerOf(jobID string) {
	c.t.Helper()
	var job struct{ Vertices []struct{ ID string } }
	require.NoError(c.t, c.Client.JobManager(c.t.Context(), "/jobs/"+jobID, &job))
	var vertex struct {
		Subtasks []struct {
			TaskManager string `json:"taskmanager-id"`
		}
	}
	require.NoError(c.t, c.Client.JobManager(c.t.Context(), "/jobs/"+jobID+"/vertices/"+job.Vertices[0].ID, &vertex))
	require.Contains(c.t, c.taskManagers, vertex.Subtasks[0].TaskManager)
	require.NoError(c.t, c.taskManagers[vertex.Subtasks[0].TaskManager].Kill())
}

func (c *Cluster) java(jars []string, args ...string) *os.Process {
	tools, err := local.Toolchain(options(c.t))
	require.NoError(c.t, err)
	jdk, err := tools.JDK(c.t.Context())
	require.NoError(c.t, err)
	// It outlives the test's context, so that other cleanups can still end their jobs.
	command := tools.Command(context.WithoutCancel(c.t.Context()), jdk.Java, slices.Concat(local.JavaOptions(),
		[]string{"-Xmx1g", "-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC", "-Djava.io.tmpdir=" + c.dir, "-cp", jvm.ClassPath(jars)}, args)...)
	command.Env = append(tools.Environ(), "FLINK_CONF_DIR="+c.dir)
	command.Dir, command.Stderr = c.dir, c.t.Output()
	require.NoError(c.t, command.Start())
	c.t.Cleanup(func() {
		_ = command.Process.Kill() // it may be dead already
		_ = command.Wait()
	})
	return command.Process
}

func freePort(t testing.TB) int {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	require.NoError(t, err)
	require.NoError(t, listener.Close())
	return listener.Addr().(*net.TCPAddr).Port
}
