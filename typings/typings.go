// Package typings holds the TypeScript declarations of everything that a script can use,
// and reads their documentation for the prompt and the reference page.
package typings

import (
	"embed"
	"io/fs"
	"slices"
	"strings"
)

//go:embed pf/*.d.ts
var embedded embed.FS

// Config is a tsconfig.json under which scripts are checked as pfrun runs them.
//
//go:embed tsconfig.json
var Config string

// FirstScript runs as it is, and shows what the typings can do.
//
//go:embed first.js
var FirstScript string

const globalsFile = "globals.d.ts"

// Module joins the declarations of pf into one text.
func Module() string {
	names, _ := fs.Glob(Files(), "*.d.ts") // the pattern is valid
	var texts []string
	for _, name := range names {
		if name != globalsFile {
			texts = append(texts, contents(Files(), name))
		}
	}
	return strings.Join(texts, "\n")
}

// Globals declares console, process and the like. They clash with the typings of Node and of browsers.
func Globals() string { return contents(Files(), globalsFile) }

// contents reads a file that is known to exist.
func contents(files fs.FS, name string) string {
	text, _ := fs.ReadFile(files, name)
	return string(text)
}

// Files returns the declaration files, all in one directory.
func Files() fs.FS {
	files, _ := fs.Sub(embedded, "pf") // the name is valid
	return files
}

// Entry documents one member of the pf module.
type Entry struct {
	// Owner is "pf", an object of it such as "pf.config", or a class such as "DataFrame".
	Owner, Name string
	// Signature leaves out the types, as in sort(by, { descending, nulls_first }).
	Signature            string
	Description, Example string
	// Returns is a function's result type. That of a frame begins with "DataFrame".
	Returns string
	// Topic is the heading that the member is listed under.
	Topic string
	// OptionKeys are the keys that the options object takes, and OptionDocs what each is for.
	OptionKeys []string
	OptionDocs map[string]string
}

// All lists the module's members. It reads the declarations at each call.
func All() []Entry { return Read(Files()) }

// Lookup finds the members of a name, which may begin with an owner: "sort", "DataFrame.sort", "df.sort" or "pf.DataType.list".
func Lookup(name string) []Entry {
	name = strings.TrimSuffix(strings.TrimSpace(name), "()")
	dot := strings.LastIndexByte(name, '.')
	owner := name[:max(dot, 0)]
	named := slices.DeleteFunc(All(), func(e Entry) bool { return e.Name != name[dot+1:] })
	owned := slices.DeleteFunc(slices.Clone(named), func(e Entry) bool { return e.Owner != owner && e.Owner != "pf."+owner })
	if len(owned) > 0 {
		return owned
	}
	// What stands before the dot may be any variable.
	return named
}
