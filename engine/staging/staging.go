// Package staging writes a dataset out of sight and then publishes it by renaming.
//
// Readers skip names that start with a dot, so nothing shows until Publish, and a failed Publish is undone.
// Where one rename is not enough, the renames are journalled first, so that Recover can finish them after a kill.
package staging

import (
	"crypto/rand"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/gofrs/flock"
)

// Prefix starts the name of every staging directory.
const Prefix = ".staging_pfrun_"

// Mode says which old files a publication removes.
type Mode uint8

// The modes. None removes a hidden file.
const (
	Append Mode = iota
	// Overwrite removes everything.
	Overwrite
	// OverwritePartitions empties the directories that get new files.
	OverwritePartitions
)

// Stage is a dataset being written.
type Stage struct {
	// root is the target, or its nearest ancestor that exists: a failed write must not leave an empty dataset.
	root string
	// below leads from root to the target.
	below string
	name  string
	mode  Mode
	// owner is held while the stage is in use, which tells it from what a killed process left.
	owner *flock.Flock
}

// Begin makes a stage for the target directory, which need not exist. Call Discard when done, also after Publish.
func Begin(target string, mode Mode) (*Stage, error) {
	s := &Stage{root: filepath.Clean(target), below: ".", name: Prefix + rand.Text(), mode: mode}
	for {
		info, err := os.Stat(s.root)
		if err == nil && !info.IsDir() {
			return nil, fmt.Errorf("%s is a file, not a directory", s.root)
		}
		if err == nil {
			break
		}
		if !errors.Is(err, fs.ErrNotExist) || s.root == filepath.Dir(s.root) {
			return nil, err
		}
		s.root, s.below = filepath.Dir(s.root), filepath.Join(filepath.Base(s.root), s.below)
	}
	err := locked(s.root, func(root *os.Root) error {
		if err := recoverAll(root, true); err != nil {
			return err
		}
		if err := os.MkdirAll(s.Dir(), 0o777); err != nil {
			return err
		}
		s.owner = directoryLock(filepath.Join(s.root, s.name))
		return s.owner.Lock()
	})
	if err != nil {
		s.Discard()
		return nil, err
	}
	return s, nil
}

// Dir is where the new files go, laid out as they will be under the target.
func (s *Stage) Dir() string { return filepath.Join(s.root, s.name, "new", s.below) }

// Scratch is a path beside Dir for files that are not to be published.
func (s *Stage) Scratch() string { return filepath.Join(s.root, s.name, "scratch") }

// Discard removes what is left of the stage, unless that holds old files which could not be put back.
func (s *Stage) Discard() {
	home := filepath.Join(s.root, s.name)
	if _, err := os.Stat(filepath.Join(home, journalName)); err != nil {
		_ = os.RemoveAll(home) // it is hidden, and the next write tries again
	}
	if s.owner != nil {
		_ = s.owner.Close()
	}
}

// Publish makes the stages' files visible: all of them, or on failure none.
func Publish(stages ...*Stage) error {
	done := make([][]move, 0, len(stages))
	for _, s := range stages {
		err := locked(s.root, func(root *os.Root) error {
			moves, err := s.publish(root, len(stages) == 1)
			done = append(done, moves)
			return err
		})
		if err != nil {
			for i, moves := range slices.Backward(done) {
				err = errors.Join(err, locked(stages[i].root, func(root *os.Root) error { return stages[i].undo(root, moves) }))
			}
			return err
		}
	}
	return nil
}

// Recover finishes any publication in the directory that was killed between two renames,
// and waits for one that is under way.
func Recover(dir string) error {
	return locked(dir, func(root *os.Root) error { return recoverAll(root, false) })
}

func recoverAll(root *os.Root, tidy bool) error {
	entries, err := fs.ReadDir(root.FS(), ".")
	if err != nil {
		return err
	}
	for _, entry := range entries {
		if !entry.IsDir() || !strings.HasPrefix(entry.Name(), Prefix) {
			continue
		}
		owner := directoryLock(filepath.Join(root.Name(), entry.Name()))
		if abandoned, _ := owner.TryLock(); !abandoned {
			continue
		}
		err := replay(root, entry.Name())
		if err == nil && tidy {
			_ = root.RemoveAll(entry.Name()) // another user's leftovers need not stop this write
		}
		_ = owner.Close()
		if err != nil {
			return fmt.Errorf("cannot finish an interrupted write to %s: %w", root.Name(), err)
		}
	}
	return nil
}

// locked keeps other publications out of the directory, and keeps do's renames inside it.
func locked(dir string, do func(*os.Root) error) error {
	root, err := os.OpenRoot(dir)
	if err != nil {
		return err
	}
	defer root.Close() //nolint:errcheck // nothing was written to it
	lock := directoryLock(dir)
	if err := lock.Lock(); err != nil {
		return err
	}
	return errors.Join(do(root), lock.Close())
}

func directoryLock(dir string) *flock.Flock { return flock.New(dir, flock.SetFlag(os.O_RDONLY)) }
