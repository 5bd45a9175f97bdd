package files

import (
	"bufio"
	"bytes"
	"context"
	"io"
	"math"
	"sync/atomic"

	"github.com/segmentio/encoding/json"

	"pfrun/dataframe"
)

// refuseJoinedRecords looks for a line with a second object, which Flink would drop without a word.
// Joining files that lack a final line break makes such lines.
func refuseJoinedRecords(ctx context.Context, paths []string) error {
	var checked atomic.Int64
	_, err := inspectEach(ctx, paths, func(path string) (struct{}, error) {
		if checked.Load() > mostCheckedBytes {
			return struct{}{}, nil
		}
		return struct{}{}, withText(path, func(text io.Reader) error {
			lines := bufio.NewScanner(text)
			lines.Buffer(make([]byte, 64<<10), math.MaxInt32)
			for number := 1; lines.Scan() && checked.Add(int64(len(lines.Bytes())+1)) <= mostCheckedBytes; number++ {
				if holdsSecondRecord(lines.Bytes()) {
					return dataframe.ValueErrorf("line %d of %s holds several JSON values, but Flink reads only the first; put each on a line of its own", number, path)
				}
			}
			return nil // Flink reports a file that cannot be read
		})
	})
	return err
}

func holdsSecondRecord(line []byte) bool {
	if bytes.LastIndexByte(line, '{') <= 0 {
		return false
	}
	var first json.RawMessage
	rest, err := json.Parse(bytes.TrimPrefix(line, []byte(byteOrderMark)), &first, json.DontCopyRawMessage)
	return err == nil && bytes.IndexByte(rest, '{') >= 0
}
