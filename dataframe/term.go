package dataframe

// Term is a typed expression over the columns of a frame.
type Term struct {
	Type Type
}
