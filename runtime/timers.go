package runtime

import (
	"container/heap"
	"math"
	"slices"
	"time"

	"github.com/dop251/goja"

	"pfrun/runtime/globals"
)

type timer struct {
	id       int64
	due      time.Time
	interval time.Duration // 0 for a timer that fires once
	callback goja.Callable
	args     []goja.Value
	handle   *goja.Object
	unrefed  bool
	index    int // in the queue
}

// timers implements setTimeout and its relatives.
type timers struct {
	vm        *goja.Runtime
	queue     timerQueue
	active    map[int64]*timer
	lastID    int64
	keepAlive int // how many active timers the script waits for
}

func (t *timers) install() {
	t.active = map[int64]*timer{}
	global := t.vm.GlobalObject()
	globals.Define(global, "setTimeout", t.vm.ToValue(func(callback, delay goja.Value, args ...goja.Value) goja.Value {
		return t.start(callback, args, delayOf(delay), 0)
	}))
	globals.Define(global, "setInterval", t.vm.ToValue(func(callback, delay goja.Value, args ...goja.Value) goja.Value {
		return t.start(callback, args, delayOf(delay), delayOf(delay))
	}))
	globals.Define(global, "setImmediate", t.vm.ToValue(func(callback goja.Value, args ...goja.Value) goja.Value {
		return t.start(callback, args, 0, 0)
	}))
	for _, name := range []string{"clearTimeout", "clearInterval", "clearImmediate"} {
		globals.Define(global, name, t.vm.ToValue(func(call goja.FunctionCall) goja.Value {
			t.clear(t.active[call.Argument(0).ToInteger()])
			return goja.Undefined()
		}))
	}
}

// delayOf reads milliseconds as Node does: at least one, also for a value that is no number.
func delayOf(value goja.Value) time.Duration {
	if value == nil || !(value.ToFloat() >= 1) {
		return time.Millisecond
	}
	return time.Duration(min(value.ToFloat(), math.MaxUint32)) * time.Millisecond
}

func (t *timers) start(function goja.Value, args []goja.Value, delay, interval time.Duration) goja.Value {
	callback, ok := goja.AssertFunction(function)
	if !ok {
		panic(t.vm.NewTypeError("a timer's callback must be a function"))
	}
	t.lastID++
	started := &timer{id: t.lastID, due: time.Now().Add(delay), interval: interval, callback: callback, args: slices.Clone(args)}
	started.handle = t.newHandle(started)
	t.active[started.id] = started
	t.keepAlive++
	heap.Push(&t.queue, started)
	return started.handle
}

func (t *timers) newHandle(of *timer) *goja.Object {
	handle := t.vm.NewObject()
	setRef := func(unrefed bool) goja.Value {
		return t.vm.ToValue(func(goja.FunctionCall) goja.Value {
			if t.active[of.id] != nil && unrefed != of.unrefed {
				t.keepAlive += weight(unrefed) - weight(of.unrefed)
			}
			of.unrefed = unrefed
			return handle
		})
	}
	globals.Define(handle, "ref", setRef(false))
	globals.Define(handle, "unref", setRef(true))
	globals.Define(handle, "valueOf", t.vm.ToValue(func(goja.FunctionCall) goja.Value { return t.vm.ToValue(of.id) }))
	_ = handle.DefineDataPropertySymbol(goja.SymToStringTag, t.vm.ToValue("Timeout"), goja.FLAG_FALSE, goja.FLAG_TRUE, goja.FLAG_FALSE)
	return handle
}

func weight(unrefed bool) int {
	if unrefed {
		return 0
	}
	return 1
}

func (t *timers) clear(cleared *timer) {
	if cleared == nil || t.active[cleared.id] == nil {
		return
	}
	delete(t.active, cleared.id)
	t.keepAlive -= weight(cleared.unrefed)
	heap.Remove(&t.queue, cleared.index)
}

func (t *timers) next() (time.Time, bool) {
	if len(t.queue) == 0 {
		return time.Time{}, false
	}
	return t.queue[0].due, true
}

// take returns the earliest timer, which is then either rescheduled or over.
func (t *timers) take() *timer {
	first := t.queue[0]
	if first.interval == 0 {
		t.clear(first)
	} else {
		first.due = time.Now().Add(first.interval)
		heap.Fix(&t.queue, 0)
	}
	return first
}

// timerQueue is a heap, earliest first.
type timerQueue []*timer

func (q *timerQueue) Len() int { return len(*q) }

func (q *timerQueue) Less(i, j int) bool {
	a, b := (*q)[i], (*q)[j]
	return a.due.Before(b.due) || a.due.Equal(b.due) && a.id < b.id
}

func (q *timerQueue) Swap(i, j int) {
	(*q)[i], (*q)[j] = (*q)[j], (*q)[i]
	(*q)[i].index, (*q)[j].index = i, j
}

func (q *timerQueue) Push(value any) {
	pushed := value.(*timer)
	pushed.index = len(*q)
	*q = append(*q, pushed)
}

func (q *timerQueue) Pop() any {
	last := (*q)[len(*q)-1]
	*q = (*q)[:len(*q)-1]
	return last
}
