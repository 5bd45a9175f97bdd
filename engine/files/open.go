package files

import (
	"bufio"
	"bytes"
	"compress/bzip2"
	"compress/zlib"
	"context"
	"errors"
	"io"
	"os"
	"path/filepath"
	"runtime"

	"github.com/klauspost/compress/gzip"
	"github.com/klauspost/compress/zstd"
	"github.com/ulikunitz/xz"
	"golang.org/x/sync/errgroup"

	"pfrun/dataframe"
	"pfrun/dataframe/sqlgen"
)

// compressionOf goes by the extension, as Flink does.
func compressionOf(path string) string {
	switch extension := filepath.Ext(path); extension {
	case ".gz", ".gzip":
		return "gzip"
	case ".zst":
		return "zstd"
	case ".bz2", ".xz", ".deflate":
		return extension[1:]
	}
	return ""
}

// withText gives read a file's decompressed contents.
func withText(path string, read func(io.Reader) error) error {
	file, err := os.Open(path)
	if err != nil {
		return err
	}
	defer func() { _ = file.Close() }()
	var text io.Reader = file
	switch compressionOf(path) {
	case "gzip":
		text, err = gzip.NewReader(file)
	case "zstd":
		var decoder *zstd.Decoder
		if decoder, err = zstd.NewReader(file, zstd.WithDecoderConcurrency(1)); err == nil {
			defer decoder.Close()
			text = decoder
		}
	case "bz2":
		text = bzip2.NewReader(file)
	case "xz":
		text, err = xz.NewReader(file)
	case "deflate":
		text, err = zlib.NewReader(file)
	}
	if err != nil {
		return dataframe.ValueErrorf("%s is not compressed as its name says: %v", path, err)
	}
	return read(text)
}

const byteOrderMark = "\uFEFF"

// withUnmarkedText is withText, past any byte order mark.
func withUnmarkedText(path string, read func(*bufio.Reader) error) error {
	return withText(path, func(r io.Reader) error {
		buffered := bufio.NewReader(r)
		if start, _ := buffered.Peek(len(byteOrderMark)); string(start) == byteOrderMark {
			_, _ = buffered.Discard(len(start)) // just peeked
		}
		return read(buffered)
	})
}

// head returns the start of a text file, without a byte order mark, and whether that is all of it.
func head(path string, limit int) (text []byte, whole bool, err error) {
	err = withText(path, func(r io.Reader) error {
		if text, err = io.ReadAll(io.LimitReader(r, int64(limit))); err != nil {
			return dataframe.ValueErrorf("cannot read %s: %v", path, err)
		}
		return nil
	})
	if err == nil {
		err = checkIsText(path, text)
	}
	return bytes.TrimPrefix(text, []byte(byteOrderMark)), len(text) < limit, err
}

// checkIsText names what a file is when its first bytes show that no engine can read it as text.
func checkIsText(path string, start []byte) error {
	for _, kind := range [][2]string{
		{"\xff\xfe", "is UTF-16; save it as UTF-8"}, {"\xfe\xff", "is UTF-16; save it as UTF-8"},
		{"PAR1\x15", "is a Parquet file; use read_parquet(), or leave it out with path_regex_pattern"},
		{"PK\x03\x04", "is a zip archive or a spreadsheet; unpack it, or save it as CSV"},
		{"\x1f\x8b", "is compressed with gzip; end its name with .gz"},
	} {
		if bytes.HasPrefix(start, []byte(kind[0])) {
			return dataframe.ValueErrorf("%s %s", path, kind[1])
		}
	}
	if bytes.IndexByte(start[:min(len(start), 2)], 0) >= 0 {
		return dataframe.ValueErrorf("%s is not UTF-8 text; save it as UTF-8", path)
	}
	return nil
}

// inspectEach looks at files on all cores. Of several failures it reports that of the first file.
func inspectEach[F, T any](ctx context.Context, files []F, inspect func(F) (T, error)) ([]T, error) {
	results, failures := make([]T, len(files)), make([]error, len(files))
	var group errgroup.Group
	group.SetLimit(runtime.GOMAXPROCS(0))
	for i, file := range files {
		group.Go(func() error {
			if failures[i] = context.Cause(ctx); failures[i] == nil {
				results[i], failures[i] = inspect(file)
			}
			return nil
		})
	}
	_ = group.Wait() // the failures are kept in order instead
	for _, failure := range failures {
		if failure != nil {
			return nil, failure
		}
	}
	return results, nil
}

// blame puts an error at the step whose files caused it.
func blame(step dataframe.Step, err error) error {
	if refusal, ok := errors.AsType[*sqlgen.UnsupportedError](err); ok {
		return &sqlgen.UnsupportedError{Step: step, What: refusal.What}
	}
	if mistake, ok := errors.AsType[*dataframe.Error](err); ok {
		return &dataframe.Error{Kind: mistake.Kind, Message: err.Error(), Position: step.Position}
	}
	if _, ok := errors.AsType[*os.PathError](err); ok {
		return step.Errorf("%v", err)
	}
	return err
}
