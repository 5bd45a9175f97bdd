package dataframe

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

func castAll(args []*Term, t Type) (err error) {
	for i, arg := range args {
		if args[i], err = Cast(arg, t); err != nil {
			return err
		}
	}
	return nil
}
