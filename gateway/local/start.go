package local

import (
	"cmp"
	"context"
	"crypto/rand"
	"embed"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"time"

	"pfrun/gateway/local/jvm"
)

//go:embed launcher
var launcherFiles embed.FS

// userConfigFile is an optional Flink configuration, such as a file system's credentials.
const userConfigFile = "config.yaml"

// setup is all that an instance is made from. One that differs from what is wanted is replaced.
type setup struct {
	Digest    string     `json:"digest"`
	Additions []Addition `json:"additions"`

	userConfig []byte
}

func (s setup) equal(other setup) bool {
	return s.Digest == other.Digest && slices.Equal(s.Additions, other.Additions)
}

func (f flink) wantedSetup() (wanted setup, err error) {
	if wanted.Additions, err = f.additions(); err != nil {
		return wanted, err
	}
	if wanted.userConfig, err = os.ReadFile(f.path(userConfigFile)); err != nil && !errors.Is(err, os.ErrNotExist) {
		return wanted, err
	}
	launcher, err := jvm.DigestFS(launcherFiles)
	parts := []string{launcher, defaultSettings(), enforcedSettings(""), string(wanted.userConfig)}
	wanted.Digest = jvm.Digest(slices.Concat(parts, flinkArtifacts(), launcherOptions())...)
	return wanted, err
}

func (f flink) flinkJars(ctx context.Context) ([]string, error) {
	return f.tools.Fetch(ctx, "Flink "+FlinkVersion+" (about 200 MB)", flinkArtifacts()...)
}

// program is the Java that makes up a local Flink.
type program struct {
	jdk       jvm.JDK
	classPath []string
	plugins   []string
}

func (f flink) assemble(ctx context.Context, additions []Addition) (p program, err error) {
	if p.jdk, err = f.tools.JDK(ctx); err != nil {
		return p, err
	}
	if p.classPath, err = f.flinkJars(ctx); err != nil {
		return p, err
	}
	sources, err := fs.Sub(launcherFiles, "launcher")
	if err != nil {
		return p, err
	}
	launcher, err := f.tools.Compile(ctx, "launcher", sources, p.classPath)
	if err != nil {
		return p, err
	}
	p.classPath = append(p.classPath, launcher)
	for _, addition := range additions {
		if err := f.extend(ctx, &p, addition); err != nil {
			return p, err
		}
	}
	return p, nil
}

// arguments returns those that run a class of the launcher, through a file at path.
func (p program) arguments(path, class string, options []string) (string, error) {
	return jvm.ArgumentFile(path, slices.Concat(options, []string{"-cp", jvm.ClassPath(p.classPath), class}, p.plugins)...)
}

// start launches a JVM and does not wait for it. The caller holds the lock and has seen none alive.
func (f flink) start(ctx context.Context, wanted setup) error {
	p, err := f.assemble(ctx, wanted.Additions)
	if err != nil {
		return err
	}
	f.tools.Say("Starting the local Flink...")
	if err := f.writeRunDirectory(wanted); err != nil {
		return err
	}
	idleTimeout := cmp.Or(f.options.IdleTimeout, DefaultIdleTimeout)
	options := append(launcherOptions(), "-Djava.io.tmpdir="+f.runPath("tmp"), fmt.Sprint("-Dpfrun.idle-millis=", idleTimeout.Milliseconds()))
	options = append(options, "-Dpfrun.function-jars="+f.path(functionJarsFile))
	arguments, err := p.arguments(f.runPath("java.args"), "pfrun.Launcher", append(options, f.classArchiveOptions(p)...))
	if err != nil {
		return err
	}
	pid, err := f.spawn(context.WithoutCancel(ctx), p.jdk.Java, arguments)
	if err != nil {
		return fmt.Errorf("starting the local Flink: %w", err)
	}
	return writeJSON(f.runPath(processFile), instance{PID: pid, Started: time.Now(), Setup: wanted})
}

func (f flink) writeRunDirectory(wanted setup) error {
	if err := os.MkdirAll(f.runPath("tmp"), 0o700); err != nil {
		return err
	}
	password := rand.Text()
	pemBundle, keyStore, err := newIdentity(password)
	if err != nil {
		return err
	}
	for name, content := range map[string][]byte{
		pemFile:               pemBundle,
		keyStoreFile:          keyStore,
		userConfigFile:        wanted.userConfig,
		"defaults.properties": []byte(defaultSettings()),
		"enforced.properties": []byte(enforcedSettings(password)),
	} {
		if len(content) > 0 {
			err = errors.Join(err, os.WriteFile(f.runPath(name), content, 0o600))
		}
	}
	return err
}

// classArchiveOptions uses the class-data archive of this program, or asks for one to be saved when
// the JVM exits for idleness, which is when nobody is waiting.
func (f flink) classArchiveOptions(p program) []string {
	parts := []string{p.jdk.Java, p.jdk.Version}
	for _, jar := range p.classPath {
		if info, err := os.Stat(jar); err == nil {
			parts = append(parts, jar, info.ModTime().UTC().String())
		}
	}
	archive := filepath.Join(f.path("classes"), jvm.Digest(parts...)+".jsa")
	if exists(archive) {
		return []string{"-XX:SharedArchiveFile=" + archive}
	}
	if os.RemoveAll(filepath.Dir(archive)) != nil || os.Mkdir(filepath.Dir(archive), 0o700) != nil {
		return nil
	}
	// Not every JVM can make one, and that must not stop it.
	return []string{"-XX:+IgnoreUnrecognizedVMOptions", "-XX:+RecordDynamicDumpInfo", "-Xlog:cds*=off", "-Dpfrun.class-archive=" + archive}
}

func (f flink) spawn(ctx context.Context, java, arguments string) (pid int, err error) {
	alive, err := hold(f.runPath(aliveFile))
	if err != nil {
		return 0, err
	}
	defer func() { _ = alive.Close() }()
	// The log of an instance that crashed is wanted after its replacement has started.
	_ = os.Rename(f.path(logFile), f.path(logFile+".previous"))
	log, err := os.OpenFile(f.path(logFile), os.O_WRONLY|os.O_CREATE|os.O_TRUNC, 0o600)
	if err != nil {
		return 0, err
	}
	defer func() { _ = log.Close() }()
	command := f.tools.Command(ctx, java, arguments)
	command.Dir = f.runPath("")
	command.Stdin, command.Stdout, command.Stderr = alive, log, log
	detach(command)
	if err := command.Start(); err != nil {
		return 0, err
	}
	go func() { _ = command.Wait() }() // leaves no zombie under a long-lived caller
	return command.Process.Pid, nil
}
