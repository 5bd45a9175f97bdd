package typegen

import (
	"fmt"
	"slices"
	"strings"

	"pfrun/dataframe/connector"
)

// Connectors declares an options interface for each reader and writer.
func Connectors() string {
	s := newSource()
	s.line("// D is the declared schema, C the computed columns' names, S a frame's schema, and K the names as given.")
	for _, reader := range connector.Readers() {
		s.options(reader, "<D, C extends string, K>", "Source<D, C>")
	}
	for _, writer := range connector.Writers() {
		s.options(writer, "<S, K>", "S")
	}
	return s.finish()
}

func (s *source) options(call connector.Call, typeParams, schema string) {
	name := ""
	for word := range strings.SplitSeq(call.Name, "_") {
		name += strings.ToUpper(word[:1]) + word[1:]
	}
	s.WriteString("\n")
	s.open("interface " + name + "Options" + typeParams)
	for _, p := range call.Params[1:] {
		doc, optional, kind := p.Doc, "?", paramType(p, schema)
		if p.Default != nil {
			doc += fmt.Sprintf(" The default is %#v.", p.Default)
		}
		if p.Required {
			optional = ""
		}
		if p.Nullable() {
			kind += " | null"
		}
		s.doc(doc, "")
		s.line("%s%s: %s;", p.Name, optional, kind)
	}
	s.close()
}

func paramType(p connector.Param, schema string) string {
	switch {
	case p.Choices != nil:
		return union(p.Choices)
	case p.Name == "computed_columns":
		return "{ readonly [Name in C]: string }"
	case p.Kind == connector.Names && slices.Contains([]string{"partition_by", "primary_key"}, p.Name):
		return "Names<" + schema + ", K>"
	case p.Name == "key_fields":
		return "readonly Name<" + schema + ", K>[]"
	}
	return map[connector.Kind]string{
		connector.Text:         "string",
		connector.Flag:         "boolean",
		connector.Integer:      "number | bigint",
		connector.Names:        "string | readonly string[]",
		connector.NameList:     "readonly string[]",
		connector.Options:      "StringMap",
		connector.Columns:      "D",
		connector.ColumnTexts:  "StringMap",
		connector.Watermark:    "Watermark<" + schema + ", K>",
		connector.Offsets:      "string | { readonly [partition: number]: number | bigint } | ReadonlyMap<number, number | bigint>",
		connector.StatementSet: "StatementSet",
	}[p.Kind]
}
