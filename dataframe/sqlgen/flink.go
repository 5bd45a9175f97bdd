package sqlgen

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"pfrun/dataframe"
)

// Script is what Flink runs for one action.
type Script struct {
	// Setup declares the temporary tables that the statement names.
	Setup     []string
	Statement string
	// Programs are the script functions that the statement calls.
	Programs []*dataframe.ScriptProgram
}

// Flink is the dialect of Flink SQL. One value writes one session's statements, so that their table names differ.
type Flink struct {
	// Streaming is the session's mode.
	Streaming bool

	zone    *time.Location
	setup   []string
	sources map[*dataframe.Frame]string
	sinks   int

	programs programs
	called   []*dataframe.ScriptProgram
	// typesOnly means that the statements will not run, so that they need no programs.
	typesOnly bool
}

// NewFlink returns the dialect for a session in that time zone.
func NewFlink(zone *time.Location) *Flink {
	return &Flink{zone: zone, sources: map[*dataframe.Frame]string{}}
}

// Query compiles a frame.
func (d *Flink) Query(f *dataframe.Frame) (Script, error) {
	query, err := compile(d, f)
	return d.script(query), err
}

// Insert compiles writes, and any that are already SQL, into the statement of one job.
func (d *Flink) Insert(writes []dataframe.Write, texts ...string) (Script, error) {
	inserts := make([]string, len(writes))
	for i, write := range writes {
		frame, err := write.Frame.WithOneEventTime()
		if err != nil {
			return Script{}, err
		}
		query, err := compile(d, frame)
		if err != nil {
			return Script{}, err
		}
		verb := "INSERT INTO "
		if write.Overwrite {
			verb = "INSERT OVERWRITE "
		}
		d.sinks++
		inserts[i] = verb + d.tableName(fmt.Sprintf("pf_sink_%d", d.sinks), write.Table) + "\n" + query
	}
	if inserts = append(inserts, texts...); len(inserts) == 1 {
		return d.script(inserts[0]), nil
	}
	return d.script("EXECUTE STATEMENT SET BEGIN\n" + strings.Join(inserts, ";\n") + ";\nEND"), nil
}

func (d *Flink) script(statement string) Script {
	script := Script{Setup: d.setup, Statement: statement, Programs: d.called}
	d.setup, d.called = nil, nil
	return script
}

// Zone is the time zone that the statements run in.
func (d *Flink) Zone() *time.Location { return d.zone }

// TypeName spells a type.
func (*Flink) TypeName(t dataframe.Type) string { return t.Nullable().String() }

// Require raises its message by casting it to a type that it cannot be.
func (d *Flink) Require(ok, message, value string, t dataframe.Type) dataframe.SQL {
	if t.Is(dataframe.Integers) {
		return atom("CASE WHEN %s THEN %s ELSE CAST(%s AS %s) END", ok, value, message, d.TypeName(t))
	}
	return atom("CASE WHEN CAST(CASE WHEN %s THEN 'true' ELSE %s END AS BOOLEAN) THEN %s END", ok, message, value)
}

func (*Flink) spelling(overload *dataframe.Overload) dataframe.Spelling { return overload.Flink }

func (*Flink) columnName(name string) string { return dataframe.QuoteName(name) }

// constantColumn keeps a string from being CHAR(n), which pads.
func (d *Flink) constantColumn(constant dataframe.SQL, t dataframe.Type) dataframe.SQL {
	if t.Is(dataframe.String|dataframe.Bytes|dataframe.Int32) && !strings.HasPrefix(constant.Text, "CAST(") {
		return d.cast(constant.Text, t)
	}
	return constant
}

// sortKeys puts NaN last, which Flink's comparison leaves anywhere, and makes NaNs tie.
func (*Flink) sortKeys(key dataframe.SQL, t dataframe.Type) []string {
	if t.Is(dataframe.Floats) {
		return []string{"CAST(" + key.Text + " AS STRING) = 'NaN'", fmt.Sprintf("CASE WHEN ABS(%[1]s) > 0E0 THEN %[1]s ELSE 0E0 END", key.Text)}
	}
	return []string{key.Text}
}

// groupKey makes a float text, as a batch job may group by sorting, and then takes NaN for its neighbour.
func (d *Flink) groupKey(key column, t dataframe.Type) (string, column) {
	if d.Streaming || !t.Is(dataframe.Floats) {
		return key.Text, key
	}
	by := d.cast(key.Text, dataframe.String.Type()).Text
	key.SQL = d.cast(by, t)
	return by, key
}

func (d *Flink) source(f *dataframe.Frame) (block, error) {
	switch node := f.Node.(type) {
	case dataframe.Records:
		if at := slices.IndexFunc(f.Schema, func(field dataframe.Field) bool { return field.EventTime }); d.Streaming && at >= 0 {
			return d.timedRecords(f, node.Rows, at)
		}
		return d.records(node.Rows, f.Schema)
	case dataframe.Scan:
		if d.sources[f] == "" {
			d.sources[f] = d.tableName(fmt.Sprintf("pf_source_%d", len(d.sources)+1), node.Table)
		}
		return tableBlock(d.sources[f], quoteNames(f.Schema.Names())), nil
	}
	return block{}, &UnsupportedError{What: "this source"}
}

func quoteNames(names []string) []string {
	quoted := make([]string, len(names))
	for i, name := range names {
		quoted[i] = dataframe.QuoteName(name)
	}
	return quoted
}

func atom(format string, args ...any) dataframe.SQL {
	return dataframe.SQL{Text: fmt.Sprintf(format, args...), Precedence: dataframe.Atom}
}
