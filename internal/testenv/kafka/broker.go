// Package kafka runs a real, single-node Kafka broker on loopback, for tests and examples.
package kafka

import (
	"context"
	_ "embed"
	"errors"
	"fmt"
	"io"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"time"

	"github.com/twmb/franz-go/pkg/kgo"
)

//go:embed pom.xml
var pom []byte

// Only what one node needs differs from a stock broker.
const settings = `process.roles=broker,controller
node.id=1
listeners=PLAINTEXT://%[1]s,CONTROLLER://%[2]s
advertised.listeners=PLAINTEXT://%[1]s
controller.listener.names=CONTROLLER
controller.quorum.voters=1@%[2]s
log.dirs=%[3]s
offsets.topic.replication.factor=1
offsets.topic.num.partitions=1
transaction.state.log.replication.factor=1
transaction.state.log.min.isr=1
transaction.state.log.num.partitions=1
group.initial.rebalance.delay.ms=0
`

// untilStdinCloses runs its arguments, and kills them when stdin closes: so also when this process is killed.
const untilStdinCloses = `exec 3<&0; (read -r _ <&3; kill -9 $$) & exec "$@"`

// AnyPort lets Start choose a free port.
const AnyPort = "127.0.0.1:0"

// Broker is a running Kafka broker.
type Broker struct {
	// Address is the host and port that clients connect to.
	Address string

	dir, classpath string
	lifeline       io.Closer
	exited         chan struct{}
}

// Start fetches Kafka through Maven and returns once it answers at the address. Its data lives until Close.
func Start(ctx context.Context, address string) (*Broker, error) {
	dir, err := os.MkdirTemp("", "pfrun-kafka-")
	if err != nil {
		return nil, err
	}
	b := &Broker{dir: dir}
	if err = b.fetch(ctx); err == nil {
		err = b.format(ctx, address)
	}
	if err == nil {
		err = b.Restart(ctx)
	}
	if err != nil {
		return nil, errors.Join(err, b.Close())
	}
	return b, nil
}

func (b *Broker) fetch(ctx context.Context) error {
	if err := os.WriteFile(b.file("pom.xml"), pom, 0o600); err != nil {
		return err
	}
	err := run(ctx, "mvn", "--batch-mode", "--quiet", "--file", b.file("pom.xml"),
		"org.apache.maven.plugins:maven-dependency-plugin:3.8.1:build-classpath", "-Dmdep.outputFile="+b.file("classpath"))
	if err != nil {
		return err
	}
	classpath, err := os.ReadFile(b.file("classpath"))
	b.classpath = strings.TrimSpace(string(classpath))
	return err
}

func (b *Broker) format(ctx context.Context, address string) (err error) {
	if b.Address, err = freeAddress(address); err != nil {
		return err
	}
	controller, err := freeAddress(AnyPort)
	if err != nil {
		return err
	}
	if err := os.WriteFile(b.file("server.properties"), fmt.Appendf(nil, settings, b.Address, controller, b.file("data")), 0o600); err != nil {
		return err
	}
	return run(ctx, b.java("kafka.tools.StorageTool", "format", "--cluster-id", "pfrun-throwaway-broker", "--config", b.file("server.properties"))...)
}

// Restart kills the broker, as a crash would, and starts it on the same address and data.
func (b *Broker) Restart(ctx context.Context) error {
	b.Kill()
	log, err := os.Create(b.file("log"))
	if err != nil {
		return err
	}
	defer func() { _ = log.Close() }() // the broker has its own handle
	cmd := exec.Command("sh", append([]string{"-c", untilStdinCloses, "sh"}, b.java("kafka.Kafka", b.file("server.properties"))...)...)
	cmd.Stdout, cmd.Stderr = log, log
	lifeline, err := cmd.StdinPipe()
	if err != nil {
		return err
	}
	if err := cmd.Start(); err != nil {
		return err
	}
	exited := make(chan struct{})
	b.lifeline, b.exited = lifeline, exited
	go func() {
		_ = cmd.Wait() // it is always killed
		close(exited)
	}()
	return b.awaitAnswer(ctx)
}

func (b *Broker) awaitAnswer(ctx context.Context) error {
	client, err := kgo.NewClient(kgo.SeedBrokers(b.Address))
	if err != nil {
		return err
	}
	defer client.Close()
	for client.Ping(ctx) != nil {
		select {
		case <-time.After(100 * time.Millisecond):
		case <-ctx.Done():
			return ctx.Err()
		case <-b.exited:
			log, err := os.ReadFile(b.file("log"))
			return errors.Join(fmt.Errorf("the Kafka broker exited:\n%s", log), err)
		}
	}
	return nil
}

// Kill ends the broker at once and keeps its data.
func (b *Broker) Kill() {
	if b.lifeline != nil {
		_ = b.lifeline.Close() // closed already if the broker is dead
		<-b.exited
	}
}

// Close ends the broker and deletes its data.
func (b *Broker) Close() error {
	b.Kill()
	return os.RemoveAll(b.dir)
}

func (b *Broker) file(name string) string { return filepath.Join(b.dir, name) }

func (b *Broker) java(args ...string) []string {
	return append([]string{
		"java", "-Xmx512m", "-XX:+UseSerialGC", "-XX:TieredStopAtLevel=1",
		"-Dorg.slf4j.simpleLogger.defaultLogLevel=warn", "-cp", b.classpath,
	}, args...)
}

func run(ctx context.Context, command ...string) error {
	if output, err := exec.CommandContext(ctx, command[0], command[1:]...).CombinedOutput(); err != nil {
		return fmt.Errorf("%s: %w\n%s", command[0], err, output)
	}
	return nil
}

func freeAddress(address string) (string, error) {
	listener, err := net.Listen("tcp", address)
	if err != nil {
		return "", err
	}
	return listener.Addr().String(), listener.Close()
}
