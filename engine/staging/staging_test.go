package staging

import (
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func create(t *testing.T, dir, names string) {
	for name := range strings.FieldsSeq(names) {
		file := filepath.Join(dir, name)
		require.NoError(t, os.MkdirAll(filepath.Dir(file), 0o777))
		require.NoError(t, os.WriteFile(file, []byte(name), 0o666))
	}
}

// contents lists what the files outside stages hold, which is the name each was created under.
func contents(t *testing.T, dir string) string {
	var texts []string
	require.NoError(t, filepath.WalkDir(dir, func(name string, entry fs.DirEntry, err error) error {
		if err == nil && strings.HasPrefix(entry.Name(), Prefix) {
			return fs.SkipDir
		}
		if err != nil || entry.IsDir() {
			return err
		}
		text, err := os.ReadFile(name)
		texts = append(texts, string(text))
		return err
	}))
	return strings.Join(texts, " ")
}

func stage(t *testing.T, target string, mode Mode, names string) *Stage {
	s, err := Begin(target, mode)
	require.NoError(t, err)
	create(t, s.Dir(), names)
	return s
}

func TestPublish(t *testing.T) {
	for name, c := range map[string]struct {
		mode             Mode
		old, added, want string
	}{
		"append":               {Append, "a k=1/a", "b k=1/b k=2/b", "a b k=1/a k=1/b k=2/b"},
		"overwrite":            {Overwrite, ".keep _SUCCESS a k=1/a", "b", ".keep _SUCCESS b"},
		"overwrite one file":   {Overwrite, "a.json", "b.json", "b.json"},
		"overwrite with none":  {Overwrite, "_SUCCESS a", "_SUCCESS", "_SUCCESS"},
		"overwrite partitions": {OverwritePartitions, "k=1/j=1/a k=1/j=2/a k=2/j=1/a", "k=1/j=1/b k=3/j=1/b", "k=1/j=1/b k=1/j=2/a k=2/j=1/a k=3/j=1/b"},
		"no partition":         {OverwritePartitions, "k=1/a", "_SUCCESS", "_SUCCESS k=1/a"},
		"a new directory":      {Overwrite, "", "b", "b"},
	} {
		t.Run(name, func(t *testing.T) {
			dir := t.TempDir()
			create(t, dir, "zz")
			target := filepath.Join(dir, "out", "data")
			create(t, target, c.old)
			s := stage(t, target, c.mode, c.added)
			assert.Equal(t, strings.TrimSpace(c.old+" zz"), contents(t, dir), "nothing shows early")
			require.NoError(t, Publish(s))
			s.Discard()
			assert.Equal(t, c.want+" zz", contents(t, dir))
			assert.NoDirExists(t, filepath.Join(s.root, s.name))
		})
	}
}

func TestADiscardedStageLeavesNoDirectory(t *testing.T) {
	dir := t.TempDir()
	stage(t, filepath.Join(dir, "out"), Append, "a").Discard()
	entries, err := os.ReadDir(dir)
	require.NoError(t, err)
	assert.Empty(t, entries)
}

func TestNewTargetsMayShareANewParent(t *testing.T) {
	dir := t.TempDir()
	require.NoError(t, Publish(stage(t, dir+"/out/x", Overwrite, "a"), stage(t, dir+"/out/y", Overwrite, "b")))
	assert.Equal(t, "a b", contents(t, dir))
}

func TestAFailureUndoesEarlierStages(t *testing.T) {
	first, second := t.TempDir(), t.TempDir()
	create(t, first, "a.json")
	create(t, second, "k=1") // a file where a directory is needed
	stages := []*Stage{stage(t, first, Overwrite, "b.json"), stage(t, second, Append, "k=1/b")}
	require.Error(t, Publish(stages...))
	stages[0].Discard()
	assert.Equal(t, "a.json", contents(t, first))
}

func TestRecoverFinishesAPublicationKilledAtAnyRename(t *testing.T) {
	for made := range 5 {
		dir := t.TempDir()
		create(t, dir, "k=1/a k=2/a")
		s := stage(t, dir, OverwritePartitions, "k=1/b k=2/b")
		require.NoError(t, locked(dir, func(root *os.Root) error {
			p := planner{Stage: s, files: root.FS()}
			require.NoError(t, p.merge("."))
			moves := slices.Concat(p.additions, p.removals)
			require.NoError(t, s.writeJournal(root, moves))
			for _, m := range moves[:made] {
				require.NoError(t, root.Rename(m.From, m.To))
			}
			return s.owner.Close()
		}))
		require.NoError(t, Recover(dir))
		assert.Equal(t, "k=1/b k=2/b", contents(t, dir))
	}
}

func TestTheNextWriteRemovesOnlyAbandonedStages(t *testing.T) {
	dir := t.TempDir()
	live, killed := stage(t, dir, Append, "a"), stage(t, dir, Append, "b")
	require.NoError(t, killed.owner.Close())
	stage(t, dir, Append, "").Discard()
	assert.DirExists(t, live.Dir())
	assert.NoDirExists(t, killed.Dir())
	assert.Empty(t, contents(t, dir))
}

func TestConcurrentAppendsAllArrive(t *testing.T) {
	dir := t.TempDir()
	var writers sync.WaitGroup
	for _, name := range []string{"k=1/a", "k=1/b", "k=1/c", "k=1/d"} {
		s := stage(t, dir+"/out", Append, name)
		writers.Go(func() { assert.NoError(t, Publish(s)) })
	}
	writers.Wait()
	assert.Equal(t, "k=1/a k=1/b k=1/c k=1/d", contents(t, dir))
}
