package dataframe

// transportFunctions reshape the maps that the gateway's JSON cannot carry.
func transportFunctions() []*Function {
	value := []Param{{Name: "value"}}
	return []*Function{
		{
			Name: "as_entries", Params: value, Doc: "A map as an array of rows, so that any key survives.",
			Overloads: []Overload{{Accepts: []Kind{Map}, Flink: template("MAP_ENTRIES({0})"), Type: func(args []*Term) (Type, error) {
				return ArrayOf(RowOf(Schema{{Name: "key", Type: *args[0].Type.Key}, {Name: "value", Type: *args[0].Type.Elem}})), nil
			}}},
		},
		{
			Name: "with_text_keys", Params: value, Doc: "A nested value in which every map has STRING keys.",
			Overloads: []Overload{{Accepts: []Kind{Nested}, Flink: template("CAST({0} AS {type})"), Type: func(args []*Term) (Type, error) {
				return WithTextKeys(args[0].Type), nil
			}}},
		},
	}
}

// WithTextKeys returns the type with STRING for each map's keys and each multiset's elements, at any depth.
func WithTextKeys(t Type) Type {
	text := String.Type()
	switch t.Kind {
	case Multiset:
		if !t.Elem.Is(String) {
			t.Elem = &text
		}
	case Map, Array:
		if t.Is(Map) && !t.Key.Is(String) {
			t.Key = &text
		}
		elem := WithTextKeys(*t.Elem)
		t.Elem = &elem
	default:
		fields := t.Fields
		t.Fields = nil
		for _, field := range fields {
			t.Fields = append(t.Fields, Field{Name: field.Name, Type: WithTextKeys(field.Type)})
		}
	}
	return t
}
