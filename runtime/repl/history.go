package repl

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/natefinch/atomic"
)

const maxHistory = 1000

// history is the line editor's history. Its file holds one JSON string a line, with no secrets.
type history struct {
	path    string
	entries []string
	loaded  int      // how many entries came from the file
	stored  []string // this session's entries, as they are in the file
}

func openHistory(path string) *history {
	h := &history{path: path}
	h.entries, _ = h.read()
	h.loaded = len(h.entries)
	return h
}

func (h *history) Write(entry string) (int, error) {
	h.entries = append(h.entries, strings.TrimSpace(entry))
	return len(h.entries), nil
}

func (h *history) GetLine(index int) (string, error) {
	if index < 0 || index >= len(h.entries) {
		return "", errors.New("no such history entry")
	}
	return h.entries[index], nil
}

func (h *history) Len() int  { return len(h.entries) }
func (h *history) Dump() any { return h.entries }

func (h *history) read() ([]string, error) {
	data, err := os.ReadFile(h.path)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, err
	}
	var entries []string
	for line := range strings.Lines(string(data)) {
		var entry string
		if json.Unmarshal([]byte(line), &entry) == nil {
			entries = append(entries, entry)
		}
	}
	return entries, nil
}

// store adds the new entries to the file, which other sessions share. It masks the earlier ones afresh,
// since a text may turn out to be a secret only when a later entry uses it as one.
func (h *history) store(mask func(string) string) error {
	if h.path == "" {
		return nil
	}
	entries, err := h.read()
	if err != nil {
		return err
	}
	var stored []string
	remasked := map[string]string{}
	for i, entry := range h.entries[h.loaded:] {
		stored = append(stored, mask(entry))
		if i < len(h.stored) {
			remasked[h.stored[i]] = stored[i]
		} else {
			entries = append(entries, stored[i])
		}
	}
	var out bytes.Buffer
	encoder := json.NewEncoder(&out)
	encoder.SetEscapeHTML(false)
	for _, entry := range entries[max(0, len(entries)-maxHistory):] {
		if err := encoder.Encode(cmp.Or(remasked[entry], entry)); err != nil {
			return err
		}
	}
	h.stored = stored
	if err := os.MkdirAll(filepath.Dir(h.path), 0o700); err != nil {
		return err
	}
	return atomic.WriteFile(h.path, &out) // which gives a new file to its owner alone
}
