package typegen

import (
	"slices"
	"strings"

	df "pfrun/dataframe"
)

// Functions declares the function table: as methods of Expression, and as functions of pf.
func Functions() string {
	s := newSource()
	for _, family := range df.Families() {
		inForm := func(form df.Form) []*df.Function {
			return slices.DeleteFunc(slices.Clone(family.Functions), func(f *df.Function) bool { return f.Form&form == 0 })
		}
		if len(inForm(df.Method|df.Free)) == 0 {
			continue
		}
		s.WriteString("\n")
		s.line("// # %s", family.Name)
		if methods := inForm(df.Method); len(methods) > 0 {
			s.open("interface ExpressionMethods<T, Alias, Reads>")
			s.functions(methods, df.Method)
			s.close()
		}
		s.functions(inForm(df.Free), df.Free)
	}
	return s.finish()
}

func (s *source) functions(functions []*df.Function, form df.Form) {
	for _, f := range functions {
		keyword := map[df.Form]string{df.Free: "function "}[form]
		for _, name := range append([]string{f.Name}, f.Aliases...) {
			s.doc(f.Doc, example(f, name, form))
			s.line("%s%s%s;", keyword, name, declaration(f, name, form))
		}
	}
}

// example respells the table's example for an alias, or for pf's form of a method.
func example(f *df.Function, name string, form df.Form) string {
	text := strings.Replace(f.Example, "."+f.Name+"(", "."+name+"(", 1)
	receiver, args, found := strings.Cut(text, "."+name+"(")
	if form == df.Method || !found || strings.HasSuffix(receiver, "pf") || strings.Count(receiver, "(") != strings.Count(receiver, ")") {
		return text
	}
	if !strings.HasPrefix(args, ")") {
		receiver += ", "
	}
	return "pf." + name + "(" + receiver + args
}
