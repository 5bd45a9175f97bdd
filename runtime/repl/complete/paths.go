package complete

import (
	"os"
	"path"
	"path/filepath"
	"strings"
)

// Paths completes a file's path, which is relative to dir. A directory ends with a slash.
func Paths(dir, typed string) Result {
	parent, base := path.Split(typed)
	if filepath.IsAbs(parent) {
		dir = ""
	}
	dir = filepath.Clean(filepath.Join(dir, parent))
	entries, _ := os.ReadDir(dir)
	var paths []string
	for _, entry := range entries {
		name := entry.Name()
		if !strings.HasPrefix(name, base) || base == "" && name[0] == '.' {
			continue
		}
		if info, err := os.Stat(filepath.Join(dir, name)); err == nil && info.IsDir() {
			name += "/"
		}
		paths = append(paths, parent+name)
	}
	return Among(paths, typed)
}
