package dataframe

import (
	"fmt"
	"slices"
	"strings"
)

// readingFunctions are the parts from which a reader's conversions are built. Scripts cannot call them.
func readingFunctions() []*Function {
	return slices.Concat(readCheckFunctions(), readNestedFunctions(), readStoredFunctions(), partitionFunctions(), recordFunctions())
}

func internal(name, doc, params string, overloads ...Overload) *Function {
	f := &Function{Name: name, Doc: doc, Overloads: overloads}
	for param := range strings.FieldsSeq(params) {
		name, variadic := strings.CutSuffix(param, "...")
		f.Params = append(f.Params, Param{Name: name, Variadic: variadic, IsType: name == "data_type"})
	}
	return f
}

func readCheckFunctions() []*Function {
	checked := func(c *Call) (SQL, error) { return c.Checked("{1}", "'"+RaisedPrefix+"' || {2}", "{0}"), nil }
	quoted := func(c *Call) (SQL, error) {
		return c.Format("'\"' || LEFT(CAST({0} AS " + c.TypeName(String.Type()) + "), 80) || '\"' || {1}"), nil
	}
	return []*Function{
		internal("read_checked", "The value where a condition is true, and elsewhere an error, unless its message is NULL.", "value condition message",
			both(likeFirst, checked, Anything, Bool, String)),
		internal("read_quoted", "A message that starts with a value.", "value rest", both(returns(String.Type()), quoted, Anything, String)),
		internal("read_if", "One of two values.", "value condition otherwise",
			both(likeFirst, template("CASE WHEN {1} THEN {0} ELSE {2} END"), Anything, Bool, Anything)),
		internal("read_unless", "Whether a condition is false or NULL.", "condition",
			both(returns(Bool.Type()), operator(CompareLevel, "{0} IS NOT TRUE"), Bool)),
		internal("read_unspaced", "A cell without the spaces before it.", "text",
			Overload{Accepts: []Kind{String}, Type: likeFirst, Flink: template("NULLIF(LTRIM({0}), '')"), DuckDB: template("NULLIF(ltrim({0}, ' '), '')")}),
		internal("read_is_name", "Whether text is one of these names, in any case.", "text names...",
			Overload{Accepts: []Kind{String}, Type: returns(Bool.Type()), Flink: func(c *Call) (SQL, error) {
				names := joinEach(len(c.Args)-1, func(i int) string { return c.Args[i+1].Text })
				return SQL{Text: "LOWER(TRIM(" + c.Args[0].Text + ")) IN (" + names + ")", Precedence: CompareLevel}, nil
			}}),
		internal("read_on_time", "Whether the watermark has yet to close a time's slice of that many milliseconds, or with 0, to pass it.", "time millis",
			Overload{Accepts: []Kind{Timestamps, Integers}, Type: returns(Bool.Type()), Flink: spellOnTime}),
		internal("read_sql", "SQL text, in pieces that alternate with the values that it names.", "data_type pieces...",
			Overload{Accepts: []Kind{Anything}, Type: likeFirst, Flink: spellPieces}),
	}
}

func spellOnTime(c *Call) (SQL, error) {
	const mark = "CURRENT_WATERMARK({0})"
	if c.Term.Args[1].Value == int64(0) {
		return c.Format(mark + " IS NULL OR {0} >= " + mark), nil
	}
	millis := func(at string) string {
		return fmt.Sprintf("(EXTRACT(EPOCH FROM CAST(%[1]s AS TIMESTAMP(3))) * 1000 + EXTRACT(MILLISECOND FROM CAST(%[1]s AS TIMESTAMP(3))))", at)
	}
	return c.Format(fmt.Sprintf("%[1]s IS NULL OR {0} > %[1]s OR %[2]s - MOD(%[2]s, {1}) + {1} - 1 > %[3]s", mark, millis("{0}"), millis(mark))), nil
}

func spellPieces(c *Call) (SQL, error) {
	var text strings.Builder
	for i := 1; i < len(c.Args); i++ {
		switch arg := c.Term.Args[i]; {
		case i%2 == 1:
			piece, _ := arg.Value.(string)
			text.WriteString(piece)
		case arg.Kind == ColumnTerm:
			text.WriteString(c.Args[i].Text)
		default:
			text.WriteString("(" + c.Args[i].Text + ")")
		}
	}
	return SQL{Text: text.String()}, nil
}

func readNestedFunctions() []*Function {
	field := func(args []*Term) Field { return args[0].Type.Fields[args[1].Value.(int64)] }
	row := func(c *Call) (SQL, error) {
		fields := joinEach(len(c.Args)-2, func(i int) string { return c.Args[i+2].Text })
		return SQL{Text: fmt.Sprintf("CASE WHEN %s IS NOT NULL THEN CAST(ROW(%s) AS %s) END", c.Args[0].AtLeast(Atom), fields, c.TypeName(c.Term.Type)), Precedence: Atom}, nil
	}
	const eachOfMap = "map(list_transform(map_keys({0}), lambda pf_item: {3}), list_transform(map_values({0}), lambda pf_item: {2}))"
	return []*Function{
		internal("read_field", "A struct's field, by position.", "value index", Overload{
			Accepts: []Kind{Row, Integers},
			Type:    func(args []*Term) (Type, error) { return field(args).Type, nil },
			Flink: func(c *Call) (SQL, error) {
				return SQL{Text: c.Args[0].Text + "." + QuoteName(field(c.Term.Args).Name), Precedence: Atom}, nil
			},
			DuckDB: template("struct_extract_at({0}, {1~} + 1)"),
		}),
		internal("read_struct", "A struct of fields, or NULL where the first value is.", "value data_type fields...", both(likeSecond, row, Anything)),
		internal("read_item", "The element that read_each is at.", "data_type",
			Overload{Accepts: []Kind{Anything}, Type: likeFirst, DuckDB: template("pf_item")}),
		internal("read_each", "A collection with each element, and then each key, computed from read_item.", "value data_type items...",
			Overload{Accepts: []Kind{Array, Anything}, Type: likeSecond, DuckDB: template("list_transform({0}, lambda pf_item: {2})")},
			Overload{Accepts: []Kind{Map, Anything}, Type: likeSecond, DuckDB: template(eachOfMap)}),
		internal("read_whole", "A collection cast at once, or NULL if a number in it would change.", "value data_type",
			Overload{Accepts: []Kind{Nested}, Type: likeSecond, Flink: castWhole}),
	}
}

// castWhole serves Flink, which cannot loop over elements. A cast to wider numbers shows what the wanted one lost.
func castWhole(c *Call) (SQL, error) {
	wide := c.Term.Type.MapLeaves(func(leaf Type) Type {
		switch {
		case leaf.Is(Integers):
			return DecimalOf(MaxPrecision, 18)
		case leaf.Is(Decimal):
			return DecimalOf(MaxPrecision, leaf.Scale)
		}
		return leaf
	})
	if wide.Equal(c.Term.Type) {
		return c.Format("TRY_CAST({0} AS {type})"), nil
	}
	text, name := c.Args[0].Text, c.TypeName(wide)
	value := c.Format("TRY_CAST({0} AS {type})").Text
	return SQL{Precedence: Atom, Text: fmt.Sprintf(
		"CASE WHEN CAST(TRY_CAST(%s AS %s) AS STRING) = CAST(CAST(%s AS %s) AS STRING) THEN %s END", text, name, value, name, value)}, nil
}

// MapLeaves returns the type with each type in it that is not nested replaced. Nothing in the result is NOT NULL.
func (t Type) MapLeaves(replace func(leaf Type) Type) Type {
	t = t.Nullable()
	if !t.Is(Nested) {
		return replace(t)
	}
	if t.Key != nil {
		t.Key = new(t.Key.MapLeaves(replace))
	}
	if t.Elem != nil {
		t.Elem = new(t.Elem.MapLeaves(replace))
	}
	t.Fields = slices.Clone(t.Fields)
	for i := range t.Fields {
		t.Fields[i].Type = t.Fields[i].Type.MapLeaves(replace)
	}
	return t
}

func readStoredFunctions() []*Function {
	return []*Function{
		internal("read_unsigned", "An unsigned integer that Flink read as signed.", "value",
			Overload{Accepts: []Kind{Int32}, Type: returns(Int64.Type()), Flink: template("MOD(CAST({0} AS BIGINT) + 4294967296, 4294967296)")},
			Overload{Accepts: []Kind{Int64}, Type: returns(DecimalOf(20, 0)), Flink: template(
				"CAST(CAST({0} AS DECIMAL(20, 0)) + CAST(CASE WHEN {0} < 0 THEN '18446744073709551616' ELSE '0' END AS DECIMAL(20, 0)) AS {type})")}),
		internal("read_count", "The time that is as far from 1970 as a count of 10^-digits seconds, or as another time.", "value data_type digits",
			Overload{Accepts: []Kind{Int64, Timestamps, Integers}, Type: likeSecond, Flink: func(c *Call) (SQL, error) {
				return SQL{Text: c.countOnFlink(c.Args[0].AtLeast(Atom), int(c.Term.Args[2].Value.(int64)), c.Term.Type.Kind), Precedence: Atom}, nil
			}},
			Overload{Accepts: []Kind{Timestamps, Timestamps, Integers}, Type: likeSecond, Flink: cutOnFlink, DuckDB: recountOnDuckDB}),
	}
}

func recountOnDuckDB(c *Call) (SQL, error) {
	from, to := c.Term.Args[0].Type, c.Term.Type
	if to.Precision > microDigits {
		if from.Kind == to.Kind && from.Precision > microDigits && to.Precision == nanoDigits {
			return c.Args[0], nil
		}
		return SQL{}, ErrUnsupported
	}
	count, digits := c.Format("epoch_us({0})").Text, microDigits
	if from.Precision > microDigits {
		count, digits = c.Format("epoch_ns({0})").Text, nanoDigits
	}
	precision := to.Precision
	if from.Precision <= to.Precision {
		precision = microDigits
	}
	timestamp := countOnDuckDB(count, digits, precision)
	if to.Is(TimestampLTZ) {
		timestamp = "make_timestamptz(epoch_us(" + timestamp + "))"
	}
	return SQL{Text: timestamp, Precedence: Atom}, nil
}

func partitionFunctions() []*Function {
	text := returns(String.Type())
	const captured = "REGEXP_EXTRACT({0}, {1}, 1)"
	return []*Function{
		internal("read_path_part", "What a pattern's group captures of a path, without its %-escapes.", "path pattern", Overload{
			Accepts: []Kind{String}, Type: text,
			Flink:  template("COALESCE(URL_DECODE(REPLACE(" + captured + ", '+', '%2B')), " + captured + ")"),
			DuckDB: template("url_decode(" + captured + ")"),
		}),
		internal("read_partition", "The value for a directory's text: one name stands for empty text, and others for NULL.", "text empty nulls...",
			both(text, func(c *Call) (SQL, error) {
				nulls := joinEach(len(c.Args)-2, func(i int) string { return c.Args[i+2].Text })
				value := c.Args[0].AtLeast(Atom)
				return SQL{Text: fmt.Sprintf("CASE WHEN %[1]s = %[2]s THEN '' WHEN %[1]s NOT IN (%[3]s) THEN %[1]s END", value, c.Args[1].Text, nulls), Precedence: Atom}, nil
			}, String)),
		internal("write_partition", "A directory's text for a value, never empty or NULL.", "text empty null",
			both(text, template("CASE WHEN {0} IS NULL THEN {2} WHEN {0} = '' THEN {1} ELSE {0} END"), String)),
	}
}
