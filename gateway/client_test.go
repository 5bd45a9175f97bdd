package gateway

import (
	"encoding/pem"
	"fmt"
	"io"
	"log"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

const infoReply = `{"productName":"Apache Flink","version":"2.2.1"}`

func serve(t *testing.T, handler http.HandlerFunc) *httptest.Server {
	server := httptest.NewServer(handler)
	t.Cleanup(server.Close)
	return server
}

func infoFrom(t *testing.T, config Config) error {
	client, err := New(config)
	require.NoError(t, err)
	_, err = client.Info(t.Context())
	return err
}

func withSecrets(url string) Config {
	return Config{
		URL:     strings.Replace(url, "://", "://user:secret@", 1) + "/flink/?token=secret",
		Headers: http.Header{"x-key": {"secret"}},
	}
}

func TestRequestsCarryPrefixAndCredentials(t *testing.T) {
	server := serve(t, func(w http.ResponseWriter, r *http.Request) {
		_, password, _ := r.BasicAuth()
		assert.Equal(t, []string{"/flink/v2/info?token=secret", "secret", "secret"}, []string{r.RequestURI, password, r.Header.Get("X-Key")})
		fmt.Fprint(w, infoReply)
	})
	assert.NoError(t, infoFrom(t, withSecrets(server.URL)))
}

func TestFailuresNameTheURLAndNoSecret(t *testing.T) {
	elsewhere := serve(t, func(http.ResponseWriter, *http.Request) { t.Error("followed a redirect") })
	for code, want := range map[int]string{
		http.StatusOK:                "is not a Flink SQL Gateway",
		http.StatusNotFound:          "is not a Flink SQL Gateway",
		http.StatusTemporaryRedirect: "redirects are not followed",
		http.StatusUnauthorized:      "check the credentials",
		http.StatusBadGateway:        "502 Bad Gateway",
		0:                            "cannot reach",
	} {
		t.Run(fmt.Sprint(code), func(t *testing.T) {
			t.Parallel()
			server := serve(t, func(w http.ResponseWriter, r *http.Request) {
				if code == 0 {
					panic(http.ErrAbortHandler)
				}
				w.Header().Set("Location", elsewhere.URL+r.RequestURI)
				w.WriteHeader(code)
				fmt.Fprint(w, r.Header)
			})
			err := infoFrom(t, withSecrets(server.URL))
			require.ErrorContains(t, err, want)
			assert.Contains(t, err.Error(), server.URL+"/flink")
			assert.NotContains(t, err.Error(), "secret")
		})
	}
}

func TestEchoedCredentialsAreHidden(t *testing.T) {
	server := serve(t, func(w http.ResponseWriter, r *http.Request) {
		session, _ := r.Cookie("session")
		w.WriteHeader(http.StatusBadRequest)
		fmt.Fprintf(w, `{"errors": [%q]}`, fmt.Sprintln("production refused", r.RequestURI, r.Header.Get("X-Key"), r.Header.Get("X-Tenant"),
			strings.TrimPrefix(r.Header.Get("X-Auth"), "Bearer "), session.Value, r.Header.Get("Authorization")))
	})
	config := withSecrets(server.URL)
	config.Headers = http.Header{"X-Key": {"k+y/=="}, "X-Tenant": {"prod"}, "X-Auth": {"Bearer ey.J9"}, "Cookie": {"a=b; session=c00kie"}}
	assert.EqualError(t, infoFrom(t, config), "production refused /flink/v2/info?token=****** ****** ****** ****** ****** Basic ******")
}

func TestBadURLsAreRefusedUnquoted(t *testing.T) {
	for _, url := range []string{"", "ftp://user:secret@host", "http://user:secret%@host", "http://user:12/secret@host", "http://:8083"} {
		_, err := New(Config{URL: url})
		require.ErrorContains(t, err, "must look like", url)
		assert.NotContains(t, err.Error(), "secret")
	}
	client, err := New(Config{URL: "localhost:8083/"})
	require.NoError(t, err)
	assert.Equal(t, "http://localhost:8083", client.URL())
}

func TestStalledReplyIsAskedForAgain(t *testing.T) {
	var requests atomic.Int32
	server := serve(t, func(w http.ResponseWriter, r *http.Request) {
		if requests.Add(1) == 2 {
			<-r.Context().Done()
		}
		fmt.Fprint(w, infoReply)
	})
	client, err := New(Config{URL: server.URL, RequestTimeout: time.Second})
	require.NoError(t, err)
	for range 2 {
		info, err := client.Info(t.Context())
		require.NoError(t, err)
		assert.Equal(t, "2.2.1", info.Version)
	}
}

func TestCAFileDecidesTrust(t *testing.T) {
	server := httptest.NewUnstartedServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) { fmt.Fprint(w, infoReply) }))
	server.Config.ErrorLog = log.New(io.Discard, "", 0)
	server.StartTLS()
	defer server.Close()
	ca := filepath.Join(t.TempDir(), "ca.pem")
	require.NoError(t, os.WriteFile(ca, pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: server.Certificate().Raw}), 0o600))

	assert.NoError(t, infoFrom(t, Config{URL: server.URL, CAFile: ca}))
	assert.ErrorContains(t, infoFrom(t, Config{URL: server.URL}), "cannot trust")
	_, err := New(Config{URL: server.URL, CAFile: "client_test.go"})
	assert.ErrorContains(t, err, "holds no PEM certificate")
}
