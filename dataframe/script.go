package dataframe

import (
	"crypto/sha256"
	"fmt"
	"slices"
	"strings"
	"time"
)

// ScriptKind says what a script function gives.
type ScriptKind uint8

// The kinds of script function.
const (
	// ScalarScript gives a value for each row.
	ScalarScript ScriptKind = iota
	// TableScript gives an array of rows for each row.
	TableScript
	// FoldScript folds a group's rows, one by one, into an accumulator.
	FoldScript
	// GroupScript gives a value for an array of all the rows of a group.
	GroupScript
)

// ScriptFunction is a function of the script's that runs inside an engine.
type ScriptFunction struct {
	Kind ScriptKind
	Name string
	// Step declared the function.
	Step Step
	// Result is a ROW for a TableScript. Accumulator is for a FoldScript.
	Result, Accumulator Type
	Deterministic       bool
	// Merges and Retracts say which optional methods a FoldScript has.
	Merges, Retracts bool
	// A TableScript that is Padded gives a row of NULLs in place of none. One that is Numbered ends each row with its position.
	Padded, Numbered bool
	// Capture returns the function as it is now. Only the script's goroutine may call it.
	Capture func(*ScriptFunction) (*ScriptProgram, error)
}

// ScriptProgram is a script function with all that it refers to, as JavaScript that stands alone.
type ScriptProgram struct {
	Function *ScriptFunction
	Text     string
	// Captured lists the strings that came from outside the function, any of which may be a secret.
	Captured []string
	// ReadOnly means that the objects from outside the function throw when it changes them.
	ReadOnly bool
	// Locate maps a place in the text to the user's own code.
	Locate func(line, column int) (Position, bool)
	// Start prepares to run the program inside this process.
	Start func(zone *time.Location) ScriptRunner
}

// ScriptRunner runs a program. Any number of goroutines may use it at once.
type ScriptRunner interface {
	// Call returns a result that fits its type for each row. For a group, a row's one argument is an array of its rows.
	Call(rows [][]Value) ([]Value, error)
	// Stop makes all calls fail, those that are running too.
	Stop()
}

// ScriptDialect is a dialect that can call script functions.
type ScriptDialect interface {
	// CallScript spells a call, in which the SQL of each argument is of the type at its position.
	CallScript(f *ScriptFunction, args []string, types []Type) (SQL, error)
	// Tuple spells a ROW of that type.
	Tuple(fields []string, t Type) string
	// Gather spells the aggregate that lists a group's values. It is empty if the engine itself runs a function of that kind.
	Gather(kind ScriptKind) string
}

// Key names the program by its content.
func (p *ScriptProgram) Key() string {
	const longestName = 40
	name := strings.Map(func(r rune) rune {
		if 'a' <= r && r <= 'z' || 'A' <= r && r <= 'Z' || '0' <= r && r <= '9' || r == '_' {
			return r
		}
		return -1
	}, p.Function.Name)
	digest := sha256.Sum256([]byte(p.Text))
	return fmt.Sprintf("%s_%x", name[:min(len(name), longestName)], digest[:6])
}

// ScriptFailure is what a script function threw, or a result that does not fit.
type ScriptFailure struct {
	Message string
	// Step has the line at fault.
	Step Step
}

func (f *ScriptFailure) Error() string { return f.Message }

// Failure words a failed call. Places are the lines and columns of the program's stack, innermost first.
func (p *ScriptProgram) Failure(input, cause string, places [][2]int) *ScriptFailure {
	for _, text := range slices.SortedFunc(slices.Values(p.Captured), func(a, b string) int { return len(b) - len(a) }) {
		cause = strings.ReplaceAll(cause, text, "******")
	}
	if p.ReadOnly && isRefusedChange(cause) {
		cause += "; an object from outside the function is read-only, as each worker has only a copy of it. " +
			"Change a copy, keep a running value with pf.udaf(), or for a cache of each worker's own, pass deterministic: false"
	}
	if input != "" {
		input = " on " + input
	}
	failure := &ScriptFailure{Message: fmt.Sprintf("%s failed%s: %s", p.Function, input, cause), Step: p.Function.Step}
	for _, place := range places {
		if at, ok := p.Locate(place[0], place[1]); ok {
			failure.Step.Position = at
			break
		}
	}
	return failure
}

// isRefusedChange knows how both JavaScript engines word a write to a frozen object.
func isRefusedChange(cause string) bool {
	phrases := []string{"read only", "not extensible", "non-extensible", "not a writable", "Cannot delete property"}
	return strings.HasPrefix(cause, "TypeError") && slices.ContainsFunc(phrases, func(phrase string) bool { return strings.Contains(cause, phrase) })
}

func (f *ScriptFunction) String() string {
	if f.Name == f.Step.Name {
		return "the function of " + f.Name + "()"
	}
	return f.Name + "()"
}

// Returns is the type of what one call gives.
func (f *ScriptFunction) Returns() Type {
	if f.Kind == TableScript {
		return ArrayOf(f.Result)
	}
	return f.Result
}

// CheckScriptType refuses a type that no script function can give.
func CheckScriptType(option string, t Type) error {
	if t.Contains(Null | Intervals | Multiset) {
		return TypeErrorf("%s cannot be %s; use a number for an interval, and a map for a multiset", option, t)
	}
	return nil
}

// Entry makes the function one that expressions can call. The calls of one entry on equal arguments may be shared.
func (f *ScriptFunction) Entry() *Function {
	// The name is never one of the table's, which rewrites look for.
	entry := &Function{
		Name: "your " + f.Name, Script: f, Volatile: true, Params: []Param{{Name: "an argument", Optional: true, Variadic: true}},
		Overloads: []Overload{both(returns(f.Result), f.spell, Anything)},
	}
	if f.Kind == FoldScript || f.Kind == GroupScript {
		entry.Class, entry.SeesOrder = Aggregating, true
	}
	return entry
}

func (f *ScriptFunction) spell(c *Call) (SQL, error) {
	dialect := c.Dialect.(ScriptDialect)
	args, types := mapSlice(c.Args, func(arg SQL) string { return arg.Text }), typesOf(c.Term.Args)
	if c.Term.Function.Class != Aggregating {
		return dialect.CallScript(f, args, types)
	}
	distinct := c.Format("{distinct}").Text
	if gather := dialect.Gather(f.Kind); gather != "" {
		row := RowOf(mapSlice(types, func(t Type) Field { return Field{Type: t.Nullable()} }))
		for i := range row.Fields {
			row.Fields[i].Name = fmt.Sprint("f", i)
		}
		return dialect.CallScript(f, []string{gather + "(" + distinct + dialect.Tuple(args, row) + ")" + c.Over}, []Type{ArrayOf(row)})
	}
	call, err := dialect.CallScript(f, args, types)
	call.Text = strings.Replace(call.Text, "(", "("+distinct, 1) + c.Over
	return call, err
}

func isScriptCall(t *Term) bool { return t.Kind == CallTerm && t.Function.Script != nil }
