package testenv

import (
	"crypto/tls"
	"crypto/x509"
	"io"
	"log"
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"testing"

	"github.com/stretchr/testify/require"

	"pfrun/gateway/local"
)

// PlainFront serves the shared Flink's gateway over plain HTTP, so that it can stand in for a remote one.
func PlainFront(t testing.TB) (gatewayURL string) {
	t.Helper()
	state, err := local.Status(t.Context(), local.Options{Home: FlinkHome(t)})
	require.NoError(t, err)
	target, err := url.Parse(state.GatewayURL)
	require.NoError(t, err)
	pair, err := tls.LoadX509KeyPair(state.KeyFile, state.KeyFile)
	require.NoError(t, err)
	trusted := x509.NewCertPool()
	trusted.AddCert(pair.Leaf)
	forward := httputil.NewSingleHostReverseProxy(target)
	forward.ErrorLog = log.New(io.Discard, "", 0)
	forward.Transport = &http.Transport{TLSClientConfig: &tls.Config{RootCAs: trusted, Certificates: []tls.Certificate{pair}}}
	server := httptest.NewServer(forward)
	t.Cleanup(server.Close)
	return server.URL
}
