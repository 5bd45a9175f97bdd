package deploy

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// The fixture is a record as version 1 wrote it. Every later pfrun must resume from it.
func TestVersion1RecordStillResumes(t *testing.T) {
	loaded, err := store{dir: "testdata/v1"}.load("clicks")
	require.NoError(t, err)
	d := &deployment{Cluster: &Cluster{}, record: loaded}
	path, author, err := d.resumePoint(t.Context())
	require.NoError(t, err)
	assert.Regexp(t, `^file:/var/lib/pfrun/state/savepoints/clicks/`+savepointPrefix(author.ID), path)
	assert.True(t, runsSQL(author.ID, author.SQL))
}

func TestRecordThatCannotBeTrustedIsRefused(t *testing.T) {
	fixture, err := os.ReadFile("testdata/v1/clicks.json")
	require.NoError(t, err)
	for content, message := range map[string]string{
		strings.Replace(string(fixture), `"version": 1`, `"version": 2`, 1): "use the newer pfrun",
		strings.Replace(string(fixture), `"id": "`, `"id": "0`, 1):          "is damaged",
		string(fixture[:len(fixture)/2]):                                    "is damaged",
		"{}":                                                                "is damaged",
	} {
		s := store{dir: t.TempDir()}
		require.NoError(t, os.WriteFile(s.path("clicks"), []byte(content), 0o600))
		_, err := s.load("clicks")
		assert.ErrorContains(t, err, message)
	}
}

func TestResumePointAfterACrash(t *testing.T) {
	dir := t.TempDir()
	newRun := func(healthy bool, files ...string) run {
		r := run{ID: newID("clicks", "SQL"), CheckpointDir: "file://" + dir, Healthy: healthy}
		for _, file := range files {
			path := filepath.Join(dir, r.ID, file)
			require.NoError(t, os.MkdirAll(filepath.Dir(path), 0o700))
			require.NoError(t, os.WriteFile(path, nil, 0o600))
		}
		return r
	}
	resume := func(runs ...run) (string, error) {
		d := &deployment{Cluster: &Cluster{local: true}, record: &record{Name: "clicks", Runs: runs}}
		path, _, err := d.resumePoint(t.Context())
		return path, err
	}
	crashed := newRun(true, "chk-9/_metadata", "chk-10/unfinished")

	path, err := resume(crashed, newRun(false))
	require.NoError(t, err)
	assert.Equal(t, "file:"+filepath.Join(dir, crashed.ID, "chk-9"), path, "a job that never worked leaves the one before in charge")

	_, err = resume(crashed, newRun(true))
	assert.ErrorContains(t, err, "cannot find where clicks ended", "older state would repeat what a job that worked has written")
}
