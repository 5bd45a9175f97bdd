package progress

import (
	"errors"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
)

// warningsOver shows a snapshot every ten seconds, and returns all that is said.
func warningsOver(snapshots ...Snapshot) string {
	var w Warnings
	var said []string
	for i, s := range snapshots {
		s.At = time.Unix(int64(10*i), 0)
		said = append(said, w.After(s)...)
	}
	return strings.Join(said, "\n")
}

func TestWarnings(t *testing.T) {
	windows := func(in, out, watermark int64) Snapshot {
		return Snapshot{WindowsIn: in, WindowsOut: out, Watermark: time.Unix(watermark, 0).UTC()}
	}
	assert.Empty(t, warningsOver(windows(5, 1, 1), windows(6, 1, 2), windows(7, 1, 3), windows(8, 1, 4)), "a long window is filling")
	assert.Empty(t, warningsOver(windows(5, 1, 1), windows(5, 1, 1), windows(5, 1, 1), windows(5, 1, 1)), "the source is quiet")
	assert.Contains(t, warningsOver(windows(5, 1, 1), windows(6, 1, 1), windows(7, 1, 1), windows(8, 1, 1)), "8 rows have gone into windows")

	assert.Empty(t, warningsOver(Snapshot{Unplaced: true}, Snapshot{}, Snapshot{Unplaced: true}))
	assert.Equal(t, 1, strings.Count(warningsOver(Snapshot{Unplaced: true}, Snapshot{Unplaced: true}, Snapshot{Unplaced: true}), "slots"))
	assert.Equal(t, 2, strings.Count(warningsOver(Snapshot{Late: 2}, Snapshot{Late: 19}, Snapshot{Late: 20}), "late rows"))

	failed := func(cause string) Snapshot { return Snapshot{Failure: errors.New(cause)} }
	assert.Regexp(t, `^.*: full\n.*: gone$`, warningsOver(failed("full"), failed("full"), failed("gone")))
}
