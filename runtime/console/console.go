package console

import (
	"fmt"
	"io"
	"strings"
	"time"

	"github.com/dop251/goja"
)

type console struct {
	*Printer
	stdout, stderr io.Writer
	color          bool
	margin         string
	counts         map[string]int
	starts         map[string]time.Time
}

// New builds the console object. color applies to stdout.
func New(printer *Printer, stdout, stderr io.Writer, color bool) *goja.Object {
	c := &console{
		Printer: printer, stdout: stdout, stderr: stderr, color: color,
		counts: map[string]int{}, starts: map[string]time.Time{},
	}
	object := c.vm.NewObject()
	for _, method := range []struct {
		name string
		run  func(goja.FunctionCall)
	}{
		{"log", c.log}, {"info", c.log}, {"debug", c.log}, {"warn", c.warn}, {"error", c.warn}, {"trace", c.trace},
		{"dir", c.dir}, {"table", c.printTable}, {"assert", c.assert},
		{"group", c.group}, {"groupCollapsed", c.group}, {"groupEnd", c.groupEnd},
		{"count", c.count}, {"countReset", c.countReset},
		{"time", c.time}, {"timeLog", c.timeLog}, {"timeEnd", c.timeEnd},
	} {
		function := c.vm.ToValue(func(call goja.FunctionCall) goja.Value {
			method.run(call)
			return goja.Undefined()
		}).ToObject(c.vm)
		_ = function.DefineDataProperty("name", c.vm.ToValue(method.name), goja.FLAG_FALSE, goja.FLAG_TRUE, goja.FLAG_FALSE)
		_ = object.Set(method.name, function)
	}
	return object
}

func (c *console) print(out io.Writer, text string) {
	if c.margin != "" {
		text = c.margin + strings.ReplaceAll(text, "\n", "\n"+c.margin)
	}
	_, _ = io.WriteString(out, text+"\n")
}

func (c *console) log(call goja.FunctionCall) { c.print(c.stdout, c.Format(call.Arguments, c.color)) }

func (c *console) warn(call goja.FunctionCall) { c.print(c.stderr, c.Format(call.Arguments, false)) }

func (c *console) trace(call goja.FunctionCall) {
	trace, err := c.vm.New(c.errorClass, c.vm.ToValue(c.Format(call.Arguments, false)))
	if err != nil {
		panic(err)
	}
	_ = trace.Set("name", "Trace")
	c.print(c.stderr, errorText(trace))
}

func (c *console) dir(call goja.FunctionCall) {
	options := Options{Color: c.color}
	if given, ok := call.Argument(1).(*goja.Object); ok {
		if depth := given.Get("depth"); goja.IsNull(depth) {
			options.Depth = new(maxDepth)
		} else if depth != nil && goja.IsNumber(depth) {
			options.Depth = new(int(min(depth.ToInteger(), maxDepth)))
		}
	}
	c.print(c.stdout, c.Inspect(call.Argument(0), options))
}

func (c *console) printTable(call goja.FunctionCall) {
	data, ok := call.Argument(0).(*goja.Object)
	if !ok || data.GetSymbol(c.custom) != nil {
		c.log(call)
		return
	}
	c.print(c.stdout, c.table(data, call.Argument(1)))
}

func (c *console) assert(call goja.FunctionCall) {
	switch {
	case call.Argument(0).ToBoolean():
	case len(call.Arguments) > 1:
		c.print(c.stderr, "Assertion failed: "+c.Format(call.Arguments[1:], false))
	default:
		c.print(c.stderr, "Assertion failed")
	}
}

func (c *console) group(call goja.FunctionCall) {
	if len(call.Arguments) > 0 {
		c.log(call)
	}
	c.margin += "  "
}

func (c *console) groupEnd(goja.FunctionCall) { c.margin = strings.TrimSuffix(c.margin, "  ") }

func label(call goja.FunctionCall) string {
	if goja.IsUndefined(call.Argument(0)) {
		return "default"
	}
	return call.Argument(0).String()
}

func (c *console) count(call goja.FunctionCall) {
	name := label(call)
	c.counts[name]++
	c.print(c.stdout, fmt.Sprintf("%s: %d", name, c.counts[name]))
}

func (c *console) countReset(call goja.FunctionCall) { delete(c.counts, label(call)) }

func (c *console) time(call goja.FunctionCall) { c.starts[label(call)] = time.Now() }

func (c *console) timeLog(call goja.FunctionCall) {
	name := label(call)
	start, ok := c.starts[name]
	if !ok {
		c.print(c.stderr, "Warning: console.time was not called for "+quote(name))
		return
	}
	text := name + ": " + Elapsed(time.Since(start))
	if len(call.Arguments) > 1 {
		text += " " + c.Format(call.Arguments[1:], c.color)
	}
	c.print(c.stdout, text)
}

func (c *console) timeEnd(call goja.FunctionCall) {
	c.timeLog(call)
	delete(c.starts, label(call))
}

// Elapsed writes a duration as console.timeEnd does.
func Elapsed(duration time.Duration) string {
	if duration >= time.Second {
		return fmt.Sprintf("%.3fs", duration.Seconds())
	}
	return fmt.Sprintf("%.3fms", duration.Seconds()*1000)
}
