package crosscheck

import (
	"fmt"
	"slices"
	"strings"
	"time"

	df "pfrun/dataframe"
)

// Support says which calls of a function the embedded engine takes, in the words of a table's cell:
// "yes", "no", or "not" with the arguments that it refuses. Times with nanoseconds are left out.
func Support(f *df.Function) string {
	var admitted, refused []call
	for _, c := range enumerate(f, true, func(*df.Overload) bool { return true }).calls {
		if slices.ContainsFunc(c.args, func(a argument) bool { return a.t.Is(df.Timestamps) && a.t.Precision > 6 }) {
			continue
		}
		if _, _, err := c.spell(time.UTC); err == nil {
			admitted = append(admitted, c)
		} else {
			refused = append(refused, c)
		}
	}
	switch {
	case admitted == nil:
		return "no"
	case refused == nil:
		return "yes"
	}
	return "not " + exceptions(admitted, refused)
}

// exceptions names each refused call by an argument that no admitted call has, or else by all of them.
func exceptions(admitted, refused []call) string {
	fine := map[string]bool{}
	for _, c := range admitted {
		for i := range c.args {
			fine[fmt.Sprint(i)], fine[fmt.Sprint(i, c.label(i))] = true, true
		}
	}
	var names []string
	for _, c := range refused {
		labels := make([]string, len(c.args))
		culprit := ""
		for i := range slices.Backward(c.args) {
			switch labels[i] = c.label(i); {
			case !fine[fmt.Sprint(i)]:
				culprit = "a given " + c.function.Param(i).Name
			case !fine[fmt.Sprint(i, labels[i])]:
				culprit = labels[i]
			}
		}
		if culprit == "" {
			culprit = strings.ReplaceAll(strings.Join(slices.Compact(labels), " with "), " with to ", " to ")
		}
		names = append(names, culprit)
	}
	slices.Sort(names)
	return "for " + strings.Join(slices.Compact(names), ", ")
}

// label describes an argument as far as it can decide the engine.
func (c call) label(i int) string {
	arg, param := c.args[i], c.function.Param(i)
	converts := slices.ContainsFunc(c.function.Params, func(p df.Param) bool { return p.IsType })
	switch {
	case param.IsType:
		return "to " + sortOf(arg.t)
	case arg.constant && (param.Choices != nil || param.Samples != nil):
		return "`" + strings.ReplaceAll(strings.Trim(df.Display(arg.values[0]), `"`), "|", `\|`) + "`"
	case arg.t.Is(df.Array) && !converts:
		return "ARRAY of " + sortOf(*arg.t.Elem)
	case i > 0 && param.Samples != nil:
		return "a column as " + param.Name
	}
	return sortOf(arg.t)
}

func sortOf(t df.Type) string {
	switch {
	case t.Is(df.Integers):
		return "integers"
	case t.Is(df.Floats):
		return "floats"
	case t.Is(df.Intervals):
		return "intervals"
	}
	return t.Kind.String()
}
