package gateway

import (
	"fmt"
	"net/http"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestRootCause(t *testing.T) {
	const frame = "\n\tat a.B.c(B.java:1)"
	for trace, want := range map[string]Error{
		"a.Outer: wraps" + frame + "\nCaused by: a.Inner: two\nlines" + frame + "\n\t... 3 more\n": {Class: "a.Inner", Message: "two\nlines"},
		"a.Outer: the reason" + frame + "\nCaused by: java.lang.NullPointerException" + frame:      {Class: "a.Outer", Message: "the reason"},
		"a.RestClientException: [Internal server error., <Exception on server side:\nb.Duplicate: Submitted." + frame +
			"\n\nEnd of exception on server side>]" + frame: {Class: "b.Duplicate", Message: "Submitted."},
		"a.SerializedThrowable: java.io.IOException: disk full" + frame:              {Class: "java.io.IOException", Message: "disk full"},
		"a.Outer: x" + frame + "\n\tSuppressed: a.Other: y\n\tCaused by: a.Aside: z": {Class: "a.Outer", Message: "x"},
		"a.JsonParseException: bad token at line 9, column 2":                        {Class: "a.JsonParseException", Message: "bad token at line 9, column 2"},
		"Request did not match expected format.":                                     {Message: "Request did not match expected format."},
		"java.lang.StackOverflowError" + frame:                                       {Class: "java.lang.StackOverflowError", Message: "java.lang.StackOverflowError"},
		"a.SqlGatewayException: Failed to fetchResults." + frame + "\nCaused by: java.lang.StackOverflowError" + frame: {
			Class: "java.lang.StackOverflowError", Message: "java.lang.StackOverflowError",
		},
	} {
		want.Trace = trace
		assert.Equal(t, &want, parseError(trace))
	}
}

func TestEffects(t *testing.T) {
	for sql, want := range map[string]effect{
		"-- why\n/* how */ explain\nSELECT 1": changesNothing,
		"create\ttemporary table t (n INT)":   changesSession,
		"CREATE TABLE temporary_t (n INT)":    changesWorld,
		"/* SHOW */ DROP TABLE t":             changesWorld,
		"/* unfinished":                       changesWorld,
	} {
		assert.Equal(t, want, effectOf(sql), sql)
	}
}

func TestZoneChanges(t *testing.T) {
	for sql, want := range map[string]string{
		"set 'table.local-time-zone'='GMT+02:00';": "GMT+02:00 true",
		"RESET;":                        " true",
		"RESET 'table.local-time-zone'": " true",
		"RESET 'pipeline.name'":         " false",
		"SET 'pipeline.name' = 'x'":     " false",
	} {
		zone, ok := zoneSetBy(sql)
		assert.Equal(t, want, fmt.Sprint(zone, " ", ok), sql)
	}
}

func BenchmarkDecodePage(b *testing.B) {
	row := `{"kind":"INSERT","fields":[123456,9007199254740993,0.123456789,"some text here",true]}`
	content := []byte(`{"resultType":"PAYLOAD","results":{"data":[` + strings.Repeat(row+",", 4999) + row + `]}}`)
	b.SetBytes(int64(len(content)))
	for b.Loop() {
		var reply page
		require.NoError(b, new(endpoint).decode(http.StatusOK, content, &reply))
	}
}
