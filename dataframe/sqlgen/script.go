package sqlgen

import (
	"fmt"
	"slices"
	"strings"

	"pfrun/dataframe"
)

// programs holds each script function as it was when a dialect first met it.
type programs map[*dataframe.ScriptFunction]*dataframe.ScriptProgram

func (p *programs) capture(f *dataframe.ScriptFunction) (*dataframe.ScriptProgram, error) {
	if *p == nil {
		*p = programs{}
	}
	if (*p)[f] == nil {
		program, err := f.Capture(f)
		if err != nil {
			return nil, err
		}
		(*p)[f] = program
	}
	return (*p)[f], nil
}

func (c *compiler) lateral(f *dataframe.Frame, b block, node dataframe.Lateral) (block, error) {
	b = c.named(b)
	args, err := c.outputs(node.Args, b.columns)
	if err != nil {
		return block{}, err
	}
	texts, types := make([]string, len(args)), make([]dataframe.Type, len(args))
	for i, arg := range args {
		texts[i], types[i] = arg.Text, node.Args[i].Type
	}
	call, err := c.dialect.(dataframe.ScriptDialect).CallScript(node.Function, texts, types)
	if err != nil {
		return block{}, err
	}
	inputs := len(b.columns)
	added := f.Schema[inputs:].Names()
	if c.needFlink() == nil {
		b.from += fmt.Sprintf(" CROSS JOIN LATERAL TABLE(%s) AS pf_outputs(%s)", call.Text, strings.Join(quoteNames(added), ", "))
		b.fromColumns, b.columns = nil, slices.Concat(b.columns, tableBlock("", quoteNames(added)).columns)
		return b, nil
	}
	// In the SELECT list, DuckDB keeps the rows in order.
	b.columns, b.names = append(slices.Clip(b.columns), column{SQL: atom("UNNEST(%s)", call.Text)}), f.Schema[:inputs+1].Names()
	b = c.cut(b)
	row := b.columns[inputs].Text
	b.columns = slices.Clip(b.columns[:inputs])
	for i := range added {
		b.columns = append(b.columns, column{SQL: atom("struct_extract(%s, '%s')", row, fieldName(i))})
	}
	return b, nil
}

// ScriptCall is a function that must be registered in DuckDB before the statements run.
type ScriptCall struct {
	Name    string
	Program *dataframe.ScriptProgram
	Params  []dataframe.Type
}

// ScriptCalls lists the functions that the statements so far call.
func (d *DuckDB) ScriptCalls() []ScriptCall { return d.scriptCalls }

// CallScript names a new function for each call, as only the plan knows the names of its arguments' fields.
func (d *DuckDB) CallScript(f *dataframe.ScriptFunction, args []string, types []dataframe.Type) (dataframe.SQL, error) {
	if anyPart(f.Result, flinkOnly) {
		return dataframe.SQL{}, &UnsupportedError{What: "the type " + f.Result.String()}
	}
	program, err := d.programs.capture(f)
	name := fmt.Sprintf("pf_function_%d_%d", d.Session, len(d.scriptCalls)+1)
	d.scriptCalls = append(d.scriptCalls, ScriptCall{name, program, types})
	return atom("%s(%s)", name, strings.Join(args, ", ")), err
}

// Tuple spells a ROW.
func (*DuckDB) Tuple(fields []string, _ dataframe.Type) string {
	return "struct_pack(" + commas(fields, func(i int, field string) string { return fieldName(i) + " := " + field }) + ")"
}

// Gather serves all aggregates, as DuckDB's bindings register none.
func (*DuckDB) Gather(dataframe.ScriptKind) string { return "list" }

// Storable reports whether DuckDB can hold a value that fits its type.
func Storable(v dataframe.Value, t dataframe.Type) bool { return storable(v, t) }
