package sqltext

import (
	"slices"
	"strings"
)

// Role is what running a statement does.
type Role uint8

// The roles of a statement.
const (
	// Other is a statement with effects outside the session, such as CALL.
	Other Role = iota
	Query
	// Write runs a job: INSERT, UPDATE, DELETE or a statement set.
	Write
	// Inspect changes nothing: SHOW, DESCRIBE or EXPLAIN.
	Inspect
	// Setting is SET or RESET.
	Setting
	// Use changes the current catalog or database.
	Use
	// SessionChange lasts only as long as its session: a temporary object, a catalog, a jar or a module.
	SessionChange
	// CatalogChange creates, alters or drops something in a catalog.
	CatalogChange
)

// Statement is one SQL statement.
type Statement struct {
	// Text lacks the final semicolon and any comment at the end.
	Text   string
	Tokens Tokens
	Role   Role
	// Object is what DDL acts on, such as TABLE, and Path its name as written.
	Object string
	Path   []string
}

// Parse tells what a statement is.
func Parse(text string) Statement {
	tokens := Split(text)
	for tokens.At(len(tokens) - 1).Is(";") {
		tokens = tokens[:len(tokens)-1]
	}
	s := Statement{Text: text[:tokens.At(len(tokens)-1).End()], Tokens: tokens}
	switch first := tokens.At(0); {
	case first.Is("SELECT", "WITH", "VALUES", "TABLE", "("):
		s.Role = Query
	case first.Is("INSERT", "UPSERT", "UPDATE", "DELETE", "EXECUTE", "STATEMENT"):
		s.Role = Write
	case first.Is("SHOW", "DESC", "DESCRIBE", "EXPLAIN"):
		s.Role = Inspect
	case first.Is("SET", "RESET"):
		s.Role = Setting
	case first.Is("ADD", "REMOVE", "LOAD", "UNLOAD"), first.Is("USE") && tokens.At(1).Is("MODULES"):
		s.Role = SessionChange
	case first.Is("USE"):
		s.Role = Use
	case first.Is("CREATE", "ALTER", "DROP", "REPLACE"):
		s.parseDefinition(tokens[1:])
	}
	return s
}

func (s *Statement) parseDefinition(rest Tokens) {
	_ = rest.Accept("OR", "REPLACE") || rest.Accept("OR", "ALTER")
	temporary := rest.Accept("TEMPORARY")
	_ = rest.Accept("SYSTEM") || rest.Accept("MATERIALIZED")
	s.Object = strings.ToUpper(rest.Next().Text)
	_ = rest.Accept("IF", "NOT", "EXISTS") || rest.Accept("IF", "EXISTS")
	s.Path = rest.Path()
	s.Role = CatalogChange
	if temporary || s.Object == "CATALOG" {
		s.Role = SessionChange
	}
}

// Catalog returns the catalog that DDL names, or "" if it acts in the current one.
func (s Statement) Catalog() string {
	if len(s.Path) == 3 || len(s.Path) == 2 && s.Object == "DATABASE" {
		return s.Path[0]
	}
	return ""
}

// FillsTable reports whether the statement is a CREATE TABLE ... AS, which runs a job.
func (s Statement) FillsTable() bool {
	return s.Object == "TABLE" && s.Tokens.At(0).Is("CREATE", "REPLACE") && s.outermost("AS") >= 0
}

// Several reports whether the text goes on after a first statement.
func (s Statement) Several() bool {
	inSet := s.Role != Query && s.outermost("BEGIN") >= 0 && s.Tokens.At(len(s.Tokens)-1).Is("END")
	return !inSet && s.outermost(";") >= 0
}

// outermost finds a keyword outside all parentheses, or gives -1.
func (s Statement) outermost(keywords ...string) int {
	return slices.IndexFunc(s.Tokens, func(t Token) bool { return t.Depth == 0 && t.Is(keywords...) })
}

// OrderKey is one key of an ORDER BY.
type OrderKey struct {
	// Column is the key if that is one name or position, and else has the kind End.
	Column                 Token
	Descending, NullsFirst bool
}

// Order returns the keys of a query's outermost ORDER BY, and whether a limit follows them.
func (s Statement) Order() (keys []OrderKey, limited bool) {
	tokens := s.Tokens
	for len(tokens) > 2 && tokens[0].Is("(") && !slices.ContainsFunc(tokens[1:len(tokens)-1], func(t Token) bool { return t.Depth == tokens[0].Depth }) {
		tokens = tokens[1 : len(tokens)-1]
	}
	find := func(from Tokens, keywords ...string) int {
		return slices.IndexFunc(from, func(t Token) bool { return t.Depth == tokens[0].Depth && t.Is(keywords...) })
	}
	start := find(tokens, "ORDER")
	if start < 0 || !tokens.At(start+1).Is("BY") {
		return nil, false
	}
	rest := tokens[start+2:]
	if limit := find(rest, "LIMIT", "FETCH", "OFFSET"); limit >= 0 {
		rest, limited = rest[:limit], true
	}
	for {
		comma := find(rest, ",")
		if comma < 0 {
			return append(keys, parseOrderKey(rest)), limited
		}
		keys, rest = append(keys, parseOrderKey(rest[:comma])), rest[comma+1:]
	}
}

func parseOrderKey(tokens Tokens) OrderKey {
	key := OrderKey{Column: tokens.Next()}
	key.Descending = !tokens.Accept("ASC") && tokens.Accept("DESC")
	// To Flink, NULL is the smallest value.
	key.NullsFirst = tokens.Accept("NULLS", "FIRST") || !tokens.Accept("NULLS", "LAST") && !key.Descending
	if len(tokens) > 0 || !key.Column.IsName() {
		return OrderKey{}
	}
	return key
}

// Source returns the query that an INSERT or a CREATE TABLE ... AS reads, or "" if there is none.
func (s Statement) Source() string {
	if s.FillsTable() {
		return s.Text[s.Tokens[s.outermost("AS")].End():]
	}
	for i, t := range s.Tokens {
		opens := t.Is("SELECT", "WITH", "VALUES") || t.Is("(") && s.Tokens.At(i+1).Is("SELECT", "WITH", "VALUES", "(")
		if opens && t.Depth == 0 && s.Tokens[0].Is("INSERT", "UPSERT") {
			return s.Text[t.Start:]
		}
	}
	return ""
}

// Writes returns the INSERTs of a statement set, or else the statement itself.
func (s Statement) Writes() []string {
	rest := s.Tokens
	if rest.At(1).Is("STATEMENT", "INSERT") {
		rest.Accept("EXECUTE")
	}
	if !rest.Accept("STATEMENT", "SET", "BEGIN") || !rest.At(len(rest)-1).Is("END") {
		return []string{s.Text[rest.At(0).Start:]}
	}
	var writes []string
	for rest = rest[:len(rest)-1]; len(rest) > 0; rest.Next() {
		start, end := rest[0].Start, rest[0].Start
		for len(rest) > 0 && !rest[0].Is(";") {
			end = rest.Next().End()
		}
		writes = append(writes, s.Text[start:end])
	}
	return writes
}
