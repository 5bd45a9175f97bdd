package bindings

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/dop251/goja"

	"pfrun/dataframe"
	"pfrun/dataframe/sqlgen"
	"pfrun/dataframe/sqltext"
	"pfrun/engine"
)

// sqlCall gathers a query's text and the frames that it names.
type sqlCall struct {
	*call
	query     string
	names     []string
	inputs    []*dataframe.Frame
	functions map[string]*dataframe.ScriptFunction
	// owner is the environment of those frames.
	owner *engine.Environment
}

func (m *Module) bindSQL() {
	m.pf.method(signature{params: []string{"query"}, required: 1, variadic: true}, func(c *call) any {
		s := &sqlCall{call: c, functions: map[string]*dataframe.ScriptFunction{}}
		if pieces, ok := c.named["query"].(*goja.Object); ok && pieces.ClassName() == "Array" && pieces.Get("raw") != nil {
			s.readTemplate(pieces.Get("raw"))
		} else {
			s.readBindings()
		}
		env := cmp.Or(s.owner, c.env)
		query := dataframe.SQLQuery{Text: s.query, Names: s.names, Functions: s.functions}
		return c.newFrame(env, result(env.FromSQL(c.context(), c.step(), query, s.inputs)).or(c))
	}, "sql")
}

// readBindings reads sql(text, {name: frame}).
func (s *sqlCall) readBindings() {
	s.query = s.text("query")
	if len(s.rest) == 0 || goja.IsUndefined(s.rest[0]) {
		return
	}
	bindings := s.plainObject(s.rest[0])
	if bindings == nil || len(s.rest) > 1 {
		s.wrongType("what follows the query", "one object of frames, such as { orders }", s.rest[0])
	}
	for _, name := range bindings.Keys() {
		// Python's switch for finding variables, which JavaScript cannot do.
		if _, isFlag := bindings.Get(name).Export().(bool); name != "auto_bind" || !isFlag {
			s.throw(dataframe.CheckName(name))
			s.bindName(name, bindings.Get(name))
		}
	}
}

func (s *sqlCall) bindName(name string, v goja.Value) {
	d := s.declared(v)
	switch folded := strings.ToLower(name); {
	case d == nil:
		s.bindFrame(name, instance[frame](s.call, name, "a DataFrame, or a function from pf.udf(), pf.udtf() or pf.udaf()", v))
	case s.functions[folded] != nil:
		s.throw(dataframe.ValueErrorf("SQL ignores the case of a function's name, so %q is bound twice", name))
	default:
		s.functions[folded] = &d.ScriptFunction
	}
}

func (s *sqlCall) bindFrame(name string, f frame) {
	if s.owner != nil && s.owner != f.env {
		s.throw(dataframe.ValueErrorf("the frames of one query must belong to one environment"))
	}
	s.names, s.inputs, s.owner = append(s.names, name), append(s.inputs, f.Frame), f.env
}

// readTemplate reads sql`..`. Backslashes stay as written, which regular expressions need, but \` is a backtick.
func (s *sqlCall) readTemplate(raw goja.Value) {
	unescape := strings.NewReplacer(`\\`, `\\`, "\\`", "`", `\${`, "${")
	pieces, _ := itemsOf(raw)
	for i, piece := range pieces {
		if s.query += unescape.Replace(s.textOf("the query", piece)); i >= len(s.rest) {
			continue
		}
		// Inside quotes or a comment, a value's own text could end them and run as SQL.
		if tokens := sqltext.Split(s.query + " x"); tokens.At(len(tokens)-1).Text != "x" {
			s.throw(dataframe.ValueErrorf("${..} cannot stand inside quotes or a comment; it becomes a whole value, with quotes of its own"))
		}
		if !strings.HasSuffix(s.query, " ") && !strings.HasSuffix(s.query, "(") {
			s.query += " " // or X${..} would be bytes
		}
		s.query += s.placeholder(s.rest[i])
	}
}

// placeholder spells a frame as a table, a script function as its name, and any other value as a literal.
func (s *sqlCall) placeholder(v goja.Value) string {
	if s.declared(v) != nil {
		name := fmt.Sprintf("pf_function_%d", len(s.functions)+1)
		s.bindName(name, v)
		return name
	}
	f, isFrame := unwrap[frame](v)
	if !isFrame {
		if goja.IsUndefined(v) {
			s.wrongType("each ${..}", "a DataFrame or a value", v)
		}
		return result(sqlgen.ScriptLiteral(s.value(v), s.env.Zone())).or(s.call)
	}
	if !slices.Contains(s.inputs, f.Frame) {
		s.bindFrame(fmt.Sprintf("pf_frame_%d", len(s.inputs)+1), f)
	}
	return s.names[slices.Index(s.inputs, f.Frame)]
}

// filter applies conditions, of which a string is SQL.
func (c *call) filter(f frame) (*dataframe.Frame, error) {
	var others []goja.Value
	for _, v := range c.rest {
		if !goja.IsString(v) {
			others = append(others, v)
			continue
		}
		f.Frame = result(f.FilterSQL(c.step(), c.textOf("a condition", v), f.env.Resolver(c.context()))).or(c)
	}
	if len(others) == 0 && len(c.rest) > 0 {
		return f.Frame, nil
	}
	return f.Filter(c.step(), c.conditions(f, others...))
}
