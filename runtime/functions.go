package runtime

import (
	"io"
	"sync"

	"github.com/dop251/goja"
	"github.com/dop251/goja/file"

	"pfrun/bindings/closure"
	"pfrun/dataframe"
	"pfrun/runtime/console"
	"pfrun/runtime/globals"
)

func (r *Runtime) newClosures() *closure.Registry {
	return closure.NewRegistry(r.vm, closure.Host{
		Shim: globals.ShimSource,
		Locate: func(position file.Position) (dataframe.Position, bool) {
			location, ok := r.loader.Locate(position)
			return dataframe.Position(location.Position), ok && !location.InPackage
		},
	})
}

// realms returns what makes the runtimes of script functions. Their console writes to stderr, as they are not the script's results.
func realms(stderr io.Writer) func() *goja.Runtime {
	shared := &lockedWriter{out: stderr}
	return func() *goja.Runtime {
		vm := goja.New()
		vm.SetMaxCallStackSize(maxCallDepth)
		globals.Install(vm)
		globals.Define(vm.GlobalObject(), "console", console.New(console.NewPrinter(vm), shared, shared, false))
		return vm
	}
}

type lockedWriter struct {
	mutex sync.Mutex
	out   io.Writer
}

func (w *lockedWriter) Write(text []byte) (int, error) {
	w.mutex.Lock()
	defer w.mutex.Unlock()
	return w.out.Write(text)
}
