package files

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/dlclark/regexp2/v2"

	"pfrun/dataframe"
	"pfrun/engine/staging"
)

const (
	pathOption    = "path"
	patternOption = "source.path.regex-pattern"
	// successMarker tells the directory that an empty write left from one that is empty by mistake.
	successMarker = "_SUCCESS"
)

// isHidden is Flink's rule for the entries that it skips.
func isHidden(name string) bool { return strings.HasPrefix(name, ".") || strings.HasPrefix(name, "_") }

// list returns the files that Flink would read under a path, in order. There are none only where
// that is expected: in a monitored directory, or in what an empty write left.
func list(root, pattern string, monitored bool) ([]string, error) {
	info, err := os.Stat(root)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return nil, missingPath(root)
	case err != nil:
		return nil, err
	case isHidden(filepath.Base(root)):
		return nil, dataframe.ValueErrorf("Flink skips every name that starts with _ or a dot, and so would read nothing from %s; rename it", root)
	case !info.IsDir() && !info.Mode().IsRegular():
		return nil, dataframe.ValueErrorf("%s is not a regular file; save its contents to one first", root)
	}
	all := []string{root}
	if info.IsDir() {
		if all, err = visibleFiles(root); err != nil {
			return nil, err
		}
	}
	matched, err := matching(all, pattern)
	switch {
	case err != nil || len(matched) > 0 || monitored:
		return matched, err
	case len(all) > 0:
		return nil, dataframe.ValueErrorf("path_regex_pattern %q matches none of the %d files in %s; it must match a whole path, such as %s",
			pattern, len(all), root, all[0])
	case !exists(filepath.Join(root, successMarker)):
		return nil, dataframe.ValueErrorf("there are no files to read in %s (names that start with _ or a dot are skipped)", root)
	}
	return nil, nil
}

func exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}

func missingPath(path string) error {
	if strings.ContainsAny(path, "*?") {
		return dataframe.ValueErrorf(`%s does not exist, and paths take no wildcards; read the directory with a path_regex_pattern such as ".*\\.json"`, path)
	}
	entries, _ := os.ReadDir(filepath.Dir(path)) // only for a suggestion
	names := make([]string, len(entries))
	for i, entry := range entries {
		names[i] = entry.Name()
	}
	if nearest, found := dataframe.Nearest(filepath.Base(path), names); found {
		return dataframe.ValueErrorf("%s does not exist; did you mean %q?", path, nearest)
	}
	return dataframe.ValueErrorf("%s does not exist", path)
}

// visibleFiles follows symbolic links, as Flink does.
func visibleFiles(dir string) ([]string, error) {
	entries, err := os.ReadDir(dir)
	if err == nil && slices.ContainsFunc(entries, func(e fs.DirEntry) bool { return strings.HasPrefix(e.Name(), ".staging_pfrun_") }) {
		if err = staging.Recover(dir); err == nil {
			entries, err = os.ReadDir(dir)
		}
	}
	if err != nil {
		return nil, err
	}
	var paths []string
	for _, entry := range entries {
		if isHidden(entry.Name()) {
			continue
		}
		path, mode := filepath.Join(dir, entry.Name()), entry.Type()
		if mode&fs.ModeSymlink != 0 {
			info, err := os.Stat(path)
			if err != nil {
				return nil, fmt.Errorf("cannot follow a link: %w", err)
			}
			mode = info.Mode()
		}
		switch {
		case mode.IsDir():
			inside, err := visibleFiles(path)
			if err != nil {
				return nil, err
			}
			paths = append(paths, inside...)
		case mode.IsRegular():
			paths = append(paths, path)
		default:
			return nil, dataframe.ValueErrorf("%s is not a regular file", path)
		}
	}
	return paths, nil
}

func matching(paths []string, pattern string) ([]string, error) {
	if pattern == "" {
		return paths, nil
	}
	whole, err := regexp2.Compile(`\A(?:` + pattern + `)\z`)
	if err != nil {
		return nil, dataframe.ValueErrorf(`path_regex_pattern %q is not a regular expression, such as ".*\\.json": %v`, pattern, err)
	}
	var matched []string
	for _, path := range paths {
		ok, err := whole.MatchString(filepath.ToSlash(path))
		if err != nil {
			return nil, err
		}
		if ok {
			matched = append(matched, path)
		}
	}
	return matched, nil
}

// spread picks at most n of the paths, evenly, the first and last among them.
func spread(paths []string, n int) []string {
	if len(paths) <= n {
		return paths
	}
	picked := make([]string, n)
	for i := range picked {
		picked[i] = paths[i*(len(paths)-1)/(n-1)]
	}
	return picked
}
