package dataframe

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
)

// Apply types a call: literals adapt, an overload is chosen, and its rule gives the result's type.
func (f *Function) Apply(args ...*Term) (*Term, error) {
	args = slices.Clone(args)
	if err := f.checkCount(len(args)); err != nil {
		return nil, err
	}
	for len(args) < len(f.Params) && f.Params[len(args)].Default != nil {
		value := f.Params[len(args)].Default
		args = append(args, Constant(value, kindOf(value).Type()))
	}
	if err := f.checkConstants(args); err != nil {
		return nil, err
	}
	misfit, err := adaptPeers(args, func(i int) bool { return f.Param(i).Peer })
	if err != nil {
		return nil, err
	}
	term, err := f.choose(args)
	if err != nil {
		if f.takesDurations() {
			misfit = nil
		}
		// Why a literal could not adapt says more than the mismatch that followed.
		return nil, fmt.Errorf("%s(): %w", f.Name, cmp.Or(misfit, err))
	}
	return term, nil
}

// takesDurations reports whether text beside a time is a duration.
func (f *Function) takesDurations() bool {
	return slices.ContainsFunc(f.Overloads, func(o Overload) bool { return o.Kinds(0) == Temporal && o.Kinds(1) == String })
}

func (f *Function) checkCount(n int) error {
	if n < len(f.Params) && !f.Params[n].Optional {
		return TypeErrorf("%s() is missing its argument %s", f.Name, f.Params[n].Name)
	}
	if n > len(f.Params) && (len(f.Params) == 0 || !f.Param(n).Variadic) {
		return TypeErrorf("%s() got %d more arguments than it takes", f.Name, n-len(f.Params))
	}
	return nil
}

func (f *Function) checkConstants(args []*Term) error {
	for i, arg := range args {
		param := f.Param(i)
		if (param.Constant || param.Choices != nil) && (arg.Kind != ConstantTerm || arg.Value == nil) {
			return TypeErrorf("%s(): %s must be a plain value", f.Name, param.Name)
		}
		if param.Choices == nil {
			continue
		}
		chosen := slices.IndexFunc(param.Choices, func(choice string) bool { return arg.Type.Is(String) && strings.EqualFold(choice, arg.text()) })
		if chosen < 0 {
			return ValueErrorf("%s(): unknown %s %s; %s", f.Name, param.Name, Brief(arg.Value), Suggest(arg.text(), param.Choices))
		}
		args[i] = textTerm(param.Choices[chosen])
	}
	return nil
}

// adaptPeers gives loose literals the type of their typed peers. A literal that
// does not fit keeps its own type, and misfit says why if it looked like a time.
func adaptPeers(args []*Term, isPeer func(i int) bool) (misfit, err error) {
	anchor := Null.Type()
	for i, arg := range args {
		if isPeer(i) && !arg.loose {
			if common, ok := Common(anchor, arg.Type); ok {
				anchor = common
			}
		}
	}
	for i, arg := range args {
		if !isPeer(i) || !arg.loose || anchor.Is(Null) {
			continue
		}
		if anchor.Is(Integers|Decimal) && isRoundedInteger(arg.Value) {
			return nil, roundedIntegerError(arg.Value)
		}
		if adapted, err := adapt(arg.Value, anchor); err == nil {
			args[i] = adapted
		} else if anchor.Is(Temporal) && arg.Type.Is(String) {
			misfit = err
		}
	}
	return misfit, nil
}

// adapt returns a value as a constant of the anchor's kind, with as many digits as it needs.
func adapt(v Value, anchor Type) (*Term, error) {
	t := anchor.Nullable()
	switch {
	case v == nil:
	case t.Is(Decimal):
		// A decimal of its own digits keeps products and sums narrow.
		d, ok := exactNumber(v)
		if t = decimalTypeOf(d); !ok || t.Precision > MaxPrecision {
			return nil, misfit(v, anchor)
		}
	case t.Is(String | Bytes):
		t.Precision = 0
	case t.Is(Float32):
		// Flink cannot plan a FLOAT constant that is not finite.
		_, finite := exactNumber(v)
		if short, err := Fit(v, t); !finite || err != nil || Display(short) != Display(v) {
			return nil, misfit(v, anchor)
		}
	}
	fitted, err := Fit(v, t)
	if err != nil && t.Is(Date|Timestamps) {
		for _, digits := range []int{3, 6, 9} {
			t = max(t.Kind, Timestamp).WithPrecision(digits)
			if fitted, err = Fit(v, t); err == nil {
				break
			}
		}
	}
	return Constant(fitted, t), err
}

// choose prefers an overload that takes the arguments as they are to one that literals must adapt to.
func (f *Function) choose(args []*Term) (*Term, error) {
	for _, adapting := range []bool{false, true} {
		for i := range f.Overloads {
			overload := &f.Overloads[i]
			accepted, ok := overload.accept(args, adapting)
			if !ok {
				continue
			}
			if overload.Rewrite != nil {
				return overload.Rewrite(accepted)
			}
			t, err := overload.Type(accepted)
			return &Term{Kind: CallTerm, Type: t.Nullable(), Function: f, Overload: overload, Args: accepted}, err
		}
	}
	return nil, f.mismatch(args)
}

func (o *Overload) accept(args []*Term, adapting bool) ([]*Term, bool) {
	accepted := slices.Clone(args)
	for i, arg := range args {
		if arg.Type.Is(o.Kinds(i)) {
			continue
		}
		if accepted[i] = nil; adapting && (arg.loose || arg.Value != nil && arg.Type.Is(Integers)) {
			accepted[i] = adaptToAny(arg.Value, o.Kinds(i))
		}
		if accepted[i] == nil {
			return nil, false
		}
	}
	return accepted, true
}

func adaptToAny(v Value, kinds Kind) *Term {
	for _, kind := range slices.Backward((kinds &^ Nested).Each()) {
		t := kind.Type()
		if kind == Decimal {
			t.Precision = 1
		}
		if adapted, err := adapt(v, t); err == nil {
			return adapted
		}
	}
	return nil
}

func (f *Function) mismatch(args []*Term) error {
	types := make([]string, len(args))
	for i, arg := range args {
		types[i] = arg.Type.Nullable().String()
		var kinds Kind
		for _, overload := range f.Overloads {
			kinds |= overload.Kinds(i)
		}
		if !arg.Type.Is(kinds) && (!arg.loose || adaptToAny(arg.Value, kinds) == nil) {
			return TypeErrorf("%s is %s, but must be %s", f.Param(i).Name, types[i], describeKinds(kinds))
		}
	}
	return TypeErrorf("cannot combine %s; cast() one of them first", strings.Join(types, " with "))
}

func describeKinds(kinds Kind) string {
	var names []string
	if kinds &^= Null; kinds&Numbers == Numbers {
		names, kinds = append(names, "a number"), kinds&^Numbers
	} else if kinds&Integers == Integers {
		names, kinds = append(names, "an integer"), kinds&^Integers
	}
	for _, kind := range kinds.Each() {
		names = append(names, kind.String())
	}
	if last := len(names) - 1; last > 0 {
		return strings.Join(names[:last], ", ") + " or " + names[last]
	}
	return names[0]
}
