package engine

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"

	"pfrun/dataframe"
	"pfrun/dataframe/connector"
	"pfrun/dataframe/sqlgen"
	"pfrun/dataframe/sqltext"
	"pfrun/engine/backend"
	"pfrun/engine/flink"
)

// SQL returns the Flink SQL of a frame: the tables that it reads, then its query.
func (e *Environment) SQL(ctx context.Context, frame *dataframe.Frame) (string, error) {
	// The mode changes the text only where there is event time, so only then is it worth asking Flink.
	timed := slices.ContainsFunc(dataframe.Walk(frame), func(f *dataframe.Frame) bool {
		return slices.ContainsFunc(f.Schema, func(field dataframe.Field) bool { return field.EventTime })
	})
	action, err := e.withMode(ctx, e.configured(backend.Action{Query: frame}), timed)
	if err == nil {
		target := e.fileTarget(false)
		target.Offline = true
		action, err = e.prepareFor(ctx, action, target)
	}
	if err != nil {
		return "", err
	}
	script, err := flink.Compile(withFillIns(action, nil))
	return e.visible(strings.Join(slices.Concat(sqlgen.Shadows(action.Shadows), script.Setup, []string{script.Statement}), ";\n\n")), err
}

// printer is the state of the one SQL client session that `pfrun compile` writes for.
type printer struct {
	// pending statements wait for the next write's settings, as a table with a watermark keeps the mode that it was created in.
	pending  []string
	settings map[string]string
}

// printAction writes an action for Flink's SQL client, leaving its session ready for the next.
func (e *Environment) printAction(action backend.Action) error {
	script, err := flink.Compile(action)
	if err != nil {
		return err
	}
	namespace, err := e.flink.NamespaceOf(action)
	if err != nil {
		return err
	}
	settings := flink.Settings(action)
	// Waiting for a job that never ends would hold back the rest of the file.
	settings["table.dml-sync"] = fmt.Sprint(!action.Endless)
	p, current := &e.script.printer, e.flink.Namespace()
	var drops []string
	for _, statement := range script.Setup {
		if declared := sqltext.Parse(statement); declared.Object == "TABLE" {
			drops = append(drops, "DROP TEMPORARY TABLE "+declared.Path[0])
		}
	}
	p.pending = slices.Concat(
		[]string{p.change(settings)}, p.pending, e.flink.Use(current, namespace),
		sqlgen.Shadows(action.Shadows), script.Setup, []string{script.Statement, strings.Join(drops, ";\n")}, e.flink.Use(namespace, current),
	)
	return e.flushScript()
}

// change returns the statements that lead from the settings printed so far to these.
func (p *printer) change(settings map[string]string) string {
	var lines []string
	for _, key := range slices.Sorted(maps.Keys(p.settings)) {
		if _, kept := settings[key]; !kept {
			lines = append(lines, "RESET "+dataframe.QuoteText(key))
		}
	}
	for _, key := range slices.Sorted(maps.Keys(settings)) {
		if old, set := p.settings[key]; !set || old != settings[key] {
			lines = append(lines, "SET "+dataframe.QuoteText(key)+" = "+dataframe.QuoteText(settings[key]))
		}
	}
	p.settings = settings
	return strings.Join(lines, ";\n")
}

func (e *Environment) flushScript() error {
	pending := e.script.printer.pending
	e.script.printer.pending = nil
	for _, statement := range pending {
		if statement == "" {
			continue
		}
		if _, err := fmt.Fprintf(e.options.Compile, "%s;\n\n", e.visible(strings.TrimSpace(statement))); err != nil {
			return err
		}
	}
	return nil
}

// visible masks SQL's secrets, unless the user asked for them.
func (e *Environment) visible(sql string) string {
	if e.options.ShowSecrets {
		return sql
	}
	return connector.MaskSQL(sql)
}
