//go:build cgo

package duck

/*
#include <stdint.h>

extern void pfrunCallFunction(void *info, void *input, void *output);
static inline void *pfrun_handle_as_pointer(uintptr_t handle) { return (void *)handle; }
*/
import "C"

import (
	"fmt"
	"runtime/cgo"
	"sync"
	"time"
	"unsafe"

	capi "github.com/duckdb/duckdb-go-bindings"

	"pfrun/dataframe"
)

// Function is a scalar function written in Go. DuckDB calls it from all its threads, with a vector of rows at a time.
type Function struct {
	// Name must be new to the database, which never forgets a function.
	Name   string
	Params []dataframe.Type
	Result dataframe.Type
	Zone   *time.Location
	Runner dataframe.ScriptRunner
}

// functions are those of one session.
type functions struct {
	mutex   sync.Mutex
	all     []*registered
	failure error
}

type registered struct {
	Function
	session *functions
	params  dataframe.Schema
	handle  cgo.Handle
}

// Register adds a function for this session's statements.
func (c *Conn) Register(f Function) error {
	r := &registered{Function: f, session: &c.functions}
	for _, t := range f.Params {
		r.params = append(r.params, dataframe.Field{Type: t})
	}
	r.handle = cgo.NewHandle(r)
	c.functions.all = append(c.functions.all, r)

	function, anything, result := capi.CreateScalarFunction(), capi.CreateLogicalType(capi.TypeAny), logicalType(f.Result)
	defer capi.DestroyScalarFunction(&function)
	defer destroyTypes([]capi.LogicalType{anything, result})
	capi.ScalarFunctionSetName(function, f.Name)
	capi.ScalarFunctionSetVarargs(function, anything)
	capi.ScalarFunctionSetReturnType(function, result)
	capi.ScalarFunctionSetSpecialHandling(function) // it sees NULLs
	capi.ScalarFunctionSetVolatile(function)
	capi.ScalarFunctionSetExtraInfo(function, C.pfrun_handle_as_pointer(C.uintptr_t(r.handle)), nil)
	capi.ScalarFunctionSetFunction(function, C.pfrunCallFunction)
	if capi.RegisterScalarFunction(c.handle, function) == capi.StateError {
		return fmt.Errorf("DuckDB refused a function that returns %s", f.Result)
	}
	return nil
}

// FunctionFailure returns the first error of the session's functions, of which DuckDB passes on only the text.
func (c *Conn) FunctionFailure() error {
	c.functions.mutex.Lock()
	defer c.functions.mutex.Unlock()
	return c.functions.failure
}

// StopFunctions ends the calls that are running, which DuckDB would wait for, and fails all later ones.
func (c *Conn) StopFunctions() { c.functions.stop(nil) }

func (fs *functions) stop(cause error) {
	fs.mutex.Lock()
	defer fs.mutex.Unlock()
	if fs.failure == nil {
		fs.failure = cause
	}
	for _, f := range fs.all {
		f.Runner.Stop()
	}
}

// release follows the end of the session, after which nothing calls its functions.
func (fs *functions) release() {
	fs.mutex.Lock()
	defer fs.mutex.Unlock()
	for _, f := range fs.all {
		f.handle.Delete()
	}
	fs.all = nil
}

//export pfrunCallFunction
func pfrunCallFunction(rawInfo, input, output unsafe.Pointer) {
	info := capi.FunctionInfo{Ptr: rawInfo}
	f := cgo.Handle(capi.ScalarFunctionGetExtraInfo(info)).Value().(*registered)
	if err := f.call(capi.DataChunk{Ptr: input}, capi.Vector{Ptr: output}); err != nil {
		f.session.stop(err)
		capi.ScalarFunctionSetError(info, "a script function failed: "+err.Error())
	}
}

func (f *registered) call(input capi.DataChunk, output capi.Vector) (err error) {
	defer func() {
		if problem := recover(); problem != nil { // it must not unwind through DuckDB
			err = fmt.Errorf("%v", problem)
		}
	}()
	rows, err := decodeChunk(input, f.params)
	if err != nil {
		return err
	}
	results, err := f.Runner.Call(rows)
	if err != nil {
		return err
	}
	return encoder{f.Zone}.fill(output, results)
}

func destroyTypes(types []capi.LogicalType) {
	for i := range types {
		capi.DestroyLogicalType(&types[i])
	}
}

func logicalType(t dataframe.Type) capi.LogicalType {
	var parts []capi.LogicalType
	defer func() { destroyTypes(parts) }()
	switch t.Kind {
	case dataframe.Decimal:
		return capi.CreateDecimalType(uint8(t.Precision), uint8(t.Scale))
	case dataframe.Array:
		parts = append(parts, logicalType(*t.Elem))
		return capi.CreateListType(parts[0])
	case dataframe.Map:
		parts = append(parts, logicalType(*t.Key), logicalType(*t.Elem))
		return capi.CreateMapType(parts[0], parts[1])
	case dataframe.Row:
		var names []string
		for i, field := range t.Fields {
			parts, names = append(parts, logicalType(field.Type)), append(names, fmt.Sprint("f", i+1))
		}
		return capi.CreateStructType(parts, names)
	}
	ids := map[dataframe.Kind]capi.Type{
		dataframe.Bool: capi.TypeBoolean, dataframe.Int8: capi.TypeTinyInt, dataframe.Int16: capi.TypeSmallInt,
		dataframe.Int32: capi.TypeInteger, dataframe.Int64: capi.TypeBigInt, dataframe.Float32: capi.TypeFloat,
		dataframe.Float64: capi.TypeDouble, dataframe.String: capi.TypeVarchar, dataframe.Bytes: capi.TypeBlob,
		dataframe.Date: capi.TypeDate, dataframe.Time: capi.TypeTime,
		dataframe.Timestamp: capi.TypeTimestamp, dataframe.TimestampLTZ: capi.TypeTimestampTZ,
	}
	if t.Precision > 6 {
		ids[dataframe.Timestamp], ids[dataframe.TimestampLTZ] = capi.TypeTimestampNS, capi.TypeTimestampTZNS
	}
	return capi.CreateLogicalType(ids[t.Kind])
}
