package engine

import (
	"context"
	"errors"
	"slices"

	"pfrun/dataframe"
	"pfrun/dataframe/connector"
	"pfrun/dataframe/sqltext"
	"pfrun/engine/backend"
	"pfrun/engine/flink"
)

// NewWrite turns a writer's request into a write.
func (e *Environment) NewWrite(ctx context.Context, step dataframe.Step, frame *dataframe.Frame, request connector.Request) (dataframe.Write, error) {
	e.secrets.AddOptions(request.Table.Options)
	write := dataframe.Write{Step: step, Frame: frame, Table: request.Table, Overwrite: request.Overwrite}
	if request.CatalogPath == "" {
		return write, nil
	}
	return e.intoCatalogTable(ctx, write, request.CatalogPath)
}

// Write runs the writes as one job and waits for it. If ctx ends first, so does the job.
func (e *Environment) Write(ctx context.Context, writes ...dataframe.Write) error {
	job, err := e.start(ctx, writes[0].Step, backend.Action{Writes: writes})
	if err != nil || job == nil {
		return asValueError(err)
	}
	if job.endless {
		e.notef("%s never ends, so the script stays at this line until Ctrl-C. To run several writes, "+
			"or to go on meanwhile, stage them in pf.create_statement_set().", writes[0].Step)
	}
	err = job.Wait(ctx)
	if !job.Done() {
		err = errors.Join(err, job.interrupt())
	}
	e.script.jobs = slices.DeleteFunc(e.script.jobs, func(other *Job) bool { return other == job })
	return err
}

// start submits an action's writes. Under `pfrun compile` it prints them, and under `pfrun deploy` it gathers them: then there is no job.
func (e *Environment) start(ctx context.Context, step dataframe.Step, action backend.Action) (*Job, error) {
	if e.options.Deploy != nil {
		return nil, e.options.Deploy.gather(ctx, e, step, action)
	}
	asked := action
	action, engine, err := e.planWrites(ctx, action)
	if err != nil {
		return nil, err
	}
	if e.options.Compile != nil {
		return nil, e.printAction(action)
	}
	if err := e.noteRejects(ctx, asked); err != nil {
		return nil, err
	}
	running, err := engine.Write(ctx, action)
	if err != nil {
		return nil, err
	}
	return e.follow(running, action, step), nil
}

// planWrites is plan, with the checks and settings that only a job that writes has.
func (e *Environment) planWrites(ctx context.Context, action backend.Action) (backend.Action, backend.Engine, error) {
	action, err := e.withMode(ctx, e.configured(action), e.options.Engine != "embedded")
	if err == nil {
		err = checkSinks(action)
	}
	if err != nil {
		return action, nil, err
	}
	action, engine, err := e.planOn(ctx, action, e.options.Engine)
	if err == nil {
		action, err = e.withCheckpoints(ctx, action)
	}
	return action, engine, err
}

// checkSinks refuses what a sink cannot take from a stream.
func checkSinks(action backend.Action) error {
	if !action.Streaming {
		return nil
	}
	for _, write := range action.Writes {
		appendsOnly := (connector.IsFiles(write.Table) || connector.IsKafka(write.Table)) && !connector.HoldsChanges(write.Table)
		if updater := write.Frame.UpdatedBy; updater != nil && appendsOnly {
			return updater.Errorf("%s", backend.UpdatesRefused(updater.String()))
		}
		if write.Overwrite {
			return write.Step.Errorf("only a batch job can overwrite, but this one streams; append, or read bounded sources without setting %s", modeKey)
		}
	}
	return nil
}

// asValueError makes Flink's refusal of what a script wrote the script's own mistake.
func asValueError(err error) error { return refusalAs(string(dataframe.ValueError), err) }

func refusalAs(class string, err error) error {
	if failed, ok := errors.AsType[*backend.Error](err); ok && flink.Refused(err) {
		failed.Class = class
	}
	return err
}

// StatementSet gathers writes that are to run as one job.
type StatementSet struct {
	env       *Environment
	staged    backend.Action
	firstStep dataframe.Step
}

// NewStatementSet returns an empty set. Finish fails if writes are left in it.
func (e *Environment) NewStatementSet() *StatementSet {
	set := &StatementSet{env: e}
	e.script.sets = append(e.script.sets, set)
	return set
}

// Environment is the one that the set's frames must belong to.
func (s *StatementSet) Environment() *Environment { return s.env }

// Writes lists the staged writes of frames, as their calls described them.
func (s *StatementSet) Writes() []dataframe.Write { return slices.Clone(s.staged.Writes) }

// Len counts the staged writes.
func (s *StatementSet) Len() int { return len(s.staged.Writes) + len(s.staged.SQLWrites) }

func (s *StatementSet) clear() { s.staged = backend.Action{} }

// Add stages a write.
func (s *StatementSet) Add(write dataframe.Write) {
	if s.Len() == 0 {
		s.firstStep = write.Step
	}
	s.staged.Writes = append(s.staged.Writes, write)
}

// AddSQL stages an INSERT.
func (s *StatementSet) AddSQL(step dataframe.Step, text string) error {
	s.env.secrets.AddSQL(text)
	statement := sqltext.Parse(text)
	if !statement.Tokens.At(0).Is("INSERT") || statement.Several() {
		return &backend.Error{Class: "FlinkError", Message: step.Name + "() takes one INSERT statement", SQL: text}
	}
	if s.Len() == 0 {
		s.firstStep = step
	}
	s.staged.SQLWrites = append(s.staged.SQLWrites, s.env.written(statement.Text))
	return nil
}

// Execute empties the set and starts its writes, without waiting for them.
func (s *StatementSet) Execute(ctx context.Context, step dataframe.Step) (*Result, error) {
	action, sinks := s.staged, s.Len()
	if s.clear(); sinks == 0 {
		return nil, errEmptySet()
	}
	job, err := s.env.start(ctx, step, action)
	return writeResult(job, sinks), err
}

// Explain returns the plan of the staged writes, and keeps them.
func (s *StatementSet) Explain(ctx context.Context, details []string) (string, error) {
	if s.Len() == 0 {
		return "", errEmptySet()
	}
	for _, detail := range details {
		if !slices.Contains(ExplainDetails(), detail) {
			return "", dataframe.ValueErrorf("unknown detail %q; %s", detail, dataframe.Suggest(detail, ExplainDetails()))
		}
	}
	action := s.staged
	action.Details = details
	return s.env.explain(ctx, action)
}

// ExplainDetails lists what more Flink can put in a plan.
func ExplainDetails() []string {
	return []string{"ESTIMATED_COST", "CHANGELOG_MODE", "JSON_EXECUTION_PLAN", "PLAN_ADVICE"}
}

func errEmptySet() error {
	return dataframe.ValueErrorf("the statement set is empty; stage a write by giving it { statement_set: .. }")
}
