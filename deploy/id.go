package deploy

import (
	"crypto/rand"
	"crypto/sha256"
	"encoding/hex"
)

// A job's id is a random part, a digest of its name and a digest of its SQL. So any
// machine can tell from the cluster alone which jobs are deployments, and of what script.
const (
	randomDigits = 10
	nameDigits   = 6
	sqlDigits    = 16
)

func digest(text string, digits int) string {
	sum := sha256.Sum256([]byte(text))
	return hex.EncodeToString(sum[:digits/2])
}

func newID(name, sql string) string {
	return digest(rand.Text(), randomDigits) + digest(name, nameDigits) + digest(sql, sqlDigits)
}

func isDeployed(name, id string) bool {
	return len(id) == randomDigits+nameDigits+sqlDigits && id[randomDigits:][:nameDigits] == digest(name, nameDigits)
}

// runsSQL reports whether a deployed job has this SQL.
func runsSQL(id, sql string) bool { return id[randomDigits+nameDigits:] == digest(sql, sqlDigits) }

// savepointPrefix is how Flink starts the names of a job's savepoints.
func savepointPrefix(id string) string { return "savepoint-" + id[:6] + "-" }
