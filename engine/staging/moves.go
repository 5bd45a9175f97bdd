package staging

import (
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
)

const journalName = "journal.json"

// move is one rename, with paths relative to a stage's root.
type move struct{ From, To string }

// publish returns the moves that it made, also when it fails.
func (s *Stage) publish(root *os.Root, alone bool) ([]move, error) {
	if err := recoverAll(root, false); err != nil {
		return nil, err
	}
	p := planner{Stage: s, files: root.FS()}
	if err := p.merge("."); err != nil {
		return nil, err
	}
	if len(p.removals) > 0 {
		if err := syncFiles(root, path.Join(s.name, "new")); err != nil {
			return nil, err
		}
	}
	if alone && p.replacesOneFile() {
		old, added := p.removals[0].From, p.additions[0]
		if err := root.Rename(added.From, old); err != nil {
			return nil, err
		}
		_ = root.Rename(old, added.To) // the data is published either way
		return nil, nil
	}
	return s.apply(root, append(p.additions, p.removals...))
}

func (s *Stage) apply(root *os.Root, moves []move) ([]move, error) {
	if len(moves) > 1 {
		if err := s.writeJournal(root, moves); err != nil {
			return nil, err
		}
	}
	for i, m := range moves {
		if err := root.Rename(m.From, m.To); err != nil {
			return moves[:i], err
		}
	}
	return moves, root.RemoveAll(path.Join(s.name, journalName))
}

func (s *Stage) undo(root *os.Root, moves []move) error {
	back := make([]move, len(moves))
	for i, m := range moves {
		back[len(moves)-1-i] = move{From: m.To, To: m.From}
	}
	_, err := s.apply(root, back)
	return err
}

func (s *Stage) writeJournal(root *os.Root, moves []move) error {
	text, err := json.Marshal(moves)
	if err != nil {
		return err
	}
	draft := path.Join(s.name, "draft.json")
	if err := root.WriteFile(draft, text, 0o666); err != nil {
		return err
	}
	return root.Rename(draft, path.Join(s.name, journalName))
}

// replay makes the moves of an abandoned stage's journal that are still to be made.
func replay(root *os.Root, stage string) error {
	journal := path.Join(stage, journalName)
	text, err := root.ReadFile(journal)
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	var moves []move
	if err == nil {
		err = json.Unmarshal(text, &moves)
	}
	if err != nil {
		return err
	}
	for _, m := range moves {
		if err := root.Rename(m.From, m.To); err != nil && !errors.Is(err, fs.ErrNotExist) {
			return err
		}
	}
	return root.Remove(journal)
}

// syncFiles puts new data on the disk before old data leaves it.
func syncFiles(root *os.Root, dir string) error {
	return fs.WalkDir(root.FS(), dir, func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		file, err := root.Open(name)
		if err != nil {
			return err
		}
		return errors.Join(file.Sync(), file.Close())
	})
}

// planner finds the fewest renames that publish a stage.
type planner struct {
	*Stage
	files               fs.FS
	additions, removals []move
}

// merge plans the publication of a directory that exists both in the stage and under the root.
func (p *planner) merge(dir string) error {
	staged, err := fs.ReadDir(p.files, path.Join(p.name, "new", dir))
	if err != nil {
		return err
	}
	existing, err := fs.ReadDir(p.files, dir)
	if err != nil {
		return err
	}
	taken := make(map[string]bool, len(existing))
	for _, entry := range existing {
		taken[entry.Name()] = true
	}
	for _, entry := range staged {
		name := path.Join(dir, entry.Name())
		switch {
		case !taken[entry.Name()]:
			p.additions = append(p.additions, move{From: path.Join(p.name, "new", name), To: name})
		case entry.IsDir():
			err = p.merge(name)
		case !hidden(entry):
			err = fmt.Errorf("%s already exists", filepath.Join(p.root, name))
		}
		if err != nil {
			return err
		}
		delete(taken, entry.Name())
	}
	if p.empties(dir, staged) {
		for _, entry := range existing {
			if taken[entry.Name()] && !hidden(entry) {
				trash := path.Join(p.name, fmt.Sprint("old-", len(p.removals)))
				p.removals = append(p.removals, move{From: path.Join(dir, entry.Name()), To: trash})
			}
		}
	}
	return nil
}

// empties reports whether the directory's old entries go.
func (p *planner) empties(dir string, staged []fs.DirEntry) bool {
	target := filepath.ToSlash(p.below)
	if target != "." && !strings.HasPrefix(dir+"/", target+"/") {
		return false // an ancestor of the target
	}
	getsData := slices.ContainsFunc(staged, func(e fs.DirEntry) bool { return !e.IsDir() && !hidden(e) })
	return p.mode == Overwrite || p.mode == OverwritePartitions && getsData
}

// replacesOneFile reports whether renaming one file over another does all the work, which needs no journal.
func (p *planner) replacesOneFile() bool {
	if len(p.additions) != 1 || len(p.removals) != 1 {
		return false
	}
	added, old := p.additions[0], p.removals[0].From
	info, err := fs.Lstat(p.files, old)
	return err == nil && info.Mode().IsRegular() && path.Dir(old) == path.Dir(added.To) &&
		path.Ext(old) != "" && path.Ext(old) == path.Ext(added.To)
}

func hidden(entry fs.DirEntry) bool {
	return strings.HasPrefix(entry.Name(), ".") || strings.HasPrefix(entry.Name(), "_")
}
