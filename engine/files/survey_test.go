package files

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"pfrun/dataframe/connector"
)

// inferredFrom returns the columns of a directory with files of those contents.
func inferredFrom(t *testing.T, reader string, args connector.Args, contents ...string) string {
	t.Helper()
	dir := t.TempDir()
	for i, content := range contents {
		require.NoError(t, os.WriteFile(filepath.Join(dir, fmt.Sprintf("%03d", i)), []byte(content), 0o600))
	}
	args["path"] = dir
	request, err := connector.Named(reader).Read(args)
	require.NoError(t, err)
	table, err := Infer(t.Context(), request.Table, Target{})
	require.NoError(t, err)
	var columns []string
	for _, column := range table.Columns {
		columns = append(columns, column.Name+" "+column.Type.String())
	}
	return strings.Join(columns, ", ")
}

func TestInferenceSeesEveryJSONRecord(t *testing.T) {
	usual := `{"n": 1, "r": {"a": "\"}{\\` + strings.Repeat("x", 1000) + `"}, "at": "2025-03-04 05:06:07.000000000"}`
	const rare = `{"n": NaN, "r": {"b": -Infinity}, "at": "2025-03-04 05:06:07.000000001", "late": true,}`
	for name, content := range map[string]string{
		"lines":      strings.Repeat(usual+"\n", 5000) + rare,
		"an array":   "[" + strings.Repeat(usual+",", 5000) + rare + "]",
		"indented":   strings.NewReplacer(", ", ",\n  ").Replace(usual + "\n" + rare),
		"bare CR":    usual + "\r" + rare,
		"with a BOM": byteOrderMark + usual + "\r\n" + rare,
	} {
		assert.Equal(t, "n DOUBLE, r ROW<`a` STRING, `b` DOUBLE>, at TIMESTAMP(9), late BOOLEAN", inferredFrom(t, "read_json", connector.Args{}, content), name)
	}
	assert.Equal(t, "n BIGINT, x DOUBLE, isNaN STRING", inferredFrom(t, "read_json", connector.Args{"ignore_parse_errors": true}, "{\"n\": 1}\n{\"cut\": {\n{\"x\": NaN, \"isNaN\": \"a\tb\"}"))
}

func TestInferenceSeesEveryCSVRow(t *testing.T) {
	content := "zip,n,day,note,\n" + strings.Repeat("10001,1,2025-03-04,"+strings.Repeat("x", 1000)+",\n", 5000) + "00501,1.5,0000-00-00,x,7\n"
	assert.Equal(t, "zip STRING, n DOUBLE, day STRING, note STRING, column_5 BIGINT", inferredFrom(t, "read_csv", connector.Args{}, content))
}

func TestInferenceSeesEveryFile(t *testing.T) {
	for reader, texts := range map[string][2]string{"read_json": {`{"a": 1}`, `{"b": 1}`}, "read_csv": {"a\n1\n", "a,b\n1,1\n"}} {
		contents := make([]string, 100)
		for i := range contents {
			contents[i] = texts[0]
		}
		contents[1] = texts[1]
		assert.Equal(t, "a BIGINT, b BIGINT", inferredFrom(t, reader, connector.Args{}, contents...), reader)
	}
}
