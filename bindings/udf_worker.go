package bindings

import (
	"cmp"
	_ "embed"
	"errors"
	"fmt"
	"reflect"
	"slices"
	"strings"
	"time"

	"github.com/dop251/goja"

	"pfrun/dataframe"
	"pfrun/dataframe/sqlgen"
	"pfrun/engine"
)

//go:embed utc.js
var utcSource string

// worker is one runtime with its own copy of a program. Values cross as they do in collect() and from_records().
type worker struct {
	*pool
	*converter
	// The program's methods, of which it has either call, perhaps with batch, or the other three.
	call, batch, create, accumulate, finish goja.Callable
	result, state                           resultType
	args                                    []goja.Value
	// input is what the running call was given.
	input []dataframe.Value
}

// resultType is a declared type, with what its values need beyond Fit.
type resultType struct {
	dataframe.Type
	option            string
	hasMaps, hasTimes bool
}

func newResultType(option string, t dataframe.Type) resultType {
	return resultType{t, option, t.Contains(dataframe.Map), t.Contains(dataframe.Timestamps)}
}

func (w *worker) run(rows [][]dataframe.Value) (results []dataframe.Value, err error) {
	defer func() {
		// The converter passes on what a getter throws, and an interrupt, as a panic.
		switch thrown := recover().(type) {
		case nil:
		case error:
			err = thrown
		case goja.Value:
			err = errors.New(thrown.String())
		default:
			panic(thrown)
		}
		err = w.explain(err)
	}()
	if w.call == nil && w.create == nil {
		if err := w.load(); err != nil {
			return nil, err
		}
	}
	results = make([]dataframe.Value, len(rows))
	if w.batch != nil {
		return results, w.runBatches(rows, results)
	}
	for i, row := range rows {
		if w.create != nil {
			results[i], err = w.fold(row[0])
		} else {
			w.input = row
			results[i], err = w.invoke(w.call, &w.result, nil, row)
		}
		if err != nil {
			return nil, err
		}
	}
	return results, nil
}

func (w *worker) load() error {
	vm, f := w.runtime, w.program.Function
	w.result, w.state = newResultType("return_dtype", f.Returns()), newResultType("accumulator_type", f.Accumulator)
	module := &Module{vm: vm, converter: w.converter}
	module.pf = module.namespace("pf")
	module.bindErrors()
	module.bindDecimal()
	w.define(vm.GlobalObject(), "pf", module.Exports(), goja.FLAG_FALSE)
	realm := vm.NewObject()
	w.define(realm, "date", func(millis, nanos int64) goja.Value {
		return w.newDate(time.UnixMilli(millis).Add(time.Duration(nanos)))
	}, goja.FLAG_TRUE)

	compiled, err := w.compiled()
	if err != nil {
		return err
	}
	if _, offset := time.Now().Zone(); offset != 0 || time.Unix(0, 0).Format("MST") != "UTC" {
		if _, err := w.start(goja.MustCompile("utc", utcSource, true), realm); err != nil {
			return err
		}
	}
	methods, err := w.start(compiled, realm)
	if err != nil {
		return err
	}
	for name, method := range map[string]*goja.Callable{
		"call": &w.call, "batch": &w.batch, "create": &w.create, "accumulate": &w.accumulate, "finish": &w.finish,
	} {
		*method, _ = goja.AssertFunction(methods.(*goja.Object).Get(name))
	}
	return nil
}

// start calls the function that a program evaluates to.
func (w *worker) start(program *goja.Program, realm goja.Value) (goja.Value, error) {
	value, err := w.runtime.RunProgram(program)
	if err != nil {
		return nil, err
	}
	start, _ := goja.AssertFunction(value)
	return start(nil, realm)
}

// invoke calls a method with the arguments, after first if there is one.
func (w *worker) invoke(method goja.Callable, t *resultType, first goja.Value, args []dataframe.Value) (dataframe.Value, error) {
	if w.args = w.args[:0]; first != nil {
		w.args = append(w.args, first)
	}
	for _, arg := range args {
		engine.SortMaps(arg)
		w.args = append(w.args, w.toJS(arg))
	}
	value, err := w.settled(method(nil, w.args...))
	if err != nil {
		return nil, err
	}
	return w.fit(value, t)
}

// settled takes the value of an async function, whose promise has had its turn by the time the call returns.
func (w *worker) settled(value goja.Value, err error) (goja.Value, error) {
	object, ok := value.(*goja.Object)
	if !ok || object.ExportType() != reflect.TypeFor[*goja.Promise]() {
		return value, err
	}
	switch promise := object.Export().(*goja.Promise); promise.State() {
	case goja.PromiseStateFulfilled:
		return promise.Result(), nil
	case goja.PromiseStateRejected:
		return nil, w.runtime.Try(func() { panic(promise.Result()) })
	}
	return nil, errors.New("its promise never settles")
}

func (w *worker) fit(value goja.Value, t *resultType) (dataframe.Value, error) {
	if t.Kind == dataframe.Float64 && goja.IsNumber(value) {
		return value.ToFloat(), nil
	}
	v, err := w.fromJS(value)
	if _, isText := v.(string); isText && err == nil && t.Kind == dataframe.String && t.Precision == 0 {
		return v, nil
	}
	if err == nil {
		v, err = dataframe.Fit(v, t.Type)
	}
	if err == nil && (t.hasMaps || t.hasTimes) {
		v, err = w.settleNested(v)
	}
	if err != nil {
		return nil, fmt.Errorf("its result does not match %s: %w", t.option, err)
	}
	if t == &w.result && (t.hasMaps || t.hasTimes) && !sqlgen.Storable(v, t.Type) {
		return nil, fmt.Errorf("the embedded engine cannot hold its result %s; use --engine flink", dataframe.Brief(v))
	}
	return v, nil
}

// settleNested gives each wall clock in a new value its zone, and refuses a map whose keys became equal.
func (w *worker) settleNested(v dataframe.Value) (_ dataframe.Value, err error) {
	settle := func(part *dataframe.Value) {
		if err == nil {
			*part, err = w.settleNested(*part)
		}
	}
	switch v := v.(type) {
	case dataframe.WallClock:
		return v.In(w.zone), nil
	case dataframe.RowValue:
		_, err = w.settleNested(v.Values)
	case []dataframe.Value:
		for i := range v {
			settle(&v[i])
		}
	case dataframe.MapValue:
		keys := map[string]bool{}
		for i := range v {
			settle(&v[i].Key)
			settle(&v[i].Value)
			keys[dataframe.Display(v[i].Key)] = true
		}
		if err == nil && len(keys) < len(v) {
			err = errors.New("a map has the same key twice")
		}
	}
	return v, err
}

// fold makes the accumulator an SQL value after each row, as Flink must, so that it behaves alike.
func (w *worker) fold(group dataframe.Value) (dataframe.Value, error) {
	w.input = nil
	state, err := w.invoke(w.create, &w.state, nil, nil)
	rows, _ := group.([]dataframe.Value)
	for i := 0; i < len(rows) && err == nil; i++ {
		w.input = rows[i].(dataframe.RowValue).Values
		engine.SortMaps(state)
		state, err = w.invoke(w.accumulate, &w.state, w.toJS(state), w.input)
	}
	if err != nil {
		return nil, err
	}
	w.input = []dataframe.Value{state}
	return w.invoke(w.finish, &w.result, nil, w.input)
}

func (w *worker) runBatches(rows [][]dataframe.Value, results []dataframe.Value) error {
	for batch := range slices.Chunk(rows, cmp.Or(w.batchSize, len(rows)+1)) {
		args := []goja.Value{w.runtime.ToValue(len(batch))}
		w.input = make([]dataframe.Value, len(batch[0]))
		for c := range w.input {
			column := make([]dataframe.Value, len(batch))
			for i, row := range batch {
				column[i] = row[c]
			}
			engine.SortMaps(column)
			w.input[c], args = column, append(args, w.toJS(column))
		}
		values, err := w.settled(w.batch(nil, args...))
		if err != nil {
			return err
		}
		items, _ := itemsOf(values)
		for i, item := range items {
			w.input = batch[i]
			if results[i], err = w.fit(item, &w.result); err != nil {
				return err
			}
		}
		results = results[len(batch):]
	}
	return nil
}

// explain adds the input and the script's line to a failure.
func (w *worker) explain(err error) error {
	if _, interrupted := errors.AsType[*goja.InterruptedError](err); err == nil || interrupted {
		return err
	}
	var cause string
	var stack []goja.StackFrame
	if overflow, ok := errors.AsType[*goja.StackOverflowError](err); ok {
		cause, stack = "RangeError: Maximum call stack size exceeded", overflow.Stack()
	} else if thrown, ok := errors.AsType[*goja.Exception](err); ok {
		cause, stack = "an exception that cannot be printed", thrown.Stack()
		_ = w.runtime.Try(func() { cause = thrown.Value().String() })
	} else {
		cause = err.Error()
	}
	var places [][2]int
	for _, frame := range stack {
		if at := frame.Position(); at.Filename == programName {
			places = append(places, [2]int{at.Line, at.Column})
		}
	}
	inputs := make([]string, len(w.input))
	for i, v := range w.input {
		inputs[i] = dataframe.Brief(v)
	}
	return w.program.Failure(strings.Join(inputs, ", "), cause, places)
}
