package main

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"pfrun/typings"
)

// initIn runs pfrun init on a directory that holds these files, and returns what it holds afterwards.
func initIn(t *testing.T, before map[string]string, code int) (after map[string]string, output string) {
	t.Helper()
	a := newTestApp(t, "init")
	for name, content := range before {
		require.NoError(t, os.WriteFile(filepath.Join(a.dir, name), []byte(content), 0o600))
	}
	require.Equal(t, code, a.main(), a.errOut.String())
	entries, err := os.ReadDir(a.dir)
	require.NoError(t, err)
	after = map[string]string{}
	for _, entry := range entries {
		content, err := os.ReadFile(filepath.Join(a.dir, entry.Name()))
		require.NoError(t, err)
		after[entry.Name()] = string(content)
	}
	return after, a.out.String() + a.errOut.String()
}

func TestInitSetsUpAnEmptyDirectory(t *testing.T) {
	files, output := initIn(t, nil, 0)
	assert.Equal(t, "Wrote pf.d.ts\nWrote pf-globals.d.ts\nWrote tsconfig.json\nWrote first.js\nTry it: pfrun first.js\n", output)

	delete(files, "first.js")
	again, output := initIn(t, files, 0)
	assert.Equal(t, "Up to date: pf.d.ts\nUp to date: pf-globals.d.ts\n", output)
	assert.Equal(t, files, again, "a first script that was deleted stays away")
}

func TestInitRefreshesItsOwnTypings(t *testing.T) {
	older := sealed("declare namespace pf {}\n")
	files, output := initIn(t, map[string]string{
		"pf.d.ts": older, "pf-globals.d.ts": strings.ReplaceAll(older, "\n", "\r\n"), "tsconfig.json": "mine", "first.js": "mine",
	}, 0)
	assert.Equal(t, "Refreshed pf.d.ts\nRefreshed pf-globals.d.ts\n", output)
	assert.Equal(t, map[string]string{
		"pf.d.ts": sealed(typings.Module()), "pf-globals.d.ts": sealed(typings.Globals()), "tsconfig.json": "mine", "first.js": "mine",
	}, files)
}

func TestInitKeepsTheUsersFiles(t *testing.T) {
	for _, config := range []string{"tsconfig.json", "jsconfig.json"} {
		files, output := initIn(t, map[string]string{config: "mine", "first.js": "mine"}, 0)
		assert.Contains(t, output, "Kept your editor configuration")
		assert.Equal(t, map[string]string{config: "mine", "first.js": "mine", "pf.d.ts": sealed(typings.Module())}, files)
	}
	for _, content := range []string{"", "mine", sealed(typings.Module()) + "// and mine\n"} {
		before := map[string]string{"pf.d.ts": content}
		files, output := initIn(t, before, 1)
		assert.Contains(t, output, "pf.d.ts was changed, or is not pfrun's")
		assert.Equal(t, before, files)
	}
}
