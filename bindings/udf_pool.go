package bindings

import (
	"cmp"
	"errors"
	"runtime"
	"sync"
	"time"

	"github.com/dop251/goja"

	"pfrun/dataframe"
)

// programName is the file of a program's stack frames.
const programName = "program"

const ballastSize, callsBeforeBallast = 24 << 20, 16

var errStopped = errors.New("the query has ended")

// pool runs a program on as many runtimes as there are callers at once.
type pool struct {
	program   *dataframe.ScriptProgram
	compiled  func() (*goja.Program, error)
	newRealm  func() *goja.Runtime
	zone      *time.Location
	batchSize int
	// turns has a place for each call that may run.
	turns chan struct{}
	// ballast is never touched, so it takes no memory. Without it, goja's garbage starts a collection every few thousand rows.
	ballast []byte

	mutex     sync.Mutex
	all, idle []*worker
	calls     int
	stopped   bool
}

func newPool(program *dataframe.ScriptProgram, d *declaration, zone *time.Location, newRealm func() *goja.Runtime) *pool {
	cores := int64(runtime.NumCPU())
	return &pool{
		program: program, newRealm: newRealm, zone: zone, batchSize: int(d.batchSize),
		turns:    make(chan struct{}, min(cmp.Or(d.concurrency, cores), cores)),
		compiled: sync.OnceValues(func() (*goja.Program, error) { return goja.Compile(programName, program.Text, true) }),
	}
}

// Call runs the rows on one runtime.
func (p *pool) Call(rows [][]dataframe.Value) ([]dataframe.Value, error) {
	p.turns <- struct{}{}
	defer func() { <-p.turns }()
	w := p.take()
	if w == nil {
		return nil, errStopped
	}
	results, err := w.run(rows)
	if err == nil {
		p.mutex.Lock()
		defer p.mutex.Unlock()
		p.idle = append(p.idle, w)
	}
	return results, err
}

func (p *pool) take() *worker {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	if p.stopped {
		return nil
	}
	if p.calls++; p.calls == callsBeforeBallast {
		p.ballast = make([]byte, ballastSize)
	}
	if last := len(p.idle) - 1; last >= 0 {
		w := p.idle[last]
		p.idle = p.idle[:last]
		return w
	}
	w := &worker{pool: p, converter: newConverter(p.newRealm())}
	p.all = append(p.all, w)
	return w
}

// Stop interrupts every runtime.
func (p *pool) Stop() {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	p.stopped = true
	for _, w := range p.all {
		w.runtime.Interrupt(errStopped)
	}
}
