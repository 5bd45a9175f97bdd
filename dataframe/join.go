package dataframe

import (
	"fmt"
	"slices"
	"strings"
)

// JoinKind says which rows a join gives.
type JoinKind string

// The kinds of join.
const (
	InnerJoin JoinKind = "inner"
	LeftJoin  JoinKind = "left"
	RightJoin JoinKind = "right"
	FullJoin  JoinKind = "full"
	SemiJoin  JoinKind = "semi"
	AntiJoin  JoinKind = "anti"
	CrossJoin JoinKind = "cross"
)

// Filters reports whether the join only chooses among the left rows.
func (k JoinKind) Filters() bool { return k == SemiJoin || k == AntiJoin }

// Join pairs the rows of two inputs. Its terms see the left columns, then the right.
type Join struct {
	How JoinKind
	// Condition is nil for a cross join.
	Condition *Term
	Outputs   []*Term
}

// JoinKeys is how a script matched two frames: by On, each a name on both sides or a condition, or by Left and Right in pairs.
type JoinKeys struct {
	On, Left, Right []*Expr
	// Param is what the script calls On.
	Param string
}

// pairing is two frames side by side, and what has been asked of their rows.
type pairing struct {
	*builder
	left, right *Frame
	both        Schema
	conditions  []*Term
	// shared maps each right column that the output leaves out to its left twin.
	shared map[int]int
}

func pair(step Step, left, right *Frame) *pairing {
	return &pairing{builder: build(step, left), left: left, right: right, both: slices.Concat(left.Schema, right.Schema), shared: map[int]int{}}
}

// Join pairs this frame's rows with another's.
func (f *Frame) Join(step Step, right *Frame, how string, keys JoinKeys) (*Frame, error) {
	kind, kinds := JoinKind(strings.Replace(how, "outer", "full", 1)), []string{"inner", "left", "right", "full", "outer", "semi", "anti", "cross"}
	if !slices.Contains(kinds, how) {
		return nil, ValueErrorf("unknown how %q; %s", how, Suggest(how, kinds))
	}
	p, node := pair(step, f, right), Join{How: kind}
	if kind != CrossJoin {
		p.match(keys)
		node.Condition = p.call("and", p.conditions...)
	} else if keys.On != nil || keys.Left != nil || keys.Right != nil {
		return nil, ValueErrorf("a cross join takes no keys")
	}
	var schema Schema
	node.Outputs, schema = p.outputs(kind)
	windowed, timed := p.sharesWindow(), p.boundsTime() && !kind.Filters()
	if !windowed && !timed {
		schema = schema.Plain()
	}
	if p.add(node, schema, build(step, right)); p.err == nil && !windowed && !timed && !slices.Contains([]JoinKind{InnerJoin, CrossJoin, SemiJoin}, kind) {
		p.markUpdating()
	}
	return p.done()
}

// match resolves the keys into conditions.
func (p *pairing) match(keys JoinKeys) {
	switch name, on := p.step.Name, keys.Param; {
	case keys.On != nil && (keys.Left != nil || keys.Right != nil):
		p.fail(ValueErrorf("%s() takes either %s, or left_%s and right_%s", name, on, on, on))
	case len(keys.On)+len(keys.Left)+len(keys.Right) == 0:
		p.fail(ValueErrorf(`%s() needs keys, as in { %s: "id" } or { left_%s: "user_id", right_%s: "id" }`, name, on, on, on))
	case len(keys.Left) != len(keys.Right):
		p.fail(ValueErrorf("left_%s has %d keys and right_%s has %d", on, len(keys.Left), on, len(keys.Right)))
	}
	for i := 0; i < len(keys.Left) && p.err == nil; i++ {
		p.matchPair(keys.Left[i], keys.Right[i])
	}
	for _, e := range keys.On {
		if _, isName := e.ColumnName(); isName {
			p.matchPair(e, e)
			continue
		}
		condition := p.keep(NewScope(p.both).Resolve(e))
		if !condition.Type.Is(Bool) {
			p.fail(TypeErrorf("%s must be a name or a BOOLEAN condition, but %s is %s", keys.Param, e, condition.Type))
		}
		for _, part := range conjuncts(condition) {
			if left, right := p.equality(part); left != nil {
				part = p.equal(left, right)
			}
			p.conditions = append(p.conditions, part)
		}
	}
}

func (p *pairing) matchPair(leftKey, rightKey *Expr) {
	resolve := func(side string, schema Schema, e *Expr) *Term {
		term, err := NewScope(schema).Resolve(e)
		if err != nil {
			err = fmt.Errorf("on the %s: %w", side, err)
		}
		return p.keep(term, err)
	}
	left, right := resolve("left", p.left.Schema, leftKey), resolve("right", p.right.Schema, rightKey).shifted(0, len(p.left.Schema))
	if _, ok := Common(left.Type, right.Type); !ok || !left.Type.Is(Ordered) {
		p.fail(TypeErrorf("cannot match %s, which is %s, with %s, which is %s; cast() one of them first", leftKey, left.Type, rightKey, right.Type))
	}
	if left.Kind == ColumnTerm && right.Kind == ColumnTerm && p.both[left.Column].Name == p.both[right.Column].Name {
		p.shared[right.Column] = left.Column
	}
	p.conditions = append(p.conditions, p.equal(left, right))
}

// equal compares keys in one type. Flink hashes their bytes, in which NaN equals NaN and -0.0 is not 0.0.
func (p *pairing) equal(left, right *Term) *Term {
	keys := []*Term{left, right}
	t, err := unify(keys)
	if p.fail(err); t.Is(Floats) {
		keys = mapSlice(keys, func(key *Term) *Term {
			return spelt("join", t, "CASE WHEN ABS({0}) = 0E0 THEN CAST(0E0 AS {type}) WHEN ABS({0}) > 0E0 THEN {0} END", "{0}", key)
		})
	}
	if p.err != nil {
		return left
	}
	return p.call("eq", keys...)
}

func conjuncts(condition *Term) []*Term {
	if !condition.calls("and") {
		return []*Term{condition}
	}
	return slices.Concat(mapSlice(condition.Args, conjuncts)...)
}

// onlyFrom reports whether a term uses the columns of just that side.
func (p *pairing) onlyFrom(left bool, t *Term) bool { return p.uses(left, t) && !p.uses(!left, t) }

func (p *pairing) uses(left bool, t *Term) bool {
	return t.Any(func(part *Term) bool { return part.Kind == ColumnTerm && part.Column < len(p.left.Schema) == left })
}

// equality returns the sides of a condition that says a left value equals a right one, or else nils.
func (p *pairing) equality(condition *Term) (left, right *Term) {
	if condition.calls("eq") {
		for i, arg := range condition.Args {
			if other := condition.Args[1-i]; p.onlyFrom(true, arg) && p.onlyFrom(false, other) {
				return arg, other
			}
		}
	}
	return nil, nil
}

// outputs lists the left columns, then the right ones but for shared keys.
func (p *pairing) outputs(kind JoinKind) ([]*Term, Schema) {
	terms, schema := p.left.Schema.Columns(), slices.Clone(p.left.Schema)
	if kind.Filters() {
		return terms, schema
	}
	var clashes []string
	leftNames := NewScope(p.left.Schema).index
	for i := len(terms); i < len(p.both); i++ {
		twin, shared := p.shared[i]
		switch _, clash := leftNames[p.both[i].Name]; {
		case !shared && clash:
			clashes = append(clashes, fmt.Sprintf("%q", p.both[i].Name))
		case !shared:
			terms, schema = append(terms, p.both.Column(i)), append(schema, p.both[i])
		case kind == RightJoin:
			terms[twin] = p.both.Column(i)
		case kind == FullJoin:
			terms[twin] = p.call("coalesce", terms[twin], p.both.Column(i))
		}
	}
	if clashes != nil {
		p.fail(ValueErrorf("both sides have %s; rename_columns() or drop_columns() on one side first", strings.Join(clashes, ", ")))
	}
	for i, term := range terms {
		schema[i].Type = term.Type.Nullable()
		if keepsMarks := kind == InnerJoin || kind == LeftJoin && i < len(p.left.Schema); !keepsMarks {
			if p.both.fieldOf(term).EventTime {
				terms[i] = plainTime(term)
			}
			schema[i].EventTime, schema[i].Role = false, NoRole
		}
	}
	return terms, schema
}

// sharesWindow reports whether rows match only within a window, which a stream then joins once.
func (p *pairing) sharesWindow() bool {
	var keys []*Term
	for _, condition := range p.conditions {
		if left, right := p.equality(condition); left != nil && p.both.fieldOf(left).Role == p.both.fieldOf(right).Role {
			keys = append(keys, left)
		}
	}
	return p.both.holdsWindow(keys)
}

// boundsTime reports whether one event time must lie within a fixed distance of the other, so that a stream can forget old rows.
func (p *pairing) boundsTime() bool {
	var below, above bool
	atMost := func(a, b *Term) {
		if p.isEventTime(a) && p.isEventTime(b) {
			below = below || p.onlyFrom(true, a) && p.onlyFrom(false, b)
			above = above || p.onlyFrom(false, a) && p.onlyFrom(true, b)
		}
	}
	for _, c := range p.conditions {
		if c.calls("lt") || c.calls("le") || c.calls("eq") {
			atMost(c.Args[0], c.Args[1])
		}
		if c.calls("gt") || c.calls("ge") || c.calls("eq") {
			atMost(c.Args[1], c.Args[0])
		}
		if c.calls("between") {
			atMost(c.Args[1], c.Args[0])
			atMost(c.Args[0], c.Args[2])
		}
	}
	return below && above
}

// isEventTime also accepts an event time that is moved by a fixed duration.
func (p *pairing) isEventTime(t *Term) bool {
	if (t.calls("add") || t.calls("sub")) && t.Args[1].Kind == ConstantTerm && t.Args[1].Type.Is(DayInterval) {
		return p.isEventTime(t.Args[0])
	}
	return p.both.fieldOf(t).EventTime
}
