package dataframe

// Resolver asks Flink for what only it can know: the types of SQL text.
type Resolver interface {
	// ExpressionTypes types each SQL expression over the columns. Text that Flink refuses is a ValueError.
	ExpressionTypes(columns Schema, expressions []string) ([]Type, error)
}
