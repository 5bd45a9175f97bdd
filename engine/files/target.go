// Package files looks at what local files hold, and rewrites an action so that both engines read and write them alike.
package files

import (
	"context"
	"net/url"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"time"

	"pfrun/dataframe"
	"pfrun/dataframe/sqlgen"
	"pfrun/engine/backend"
)

// Target is where an action will run.
type Target struct {
	// Embedded is false for Flink.
	Embedded bool
	// Dir is what relative paths start from.
	Dir string
	// SharesFiles tells whether a gateway that pfrun did not start sees this machine's files. It is nil for any other engine.
	SharesFiles func(context.Context) (bool, error)
	// Gateway names that gateway in messages.
	Gateway string
	// DuckDB sniffs CSV files. It is nil in a build without it.
	DuckDB Asker
	// Offline means that only the SQL is wanted, so that files need not exist yet.
	Offline bool
}

// Asker runs DuckDB SQL.
type Asker interface {
	Ask(ctx context.Context, sql string) ([][]dataframe.Value, error)
}

// needsFlink says what the embedded engine cannot read.
func needsFlink(what string) error { return &sqlgen.UnsupportedError{What: what} }

// locate returns a table's path as the engine should get it, and whether pfrun can look at what is there.
func (t Target) locate(ctx context.Context, path string) (located string, local bool, err error) {
	if rest, isFile := strings.CutPrefix(path, "file:"); isFile {
		path = strings.TrimPrefix(strings.TrimPrefix(rest, "//"), "localhost")
	} else if regexp.MustCompile(`^[a-zA-Z][a-zA-Z0-9+.-]+://`).MatchString(path) {
		if t.Embedded {
			return "", false, needsFlink("a path that is not local")
		}
		return path, false, nil
	}
	if path == "~" || strings.HasPrefix(path, "~/") {
		return "", false, dataframe.ValueErrorf("only a shell expands the ~ in %q; start the path with process.env.HOME", path)
	}
	local = true
	if t.SharesFiles != nil {
		if local, err = t.SharesFiles(ctx); err != nil {
			return "", false, err
		}
	}
	if !local && !filepath.IsAbs(path) {
		return "", false, dataframe.ValueErrorf("%q is a relative path, but the Flink cluster behind %s resolves paths, and it does not see this machine's files; "+
			"give an absolute path on the cluster's machines, or a URI such as s3://bucket/data", path, hostOf(t.Gateway))
	}
	if !filepath.IsAbs(path) {
		path = filepath.Join(t.Dir, path)
	}
	path, err = filepath.Abs(path)
	return path, local, err
}

// hostOf leaves out any password.
func hostOf(gateway string) string {
	if parsed, err := url.Parse(gateway); err == nil && parsed.Host != "" {
		return parsed.Host
	}
	return "the gateway"
}

// pathOption writes a located path for an engine. Flink would resolve a bare one on its default file system, which may be HDFS.
func (t Target) pathOption(path string, local bool) string {
	if local && !t.Embedded {
		return "file://" + filepath.ToSlash(path)
	}
	return path
}

// Probe finds out once whether an engine sees this machine's files. Even a gateway on 127.0.0.1 may be a container or a tunnel.
type Probe struct{ asked, shares bool }

// SharesFiles starts no job.
func (p *Probe) SharesFiles(ctx context.Context, engine backend.Engine) (shares bool, err error) {
	if !p.asked {
		p.shares, err = seesNewDirectory(ctx, engine)
		p.asked = err == nil
	}
	return p.shares, err
}

// seesNewDirectory has the engine plan a read of a directory made for that.
func seesNewDirectory(ctx context.Context, engine backend.Engine) (bool, error) {
	dir, err := os.MkdirTemp("", "pfrun-probe-")
	if err != nil {
		return false, err
	}
	defer func() { _ = os.RemoveAll(dir) }()
	const partition, readableByGateway = "probe=seen", 0o755
	if err := os.Chmod(dir, readableByGateway); err != nil {
		return false, err
	}
	if err := os.Mkdir(filepath.Join(dir, partition), readableByGateway); err != nil {
		return false, err
	}
	scan, err := dataframe.Read(dataframe.Step{Name: "probe"}, dataframe.Table{
		Columns: textColumns([]string{"probe", "line"}), PartitionBy: []string{"probe"},
		Options: map[string]string{"connector": "filesystem", "format": "json", "path": "file://" + filepath.ToSlash(dir)},
	})
	if err != nil {
		return false, err
	}
	// Only a filter makes the plan list the partitions that it found.
	var b builder
	query, err := dataframe.NewFrame(scan.Step, dataframe.Filter{Condition: b.call("ne", scan.Schema.Column(0), text(""))}, scan.Schema, scan)
	if err != nil {
		return false, err
	}
	plan, err := engine.Explain(ctx, backend.Action{Query: query, Zone: time.UTC})
	return strings.Contains(plan, partition), err
}
