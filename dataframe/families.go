package dataframe

import "slices"

func listFamilies() []Family {
	return []Family{
		{"General", generalFunctions()},
		{"Arithmetic", arithmeticFunctions()},
		{"Math", mathFunctions()},
		{"Comparison", append(comparisonFunctions(), testFunctions()...)},
		{"Logic", logicFunctions()},
		{"Conversion", castFunctions()},
		{"Strings", stringFunctions()},
		{"Patterns", patternFunctions()},
		{"Encodings", encodingFunctions()},
		{"Time", timeFunctions()},
		{"Arrays", arrayFunctions()},
		{"Maps", mapFunctions()},
		{"Structs", structFunctions()},
		{"JSON", jsonFunctions()},
		{"Aggregates", slices.Concat(aggregateFunctions(), gatheringFunctions(), statisticFunctions())},
		{"Windows", windowFunctions()},
		{"Transport", append(transportFunctions(), sqlTextFunctions()...)},
	}
}
