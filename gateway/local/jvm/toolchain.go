// Package jvm fetches Maven artifacts and compiles embedded Java with the user's own tools, so that
// their mirrors and proxies apply. What it makes is cached, and appears whole or not at all.
package jvm

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"runtime"
	"strconv"
	"strings"
)

const oldestJava = 17

// ErrMissingTool marks an error that installing a JDK or Maven would fix.
var ErrMissingTool = errors.New("a tool is missing")

type missingTool string

func (m missingTool) Error() string      { return string(m) }
func (missingTool) Is(target error) bool { return target == ErrMissingTool }

// Toolchain runs Java and Maven. Any number of processes may share one Dir.
type Toolchain struct {
	// Dir holds what was fetched and compiled.
	Dir string
	// Env is the environment in which tools are found and run; nil means the process's.
	Env []string
	// Progress, if not nil, is told about slow steps.
	Progress io.Writer
}

// JDK is an installed Java development kit.
type JDK struct {
	Java, Javac string
	Version     string
}

// Environ returns a copy of the environment that tools run in.
func (t Toolchain) Environ() []string {
	if t.Env == nil {
		return os.Environ()
	}
	return append([]string{}, t.Env...)
}

func (t Toolchain) getenv(name string) (value string) {
	for _, entry := range t.Environ() {
		key, rest, _ := strings.Cut(entry, "=")
		if key == name || runtime.GOOS == "windows" && strings.EqualFold(key, name) {
			value = rest
		}
	}
	return value
}

// Say writes a line of progress.
func (t Toolchain) Say(format string, args ...any) {
	if t.Progress != nil {
		_, _ = fmt.Fprintf(t.Progress, format+"\n", args...)
	}
}

// candidates lists the programs of this name, first under the home that homeVariable names.
func (t Toolchain) candidates(name, homeVariable string) []string {
	var found []string
	dirs := append([]string{filepath.Join(t.getenv(homeVariable), "bin")}, filepath.SplitList(t.getenv("PATH"))...)
	for _, dir := range dirs {
		if path, err := exec.LookPath(filepath.Join(dir, name)); err == nil && filepath.IsAbs(path) {
			found = append(found, path)
		}
	}
	return found
}

// JDK finds a recent enough JDK, by JAVA_HOME and then PATH.
func (t Toolchain) JDK(ctx context.Context) (JDK, error) {
	problem := "none was found"
	for _, java := range t.candidates("java", "JAVA_HOME") {
		// Unlike -version, this starts no virtual machine.
		output, _ := exec.CommandContext(ctx, java, "-fullversion").CombinedOutput()
		version := regexp.MustCompile(`version "((\d+)[^"]*)"`).FindStringSubmatch(string(output))
		if version == nil {
			continue
		}
		if major, _ := strconv.Atoi(version[2]); major < oldestJava {
			problem = fmt.Sprintf("%s is Java %s", java, version[1])
			continue
		}
		if target, err := filepath.EvalSymlinks(java); err == nil && filepath.Base(target) == filepath.Base(java) {
			java = target
		}
		if javac, err := exec.LookPath(filepath.Join(filepath.Dir(java), "javac")); err == nil {
			return JDK{Java: java, Javac: javac, Version: version[1]}, nil
		}
		problem = java + " comes without a compiler"
	}
	if err := ctx.Err(); err != nil {
		return JDK{}, err
	}
	return JDK{}, missingTool(fmt.Sprintf("the local Flink needs JDK %d or later, and %s: install one (%s), or set JAVA_HOME",
		oldestJava, problem, installHint("default-jdk-headless", "--cask temurin@21", "EclipseAdoptium.Temurin.21.JDK")))
}

// Maven finds the mvn program.
func (t Toolchain) Maven() (string, error) {
	if found := t.candidates("mvn", "MAVEN_HOME"); len(found) > 0 {
		return found[0], nil
	}
	return "", missingTool(fmt.Sprintf("the local Flink's jars are fetched with Maven, and mvn is not on PATH: install it (%s)",
		installHint("maven", "maven", "")))
}

func installHint(apt, brew, winget string) string {
	switch {
	case runtime.GOOS == "darwin":
		return "brew install " + brew
	case runtime.GOOS != "windows":
		return "on Debian or Ubuntu: apt install " + apt
	case winget != "":
		return "winget install " + winget
	}
	return "scoop install " + brew
}

// ClassPath joins jars into a class path.
func ClassPath(jars []string) string { return strings.Join(jars, string(os.PathListSeparator)) }

// ArgumentFile writes arguments for java or javac to path, and returns the argument that stands for
// them. A class path is too long for a Windows command line.
func ArgumentFile(path string, arguments ...string) (string, error) {
	var text strings.Builder
	escape := strings.NewReplacer(`\`, `\\`, `"`, `\"`, "\n", `\n`, "\r", `\r`)
	for _, argument := range arguments {
		text.WriteString(`"` + escape.Replace(argument) + "\"\n")
	}
	return "@" + path, os.WriteFile(path, []byte(text.String()), 0o600)
}

// Command prepares a Java tool to run in the toolchain's environment.
func (t Toolchain) Command(ctx context.Context, program string, arguments ...string) *exec.Cmd {
	command := exec.CommandContext(ctx, program, arguments...) //nolint:gosec // the user's own JDK or Maven
	command.Env = t.Environ()
	if runtime.GOOS == "linux" {
		// Java takes the encoding of file names from the locale, and loses them in an ASCII one.
		command.Env = append(command.Env, "LC_ALL=C.UTF-8")
	}
	return command
}
