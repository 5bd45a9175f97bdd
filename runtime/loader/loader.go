// Package loader turns a script and its imports into one goja program, and maps that program back to their lines.
package loader

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"strings"

	"github.com/dop251/goja"
	"github.com/dop251/goja/ast"
	"github.com/dop251/goja/parser"
	"github.com/evanw/esbuild/pkg/api"

	"pfrun/bindings/closure"
)

// HostGlobal names the object through which bundled code reaches its host.
// It has `meta`, the import.meta of the calling file, and `modules`, the built-in modules by name.
const HostGlobal = "__pfrun"

// bundleName is the file of the code that no source produced, such as esbuild's helpers.
const bundleName = "/[bundle]"

// Loader compiles scripts and remembers their sources. Each program evaluates to a function,
// which runs the script when called and returns a promise if the script awaits.
type Loader struct {
	// Closures, if set, records the functions of each script that may send one to an engine.
	Closures *closure.Registry
	// Interactive means that later code may send any function.
	Interactive bool

	dir     string
	modules map[string][]string
	sources map[string]*source // by the name in goja's stack frames
}

// New returns a loader that resolves relative paths from dir, an absolute path.
// modules lists the exported names of each built-in module.
func New(dir string, modules map[string][]string) *Loader {
	return &Loader{dir: dir, modules: modules, sources: map[string]*source{}}
}

// Abs resolves a path from the loader's directory.
func (l *Loader) Abs(path string) string {
	if filepath.IsAbs(path) {
		return path
	}
	return filepath.Join(l.dir, path)
}

// File compiles the script at path.
func (l *Loader) File(path string) (*goja.Program, error) {
	info, err := os.Stat(l.Abs(path))
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		return nil, fmt.Errorf("cannot read script %s: %w", path, pathErr.Err)
	}
	if info.IsDir() {
		return nil, fmt.Errorf("cannot read script %s: it is a directory", path)
	}
	if !info.Mode().IsRegular() { // a pipe, which esbuild cannot resolve
		code, err := ReadText(l.Abs(path))
		if err != nil {
			return nil, err
		}
		return l.Code("["+filepath.Base(path)+"]", code)
	}
	options := l.buildOptions()
	options.EntryPoints = []string{l.Abs(path)}
	return l.compile(options, l.restoreLexicalDeclarations)
}

// Code compiles TypeScript or JavaScript text as though it were a file of that name in the loader's directory.
func (l *Loader) Code(name, code string) (*goja.Program, error) {
	return l.compile(l.codeOptions(name, code), l.restoreLexicalDeclarations)
}

// Entry compiles what was typed at a prompt, which must hold no import statement. Its declarations become
// globals, and its function returns the value of a last expression in an array of one.
// Its calls of import and require go to a global require.
func (l *Loader) Entry(name, code string) (*goja.Program, error) {
	options := l.codeOptions(name, code)
	options.TreeShaking = api.TreeShakingFalse
	options.External = []string{"*"} // or the names in a required file would become globals too
	return l.compile(options, shareDeclarations)
}

func (l *Loader) codeOptions(name, code string) api.BuildOptions {
	options := l.buildOptions()
	dir, base := filepath.Split(l.Abs(name))
	options.Stdin = &api.StdinOptions{Contents: code, Sourcefile: base, ResolveDir: dir, Loader: api.LoaderTS}
	return options
}

func (l *Loader) buildOptions() api.BuildOptions {
	return api.BuildOptions{
		AbsWorkingDir: l.dir,
		Outfile:       filepath.Join(l.dir, "[bundle].js"),
		Bundle:        true,
		Format:        api.FormatESModule,  // the only one with top-level await
		Platform:      api.PlatformBrowser, // picks the builds of packages that do without Node's modules
		Banner:        map[string]string{"js": `(async function () { "use strict";`},
		Sourcemap:     api.SourceMapExternal,
		LegalComments: api.LegalCommentsNone,
		Loader:        map[string]api.Loader{"": api.LoaderTS},
		Plugins:       []api.Plugin{{Name: "pfrun", Setup: l.setUpPlugin}},
		Supported: map[string]bool{
			"async-generator": false, "decorators": false, "dynamic-import": false, "using": false,
			"regexp-match-indices": false, "regexp-set-notation": false,
		},
		Define: map[string]string{
			"import.meta": HostGlobal + ".meta",
			"__dirname":   HostGlobal + ".meta.dirname",
			"__filename":  HostGlobal + ".meta.filename",
			// For browsers esbuild would put a constant here.
			"process.env.NODE_ENV": "globalThis.process.env.NODE_ENV",
		},
	}
}

// rewrite edits a parsed bundle. main is the function around the bundled code.
type rewrite func(program *ast.Program, main *ast.FunctionLiteral)

func (l *Loader) compile(options api.BuildOptions, edit rewrite) (*goja.Program, error) {
	result := api.Build(options)
	if len(result.Errors) > 0 {
		return nil, buildError(result.Errors[0])
	}
	code := dropExports(output(result, "].js")) + "})"
	mapping, err := l.readSourceMap(output(result, "].js.map"), code)
	if err != nil {
		return nil, fmt.Errorf("reading the script's source map: %w", err)
	}
	program, err := parser.ParseFile(nil, bundleName, code, 0, parser.WithDisableSourceMaps)
	if err != nil {
		return nil, l.parseError(err, mapping)
	}
	program.File.SetSourceMap(mapping)
	main := program.Body[0].(*ast.ExpressionStatement).Expression.(*ast.FunctionLiteral)
	// A promise forgets where a value other than an Error was thrown, so go without one when possible.
	main.Async = strings.Contains(code, "await")
	// No function can be declared for an engine without that option.
	if l.Closures != nil && (l.Interactive || strings.Contains(code, "return_dtype")) {
		l.Closures.Transform(program, main, options.External != nil)
	}
	edit(program, main)
	compiled, err := goja.CompileAST(program, true)
	if err != nil {
		return nil, l.compileError(err)
	}
	return compiled, nil
}

func output(result api.BuildResult, suffix string) string {
	for _, file := range result.OutputFiles {
		if strings.HasSuffix(file.Path, suffix) {
			return string(file.Contents)
		}
	}
	return ""
}

// dropExports removes the export statement that ends a bundle whose entry has exports.
func dropExports(code string) string {
	start := strings.LastIndex(code, "\nexport ")
	if start < 0 {
		return code
	}
	exports := regexp.MustCompile(`^\nexport (?:\{[^{}]*\}|default ([\w$]+\(\)));\n$`)
	return code[:start] + exports.ReplaceAllString(code[start:], "\n$1\n")
}
