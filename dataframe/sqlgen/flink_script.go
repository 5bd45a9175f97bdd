package sqlgen

import (
	"fmt"
	"slices"
	"strings"

	"pfrun/dataframe"
	"pfrun/dataframe/sqltext"
)

// CallScript calls one of the bridge's generic functions. The type of its first argument says which program to run.
func (d *Flink) CallScript(f *dataframe.ScriptFunction, args []string, _ []dataframe.Type) (dataframe.SQL, error) {
	name, marker, err := d.scriptCall(f)
	return atom("%s(%s)", name, strings.Join(append([]string{marker}, args...), ", ")), err
}

func (d *Flink) scriptCall(f *dataframe.ScriptFunction) (name, marker string, err error) {
	name, class := "pf_udf", "Scalar"
	fields := dataframe.Schema{{Name: "pf_unknown", Type: f.Result}}
	switch f.Kind {
	case dataframe.TableScript:
		name, class = "pf_udtf", "Table"
	case dataframe.FoldScript:
		name, class, fields = "pf_udaf", "Aggregate", append(fields, dataframe.Field{Name: "state", Type: f.Accumulator})
		if f.Merges {
			name, class = "pf_merging_udaf", "Aggregate$Merging"
		}
	}
	if create := fmt.Sprintf("CREATE TEMPORARY SYSTEM FUNCTION IF NOT EXISTS %s AS 'pfrun.functions.%s'", name, class); !slices.Contains(d.setup, create) {
		d.setup = append(d.setup, create)
	}
	if !d.typesOnly {
		program, err := d.programs.capture(f)
		if err != nil {
			return "", "", err
		}
		if fields[0].Name = program.Key(); !slices.Contains(d.called, program) {
			d.called = append(d.called, program)
		}
	}
	return name, d.cast("NULL", dataframe.RowOf(fields)).Text, nil
}

// Tuple spells a ROW.
func (d *Flink) Tuple(fields []string, t dataframe.Type) string {
	return d.cast("ROW("+strings.Join(fields, ", ")+")", t).Text
}

// Gather is for the functions that take a whole group.
func (*Flink) Gather(kind dataframe.ScriptKind) string {
	if kind == dataframe.GroupScript {
		return "ARRAY_AGG"
	}
	return ""
}

// withScriptCalls returns a query's text with each call of a script function turned into one of the bridge.
func (d *Flink) withScriptCalls(query dataframe.SQLQuery) (string, error) {
	if len(query.Functions) == 0 {
		return query.Text, nil
	}
	tokens, edits := sqltext.Split(query.Text), map[int]string{}
	for i, token := range tokens {
		f := query.Functions[strings.ToLower(token.Value())]
		if f == nil || !isCall(tokens, i) {
			continue
		}
		name, marker, err := d.scriptCall(f)
		if err != nil {
			return "", err
		}
		opener := i + 1
		if tokens.At(opener + 1).Is("DISTINCT") {
			opener++
		}
		edits[i], edits[opener] = name, tokens[opener].Text+" "+marker+", "
		switch closer := closerOf(tokens, i+1); {
		case f.Kind == dataframe.GroupScript:
			edits[opener] = tokens[opener].Text + " ROW("
			edits[i], edits[closer] = name+"("+marker+", ARRAY_AGG", ")))"
		case closer == opener+1:
			edits[opener] = "(" + marker
		}
	}
	var text strings.Builder
	done := 0
	for i, token := range tokens {
		if edit, ok := edits[i]; ok {
			text.WriteString(query.Text[done:token.Start] + edit)
			done = token.End()
		}
	}
	return text.String() + query.Text[done:], nil
}

// isCall tells name(..) from a catalog's function of that name, and from a table's alias with its columns.
func isCall(tokens sqltext.Tokens, i int) bool {
	return tokens[i].IsName() && tokens.At(i+1).Is("(") && (i == 0 || !tokens[i-1].Is(".", "AS", ")", "WITH"))
}

func closerOf(tokens sqltext.Tokens, opener int) int {
	return opener + slices.IndexFunc(tokens[opener:], func(t sqltext.Token) bool { return t.Is(")") && t.Depth == tokens[opener].Depth })
}
