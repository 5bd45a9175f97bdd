package deploy

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/natefinch/atomic"

	"pfrun/gateway"
)

const (
	recordVersion = 1
	keptRuns      = 20
)

// record is what a machine remembers of one name on one cluster. It holds no secret.
type record struct {
	Version int    `json:"version"`
	Name    string `json:"name"`
	Cluster string `json:"cluster"`
	// Runs are the jobs that the name has had, oldest first.
	Runs []run `json:"runs"`
	// Superseded lists the ended jobs of this name that are known to be no newer than the last run.
	Superseded []string `json:"superseded,omitempty"`
}

// run is one Flink job. It is recorded before it is submitted, so that no crash can orphan it.
type run struct {
	ID      string    `json:"id"`
	Started time.Time `json:"started"`
	// SQL is empty for a job that another machine deployed.
	SQL           string `json:"sql,omitempty"`
	CheckpointDir string `json:"checkpoint_dir"`
	SavepointDir  string `json:"savepoint_dir"`
	// From is what the job resumed from.
	From string `json:"from,omitempty"`
	// Healthy means that the job was seen at work, and so may have published rows.
	Healthy   bool      `json:"healthy,omitempty"`
	Savepoint string    `json:"savepoint,omitempty"`
	Stopped   time.Time `json:"stopped,omitzero"`
	Failure   string    `json:"failure,omitempty"`
}

// CheckName refuses a name that could not be a file's, or part of a URI.
func CheckName(name string) error {
	if !regexp.MustCompile(`^[A-Za-z0-9][\w.-]{0,62}$`).MatchString(name) {
		return fmt.Errorf("%q cannot name a job: use up to 63 letters, digits, dots, hyphens and underscores, and start with a letter or digit", name)
	}
	return nil
}

func (r *record) last() *run {
	if len(r.Runs) == 0 {
		return nil
	}
	return &r.Runs[len(r.Runs)-1]
}

func (r *record) find(id string) *run {
	if i := slices.IndexFunc(r.Runs, func(run run) bool { return run.ID == id }); i >= 0 {
		return &r.Runs[i]
	}
	return nil
}

func (r *record) add(next run) *run {
	r.Runs = append(r.Runs[max(len(r.Runs)+1-keptRuns, 0):], next)
	return r.last()
}

func (r *record) supersede(jobs []gateway.Listed) {
	r.Superseded = nil
	for _, job := range jobs {
		if gateway.IsTerminal(job.Status) {
			r.Superseded = append(r.Superseded, job.ID)
		}
	}
}

// store is the directory of one cluster's records.
type store struct{ dir, cluster string }

func (s store) path(name string) string { return filepath.Join(s.dir, name+".json") }

// load gives a record with no runs for a name that is new.
func (s store) load(name string) (*record, error) {
	content, err := os.ReadFile(s.path(name))
	if errors.Is(err, fs.ErrNotExist) {
		return &record{Version: recordVersion, Name: name, Cluster: s.cluster}, nil
	} else if err != nil {
		return nil, err
	}
	var loaded record
	err = json.Unmarshal(content, &loaded)
	switch {
	case loaded.Version > recordVersion:
		return nil, fmt.Errorf("%s has version %d, and this pfrun reads up to %d; use the newer pfrun that wrote it", s.path(name), loaded.Version, recordVersion)
	case err == nil && loaded.Name != name && strings.EqualFold(loaded.Name, name):
		return nil, fmt.Errorf("this file system cannot tell the name %s from %s, which is in use", name, loaded.Name)
	case err != nil || loaded.Version < 1 || loaded.Name != name || slices.ContainsFunc(loaded.Runs, func(r run) bool { return !isDeployed(name, r.ID) }):
		return nil, fmt.Errorf("%s is damaged; restore it, or remove it and deploy with --from the job's newest savepoint or checkpoint", s.path(name))
	}
	return &loaded, nil
}

func (s store) save(r *record) error {
	content, err := json.MarshalIndent(r, "", "  ")
	if err != nil {
		return err
	}
	return atomic.WriteFile(s.path(r.Name), bytes.NewReader(append(content, '\n')))
}

func (s store) names() ([]string, error) {
	entries, err := os.ReadDir(s.dir)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	}
	var names []string
	for _, entry := range entries {
		if name, ok := strings.CutSuffix(entry.Name(), ".json"); ok && CheckName(name) == nil {
			names = append(names, name)
		}
	}
	return names, err
}
