package gateway

import (
	"crypto/rand"
	"encoding/hex"
	"maps"
	"regexp"
	"slices"
	"strings"
)

// JobIDKey is the setting that gives a write's job an id of the caller's choice: 32 hex digits that were never used.
const JobIDKey = "$internal.pipeline.job-id"

const (
	timeZoneKey = "table.local-time-zone"
	dmlSyncKey  = "table.dml-sync"
)

// effect is what running a statement changes, which decides what to do when its reply is lost.
type effect int

const (
	changesNothing effect = iota
	changesSession
	changesWorld
)

func effectOf(sql string) effect {
	text := withoutLeadingComments(sql)
	words := strings.Fields(strings.ToUpper(text[:min(len(text), 100)]))
	startsWith := func(phrases ...string) bool {
		return slices.ContainsFunc(phrases, func(phrase string) bool {
			return strings.HasPrefix(strings.Join(words, " "), phrase)
		})
	}
	switch {
	case startsWith("SHOW ", "DESC ", "DESCRIBE ", "EXPLAIN "):
		return changesNothing
	case startsWith("CREATE TEMPORARY ", "DROP TEMPORARY ", "CREATE CATALOG ", "USE ", "SET", "RESET",
		"ADD JAR ", "LOAD MODULE ", "UNLOAD MODULE "):
		return changesSession
	}
	return changesWorld
}

func withoutLeadingComments(sql string) string {
	for {
		sql = strings.TrimSpace(sql)
		switch {
		case strings.HasPrefix(sql, "--"):
			_, sql, _ = strings.Cut(sql, "\n")
		case strings.HasPrefix(sql, "/*"):
			_, sql, _ = strings.Cut(sql, "*/")
		default:
			return sql
		}
	}
}

// zoneSetBy recognises a SET or RESET that changes the session's time zone. A reset gives "".
func zoneSetBy(sql string) (zone string, ok bool) {
	key := `'?` + regexp.QuoteMeta(timeZoneKey) + `'?`
	pattern := regexp.MustCompile(`^(?:(?i:SET)\s*` + key + `\s*=\s*'?([^';\s]+)|(?i:RESET)\s*(?:` + key + `|;|--|/\*|$))`)
	match := pattern.FindStringSubmatch(withoutLeadingComments(sql))
	if match == nil {
		return "", false
	}
	return match[1], true
}

func newJobID() string {
	var id [16]byte
	_, _ = rand.Read(id[:]) // never fails
	return hex.EncodeToString(id[:])
}

func quote(text string) string { return "'" + strings.ReplaceAll(text, "'", "''") + "'" }

// merged lays each configuration over those before it.
func merged(layers ...map[string]string) map[string]string {
	config := map[string]string{}
	for _, layer := range layers {
		maps.Copy(config, layer)
	}
	return config
}
