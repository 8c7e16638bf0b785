package templates

import "text/template/parse"

// These bound the work on any chart. What lies past one of them counts as read.
const (
	mostSteps       = 1_000_000
	mostCalls       = 100
	mostPathSteps   = 12
	mostRecordDepth = 8
)

// walker follows the values through template bodies, and marks the paths that they use.
type walker struct {
	*Analysis
	marks marks
	// done has the calls that were walked, with what each printed.
	done map[call]value
	// contexts are those that `tpl` is called with, and texts what it may be given.
	contexts value
	texts    []*File
	offered  map[string]bool
	inTexts  bool

	steps, calls int
	at           site
	variables    []variable
	// output is what the body at hand has printed.
	output value
	// inCondition says that the pipeline at hand is that of an `if`, which prints nothing.
	inCondition bool
}

type call struct {
	body     *body
	argument string
}

type variable struct {
	name string
	held value
}

func (a *Analysis) newWalker() *walker {
	return &walker{Analysis: a, marks: marks{}, done: map[call]value{}, offered: map[string]bool{}}
}

// spend counts work, and reports whether the walk may go on.
func (w *walker) spend(steps int) bool {
	if w.steps += steps; w.steps > mostSteps {
		w.marks[w.space.root] = &mark{usage: whole}
	}
	return w.steps <= mostSteps
}

// use marks the paths that a value may stand for.
func (w *walker) use(v value, how usage) {
	for _, o := range v {
		if !w.spend(1) {
			return
		}
		if !o.isPath {
			if how&whole != 0 {
				w.use(o.entries(), whole)
			}
			continue
		}
		found := w.marks.at(o)
		found.usage |= how
		if how&named != 0 {
			found.namedAt = withSites(found.namedAt, w.at)
		}
		if how&whole != 0 {
			found.wholeAt = withSites(found.wholeAt, w.at)
		}
	}
}

// step returns what a value holds under a key, or under any key if that is nil.
func (w *walker) step(v value, key *string) value {
	var found []*object
	for _, o := range v {
		switch {
		case o == w.space.piece: // as after `splitList` or `fromYaml`
			found = append(found, o)
		case !o.isPath && key == nil:
			found = append(found, o.entries()...)
		case !o.isPath:
			found = append(append(found, o.fields[*key]...), o.rest...)
		case o.depth >= mostPathSteps:
			w.use(value{o}, whole)
		default:
			var next *object
			if key == nil {
				next = w.space.anyChild(o)
			} else {
				next = w.space.child(o, *key)
			}
			w.use(value{next}, named)
			found = append(found, next)
		}
	}
	if !w.spend(len(found)) {
		return nil
	}
	return setOf(found)
}

// run walks a body with a value for `.`, unless it has done so before. It returns what that prints.
func (w *walker) run(b *body, dot value) value {
	this := call{b, dot.key()}
	if output, done := w.done[this]; !w.spend(1+len(dot)) || done {
		return output
	}
	if w.calls == mostCalls {
		w.use(dot, whole)
		return nil
	}
	w.done[this] = nil
	at, variables, inCondition, output := w.at, w.variables, w.inCondition, w.output
	w.at, w.variables, w.inCondition, w.output = site{file: b.file}, []variable{{"$", dot}}, false, nil
	w.calls++
	w.list(b.root, dot)
	w.calls--
	w.done[this] = w.output
	w.at, w.variables, w.inCondition, w.output = at, variables, inCondition, output
	return w.done[this]
}

func (w *walker) list(list *parse.ListNode, dot value) {
	if list == nil {
		return
	}
	for _, node := range list.Nodes {
		if !w.spend(1) {
			return
		}
		scope := len(w.variables)
		switch n := node.(type) {
		case *parse.ActionNode:
			if result := w.pipeline(n.Pipe, dot); len(n.Pipe.Decl) == 0 {
				w.use(result, whole|printed)
				w.output = union(w.output, w.space.textOf(result))
			}
			continue // its variables live on
		case *parse.IfNode:
			w.inCondition = true
			w.use(w.pipeline(n.Pipe, dot), tested)
			w.inCondition = false
			w.branches(&n.BranchNode, dot, dot)
		case *parse.WithNode:
			inner := w.pipeline(n.Pipe, dot)
			w.use(inner, tested)
			w.branches(&n.BranchNode, inner, dot)
		case *parse.RangeNode:
			w.loop(n, dot)
		case *parse.TemplateNode:
			w.output = union(w.include(n.Name, w.pipeline(n.Pipe, dot)), w.output)
			continue
		}
		w.variables = w.variables[:scope]
	}
}

func (w *walker) branches(n *parse.BranchNode, inner, outer value) {
	scope := len(w.variables)
	w.list(n.List, inner)
	w.variables = w.variables[:scope]
	w.list(n.ElseList, outer)
}

// loop walks a range until a turn gives the variables around it nothing new.
func (w *walker) loop(n *parse.RangeNode, dot value) {
	item := w.step(w.commands(n.Pipe, dot), nil)
	if last := len(n.Pipe.Decl) - 1; last >= 0 {
		w.bind(n.Pipe, n.Pipe.Decl[0], nil)
		w.bind(n.Pipe, n.Pipe.Decl[last], item)
	}
	held := func() (count int) {
		for _, v := range w.variables {
			count += len(v.held)
		}
		return count
	}
	scope := len(w.variables)
	for before := -1; w.spend(scope) && before != held(); w.variables = w.variables[:scope] {
		before = held()
		w.list(n.List, item)
	}
	w.list(n.ElseList, dot)
}

// bind declares a variable or adds to it: an assignment may stand in a branch that is not taken.
func (w *walker) bind(pipe *parse.PipeNode, name *parse.VariableNode, v value) {
	if existing := w.variable(name.Ident[0]); pipe.IsAssign && existing != nil {
		existing.held = union(existing.held, v)
		w.spend(len(existing.held))
		return
	}
	w.variables = append(w.variables, variable{name.Ident[0], v})
}

func (w *walker) variable(name string) *variable {
	w.spend(len(w.variables) / 64)
	for i := len(w.variables) - 1; i >= 0; i-- {
		if w.variables[i].name == name {
			return &w.variables[i]
		}
	}
	return nil
}

func (w *walker) pipeline(pipe *parse.PipeNode, dot value) value {
	if pipe == nil {
		return nil
	}
	result := w.commands(pipe, dot)
	for _, name := range pipe.Decl {
		w.bind(pipe, name, result)
	}
	return result
}

func (w *walker) commands(pipe *parse.PipeNode, dot value) value {
	var piped []argument
	for _, command := range pipe.Cmds {
		var arguments []argument
		for _, node := range command.Args[1:] {
			arguments = append(arguments, argument{node, w.operand(node, dot, false)})
		}
		arguments = append(arguments, piped...)
		result := argument{node: command}
		if function, ok := command.Args[0].(*parse.IdentifierNode); ok {
			w.at.offset = int(function.Pos)
			result.value = w.call(function.Ident, arguments)
		} else if len(arguments) == 0 {
			result.value = w.operand(command.Args[0], dot, false)
		} else {
			w.use(w.operand(command.Args[0], dot, true), whole)
			w.use(valuesOf(arguments), whole)
		}
		piped = []argument{result}
	}
	return valuesOf(piped)
}

// operand returns what a word of a command stands for or, if it is a method, what that is called on.
func (w *walker) operand(node parse.Node, dot value, isMethod bool) value {
	var v value
	var fields []string
	switch n := node.(type) {
	case *parse.DotNode:
		v = dot
	case *parse.FieldNode:
		v, fields = dot, n.Ident
	case *parse.VariableNode:
		if found := w.variable(n.Ident[0]); found != nil {
			v, fields = found.held, n.Ident[1:]
		}
	case *parse.ChainNode:
		v, fields = w.operand(n.Node, dot, false), n.Field
	case *parse.PipeNode:
		v = w.pipeline(n, dot)
	case *parse.StringNode:
		if w.offer(n.Text, nil); MayRead(n.Text) {
			v = value{w.space.literal}
		}
	}
	w.at.offset = int(node.Position())
	if isMethod && len(fields) > 0 {
		fields = fields[:len(fields)-1]
	}
	return w.fields(v, fields)
}

// fields follows `.a.b`, where a name may also be one of the methods of Helm's Values.
func (w *walker) fields(v value, names []string) value {
	for i, name := range names {
		switch name {
		case "AsMap":
		case "YAML":
			w.use(v, whole)
			fallthrough
		default:
			v = w.step(v, &names[i])
		}
	}
	return v
}
