package bindings

import (
	"github.com/dop251/goja"

	"pfrun/dataframe"
	"pfrun/dataframe/connector"
	"pfrun/engine"
)

func (m *Module) bindEnvironments(results *class) {
	environments, configs := m.class("TableEnvironment"), m.class("TableConfig")
	// One object for each, so that === tells environments apart.
	objects := map[*engine.Environment]*goja.Object{}
	wrap := func(env *engine.Environment) *goja.Object {
		if objects[env] == nil {
			objects[env] = environments.wrap(env)
		}
		return objects[env]
	}
	own := func(c *call) *engine.Environment { return receiver[*engine.Environment](c) }
	global := func(c *call) *engine.Environment { return c.env }

	statics := m.namespace("pf.TableEnvironment")
	statics.object = environments.constructor()
	m.pf.value("TableEnvironment", statics.object)
	statics.method(signature{keywords: []string{"gateway", "engine", "config"}}, func(c *call) any { return wrap(c.newEnvironment()) }, "create")

	environments.printsAs(func(*call) string { return "TableEnvironment" })
	environments.method(signature{}, func(c *call) any { return configs.wrap(own(c)) }, "get_config")
	configs.printsAs(func(*call) string { return "TableConfig" })
	bindSettings(configs, own)
	bindExecuteSQL(environments, own, results)

	config := m.namespace("pf.config")
	m.pf.value("config", config.object)
	bindSettings(config, global)
	bindExecuteSQL(m.pf, global, results)
	m.pf.method(signature{}, func(c *call) any { return wrap(c.env) }, "get_table_environment", "get_or_create_table_environment")
	m.pf.method(positional("t_env"), func(c *call) any {
		if c.has("t_env") {
			m.env = instance[*engine.Environment](c, "t_env", "a pf.TableEnvironment or null", c.named["t_env"])
		} else {
			m.env = result(c.env.Sibling("", "", c.env.Config())).or(c)
		}
		return nil
	}, "set_table_environment")
}

func (c *call) newEnvironment() *engine.Environment {
	texts := map[string]string{}
	for _, name := range []string{"gateway", "engine"} {
		if c.has(name) {
			texts[name] = c.filledText(name)
		}
	}
	var config map[string]string
	if c.has("config") {
		config = c.stringMap("config")
	}
	return result(c.env.Sibling(texts["gateway"], texts["engine"], config)).or(c)
}

func bindSettings(owner *class, environment func(*call) *engine.Environment) {
	owner.method(positional("key", "value"), func(c *call) any {
		c.throw(environment(c).Set(c.text("key"), c.text("value")))
		return c.this
	}, "set")
	owner.method(signature{params: []string{"key", "default"}, required: 1}, func(c *call) any {
		var otherwise any = goja.Null()
		if c.has("default") {
			otherwise = c.text("default")
		}
		if value, found := environment(c).Get(c.text("key")); found {
			return value
		}
		return otherwise
	}, "get")
}

func bindExecuteSQL(owner *class, environment func(*call) *engine.Environment, results *class) {
	owner.method(positional("stmt"), func(c *call) any {
		env := environment(c)
		return results.wrap(tableResult{result(env.ExecuteSQL(c.context(), c.step(), c.text("stmt"))).or(c), env})
	}, "execute_sql")
}

// filledText reads a string that must not be empty.
func (c *call) filledText(name string) string {
	text := c.text(name)
	if text == "" {
		c.throw(dataframe.ValueErrorf("%s(): %s cannot be empty", c.name, name))
	}
	return text
}

func (c *call) stringMap(name string) map[string]string {
	return result(connector.StringMap(name, c.value(c.named[name]))).or(c)
}
