package bindings

import (
	"cmp"
	"slices"

	"github.com/dop251/goja"

	"pfrun/dataframe"
)

// declaration is a script's function with what the script said about it.
type declaration struct {
	dataframe.ScriptFunction
	body goja.Value
	// shape is what the body gives, as adapter.js names it.
	shape string
	// bare means that a table function's return_dtype is that of its one column.
	bare                   bool
	batchSize, concurrency int64
}

func (m *Module) bindScriptFunctions() {
	m.declarer("udf", (*call).scalarFunction, "func_type", "concurrency", "batch_size")
	m.declarer("udtf", (*call).tableFunction)
	m.declarer("udaf", (*call).aggregateFunction, "accumulator_type", "func_type")

	m.tableCall = m.class("TableFunctionCall")
	m.tableCall.printsAs(func(*call) string { return "TableFunctionCall: pass it to join_lateral()" })
	m.tableCall.method(signature{variadic: true}, func(c *call) any {
		names := make([]string, len(c.rest))
		for i, name := range c.rest {
			names[i] = c.textOf("a name", name)
		}
		return c.tableCall.wrap(result(receiver[dataframe.TableCall](c).Alias(names)).or(c))
	}, "alias")
	m.verb(signature{params: []string{"table_function_call"}, required: 1, keywords: []string{"on", "ignore_empty"}}, joinLateral, "join_lateral")

	mapper := func(keywords ...string) signature {
		return signature{params: []string{"func"}, required: 1, keywords: append(keywords, "return_dtype", "deterministic")}
	}
	m.verb(mapper(), func(c *call, f frame) (*dataframe.Frame, error) { return c.mapRows(f, "row") }, "map")
	m.verb(mapper(), func(c *call, f frame) (*dataframe.Frame, error) { return c.mapRows(f, "rows") }, "flat_map")
	m.verb(mapper("batch_format", "batch_size"), func(c *call, f frame) (*dataframe.Frame, error) {
		c.choice("batch_format", "arrow", "pandas")
		return c.mapRows(f, "columns")
	}, "map_batches")
}

// declarer adds a function that declares others. Given only options, it returns one that takes the function.
func (m *Module) declarer(name string, complete func(*call, *declaration), keywords ...string) {
	keywords = append([]string{"return_dtype", "deterministic", "name"}, keywords...)
	declare := func(c *call) any {
		d := c.declare()
		complete(c, d)
		return c.callable(d)
	}
	m.pf.method(signature{params: []string{"func"}, takesObject: "func", keywords: keywords}, func(c *call) any {
		if c.has("func") {
			return declare(c)
		}
		return c.function(name, positional("func"), func(later *call) any {
			c.named["func"] = later.named["func"]
			return declare(c)
		})
	}, name)
}

// declare reads what all declarations have.
func (c *call) declare() *declaration {
	d := &declaration{body: c.named["func"], batchSize: c.positive("batch_size"), concurrency: c.positive("concurrency")}
	if !c.has("return_dtype") {
		c.throw(dataframe.TypeErrorf("%s() needs the type of the result, as in { return_dtype: pf.DataType.string() }", c.name))
	}
	d.Step, d.Result, d.Deterministic = c.step(), c.scriptType("return_dtype"), c.flagOr("deterministic", true)
	if _, isFunction := goja.AssertFunction(d.body); isFunction {
		// goja names a function after the option that it is given as.
		if name := d.body.(*goja.Object).Get("name"); name != nil && name.String() != "func" {
			d.Name = name.String()
		}
	} else if _, isObject := d.body.(*goja.Object); !isObject || c.name != "udaf" {
		c.wrongType("func", "a function", d.body)
	}
	d.Name = cmp.Or(c.textOr("name", d.Name), c.name)
	d.Capture = c.capturer(d)
	return d
}

func (c *call) scriptType(option string) dataframe.Type {
	t := c.typeArg(option)
	c.throw(dataframe.CheckScriptType(option, t))
	return t
}

// positive returns an optional count, or 0.
func (c *call) positive(option string) int64 {
	n := c.integerOr(option, 0)
	if c.has(option) && n < 1 {
		c.throw(dataframe.ValueErrorf("%s must be at least 1, not %d", option, n))
	}
	return n
}

// choice returns an option that is one of some strings, by default the first.
func (c *call) choice(option string, choices ...string) string {
	chosen := c.textOr(option, choices[0])
	if !slices.Contains(choices, chosen) {
		c.throw(dataframe.ValueErrorf("unknown %s %q; %s", option, chosen, dataframe.Suggest(chosen, choices)))
	}
	return chosen
}

// takesColumns reports whether the function was declared to take arrays, under either of upstream's names for that.
func (c *call) takesColumns() bool {
	return c.choice("func_type", "general", "arrow", "pandas") != "general"
}

func (c *call) scalarFunction(d *declaration) {
	if d.shape = "value"; c.takesColumns() {
		d.shape = "values"
	} else if d.batchSize > 0 {
		c.throw(dataframe.ValueErrorf(`batch_size is for a function of arrays, which has func_type: "arrow"`))
	}
}

func (*call) tableFunction(d *declaration) {
	d.Kind, d.shape, d.bare = dataframe.TableScript, "rows", !d.Result.Is(dataframe.Row)
	if d.bare {
		d.Result = dataframe.RowOf(dataframe.Schema{{Name: "f0", Type: d.Result}})
	}
}

func (c *call) aggregateFunction(d *declaration) {
	methods := d.body.(*goja.Object)
	_, isFunction := goja.AssertFunction(methods)
	if prototype, ok := methods.Get("prototype").(*goja.Object); ok && prototype.Get("accumulate") != nil {
		methods, isFunction = prototype, false
	}
	if takesColumns := c.takesColumns(); isFunction && (takesColumns || !c.has("func_type")) && !c.has("accumulator_type") {
		d.Kind, d.shape = dataframe.GroupScript, "group"
		return
	} else if takesColumns {
		c.throw(dataframe.TypeErrorf("with that func_type, udaf() takes a function of whole columns, and no accumulator_type"))
	}
	has := func(name string) bool {
		_, ok := goja.AssertFunction(methods.Get(name))
		return ok
	}
	for _, name := range []string{"create_accumulator", "accumulate", "get_value"} {
		if !has(name) {
			c.throw(dataframe.TypeErrorf("udaf() needs an object with create_accumulator, accumulate and get_value, but this has no %s", name))
		}
	}
	c.need("accumulator_type")
	d.Kind, d.shape, d.Accumulator, d.Merges, d.Retracts = dataframe.FoldScript, "fold", c.scriptType("accumulator_type"), has("merge"), has("retract")
}

// callable returns the function that makes calls of a declaration, for use in a query.
func (m *Module) callable(d *declaration) *goja.Object {
	entry := d.Entry()
	callable := m.function(d.Name, signature{variadic: true}, func(c *call) any {
		args := make([]*dataframe.Expr, len(c.rest))
		for i, arg := range c.rest {
			args[i] = c.operand(arg)
		}
		switch {
		case d.Kind == dataframe.TableScript:
			call := dataframe.TableCall{Function: &d.ScriptFunction, Args: args}
			if !d.bare {
				call.Names = d.Result.Fields.Names()
			}
			return c.tableCall.wrap(call)
		case len(args) == 0 && entry.Class == dataframe.Aggregating:
			args = append(args, dataframe.Lit(true)) // a group needs something to be gathered
		case !d.Deterministic:
			return c.newExpr(d.Entry().Call(args...))
		}
		return c.newExpr(entry.Call(args...))
	})
	if m.declarations == nil {
		m.declarations = map[*goja.Object]*declaration{}
	}
	m.declarations[callable] = d
	return callable
}

// declared returns what udf(), udtf() or udaf() made the value of, or nil.
func (m *Module) declared(v goja.Value) *declaration {
	object, _ := v.(*goja.Object)
	return m.declarations[object]
}

func joinLateral(c *call, f frame) (*dataframe.Frame, error) {
	const param = "table_function_call"
	call := instance[dataframe.TableCall](c, param, `a call of a pf.udtf() function, such as split(col("text"))`, c.named[param])
	dropEmpty := c.flagOr("ignore_empty", true)
	joined, err := f.JoinLateral(c.step(), call, dropEmpty)
	if err != nil || !c.has("on") || c.named["on"].StrictEquals(c.vm.ToValue(true)) {
		return joined, err
	}
	if !dropEmpty {
		return nil, dataframe.ValueErrorf("with ignore_empty: false, join_lateral() takes no condition; filter inside the function")
	}
	return joined.Filter(c.step(), c.conditions(frame{joined, f.env}, c.named["on"]))
}

// mapRows replaces a frame's columns with what a function gives for its rows.
func (c *call) mapRows(f frame, shape string) (*dataframe.Frame, error) {
	var d *declaration
	if given := c.declared(c.named["func"]); given == nil {
		d = c.declare()
		c.tableFunction(d)
	} else {
		d = c.redeclare(given, shape)
	}
	if d.shape = shape; d.bare && shape != "rows" {
		return nil, dataframe.TypeErrorf("the return_dtype of %s() must be a struct, whose fields become the columns, not %s", c.name, d.Result.Fields[0].Type)
	}
	return f.FlatMap(c.step(), &d.ScriptFunction)
}

// redeclare makes a table function of a declared one, which must be of the kind that gives that shape.
func (c *call) redeclare(given *declaration, shape string) *declaration {
	if c.has("return_dtype") {
		c.throw(dataframe.ValueErrorf("%s already has a return_dtype; leave it out here", given))
	}
	if given.shape != map[string]string{"row": "value", "rows": "rows", "columns": "values"}[shape] {
		c.throw(dataframe.TypeErrorf(`map() takes a udf, flat_map() a udtf, and map_batches() a udf with func_type: "arrow"; %s is not that`, given))
	}
	d := *given
	if d.Capture = c.capturer(&d); d.Kind != dataframe.TableScript {
		c.tableFunction(&d)
	}
	return &d
}
