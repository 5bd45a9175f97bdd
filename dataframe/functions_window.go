package dataframe

import (
	"math"
	"strings"
)

func windowFunctions() []*Function {
	return []*Function{
		ranking("row_number", "The row's position in its window's order, from 1."),
		ranking("rank", "The row's position, with ties sharing the first of theirs: 1, 1, 3."),
		ranking("dense_rank", "The row's position among the different values: 1, 1, 2."),
		neighbour("lag", "The value some rows earlier, or the default where there is no such row."),
		neighbour("lead", "The value some rows later, or the default where there is no such row."),
		{
			Name: "proctime", Form: Free, Volatile: true, Example: `pf.proctime()`,
			Doc:       "The time at which Flink handles the row. Windows of a stream can use it in place of an event time.",
			Overloads: []Overload{{Type: returns(TimestampLTZ.WithPrecision(3)), Flink: template("PROCTIME()")}},
		},
	}
}

// windowed spells a call that has no meaning without a window.
func windowed(spelling Spelling) Spelling {
	return func(c *Call) (SQL, error) {
		if c.Over == "" {
			return SQL{}, ErrUnsupported
		}
		return spelling(c)
	}
}

func ranking(name, doc string) *Function {
	return &Function{
		Name: name, Form: Free, Class: Analytic, Doc: doc, Example: `pf.` + name + `().over({ partition_by: "name", order_by: "amount" })`,
		Overloads: []Overload{both(returns(Int64.Type()), windowed(template(strings.ToUpper(name)+"(){over}")))},
	}
}

func neighbour(name, doc string) *Function {
	keyword := strings.ToUpper(name)
	return &Function{
		Name: name, Form: Method | Free, Class: Analytic, Doc: doc, Example: `col("amount").` + name + `().over({ order_by: "id" })`,
		Params: []Param{{Name: "value", Peer: true}, {Name: "offset", Optional: true, Constant: true}, {Name: "default_value", Optional: true, Peer: true}},
		Overloads: []Overload{{Accepts: []Kind{storable, Integers, storable | Null}, Rewrite: func(args []*Term) (*Term, error) {
			usual := []*Term{nil, integer(1), Constant(nil, args[0].Type)}
			args = append(args, usual[len(args):]...)
			offset, _ := args[1].Value.(int64)
			if offset < 1 || offset > math.MaxInt32 {
				return nil, ValueErrorf("offset must be a number of rows from 1 to %d, not %d", math.MaxInt32, offset)
			}
			values := []*Term{args[0], args[2]}
			t, err := unify(values)
			return &Term{
				Kind: CallTerm, Type: t, Function: Lookup(name), Args: []*Term{values[0], Constant(offset, Int32.Type()), values[1]},
				Overload: &Overload{Flink: windowed(spellNeighbour(keyword)), DuckDB: windowed(template(keyword + "({0}, {1~}, {2}){over}"))},
			}, err
		}}},
	}
}

// spellNeighbour keeps the default out of Flink's function, which would then turn a NULL value into -1.
func spellNeighbour(keyword string) Spelling {
	return func(c *Call) (SQL, error) {
		value := keyword + "({0}, {1~}){over}"
		if otherwise := c.Term.Args[2]; otherwise.Kind == ConstantTerm && otherwise.Value == nil {
			return c.Format(value), nil
		}
		return c.Format("CASE WHEN " + keyword + "(1, {1~}){over} IS NULL THEN {2} ELSE " + value + " END"), nil
	}
}
