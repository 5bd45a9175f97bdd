package gateway

import (
	"cmp"
	"encoding/base64"
	"regexp"
	"slices"
	"strings"
)

// withoutCredentials hides what a server or proxy has echoed of the headers and the URL.
func (e *endpoint) withoutCredentials(text string) string {
	// Hiding every "1" or "on" would garble the text.
	const shortest = 4
	credentials := e.credentials()
	slices.SortFunc(credentials, func(a, b string) int { return cmp.Compare(len(b), len(a)) })
	for _, credential := range credentials {
		if len(credential) >= shortest && strings.Contains(text, credential) {
			whole := regexp.MustCompile(`(^|[\W_]|%\w\w)` + regexp.QuoteMeta(strings.ToValidUTF8(credential, "\uFFFD")) + `($|[\W_])`)
			text = whole.ReplaceAllString(text, "${1}******${2}")
		}
	}
	return text
}

// credentials lists each value that is sent with a request, and the parts of it that may be quoted alone.
func (e *endpoint) credentials() (credentials []string) {
	for _, values := range e.headers {
		for _, value := range values {
			credentials = append(credentials, value)
			for part := range strings.SplitSeq(value, ";") {
				if at := strings.IndexAny(strings.TrimSpace(part), " ="); at >= 0 { // after a scheme, or a cookie's name
					credentials = append(credentials, strings.TrimSpace(part)[at+1:])
				}
			}
		}
	}
	for pair := range strings.SplitSeq(e.base.RawQuery, "&") {
		name, escaped, _ := strings.Cut(pair, "=")
		credentials = append(credentials, escaped, e.base.Query().Get(name))
	}
	if user := e.base.User; user != nil {
		password, _ := user.Password()
		credentials = append(credentials, password, base64.StdEncoding.EncodeToString([]byte(user.Username()+":"+password)))
	}
	return credentials
}
