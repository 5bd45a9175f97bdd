package runtime

import (
	"regexp"
	"slices"
	"strings"

	"github.com/dop251/goja"

	"pfrun/runtime/console"
	"pfrun/runtime/report"
)

const (
	nearFrames = 4 // the caller of a Go function is nearly always among these
	maxCallers = 5
	maxCauses  = 5
)

// thrown is a JavaScript value on its way up as a Go error.
type thrown struct {
	value goja.Value
	stack []goja.StackFrame
}

func (*thrown) Error() string { return "uncaught JavaScript exception" }

// explain turns a script's failure into a report with no secret in it.
func (r *Runtime) explain(err error) error {
	var failure *report.Error
	switch cause := err.(type) { //nolint:errorlint // goja's exceptions unwrap to the Go errors inside them
	case *report.Error:
		failure = cause
	case *goja.StackOverflowError:
		failure = &report.Error{Name: "RangeError", Message: "Maximum call stack size exceeded"}
		r.addStack(failure, cause.Stack())
	case *goja.Exception:
		failure = r.describe(cause.Value(), cause.Stack())
	case *thrown:
		failure = r.describe(cause.value, cause.stack)
	case *ExitError:
		return err
	default:
		failure = r.describeGoError(err)
	}
	failure.Mask(r.Mask)
	return failure
}

// describe reads a thrown value, whose getters and toString may themselves throw.
func (r *Runtime) describe(value goja.Value, stack []goja.StackFrame) *report.Error {
	failure := &report.Error{Name: "Uncaught exception"}
	r.lastThrown = value
	_ = r.try(func() { r.readThrown(failure, value, stack, maxCauses) })
	return failure
}

// try runs Go code that touches JavaScript values, and returns what those throw.
func (r *Runtime) try(work func()) error {
	function, _ := goja.AssertFunction(r.vm.ToValue(func(goja.FunctionCall) goja.Value {
		work()
		return goja.Undefined()
	}))
	_, err := function(goja.Undefined())
	return err
}

func (r *Runtime) readThrown(failure *report.Error, value goja.Value, stack []goja.StackFrame, causesLeft int) {
	object, ok := value.(*goja.Object)
	if !ok || !r.printer.IsError(object) {
		r.addStack(failure, stack)
		failure.Message = r.printer.Inspect(value, console.Options{})
		return
	}
	if object.ClassName() == "Error" {
		// Throwing is the only way to the frames that an Error recorded when it was made.
		stack = r.vm.Try(func() { panic(object) }).Stack()
	}
	r.addStack(failure, r.withoutConstructors(stack))
	failure.Name, failure.Message = console.ErrorName(object), textOf(object, "message")
	if failure.Hint = textOf(object, "hint"); failure.Hint == "" {
		failure.Hint = hintFor(failure.Message)
	}
	r.pointAtMissingMethod(failure)
	if wrapped := object.Get("value"); wrapped != nil && failure.Name == "GoError" {
		failure.Name = "Error"
		failure.Err, _ = wrapped.Export().(error)
	}
	if step, ok := object.Get("step").(*goja.Object); ok && step.Get("line") != nil && step.Get("column") != nil {
		r.addStep(failure, report.Position{
			File: textOf(step, "file"), Line: int(step.Get("line").ToInteger()), Column: int(step.Get("column").ToInteger()),
		})
	}
	r.addDetail(failure, "sql", textOf(object, "sql"))
	r.addDetail(failure, "trace", textOf(object, "trace"))
	if cause := object.Get("cause"); !isAbsent(cause) && causesLeft > 0 {
		failure.Cause = &report.Error{Name: "value"}
		r.readThrown(failure.Cause, cause, nil, causesLeft-1)
	}
}

func textOf(object *goja.Object, name string) string {
	if value := object.Get(name); !isAbsent(value) {
		return value.String()
	}
	return ""
}

// withoutConstructors drops the super() calls of an Error's subclasses, to start at the `new`.
func (r *Runtime) withoutConstructors(stack []goja.StackFrame) []goja.StackFrame {
	for len(stack) > 1 {
		location, _ := r.loader.Locate(stack[0].Position())
		code := r.loader.Frame(location.Position).Code()
		if !strings.HasPrefix(code, "super(") && !strings.HasPrefix(code, "class ") {
			break
		}
		stack = stack[1:]
	}
	return stack
}

// addStack shows the innermost line of the user's own code, and lists the calls that led to it.
func (r *Runtime) addStack(failure *report.Error, stack []goja.StackFrame) {
	for _, frame := range stack {
		location, ok := r.loader.Locate(frame.Position())
		if !ok || location.InPackage && !r.options.Engine.Verbose {
			continue
		}
		if len(failure.Frames) == 0 {
			failure.Frames = []report.Frame{r.loader.Frame(location.Position)}
			continue
		}
		caller := location.String()
		repeated := location.Position == failure.Frames[0].Position || slices.Contains(failure.Callers, caller)
		if !repeated && (r.options.Engine.Verbose || len(failure.Callers) < maxCallers) {
			failure.Callers = append(failure.Callers, caller)
		}
	}
}

// pointAtMissingMethod corrects goja, which puts the failed look-up of a method at the call before it in a chain.
func (r *Runtime) pointAtMissingMethod(failure *report.Error) {
	missing := regexp.MustCompile(`(?:has no member|has no (?:column or )?method|Cannot read property) ['"]([\w$]+)['"]`)
	if match := missing.FindStringSubmatch(failure.Message); match != nil && len(failure.Frames) > 0 {
		failure.Frames[0] = r.loader.NextCall(failure.Frames[0].Position, match[1])
	}
}

// addStep shows the line that made a failing plan step, unless that line is shown already.
func (r *Runtime) addStep(failure *report.Error, step report.Position) {
	frame := r.loader.Frame(step)
	if len(failure.Frames) > 0 {
		frame.Label = "the step that failed"
	}
	shown := slices.ContainsFunc(failure.Frames, func(other report.Frame) bool { return other.Position == step })
	if step.Line > 0 && !shown {
		failure.Frames = append(failure.Frames, frame)
	}
}

// hintFor explains the messages that a habit from Node or the browser leads to.
func hintFor(message string) string {
	switch {
	case strings.HasPrefix(message, "Dynamic require of"):
		return "Imports are resolved before the script starts, so a module's path must be written out."
	case message == "Buffer is not defined":
		return "Use Uint8Array, with TextEncoder, TextDecoder, toBase64 and toHex."
	case message == "fetch is not defined":
		return "Scripts reach data through pf's readers and writers."
	case message == "URL is not defined":
		return "A file beside the script is at `${import.meta.dirname}/name`."
	case message == "Intl is not defined":
		return "Numbers have toLocaleString, strings localeCompare, and dates toISOString."
	}
	return ""
}
