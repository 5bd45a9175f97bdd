package e2e

import (
	"net/http"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"pfrun/gateway"
	"pfrun/internal/testenv"
)

func checkGatewayFaults(t *testing.T, url string) {
	through := func(t *testing.T, choose func(*http.Request, string) testenv.Fault) gatewayProbe {
		client, err := gateway.New(gateway.Config{URL: testenv.FaultyProxy(t, url, choose)})
		require.NoError(t, err)
		return openGatewayProbe(t, client)
	}

	t.Run("every third request fails", func(t *testing.T) {
		faults := []testenv.Fault{
			testenv.DropReply, testenv.RefuseWith502, testenv.TruncateReply, testenv.ResetRequest, testenv.ReplyWith502,
		}
		requests := 0
		p := through(t, func(request *http.Request, _ string) testenv.Fault {
			if requests++; requests%3 != 0 || strings.HasSuffix(request.URL.Path, "/statements") {
				return testenv.NoFault
			}
			return faults[requests/3%len(faults)]
		})
		table, err := p.collect("SELECT n FROM numbers", nil)
		require.NoError(t, err)
		require.Len(t, table.Rows, 30000)
		for i, row := range table.Rows {
			require.Equal(t, strconv.Itoa(i+1), string(row.Fields[0]))
		}
		assert.ErrorContains(t, p.insert("INSERT INTO discard "+failingRead).Wait(t.Context()), "'x7'")
	})

	for name, fault := range map[string]testenv.Fault{"request": testenv.RefuseWith502, "reply": testenv.DropReply} {
		t.Run("each statement's first "+name+" is lost", func(t *testing.T) {
			p := through(t, failFirstStatements(fault, "endless (n", "SHOW JOBS", "VALUES (1)", "SELECT 2"))
			require.NoError(t, p.insert("INSERT INTO discard VALUES (1)").Wait(t.Context()))
			assert.Equal(t, []string{"FINISHED"}, p.jobStates())
			table, err := p.collect("SELECT 2 FROM endless LIMIT 1", nil)
			require.NoError(t, err)
			assert.Equal(t, [][]string{{"2"}}, table.Strings())
			p.requireNoLiveJob()
		})
	}

	t.Run("lasting DDL is not repeated", func(t *testing.T) {
		p := through(t, failFirstStatements(testenv.DropReply, "CREATE VIEW", "VALUES (1)"))
		_, err := p.Exec(t.Context(), "CREATE VIEW lasting AS SELECT 1", nil)
		assert.ErrorIs(t, err, gateway.ErrReplyLost)
		require.NoError(t, p.insert("INSERT INTO discard VALUES (1)").Wait(t.Context()))
		assert.Equal(t, []string{"FINISHED"}, p.jobStates())
	})

	t.Run("session expires", func(t *testing.T) {
		sessions := make(chan string, 1)
		p := through(t, func(request *http.Request, body string) testenv.Fault {
			if strings.Contains(body, "TABLE discard") {
				sessions <- strings.TrimSuffix(request.URL.Path, "/statements")
			}
			return testenv.NoFault
		})
		request, err := http.NewRequestWithContext(t.Context(), http.MethodDelete, url+<-sessions, nil)
		require.NoError(t, err)
		response, err := http.DefaultClient.Do(request)
		require.NoError(t, err)
		require.NoError(t, response.Body.Close())
		_, err = p.Exec(t.Context(), "SHOW TABLES", nil)
		assert.True(t, gateway.IsSessionGone(err), "%v", err)
	})
}

// failFirstStatements inflicts the fault once for each text, on the first statement that has it.
func failFirstStatements(fault testenv.Fault, texts ...string) func(*http.Request, string) testenv.Fault {
	spent := map[string]bool{}
	return func(_ *http.Request, body string) testenv.Fault {
		for _, text := range texts {
			if !spent[text] && strings.Contains(body, text) {
				spent[text] = true
				return fault
			}
		}
		return testenv.NoFault
	}
}
