package gateway

import (
	"context"
	"fmt"
	"net/url"
	"slices"
	"strings"
	"time"
)

// Listed is a job as the gateway lists it.
type Listed struct {
	ID, Name, Status string
	Started          time.Time
}

// Jobs lists the jobs that the cluster remembers, oldest first.
func (s *Session) Jobs(ctx context.Context) ([]Listed, error) {
	table, err := s.controlOf("", nil).exec(ctx, "SHOW JOBS", nil)
	if err != nil {
		return nil, err
	}
	jobs := make([]Listed, len(table.Rows))
	for i, row := range table.Strings() {
		if len(row) < 4 {
			return nil, fmt.Errorf("the gateway lists jobs in %d columns, not 4", len(row))
		}
		started, err := time.Parse("2006-01-02T15:04:05", strings.TrimSuffix(row[3], "Z"))
		if err != nil {
			return nil, fmt.Errorf("reading the start of job %s: %w", row[0], err)
		}
		jobs[i] = Listed{ID: row[0], Name: row[1], Status: row[2], Started: started}
	}
	slices.SortFunc(jobs, func(a, b Listed) int {
		if order := a.Started.Compare(b.Started); order != 0 {
			return order
		}
		return strings.Compare(a.ID, b.ID)
	})
	return jobs, nil
}

// Checkpoint is a completed checkpoint or savepoint.
type Checkpoint struct {
	Path string
	Time time.Time
}

// Health is what the JobManager knows of a job. It may be a few seconds old.
type Health struct {
	Status string
	// Unplaced means that some task has no slot, and Working that all have started.
	Unplaced, Working bool
	// Checkpoint is the job's newest own, or zero.
	Checkpoint Checkpoint
	// Failures counts the recent ones, of which Failure is the last.
	Failures int
	Failure  error
	FailedAt time.Time
	// Plan describes each operator, as in "[3]:Calc(select=[a])".
	Plan []string

	vertices []string
}

// Health asks the JobManager about a job that takes checkpoints.
func (c *Client) Health(ctx context.Context, id string) (Health, error) {
	path := "/jobs/" + url.PathEscape(id)
	var job struct {
		State    string
		Vertices []struct {
			ID    string
			Tasks map[string]int
		}
		Plan struct {
			Nodes []struct{ Description string }
		}
	}
	err := c.JobManager(ctx, path, &job)
	health := Health{Status: job.State, Working: job.State == StatusRunning}
	if err != nil || job.State == statusInitializing {
		return health, err
	}
	for _, vertex := range job.Vertices {
		unplaced := vertex.Tasks["CREATED"]+vertex.Tasks["SCHEDULED"] > 0
		health.Unplaced = health.Unplaced || unplaced && job.State == StatusRunning
		health.Working = health.Working && !unplaced && vertex.Tasks["DEPLOYING"]+vertex.Tasks[statusInitializing] == 0
		health.vertices = append(health.vertices, vertex.ID)
	}
	for _, node := range job.Plan.Nodes {
		health.Plan = append(health.Plan, strings.Split(node.Description, "<br/>")...)
	}
	if health.Checkpoint, err = c.newestCheckpoint(ctx, path); err != nil {
		return health, err
	}
	return health, c.readFailures(ctx, path, &health)
}

func (c *Client) newestCheckpoint(ctx context.Context, jobPath string) (Checkpoint, error) {
	type taken struct {
		ID     int64
		Path   string `json:"external_path"`
		Millis int64  `json:"latest_ack_timestamp"`
	}
	var reply struct {
		Latest struct{ Completed, Savepoint taken }
	}
	err := c.JobManager(ctx, jobPath+"/checkpoints", &reply)
	if mentions(err, "Checkpointing has not been enabled") { // as it also says of a job that failed to start
		return Checkpoint{}, nil
	}
	newest := reply.Latest.Completed
	if reply.Latest.Savepoint.ID > newest.ID {
		newest = reply.Latest.Savepoint
	}
	if newest.Path == "" {
		return Checkpoint{}, err
	}
	return Checkpoint{Path: newest.Path, Time: time.UnixMilli(newest.Millis).UTC()}, err
}

func (c *Client) readFailures(ctx context.Context, jobPath string, health *Health) error {
	var reply struct {
		ExceptionHistory struct {
			Entries []struct {
				Stacktrace string
				Timestamp  int64
			}
		}
	}
	err := c.JobManager(ctx, jobPath+"/exceptions", &reply)
	if entries := reply.ExceptionHistory.Entries; len(entries) > 0 {
		health.Failures, health.Failure, health.FailedAt = len(entries), parseError(entries[0].Stacktrace), time.UnixMilli(entries[0].Timestamp)
	}
	return err
}

// Metric is one operator's measure, over all its tasks.
type Metric struct {
	Operator, Name string
	Sum, Min, Max  float64
}

// Metrics returns the measures with these names, of every operator of the job that Health described.
func (c *Client) Metrics(ctx context.Context, id string, health Health, names ...string) ([]Metric, error) {
	type entry struct {
		ID            string
		Sum, Min, Max float64
	}
	split := func(id string) (operator, name string) {
		return id[:max(strings.Index(id, "."), 0)], id[strings.Index(id, ".")+1:]
	}
	var metrics []Metric
	for _, vertex := range health.vertices {
		path := "/jobs/" + url.PathEscape(id) + "/vertices/" + vertex + "/subtasks/metrics"
		var available []entry
		if err := c.JobManager(ctx, path, &available); err != nil {
			return nil, err
		}
		var wanted []string
		for _, metric := range available {
			if operator, name := split(metric.ID); operator != "" && slices.Contains(names, name) {
				wanted = append(wanted, url.QueryEscape(metric.ID))
			}
		}
		const perRequest = 20 // Flink reads a request line of at most 4 KB
		for some := range slices.Chunk(wanted, perRequest) {
			var values []entry
			if err := c.JobManager(ctx, path+"?agg=sum,min,max&get="+strings.Join(some, ","), &values); err != nil {
				return nil, err
			}
			for _, value := range values {
				operator, name := split(value.ID)
				metrics = append(metrics, Metric{operator, name, value.Sum, value.Min, value.Max})
			}
		}
	}
	return metrics, nil
}

// Overview is the cluster's capacity.
type Overview struct {
	Slots     int `json:"slots-total"`
	FreeSlots int `json:"slots-available"`
}

// Overview asks the JobManager.
func (c *Client) Overview(ctx context.Context) (overview Overview, err error) {
	err = c.JobManager(ctx, "/overview", &overview)
	return overview, err
}
