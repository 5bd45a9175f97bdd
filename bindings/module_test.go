package bindings_test

import (
	"flag"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"pfrun/runtime"
)

var update = flag.Bool("update", false, "rewrite the golden files")

const fixture = `
const { col, lit, DataType: T } = pf;
const orders = pf.read_generic("filesystem", { options: { path: "/orders", format: "json" }, schema: {
  id: T.int64(), qty: T.int32(), amount: T.float64(), price: T.decimal(10, 2), country: T.string(), day: T.date(), at: T.timestamp(3),
} });
`

// printed runs code that needs no engine, and returns its output.
func printed(t *testing.T, code string) string {
	t.Helper()
	var stdout strings.Builder
	rt, err := runtime.New(runtime.Options{Stdout: &stdout})
	require.NoError(t, err)
	require.NoError(t, rt.RunCode(t.Context(), "test.js", fixture+code))
	require.NoError(t, rt.Close())
	return strings.TrimSuffix(stdout.String(), "\n")
}

// TestGoldenSQL compiles the frame of each testdata/sql/*.js, and compares it with the .sql beside it.
func TestGoldenSQL(t *testing.T) {
	scripts, err := filepath.Glob("testdata/sql/*.js")
	require.NoError(t, err)
	require.NotEmpty(t, scripts)
	for _, path := range scripts {
		t.Run(filepath.Base(path), func(t *testing.T) {
			frame, err := os.ReadFile(path)
			require.NoError(t, err)
			sql := printed(t, "console.log(("+string(frame)+").to_sql().split(';\\n\\n').at(-1))") + "\n"
			golden := strings.TrimSuffix(path, ".js") + ".sql"
			if *update {
				require.NoError(t, os.WriteFile(golden, []byte(sql), 0o600))
			}
			expected, err := os.ReadFile(golden)
			require.NoError(t, err)
			assert.Equal(t, string(expected), sql, "rewrite with: go test ./bindings -update")
		})
	}
	goldens, err := filepath.Glob("testdata/sql/*.sql")
	require.NoError(t, err)
	assert.Len(t, goldens, len(scripts), "a golden file has no script")
}

func TestResultTypes(t *testing.T) {
	for expression, expected := range map[string]string{
		`col("qty").add(1)`:                    "BIGINT",
		`col("qty").div(2)`:                    "DOUBLE",
		`col("qty").mul(0.5)`:                  "DOUBLE",
		`col("price").mul(0.05)`:               "DECIMAL(13, 4)",
		`col("price").sum()`:                   "DECIMAL(38, 2)",
		`col("qty").avg()`:                     "DOUBLE",
		`col("day").lt("2024-01-31 12:00:00")`: "BOOLEAN",
		`lit(1)`:                               "BIGINT",
		`lit(10n ** 20n)`:                      "DECIMAL(21, 0)",
		`lit([1, 2.5, null])`:                  "ARRAY<DOUBLE>",
		`lit({ a: new Date(0), b: new Map([["k", 1]]) })`: "ROW<`a` TIMESTAMP_LTZ(3), `b` MAP<STRING, BIGINT>>",
		`lit(null, T.list(T.int8().not_null()))`:          "ARRAY<TINYINT NOT NULL>",
	} {
		assert.Equal(t, expected, printed(t, "console.log(String(orders.select("+expression+").schema.get_field_data_type(0)))"), expression)
	}
}

func TestMistakesFailAtTheCall(t *testing.T) {
	for call, expected := range map[string]string{
		`orders.filter(t => t.amout.gt(0))`:                                `ValueError: unknown column "amout"; did you mean "amount"?`,
		`orders.filter(col("id") === 1)`:                                   `TypeError: filter(): a condition must be`,
		`orders.filter(col("id"))`:                                         `TypeError: filter() needs a BOOLEAN condition`,
		`orders.filter(col("id").eq(null))`:                                `use is_null()`,
		`orders.filter({ id: undefined })`:                                 `not undefined`,
		`orders.filter(col("id").eq(9007199254740993))`:                    `write it as a bigint`,
		`orders.filter(col("day").eq("2025-02-30"))`:                       `"2025-02-30" is not a valid date`,
		`orders.filter(col("id").sum().gt(1))`:                             `belongs in agg()`,
		`orders.select("id", "id")`:                                        `two columns are named "id"`,
		`orders.select({ one: 1 })`:                                        `TypeError: select(): one must be an expression`,
		`orders.select(lit(null))`:                                         `the type of lit(null) is unknown`,
		`orders.select(col("country").mul(2))`:                             `value is STRING, but must be a number`,
		`orders.select(col("day").cast(T.bool()))`:                         `cannot convert DATE to BOOLEAN`,
		`orders.select(col("id").alias(""))`:                               `cannot be empty`,
		`orders.select(col("id").alias("x".repeat(257)))`:                  `longer than the 256 characters`,
		`orders[["id", "qty"]]`:                                            `use select("id", "qty")`,
		`orders.total = col("id")`:                                         `use df = df.with_column("total", ..)`,
		`orders.group_by("country").agg({ n: col("id").count })`:           `count is a method: call it`,
		`orders.group_by("country").agg({ n: col("id") })`:                 `column "id" has many values in a group`,
		`orders.sort(["id", "qty", "day"], { descending: [true, false] })`: `descending has 2 entries for 3 keys`,
		`orders.limit(-1)`:                                                 `from 0 to 2147483647`,
		`pf.from_records([{ a: 1 }, { a: "x" }])`:                          `column "a": 1 and "x" cannot share a type`,
		`pf.from_records([{ a: 1 }, { a: 2, b: 3 }])`:                      `record 1: it has the key "b"`,
		`pf.from_records([{ a: null }])`:                                   `declare one`,
		`pf.from_records([{ a: 2 ** 53 + 2 }])`:                            `write it as a bigint`,
		`pf.from_records([[1.5]], { a: T.int32() })`:                       `record 0, column "a": 1.5 does not fit INT`,
		`pf.from_records([[1.005]], { a: T.decimal(4, 2) })`:               `1.005 does not fit DECIMAL(4, 2)`,
		`pf.from_records([{ a: new Date(NaN) }])`:                          `Invalid Date`,
		`pf.from_records([{ a: "\ud83d" }])`:                               `half of a surrogate pair`,
		`pf.from_records([{ a: new Set() }])`:                              `a Set has no SQL type`,
		`const a = []; a.push(a); pf.from_records([{ a }])`:                `does it contain itself?`,
		`let e = col("id"); for (;;) e = e.add(e)`:                         `at most 50000 operations`,
		`T.decimal(39, 2)`:                                                 `from 1 to 38`,
		`pf.config.set("table.local-time-zone", "Oslo")`:                   `unknown time zone "Oslo"`,
		`pf.config.set("parallelism.default", 4)`:                          `TypeError: set(): value must be a string`,
	} {
		assert.Contains(t, printed(t, "try { "+call+" } catch (e) { console.log(e.name + ': ' + e.message) }"), expected, call)
	}
}
