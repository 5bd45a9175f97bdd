package engine

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"

	"pfrun/dataframe"
	"pfrun/dataframe/connector"
	"pfrun/engine/backend"
	"pfrun/engine/flink"
)

// SQL returns the Flink SQL of a frame: the tables that it reads, then its query.
func (e *Environment) SQL(ctx context.Context, frame *dataframe.Frame) (string, error) {
	action, _, err := e.planOn(ctx, backend.Action{Query: frame}, "flink")
	if err != nil {
		return "", err
	}
	script, err := flink.Compile(action)
	return e.visible(strings.Join(append(script.Setup, script.Statement), ";\n\n")), err
}

// printScript writes an action for Flink's SQL client, leaving its session ready for the next.
func (e *Environment) printScript(action backend.Action) error {
	script, err := flink.Compile(action)
	if err != nil {
		return err
	}
	settings := flink.Settings(action)
	settings["table.dml-sync"] = "true"
	var text strings.Builder
	for _, key := range slices.Sorted(maps.Keys(settings)) {
		fmt.Fprintf(&text, "SET %s = %s;\n", dataframe.QuoteText(key), dataframe.QuoteText(settings[key]))
	}
	for _, statement := range append(script.Setup, script.Statement) {
		fmt.Fprintf(&text, "\n%s;\n", statement)
	}
	text.WriteString("\n")
	for _, statement := range script.Setup {
		if declared, ok := strings.CutPrefix(statement, "CREATE TEMPORARY TABLE "); ok {
			name, _, _ := strings.Cut(declared, " ")
			fmt.Fprintf(&text, "DROP TEMPORARY TABLE %s;\n", name)
		}
	}
	_, err = fmt.Fprintln(e.options.Compile, e.visible(text.String()))
	return err
}

// visible masks SQL's secrets, unless the user asked for them.
func (e *Environment) visible(sql string) string {
	if e.options.ShowSecrets {
		return sql
	}
	return connector.MaskSQL(sql)
}
