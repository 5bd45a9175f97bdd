package dataframe

import "strings"

// Reading is what a script chose about a reader that no connector option expresses.
type Reading struct {
	// EpochUnit is "s", "ms", "us" or "ns" where a number in a timestamp column counts from 1970.
	EpochUnit string
	// DropLateRows lets windows over monitored files drop late rows, which otherwise fail the job.
	DropLateRows bool
	Header       HeaderChoice
	// NullValues are the texts of CSV cells that stand for NULL, as an empty one does.
	NullValues []string
	// Rejects, if set, gets the records that cannot be read. With OnlyRejects, the scan gives them in place of its rows.
	Rejects     *Table
	OnlyRejects bool
}

// HeaderChoice says whether a CSV file names its columns.
type HeaderChoice uint8

// A header is assumed unless the script says whether there is one.
const (
	AssumedHeader HeaderChoice = iota
	GivenHeader
	NoHeader
)

// FilePathKey is the metadata key of the file that a row came from.
const FilePathKey = "file.path"

// FileSet lists local files that are read alike.
type FileSet struct {
	Paths []string
	// Compression is "", "gzip" or "zstd".
	Compression string
	// Layout is how JSON objects are arranged.
	Layout JSONLayout
	CSV    CSVDialect
}

// JSONLayout is the arrangement of objects in a JSON file.
type JSONLayout uint8

// The layouts: an object on each line, one array of objects, or objects that span lines.
const (
	JSONLines JSONLayout = iota
	JSONArray
	JSONSpread
)

// CSVDialect is how a CSV file is laid out.
type CSVDialect struct {
	// Escape equals Quote where a quote is escaped by doubling it.
	Delimiter, Quote, Escape string
	// TitleRows counts the lines above the header.
	TitleRows int
	Header    bool
}

// CheckDelimiter refuses what cannot separate a CSV file's cells.
func CheckDelimiter(delimiter string) error {
	if len(delimiter) != 1 || delimiter[0] == 0 || strings.ContainsAny(delimiter, "\"\r\n") {
		return ValueErrorf(`delimiter must be one ASCII character other than a quote or line break, such as ";" or "\t", not %q`, delimiter)
	}
	return nil
}
