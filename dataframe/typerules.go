package dataframe

import "cmp"

// TypeRule gives a call's type. It may replace arguments, to cast them.
type TypeRule func(args []*Term) (Type, error)

// returns is the rule of a call with a fixed type.
func returns(t Type) TypeRule { return func([]*Term) (Type, error) { return t, nil } }

// likeFirst is the rule of a call that has its first argument's type.
func likeFirst(args []*Term) (Type, error) { return args[0].Type, nil }

// allAs casts every argument to the type, which is also the call's.
func allAs(t Type) TypeRule { return func(args []*Term) (Type, error) { return t, castAll(args, t) } }

// unify casts the terms to their common type, and returns it.
func unify(args []*Term) (Type, error) {
	common := Null.Type()
	for _, arg := range args {
		wider, ok := Common(common, arg.Type)
		if !ok {
			return Type{}, TypeErrorf("cannot combine %s with %s; cast() one of them first", common, arg.Type.Nullable())
		}
		common = wider
	}
	return common, castAll(args, common)
}

// unifyAmong is unify for some of the arguments, after their literals have adapted to each other.
func unifyAmong(args []*Term, isPeer func(i int) bool) (Type, error) {
	misfit, err := adaptPeers(args, isPeer)
	if err != nil {
		return Type{}, err
	}
	var peers []*Term
	for i, arg := range args {
		if isPeer(i) {
			peers = append(peers, arg)
		}
	}
	common, err := unify(peers)
	if err != nil {
		return Type{}, cmp.Or(misfit, err)
	}
	for i := range args {
		if isPeer(i) {
			args[i], peers = peers[0], peers[1:]
		}
	}
	return common, nil
}

// withInts is the rule of a call with a fixed type, whose counts and positions Flink takes only as INT.
func withInts(t Type) TypeRule {
	return func(args []*Term) (Type, error) {
		for i, arg := range args {
			if !arg.Type.Is(Integers) {
				continue
			}
			if _, err := Fit(arg.Value, Int32.Type()); err != nil {
				return Type{}, err
			}
			if err := castAll(args[i:i+1], Int32.Type()); err != nil {
				return Type{}, err
			}
		}
		return t, nil
	}
}

func castAll(args []*Term, t Type) (err error) {
	for i, arg := range args {
		if args[i], err = Cast(arg, t); err != nil {
			return err
		}
	}
	return nil
}
