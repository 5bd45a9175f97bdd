package dataframe

import (
	"fmt"
	"slices"
)

func arrayFunctions() []*Function {
	return slices.Concat(elementFunctions(), arraySearchFunctions(), arrayShapeFunctions(), arraySetFunctions())
}

// Values of these kinds are equal, or ordered, by different rules on the two engines.
const incomparable = Floats | Nested | Intervals

// storable are the kinds that Flink can keep in a collection, or write as JSON.
const storable = Anything &^ Intervals

// comparing is an overload that compares an array's elements, or a map's keys.
func comparing(rule TypeRule, flink, duckDB string, accepts ...Kind) Overload {
	return Overload{Accepts: accepts, Type: rule, Flink: template(flink), DuckDB: ifComparable(template(duckDB))}
}

func ifComparable(spell Spelling) Spelling {
	return func(c *Call) (SQL, error) {
		if t := c.Term.Args[0].Type; t.Is(Map) && t.Key.Is(incomparable) || t.Is(Array) && t.Elem.Is(incomparable) {
			return SQL{}, ErrUnsupported
		}
		return spell(c)
	}
}

func elementOfFirst(args []*Term) (Type, error) { return *args[0].Type.Elem, nil }

// withElement widens an array and a value until the value could be an element. The call has the array's type.
func withElement(args []*Term) (Type, error) {
	pair := []*Term{Constant(nil, *args[0].Type.Elem), args[1]}
	elem, err := unifyAmong(pair, func(int) bool { return true })
	if err != nil {
		return Type{}, err
	}
	args[1] = pair[1]
	return ArrayOf(elem), castAll(args[:1], ArrayOf(elem))
}

// yielding checks and casts by a rule, but gives the call another type.
func yielding(t Type, rule TypeRule) TypeRule {
	return func(args []*Term) (Type, error) {
		_, err := rule(args)
		return t, err
	}
}

func elementFunctions() []*Function {
	return []*Function{
		{
			Name: "array", Form: Free, Params: []Param{{Name: "values", Peer: true, Variadic: true}},
			Doc: "An array of the values.", Example: `pf.array(col("qty"), 1)`,
			Overloads: []Overload{perDialect(func(args []*Term) (Type, error) {
				elem, err := unify(args)
				return ArrayOf(elem), err
			}, func(c *Call, duckDB bool) (SQL, error) {
				return c.Format(pick(duckDB, "CAST(ARRAY[{*}] AS {type})", "[{*}]")), nil
			}, storable|Null)},
		},
		{
			Name: "at", Form: Method, Params: []Param{subject, {Name: "index"}},
			Doc: "An array's element at a position, from 1, or a map's value for a key; NULL if there is none.", Example: `col("tags").at(1)`,
			Overloads: []Overload{
				perDialect(positionRule, spellPosition, Array, Integers),
				// Flink's own lookup fails on a map that MAP_FROM_ARRAYS made.
				comparing(keyRule, "CASE WHEN "+keyPosition+" > 0 THEN MAP_VALUES({0})["+keyPosition+"] END", "{0}[{1}]", Map, Anything),
			},
		},
		{
			Name: "cardinality", Form: Method, Params: onlyValue, Doc: "The number of elements or entries.", Example: `col("tags").cardinality()`,
			Overloads: []Overload{
				apart(returns(Int32.Type()), "CARDINALITY({0})", "len({0})", Array),
				alike(returns(Int32.Type()), "CARDINALITY({0})", Map),
			},
		},
		{
			Name: "element", Form: Method, Params: onlyValue,
			Doc: "An array's only element. NULL if it is empty, and an error if it has more.", Example: `pf.array(col("name")).element()`,
			Overloads: []Overload{perDialect(elementOfFirst, func(c *Call, duckDB bool) (SQL, error) {
				size := pick(duckDB, "CARDINALITY({0})", "len({0})")
				return c.guarded(size+" <= 1", "'element() got an array of ' || CAST("+size+" AS STRING) || ' elements'", "CASE WHEN "+size+" = 1 THEN {0}[1] END"), nil
			}, Array)},
		},
	}
}

func positionRule(args []*Term) (Type, error) {
	if args[1].Value != nil && !args[1].atLeast(1) {
		return Type{}, ValueErrorf("positions count from 1, and cannot be %d; the last element is array_reverse().at(1)", args[1].Value)
	}
	return elementOfFirst(args)
}

const keyPosition = "ARRAY_POSITION(MAP_KEYS({0}), {1})"

func spellPosition(c *Call, duckDB bool) (SQL, error) {
	value := "{0}[CASE WHEN {1} BETWEEN 1 AND 2147483647 THEN CAST({1} AS INT) END]"
	if index := c.Term.Args[1]; index.atLeast(1) && !index.atLeast(1<<31) {
		value = "{0}[{1~}]"
	}
	if duckDB || c.Term.Args[0].calls("split") {
		return c.formatOnce(value), nil
	}
	// Where Flink knows that no element is NULL, it gives -1 for one that is not there.
	return c.formatOnce("CASE WHEN {1} BETWEEN 1 AND CARDINALITY({0}) THEN " + value + " END"), nil
}

func keyRule(args []*Term) (Type, error) {
	key := args[0].Type.Key.Nullable()
	pair := []*Term{Constant(nil, key), args[1]}
	common, err := unifyAmong(pair, func(int) bool { return true })
	switch {
	case err == nil && common.Equal(key):
		args[1] = pair[1]
	case err == nil && (common.Is(Integers) || common.Is(String)):
		args[1], err = Apply("try_cast", args[1], Constant(nil, key))
	default:
		err = TypeErrorf("the map's keys are %s, not %s", key, args[1].Type.Nullable())
	}
	return *args[0].Type.Elem, err
}

func arraySearchFunctions() []*Function {
	params := []Param{subject, {Name: "element"}}
	return []*Function{
		{
			Name: "array_contains", Form: Method, Params: params, Doc: "Whether the array has the element, which may be NULL.", Example: `col("tags").array_contains("new")`,
			Overloads: []Overload{comparing(yielding(Bool.Type(), withElement), "ARRAY_CONTAINS({0}, {1})",
				"CASE WHEN {0} IS NOT NULL THEN list_position({0}, {1}) IS NOT NULL END", Array, Anything|Null)},
		},
		{
			Name: "array_position", Form: Method, Params: params, Doc: "Where the element first occurs, from 1; 0 if it does not.", Example: `col("tags").array_position("new")`,
			Overloads: []Overload{comparing(yielding(Int32.Type(), withElement), "ARRAY_POSITION({0}, {1})",
				"CASE WHEN {0} IS NOT NULL AND {1} IS NOT NULL THEN COALESCE(list_position({0}, {1}), 0) END", Array, Anything)},
		},
		arrayExtreme("array_min", "list_min({0})", "The least element that is not NULL.", true),
		arrayExtreme("array_max", "list_max({0})", "The greatest element that is not NULL.", false),
	}
}

func arrayExtreme(name, duckDB, doc string, least bool) *Function {
	overload := comparing(func(args []*Term) (Type, error) { return *args[0].Type.Elem, checkOrdered(args[0]) }, "", duckDB, Array)
	overload.Flink = func(c *Call) (SQL, error) {
		return c.Format(inFlinkOrder(c, ifElse(least, "ARRAY_MIN(%s)", "ARRAY_MAX(%s)"))), nil
	}
	return &Function{Name: name, Form: Method, Params: onlyValue, Doc: doc, Example: `col("tags").` + name + "()", Overloads: []Overload{overload}}
}

// inFlinkOrder fills in a call that compares an array's elements. Flink refuses
// booleans, and compares strings in UTF-16 order unless it holds only their bytes.
func inFlinkOrder(c *Call, format string) string {
	switch elem := c.Term.Args[0].Type.Elem; {
	case elem.Is(Bool):
		return "CAST(" + fmt.Sprintf(format, "CAST({0} AS ARRAY<INT>)") + " AS {type})"
	case elem.Is(String):
		return fmt.Sprintf(format, "ELEMENT(ARRAY[{0}])") // nesting an array writes it as bytes
	}
	return fmt.Sprintf(format, "{0}")
}

func checkOrdered(array *Term) error {
	if !array.Type.Elem.Is(Ordered &^ Bytes) {
		return TypeErrorf("the elements of %s have no order", array.Type.Nullable())
	}
	return nil
}

func arrayShapeFunctions() []*Function {
	params := []Param{subject, {Name: "element"}}
	flags := []Value{true, false}
	return []*Function{
		{
			Name: "array_append", Form: Method, Params: params, Doc: "The array with an element at its end.", Example: `col("tags").array_append("new")`,
			Overloads: []Overload{apart(withElement, "ARRAY_APPEND({0}, {1})", "{0} || [{1}]", Array, Anything|Null)},
		},
		{
			Name: "array_prepend", Form: Method, Params: params, Doc: "The array with an element at its start.", Example: `col("tags").array_prepend("new")`,
			Overloads: []Overload{apart(withElement, "ARRAY_PREPEND({0}, {1})", "[{1}] || {0}", Array, Anything|Null)},
		},
		{
			Name: "array_concat", Form: Method, Params: []Param{{Name: "value", Peer: true}, {Name: "arrays", Peer: true, Variadic: true}},
			Doc: "The arrays one after another. NULL if any is NULL.", Example: `col("tags").array_concat(["a", "b"])`,
			Overloads: []Overload{{Accepts: []Kind{Array}, Type: unify, Flink: template("ARRAY_CONCAT({*})"), DuckDB: infix("||", SumLevel)}},
		},
		{
			Name: "array_reverse", Form: Method, Params: onlyValue, Doc: "The elements in reverse order.", Example: `col("tags").array_reverse()`,
			Overloads: []Overload{apart(likeFirst, "ARRAY_REVERSE({0})", "list_reverse({0})", Array)},
		},
		{
			Name: "array_slice", Form: Method,
			Params: []Param{subject, {Name: "start_offset", Samples: smallCounts}, {Name: "end_offset", Optional: true, Default: int64(1<<31 - 1), Samples: smallCounts}},
			Doc:    "The elements between two positions, both included. They count from 1, or back from the end if negative.", Example: `col("tags").array_slice(1, 2)`,
			Overloads: []Overload{perDialect(func(args []*Term) (Type, error) { return withInts(args[0].Type)(args) }, spellSlice, Array, Integers)},
		},
		{
			Name: "array_sort", Form: Method,
			Params: []Param{subject, {Name: "ascending_order", Optional: true, Constant: true, Default: true, Samples: flags}, {Name: "null_first", Optional: true, Constant: true, Samples: flags}},
			Doc:    "The elements in order. By default NULL is the least.", Example: `col("tags").array_sort()`,
			Overloads: []Overload{{
				Accepts: []Kind{Array, Bool}, Type: func(args []*Term) (Type, error) { return args[0].Type, checkOrdered(args[0]) },
				Flink: func(c *Call) (SQL, error) {
					return c.Format(inFlinkOrder(c, fmt.Sprintf("ARRAY_SORT(%%s, {1}, {%d})", len(c.Args)-1))), nil
				},
				DuckDB: ifComparable(func(c *Call) (SQL, error) {
					ascending, nullFirst := c.Term.Args[1].Value == true, c.Term.Args[len(c.Args)-1].Value == true
					return c.Format("list_sort({0}, " + ifElse(ascending, "'ASC', ", "'DESC', ") + ifElse(nullFirst, "'NULLS FIRST')", "'NULLS LAST')")), nil
				}),
			}},
		},
		{
			Name: "array_join", Form: Method, Params: []Param{subject, {Name: "delimiter"}, {Name: "null_replacement", Optional: true}},
			Doc: "Joins the elements as text. NULLs are left out unless they have a replacement.", Example: `col("tags").array_join(", ")`,
			Overloads: []Overload{{Accepts: []Kind{Array, String}, Type: joinRule, DuckDB: bound(joinOnDuckDB), Flink: func(c *Call) (SQL, error) {
				c.Args[0] = c.Format("CAST({0} AS ARRAY<STRING>)")
				return c.Format("ARRAY_JOIN({*})"), nil
			}}},
		},
	}
}

// spellSlice works out the positions itself, as Flink reads an end of 0 as 1.
func spellSlice(c *Call, duckDB bool) (SQL, error) {
	slice, size := pick(duckDB, "ARRAY_SLICE", "list_slice"), pick(duckDB, "CARDINALITY({0})", "len({0})")
	if args := c.Term.Args; args[1].atLeast(1) && args[2].atLeast(1) {
		return c.Format(slice + "({*})"), nil
	}
	start, end := "CASE WHEN {1} < 0 THEN "+size+" + {1} + 1 ELSE {1} END", "CASE WHEN {2} < 0 THEN "+size+" + {2} + 1 ELSE {2} END"
	if c.Term.Args[2].atLeast(1) {
		end = "{2}"
	}
	start = "CASE WHEN " + start + " < 1 THEN 1 ELSE " + start + " END"
	return c.Format("CASE WHEN " + end + " < " + start + " THEN " + slice + "({0}, 2, 1) ELSE " + slice + "({0}, " + start + ", " + end + ") END"), nil
}

func joinRule(args []*Term) (Type, error) {
	if !args[0].Type.Elem.Is(String | Integers) {
		return Type{}, TypeErrorf("the elements must be strings or integers, not %s", args[0].Type.Elem)
	}
	return String.Type(), nil
}

func joinOnDuckDB(c *Call) (SQL, error) {
	items := "list_filter(CAST({0} AS VARCHAR[]), lambda pf_part: pf_part IS NOT NULL)"
	if len(c.Args) > 2 {
		items = "list_transform(CAST({0} AS VARCHAR[]), lambda pf_part: COALESCE(pf_part, {2}))"
	}
	return c.Format("CASE WHEN " + c.eachArg("@ IS NULL", " OR ") + " THEN NULL WHEN len(" + items + ") = 0 THEN '' " +
		"ELSE list_reduce(" + items + ", lambda pf_text, pf_part: pf_text || {1} || pf_part) END"), nil
}

func arraySetFunctions() []*Function {
	const isFirst = "list_position({0}, pf_element) = pf_position"
	filtering := func(rule TypeRule, flink, keep string, accepts ...Kind) []Overload {
		duckDB := "list_filter({0}, lambda pf_element, pf_position: " + keep + ")"
		if accepts[len(accepts)-1] == Array && len(accepts) > 1 {
			duckDB = "CASE WHEN {1} IS NOT NULL THEN " + duckDB + " END"
		}
		return []Overload{{Accepts: accepts, Type: rule, Flink: template(flink), DuckDB: ifComparable(bound(template(duckDB)))}}
	}
	return []*Function{
		{
			Name: "array_remove", Form: Method, Params: []Param{subject, {Name: "element"}},
			Doc: "The array without any copy of the element, which may be NULL.", Example: `col("tags").array_remove("new")`,
			Overloads: filtering(withElement, "ARRAY_REMOVE({0}, {1})", "pf_element IS DISTINCT FROM {1}", Array, Anything|Null),
		},
		{
			Name: "array_distinct", Form: Method, Params: onlyValue, Doc: "The first copy of each element, in order.", Example: `col("tags").array_distinct()`,
			Overloads: filtering(likeFirst, "ARRAY_DISTINCT({0})", isFirst, Array),
		},
		{
			Name: "array_union", Form: Method, Params: operands, Doc: "The distinct elements of both arrays.", Example: `col("tags").array_union(["new"])`,
			Overloads: []Overload{defined(func(b *termBuilder, args []*Term) *Term {
				return b.call("array_distinct", b.call("array_concat", args...))
			}, Array)},
		},
		{
			Name: "array_except", Form: Method, Params: operands, Doc: "The distinct elements that the other array lacks.", Example: `col("tags").array_except(["new"])`,
			Overloads: filtering(unify, "ARRAY_EXCEPT(ARRAY_DISTINCT({0}), {1})", isFirst+" AND list_position({1}, pf_element) IS NULL", Array, Array),
		},
		{
			Name: "array_intersect", Form: Method, Params: operands, Doc: "The distinct elements that the other array has too.", Example: `col("tags").array_intersect(["new"])`,
			Overloads: filtering(unify, "ARRAY_INTERSECT(ARRAY_DISTINCT({0}), {1})", isFirst+" AND list_position({1}, pf_element) IS NOT NULL", Array, Array),
		},
	}
}
