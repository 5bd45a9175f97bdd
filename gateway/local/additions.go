package local

import (
	"archive/zip"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

const additionsFile = "additions.json"

// Addition is a connector, format, driver or file system added to the local Flink.
type Addition struct {
	// Name is group:artifact, or a jar's file name. Adding the same name again replaces it.
	Name string `json:"name"`
	// Version is the rest of the Maven coordinates.
	Version string `json:"version,omitempty"`
	// Jar is where the copy of a jar is kept, relative to the home.
	Jar string `json:"jar,omitempty"`
}

func (a Addition) String() string { return strings.TrimSuffix(a.Name+":"+a.Version, ":") }

// Added is the outcome of Add.
type Added struct {
	Additions []Addition
	// Provides lists what is new, such as "format avro". A driver or a library provides nothing.
	Provides []string
}

func (f flink) additions() (additions []Addition, err error) {
	if err := readJSON(f.path(additionsFile), &additions); !errors.Is(err, os.ErrNotExist) {
		return additions, err
	}
	return nil, nil
}

// Add gives the local Flink more jars, each by its Maven coordinates or its path, for every later
// Connect. Nothing changes unless Flink can load them all. It stops no job: an instance in use is
// replaced when it next falls idle, and meanwhile lacks only new file systems and new versions.
func Add(ctx context.Context, options Options, sources ...string) (Added, error) {
	f, err := resolve(options)
	if err != nil {
		return Added{}, err
	}
	var added Added
	for _, source := range sources {
		addition, err := f.acquire(ctx, source)
		if err != nil {
			return Added{}, err
		}
		added.Additions = append(added.Additions, addition)
	}
	err = f.changeAdditions(ctx, func(additions []Addition) ([]Addition, error) {
		// If the present additions are broken, replacing one must still be possible.
		before, _ := f.inspect(ctx, additions)
		for _, addition := range added.Additions {
			additions = append(without(additions, addition.Name), addition)
		}
		after, err := f.inspect(ctx, additions)
		if err != nil {
			return nil, fmt.Errorf("nothing was added: %w", err)
		}
		added.Provides = slices.DeleteFunc(after, func(feature string) bool { return slices.Contains(before, feature) })
		return additions, nil
	})
	return added, err
}

// Remove undoes Add, given an addition's name or coordinates.
func Remove(ctx context.Context, options Options, name string) error {
	f, err := resolve(options)
	if err != nil {
		return err
	}
	return f.changeAdditions(ctx, func(additions []Addition) ([]Addition, error) {
		if rest := without(additions, name); len(rest) < len(additions) {
			return rest, nil
		}
		return nil, fmt.Errorf("%q was not added; `pfrun flink status` lists what was", name)
	})
}

func without(additions []Addition, name string) []Addition {
	return slices.DeleteFunc(slices.Clone(additions), func(a Addition) bool { return a.Name == name || a.String() == name })
}

func (f flink) changeAdditions(ctx context.Context, change func([]Addition) ([]Addition, error)) error {
	unlock, err := f.lock(ctx)
	if err != nil {
		return err
	}
	defer unlock()
	additions, err := f.additions()
	if err != nil {
		return err
	}
	if additions, err = change(additions); err != nil {
		return err
	}
	return writeJSON(f.path(additionsFile), additions)
}

// acquire brings the jars that source names into the home.
func (f flink) acquire(ctx context.Context, source string) (Addition, error) {
	parts := strings.SplitN(source, ":", 3)
	if len(parts) == 1 || strings.EqualFold(filepath.Ext(source), ".jar") {
		return f.acquireJar(ctx, source)
	}
	if len(parts) == 2 && parts[0] == "org.apache.flink" {
		parts = append(parts, FlinkVersion)
	}
	addition := Addition{Name: parts[0] + ":" + parts[1], Version: strings.Join(parts[2:], "")}
	_, err := f.jarsOf(ctx, addition)
	return addition, err
}

func (f flink) acquireJar(ctx context.Context, path string) (Addition, error) {
	jar, err := zip.OpenReader(path)
	if err != nil {
		return Addition{}, fmt.Errorf("%q is neither a jar nor group:artifact:version: %w", path, err)
	}
	_ = jar.Close()
	kept, err := f.tools.Keep(ctx, path)
	if err != nil {
		return Addition{}, err
	}
	kept, err = filepath.Rel(f.options.Home, kept)
	return Addition{Name: filepath.Base(path), Jar: kept}, err
}

func (f flink) jarsOf(ctx context.Context, addition Addition) ([]string, error) {
	if addition.Jar != "" {
		return []string{filepath.Join(f.options.Home, addition.Jar)}, nil
	}
	return f.tools.Fetch(ctx, addition.String(), addition.String())
}

// extend puts an addition's jars after the program's own, leaving out libraries it already has.
func (f flink) extend(ctx context.Context, p *program, addition Addition) error {
	jars, err := f.jarsOf(ctx, addition)
	if err != nil {
		return err
	}
	for _, jar := range jars {
		sameName := func(other string) bool { return filepath.Base(other) == filepath.Base(jar) }
		if slices.ContainsFunc(p.classPath, sameName) || slices.ContainsFunc(p.plugins, sameName) {
			continue
		}
		isPlugin, err := isFileSystem(jar)
		switch {
		case err != nil:
			return fmt.Errorf("%s is damaged; add it again, or run `pfrun flink remove %s`: %w", addition, addition.Name, err)
		case isPlugin:
			p.plugins = append(p.plugins, jar)
		default:
			p.classPath = append(p.classPath, jar)
		}
	}
	return nil
}

func isFileSystem(path string) (bool, error) {
	jar, err := zip.OpenReader(path)
	if err != nil {
		return false, err
	}
	defer func() { _ = jar.Close() }()
	serves := func(service string) bool {
		_, err := fs.Stat(jar, "META-INF/services/org.apache.flink."+service)
		return err == nil
	}
	return serves("core.fs.FileSystemFactory") && !serves("table.factories.Factory"), nil
}

// inspect loads Flink's extensions in a JVM of its own and lists them.
func (f flink) inspect(ctx context.Context, additions []Addition) ([]string, error) {
	p, err := f.assemble(ctx, additions)
	if err != nil {
		return nil, err
	}
	arguments, err := p.arguments(f.path("inspect.args"), "pfrun.Extensions", append(JavaOptions(), "-XX:TieredStopAtLevel=1"))
	if err != nil {
		return nil, err
	}
	output, err := f.tools.Command(ctx, p.jdk.Java, arguments).CombinedOutput()
	var features, complaints []string
	for line := range strings.Lines(string(output)) {
		if feature, ok := strings.CutPrefix(line, "provides "); ok {
			features = append(features, strings.TrimSpace(feature))
		} else if line = strings.TrimSpace(line); line != "" {
			complaints = append(complaints, line)
		}
	}
	if ctx.Err() != nil {
		return nil, ctx.Err()
	}
	if err != nil {
		return nil, fmt.Errorf("the jars do not load in Flink %s:\n%s", FlinkVersion, strings.Join(complaints, "\n"))
	}
	slices.Sort(features)
	return slices.Compact(features), nil
}

// lateAdditions returns the statements that give a session the jars its instance started without.
func (f flink) lateAdditions(ctx context.Context, running, wanted setup) ([]string, error) {
	if slices.Equal(running.Additions, wanted.Additions) {
		return nil, nil
	}
	var p program
	var err error
	if p.classPath, err = f.flinkJars(ctx); err != nil {
		return nil, err
	}
	var statements []string
	for _, addition := range wanted.Additions {
		known := len(p.classPath)
		if err := f.extend(ctx, &p, addition); err != nil {
			return nil, err
		}
		if slices.Contains(running.Additions, addition) {
			continue
		}
		for _, jar := range p.classPath[known:] {
			statements = append(statements, "ADD JAR '"+strings.ReplaceAll(filepath.ToSlash(jar), "'", "''")+"'")
		}
	}
	return statements, nil
}
