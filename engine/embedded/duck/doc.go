// Package duck speaks to DuckDB's C API in dataframe values.
// It bypasses database/sql, whose driver holds a whole result in memory and converts it cell by cell.
// Without cgo the package is empty.
package duck
