package typegen

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	df "pfrun/dataframe"
)

// signature gathers the declaration of one form of a function.
type signature struct {
	*df.Function
	form      df.Form
	irregular irregularity

	typeParams, params []string
	// argTypes has the column type of each of the table's parameters, and reads the columns that they name.
	argTypes, reads []string
	// rest is the type parameter for the variadic arguments.
	rest string
}

// declaration is what follows a function's name.
func declaration(f *df.Function, name string, form df.Form) string {
	s := signature{Function: f, form: form, irregular: irregularities()[f.Name]}
	if s.irregular.whole != "" {
		return s.irregular.whole
	}
	for i := range f.Params {
		switch {
		case i == 0 && form == df.Method:
			s.addReceiver(name)
		case i == 0 && takesAlike(f):
			s.argTypes = []string{"never"}
		default:
			s.addParam(i)
		}
	}
	text := fmt.Sprintf("(%s): Expression<%s, any, %s>", strings.Join(s.params, ", "), s.result(), cmp.Or(strings.Join(s.reads, " | "), "never"))
	text = strings.ReplaceAll(text, "never | ", "")
	if len(s.typeParams) > 0 {
		return "<" + strings.Join(s.typeParams, ", ") + ">" + text
	}
	return text
}

// takesAlike spots a function of any number of like arguments. With one parameter for them all, a script can spread an array into it.
func takesAlike(f *df.Function) bool {
	return len(f.Params) == 2 && f.Params[1].Name == "others" && f.Params[1].Variadic
}

func (s *signature) result() string {
	if s.irregular.result == "" {
		return result(s.Function, s.argTypes)
	}
	return strings.NewReplacer("{0}", s.argTypes[0], "{1}", s.argTypes[min(1, len(s.argTypes)-1)], "{rest}", s.rest).Replace(s.irregular.result)
}

func (s *signature) addReceiver(name string) {
	s.argTypes, s.reads = []string{"T"}, []string{"Reads"}
	if kinds, words := describe(accepted(s.Function, 0)); kinds != "any" {
		s.params = []string{fmt.Sprintf(`this: On<T, %s, "%s() works on %s only">`, kinds, name, words)}
	}
}

func (s *signature) addParam(i int) {
	p, variable := s.Params[i], string(rune('A'+len(s.typeParams)))
	kind, argType := variable, "any"
	switch {
	case p.Choices != nil:
		kind = "AnyCase<" + union(p.Choices) + ">"
	case p.IsType && p.Optional:
		kind, argType, s.typeParams = "DataType<"+variable+">", "NoInfer<"+variable+">", append(s.typeParams, variable+" = string")
	case p.IsType:
		kind, argType, s.typeParams = "DataType<"+variable+">", variable, append(s.typeParams, variable)
	case p.Constant:
		kind = cmp.Or(s.irregular.param, plainValues(accepted(s.Function, i)))
	default:
		argType = s.addOperand(i, variable)
	}
	s.argTypes = append(s.argTypes, argType)
	switch {
	case s.form == df.Free && takesAlike(s.Function):
		s.params = append(s.params, "..."+s.Params[0].Name+"s: "+kind)
	case p.Variadic:
		s.params = append(s.params, "..."+p.Name+": "+kind)
	case p.Optional:
		s.params = append(s.params, p.Name+"?: "+kind)
	default:
		s.params = append(s.params, p.Name+": "+kind)
	}
}

// addOperand declares the type parameter of an expression or value, and returns its column type.
func (s *signature) addOperand(i int, variable string) string {
	p, bound, each := s.Params[i], s.bound(i), variable
	if p.Variadic {
		each, s.rest = variable+"[number]", variable
	}
	if s.spreads(i) {
		bound, each = "OneOrMore<"+bound+">", "Each<"+each+">"
	}
	if p.Variadic {
		bound += "[]"
	} else if p.Optional {
		bound += " = never"
	}
	s.typeParams, s.reads = append(s.typeParams, variable+" extends "+bound), append(s.reads, "ReadsOf<"+each+">")
	return "TypeOf<" + each + ">"
}

// bound is the type of what an operand accepts.
func (s *signature) bound(i int) string {
	kinds, _ := describe(accepted(s.Function, i))
	mixesKinds := slices.ContainsFunc(s.Overloads, func(o df.Overload) bool { return o.Kinds(0)&o.Kinds(i) == 0 })
	switch {
	case s.irregular.param != "" && i > 0:
		return s.irregular.param
	case s.Params[i].Name == "regex":
		return "Operand<string> | RegExp"
	case s.form == df.Method && s.Params[0].Peer && s.Params[i].Peer && !mixesKinds:
		return "Peer<T>"
	case kinds == "any":
		return "Operand"
	}
	return "Operand<" + kinds + ">"
}

// spreads reports whether an array in this place stands for several arguments.
func (s *signature) spreads(i int) bool {
	canBeFirst := s.form == df.Free && (i == 0 || takesAlike(s.Function))
	return s.Params[i].Variadic && (accepted(s.Function, i)&df.Array == 0 || canBeFirst && s.Params[0].Peer)
}

func plainValues(kinds df.Kind) string {
	name, _ := describe(kinds)
	if kinds&^(df.Integers|df.String|df.Bool) == 0 {
		return name
	}
	return "Literal<" + name + ">"
}
