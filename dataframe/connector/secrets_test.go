package connector

import (
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestMaskSQL(t *testing.T) {
	for text, want := range map[string]string{
		`'password' = 'it''s', 'username' = 'ann'`:                  `'password' = '******', 'username' = 'ann'`,
		`'properties.sasl.jaas.config'='M required password="x";'`:  `'properties.sasl.jaas.config'='******'`,
		`SET 's3.secret-key' = 'abc'`:                               `SET 's3.secret-key' = '******'`,
		`'url' = 'jdbc:postgresql://db/x?user=a&password=p''q&s=1'`: `'url' = 'jdbc:postgresql://db/x?user=a&password=******&s=1'`,
		`'uri' = 'mongodb://ann:p@s/s@db:27017/x'`:                  `'uri' = 'mongodb://ann:******@db:27017/x'`,
		`'uri' = 'redis://:1234@db'`:                                `'uri' = 'redis://:******@db'`,
		`'url' = 'jdbc:oracle:thin:ann/tiger@db:1521:x'`:            `'url' = 'jdbc:oracle:thin:ann/******@db:1521:x'`,
		`'url' = 'jdbc:sqlserver://db;password=pw;encrypt=true'`:    `'url' = 'jdbc:sqlserver://db;password=******;encrypt=true'`,
	} {
		assert.Equal(t, want, MaskSQL(text))
	}
	for _, harmless := range []string{
		"SELECT * FROM t WHERE `token` = 'abc'",
		`'url' = 'http://host:8080/users/ann@example.org'`,
		`'key.format' = 'json', 'security.delegation.tokens.enabled' = 'false'`,
	} {
		assert.Equal(t, harmless, MaskSQL(harmless))
	}
}

func TestSecretsAreHiddenWhereNothingMarksThem(t *testing.T) {
	var secrets Secrets
	secrets.AddOptions(map[string]string{
		"properties.sasl.jaas.config": `Plain required username="ann" password="hunter2";`,
		"url":                         "postgres://ann:swordfish@db/x",
		"fields.secret.kind":          "random",
	})
	secrets.AddSQL(`CREATE TABLE t (a INT) WITH ('password' = 'o''clock')`)

	assert.Equal(t, "random ******, ****** and ****** for ann", secrets.Mask("random hunter2, swordfish and o'clock for ann"))
}

func TestSecretsAreHiddenInLinesThatNeverRan(t *testing.T) {
	var secrets Secrets
	for line, want := range map[string]string{
		`{ password: "a\"b", token: T.string() }`: `{ password: "******", token: T.string() }`,
		`{ "ssl.key.password": 'x' }`:             `{ "ssl.key.password": '******' }`,
		`pf.config.set("s3.secret-key", "x")`:     `pf.config.set("s3.secret-key", "******")`,
		`df.select("token", "name")`:              `df.select("token", "name")`,
	} {
		assert.Equal(t, want, secrets.Mask(line))
	}
}
