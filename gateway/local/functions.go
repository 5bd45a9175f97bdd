package local

import (
	"context"
	"embed"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/natefinch/atomic"
)

//go:embed graal
var graalFiles embed.FS

const (
	graalVersion = "25.0.3"
	// functionJarsFile lists the jars that a running instance loads when a job first has a script function.
	functionJarsFile = "function-jars.txt"
)

// EnableFunctions lets the local Flink run script functions, whether or not it is running already.
func EnableFunctions(ctx context.Context, options Options) error {
	f, err := resolve(options)
	if err != nil {
		return err
	}
	jars, err := f.functionJars(ctx)
	if err != nil {
		return err
	}
	list := strings.Join(jars, "\n")
	if present, _ := os.ReadFile(f.path(functionJarsFile)); string(present) == list {
		return nil
	}
	if err := os.MkdirAll(f.dir, 0o700); err != nil {
		return err
	}
	return atomic.WriteFile(f.path(functionJarsFile), strings.NewReader(list))
}

// WriteFunctionJars puts the jars with which any Flink runs script functions in a directory, and returns their paths.
func WriteFunctionJars(ctx context.Context, options Options, dir string) ([]string, error) {
	f, err := resolve(options)
	if err != nil {
		return nil, err
	}
	if err := os.MkdirAll(dir, 0o750); err != nil {
		return nil, err
	}
	jars, err := f.functionJars(ctx)
	if err != nil {
		return nil, err
	}
	copies := make([]string, len(jars))
	for i, jar := range jars {
		content, err := os.ReadFile(jar)
		if err != nil {
			return nil, err
		}
		copies[i] = filepath.Join(dir, filepath.Base(jar))
		if err := os.WriteFile(copies[i], content, 0o644); err != nil { // Flink often runs as another user
			return nil, err
		}
	}
	return copies, nil
}

// functionJars returns the bridge's two jars and those of GraalJS. The launcher has the classes of the first too.
func (f flink) functionJars(ctx context.Context) ([]string, error) {
	flinkJars, err := f.flinkJars(ctx)
	if err != nil {
		return nil, err
	}
	graalJars, err := f.tools.Fetch(ctx, "GraalJS "+graalVersion+" for script functions (about 60 MB)",
		"org.graalvm.polyglot:polyglot:"+graalVersion, "org.graalvm.js:js-language:"+graalVersion)
	if err != nil {
		return nil, err
	}
	compile := func(name string, files fs.FS, dir string, classPath []string) (string, error) {
		sources, err := fs.Sub(files, dir)
		if err != nil {
			return "", err
		}
		return f.tools.Compile(ctx, name, sources, classPath)
	}
	functions, err := compile("pfrun-functions", launcherFiles, "launcher/pfrun/functions", flinkJars)
	if err != nil {
		return nil, err
	}
	realm, err := compile("pfrun-functions-graal", graalFiles, "graal", append(slices.Clip(graalJars), functions))
	return append([]string{functions, realm}, graalJars...), err
}
