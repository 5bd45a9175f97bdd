package testenv

import (
	"bytes"
	"io"
	"log"
	"net"
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"sync"
	"testing"

	"github.com/stretchr/testify/require"
)

// Fault is what a faulty proxy does with one request.
type Fault int

// From DropReply on, the request reaches the server first.
const (
	NoFault Fault = iota
	ResetRequest
	RefuseWith502
	SwallowRequest // and never answers

	DropReply
	ReplyWith502
	TruncateReply
	StallReply // and never answers
)

// FaultyProxy forwards to the plain-HTTP server at target, with the fault that choose picks for each
// request. Calls of choose do not overlap.
func FaultyProxy(t testing.TB, target string, choose func(request *http.Request, body string) Fault) (proxyURL string) {
	t.Helper()
	address, err := url.Parse(target)
	require.NoError(t, err)
	forward := httputil.NewSingleHostReverseProxy(address)
	forward.ErrorLog = log.New(io.Discard, "", 0)
	var choosing sync.Mutex
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, request *http.Request) {
		body, _ := io.ReadAll(request.Body)
		request.Body = io.NopCloser(bytes.NewReader(body))
		choosing.Lock()
		fault := choose(request, string(body))
		choosing.Unlock()
		if fault == NoFault {
			forward.ServeHTTP(w, request)
			return
		}
		reply := httptest.NewRecorder()
		if fault >= DropReply {
			forward.ServeHTTP(reply, request)
		}
		fault.inflict(w, request, reply)
	}))
	t.Cleanup(func() {
		server.CloseClientConnections()
		server.Close()
	})
	return server.URL
}

func (f Fault) inflict(w http.ResponseWriter, request *http.Request, reply *httptest.ResponseRecorder) {
	switch f {
	case RefuseWith502, ReplyWith502:
		http.Error(w, "<html>Bad Gateway</html>", http.StatusBadGateway)
	case SwallowRequest, StallReply:
		<-request.Context().Done()
	case TruncateReply:
		w.WriteHeader(reply.Code)
		_, _ = w.Write(reply.Body.Bytes()[:reply.Body.Len()/2])
		_ = http.NewResponseController(w).Flush()
		panic(http.ErrAbortHandler)
	default:
		if connection, _, err := http.NewResponseController(w).Hijack(); err == nil {
			if tcp, ok := connection.(*net.TCPConn); ok {
				_ = tcp.SetLinger(0) // makes closing a reset
			}
			_ = connection.Close()
		}
	}
}
