package bindings

import (
	"slices"

	"github.com/dop251/goja"

	"pfrun/dataframe"
	"pfrun/engine"
)

// catalog is one catalog of an environment.
type catalog struct {
	name string
	env  *engine.Environment
}

func (m *Module) bindCatalogs() {
	m.errorClasses[engine.CatalogException] = m.errorClass(engine.CatalogException)
	m.pf.value(engine.CatalogException, m.errorClasses[engine.CatalogException])
	catalogs := m.bindCatalogClass()
	m.pf.method(positional("name", "options"), func(c *call) any {
		c.throw(c.env.CreateCatalog(c.context(), c.filledText("name"), c.stringMap("options")))
		return nil
	}, "create_catalog")
	m.pf.method(positional("name"), func(c *call) any {
		name := c.filledText("name")
		if !slices.Contains(result(c.env.Catalogs(c.context())).or(c), name) {
			return goja.Null()
		}
		return catalogs.wrap(catalog{name, c.env})
	}, "get_catalog")
	m.pf.method(positional("name"), func(c *call) any {
		c.throw(c.env.UseCatalog(c.context(), c.filledText("name")))
		return nil
	}, "use_catalog")
	m.pf.method(positional("name"), func(c *call) any {
		c.throw(c.env.UseDatabase(c.context(), c.filledText("name")))
		return nil
	}, "use_database")
	m.pf.method(signature{}, func(c *call) any { return textOrNull(result(c.env.Current(c.context())).or(c).Catalog) }, "get_current_catalog")
	m.pf.method(signature{}, func(c *call) any { return textOrNull(result(c.env.Current(c.context())).or(c).Database) }, "get_current_database")
	m.pf.method(signature{}, func(c *call) any { return c.newStrings(result(c.env.Catalogs(c.context())).or(c)) }, "list_catalogs")
	m.pf.method(signature{}, func(c *call) any { return c.newStrings(result(c.env.Databases(c.context(), "")).or(c)) }, "list_databases")
}

func (m *Module) bindCatalogClass() *class {
	catalogs := m.class("Catalog")
	catalogs.printsAs(func(c *call) string { return "Catalog " + dataframe.Display(receiver[catalog](c).name) })
	catalogs.method(signature{}, func(c *call) any {
		in := receiver[catalog](c)
		return c.newStrings(result(in.env.Databases(c.context(), in.name)).or(c))
	}, "list_databases")
	catalogs.method(signature{}, func(c *call) any {
		in := receiver[catalog](c)
		return textOrNull(result(in.env.DefaultDatabase(c.context(), in.name)).or(c))
	}, "get_default_database")
	catalogs.method(positional("database_name"), func(c *call) any {
		in := receiver[catalog](c)
		database := dataframe.Namespace{Catalog: in.name, Database: c.filledText("database_name")}
		return c.newStrings(result(in.env.Tables(c.context(), database)).or(c))
	}, "list_tables")
	return catalogs
}

func textOrNull(text string) any {
	if text == "" {
		return goja.Null()
	}
	return text
}
