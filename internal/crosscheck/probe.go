package crosscheck

import (
	"fmt"
	"slices"
	"strings"

	df "pfrun/dataframe"
)

// One failing row fails a whole job, and a job takes Flink half a second. These terms let
// one job compute every row that succeeds, and tell which of the others would fail.

// wrap returns a call of a function that is not in the table.
func wrap(t df.Type, flink, duckDB df.Spelling, args ...*df.Term) *df.Term {
	return &df.Term{
		Kind: df.CallTerm, Type: t, Args: args,
		Function: &df.Function{Name: "probe"}, Overload: &df.Overload{Flink: flink, DuckDB: duckDB},
	}
}

func spelt(template string) df.Spelling {
	return func(c *df.Call) (df.SQL, error) { return c.Format(template), nil }
}

// only evaluates the term just for the units whose flag has the wanted value. The first column numbers the units.
func only(term *df.Term, flags []bool, wanted bool) *df.Term {
	if !slices.Contains(flags, !wanted) {
		return term
	}
	mask := make([]byte, len(flags))
	for i, flag := range flags {
		if mask[i] = '0'; flag == wanted {
			mask[i] = '1'
		}
	}
	guard := spelt("CASE WHEN SUBSTRING('" + string(mask) + "', {0} + 1, 1) = '1' THEN {1} END")
	return wrap(term.Type, guard, guard, &df.Term{Kind: df.ColumnTerm, Type: df.Int32.Type()}, term)
}

// failsEmbedded is true where the term fails on DuckDB.
func failsEmbedded(term *df.Term) *df.Term {
	// TRY catches a failed cast, and refuses error().
	catchable := withRequire(term, func(ok, message, value string) string {
		return fmt.Sprintf("CASE WHEN %s THEN %s WHEN CAST(%s AS INT) = 0 THEN NULL END", ok, value, message)
	})
	return wrap(df.Bool.Type(), nil, func(c *df.Call) (df.SQL, error) {
		// Casts from text call error() themselves. A message fails unhex() too, and NULL passes both.
		c.Args[0].Text = strings.ReplaceAll(c.Args[0].Text, "CAST(error(", "CAST(unhex(")
		return c.Format("TRY(hash({0})) IS NULL"), nil
	}, catchable)
}

// raisesOnFlink is true where one of pf's own checks in the term would fail a Flink job. On DuckDB it is always true.
func raisesOnFlink(term *df.Term) *df.Term {
	var checks []string
	muted := withRequire(term, func(ok, message, value string) string {
		checks = append(checks, fmt.Sprintf("CASE WHEN %s THEN FALSE ELSE (%s) IS NOT NULL END", ok, message))
		return fmt.Sprintf("CASE WHEN %s THEN %s END", ok, value)
	})
	flink := func(c *df.Call) (df.SQL, error) {
		sql := df.SQL{Text: "FALSE"}
		if checks != nil {
			sql.Text = c.Args[0].AtLeast(df.Atom) + " IS NULL AND (" + strings.Join(checks, " OR ") + ")"
		}
		checks = nil
		return sql, nil
	}
	return wrap(df.Bool.Type(), flink, func(*df.Call) (df.SQL, error) {
		checks = nil
		return df.SQL{Text: "TRUE"}, nil
	}, muted)
}

// requiring is a dialect with another way to fail.
type requiring struct {
	df.Dialect
	require func(ok, message, value string) string
}

func (r requiring) Require(ok, message, value string, _ df.Type) df.SQL {
	return df.SQL{Text: r.require(ok, message, value), Precedence: df.Atom}
}

func withRequire(term *df.Term, require func(ok, message, value string) string) *df.Term {
	respell := func(spelling df.Spelling) df.Spelling {
		if spelling == nil {
			return nil
		}
		return func(c *df.Call) (df.SQL, error) {
			c.Dialect = requiring{c.Dialect, require}
			return spelling(c)
		}
	}
	return edited(term, func(t *df.Term) {
		if t.Kind == df.CallTerm {
			t.Overload = &df.Overload{Flink: respell(t.Overload.Flink), DuckDB: respell(t.Overload.DuckDB)}
		}
	})
}

// edited returns a copy of the term, in which edit has changed each part, innermost first.
func edited(term *df.Term, edit func(*df.Term)) *df.Term {
	copied := *term
	copied.Args = make([]*df.Term, len(term.Args))
	for i, arg := range term.Args {
		copied.Args[i] = edited(arg, edit)
	}
	edit(&copied)
	return &copied
}
