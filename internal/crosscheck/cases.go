package crosscheck

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"time"

	df "pfrun/dataframe"
	"pfrun/dataframe/sqlgen"
)

// argument is a column of values, or a constant.
type argument struct {
	t        df.Type
	values   []df.Value
	constant bool
}

func (a argument) String() string {
	switch {
	case a.constant && a.values[0] != nil:
		return df.Brief(a.values[0]) + " as " + a.t.String()
	case a.constant:
		return "to " + a.t.String()
	}
	return a.t.String()
}

// call is a function applied to arguments. Its term's columns count only the arguments that are not constant.
type call struct {
	function *df.Function
	args     []argument
	term     *df.Term
}

func (c call) String() string {
	text := fmt.Sprintf("%s(%s)", c.function.Name, join(c.args, argument.String))
	if c.term != nil && c.term.Distinct {
		text += ".distinct()"
	}
	return text
}

func (c call) columns() []argument {
	return slices.DeleteFunc(slices.Clone(c.args), func(a argument) bool { return a.constant })
}

// apply types the call. It leaves the term nil if a script could not make that call either.
func (c call) apply() call {
	terms, columns := make([]*df.Term, len(c.args)), 0
	for i, arg := range c.args {
		if arg.constant {
			terms[i] = df.Constant(arg.values[0], arg.t)
		} else {
			terms[i] = &df.Term{Kind: df.ColumnTerm, Type: arg.t, Column: columns}
			columns++
		}
	}
	if term, err := c.function.Apply(terms...); err == nil {
		c.term = term
	}
	return c
}

// enumeration picks calls so that each overload meets each kind in each position, each type first, and each constant.
type enumeration struct {
	function   *df.Function
	exhaustive bool
	random     *rand.Rand
	covered    map[string]bool
	calls      []call
	// unreached lists the overloads that DuckDB has, but for which no call was found.
	unreached []int
}

// mostTuples bounds the combinations of arguments that are looked at for one overload and number of arguments.
const mostTuples = 3000

// enumerate finds calls for the function's overloads that pass the test.
func enumerate(f *df.Function, exhaustive bool, wanted func(*df.Overload) bool) *enumeration {
	e := &enumeration{function: f, exhaustive: exhaustive, covered: map[string]bool{}}
	for i := range f.Overloads {
		if !wanted(&f.Overloads[i]) {
			continue
		}
		e.random = rand.New(rand.NewPCG(1, 1)) //nolint:gosec // the same calls each time
		before := len(e.calls)
		for _, count := range argumentCounts(f) {
			e.combine(i, count)
		}
		if len(e.calls) > before {
			e.addVariants(e.calls[before])
		} else if f.Overloads[i].DuckDB != nil {
			e.unreached = append(e.unreached, i)
		}
	}
	return e
}

func argumentCounts(f *df.Function) []int {
	var counts []int
	for n := range len(f.Params) + 1 {
		if n == len(f.Params) || f.Params[n].Optional {
			counts = append(counts, n)
		}
	}
	if f.Form == 0 && len(counts) > 1 && !f.Params[len(f.Params)-1].Variadic {
		return counts[:1] // only readers pass the rest, and the tests of files cover those
	}
	if last := len(f.Params) - 1; last >= 0 && f.Params[last].Variadic {
		counts = append(counts, last+2)
	}
	slices.Reverse(counts) // the fullest call covers the most
	return counts
}

func (e *enumeration) combine(overload, count int) {
	options, tuples := make([][]argument, count), 1
	for i := range options {
		options[i] = optionsFor(e.function.Param(i), e.function.Overloads[overload].Kinds(i))
		tuples = min(tuples*len(options[i]), mostTuples)
	}
	if tuples == 0 {
		return
	}
	pick := func(choose func(options []argument) int) {
		args := make([]argument, count)
		for i := range args {
			args[i] = options[i][choose(options[i])]
		}
		e.consider(overload, args)
	}
	for _, t := range argumentTypes() { // first, as many arguments of one type as there can be
		pick(func(options []argument) int {
			return max(0, slices.IndexFunc(options, func(a argument) bool { return a.t.Equal(t) }))
		})
	}
	for _, n := range e.random.Perm(tuples) {
		pick(func(options []argument) int {
			if tuples == mostTuples {
				return e.random.IntN(len(options))
			}
			digit := n % len(options)
			n /= len(options)
			return digit
		})
	}
}

func optionsFor(param df.Param, accepted df.Kind) []argument {
	var options []argument
	for _, t := range argumentTypes() {
		if !t.Is(accepted) {
			continue
		}
		values := samplesFor(param, t, accepted)
		switch {
		case param.IsType:
			options = append(options, argument{t: t, values: []df.Value{nil}, constant: true})
			continue
		case param.Choices != nil:
			values = fitting(boxed(param.Choices...), t)
		case len(values) == 0 && param.Constant:
			values = edges(t)[1:]
			values = values[:min(len(values), 6)]
		case len(values) == 0:
			values = edges(t)[1:]
		}
		if !param.Constant && param.Choices == nil && !t.Is(df.Intervals) {
			options = append(options, argument{t: t, values: append([]df.Value{nil}, values...)})
			continue
		}
		for _, v := range values {
			options = append(options, argument{t: t, values: []df.Value{v}, constant: true})
		}
	}
	return options
}

// consider keeps a call that reaches the overload and covers something new.
func (e *enumeration) consider(overload int, args []argument) {
	first := slices.IndexFunc(e.function.Overloads, func(o df.Overload) bool {
		for i, arg := range args {
			if !arg.t.Is(o.Kinds(i)) {
				return false
			}
		}
		return true
	})
	if first != overload {
		return
	}
	aspects := e.aspects(overload, args)
	if !slices.ContainsFunc(aspects, func(aspect string) bool { return !e.covered[aspect] }) {
		return
	}
	if c := (call{function: e.function, args: args}).apply(); c.term != nil {
		e.calls = append(e.calls, c)
		for _, aspect := range aspects {
			e.covered[aspect] = true
		}
	}
}

func (e *enumeration) aspects(overload int, args []argument) []string {
	aspects := []string{fmt.Sprint(overload, " takes ", len(args))}
	if e.exhaustive && len(args) <= 2 {
		return []string{fmt.Sprint(overload, args)}
	}
	for i, arg := range args {
		aspects = append(aspects, fmt.Sprint(overload, i, arg.t.Kind))
		switch first := args[0].t; {
		case i == 0:
			aspects = append(aspects, fmt.Sprint(overload, first))
		case e.function.Param(i).IsType:
			aspects = append(aspects, fmt.Sprint(overload, i, arg.t), fmt.Sprint(overload, i, first.Kind, arg.t.Kind))
		case e.function.Param(i).Choices != nil:
			aspects = append(aspects, fmt.Sprint(overload, i, arg, first.Kind))
		case arg.constant:
			aspects = append(aspects, fmt.Sprint(overload, i, df.Display(arg.values[0])))
		case arg.t.Kind != first.Kind:
			aspects = append(aspects, fmt.Sprint(overload, "mixed"))
		}
	}
	return aspects
}

// addVariants adds the forms that spellings and planners treat apart: DISTINCT, and constants in place of columns.
func (e *enumeration) addVariants(c call) {
	if c.term.IsAggregate() && !c.function.NoDistinct {
		distinct := *c.term
		distinct.Distinct = true
		c.term = &distinct
		e.calls = append(e.calls, c)
		return
	}
	if len(c.columns()) < 2 || c.function.Class != df.Scalar {
		return
	}
	for range map[bool]int{false: 1, true: 6}[e.exhaustive] {
		variant := call{function: c.function, args: slices.Clone(c.args)}
		for i, arg := range variant.args {
			if i > 0 && !arg.constant {
				// Flink's constants have no -0.0.
				values := slices.DeleteFunc(slices.Clone(arg.values[1:]), func(v df.Value) bool { return df.Display(v) == "-0" })
				variant.args[i] = argument{t: arg.t, values: []df.Value{values[e.random.IntN(min(len(values), slots))]}, constant: true}
			}
		}
		if variant = variant.apply(); variant.term != nil {
			e.calls = append(e.calls, variant)
		}
	}
}

// spell returns the call's SQL on each engine. An error means that the embedded engine refuses it.
func (c call) spell(zone *time.Location) (flink, duckDB string, err error) {
	s := newSheet(c.term.Any((*df.Term).IsAggregate))
	s.rows = nil
	frame := s.frame([]*df.Term{s.place(c)})
	script, _ := sqlgen.NewFlink(zone).Query(frame) // running the call reports a failure
	if duckDB, err = sqlgen.NewDuckDB(zone).Query(frame); !errors.Is(err, df.ErrUnsupported) {
		err = nil
	}
	return script.Statement, duckDB, err
}

func join[T any](items []T, text func(T) string) string {
	texts := make([]string, len(items))
	for i, item := range items {
		texts[i] = text(item)
	}
	return strings.Join(texts, ", ")
}
