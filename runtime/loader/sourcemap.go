package loader

import (
	"encoding/json"
	"net/url"
	"path/filepath"
	"strings"

	"github.com/dop251/goja/file"
	"github.com/go-sourcemap/sourcemap"

	"pfrun/runtime/report"
)

// source is a file that went into a bundle.
type source struct {
	path  string
	name  string // as shown to the user
	text  string
	lines []string
}

func (s *source) line(number int) string {
	if s.lines == nil {
		breaks := strings.NewReplacer("\r\n", "\n", "\r", "\n", "\u2028", "\n", "\u2029", "\n")
		s.lines = strings.Split(breaks.Replace(s.text), "\n")
	}
	if number < 1 || number > len(s.lines) {
		return ""
	}
	return s.lines[number-1]
}

// Location is a position in a source file.
type Location struct {
	report.Position
	Path      string // absolute
	InPackage bool   // in node_modules, so not the user's own code
}

// Locate maps a position of goja's. It reports false for built-in and generated code.
func (l *Loader) Locate(position file.Position) (Location, bool) {
	source := l.sources[position.Filename]
	if source == nil {
		return Location{}, false
	}
	return Location{
		Position:  report.Position{File: source.name, Line: position.Line, Column: position.Column},
		Path:      source.path,
		InPackage: inPackage(source.path),
	}, true
}

// Frame adds the text of its line to a position.
func (l *Loader) Frame(position report.Position) report.Frame {
	for _, source := range l.sources {
		if source.name == position.File {
			return report.Frame{Position: position, Text: source.line(position.Line)}
		}
	}
	return report.Frame{Position: position}
}

// NextCall finds the first call of a method at or after a position, or else returns that position.
func (l *Loader) NextCall(from report.Position, method string) report.Frame {
	const linesSearched = 200
	start := l.Frame(from)
	if strings.HasPrefix(start.Code(), method) {
		return start
	}
	for frame := start; frame.Line < from.Line+linesSearched; frame = l.Frame(report.Position{File: from.File, Line: frame.Line + 1, Column: 1}) {
		if before, _, found := strings.Cut(frame.Code(), "."+method+"("); found {
			frame.Column += report.UTF16Length(before) + 1
			return frame
		}
	}
	return start
}

// readSourceMap records the bundle's sources, and returns its map in the form that goja needs.
func (l *Loader) readSourceMap(text, code string) (*sourcemap.Consumer, error) {
	var parsed struct {
		Version  int      `json:"version"`
		Sources  []string `json:"sources"`
		Contents []string `json:"sourcesContent,omitempty"`
		Names    []string `json:"names"`
		Mappings string   `json:"mappings"`
	}
	if err := json.Unmarshal([]byte(text), &parsed); err != nil || parsed.Mappings == "" {
		return nil, err
	}
	for i, reference := range parsed.Sources {
		if !strings.HasPrefix(reference, builtInNamespace+":") && !strings.HasPrefix(reference, refusedNamespace+":") {
			parsed.Sources[i] = l.addSource(reference, parsed.Contents[i])
		}
	}
	parsed.Contents, parsed.Mappings = nil, alignMappings(parsed.Mappings, code, len(parsed.Sources))
	parsed.Sources = append(parsed.Sources, bundleName)
	aligned, err := json.Marshal(parsed)
	if err != nil {
		return nil, err
	}
	return sourcemap.Parse("", aligned)
}

// addSource takes a URL relative to the bundle, and returns one that survives goja's handling.
func (l *Loader) addSource(reference, text string) string {
	if unescaped, err := url.PathUnescape(reference); err == nil {
		reference = unescaped
	}
	path := l.Abs(filepath.FromSlash(reference))
	name := path
	if relative, err := filepath.Rel(l.dir, path); err == nil && filepath.IsLocal(relative) {
		name = relative
	}
	reference = strings.NewReplacer("%5B", "[", "%5D", "]").Replace((&url.URL{Path: filepath.ToSlash(path)}).EscapedPath())
	l.sources[file.ResolveSourcemapURL(bundleName, reference).String()] = &source{path: path, name: name, text: text}
	return reference
}
