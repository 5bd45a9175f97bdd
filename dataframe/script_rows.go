package dataframe

import "slices"

// Lateral appends to each row the fields of each row that a TableScript gives for it.
type Lateral struct {
	Function *ScriptFunction
	Args     []*Term
}

// TableCall is a call of a TableScript, with the names of its columns if the script gave them.
type TableCall struct {
	Function *ScriptFunction
	Args     []*Expr
	Names    []string
}

// Alias names the call's columns.
func (c TableCall) Alias(names []string) (TableCall, error) {
	if fields := c.Function.Result.Fields; len(names) != len(fields) {
		return c, ValueErrorf("alias() got %d names, but %s gives %d columns", len(names), c.Function, len(fields))
	}
	c.Names = names
	return c, nil
}

// JoinLateral puts beside each row those that a call gives for it. A row that gets none is dropped, or else kept with NULLs.
func (f *Frame) JoinLateral(step Step, call TableCall, dropEmpty bool) (*Frame, error) {
	if call.Names == nil {
		return nil, ValueErrorf(`%s() needs a name for the function's column, as in split(col("text")).alias("word")`, step.Name)
	}
	scope, b := NewScope(f.Schema), build(step, f)
	args := mapSlice(call.Args, func(arg *Expr) *Term { return b.keep(scope.Resolve(arg)) })
	outputs := b.lateral(*call.Function, args, !dropEmpty)
	schema := slices.Clone(f.Schema)
	for i, name := range call.Names {
		if f.Schema.Index(name) >= 0 {
			return nil, ValueErrorf("the frame already has a column %q; give the function's another name with alias()", name)
		}
		schema = append(schema, Field{Name: name, Type: outputs[i].Type})
	}
	b.project(append(f.Schema.Columns(), outputs...), schema)
	return b.done()
}

// FlatMap replaces each row with those that a TableScript gives for it, which gets the row as one ROW.
func (f *Frame) FlatMap(step Step, function *ScriptFunction) (*Frame, error) {
	row := RowOf(mapSlice(f.Schema, func(field Field) Field { return Field{Name: field.Name, Type: field.Type.Nullable()} }))
	tuple := func(c *Call) (SQL, error) {
		fields := mapSlice(c.Args, func(arg SQL) string { return arg.Text })
		return SQL{Text: c.Dialect.(ScriptDialect).Tuple(fields, row), Precedence: Atom}, nil
	}
	b := build(step, f)
	outputs := b.lateral(*function, []*Term{{
		Kind: CallTerm, Type: row, Function: &Function{Name: "whole row"}, Overload: &Overload{Flink: tuple, DuckDB: tuple}, Args: f.Schema.Columns(),
	}}, false)
	b.project(outputs, nullable(function.Result.Fields))
	return b.done()
}

func nullable(fields Schema) Schema {
	return mapSlice(fields, func(field Field) Field { return Field{Name: field.Name, Type: field.Type.Nullable()} })
}

// lateral adds a Lateral step, and returns the function's columns. Sorted rows stay so, each one's outputs in their order.
func (b *builder) lateral(function ScriptFunction, args []*Term, padded bool) []*Term {
	order, fields := b.Order, function.Result.Fields
	width := len(fields)
	if function.Padded = padded; padded {
		fields = nullable(fields)
	}
	var keys []SortKey
	if function.Numbered = order != nil && !order.ByTime; function.Numbered {
		keys, fields = b.orderColumns(), b.withHidden(fields, Int32.Type())
	}
	function.Result = RowOf(fields)
	outputs := b.extend(Lateral{&function, args}, mapSlice(fields, func(field Field) Type { return field.Type })...)
	if function.Numbered {
		b.restoreOrder(append(keys, SortKey{Term: outputs[width]}), order)
	}
	return outputs[:width]
}
