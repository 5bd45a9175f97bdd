package dataframe

import "fmt"

func textCastFunctions() []*Function {
	return []*Function{
		{Name: "convert_text", Params: castParams, Doc: "A cast from text.", Overloads: textConversions(false)},
		{Name: "try_convert_text", Params: castParams, Doc: "A try_cast from text.", Overloads: textConversions(true)},
	}
}

// textConversions accept only shapes that both engines read alike. Left alone, Flink reads "1.9" as 1.
func textConversions(lenient bool) []Overload {
	const (
		number = `[+-]?([0-9]+[.]?[0-9]*|[.][0-9]+)([eE][+-]?[0-9]+)?`
		date   = `\d\d\d\d-\d\d-\d\d`
		clock  = `([01]\d|2[0-3]):[0-5]\d:[0-5]\d`
	)
	shaped := func(to Kind, shape, extra, value string) Overload {
		spell := func(matches string) Spelling {
			return func(c *Call) (SQL, error) {
				ok := fmt.Sprintf(`%s({0}, '^(%s)\z')%s`, matches, shape, extra)
				if lenient {
					return c.Format("CASE WHEN " + ok + " THEN TRY_" + value + " END"), nil
				}
				return c.Checked(ok, fmt.Sprintf(`'%s"' || {0} || '" is not a valid %s'`, RaisedPrefix, c.Term.Type), value), nil
			}
		}
		return conversion(String, to, spell("REGEXP"), spell("regexp_matches"))
	}
	const plain, realDay = "CAST({0} AS {type})", " AND TRY_CAST(SUBSTRING({0}, 1, 10) AS DATE) IS NOT NULL"
	timestamps := shaped(Timestamps, date+`([T ]`+clock+`([.]\d+)?)?`, realDay, "CAST(REPLACE({0}, 'T', ' ') AS {type})")
	timestamps.DuckDB = nil
	return []Overload{
		shaped(Integers, `[+-]?[0-9]+`, "", plain),
		shaped(Decimal, number, "", plain),
		shaped(Floats, number+`|NaN|-?Infinity`, "", plain),
		shaped(Bool, `(?i)true|false|t|f|yes|no|y|n|1|0`, "", plain),
		shaped(Date, date, realDay, plain),
		shaped(Time, clock, "", plain),
		timestamps,
	}
}
