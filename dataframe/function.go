package dataframe

import "slices"

// Function is an entry of the function table, the one source of an expression method's
// binding, typing, documentation, SQL and cross-engine test.
type Function struct {
	Name    string
	Aliases []string
	Form    Form
	Class   Class
	// Volatile marks a function whose value can differ between two evaluations on one row.
	Volatile bool
	// SeesOrder marks an aggregate whose value depends on the order of its rows.
	SeesOrder bool
	// NoDistinct marks an aggregate that distinct() cannot follow.
	NoDistinct bool
	Doc        string
	// Example is a JavaScript expression over the columns of SampleSchema.
	Example string
	// Params begins with the receiver, for a method.
	Params []Param
	// Overloads are tried in order.
	Overloads []Overload
	// Names derives an unaliased output's name from that of the first argument, if it has one.
	// The term is nil when the call is itself an argument.
	Names func(input string, args []*Expr, term *Term) string
	// Script is set on an entry that a script made of a function of its own.
	Script *ScriptFunction
}

// Form says how a script reaches a function. One with no form serves only pf's own rewrites.
type Form uint8

// The forms, which can be combined.
const (
	Method Form = 1 << iota // col("a").name(..)
	Free                    // pf.name(..)
)

// Class says how many rows a function looks at.
type Class uint8

// The classes of function.
const (
	Scalar Class = iota
	Aggregating
	// Analytic functions place a row among others, so they need over().
	Analytic
)

// Param is a function's parameter.
type Param struct {
	Name               string
	Optional, Variadic bool
	// Peer marks operands among which a literal takes the type of the others.
	Peer bool
	// Constant parameters take only a value. Choices limits it to some strings, in any case.
	Constant bool
	Choices  []string
	// Default stands in for an optional argument that is left out.
	Default Value
	// IsType parameters take a DataType, which arrives as a NULL of that type.
	IsType bool
	// Samples are what the cross-engine test passes, in place of its edge values of the same sort.
	Samples []Value
}

// Overload is a function's meaning for some kinds of argument.
type Overload struct {
	// Accepts has the kinds of each argument. Its last entry also serves all later ones.
	Accepts []Kind
	Type    TypeRule
	// An overload without a DuckDB spelling runs only on Flink.
	Flink, DuckDB Spelling
	// Rewrite, in place of the fields above it but Accepts, defines the call by other functions.
	Rewrite func(args []*Term) (*Term, error)
}

// Kinds returns what the overload accepts as its argument i.
func (o *Overload) Kinds(i int) Kind { return o.Accepts[min(i, len(o.Accepts)-1)] }

// Param returns the parameter that argument i belongs to.
func (f *Function) Param(i int) Param { return f.Params[min(i, len(f.Params)-1)] }

// SampleSchema has the columns that the table's examples refer to.
func SampleSchema() Schema {
	return Schema{
		{Name: "id", Type: Int64.Type()},
		{Name: "qty", Type: Int32.Type()},
		{Name: "amount", Type: Float64.Type()},
		{Name: "price", Type: DecimalOf(10, 2)},
		{Name: "name", Type: String.Type()},
		{Name: "paid", Type: Bool.Type()},
		{Name: "day", Type: Date.Type()},
		{Name: "at", Type: Timestamp.WithPrecision(3)},
		{Name: "tags", Type: ArrayOf(String.Type())},
		{Name: "stock", Type: MapOf(String.Type(), Int64.Type())},
		{Name: "address", Type: RowOf(Schema{{Name: "city", Type: String.Type()}, {Name: "zip", Type: String.Type()}})},
	}
}

// Family is a group of related functions.
type Family struct {
	Name      string
	Functions []*Function
}

// The table is written once, by init: its entries refer back to it, which an initializer cannot.
var (
	families        []Family
	functionsByName map[string]*Function
)

func init() {
	families = listFamilies()
	functionsByName = map[string]*Function{}
	for _, family := range families {
		for _, f := range family.Functions {
			functionsByName[f.Name] = f
			for i := 0; f.Class == Scalar && i < len(f.Overloads); i++ {
				f.Overloads[i].limitRepeats()
			}
		}
	}
}

// Families lists the function table.
func Families() []Family { return slices.Clone(families) }

// Lookup returns the function of that name, or nil.
func Lookup(name string) *Function { return functionsByName[name] }

// Apply calls a function of the table on terms.
func Apply(name string, args ...*Term) (*Term, error) { return functionsByName[name].Apply(args...) }
