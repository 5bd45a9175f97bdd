package gateway

import (
	"bytes"
	"cmp"
	"context"
	"crypto/tls"
	"errors"
	"fmt"
	"net"
	"net/http"
	"net/url"
	"strings"
	"sync/atomic"
	"time"

	"github.com/segmentio/encoding/json"
)

const (
	requestTimeout = time.Minute
	// An address that never answered is most likely wrong, so it gets little patience.
	firstContactTimeout  = 10 * time.Second
	firstContactPatience = time.Second
	// A gateway that refuses connections has lost its sessions, unless only a proxy is restarting.
	refusedPatience = 5 * time.Second
	faultPatience   = 30 * time.Second
)

// endpoint is one of Flink's REST servers.
type endpoint struct {
	name     string
	base     *url.URL
	headers  http.Header
	web      *http.Client
	timeout  time.Duration
	hint     string
	answered atomic.Bool // and has not been given up on since
}

// networkFault is a failure between here and Flink, which may pass.
type networkFault struct {
	endpoint *endpoint
	cause    error
}

func (f *networkFault) Error() string {
	message := fmt.Sprintf("cannot reach the %s at %s: %v", f.endpoint.name, f.endpoint, f.cause)
	if f.endpoint.hint != "" {
		message += " (" + f.endpoint.hint + ")"
	}
	return message
}

func (f *networkFault) Unwrap() error { return f.cause }

// unsent reports whether the request certainly did not arrive.
func (f *networkFault) unsent() bool {
	operation, ok := errors.AsType[*net.OpError](f.cause)
	return ok && operation.Op == "dial"
}

func (e *endpoint) String() string {
	safe := url.URL{Scheme: e.base.Scheme, Host: e.base.Host, Path: strings.TrimRight(e.base.Path, "/")}
	return safe.String()
}

func (e *endpoint) impostor() error {
	return fmt.Errorf("what answers at %s is not a Flink %s: check the port and the path", e, e.name)
}

// call makes a request that is safe to repeat, through network faults.
func (e *endpoint) call(ctx context.Context, method, path string, body, reply any) error {
	return e.retry(ctx, func() error { return e.send(ctx, method, path, body, reply) })
}

// retry repeats attempt for as long as it fails with a network fault that may yet pass.
func (e *endpoint) retry(ctx context.Context, attempt func() error) error {
	var since time.Time
	pace := pacer{shortest: 20 * time.Millisecond, longest: time.Second}
	for {
		began := time.Now()
		err := attempt()
		fault, ok := errors.AsType[*networkFault](err)
		if !ok {
			return err
		}
		if since.IsZero() {
			since = time.Now()
			if !e.answered.Load() {
				since = began
			}
		}
		if time.Since(since) > e.patience(fault) {
			// The clean-up that follows should not wait just as long again at every step.
			e.answered.Store(false)
			return err
		}
		if err := pace.wait(ctx); err != nil {
			return err
		}
	}
}

func (e *endpoint) patience(fault *networkFault) time.Duration {
	switch {
	case !e.answered.Load():
		return firstContactPatience
	case fault.unsent():
		return refusedPatience
	default:
		return faultPatience
	}
}

// send makes one request.
func (e *endpoint) send(ctx context.Context, method, path string, body, reply any) error {
	timeout := cmp.Or(e.timeout, requestTimeout)
	if !e.answered.Load() {
		timeout = cmp.Or(e.timeout, firstContactTimeout)
	}
	limited, cancel := context.WithTimeout(ctx, timeout)
	defer cancel()
	request, err := e.newRequest(limited, method, path, body)
	if err != nil {
		return err
	}
	code, content, err := e.exchange(request)
	switch {
	case err == nil:
		return e.decode(code, content, reply)
	case ctx.Err() != nil:
		return ctx.Err()
	case limited.Err() != nil:
		return &networkFault{e, fmt.Errorf("no reply in %s", timeout)}
	}
	// A url.Error quotes the whole URL, whose query may hold a token.
	if wrapper, ok := errors.AsType[*url.Error](err); ok {
		err = wrapper.Err
	}
	if _, ok := errors.AsType[*tls.CertificateVerificationError](err); ok {
		return fmt.Errorf("cannot trust the %s at %s: %w", e.name, e, err)
	}
	if hidden := e.withoutCredentials(err.Error()); hidden != err.Error() && !(&networkFault{e, err}).unsent() {
		err = errors.New(hidden)
	}
	return &networkFault{e, err}
}

func (e *endpoint) newRequest(ctx context.Context, method, path string, body any) (*http.Request, error) {
	var content []byte
	if body != nil {
		var err error
		if content, err = json.Marshal(body); err != nil {
			return nil, err
		}
	}
	path, query, _ := strings.Cut(path, "?")
	target := e.base.JoinPath(path)
	target.RawQuery = strings.Trim(target.RawQuery+"&"+query, "&")
	request, err := http.NewRequestWithContext(ctx, method, target.String(), bytes.NewReader(content))
	if err != nil {
		return nil, fmt.Errorf("cannot form a request to the %s at %s", e.name, e)
	}
	request.Header = e.headers.Clone()
	request.Header.Set("Content-Type", "application/json")
	if host := e.headers.Get("Host"); host != "" {
		request.Host = host
	}
	return request, nil
}

func (e *endpoint) exchange(request *http.Request) (code int, _ []byte, _ error) {
	response, err := e.web.Do(request)
	if err != nil {
		return 0, nil, err
	}
	defer func() { _ = response.Body.Close() }()
	const largestTrustedLength = 64 << 20
	size := min(max(response.ContentLength, 0), largestTrustedLength)
	content := bytes.NewBuffer(make([]byte, 0, size+bytes.MinRead))
	_, err = content.ReadFrom(response.Body)
	return response.StatusCode, content.Bytes(), err
}

// decode never quotes a body that is not Flink's: a proxy's error page may echo the headers.
func (e *endpoint) decode(code int, content []byte, reply any) error {
	if code == http.StatusOK || code == http.StatusAccepted {
		if reply != nil {
			if _, err := json.Parse(content, reply, json.DontCopyRawMessage); err != nil {
				return e.impostor()
			}
		}
		e.answered.Store(true)
		return nil
	}
	var failure struct{ Errors []string }
	fromFlink := json.Unmarshal(content, &failure) == nil && len(failure.Errors) > 0
	status := fmt.Sprintf("%d %s", code, http.StatusText(code))
	switch {
	case code == http.StatusUnauthorized || code == http.StatusForbidden:
		return fmt.Errorf("the %s at %s answered %s: check the credentials", e.name, e, status)
	case code == http.StatusNotFound && !e.answered.Load() && !bytes.Contains(content, []byte("Exception")):
		return e.impostor()
	case code >= 300 && code < 400:
		return fmt.Errorf("the %s at %s answered %s, and redirects are not followed: "+
			"give the final URL (is it https?)", e.name, e, status)
	case fromFlink && code != http.StatusServiceUnavailable:
		return parseError(e.withoutCredentials(failure.Errors[len(failure.Errors)-1]))
	case code >= 500 || code == http.StatusTooManyRequests || code == http.StatusRequestTimeout:
		return &networkFault{e, errors.New(status)}
	}
	return fmt.Errorf("the %s at %s answered %s", e.name, e, status)
}
