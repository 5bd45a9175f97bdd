package main

import (
	"context"
	"embed"
	"errors"
	"fmt"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strconv"
)

//go:embed scripts
var scripts embed.FS

// site is where a run takes place. Peers and data stay in the cache; the rest is temporary.
type site struct{ cache, scratch string }

func newSite(ctx context.Context) (*site, error) {
	cache, err := os.UserCacheDir()
	if err != nil {
		return nil, err
	}
	s := &site{cache: filepath.Join(cache, "pfrun-bench")}
	if s.scratch, err = os.MkdirTemp("", "pfrun-bench-"); err != nil {
		return nil, err
	}
	log.Print("building pfrun")
	return s, errors.Join(
		os.MkdirAll(s.cache, 0o700),
		os.CopyFS(s.scratch, scripts),
		quietly(exec.CommandContext(ctx, "go", "build", "-o", s.binary(), "pfrun/cmd/pfrun")),
	)
}

func (s *site) binary() string { return filepath.Join(s.scratch, "pfrun") }

func (s *site) pfrun(ctx context.Context, args ...string) *exec.Cmd {
	cmd := exec.CommandContext(ctx, s.binary(), args...)
	cmd.Env = append(os.Environ(), "PFRUN_HOME="+filepath.Join(s.cache, "home"), "PFRUN_GATEWAY=")
	return cmd
}

func (s *site) close(ctx context.Context) error {
	return errors.Join(quietly(s.pfrun(context.WithoutCancel(ctx), "flink", "stop")), os.RemoveAll(s.scratch))
}

// command prepares a contestant's process, installing a peer at its first use.
func (s *site) command(ctx context.Context, c contestant, args ...string) (*exec.Cmd, error) {
	with := func(script string, before ...string) []string {
		return append(append(before, filepath.Join(s.scratch, "scripts", script)), args...)
	}
	switch c {
	case embedded:
		return s.pfrun(ctx, with("pfrun.js", "--engine", "embedded")...), nil
	case flink:
		return s.pfrun(ctx, with("pfrun.js", "--engine", "flink")...), nil
	case byHand:
		return s.pfrun(ctx, with("by_hand.js", "-D", "parallelism.default="+strconv.Itoa(runtime.NumCPU()))...), nil
	case pyflink:
		bin, err := s.installPyFlink(ctx)
		cmd := exec.CommandContext(ctx, filepath.Join(bin, "python"), with("flink.py")...)
		cmd.Env = append(os.Environ(), "PATH="+bin+string(os.PathListSeparator)+os.Getenv("PATH"))
		return cmd, err
	default:
		modules, err := s.installPolars(ctx)
		cmd := exec.CommandContext(ctx, "node", with("polars.cjs")...)
		cmd.Env = append(os.Environ(), "NODE_PATH="+modules)
		return cmd, err
	}
}

func (s *site) installPyFlink(ctx context.Context) (bin string, err error) {
	venv := filepath.Join(s.cache, "pyflink")
	bin = filepath.Join(venv, "bin")
	return bin, once(venv, func() error {
		if err := quietly(exec.CommandContext(ctx, "python3", "-m", "venv", venv)); err != nil {
			return err
		}
		return quietly(exec.CommandContext(ctx, filepath.Join(bin, "pip"), "install", "apache-flink==2.2.1"))
	})
}

func (s *site) installPolars(ctx context.Context) (modules string, err error) {
	prefix := filepath.Join(s.cache, "polars")
	args := []string{"install", "--prefix", prefix, "--no-audit", "--no-fund", "nodejs-polars@0.26.1"}
	if runtime.GOOS == "linux" && runtime.GOARCH == "amd64" {
		args = append(args, "nodejs-polars-linux-x64-gnu@0.26.1") // npm skips it on Node 20
	}
	return filepath.Join(prefix, "node_modules"), once(prefix, func() error { return quietly(exec.CommandContext(ctx, "npm", args...)) })
}

// once makes what belongs at path, unless an earlier run finished doing so.
func once(path string, create func() error) error {
	marker := path + ".done"
	if _, err := os.Stat(marker); err == nil {
		return nil
	}
	log.Printf("preparing %s", filepath.Base(path))
	if err := create(); err != nil {
		return err
	}
	return os.WriteFile(marker, nil, 0o600)
}

// quietly runs a command, showing its output only if it fails.
func quietly(cmd *exec.Cmd) error {
	if output, err := cmd.CombinedOutput(); err != nil {
		return fmt.Errorf("%s: %w\n%s", cmd, err, output)
	}
	return nil
}
