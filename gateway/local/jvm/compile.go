package jvm

import (
	"archive/zip"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strconv"
	"strings"
)

// Compile returns name.jar, made of the .java files in sources, compiled against classPath, and of
// the other files as they are. The root of sources is the root of the jar.
func (t Toolchain) Compile(ctx context.Context, name string, sources fs.FS, classPath []string) (string, error) {
	digest, err := DigestFS(sources)
	if err != nil {
		return "", err
	}
	jars, err := t.cached(ctx, name+"-"+Digest(digest, ClassPath(classPath)), func(dir string) error {
		classes := filepath.Join(dir, "classes")
		defer func() { _ = os.RemoveAll(classes) }()
		if err := os.CopyFS(classes, sources); err != nil {
			return err
		}
		if err := t.javac(ctx, sources, classes, classPath); err != nil {
			return fmt.Errorf("compiling %s: %w", name, err)
		}
		return writeJar(filepath.Join(dir, name+".jar"), os.DirFS(classes))
	})
	if err != nil {
		return "", err
	}
	return jars[0], nil
}

// DigestFS is Digest for the names and contents of a tree of files.
func DigestFS(files fs.FS) (string, error) {
	var parts []string
	err := eachFile(files, func(path string) error {
		content, err := fs.ReadFile(files, path)
		parts = append(parts, path, string(content))
		return err
	})
	return Digest(parts...), err
}

func eachFile(files fs.FS, visit func(path string) error) error {
	return fs.WalkDir(files, ".", func(path string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		return visit(path)
	})
}

func (t Toolchain) javac(ctx context.Context, sources fs.FS, dir string, classPath []string) error {
	jdk, err := t.JDK(ctx)
	if err != nil {
		return err
	}
	arguments := []string{"--release", strconv.Itoa(oldestJava), "-encoding", "UTF-8", "-proc:none", "-d", ".", "-cp", ClassPath(classPath)}
	err = eachFile(sources, func(path string) error {
		if strings.HasSuffix(path, ".java") {
			arguments = append(arguments, path)
		}
		return nil
	})
	if err != nil {
		return err
	}
	argumentFile, err := ArgumentFile(dir+".args", arguments...)
	if err != nil {
		return err
	}
	command := t.Command(ctx, jdk.Javac, "-J-XX:TieredStopAtLevel=1", argumentFile)
	command.Dir = dir
	output, err := command.CombinedOutput()
	if err != nil && ctx.Err() == nil {
		return fmt.Errorf("%w\n%s", err, output)
	}
	return ctx.Err()
}

func writeJar(path string, content fs.FS) error {
	file, err := os.Create(path)
	if err != nil {
		return err
	}
	jar := zip.NewWriter(file)
	return errors.Join(jar.AddFS(content), jar.Close(), file.Close())
}

// Keep copies a jar into the cache, so that it outlives the original, and returns the copy.
func (t Toolchain) Keep(ctx context.Context, path string) (string, error) {
	content, err := os.ReadFile(path)
	if err != nil {
		return "", err
	}
	jars, err := t.cached(ctx, "jar-"+Digest(filepath.Base(path), string(content)), func(dir string) error {
		name := strings.TrimSuffix(filepath.Base(path), filepath.Ext(path)) + ".jar"
		return os.WriteFile(filepath.Join(dir, name), content, 0o600)
	})
	if err != nil {
		return "", err
	}
	return jars[0], nil
}
