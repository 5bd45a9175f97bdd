package jvm

import (
	"archive/zip"
	"bufio"
	"context"
	_ "embed"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"time"
)

//go:embed pom.xml
var pomTemplate string

// Fetch returns the jars of the artifacts, each group:artifact:version[:classifier], and of their
// dependencies. A jar is named group.artifact.jar. The title says in messages what is being fetched.
func (t Toolchain) Fetch(ctx context.Context, title string, artifacts ...string) ([]string, error) {
	pom, err := pomFor(artifacts)
	if err != nil {
		return nil, err
	}
	return t.cached(ctx, "maven-"+Digest(pom), func(dir string) error {
		if err := os.WriteFile(filepath.Join(dir, "pom.xml"), []byte(pom), 0o600); err != nil {
			return err
		}
		if err := t.runMaven(ctx, dir, title); err != nil {
			return err
		}
		return checkJars(dir)
	})
}

func pomFor(artifacts []string) (string, error) {
	var dependencies strings.Builder
	coordinates := regexp.MustCompile(`^([\w.-]+):([\w.-]+):(\w[\w.+-]*)(?::([\w.-]+))?$`)
	for _, artifact := range artifacts {
		part := coordinates.FindStringSubmatch(artifact)
		if part == nil {
			return "", fmt.Errorf("%q is not of the form group:artifact:version", artifact)
		}
		fmt.Fprintf(&dependencies, "<dependency><groupId>%s</groupId><artifactId>%s</artifactId>"+
			"<version>%s</version><classifier>%s</classifier></dependency>\n", part[1], part[2], part[3], part[4])
	}
	return strings.Replace(pomTemplate, "<!-- dependencies -->", dependencies.String(), 1), nil
}

func (t Toolchain) runMaven(ctx context.Context, dir, title string) error {
	jdk, err := t.JDK(ctx)
	if err != nil {
		return err
	}
	mvn, err := t.Maven()
	if err != nil {
		return err
	}
	t.Say("Fetching %s with Maven. This happens once.", title)
	// Without --update-snapshots, Maven remembers a failed download for a day.
	command := t.Command(ctx, mvn, "--batch-mode", "--update-snapshots")
	command.Dir = dir
	command.Env = append(command.Env, "MAVEN_OPTS=-XX:TieredStopAtLevel=1 "+t.getenv("MAVEN_OPTS"))
	if home := filepath.Dir(filepath.Dir(jdk.Java)); isFile(filepath.Join(home, "release")) {
		command.Env = append(command.Env, "JAVA_HOME="+home)
	}
	output, err := command.StdoutPipe()
	if err != nil {
		return err
	}
	command.Stderr = command.Stdout
	if err := command.Start(); err != nil {
		return err
	}
	defer context.AfterFunc(ctx, func() { _ = output.Close() })()
	complaint := t.followMaven(output)
	if err := command.Wait(); err != nil {
		if ctx.Err() != nil {
			return ctx.Err()
		}
		return fmt.Errorf("fetching %s with Maven failed (%w): %s", title, err, complaint)
	}
	return nil
}

func isFile(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}

// followMaven reports downloads now and then, and returns what best explains a failure.
func (t Toolchain) followMaven(output io.Reader) string {
	var errors []string
	var last string
	files, reported := 0, time.Now()
	noise := regexp.MustCompile("\x1b\\[[0-9;]*m|-> \\[Help \\d+\\]")
	credentials := regexp.MustCompile(`://[^/\s]*@`)
	lines := bufio.NewScanner(output)
	lines.Buffer(nil, 16<<20)
	for lines.Scan() {
		line := strings.TrimSpace(credentials.ReplaceAllString(noise.ReplaceAllString(lines.Text(), ""), "://"))
		if message, ok := strings.CutPrefix(line, "[ERROR]"); ok {
			errors = append(errors, strings.TrimSpace(message))
		} else if strings.Contains(line, "Downloaded from") {
			if files++; time.Since(reported) > 3*time.Second {
				reported = time.Now()
				name, _, _ := strings.Cut(line, " (")
				t.Say("  %d files so far, the latest %s", files, name[strings.LastIndex(name, "/")+1:])
			}
		} else if line != "" {
			last = line
		}
	}
	if len(errors) == 0 {
		return last
	}
	// After an empty line comes advice on running Maven itself.
	cause, _, _ := strings.Cut(strings.Join(errors, "\n"), "\n\n")
	return cause
}

func checkJars(dir string) error {
	entries, err := os.ReadDir(dir)
	if err != nil {
		return err
	}
	for _, entry := range entries {
		if filepath.Ext(entry.Name()) != ".jar" {
			continue
		}
		jar, err := zip.OpenReader(filepath.Join(dir, entry.Name()))
		if err != nil {
			return fmt.Errorf("the copy of %s in Maven's local repository (usually ~/.m2/repository) is damaged: "+
				"delete it there and try again", strings.TrimSuffix(entry.Name(), ".jar"))
		}
		_ = jar.Close()
	}
	return nil
}
