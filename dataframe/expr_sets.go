package dataframe

import (
	"fmt"
)

// setForm is an expression that stands for several columns.
type setForm interface {
	exprForm
	expand(s Scope) ([]*Expr, error)
}

func (e *Expr) isSet() bool {
	name, isColumn := e.ColumnName()
	_, isSet := e.form.(setForm)
	return isSet && (!isColumn || name == "*")
}

// expand is for col("*").
func (columnForm) expand(s Scope) ([]*Expr, error) { return pickedForm{without: true}.expand(s) }

// Expand replaces col("*"), flatten() and column sets with one expression for each of their columns.
func (s Scope) Expand(exprs []*Expr) ([]*Expr, error) {
	expanded := make([]*Expr, 0, len(exprs))
	for _, e := range exprs {
		if !e.isSet() {
			expanded = append(expanded, e)
			continue
		}
		if e.alias != "" {
			return nil, ValueErrorf("%s stands for several columns, which cannot share the name %q", e.form, e.alias)
		}
		members, err := e.form.(setForm).expand(s)
		if err != nil {
			return nil, err
		}
		expanded = append(expanded, members...)
	}
	return expanded, nil
}

// resolveAll resolves a call's arguments, which may still be loose or NULL.
func (s Scope) resolveAll(exprs []*Expr) ([]*Term, error) {
	terms := make([]*Term, len(exprs))
	for i, e := range exprs {
		var err error
		if terms[i], err = e.form.resolve(s); err != nil {
			return nil, err
		}
	}
	return terms, nil
}

func notOneColumn(form exprForm) error {
	return TypeErrorf("%s stands for several columns, and one is needed here", form)
}

type flattenForm struct{ row *Expr }

// Flatten stands for each field of a struct, as a column named parent$field.
func (e *Expr) Flatten() (*Expr, error) { return newExpr(flattenForm{e}, e) }

func (f flattenForm) String() string { return f.row.String() + ".flatten()" }

func (f flattenForm) resolve(Scope) (*Term, error) { return nil, notOneColumn(f) }

func (f flattenForm) expand(s Scope) ([]*Expr, error) {
	row, err := s.Resolve(f.row)
	if err != nil {
		return nil, err
	}
	if !row.Type.Is(Row) {
		return nil, TypeErrorf("flatten() needs a struct, but %s is %s; for an array, use explode()", f.row, row.Type.Nullable())
	}
	parent := f.row.outputName(row)
	fields := make([]*Expr, len(row.Type.Fields))
	for i, field := range row.Type.Fields {
		if fields[i], err = Lookup("get").Call(f.row, Lit(field.Name)); err != nil {
			return nil, err
		}
		fields[i].alias = ifElse(parent == "", "", parent+"$") + field.Name
	}
	return fields, nil
}

// pickedForm is some columns of a frame, or all but those.
type pickedForm struct {
	members []*Expr
	without bool
}

// PickColumns stands for the columns given by name, position from 1 or range, or without them for all the others.
func PickColumns(without bool, members ...*Expr) (*Expr, error) {
	return newExpr(pickedForm{members, without}, members...)
}

func (p pickedForm) String() string {
	if p.without && len(p.members) == 0 {
		return "pf.with_all_columns()"
	}
	return "pf." + ifElse(p.without, "without", "with") + "_columns(" + operandTexts(p.members) + ")"
}

func (p pickedForm) resolve(Scope) (*Term, error) { return nil, notOneColumn(p) }

func (p pickedForm) expand(s Scope) ([]*Expr, error) {
	members, err := s.Expand(p.members)
	if err != nil {
		return nil, err
	}
	var picked []*Expr
	isPicked := make([]bool, len(s.Schema))
	for _, member := range members {
		i, err := columnPosition(s.Schema, member)
		if err != nil {
			return nil, err
		}
		picked, isPicked[i] = append(picked, Col(s.Schema[i].Name)), true
	}
	if !p.without {
		return picked, nil
	}
	var others []*Expr
	for i, field := range s.Schema {
		if !isPicked[i] {
			others = append(others, Col(field.Name))
		}
	}
	return others, nil
}

func columnPosition(schema Schema, e *Expr) (int, error) {
	if name, ok := e.ColumnName(); ok {
		return schema.Find(name)
	}
	which, _ := e.form.(valueForm)
	switch v := which.value.(type) {
	case string:
		return schema.Find(v)
	case int64:
		if v < 1 || v > int64(len(schema)) {
			return 0, ValueErrorf("the frame has columns 1 to %d, not %d", len(schema), v)
		}
		return int(v - 1), nil
	}
	return 0, TypeErrorf("a column set takes names, positions and ranges, not %s", e)
}

type spanForm [2]*Expr

// ColumnRange stands for the columns from one to another, both included.
func ColumnRange(first, last *Expr) (*Expr, error) {
	return newExpr(spanForm{first, last}, first, last)
}

func (r spanForm) String() string { return fmt.Sprintf("pf.range_(%s)", operandTexts(r[:])) }

func (r spanForm) resolve(Scope) (*Term, error) { return nil, notOneColumn(r) }

func (r spanForm) expand(s Scope) ([]*Expr, error) {
	var ends [2]int
	for i, end := range r {
		var err error
		if ends[i], err = columnPosition(s.Schema, end); err != nil {
			return nil, err
		}
	}
	if ends[0] > ends[1] {
		return nil, ValueErrorf("%s is empty, as its first column comes after its last", r)
	}
	var columns []*Expr
	for _, field := range s.Schema[ends[0] : ends[1]+1] {
		columns = append(columns, Col(field.Name))
	}
	return columns, nil
}
