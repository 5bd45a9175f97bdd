package sqlgen

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"pfrun/dataframe"
)

// maxTermText stops checks that repeat their operands from growing without end when they nest.
const maxTermText = 2 << 20

// outputs spells terms that become columns.
func (c *compiler) outputs(terms []*dataframe.Term, inputs []column) ([]column, error) {
	columns := make([]column, len(terms))
	for i, term := range terms {
		var err error
		if columns[i], err = c.term(term, inputs); err != nil {
			return nil, err
		}
		if term.Kind == dataframe.ConstantTerm {
			columns[i].SQL = c.constantColumn(columns[i].SQL, term.Type)
		}
	}
	return columns, nil
}

// term spells a term, given the text of each input column.
func (c *compiler) term(t *dataframe.Term, inputs []column) (column, error) {
	switch t.Kind {
	case dataframe.ColumnTerm:
		input := inputs[t.Column]
		input.Untyped = ""
		return input, nil
	case dataframe.ConstantTerm:
		return column{SQL: c.Literal(t.Value, t.Type)}, nil
	default:
		return c.call(t, inputs, "")
	}
}

func (c *compiler) call(t *dataframe.Term, inputs []column, over string) (column, error) {
	call := &dataframe.Call{Dialect: c.dialect, Term: t, Args: make([]dataframe.SQL, len(t.Args)), Over: over}
	volatile, comparesFloats := t.Function.Volatile, false
	args := make([]column, len(t.Args))
	for i, arg := range t.Args {
		spelt, err := c.term(arg, inputs)
		if err != nil {
			return column{}, err
		}
		call.Args[i], args[i] = spelt.SQL, spelt
		volatile, comparesFloats = volatile || spelt.volatile, comparesFloats || spelt.ComparesFloats
	}
	spelling := c.spelling(t.Overload)
	if spelling == nil {
		return column{}, unsupportedCall(t)
	}
	sql, err := spelling(call)
	switch {
	case errors.Is(err, dataframe.ErrUnsupported):
		return column{}, unsupportedCall(t)
	case len(sql.Text) > maxTermText:
		return column{}, dataframe.ValueErrorf("an expression is too large to compile; name its parts with with_column()")
	}
	sql.ComparesFloats = sql.ComparesFloats || comparesFloats
	result := column{SQL: sql, volatile: volatile}
	if result.Behind = 0; t.Function.Class == dataframe.Scalar {
		result.buildOn(args)
		result.hidesInequalities = slices.ContainsFunc(args, func(arg column) bool { return arg.hidesInequalities })
	}
	return result, err
}

func unsupportedCall(t *dataframe.Term) error {
	types := make([]string, len(t.Args))
	for i, arg := range t.Args {
		types[i] = arg.Type.Nullable().String()
	}
	return &UnsupportedError{What: fmt.Sprintf("%s(%s)", t.Function.Name, strings.Join(types, ", "))}
}
