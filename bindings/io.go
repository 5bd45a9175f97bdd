package bindings

import (
	"fmt"

	"pfrun/dataframe"
	"pfrun/dataframe/connector"
	"pfrun/engine"
)

func (m *Module) bindIO() {
	for _, reader := range connector.Readers() {
		m.pf.method(connectorSignature(reader), func(c *call) any {
			request := result(reader.Read(c.connectorArgs(reader))).or(c)
			return c.newFrame(c.env, result(c.env.Read(c.context(), c.step(), request)).or(c))
		}, reader.Name)
	}
	for _, writer := range connector.Writers() {
		m.frame.method(connectorSignature(writer), func(c *call) any {
			c.write(writer)
			return nil
		}, writer.Name)
	}
	m.bindRows()
	m.bindCSV()
	results := m.bindResults()
	m.bindStatementSets(results)
	m.bindEnvironments(results)
	m.bindSQL()
	m.bindCatalogs()
}

func (c *call) write(writer connector.Call) {
	f := receiver[frame](c)
	request := result(writer.Write(c.connectorArgs(writer), f.Schema.Plain())).or(c)
	var set *engine.StatementSet
	if c.has("statement_set") {
		set = instance[*engine.StatementSet](c, "statement_set", "a set from pf.create_statement_set()", c.named["statement_set"])
		if set.Environment() != f.env {
			c.throw(dataframe.ValueErrorf("the statement_set and the frame belong to different environments"))
		}
	}
	write := result(f.env.NewWrite(c.context(), c.step(), f.Frame, request)).or(c)
	if set == nil {
		c.throw(f.env.Write(c.context(), write))
	} else {
		set.Add(write)
	}
}

func connectorSignature(call connector.Call) signature {
	return signature{params: []string{call.Params[0].Name}, required: 1, keywords: call.Keywords()}
}

func (c *call) connectorArgs(call connector.Call) connector.Args {
	args := connector.Args{}
	for _, param := range call.Params {
		v := c.named[param.Name]
		if v == nil || param.Kind == connector.StatementSet {
			continue
		}
		if schema, ok := unwrap[dataframe.Schema](v); ok {
			columns := dataframe.MapValue{}
			for _, field := range schema {
				columns = append(columns, dataframe.Entry{Key: field.Name, Value: field.Type})
			}
			args[param.Name] = columns
			continue
		}
		value, err := c.fromJS(v)
		if err != nil {
			c.throw(fmt.Errorf("%s: %w", param.Name, err))
		}
		args[param.Name] = value
	}
	return args
}
