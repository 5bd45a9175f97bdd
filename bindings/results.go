package bindings

import (
	"fmt"
	"math"
	"time"

	"github.com/dop251/goja"

	"pfrun/dataframe"
	"pfrun/engine"
)

// tableResult is a statement's outcome, and the environment that ran it.
type tableResult struct {
	*engine.Result
	env *engine.Environment
}

// StatementSetOf returns the set behind a script's StatementSet.
func StatementSetOf(v goja.Value) (*engine.StatementSet, bool) {
	return unwrap[*engine.StatementSet](v)
}

func (m *Module) bindStatementSets(results *class) {
	sets := m.class("StatementSet")
	m.pf.method(signature{}, func(c *call) any { return sets.wrap(c.env.NewStatementSet()) }, "create_statement_set")
	sets.printsAs(func(c *call) string {
		return fmt.Sprintf("StatementSet of %d", receiver[*engine.StatementSet](c).Len())
	})
	sets.method(signature{}, func(c *call) any {
		set := receiver[*engine.StatementSet](c)
		return results.wrap(tableResult{result(set.Execute(c.context(), c.step())).or(c), set.Environment()})
	}, "execute")
	sets.method(signature{variadic: true}, func(c *call) any {
		details := make([]string, len(c.rest))
		for i, v := range c.rest {
			details[i] = c.textOf("a detail", v)
		}
		return result(receiver[*engine.StatementSet](c).Explain(c.context(), details)).or(c)
	}, "explain")
	sets.method(positional("stmt"), func(c *call) any {
		c.throw(receiver[*engine.StatementSet](c).AddSQL(c.step(), c.text("stmt")))
		return c.this
	}, "add_insert_sql")

	details := m.namespace("pf.ExplainDetail")
	m.pf.value("ExplainDetail", details.object)
	for _, name := range engine.ExplainDetails() {
		details.value(name, name)
	}
}

func (m *Module) bindResults() *class {
	results, jobs := m.class("TableResult"), m.bindJobs()
	results.printsAs(func(c *call) string { return "TableResult " + describeSchema(receiver[tableResult](c).Schema) })
	results.method(signature{params: []string{"timeout_ms"}}, func(c *call) any {
		c.await(receiver[tableResult](c).Job, c.integerOr("timeout_ms", 0))
		return nil
	}, "wait")
	results.method(signature{}, func(c *call) any {
		if job := receiver[tableResult](c).Job; job != nil {
			return jobs.wrap(job)
		}
		return goja.Null()
	}, "get_job_client")
	results.method(signature{}, func(c *call) any {
		if receiver[tableResult](c).HasContent {
			return "SUCCESS_WITH_CONTENT"
		}
		return "SUCCESS"
	}, "get_result_kind")
	results.method(signature{}, func(c *call) any {
		r := receiver[tableResult](c)
		return c.newFrame(r.env, &dataframe.Frame{Schema: r.Schema}).Get("schema")
	}, "get_resolved_schema", "get_table_schema")
	results.method(signature{}, collectResult, "collect")
	results.method(signature{}, printResult, "print")
	return results
}

// await waits for a job, if there is one. A limit of 0 is none.
func (c *call) await(job *engine.Job, millis int64) {
	switch {
	case millis < 0:
		c.throw(dataframe.ValueErrorf("timeout_ms cannot be negative"))
	case job == nil:
	case millis == 0 || millis > math.MaxInt64/int64(time.Millisecond):
		c.throw(job.Wait(c.context()))
	default:
		c.throw(job.WaitAtMost(c.context(), time.Duration(millis)*time.Millisecond))
	}
}

func collectResult(c *call) any {
	r := receiver[tableResult](c)
	if r.Query != nil {
		return c.iterateRows(frame{r.Query, r.env})
	}
	names, rows := r.Schema.Names(), r.Rows
	return c.iterator.wrap(iterator{
		close: func() error { rows = nil; return nil },
		next: func(c *call) goja.Value {
			if len(rows) == 0 {
				return nil
			}
			c.await(r.Job, 0)
			row := rows[0]
			rows = rows[1:]
			return c.newRecord(names, row)
		},
	})
}

func printResult(c *call) any {
	r := receiver[tableResult](c)
	c.await(r.Job, 0)
	preview := engine.Preview{Schema: r.Schema, Rows: r.Rows, Zone: r.env.Zone()}
	if r.Query != nil {
		preview = result(r.env.Preview(c.context(), c.step(), r.Query, math.MaxInt32, engine.NoTimeout)).or(c)
	}
	text := preview.Draw(c.host.Width())
	if r.Query == nil && len(r.Schema) == 1 && r.Schema[0].Name == "result" && len(r.Rows) == 1 {
		text = fmt.Sprint(r.Rows[0][0]) // OK, a plan or a definition, which a cell would cut short
	}
	result(fmt.Fprintln(c.host.Stdout, text)).or(c)
	return nil
}

// future is what a job client's methods return. Only the end of a job is still to come by then.
type future struct {
	value any
	job   *engine.Job
}

func (m *Module) bindJobs() *class {
	futures, jobs := m.class("CompletableFuture"), m.class("JobClient")
	futures.printsAs(func(*call) string { return "CompletableFuture: call result() on it" })
	futures.method(signature{}, func(c *call) any {
		f := receiver[future](c)
		c.await(f.job, 0)
		return f.value
	}, "result")
	futures.method(signature{}, func(c *call) any {
		job := receiver[future](c).job
		return job == nil || job.Done()
	}, "done")

	jobs.printsAs(func(c *call) string { return "JobClient " + receiver[*engine.Job](c).ID() })
	jobs.method(signature{}, func(c *call) any { return receiver[*engine.Job](c).ID() }, "get_job_id")
	jobs.method(signature{}, func(c *call) any {
		return futures.wrap(future{value: result(receiver[*engine.Job](c).Status(c.context())).or(c)})
	}, "get_job_status")
	jobs.method(signature{}, func(c *call) any {
		c.throw(receiver[*engine.Job](c).Cancel())
		return futures.wrap(future{})
	}, "cancel")
	jobs.method(signature{}, func(c *call) any { return futures.wrap(future{job: receiver[*engine.Job](c)}) }, "get_job_execution_result")
	const drain, directory = "advance_to_end_of_event_time", "savepoint_directory"
	directoryOf := func(c *call) string {
		if c.has(directory) {
			return c.text(directory)
		}
		return ""
	}
	jobs.method(signature{params: []string{directory}}, func(c *call) any {
		return futures.wrap(future{value: result(receiver[*engine.Job](c).TriggerSavepoint(c.context(), directoryOf(c))).or(c)})
	}, "trigger_savepoint")
	jobs.method(signature{params: []string{drain, directory}}, func(c *call) any {
		path, err := receiver[*engine.Job](c).StopWithSavepoint(c.context(), directoryOf(c), c.has(drain) && c.flagOf(drain, c.named[drain]))
		return futures.wrap(future{value: result(path, err).or(c)})
	}, "stop_with_savepoint")
	return jobs
}
