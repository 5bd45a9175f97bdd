package files

import (
	"cmp"
	"context"
	"errors"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"pfrun/dataframe"
	"pfrun/dataframe/connector"
	"pfrun/engine/backend"
)

func (t Target) prepareWrite(ctx context.Context, w *dataframe.Write) error {
	if w.Table.Format == "json" {
		if err := checkJSONKeys(w.Table.Columns); err != nil {
			return err
		}
	}
	if !connector.IsFiles(w.Table) || w.Table.Options[pathOption] == "" {
		return nil
	}
	if err := checkFormatOptions(w.Table); err != nil {
		return err
	}
	path, local, err := t.locate(ctx, w.Table.Options[pathOption])
	if err != nil {
		return err
	}
	w.Table.Options = maps.Clone(w.Table.Options)
	w.Table.Options[pathOption] = t.pathOption(path, local)
	if err := partitionsAsText(w); err != nil {
		return err
	}
	if w.Overwrite && regexp.MustCompile(`^([a-zA-Z][a-zA-Z0-9+.-]*://[^/]*|/root|/home|/Users|/tmp)?/*$|^/(home|Users)/[^/]+/*$`).MatchString(path) {
		return refuseOverwrite(path, "it is a root or home directory")
	}
	if !local || t.Offline {
		return nil
	}
	return t.checkDestination(path, *w)
}

func checkJSONKeys(columns dataframe.Schema) error {
	for _, field := range columns {
		for t := field.Type; t.Elem != nil; t = *t.Elem {
			if t.Key != nil && !t.Key.Is(dataframe.String) {
				return dataframe.ValueErrorf("column %q is %s, but the keys of a JSON object are strings; write Parquet, or cast the keys", field.Name, field.Type)
			}
		}
		if err := checkJSONKeys(innermostFields(field.Type)); err != nil {
			return err
		}
	}
	return nil
}

// partitionsAsText spells each partition value itself. Flink would write a DATE as a count of days, and empty text as NULL.
func partitionsAsText(w *dataframe.Write) error {
	keys := w.Table.PartitionBy
	if len(keys) == 0 {
		return nil
	}
	if len(keys) == len(w.Table.Columns) {
		return dataframe.ValueErrorf("partition_by names every column, which leaves none for the files")
	}
	var b builder
	terms, schema := w.Frame.Schema.Columns(), slices.Clone(w.Frame.Schema)
	for _, key := range keys {
		i := schema.Index(key)
		if isHidden(key) {
			return dataframe.ValueErrorf("readers skip directories that start with _ or a dot, so %q cannot be a partition; rename the column", key)
		}
		if !schema[i].Type.Is(dataframe.Ordered &^ dataframe.Floats &^ dataframe.Bytes) {
			return dataframe.ValueErrorf("%q is %s, which cannot name a directory; cast() it to an integer, a decimal or a string", key, schema[i].Type)
		}
		terms[i] = b.call("write_partition", b.cast(terms[i], dataframe.String.Type()),
			text(emptyPartition), text(cmp.Or(w.Table.Options[nullPartitionOption], nullPartition)))
		schema[i] = dataframe.Field{Name: key, Type: dataframe.String.Type()}
	}
	frame, err := dataframe.NewFrame(w.Step, dataframe.Project{Terms: terms}, schema, w.Frame)
	w.Frame, w.Table.Columns = frame, schema
	return cmp.Or(b.err, err)
}

// checkDestination refuses a write that would delete what is not a dataset's, or leave a directory that no reader can read whole.
func (t Target) checkDestination(dir string, w dataframe.Write) error {
	info, err := os.Stat(dir)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return nil
	case err != nil:
		return err
	case !info.IsDir():
		return dataframe.ValueErrorf("%s is a file, but %s() writes a directory of files; choose another path", dir, w.Step.Name)
	}
	if w.Overwrite {
		if err := t.checkOverwrite(dir, w.Table.Options["format"]); err != nil {
			return err
		}
	}
	if w.Overwrite && len(w.Table.PartitionBy) == 0 {
		return nil
	}
	return checkSameLayout(dir, w)
}

func refuseOverwrite(dir, reason string) error {
	return dataframe.ValueErrorf("refusing to overwrite %s, which deletes everything in it: %s; write to a directory of its own", dir, reason)
}

func (t Target) checkOverwrite(dir, format string) error {
	target, err := os.Stat(dir)
	if err != nil {
		return err
	}
	if home, err := os.UserHomeDir(); err == nil && isFile(target, home) {
		return refuseOverwrite(dir, "it is your home directory")
	}
	if isFile(target, cmp.Or(t.Dir, ".")) {
		return refuseOverwrite(dir, "it is the current directory")
	}
	return filepath.WalkDir(dir+string(filepath.Separator), func(path string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil || filepath.Clean(path) == dir:
			return err
		case isHidden(entry.Name()) && entry.IsDir():
			return filepath.SkipDir
		case isHidden(entry.Name()), entry.IsDir() && strings.Contains(entry.Name(), "="), entry.Type().IsRegular() && isPartOfDataset(entry.Name(), format):
			return nil
		}
		return refuseOverwrite(dir, "it holds "+path+", which is not part of a "+format+" dataset")
	})
}

func isFile(info fs.FileInfo, path string) bool {
	other, err := os.Stat(path)
	return err == nil && os.SameFile(info, other)
}

// isPartOfDataset knows the names that Flink, Spark, pyarrow and DuckDB give their files. Any other
// Parquet file is taken for one too, but other JSON may well be a person's own.
func isPartOfDataset(name, format string) bool {
	for _, prefix := range []string{"part-", "compacted-part-", "data_"} {
		extension := filepath.Ext(name)
		if strings.HasPrefix(name, prefix) && (extension == "" || compressionOf(name) != "" || slices.Contains([]string{".parquet", ".json", ".csv"}, extension)) {
			return prefix != "data_" || extension == "."+format
		}
	}
	return format == "parquet" && filepath.Ext(name) == ".parquet"
}

// checkSameLayout looks at one of the files that the write will leave in place.
func checkSameLayout(dir string, w dataframe.Write) error {
	paths, err := visibleFiles(dir)
	if err != nil {
		return nil //nolint:nilerr // an append needs no listing
	}
	i := slices.IndexFunc(paths, func(path string) bool {
		inside := filepath.Dir(path[len(dir)+1:])
		return strings.Contains(filepath.Base(path), "part-") && (inside == "." || strings.Contains(strings.Split(inside, string(filepath.Separator))[0], "="))
	})
	if i < 0 {
		return nil
	}
	if keys := keysOf(partitionsOf(dir, paths[i])); !slices.Equal(keys, w.Table.PartitionBy) {
		return dataframe.ValueErrorf("%s holds files partitioned by %q, and this write by %q would leave them beside its own; use the same partition_by, or another directory",
			dir, keys, w.Table.PartitionBy)
	}
	_, err = readMetadata(paths[i])
	if format := w.Table.Format; format != "" && (err == nil) != (format == "parquet") {
		return dataframe.ValueErrorf("%s is not a %s file, and no reader could take both formats; write to another directory", paths[i], format)
	}
	return nil
}

// MarkWritten leaves a marker where a finished write made no file, so that the directory reads as empty.
// It takes the action that Prepare returned.
func MarkWritten(ctx context.Context, action backend.Action, target Target) error {
	for _, w := range action.Writes {
		if !connector.IsFiles(w.Table) {
			continue
		}
		dir, local, err := target.locate(ctx, w.Table.Options[pathOption])
		if err != nil || !local {
			continue
		}
		if paths, _ := visibleFiles(dir); len(paths) > 0 {
			continue
		}
		if err := os.MkdirAll(dir, 0o777); err != nil {
			return blame(w.Step, err)
		}
		if err := os.WriteFile(filepath.Join(dir, successMarker), nil, 0o666); err != nil {
			return blame(w.Step, err)
		}
	}
	return nil
}
