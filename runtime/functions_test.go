//go:build cgo

package runtime_test

import (
	"testing"

	"github.com/stretchr/testify/require"

	"pfrun/runtime"
)

func BenchmarkScriptFunction(b *testing.B) {
	const code = `const { col, DataType: T } = pf;
		const score = pf.udf((name, amount) => name.trim().toLowerCase().length + amount * 1.25, { return_dtype: T.float64() });
		const name = pf.lit("  User_").concat(col("id").cast(T.string()));
		pf.range(500_000).agg({ total: score(name, col("id").div(10)).sum() }).collect();`
	for b.Loop() {
		r, err := runtime.New(runtime.Options{})
		require.NoError(b, err)
		require.NoError(b, r.RunCode(b.Context(), "bench", code))
		require.NoError(b, r.Close())
	}
}
