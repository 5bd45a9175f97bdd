package engine

import (
	"cmp"
	"context"

	"pfrun/dataframe"
	"pfrun/engine/backend"
)

// TriggerSavepoint returns the path of a new savepoint, and leaves the job running. The directory may be empty.
func (j *Job) TriggerSavepoint(ctx context.Context, dir string) (string, error) {
	job, ok := j.running.(backend.ClusterJob)
	if dir = cmp.Or(dir, j.savepointDir); !ok || !j.endless || dir == "" || j.Done() {
		return "", dataframe.ValueErrorf("only a job that never ends, and is still running, can take a savepoint")
	}
	return job.TriggerSavepoint(ctx, dir)
}
