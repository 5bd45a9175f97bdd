package bindings

import "github.com/dop251/goja"

func (m *Module) bindConfig() {
	config := m.namespace("pf.config")
	m.pf.value("config", config.object)
	config.method(positional("key", "value"), func(c *call) any {
		c.throw(c.env.Set(c.text("key"), c.text("value")))
		return config.object
	}, "set")
	config.method(signature{params: []string{"key", "default"}, required: 1}, func(c *call) any {
		var otherwise any = goja.Null()
		if c.has("default") {
			otherwise = c.text("default")
		}
		if value, found := c.env.Get(c.text("key")); found {
			return value
		}
		return otherwise
	}, "get")
}
