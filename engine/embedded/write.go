//go:build cgo

package embedded

import (
	"cmp"
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"io/fs"
	"net/url"
	"os"
	"path/filepath"
	"strings"

	"pfrun/dataframe"
	"pfrun/dataframe/sqlgen"
	"pfrun/engine/backend"
	"pfrun/engine/files"
	"pfrun/engine/staging"
)

// Write starts the action's writes. None shows until all have succeeded.
func (e *Engine) Write(ctx context.Context, action backend.Action) (backend.Job, error) {
	s, err := e.begin(ctx, action)
	if err != nil {
		return nil, err
	}
	ctx, cancel := context.WithCancel(context.WithoutCancel(ctx))
	j := &job{session: s, cancel: cancel, ended: make(chan struct{})}
	go func() {
		defer close(j.ended)
		j.err = s.writeAll(ctx)
	}()
	return j, nil
}

type job struct {
	session *session
	cancel  context.CancelFunc
	ended   chan struct{}
	err     error
}

func (j *job) Wait(ctx context.Context) error {
	defer j.session.engine.showProgress(j.session.Progress)()
	select {
	case <-j.ended:
		return j.err
	case <-ctx.Done():
		return context.Cause(ctx)
	}
}

func (j *job) Stop(context.Context) error {
	j.cancel()
	<-j.ended
	j.session.Close()
	return nil
}

func (s *session) writeAll(ctx context.Context) error {
	stages := make([]*staging.Stage, len(s.copies))
	for i, write := range s.action.Writes {
		stage, err := staging.Begin(write.Table.Options["path"], modeOf(write))
		if err != nil {
			return writeFailure(write, err)
		}
		defer stage.Discard()
		stages[i] = stage
		if err := s.writeStage(ctx, write, s.copies[i], stage); err != nil {
			return err
		}
	}
	if ctx.Err() != nil {
		return context.Cause(ctx)
	}
	if err := staging.Publish(stages...); err != nil {
		return writeFailure(s.action.Writes[0], err)
	}
	return files.MarkWritten(ctx, s.action, files.Target{Embedded: true})
}

func modeOf(write dataframe.Write) staging.Mode {
	switch {
	case !write.Overwrite:
		return staging.Append
	case len(write.Table.PartitionBy) > 0:
		return staging.OverwritePartitions
	}
	return staging.Overwrite
}

func (s *session) writeStage(ctx context.Context, write dataframe.Write, c sqlgen.Copy, stage *staging.Stage) error {
	statement := c.To(stage.Scratch())
	written, err := s.All(ctx, statement)
	switch {
	case err != nil:
		return s.explain(ctx, err, statement)
	case written[0][0] == int64(0):
		return nil // Flink makes no file for no rows
	}
	return writeFailure(write, arrange(write.Table, stage))
}

// arrange moves what DuckDB wrote into Flink's layout.
func arrange(table dataframe.Table, stage *staging.Stage) error {
	id, count := strings.ToLower(rand.Text()), 0
	return filepath.WalkDir(stage.Scratch(), func(path string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		dir, levels := stage.Dir(), strings.Split(strings.TrimPrefix(path, stage.Scratch()), string(filepath.Separator))
		for i, key := range table.PartitionBy {
			_, encoded, _ := strings.Cut(levels[i+1], "=")
			value, err := url.PathUnescape(encoded)
			if err != nil {
				return err
			}
			dir = filepath.Join(dir, files.PartitionDirectory(key, value))
		}
		if err := os.MkdirAll(dir, 0o777); err != nil {
			return err
		}
		count++
		err = os.Rename(path, filepath.Join(dir, fmt.Sprintf("part-%s-%d.%s", id, count-1, table.Format)))
		if err == nil && table.Options[commitPolicyOption] != "" {
			err = os.WriteFile(filepath.Join(dir, cmp.Or(table.Options[successNameOption], "_SUCCESS")), nil, 0o666)
		}
		return err
	})
}

func writeFailure(write dataframe.Write, err error) error {
	if err == nil {
		return nil
	}
	message := err.Error()
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok && strings.Contains(pathErr.Path, staging.Prefix) {
		message = pathErr.Err.Error()
	}
	return &backend.Error{
		Class: "EngineError", Step: &write.Step, Trace: err.Error(),
		Message: fmt.Sprintf("cannot write to %s: %s", write.Table.Options["path"], message),
	}
}
