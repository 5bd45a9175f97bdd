package loader

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/evanw/esbuild/pkg/api"
)

const (
	builtInNamespace = "pfrun"
	refusedNamespace = "pfrun-refused"

	nodeModules = "assert async_hooks buffer child_process cluster console constants crypto dgram dns events fs http " +
		"http2 https module net os path perf_hooks process querystring readline stream string_decoder timers tls tty " +
		"url util v8 vm worker_threads zlib"
	nodeHint = "Read and write data with pf.read_json, pf.read_csv and the frame's writers, and import a .json file for settings. " +
		"import.meta.dirname is the script's directory."
)

// resolvingInstalled marks the look-up of an installed package that has the name of one of Node's modules.
type resolvingInstalled struct{}

func (l *Loader) setUpPlugin(build api.PluginBuild) {
	build.OnResolve(api.OnResolveOptions{Filter: `^[^./]`}, func(args api.OnResolveArgs) (api.OnResolveResult, error) {
		if _, ok := l.modules[args.Path]; ok {
			return api.OnResolveResult{Path: args.Path, Namespace: builtInNamespace}, nil
		}
		if isNodeModule(args.Path) && args.PluginData == nil && !isInstalled(build, args) {
			return refuseNodeModule(args), nil
		}
		return api.OnResolveResult{}, nil
	})
	build.OnLoad(api.OnLoadOptions{Filter: `.`}, func(args api.OnLoadArgs) (api.OnLoadResult, error) {
		switch args.Namespace {
		case builtInNamespace:
			return api.OnLoadResult{Contents: new(builtInModule(args.Path, l.modules[args.Path]))}, nil
		case refusedNamespace:
			return api.OnLoadResult{Contents: new("throw new Error(" + strconv.Quote(nodeRefusal(args.Path)) + ")")}, nil
		}
		if args.Namespace != "file" || inPackage(args.Path) || len(args.With) > 0 {
			return api.OnLoadResult{}, nil
		}
		text, err := ReadText(args.Path)
		return api.OnLoadResult{Contents: &text, Loader: api.LoaderDefault}, err
	})
}

// ReadText reads a source file without its byte order mark.
// It refuses other encodings than UTF-8, which would silently change the script's strings.
func ReadText(path string) (string, error) {
	data, err := os.ReadFile(path)
	if err != nil {
		return "", err
	}
	if !utf8.Valid(data) {
		return "", errors.New(filepath.Base(path) + " is not UTF-8 text: save it as UTF-8")
	}
	return strings.TrimPrefix(string(data), "\ufeff"), nil
}

func inPackage(path string) bool {
	return strings.Contains(filepath.ToSlash(path), "/node_modules/")
}

func isNodeModule(path string) bool {
	name, _, _ := strings.Cut(path, "/")
	return strings.HasPrefix(path, "node:") || slices.Contains(strings.Fields(nodeModules), name)
}

func isInstalled(build api.PluginBuild, args api.OnResolveArgs) bool {
	found := build.Resolve(args.Path, api.ResolveOptions{
		Importer: args.Importer, ResolveDir: args.ResolveDir, Kind: args.Kind, PluginData: resolvingInstalled{},
	})
	return len(found.Errors) == 0
}

// refuseNodeModule fails an import statement at once. A call fails only if it runs,
// since packages often require Node's modules on paths that a script never takes.
func refuseNodeModule(args api.OnResolveArgs) api.OnResolveResult {
	if args.Kind != api.ResolveJSImportStatement {
		return api.OnResolveResult{Path: args.Path, Namespace: refusedNamespace}
	}
	return api.OnResolveResult{Errors: []api.Message{{Text: nodeRefusal(args.Path), Notes: []api.Note{{Text: nodeHint}}}}}
}

func nodeRefusal(path string) string {
	return fmt.Sprintf("%q is a Node.js module, and pfrun has none of those", path)
}

// builtInModule declares each export, so that a misspelt import fails before the script starts.
func builtInModule(name string, exports []string) string {
	var code strings.Builder
	fmt.Fprintf(&code, "const __module = %s.modules[%q], __export = name => __module[name];\n", HostGlobal, name)
	code.WriteString("export default __module;\n")
	for _, export := range exports {
		fmt.Fprintf(&code, "const __%[1]s_%[2]s = /* @__PURE__ */ __export(%[2]q); export { __%[1]s_%[2]s as %[2]s };\n", name, export)
	}
	return code.String()
}
