//go:build cgo

package duck_test

import (
	"context"
	"math"
	"strings"
	"testing"
	"time"

	"github.com/shopspring/decimal"
	"github.com/stretchr/testify/require"

	"pfrun/dataframe"
	"pfrun/engine/embedded/duck"
)

type values = []dataframe.Value

func connect(t testing.TB) *duck.Conn {
	db, err := duck.Open()
	require.NoError(t, err)
	t.Cleanup(db.Close)
	conn, err := db.Connect()
	require.NoError(t, err)
	t.Cleanup(conn.Close)
	return conn
}

func TestValuesSurviveARoundTrip(t *testing.T) {
	conn := connect(t)
	old := time.Date(1955, 11, 5, 6, 7, 8, 123456000, time.UTC)
	row := func(v dataframe.Value) dataframe.Value {
		return dataframe.RowValue{Names: []string{"x"}, Values: values{v}}
	}
	for sqlType, samples := range map[string]values{
		"BOOLEAN":                        {true, false},
		"TINYINT":                        {int64(-128)},
		"SMALLINT":                       {int64(32767)},
		"INTEGER":                        {int64(math.MinInt32)},
		"BIGINT":                         {int64(9007199254740993)},
		"FLOAT":                          {0.1, math.Inf(1)},
		"DOUBLE":                         {math.NaN(), math.Copysign(0, -1)},
		"DECIMAL(4,2)":                   {decimal.New(-150, -2)},
		"DECIMAL(18,2)":                  {decimal.New(123456789012345678, -2)},
		"DECIMAL(38,3)":                  {decimal.RequireFromString("-12345678901234567890123456789012345.670"), decimal.New(-1, -3)},
		"VARCHAR":                        {"", "twelve bytes", "thirteen byte", "a\x00😀", strings.Repeat("é", 99)},
		"BLOB":                           {[]byte{}, []byte{0, 255}},
		"DATE":                           {dataframe.DateValue(-1)},
		"TIME":                           {dataframe.TimeValue(time.Hour + time.Millisecond)},
		"TIMESTAMP":                      {old},
		"TIMESTAMPTZ":                    {old},
		"TIMESTAMP_NS":                   {old.Add(789)},
		"INTERVAL":                       {dataframe.IntervalValue{Months: -14}, dataframe.IntervalValue{Millis: 90_000_001}},
		"VARCHAR[][]":                    {values{}, values{nil, values{"a", nil}, values{}}},
		"STRUCT(x BIGINT[])[]":           {values{row(nil), nil, row(values{int64(1), nil, int64(2)})}},
		"MAP(VARCHAR, STRUCT(x DOUBLE))": {dataframe.MapValue{}, dataframe.MapValue{{Key: "k", Value: row(1.5)}, {Key: "n"}}},
	} {
		t.Run(sqlType, func(t *testing.T) {
			samples = append(samples, nil)
			rows := make([]values, 5000) // more than two chunks
			for i := range rows {
				rows[i] = values{samples[i%len(samples)]}
			}
			require.NoError(t, conn.Exec(t.Context(), "CREATE OR REPLACE TEMP TABLE t (c "+sqlType+")"))
			require.NoError(t, conn.Append(t.Context(), "t", rows, time.UTC))
			got, err := conn.All(t.Context(), "FROM t")
			require.NoError(t, err)
			require.Len(t, got, len(rows))
			for i := range rows {
				require.Equal(t, dataframe.Display(rows[i]), dataframe.Display(got[i]))
			}
		})
	}
}

func TestAnEndlessResultStreams(t *testing.T) {
	result, err := connect(t).Query(t.Context(), "FROM range(1000000000000000)", nil)
	require.NoError(t, err)
	defer result.Close()
	rows, err := result.Next(t.Context())
	require.NoError(t, err)
	require.Equal(t, values{int64(1)}, rows[1])
}

func TestALateFailureIsNotTakenForTheEnd(t *testing.T) {
	_, err := connect(t).All(t.Context(), "SELECT CASE WHEN i = 1900000 THEN error('late') ELSE i END FROM range(2000000) t(i)")
	require.ErrorContains(t, err, "late")
}

func TestCancellingEndsAQuery(t *testing.T) {
	conn := connect(t)
	ctx, cancel := context.WithTimeout(t.Context(), 20*time.Millisecond)
	defer cancel()
	_, err := conn.All(ctx, "SELECT max(hash(i)) FROM range(1000000000000000) t(i)")
	require.ErrorIs(t, err, context.DeadlineExceeded)
	require.NoError(t, conn.Exec(t.Context(), "SELECT 1"))
}

func TestNoExtensionIsFetched(t *testing.T) {
	rows, err := connect(t).All(t.Context(),
		"SELECT current_setting('autoinstall_known_extensions'), current_setting('autoload_known_extensions')")
	require.NoError(t, err)
	require.Equal(t, []values{{false, false}}, rows)
}

func BenchmarkHalfAMillionRows(b *testing.B) {
	conn := connect(b)
	for b.Loop() {
		_, err := conn.All(b.Context(),
			"SELECT i, 'name' || i % 999, i / 7, i % 2 = 0, TIMESTAMP '2024-01-01' + to_seconds(i) FROM range(500000) t(i)")
		require.NoError(b, err)
	}
}
