package files

import (
	"encoding/binary"
	"errors"
	"io"
	"os"
	"slices"
	"strings"

	"github.com/parquet-go/parquet-go/deprecated"
	"github.com/parquet-go/parquet-go/encoding/thrift"
	"github.com/parquet-go/parquet-go/format"

	"pfrun/dataframe"
)

// footer is what a Parquet file says of itself.
type footer struct {
	path    string
	rows    int64
	columns []*column
}

// column is a node of a file's schema: a leaf, a struct, a list with one part, or a map with two.
type column struct {
	name string
	// held is what the values mean. Its kind is 0 if pf has no such type.
	held  dataframe.Type
	parts []*column

	physical format.Type
	// unsigned marks an integer as wide as its physical type.
	unsigned bool
	// notNegative means that the statistics show no value below zero.
	notNegative bool
	// beyondFlink names what Flink's reader lacks for this leaf.
	beyondFlink string
}

func readFooter(path string) (*footer, error) {
	metadata, err := readMetadata(path)
	if _, unreadable := errors.AsType[*os.PathError](err); unreadable {
		return nil, err
	}
	if err != nil {
		return nil, dataframe.ValueErrorf("%s is not a whole Parquet file (%v); leave out other files with path_regex_pattern", path, err)
	}
	parser := &schemaParser{rest: metadata.Schema}
	root := parser.node()
	for i, leaf := range parser.leaves {
		leaf.notNegative = true
		for _, group := range metadata.RowGroups {
			if i < len(group.Columns) {
				leaf.note(&group.Columns[i].MetaData)
			}
		}
	}
	return &footer{path: path, rows: metadata.NumRows, columns: root.parts}, nil
}

// readMetadata decodes only the footer, which spares every run the start-up cost of a whole Parquet library.
func readMetadata(path string) (*format.FileMetaData, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer func() { _ = file.Close() }()
	size, err := file.Seek(0, io.SeekEnd)
	if err != nil {
		return nil, err
	}
	var tail [8]byte
	if size < int64(len(tail)) {
		return nil, errors.New("it is too short")
	}
	if _, err := file.ReadAt(tail[:], size-8); err != nil {
		return nil, err
	}
	length := int64(binary.LittleEndian.Uint32(tail[:4]))
	if string(tail[4:]) != "PAR1" || length > size-8 {
		return nil, errors.New("it has no footer")
	}
	encoded, metadata := make([]byte, length), &format.FileMetaData{}
	if _, err := file.ReadAt(encoded, size-8-length); err != nil {
		return nil, err
	}
	if err := thrift.Unmarshal(new(thrift.CompactProtocol), encoded, metadata); err != nil || len(metadata.Schema) == 0 {
		return nil, errors.New("its footer is damaged")
	}
	return metadata, nil
}

// note takes in what one row group says of a leaf.
func (c *column) note(chunk *format.ColumnMetaData) {
	least := chunk.Statistics.MinValue
	if allNull := chunk.Statistics.NullCount == chunk.NumValues; !allNull && (len(least) != 8 || int8(least[7]) < 0) {
		c.notNegative = false
	}
	if chunk.Codec == format.Brotli {
		c.beyondFlink = "Brotli compression"
	}
	for _, encoding := range chunk.Encoding {
		if slices.Contains([]format.Encoding{format.DeltaBinaryPacked, format.DeltaByteArray, format.DeltaLengthByteArray, format.ByteStreamSplit}, encoding) {
			c.beyondFlink = "the encoding " + encoding.String()
		}
	}
}

// schemaParser builds a tree from the footer's flat list of elements.
type schemaParser struct {
	rest   []format.SchemaElement
	leaves []*column
}

func (p *schemaParser) node() *column {
	element := p.rest[0]
	p.rest = p.rest[1:]
	c := &column{name: element.Name, physical: element.Type.V}
	for i := int32(0); i < element.NumChildren.V && len(p.rest) > 0; i++ {
		c.parts = append(c.parts, p.node())
	}
	if c.parts == nil {
		c.describeLeaf(element)
		p.leaves = append(p.leaves, c)
	} else {
		c.describeGroup(element)
	}
	if element.RepetitionType.V == format.Repeated {
		return &column{name: c.name, held: dataframe.ArrayOf(c.held), parts: []*column{c}}
	}
	return c
}

func (c *column) describeGroup(element format.SchemaElement) {
	wrapsRepeated := len(c.parts) == 1 && c.parts[0].held.Is(dataframe.Array) && element.RepetitionType.V != format.Repeated
	if annotation, annotated := element.ConvertedType.Get(); wrapsRepeated && annotated {
		switch item := c.parts[0].parts[0]; {
		case annotation != deprecated.List && len(item.parts) == 2:
			c.parts, c.held = item.parts, dataframe.MapOf(item.parts[0].held, item.parts[1].held)
		case len(item.parts) == 1 && item.name != "array" && item.name != c.name+"_tuple":
			c.parts, c.held = item.parts, dataframe.ArrayOf(item.parts[0].held)
		default: // the older layout, without a level for the element
			c.parts, c.held = []*column{item}, dataframe.ArrayOf(item.held)
		}
		return
	}
	c.held = dataframe.RowOf(schemaOf(c.parts))
}

func schemaOf(columns []*column) dataframe.Schema {
	schema := make(dataframe.Schema, len(columns))
	for i, c := range columns {
		schema[i] = dataframe.Field{Name: c.name, Type: c.held}
	}
	return schema
}

func (c *column) describeLeaf(element format.SchemaElement) {
	c.held = map[format.Type]dataframe.Type{
		format.Boolean: dataframe.Bool.Type(), format.Int32: dataframe.Int32.Type(), format.Int64: dataframe.Int64.Type(),
		format.Int96: dataframe.Timestamp.WithPrecision(microDigits), format.Float: dataframe.Float32.Type(), format.Double: dataframe.Float64.Type(),
		format.ByteArray: dataframe.Bytes.Type(), format.FixedLenByteArray: dataframe.Bytes.Type(),
	}[c.physical]
	if annotation, annotated := element.ConvertedType.Get(); annotated {
		c.annotate(annotation, element)
	}
	// A logical type says more than the older annotation only for these.
	switch logical := element.LogicalType.Value.(type) {
	case *format.TimestampType:
		if c.held = dataframe.Timestamp.WithPrecision(unitDigits(logical.Unit)); logical.IsAdjustedToUTC {
			c.held.Kind = dataframe.TimestampLTZ
		}
	case *format.TimeType:
		c.held = dataframe.Time.WithPrecision(unitDigits(logical.Unit))
	case *format.UUIDType:
		c.held = dataframe.String.Type()
	case *format.Float16Type:
		c.held = dataframe.Float32.Type()
	case *format.NullType:
		c.held = dataframe.Null.Type()
	}
	if c.physical == format.FixedLenByteArray && !c.held.Is(dataframe.Decimal) {
		c.beyondFlink = "fixed-length bytes"
	}
}

func unitDigits(unit format.TimeUnit) int {
	return map[string]int{"MILLIS": milliDigits, "MICROS": microDigits, "NANOS": nanoDigits}[unit.String()]
}

func (c *column) annotate(annotation deprecated.ConvertedType, element format.SchemaElement) {
	types := map[deprecated.ConvertedType]dataframe.Type{
		deprecated.UTF8: dataframe.String.Type(), deprecated.Enum: dataframe.String.Type(), deprecated.Json: dataframe.String.Type(),
		deprecated.Decimal: dataframe.DecimalOf(int(element.Precision.V), int(element.Scale.V)), deprecated.Date: dataframe.Date.Type(),
		deprecated.TimeMillis: dataframe.Time.WithPrecision(milliDigits), deprecated.TimeMicros: dataframe.Time.WithPrecision(microDigits),
		deprecated.TimestampMillis: dataframe.Timestamp.WithPrecision(milliDigits), deprecated.TimestampMicros: dataframe.Timestamp.WithPrecision(microDigits),
		deprecated.Int8: dataframe.Int8.Type(), deprecated.Int16: dataframe.Int16.Type(),
		deprecated.Uint8: dataframe.Int16.Type(), deprecated.Uint32: dataframe.Int64.Type(), deprecated.Uint64: dataframe.DecimalOf(20, 0),
		deprecated.Interval: {},
	}
	if t, known := types[annotation]; known {
		c.held = t
	}
	if c.held.Is(dataframe.Decimal) && c.held.Check() != nil {
		c.held = dataframe.Type{}
	}
	c.unsigned = annotation == deprecated.Uint32 || annotation == deprecated.Uint64
}

func find(columns []*column, name string) *column {
	if i := slices.IndexFunc(columns, func(c *column) bool { return c.name == name }); i >= 0 {
		return columns[i]
	}
	return nil
}

// differOnlyInCase reports whether two siblings, at any depth, have names that DuckDB takes for one.
func differOnlyInCase(columns []*column) bool {
	seen := make(map[string]bool, len(columns))
	for _, c := range columns {
		folded := strings.ToLower(c.name)
		if seen[folded] || differOnlyInCase(c.parts) {
			return true
		}
		seen[folded] = true
	}
	return false
}
