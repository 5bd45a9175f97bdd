package typegen

import (
	"maps"
	"slices"
	"strings"

	df "pfrun/dataframe"
)

// The function table's type rules are code. So the generator calls each function on every
// kind of argument, and picks the first TypeScript formula that predicts all the results.

// probe is a call that the function accepted.
type probe struct {
	args   []df.Type
	result df.Type
}

func probes(f *df.Function) []probe {
	var found []probe
	var extend func(args []*df.Term)
	extend = func(args []*df.Term) {
		if p, ok := try(f, args); ok {
			found = append(found, p)
		}
		// Past a variadic parameter's second argument there is nothing new to learn.
		if i := len(args); i < len(f.Params) || i == len(f.Params) && i > 0 && i < 3 && f.Param(i).Variadic {
			for _, arg := range candidates(f, i) {
				extend(append(slices.Clip(args), arg))
			}
		}
	}
	extend(nil)
	return found
}

func try(f *df.Function, args []*df.Term) (probe, bool) {
	term, err := f.Apply(args...)
	if err != nil {
		return probe{}, false
	}
	p := probe{result: term.Type}
	for _, arg := range args {
		p.args = append(p.args, arg.Type)
	}
	return p, true
}

// candidates are the arguments to try in one place.
func candidates(f *df.Function, i int) []*df.Term {
	p, kinds := f.Param(i), accepted(f, i)
	values := slices.Clone(p.Samples)
	for _, choice := range p.Choices {
		values = append(values, choice)
	}
	if p.Constant && len(values) == 0 {
		values = []df.Value{int64(1), 0.5, true, "a", "$"}
	}
	var terms []*df.Term
	if p.Constant || p.Choices != nil {
		for _, v := range values {
			if t, err := df.Infer([]df.Value{v}); err == nil {
				terms = append(terms, df.Constant(v, t))
			}
		}
		return terms
	}
	for _, t := range sampleTypes() {
		switch {
		case !t.Is(kinds):
		case p.IsType:
			terms = append(terms, df.Constant(nil, t))
		default:
			terms = append(terms, &df.Term{Kind: df.ColumnTerm, Type: t, Column: i})
		}
	}
	return terms
}

// accepted gathers the kinds that any overload takes as an argument.
func accepted(f *df.Function, i int) (kinds df.Kind) {
	for _, overload := range f.Overloads {
		if len(overload.Accepts) > 0 {
			kinds |= overload.Kinds(i)
		}
	}
	return kinds
}

// formula is a type in TypeScript, with the same computation in Go.
type formula struct {
	text    string
	predict func(args []df.Type) (df.Type, bool)
}

func (f formula) explains(probes []probe) bool {
	return !slices.ContainsFunc(probes, func(p probe) bool {
		predicted, ok := f.predict(p.args)
		return !ok || columnType(predicted) != columnType(p.result)
	})
}

// resultType gives a function's result in terms of its arguments' types, which are named in order.
// It is "" if the function accepted no probe.
func resultType(f *df.Function, argTypes []string) string {
	found := probes(f)
	results := map[string]bool{}
	for _, p := range found {
		results[columnType(p.result)] = true
	}
	if len(results) > 1 {
		for _, candidate := range formulas(f, argTypes) {
			if candidate.explains(found) {
				return candidate.text
			}
		}
	}
	if slices.ContainsFunc(found, func(p probe) bool { return p.result.Is(df.Nested) }) && len(results) > 1 {
		return "any"
	}
	return strings.Replace(strings.Join(slices.Sorted(maps.Keys(results)), " | "), "Float | Int", "number", 1)
}

func formulas(f *df.Function, argTypes []string) []formula {
	var bases []formula
	var peers []int
	for i, text := range argTypes {
		if f.Params[i].Peer {
			peers = append(peers, i)
		}
		if !f.Params[i].Variadic {
			bases = append(bases, formula{text, func(args []df.Type) (df.Type, bool) {
				return args[min(i, len(args)-1)], i < len(args)
			}})
		}
	}
	if len(peers) > 0 {
		bases = append(bases, widest(f, argTypes, func(i int) bool { return f.Param(i).Peer }))
	}
	bases = append(bases, widest(f, argTypes, func(int) bool { return true }), widest(f, argTypes, func(i int) bool { return i > 0 }))
	all := slices.Clone(bases)
	for _, base := range bases {
		item, key := part(base, "item", func(t df.Type) *df.Type { return t.Elem }), part(base, "key", func(t df.Type) *df.Type { return t.Key })
		all = append(all, item, listOf(base), listOf(item), listOf(key))
	}
	return all
}

func widest(f *df.Function, argTypes []string, takesPart func(i int) bool) formula {
	var texts []string
	for i, text := range argTypes {
		if takesPart(i) {
			texts = append(texts, text)
		}
	}
	return formula{`Derived<"widest", ` + strings.Join(texts, " | ") + ">", func(args []df.Type) (df.Type, bool) {
		common, ok := df.Null.Type(), true
		for i, arg := range args {
			if takesPart(min(i, len(f.Params)-1)) && ok {
				common, ok = df.Common(common, arg)
			}
		}
		return common, ok
	}}
}

func part(of formula, rule string, pick func(df.Type) *df.Type) formula {
	return formula{`Derived<"` + rule + `", ` + of.text + ">", func(args []df.Type) (df.Type, bool) {
		if whole, ok := of.predict(args); ok && pick(whole) != nil {
			return *pick(whole), true
		}
		return df.Type{}, false
	}}
}

func listOf(item formula) formula {
	return formula{item.text + "[]", func(args []df.Type) (df.Type, bool) {
		t, ok := item.predict(args)
		return df.ArrayOf(t), ok
	}}
}
