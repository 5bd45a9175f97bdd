package runtime

import (
	"errors"
	"fmt"
	"io"
	"net/url"
	"path/filepath"
	goruntime "runtime"
	"strconv"
	"strings"
	"syscall"

	"github.com/dop251/goja"

	"pfrun/runtime/globals"
)

// ExitError reports that a script called process.exit, or ended with process.exitCode set.
type ExitError struct{ Code int }

func (e *ExitError) Error() string { return fmt.Sprintf("the script exited with code %d", e.Code) }

// ErrOutputClosed reports that a script was stopped because nothing reads its output any more.
var ErrOutputClosed = errors.New("the output was closed")

// stoppingWriter stops the script when its output cannot be written.
type stoppingWriter struct {
	out     io.Writer
	runtime *Runtime
}

func (w stoppingWriter) Write(data []byte) (int, error) {
	if w.out == nil {
		return len(data), nil
	}
	n, err := w.out.Write(data)
	switch {
	case errors.Is(err, syscall.EPIPE):
		w.runtime.stop(ErrOutputClosed)
	case err != nil:
		w.runtime.stop(fmt.Errorf("cannot write the output: %w", err))
	}
	return n, err
}

func (r *Runtime) newProcess() *goja.Object {
	env := r.vm.NewObject()
	for _, entry := range r.options.Env {
		name, value, _ := strings.Cut(entry, "=")
		_ = env.Set(name, value)
	}
	process := r.vm.NewObject()
	_ = process.Set("argv", r.vm.NewArray("pfrun"))
	_ = process.Set("env", env)
	_ = process.Set("platform", strings.Replace(goruntime.GOOS, "windows", "win32", 1))
	_ = process.Set("exitCode", goja.Undefined())
	_ = process.Set("stdout", r.newStream(r.options.Stdout))
	_ = process.Set("stderr", r.newStream(r.options.Stderr))
	_ = process.Set("cwd", func() string { return r.options.Dir })
	_ = process.Set("exit", func(call goja.FunctionCall) goja.Value {
		r.stop(&ExitError{Code: r.exitCode(call.Argument(0))})
		return goja.Undefined()
	})
	globals.DefineShim(r.vm, process, "nextTick")
	return process
}

func (r *Runtime) setArgv(script string) {
	argv := []any{"pfrun", script}
	for _, arg := range r.options.Args {
		argv = append(argv, arg)
	}
	_ = r.process.Set("argv", r.vm.NewArray(argv...))
}

// exitCode reads the argument of process.exit, or else process.exitCode.
// What no shell could tell from success, such as 256 or a word, is 1.
func (r *Runtime) exitCode(given goja.Value) int {
	if goja.IsUndefined(given) {
		given = r.process.Get("exitCode")
	}
	if isAbsent(given) {
		return 0
	}
	if _, isObject := given.(*goja.Object); !isObject {
		if code, err := strconv.Atoi(given.String()); err == nil && (code == 0 || code&0xff != 0) {
			return code & 0xff
		}
	}
	return 1
}

func (r *Runtime) newStream(out io.Writer) *goja.Object {
	stream := r.vm.NewObject()
	_ = stream.Set("write", func(call goja.FunctionCall) goja.Value {
		switch data := call.Argument(0).Export().(type) {
		case string:
			_, _ = io.WriteString(out, data)
		case []byte:
			_, _ = out.Write(data)
		default:
			panic(r.vm.NewTypeError("write takes a string or a Uint8Array"))
		}
		return r.vm.ToValue(true)
	})
	return stream
}

// newHost builds the object that the loader's programs expect.
func (r *Runtime) newHost(modules map[string]any) *goja.Object {
	host := r.vm.NewObject()
	_ = host.Set("modules", modules)
	_ = host.DefineAccessorProperty("meta", r.vm.ToValue(r.importMeta), nil, goja.FLAG_FALSE, goja.FLAG_FALSE)
	return host
}

// importMeta describes the file that asks. All files share one bundle, so only the stack can tell which it is.
func (r *Runtime) importMeta(goja.FunctionCall) goja.Value {
	meta := r.vm.NewObject()
	for _, frame := range r.vm.CaptureCallStack(nearFrames, nil) {
		if location, ok := r.loader.Locate(frame.Position()); ok {
			_ = meta.Set("dirname", filepath.Dir(location.Path))
			_ = meta.Set("filename", location.Path)
			_ = meta.Set("url", (&url.URL{Scheme: "file", Path: filepath.ToSlash(location.Path)}).String())
			break
		}
	}
	return meta
}

func isAbsent(value goja.Value) bool {
	return value == nil || goja.IsUndefined(value) || goja.IsNull(value)
}
