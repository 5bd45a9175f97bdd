package sqltext

import (
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestRoles(t *testing.T) {
	for text, want := range map[string]Role{
		"/* INSERT */ -- DROP\n (select 1)":              Query,
		"EXECUTE STATEMENT SET BEGIN INSERT INTO t; END": Write,
		"create temporary system function f as 'C'":      SessionChange,
		"DROP CATALOG c":   SessionChange,
		"USE MODULES core": SessionChange,
		"USE CATALOG c":    Use,
		"CREATE TABLE `temporary` (a INT) WITH ('a' = ';')": CatalogChange,
		"CALL sys.compact()": Other,
	} {
		statement := Parse(text + "; -- done")
		assert.Equal(t, want, statement.Role, text)
		assert.Equal(t, text, statement.Text)
		assert.False(t, statement.Several(), text)
	}
	assert.True(t, Parse("SELECT 1; SELECT 2").Several())
}

func TestDefinitions(t *testing.T) {
	assert.Equal(t, "a.`b", Parse("CREATE TABLE IF NOT EXISTS `a.``b`.db.t (x INT)").Catalog())
	assert.Equal(t, "lake", Parse("DROP DATABASE lake.db").Catalog())
	assert.Empty(t, Parse("ALTER TABLE db.t RENAME TO u").Catalog())
	assert.True(t, Parse("CREATE TABLE t WITH ('a' = 'b') AS SELECT 1").FillsTable())
	assert.False(t, Parse("CREATE TABLE t (a INT, b AS a + 1) COMMENT 'AS'").FillsTable())
}

func TestWritesAndTheirSources(t *testing.T) {
	writes := Parse("EXECUTE STATEMENT SET BEGIN INSERT INTO t (a) VALUES (';'); INSERT OVERWRITE u PARTITION (p = 1) (SELECT 1); END;").Writes()
	assert.Len(t, writes, 2)
	assert.Equal(t, "VALUES (';')", Parse(writes[0]).Source())
	assert.Equal(t, "(SELECT 1)", Parse(writes[1]).Source())
	assert.Equal(t, " SELECT 1", Parse("CREATE TABLE t WITH ('a' = 'b') AS SELECT 1").Source())
	assert.Empty(t, Parse("DELETE FROM t WHERE a IN (SELECT 1)").Source())
}

func TestOrder(t *testing.T) {
	keys, limited := Parse("(SELECT * FROM t ORDER BY `a b` DESC, 2, c DESC NULLS FIRST, MOD(d, 2) LIMIT 3)").Order()
	assert.True(t, limited)
	var got [][3]any
	for _, key := range keys {
		got = append(got, [3]any{key.Column.Value(), key.Descending, key.NullsFirst})
	}
	assert.Equal(t, [][3]any{{"a b", true, false}, {"2", false, true}, {"c", true, true}, {"", false, false}}, got)

	for _, unordered := range []string{"SELECT SUM(a) OVER (ORDER BY b) FROM t", "(SELECT 1 ORDER BY 1) UNION (SELECT 2)", ""} {
		keys, _ := Parse(unordered).Order()
		assert.Empty(t, keys, unordered)
	}
}
