package dataframe

func listFamilies() []Family {
	return []Family{
		{"Arithmetic", arithmeticFunctions()},
		{"Comparison", comparisonFunctions()},
		{"Logic", logicFunctions()},
		{"Conversion", castFunctions()},
		{"Aggregates", aggregateFunctions()},
		{"Windows", windowFunctions()},
		{"Transport", transportFunctions()},
	}
}
