package repl

import (
	"io"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"pfrun/runtime"
)

func newSession(t *testing.T, setUp string) *session {
	t.Helper()
	s := &session{Options: Options{Runtime: runtime.Options{Dir: t.TempDir(), Stderr: io.Discard}}, stdout: io.Discard}
	var err error
	s.runtime, err = runtime.New(s.Runtime)
	require.NoError(t, err)
	t.Cleanup(func() { assert.NoError(t, s.runtime.Close()) })
	_, err = s.evaluate(t.Context(), "set-up", setUp)
	require.NoError(t, err)
	return s
}

func TestCompletion(t *testing.T) {
	s := newSession(t, `const { col } = pf, orders = pf.from_records([{ amount: 1, country: "NO", "größe's": 2 }]); orders`)
	write(t, s.Runtime.Dir, "data/é.jsonl", "")
	for input, want := range map[string][]string{
		"1 + orde":                                    {"orders"},
		"pf.from_rec":                                 {"from_records"},
		"orders.amo":                                  {"amount"},
		"orders.amount.is_not_nu":                     {"is_not_null"},
		"orders.columns.toSo":                         {"toSorted"},
		`orders["c`:                                   {`country"`},
		`orders.select("`:                             {`amount"`, `country"`, `größe's"`},
		`orders.select('amount', 'grö`:                {`größe\'s'`},
		`orders.filter(col("a`:                        {`amount"`},
		"orders.filter(t => t.co":                     {"country"},
		"orders.filter((t) => t.amount.is_nu":         {"is_null"},
		"orders.filter({ cou":                         {"country: "},
		`orders.sort("amount", { desc`:                {"descending: "},
		`orders.group_by("country").ag`:               {"agg"},
		`orders.group_by("country").agg({ n: col("am`: {`amount"`},
		"orders\n  .select({ net: t => t.amount.mul(-2) })\n  .sort(\"": {`net"`},
		`const x = await orders.select("country").sort(["`:              {`country"`},
		`.select("am`: {`amount"`},
		`orders.rename({ amount: "total" }).with_column("n", orders.country.cast(pf.DataType.string())).drop("t`: {`total"`},
		`col("am`:                               {`amount"`},
		`pf.read_json("da`:                      {"data/"},
		`pf.read_json("data/`:                   {`data/é.jsonl"`},
		`pf.read_json("data/none.jsonl").group`: {"group_by"},
		`import a from "./d`:                    {"./data/"},
		".load data/":                           {"data/é.jsonl"},
		".hel":                                  {"help"},
		".help group_":                          {"group_by"},
		".sql ord":                              {"orders"},
		"nope.":                                 nil,
		")).":                                   nil,
		"":                                      nil,
	} {
		assert.ElementsMatch(t, want, s.complete(input).Words, input)
	}
}

func TestCompletionRunsNothing(t *testing.T) {
	s := newSession(t, `
		let ran = []
		const spy = name => () => { ran.push(name); return df }
		const df = pf.from_records([{ a: 1 }]), list = [2, 1], f = spy("function"), bound = f.bind(), named = { a: spy("callback") }
		const object = { get a() { return spy("getter")() }, filter: spy("method") }
		const proxy = new Proxy({}, { get: spy("get"), ownKeys: spy("keys"), getPrototypeOf: spy("prototype") })`)
	for _, input := range []string{
		"f().", "bound().", "object.a.", "object.filter().", "proxy.", "proxy.a.", "list.sort().", "(list = []).", "new f().", "f``.",
		"df.filter(f).", "df.filter(bound).", "df.filter(t => f()).", "df.select(named).", "df.select(object).", "df.select([proxy]).",
		`pf.config.set("a.b", "c").`, `df.write_json("out").`, "df.collect().", "df.collect()[0].", "df.show().", "df.pipe(f).", "df.count().",
	} {
		assert.NotContains(t, s.complete(input).Words, "a", input)
	}
	state, err := s.evaluate(t.Context(), "check", `JSON.stringify([ran, list, pf.config.get("a.b") ?? null])`)
	require.NoError(t, err)
	assert.JSONEq(t, `[[], [2, 1], null]`, state.String())
	assert.NoDirExists(t, s.Runtime.Dir+"/out")
}
