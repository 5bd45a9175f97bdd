package dataframe

import (
	"fmt"
	"slices"
	"strings"
)

func mapFunctions() []*Function {
	listing := func(name, doc, flink, duckDB string, elem func(t Type) Type) *Function {
		rule := func(args []*Term) (Type, error) { return ArrayOf(elem(args[0].Type)), nil }
		return &Function{
			Name: name, Form: Method, Params: onlyValue, Doc: doc, Example: `col("stock").` + name + "()",
			Overloads: []Overload{apart(rule, flink, duckDB, Map)},
		}
	}
	return []*Function{
		{
			Name: "map", Form: Free, Params: []Param{{Name: "key"}, subject, {Name: "more", Variadic: true, Optional: true}},
			Doc: "A map of keys that alternate with their values. Of equal keys the last wins.", Example: `pf.map("qty", col("qty"), "id", col("id"))`,
			Overloads: []Overload{{Accepts: []Kind{Ordered, storable | Null}, Type: mapRule, Flink: template("CAST(MAP[{*}] AS {type})"), DuckDB: mapOnDuckDB}},
		},
		{
			Name: "map_from_arrays", Form: Free, Params: []Param{{Name: "keys"}, {Name: "values"}},
			Doc:     "A map of two arrays. Unequal lengths, and keys that repeat or are NULL, are an error.",
			Example: `pf.map_from_arrays(["qty", "id"], pf.array(col("qty"), col("id")))`,
			Overloads: []Overload{{
				Accepts: []Kind{Array}, Type: func(args []*Term) (Type, error) { return MapOf(*args[0].Type.Elem, *args[1].Type.Elem), nil },
				Flink: func(c *Call) (SQL, error) {
					c.Args = append(slices.Clip(c.Args), c.Literal(nil, *c.Term.Type.Key))
					return zipChecked(c, "CARDINALITY", "ARRAY_REMOVE(ARRAY_DISTINCT({0}), {2})", "MAP_FROM_ARRAYS({0}, {1})"), nil
				},
				DuckDB: ifComparable(func(c *Call) (SQL, error) { return zipChecked(c, "len", "list_distinct({0})", "map({0}, {1})"), nil }),
			}},
		},
		listing("map_keys", "A map's keys, in no promised order.", "MAP_KEYS({0})", "map_keys({0})", func(t Type) Type { return *t.Key }),
		listing("map_values", "A map's values, in the order of map_keys().", "MAP_VALUES({0})", "map_values({0})", func(t Type) Type { return *t.Elem }),
		listing("map_entries", "A map's entries, as structs of key and value.", "MAP_ENTRIES({0})",
			"list_transform(map_entries({0}), lambda pf_entry: struct_pack(f1 := pf_entry['key'], f2 := pf_entry['value']))",
			func(t Type) Type { return RowOf(Schema{{Name: "key", Type: *t.Key}, {Name: "value", Type: *t.Elem}}) }),
		{
			Name: "map_union", Form: Method, Params: []Param{{Name: "value", Peer: true}, {Name: "maps", Peer: true, Variadic: true}},
			Doc: "The entries of all the maps. Of equal keys the last wins. NULL if any is NULL.", Example: `col("stock").map_union(pf.map("new", col("id")))`,
			Overloads: []Overload{{Accepts: []Kind{Map}, Type: unify, Flink: template("MAP_UNION({*})"), DuckDB: ifComparable(func(c *Call) (SQL, error) {
				return c.Format("CASE WHEN " + c.eachArg("@ IS NOT NULL", " AND ") + " THEN map_concat({*}) END"), nil
			})}},
		},
	}
}

func zipChecked(c *Call, size, distinctKeys, value string) SQL {
	keys, values := size+"({0})", size+"({1})"
	return c.guarded(keys+" = "+values+" AND "+keys+" = "+size+"("+distinctKeys+")",
		"'a map needs a different key, not NULL, for each value, but got ' || CAST("+keys+" AS STRING) || ' keys for ' || CAST("+values+" AS STRING)", value)
}

func mapRule(args []*Term) (Type, error) {
	if len(args)%2 != 0 {
		return Type{}, TypeErrorf("the last key has no value")
	}
	key, err := unifyAmong(args, func(i int) bool { return i%2 == 0 })
	if err != nil {
		return Type{}, err
	}
	value, err := unifyAmong(args, func(i int) bool { return i%2 == 1 })
	return MapOf(key, value), err
}

// mapOnDuckDB takes only keys that are known to differ and not to be NULL, as DuckDB holds no others.
func mapOnDuckDB(c *Call) (SQL, error) {
	var keys, values []string
	for i := 0; i < len(c.Args); i += 2 {
		if key := c.Term.Args[i]; key.Value == nil || key.Type.Is(incomparable) || slices.Contains(keys, c.Args[i].Text) {
			return SQL{}, ErrUnsupported
		}
		keys, values = append(keys, c.Args[i].Text), append(values, c.Args[i+1].Text)
	}
	return SQL{Text: "map([" + strings.Join(keys, ", ") + "], [" + strings.Join(values, ", ") + "])", Precedence: Atom}, nil
}

func structFunctions() []*Function {
	return []*Function{
		{
			Name: "row", Form: Free, Params: []Param{{Name: "values", Variadic: true}},
			Doc: "A struct with the fields f0, f1 and so on, or with those of an object of expressions.", Example: `pf.row({ item: col("name"), count: col("qty") })`,
			Overloads: []Overload{defined(func(b *termBuilder, args []*Term) *Term {
				var pairs []*Term
				for i, arg := range args {
					pairs = append(pairs, textTerm(fmt.Sprint("f", i)), arg)
				}
				return b.call("named_row", pairs...)
			}, storable)},
		},
		{
			Name: "named_row", Params: []Param{{Name: "name", Constant: true, Samples: []Value{"a"}}, subject, {Name: "more", Variadic: true, Optional: true}},
			Doc:       "A struct of names that alternate with their values.",
			Overloads: []Overload{perDialect(namedRowRule, spellNamedRow, String, storable|Null)},
		},
		{
			Name: "get", Form: Method, Params: []Param{subject, {Name: "name_or_index", Constant: true, Samples: []Value{int64(0), int64(1)}}}, Names: fieldOutputName,
			Doc: "A struct's field, by name or by position from 0.", Example: `col("address").get("city")`,
			Overloads: []Overload{perDialect(fieldRule, spellField, Row, String|Integers)},
		},
		{
			Name: "object_update", Form: Method, Params: []Param{subject, {Name: "name", Constant: true}, {Name: "new_value"}, {Name: "more", Variadic: true, Optional: true}},
			Doc: "A struct with some fields replaced: names alternate with their new values.", Example: `col("address").object_update("city", "Oslo")`,
			Overloads: []Overload{defined(updateFields, Row, String, storable|Null)},
		},
	}
}

func namedRowRule(args []*Term) (Type, error) {
	if len(args)%2 != 0 {
		return Type{}, TypeErrorf("the last name has no value")
	}
	var fields Schema
	for pair := range slices.Chunk(args, 2) {
		fields = append(fields, Field{Name: pair[0].text(), Type: pair[1].Type.Nullable()})
	}
	return RowOf(fields), fields.Check()
}

func spellNamedRow(c *Call, duckDB bool) (SQL, error) {
	fields := joinEach(len(c.Args)/2, func(i int) string {
		return pick(duckDB, "", fmt.Sprintf("f%d := ", i+1)) + fmt.Sprintf("{%d}", 2*i+1)
	})
	return c.Format(pick(duckDB, "CAST(ROW("+fields+") AS {type})", "struct_pack("+fields+")")), nil
}

// fieldIndex finds the field that a name or position stands for.
func fieldIndex(fields Schema, which Value) (int, error) {
	if name, ok := which.(string); ok {
		if i := fields.Index(name); i >= 0 {
			return i, nil
		}
		return 0, ValueErrorf("unknown field %q; %s", name, Suggest(name, fields.Names()))
	}
	if i, ok := which.(int64); ok && 0 <= i && i < int64(len(fields)) {
		return int(i), nil
	}
	return 0, ValueErrorf("the struct has fields 0 to %d, not %s", len(fields)-1, Brief(which))
}

func fieldRule(args []*Term) (Type, error) {
	fields := args[0].Type.Fields
	i, err := fieldIndex(fields, args[1].Value)
	args[1] = textTerm(fields[i].Name)
	return fields[i].Type, err
}

func spellField(c *Call, duckDB bool) (SQL, error) {
	name, row := c.Term.Args[1].text(), c.Args[0]
	if duckDB {
		return c.Format(fmt.Sprintf("struct_extract_at({0}, %d)", c.Term.Args[0].Type.Fields.Index(name)+1)), nil
	}
	if row.Precedence != Atom || !strings.HasSuffix(row.Text, "`") {
		row.Text = "(" + row.Text + ")"
	}
	return SQL{Text: row.Text + "." + QuoteName(name), Precedence: Atom}, nil
}

func fieldOutputName(input string, args []*Expr, term *Term) string {
	if term != nil {
		return input + "$" + term.Args[1].text()
	}
	which, _ := args[0].form.(valueForm)
	return fmt.Sprint(input, "$", which.value)
}

func updateFields(b *termBuilder, args []*Term) *Term {
	row, fields := args[0], args[0].Type.Fields
	if len(args)%2 == 0 {
		return b.fail(TypeErrorf("the last name has no value"))
	}
	b.repeatable(row)
	var pairs []*Term
	for _, field := range fields {
		pairs = append(pairs, textTerm(field.Name), b.call("get", row, textTerm(field.Name)))
	}
	for change := range slices.Chunk(args[1:], 2) {
		i, err := fieldIndex(fields, change[0].Value)
		if err != nil {
			return b.fail(err)
		}
		if pairs[2*i+1] = change[1]; change[1].loose {
			if adapted, err := Fit(change[1].Value, fields[i].Type.Nullable()); err == nil {
				pairs[2*i+1] = Constant(adapted, fields[i].Type)
			}
		}
	}
	return b.call("case", b.call("is_not_null", row), b.call("named_row", pairs...))
}
