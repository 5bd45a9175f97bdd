package dataframe

func aggregateFunctions() []*Function {
	value := []Param{{Name: "value"}}
	sum := template("SUM({distinct}{0}){over}")
	sumAsBigint := template("CAST(SUM({distinct}{0}){over} AS BIGINT)")
	return []*Function{
		{
			Name: "count", Form: Method, Class: Aggregating, Params: value,
			Doc: `Counts the values that are not NULL. col("*").count() counts rows.`, Example: `col("id").count()`,
			Overloads: []Overload{both(returns(Int64.Type()), spellCount, Anything)},
		},
		{
			Name: "sum", Form: Method, Class: Aggregating, Params: value,
			Doc: "Adds the values, in BIGINT, DOUBLE or 38 digits. Overflow is an error.", Example: `col("amount").sum()`,
			Overloads: []Overload{
				{Accepts: []Kind{Integers &^ Int64}, Type: allAs(Int64.Type()), Flink: sum, DuckDB: sumAsBigint},
				{Accepts: []Kind{Int64}, Type: likeFirst, Flink: sumBigints, DuckDB: sumAsBigint},
				{Accepts: []Kind{Decimal}, Type: sumDecimalsRule, Flink: sumDecimals, DuckDB: sum},
				perDialect(allAs(Float64.Type()), foldFloats("SUM"), Floats),
			},
		},
		{
			Name: "avg", Aliases: []string{"mean"}, Form: Method, Class: Aggregating, Params: value,
			Doc: "The mean of the values, as DOUBLE.", Example: `col("qty").avg()`,
			Overloads: []Overload{
				// A sum in DOUBLE would lose the small values beside large ones.
				apart(returns(Float64.Type()), "CAST(SUM({distinct}CAST({0} AS DECIMAL(38, 0))){over} AS DOUBLE) / COUNT({distinct}{0}){over}",
					"AVG({distinct}{0}){over}", Int64),
				perDialect(allAs(Float64.Type()), foldFloats("AVG"), Numbers),
			},
		},
		extreme("min", "MIN", "The least value. NaN is left out.", `col("at").min()`),
		extreme("max", "MAX", "The greatest value. NaN is left out.", `col("amount").max()`),
	}
}

func spellCount(c *Call) (SQL, error) {
	switch arg := c.Term.Args[0]; {
	case arg.Kind == ConstantTerm && arg.Value != nil && !c.Term.Distinct:
		return c.Format("COUNT(*){over}"), nil
	case arg.Type.Is(Floats) && c.Term.Distinct:
		// As text, NaN is a value like any other.
		return c.Format("COUNT(DISTINCT CAST(CASE WHEN ABS({0}) = 0E0 THEN 0E0 ELSE {0} END AS STRING)){over}"), nil
	}
	return c.Format("COUNT({distinct}{0}){over}"), nil
}

// foldFloats keeps NaN out of Flink's DISTINCT, which may sort the values and then takes NaN for its neighbour.
func foldFloats(keyword string) func(c *Call, duckDB bool) (SQL, error) {
	return func(c *Call, duckDB bool) (SQL, error) {
		if duckDB || !c.Term.Distinct {
			return c.Format(keyword + "({distinct}{0}){over}"), nil
		}
		return c.Format("CASE WHEN COUNT(CASE WHEN ABS({0}) >= 0E0 THEN {0} END){over} < COUNT({0}){over} THEN CAST('NaN' AS DOUBLE) ELSE " +
			keyword + "(DISTINCT CASE WHEN ABS({0}) >= 0E0 THEN {0} END){over} END"), nil
	}
}

func sumBigints(c *Call) (SQL, error) {
	if c.Term.Distinct {
		return c.Format(checkedBigint("SUM(DISTINCT CAST({0} AS DECIMAL(38, 0))){over}")), nil
	}
	return checkedSum(c, wrapMargin), nil
}

func sumDecimalsRule(args []*Term) (Type, error) {
	return DecimalOf(MaxPrecision, args[0].Type.Scale), nil
}

// sumDecimals checks a sum that could pass 38 digits, after which Flink starts again from zero.
func sumDecimals(c *Call) (SQL, error) {
	const digitsOfAnyRowCount = 13
	if c.Term.Args[0].Type.Precision <= MaxPrecision-digitsOfAnyRowCount {
		return c.Format("SUM({distinct}{0}){over}"), nil
	}
	return checkedSum(c, "1E"+Display(int64(c.Term.Type.wholeDigits()-1))), nil
}

// checkedSum compares an exact sum with the same in DOUBLE, which cannot overflow.
func checkedSum(c *Call, margin string) SQL {
	const exact, rough = "SUM({distinct}{0}){over}", "SUM({distinct}CAST({0} AS DOUBLE)){over}"
	return c.Checked("ABS("+rough+" - "+exact+") < "+margin,
		"'"+RaisedPrefix+"a sum of about ' || CAST("+rough+" AS STRING) || ' overflows {type}'", exact)
}

func extreme(name, keyword, doc, example string) *Function {
	plain := template(keyword + "({0}){over}")
	return &Function{
		Name: name, Form: Method, Class: Aggregating, Params: []Param{{Name: "value"}}, Doc: doc, Example: example,
		Overloads: []Overload{
			{
				Accepts: []Kind{Floats}, Type: likeFirst,
				Flink:  template(keyword + "(CASE WHEN ABS({0}) >= 0E0 THEN {0} END){over}"),
				DuckDB: template(keyword + "(CASE WHEN NOT isnan({0}) THEN {0} END){over}"),
			},
			// CONCAT leaves Flink only the UTF-8 bytes, so it cannot compare in UTF-16 order.
			{Accepts: []Kind{String}, Type: returns(String.Type()), Flink: template(keyword + "(CONCAT({0}, '')){over}"), DuckDB: plain},
			both(likeFirst, plain, Ordered&^Bytes),
		},
	}
}
