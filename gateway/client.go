// Package gateway is a client for the REST API of Flink's SQL Gateway.
//
// It hides the protocol's hazards: calls that are safe to repeat are retried, a write is never
// submitted twice, and no job outlives the call or session that started it unless asked to.
package gateway

import (
	"cmp"
	"context"
	"crypto/tls"
	"crypto/x509"
	"errors"
	"fmt"
	"net"
	"net/http"
	"net/url"
	"os"
	"strings"
	"sync/atomic"
	"time"
)

const dialTimeout = 4 * time.Second

// Config says where a gateway is and how to talk to it. Only URL is required.
type Config struct {
	// URL may have a path prefix, a query and credentials. Without a scheme it is http.
	URL string
	// Headers go with every request.
	Headers http.Header
	// CAFile holds the PEM certificates to trust in place of the system's.
	CAFile string
	// CertFile and KeyFile are a PEM client certificate. KeyFile may be empty if CertFile has both.
	CertFile, KeyFile string
	// TLS is the base that the three files add to.
	TLS *tls.Config
	// RequestTimeout bounds one HTTP exchange, not a statement. Zero means a minute, and ten
	// seconds until the gateway has answered once.
	RequestTimeout time.Duration
	// JobManagerURL is the cluster's REST API, if it takes the same headers and certificates.
	JobManagerURL string
	// UnreachableHint is added to the error for a gateway that cannot be reached.
	UnreachableHint string
	// Setup lists statements that every session runs first.
	Setup []string
	// Reconnect finds the gateway again when a session cannot be opened, for one that moves.
	Reconnect func(context.Context) (*Client, error)
}

// Client talks to one gateway. It is safe for concurrent use.
type Client struct {
	gateway    *endpoint
	jobManager *endpoint // nil when its address is unknown
	setup      []string
	reconnect  func(context.Context) (*Client, error)
	successor  atomic.Pointer[Client] // what reconnect last found
}

// Info is what a gateway says about itself.
type Info struct {
	ProductName string `json:"productName"`
	Version     string `json:"version"`
}

// New checks the configuration and returns a client. It makes no request.
func New(config Config) (*Client, error) {
	tlsConfig, err := config.tlsConfig()
	if err != nil {
		return nil, err
	}
	web := &http.Client{
		Transport: &http.Transport{
			Proxy:               http.ProxyFromEnvironment,
			DialContext:         (&net.Dialer{Timeout: dialTimeout}).DialContext,
			TLSClientConfig:     tlsConfig,
			MaxIdleConnsPerHost: 16,
			IdleConnTimeout:     30 * time.Second,
		},
		// Following a redirect would hand the headers and the SQL to another address.
		CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse },
	}
	client := &Client{setup: config.Setup, reconnect: config.Reconnect}
	if client.gateway, err = newEndpoint("SQL Gateway", config.URL, web, config); err != nil {
		return nil, err
	}
	if config.JobManagerURL != "" {
		if client.jobManager, err = newEndpoint("JobManager", config.JobManagerURL, web, config); err != nil {
			return nil, err
		}
	}
	return client, nil
}

func newEndpoint(name, address string, web *http.Client, config Config) (*endpoint, error) {
	if !strings.Contains(address, "://") {
		address = "http://" + address
	}
	base, err := url.Parse(address)
	// The parser's own error quotes the URL, password included. An @ after the host is a password
	// with an unescaped delimiter, part of which would pass for the host.
	if err != nil || base.Hostname() == "" || (base.Scheme != "http" && base.Scheme != "https") ||
		(base.User == nil && strings.Contains(address, "@")) {
		return nil, fmt.Errorf("the %s's URL must look like http://host:8083 or https://user:password@host/prefix, "+
			"with special characters percent-encoded", name)
	}
	headers := http.Header{}
	for key, values := range config.Headers {
		for _, value := range values {
			headers.Add(key, value)
		}
	}
	return &endpoint{name: name, base: base, headers: headers, web: web, timeout: config.RequestTimeout, hint: config.UnreachableHint}, nil
}

func (c Config) tlsConfig() (*tls.Config, error) {
	config := &tls.Config{MinVersion: tls.VersionTLS12}
	if c.TLS != nil {
		config = c.TLS.Clone()
	}
	if c.CAFile != "" {
		pem, err := os.ReadFile(c.CAFile)
		if err != nil {
			return nil, fmt.Errorf("reading the gateway's CA: %w", err)
		}
		config.RootCAs = x509.NewCertPool()
		if !config.RootCAs.AppendCertsFromPEM(pem) {
			return nil, fmt.Errorf("the gateway's CA file %s holds no PEM certificate", c.CAFile)
		}
	}
	if c.CertFile == "" {
		if c.KeyFile != "" {
			return nil, errors.New("a client key needs its client certificate")
		}
		return config, nil
	}
	pair, err := tls.LoadX509KeyPair(c.CertFile, cmp.Or(c.KeyFile, c.CertFile))
	if err != nil {
		return nil, fmt.Errorf("reading the client certificate %s: %w", c.CertFile, err)
	}
	config.Certificates = []tls.Certificate{pair}
	return config, nil
}

// current is the client that new work goes to.
func (c *Client) current() *Client { return cmp.Or(c.successor.Load(), c) }

// URL is the gateway's address without credentials, safe to print.
func (c *Client) URL() string { return c.current().gateway.String() }

// Info asks the gateway for its name and version.
func (c *Client) Info(ctx context.Context) (Info, error) {
	var info Info
	gateway := c.current().gateway
	if err := gateway.call(ctx, http.MethodGet, "/v2/info", nil, &info); err != nil {
		return Info{}, err
	}
	if info.Version == "" {
		return Info{}, gateway.impostor()
	}
	return info, nil
}

// JobManagerURL is the address of the cluster's REST API, safe to print, or "" if it is unknown.
func (c *Client) JobManagerURL() string {
	if jobManager := c.current().jobManager; jobManager != nil {
		return jobManager.String()
	}
	return ""
}

// JobManager decodes into reply what the cluster's REST API has at path, which may have a query.
func (c *Client) JobManager(ctx context.Context, path string, reply any) error {
	jobManager := c.current().jobManager
	if jobManager == nil {
		return ErrNoJobManager
	}
	return jobManager.call(ctx, http.MethodGet, path, nil, reply)
}

// CloseIdleConnections drops kept-alive connections. The client stays usable.
func (c *Client) CloseIdleConnections() { c.current().gateway.web.CloseIdleConnections() }
