package jvm

import (
	"context"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"time"

	"github.com/gofrs/flock"
)

// manifestName is the file, in each cached directory, that maps its jars to their sizes.
const manifestName = "jars.json"

// Digest is a short name for the given content.
func Digest(parts ...string) string {
	hash := sha256.New()
	for _, part := range parts {
		_, _ = fmt.Fprintf(hash, "%d:%s", len(part), part)
	}
	return hex.EncodeToString(hash.Sum(nil)[:8])
}

// Lock takes a lock that other processes honour, saying why if it has to wait.
func (t Toolchain) Lock(ctx context.Context, path, activity string) (unlock func(), err error) {
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		return nil, err
	}
	lock := flock.New(path)
	locked, err := lock.TryLock()
	if err == nil && !locked {
		t.Say("Waiting for another pfrun, which is %s...", activity)
		_, err = lock.TryLockContext(ctx, 25*time.Millisecond)
	}
	return func() { _ = lock.Unlock() }, err
}

// cached returns the jars of the directory with this name, calling build to fill it if need be.
func (t Toolchain) cached(ctx context.Context, name string, build func(dir string) error) ([]string, error) {
	dir, err := filepath.Abs(filepath.Join(t.Dir, name))
	if err != nil {
		return nil, err
	}
	if jars, ok := intactJars(dir); ok {
		return jars, nil
	}
	unlock, err := t.Lock(ctx, dir+".lock", "preparing the same jars")
	if err != nil {
		return nil, err
	}
	defer unlock()
	if jars, ok := intactJars(dir); ok {
		return jars, nil
	}
	// Each attempt has a directory of its own, as a killed pfrun's Maven may still be writing.
	attempts := dir + ".partial"
	_ = os.RemoveAll(attempts)
	defer func() { _ = os.RemoveAll(attempts) }()
	staging := filepath.Join(attempts, fmt.Sprint(os.Getpid()))
	if err := os.MkdirAll(staging, 0o700); err != nil {
		return nil, err
	}
	if err := build(staging); err != nil {
		return nil, err
	}
	if err := publish(staging, dir); err != nil {
		return nil, err
	}
	jars, _ := intactJars(dir)
	return jars, nil
}

func publish(staging, dir string) error {
	entries, err := os.ReadDir(staging)
	if err != nil {
		return err
	}
	sizes := map[string]int64{}
	for _, entry := range entries {
		if info, err := entry.Info(); err == nil && filepath.Ext(entry.Name()) == ".jar" {
			sizes[entry.Name()] = info.Size()
		}
	}
	manifest, err := json.Marshal(sizes)
	if err != nil {
		return err
	}
	if err := os.WriteFile(filepath.Join(staging, manifestName), manifest, 0o600); err != nil {
		return err
	}
	if err := os.RemoveAll(dir); err != nil {
		return err
	}
	return os.Rename(staging, dir)
}

func intactJars(dir string) (jars []string, ok bool) {
	var sizes map[string]int64
	manifest, err := os.ReadFile(filepath.Join(dir, manifestName))
	if err != nil || json.Unmarshal(manifest, &sizes) != nil {
		return nil, false
	}
	for _, name := range slices.Sorted(maps.Keys(sizes)) {
		jar := filepath.Join(dir, name)
		if info, err := os.Stat(jar); err != nil || info.Size() != sizes[name] {
			return nil, false
		}
		jars = append(jars, jar)
	}
	return jars, true
}
