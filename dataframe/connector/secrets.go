package connector

import (
	"cmp"
	"maps"
	"regexp"
	"slices"
	"strings"
	"sync"
)

// Hidden stands in for a secret.
const Hidden = "******"

// secretKey matches the name of an option whose value is a secret.
const secretKey = `(?:[\w.-]*(?:passw(?:or)?d|secret|account\.key)[\w.-]*|[\w.-]*(?:pwd|token|credentials?|jaas\.config|` +
	`(?:api|access|private|service|keystore)[-_.]?key|user[-.]info|auth-params|http-headers|authorization))`

// The patterns are compiled on first use, to keep start-up quick. In each, the secret is the last group that matched.
var (
	secretKeyPattern = pattern(`^` + secretKey + `$`)
	sqlOptionPattern = pattern(`'` + secretKey + `'\s*=\s*'((?:[^']|'')+)'`)
	// A password may hold "@" and "/", but digits and then "/" are a port.
	userInfoPattern  = pattern(`://[^\s/:@'"]*:(\d*(?:(?:[^\s'"/\d]|'')(?:[^\s'"]|'')*)?)@`)
	oracleURLPattern = pattern(`jdbc:oracle:\w+:\w+/((?:[^\s']|'')+)@`)
	urlParamPattern  = pattern(`[?&;](?:` + secretKey + `|sig)=((?:[^\s&;'"` + "`" + `]|'')+)`)
	// A script function's program holds the values that it captured.
	programPattern = pattern(`pfrun\.secret\.\w+: ?([\w-]+)`)
	// This one finds password: "x", "a.password", "x" and password="x" in scripts and JAAS entries.
	assignmentPattern = pattern(`(?:` + secretKey + `["']?\s*[:=]|set\(\s*["']` + secretKey + `["']\s*,)\s*` +
		`(?:"((?:[^"\\\n]|\\.)+)"|'((?:[^'\\\n]|\\.|'')+)'|` + "`([^`]+)`)")
)

func pattern(text string) func() *regexp.Regexp {
	return sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile("(?i)" + text) })
}

func isSecretKey(key string) bool {
	namesColumn := strings.HasPrefix(key, "fields.")
	return !namesColumn && secretKeyPattern().MatchString(key)
}

// MaskOption returns an option's value as it may be shown.
func MaskOption(key, value string) string {
	if isSecretKey(key) {
		return Hidden
	}
	return MaskSQL(value)
}

// MaskSQL hides the values of secret options, and the passwords in URLs. All else stays as it is.
func MaskSQL(text string) string { return maskSQL(text, func(string) {}) }

func maskSQL(text string, found func(secret string)) string {
	for _, p := range []func() *regexp.Regexp{programPattern, sqlOptionPattern, userInfoPattern, oracleURLPattern, urlParamPattern} {
		text = hideMatches(p(), text, found)
	}
	return text
}

func hideMatches(p *regexp.Regexp, text string, found func(secret string)) string {
	var masked strings.Builder
	done := 0
	for _, groups := range p.FindAllStringSubmatchIndex(text, -1) {
		last := len(groups) - 2
		for groups[last] < 0 {
			last -= 2
		}
		found(text[groups[last]:groups[last+1]])
		masked.WriteString(text[done:groups[last]] + Hidden)
		done = groups[last+1]
	}
	return masked.String() + text[done:]
}

// Secrets remembers the secrets that a script has used, to hide them where nothing marks them
// as such: in Flink's messages and in the script's own lines. The zero value is ready for use.
type Secrets struct {
	mu    sync.Mutex
	known map[string]bool
	// unread holds the SQL and options that have not been searched, which most runs never need.
	unread []entry
}

// AddOptions remembers the secrets among options or settings.
func (s *Secrets) AddOptions(options map[string]string) {
	s.mu.Lock()
	defer s.mu.Unlock()
	for key, value := range options {
		s.unread = append(s.unread, entry{key, value})
	}
}

// AddHeaders remembers the values of the HTTP headers that carry credentials, with and without a scheme such as Bearer.
func (s *Secrets) AddHeaders(headers map[string][]string) {
	for name, values := range headers {
		if !regexp.MustCompile(`(?i)auth|token|key|secret|cookie|passw|credential|signature|session|jwt`).MatchString(name) {
			continue
		}
		for _, value := range values {
			s.Add(value)
			s.Add(value[strings.LastIndex(value, " ")+1:])
		}
	}
}

// AddSQL remembers the secrets in a statement.
func (s *Secrets) AddSQL(statement string) { s.AddOptions(map[string]string{"": statement}) }

// Add remembers one secret.
func (s *Secrets) Add(secret string) { s.AddOptions(map[string]string{"secret": secret}) }

// Mask hides every remembered secret, and whatever is written like one.
func (s *Secrets) Mask(text string) string {
	for _, secret := range s.longestFirst() {
		text = strings.ReplaceAll(text, secret, Hidden)
	}
	return hideMatches(assignmentPattern(), MaskSQL(text), func(string) {})
}

func (s *Secrets) longestFirst() []string {
	s.mu.Lock()
	defer s.mu.Unlock()
	for _, e := range s.unread {
		if isSecretKey(e.key) {
			s.remember(e.value)
		}
		maskSQL(e.value, s.remember)
	}
	s.unread = nil
	return slices.SortedFunc(maps.Keys(s.known), func(a, b string) int { return cmp.Or(len(b)-len(a), strings.Compare(a, b)) })
}

func (s *Secrets) remember(secret string) {
	// Hiding every "a" or "on" would garble the text, and so give the secret away.
	const shortest = 4
	if len(secret) < shortest || s.known[secret] {
		return
	}
	if s.known == nil {
		s.known = map[string]bool{}
	}
	unquoted := strings.ReplaceAll(secret, "''", "'")
	for _, spelling := range []string{secret, unquoted, strings.ReplaceAll(unquoted, "'", "''")} {
		s.known[spelling] = true
	}
	hideMatches(assignmentPattern(), unquoted, s.remember)
}
