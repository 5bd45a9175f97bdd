package connector

import "slices"

func connectorParams() []Param {
	return []Param{
		{Name: "connector", Required: true, NonEmpty: true, Option: "connector", Doc: `The connector's identifier, such as "jdbc".`},
		{Name: "options", Kind: Options, Required: true, Doc: "The connector's options, passed on unchanged."},
	}
}

func finishGeneric(b *builder) error { return b.merge("options", unchanged) }

func readGeneric() Call {
	return Call{
		Name: "read_generic", Doc: "Reads through any Flink connector, as Flink reads it.",
		Params: slices.Concat(connectorParams(), []Param{schemaParam()}, eventTimeParams(), keyAndMetadataParams()),
		finish: finishGeneric,
	}
}

func writeGeneric() Call {
	return Call{
		Name: "write_generic", Doc: "Writes through any Flink connector.",
		Params: slices.Concat(connectorParams(), keyAndMetadataParams(), []Param{statementSetParam()}),
		finish: finishGeneric,
	}
}

func catalogPathParam() Param {
	return Param{Name: "path", Required: true, NonEmpty: true, Doc: "table, database.table or catalog.database.table, quoted as in SQL."}
}

func finishCatalogTable(b *builder) error {
	b.CatalogPath, b.Overwrite = b.text("path"), argument[bool](b, "overwrite")
	return nil
}

func readCatalogTable() Call {
	return Call{
		Name: "read_catalog_table", Doc: "Reads a table or view of a catalog.",
		Params: append([]Param{catalogPathParam()}, eventTimeParams()...),
		finish: finishCatalogTable,
	}
}

func writeCatalogTable() Call {
	return Call{
		Name: "write_catalog_table", Doc: "Writes to a table of a catalog, matching columns by name.",
		Params: []Param{
			catalogPathParam(),
			{Name: "overwrite", Kind: Flag, NotNull: true, Default: false, Doc: "Replaces the table's rows."},
			statementSetParam(),
		},
		finish: finishCatalogTable,
	}
}
