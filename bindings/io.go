package bindings

import (
	"pfrun/dataframe"
	"pfrun/dataframe/connector"
)

func (m *Module) bindIO() {
	for _, name := range []string{"read_json", "read_parquet"} {
		reader := connector.Named(name)
		m.pf.method(connectorSignature(reader), func(c *call) any {
			request := result(reader.Read(c.connectorArgs())).or(c)
			return c.newFrame(c.env, result(dataframe.Read(c.step(), request.Table)).or(c))
		}, name)
	}
	for _, name := range []string{"write_json", "write_parquet"} {
		writer := connector.Named(name)
		m.frame.method(connectorSignature(writer), func(c *call) any {
			f := receiver[frame](c)
			request := result(writer.Write(c.connectorArgs(), f.Schema.Plain())).or(c)
			c.throw(f.env.Write(c.context(), dataframe.Write{
				Step: c.step(), Frame: f.Frame, Table: request.Table, Overwrite: request.Overwrite,
			}))
			return nil
		}, name)
	}
}

func connectorSignature(call connector.Call) signature {
	return signature{params: []string{call.Params[0].Name}, required: 1, keywords: call.Keywords()}
}

func (c *call) connectorArgs() connector.Args {
	args := connector.Args{}
	for name, v := range c.named {
		args[name] = c.value(v)
	}
	return args
}
