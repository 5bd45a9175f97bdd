// Package connector declares every reader's and writer's parameters, and turns a call's
// arguments into the table that they describe.
package connector

import (
	"maps"
	"slices"

	"pfrun/dataframe"
)

// Args holds a call's arguments by parameter name. A nil value is null; a missing key was not given.
// An object is a RowValue or a MapValue, and a data type a dataframe.Type.
type Args map[string]dataframe.Value

// Call is one reader or writer.
type Call struct {
	Name string
	Doc  string
	// Params starts with the one positional parameter. The others are keys of the options object.
	Params []Param
	// finish adds the options that no parameter yields by itself.
	finish func(*builder) error
}

// Request is what a call asks for.
type Request struct {
	// Table has no Columns when a reader is to infer them, and its computed columns have no types yet.
	Table     dataframe.Table
	Overwrite bool
	// CatalogPath names an existing table, as SQL does. Table then holds only what is added to it.
	CatalogPath string
}

// Readers lists the functions of pf that read a table.
func Readers() []Call {
	return []Call{readJSON(), readCSV(), readParquet(), readKafka(), readGeneric(), readCatalogTable()}
}

// Writers lists the methods of a frame that write it.
func Writers() []Call {
	return []Call{writeJSON(), writeParquet(), writeKafka(), writeGeneric(), writeCatalogTable()}
}

// Named returns the reader or writer of that name, which must exist.
func Named(name string) Call {
	calls := append(Readers(), Writers()...)
	return calls[slices.IndexFunc(calls, func(c Call) bool { return c.Name == name })]
}

// Keywords lists the keys that the call's options object takes.
func (c Call) Keywords() []string {
	var names []string
	for _, p := range c.Params[1:] {
		names = append(names, p.Name)
	}
	return names
}

// Read checks a reader's arguments.
func (c Call) Read(args Args) (Request, error) { return c.Write(args, nil) }

// Write checks a writer's arguments against the columns that it is to write.
// The caller checks statement_set, which is not a value.
func (c Call) Write(args Args, columns dataframe.Schema) (Request, error) {
	for _, name := range slices.Sorted(maps.Keys(args)) {
		if !slices.ContainsFunc(c.Params, func(p Param) bool { return p.Name == name }) {
			return Request{}, dataframe.TypeErrorf("%s() has no option %q; %s", c.Name, name, dataframe.Suggest(name, c.Keywords()))
		}
	}
	b := &builder{given: args, values: map[string]any{}, setBy: map[string]string{}}
	b.Table = dataframe.Table{Columns: columns, Options: map[string]string{}}
	for _, p := range c.Params {
		if err := b.take(c, p); err != nil {
			return Request{}, err
		}
	}
	if err := c.finish(b); err != nil {
		return Request{}, err
	}
	b.describeColumns()
	if err := b.describeRejects(); err != nil {
		return Request{}, err
	}
	if b.Table.Columns == nil {
		return b.Request, nil
	}
	return b.Request, CheckColumns(b.Table)
}

// builder gathers a request from checked arguments.
type builder struct {
	Request
	given Args
	// values holds each argument that is neither null nor absent, in the Go type of its Kind.
	values map[string]any
	// setBy names the parameter behind each option.
	setBy map[string]string
}

func (b *builder) take(c Call, p Param) error {
	value, given := b.given[p.Name]
	switch {
	case !given && p.Required:
		return dataframe.TypeErrorf("%s() needs %s: %s", c.Name, p.Name, p.expected())
	case !given:
		value = p.Default
	case value == nil && !p.Nullable():
		return p.mismatch(nil)
	}
	if value == nil {
		return nil
	}
	checked, err := p.check(value)
	if err != nil {
		return err
	}
	b.values[p.Name] = checked
	if p.Option == "" {
		return nil
	}
	return b.set(p.Name, p.Option, spell(checked))
}

// set adds an option. Two parameters may both give it only if they spell the same value.
func (b *builder) set(param, key, value string) error {
	if old, found := b.Table.Options[key]; found && old != value {
		return dataframe.ValueErrorf("%s sets the option %q to %q, but %s sets it to %q; give it in one place",
			param, key, MaskOption(key, value), b.setBy[key], MaskOption(key, old))
	}
	b.Table.Options[key], b.setBy[key] = value, param
	return nil
}

// merge adds the entries of an option map, each under the key that finalKey gives it.
func (b *builder) merge(param string, finalKey func(string) string) error {
	for _, e := range argument[[]entry](b, param) {
		if err := b.set(param, finalKey(e.key), e.value); err != nil {
			return err
		}
	}
	return nil
}

func unchanged(key string) string { return key }

func (b *builder) has(param string) bool { return b.values[param] != nil }

func (b *builder) text(param string) string { return argument[string](b, param) }

// argument returns a checked argument, or the zero value if there is none.
func argument[T any](b *builder, param string) T {
	value, _ := b.values[param].(T)
	return value
}
