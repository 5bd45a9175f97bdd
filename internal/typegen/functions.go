package typegen

import (
	"cmp"
	"fmt"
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
			s.line("%s%s%s;", keyword, name, newSignature(f, name, form))
		}
	}
}

// example respells the table's example for an alias, or for the other form of the function.
func example(f *df.Function, name string, form df.Form) string {
	text := strings.Replace(f.Example, "."+f.Name+"(", "."+name+"(", 1)
	receiver, args, found := strings.Cut(text, "."+name+"(")
	if form == df.Method || !found || strings.HasSuffix(receiver, "pf") {
		return text
	}
	if !strings.HasPrefix(args, ")") {
		receiver += ", "
	}
	return "pf." + name + "(" + receiver + args
}

// signature is a function's declaration after its name.
type signature struct {
	typeParams, params []string
	// argTypes has the column type of each of the table's parameters, and reads the columns that they name.
	argTypes, reads []string
	result          string
}

func newSignature(f *df.Function, name string, form df.Form) signature {
	var s signature
	for i := range f.Params {
		if i == 0 && form == df.Method {
			s.addReceiver(f, name)
		} else {
			s.addParam(f, i, form)
		}
	}
	s.result = result(f, s.argTypes)
	return s
}

func (s signature) String() string {
	text := fmt.Sprintf("(%s): Expression<%s, any, %s>", strings.Join(s.params, ", "), s.result, cmp.Or(strings.Join(s.reads, " | "), "never"))
	if len(s.typeParams) > 0 {
		return "<" + strings.Join(s.typeParams, ", ") + ">" + text
	}
	return text
}

func (s *signature) addReceiver(f *df.Function, name string) {
	s.argTypes, s.reads = []string{"T"}, []string{"Reads"}
	if kinds, words := describe(accepted(f, 0)); kinds != "any" {
		s.params = []string{fmt.Sprintf(`this: On<T, %s, "%s() works on %s only">`, kinds, name, words)}
	}
}

func (s *signature) addParam(f *df.Function, i int, form df.Form) {
	p, variable := f.Params[i], string(rune('A'+len(s.typeParams)))
	kinds, _ := describe(accepted(f, i))
	kind, argType := variable, "TypeOf<"+variable+">"
	switch {
	case p.Choices != nil:
		kind, argType = union(p.Choices), "string"
	case p.IsType:
		kind, argType = "DataType<"+variable+">", variable
		s.typeParams = append(s.typeParams, variable)
	case p.Constant:
		kind, argType = plainValues(kinds), "any"
	default:
		bound := "Operand<" + kinds + ">"
		if p.Peer && f.Params[0].Peer && form == df.Method && !mixesKinds(f, i) {
			bound = "Peer<T>"
		}
		each := variable
		if p.Variadic {
			bound, each = bound+"[]", variable+"[number]"
		} else if p.Optional {
			bound += " = never"
		}
		s.typeParams = append(s.typeParams, variable+" extends "+strings.Replace(bound, "<any>", "", 1))
		argType, s.reads = "TypeOf<"+each+">", append(s.reads, "ReadsOf<"+each+">")
	}
	s.argTypes, s.params = append(s.argTypes, argType), append(s.params, declare(p, kind, kind == variable))
}

func declare(p df.Param, kind string, kindIsWhole bool) string {
	name := p.Name
	if slices.Contains([]string{"default", "in", "with", "case", "function", "new", "class", "else"}, name) {
		name += "_value"
	}
	switch {
	case p.Variadic && kindIsWhole:
		return "..." + name + ": " + kind
	case p.Variadic:
		return "..." + name + ": (" + kind + ")[]"
	case p.Optional:
		return name + "?: " + kind
	}
	return name + ": " + kind
}

func plainValues(kinds string) string {
	if slices.Contains([]string{"number", "string", "boolean"}, kinds) {
		return kinds
	}
	return "Literal<" + kinds + ">"
}

// mixesKinds reports whether a method takes an argument that has nothing in common with its receiver, as in a time plus an interval.
func mixesKinds(f *df.Function, i int) bool {
	return slices.ContainsFunc(f.Overloads, func(o df.Overload) bool { return o.Kinds(0)&o.Kinds(i) == 0 && o.Kinds(0)&df.Numbers == 0 })
}
