package files

import (
	"fmt"
	"net/url"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"pfrun/dataframe"
)

// The directory texts that stand for values which cannot be written. Hive, Spark, pyarrow and DuckDB share the first.
const (
	nullPartition      = "__HIVE_DEFAULT_PARTITION__"
	flinkNullPartition = "__DEFAULT_PARTITION__"
	emptyPartition     = "__EMPTY__"

	nullPartitionOption = "partition.default-name"
)

// PartitionDirectory names a partition's directory as Flink does.
func PartitionDirectory(key, value string) string { return escape(key) + "=" + escape(value) }

func escape(text string) string {
	var escaped strings.Builder
	for _, c := range []byte(text) {
		if c < ' ' || strings.IndexByte("\"#%'*/:=?\\\x7f{}[]^", c) >= 0 {
			fmt.Fprintf(&escaped, "%%%02X", c)
		} else {
			escaped.WriteByte(c)
		}
	}
	return escaped.String()
}

func unescape(text string) string {
	if plain, err := url.PathUnescape(text); err == nil {
		return plain
	}
	return text
}

// partition is one key=value directory. The value is still escaped.
type partition struct{ key, value string }

// partitionsOf lists the key=value directories between a table's root and one of its files.
func partitionsOf(root, path string) []partition {
	var found []partition
	for dir := range strings.SplitSeq(strings.TrimPrefix(filepath.Dir(path), root), string(filepath.Separator)) {
		if key, value, ok := strings.Cut(dir, "="); ok && path != root {
			found = append(found, partition{unescape(key), value})
		}
	}
	return found
}

func keysOf(partitions []partition) []string {
	keys := make([]string, len(partitions))
	for i, p := range partitions {
		keys[i] = p.key
	}
	return keys
}

// sharedKeys lists the partition keys that every file has, outermost first.
func sharedKeys(root string, paths []string) []string {
	var shared []string
	for i, path := range paths {
		keys := keysOf(partitionsOf(root, path))
		if i == 0 {
			shared = keys
		}
		shared = slices.DeleteFunc(shared, func(key string) bool { return !slices.Contains(keys, key) })
	}
	return shared
}

// checkPartitions refuses a file outside the declared partitions, which Flink would skip.
func checkPartitions(paths, declared []string) error {
	for _, path := range paths {
		keys := keysOf(partitionsOf("", path))
		for _, key := range declared {
			if slices.Contains(keys, key) {
				continue
			}
			if nearest, found := dataframe.Nearest(key, keys); found {
				return dataframe.ValueErrorf("partition_by names %q, but %s is in a directory for %q", key, path, nearest)
			}
			return dataframe.ValueErrorf("partition_by names %q, but %s is in no directory named %s", key, path, PartitionDirectory(key, "…"))
		}
	}
	return nil
}

// flinkFindsPartitions reports whether PARTITIONED BY would read these files rightly. It needs exactly
// one level for each key, skips an empty value, and decodes each escaped byte as a character.
func flinkFindsPartitions(root string, paths, keys []string) bool {
	escapedByte := regexp.MustCompile(`%[89a-fA-F]|=`)
	return !slices.ContainsFunc(paths, func(path string) bool {
		partitions := partitionsOf(root, path)
		return !slices.Equal(keysOf(partitions), keys) || strings.Count(path[len(root):], string(filepath.Separator)) != len(keys)+1 ||
			slices.ContainsFunc(partitions, func(p partition) bool { return p.value == "" || escapedByte.MatchString(p.value) })
	})
}

// partitionPattern captures a key's innermost value in a path. Other tools escape more of a key than Flink does.
func partitionPattern(key string) string {
	spellings := slices.Compact([]string{regexp.QuoteMeta(escape(key)), regexp.QuoteMeta(strings.ReplaceAll(url.QueryEscape(key), "+", "%20"))})
	return ".*/(?:" + strings.Join(spellings, "|") + ")=([^/]*)/"
}
